//! Takes the page's questions about one exercise. web/src/protocol.ts has the same forms.

use serde::{Deserialize, Serialize};

use super::harness::{Harnesses, Outcome};
use super::runner::Pyodide;
use super::{Host, Told, Work, carry, duel, hint, interpreter, steps, tryout};
use crate::base::words::{Words, say};
use crate::base::{Error, Result};
use crate::class::{grading, intake};
use crate::judge::program::Program;
use crate::judge::results::Graded;
use crate::judge::{Context, Plan};
use crate::report::text::feedback;
use crate::spec::Parcel;
use crate::{games, languages};

/// More than a browser gives.
const MOST_MEMORY: u64 = 2 << 30;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Question {
    /// For the Python that readies the interpreter.
    Boot(()),
    /// The answer is the memory limit, in bytes.
    Open {
        parcel: Parcel,
        language: String,
    },
    /// For the source in a file that the student opens. The answer is null if it has none.
    Read {
        name: String,
        bytes: Vec<u8>,
    },
    Check {
        source: String,
    },
    /// What came of the run that `Check` has wanted. The answer is that of the check.
    Served {
        source: String,
        outcome: Outcome,
    },
    Run {
        source: String,
        given: tryout::Given,
    },
    /// About a check that the last `Check` has failed.
    Step {
        source: String,
        check: String,
    },
    Hint {
        source: String,
        check: String,
    },
    Duel {
        source: String,
        moves: Vec<[i32; 2]>,
        first: bool,
    },
    Carry {
        source: String,
        /// Each passed exercise, the code that passed it, and the functions to take from that.
        earlier: Vec<(Parcel, String, Vec<String>)>,
        tasks: Vec<String>,
    },
}

pub struct Lesson {
    runner: Pyodide,
    context: Option<Context>,
    /// Made at the first check, so that a program can be run before that, or without it.
    plan: Option<Plan>,
    /// The last program that was checked, with its result.
    last: Option<(Program, Graded)>,
}

fn json(answer: impl Serialize) -> Result<serde_json::Value> {
    serde_json::to_value(answer).map_err(|error| Error::new(error.to_string()))
}

pub fn open(parcel: Parcel, words: Words) -> Result<Context> {
    let (seed, exercise) = (parcel.seed, games::open(parcel.into_folder())?);
    Ok(grading::context(exercise, words, seed))
}

/// The bytes that a program may use.
pub fn memory_limit(context: &Context) -> u64 {
    context.exercise.spec.limits.bytes().min(MOST_MEMORY)
}

impl Lesson {
    pub fn new(host: Box<dyn Host>) -> Self {
        Self { runner: Pyodide::new(host), context: None, plan: None, last: None }
    }

    pub fn take(&mut self, question: &[u8]) {
        let told = Told::in_answer(question, |question| self.answer(question));
        self.runner.python.host.tell(&told);
    }

    fn answer(&mut self, question: Question) -> Result<serde_json::Value> {
        match question {
            Question::Boot(()) => json(interpreter::boot()),
            Question::Open { parcel, language } => {
                let words = Words::new(&language, &parcel.messages(&language))?;
                let context = open(parcel, words)?;
                let memory = memory_limit(&context);
                (self.context, self.plan) = (Some(context), None);
                json(memory)
            }
            Question::Read { name, bytes } => {
                json(intake::source::parse(&name, &bytes).ok().map(|program| program.source))
            }
            Question::Check { source } => {
                self.runner.harnesses = Harnesses::default();
                self.feedback(source)
            }
            Question::Served { source, outcome } => {
                self.runner.harnesses.record(outcome);
                self.feedback(source)
            }
            Question::Run { source, given } => json(tryout::run(self.work(source)?, &given)?),
            Question::Step { source, check } => {
                let program = self.program(source.clone())?;
                // A worker that has taken another's place has not seen the check.
                let known = self.last.clone().filter(|(last, _)| *last == program);
                let graded = known.map_or_else(|| self.check(program), |last| Ok(last.1))?;
                let verdict = graded.checks.iter().find(|verdict| verdict.id == check);
                let case = verdict.and_then(|verdict| verdict.counterexample.as_ref());
                let work = self.work(source)?;
                json(case.map(|case| steps::record(work, case)).unwrap_or_default())
            }
            Question::Hint { source, check } => hint::find(self.work(source)?, &check),
            Question::Duel { source, moves, first } => {
                json(duel::play(self.work(source)?, &moves, first)?)
            }
            Question::Carry { source, earlier, tasks } => {
                let words = self.context()?.words;
                let passed = |(parcel, source, functions)| {
                    Ok(carry::Passed { context: open(parcel, words.clone())?, source, functions })
                };
                let earlier = earlier.into_iter().map(passed).collect::<Result<_>>()?;
                // The dialogues of the last check are forgotten on the way.
                self.last = None;
                json(carry::carry(&mut self.runner, source, earlier, &tasks)?)
            }
        }
    }

    fn context(&self) -> Result<Context> {
        self.context.clone().ok_or_else(|| Error::new("no exercise is open"))
    }

    /// The student's file, with those that the exercise puts beside it.
    fn program(&self, source: String) -> Result<Program> {
        let context = self.context()?;
        let helpers = context.provided()?;
        Ok(Program { helpers, ..Program::single(context.exercise.file(), source) })
    }

    fn work(&mut self, source: String) -> Result<Work<'_>> {
        let (program, context) = (self.program(source)?, self.context()?);
        Ok(Work { context, runner: &mut self.runner, program })
    }

    /// The feedback on `source`, or the run that the page has to make first.
    fn feedback(&mut self, source: String) -> Result<serde_json::Value> {
        let (graded, context) = (self.check(self.program(source)?)?, self.context()?);
        let words = languages::words_for(Some(context.exercise.file()), &context.words);
        match &self.runner.harnesses.wanted {
            Some(launch) => Ok(serde_json::json!({ "wanted": launch })),
            None => json(feedback::of(&graded, &words)),
        }
    }

    fn check(&mut self, program: Program) -> Result<Graded> {
        self.runner.reset();
        let plan = match self.plan.take() {
            Some(plan) => plan,
            None => games::plan(self.context()?, &mut self.runner)?,
        };
        let (plan, runner) = (self.plan.insert(plan), &mut self.runner);
        let words = languages::words_for(Some(plan.context.exercise.file()), &plan.context.words);
        let mut graded = plan.grade(runner, &program).unwrap_or_else(|error| {
            grading::fault(plan, say!(words, "site.lacking", error = error.cause()))
        });
        if runner.python.was_shallow() || runner.harnesses.was_shallow(&graded) {
            graded.notes.push(say!(words, "site.shallow"));
        }
        self.last = Some((program, graded.clone()));
        Ok(graded)
    }
}
