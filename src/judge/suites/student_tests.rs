//! A test file that the student writes. It must pass on the model solution, and fail on each
//! wrong program.

use super::framework::{Subject, TestRun};
use super::layout::Layout;
use super::outcome::{End, Listed, Outcome};
use crate::base::Result;
use crate::base::words::say;
use crate::judge::calls::Caller;
use crate::judge::context::{Context, Judged};
use crate::judge::hints::edit::Splice;
use crate::judge::instructor::Instructor;
use crate::judge::part::{Part, PartInputs};
use crate::judge::program::{Program, Runner};
use crate::judge::results::{Counterexample, Status, TestResult, Verdict};
use crate::judge::stops;
use crate::spec::check::{OwnTests, Tests};
use crate::spec::{Check, CheckKind};

/// Each wrong program is a run of every student's tests.
const MOST_MUTANTS: usize = 24;

pub struct StudentTests(Vec<Hunt>);

/// One check: the programs that the student's tests must tell apart.
struct Hunt {
    check: Check,
    file: String,
    layout: Layout,
    model: Program,
    /// The model solution's own names, which are all that the tests see of any program.
    names: Vec<String>,
    /// Each with the kind of mistake that it makes, in words that do not give it away.
    wrong: Vec<(Program, String)>,
}

impl StudentTests {
    pub fn new(PartInputs { context, checks, runner, .. }: PartInputs) -> Result<Self> {
        let mut all = Vec::new();
        for check in checks {
            if let CheckKind::StudentTests(keys) = &check.kind {
                all.push(Hunt::new(Instructor { context, check, runner }, keys)?);
            }
        }
        Ok(Self(all))
    }
}

impl Part for StudentTests {
    fn judge(&self, student: &mut Caller) -> Result<Judged> {
        let mut judged = Judged::default();
        for hunt in &self.0 {
            judged.add(hunt.judge(student)?);
        }
        Ok(judged)
    }

    fn test_packages(&self) -> Vec<String> {
        vec!["pytest".to_owned()]
    }

    /// A wrong program changes nothing about the tests beside it.
    fn catches(&self, _: &mut Caller) -> Result<bool> {
        Ok(false)
    }
}

impl Hunt {
    fn new(Instructor { context, check, runner }: Instructor, keys: &OwnTests) -> Result<Self> {
        let (exercise, file) = (&context.exercise, keys.student_tests.clone());
        let Some(solution) = exercise.solution() else {
            let cause = "the tests need a model solution to pass on";
            return exercise.refuse(check, "student_tests", cause, "add one");
        };
        let subject = |file: &str| {
            let source = exercise.folder.text(file)?;
            Ok(Program { file: exercise.file().to_owned(), source, ..context.program(&solution)? })
        };
        let model = subject(&solution)?;
        let names = context.language(&model).top_level_names(&model.source);
        let layout = Layout::new(context, &Tests::default())?;
        let mut hunt = Self { check: check.clone(), file, layout, model, names, wrong: Vec::new() };
        for known in exercise.known_wrong()? {
            let advice = known.advice.as_ref().map(|text| text.get(context.words.language()));
            let mistake = advice.map_or(known.diagnosis.replace(['-', '_'], " "), str::to_owned);
            hunt.wrong.push((subject(&known.file)?, mistake));
        }
        if keys.mutants && !exercise.folder.has(&hunt.file) {
            let cause = "nothing shows which mutants are still right";
            let help = format!("add your own {}; a mutant counts if that catches it", hunt.file);
            return exercise.refuse(check, "mutants", cause, &help);
        } else if keys.mutants {
            hunt.add_mutants(context, runner)?;
        }
        if hunt.wrong.is_empty() {
            let cause = "there is no wrong program for the tests to catch";
            let help = "put wrong programs in the folder `wrong`, or add `mutants = true`";
            return exercise.refuse(check, "student_tests", cause, help);
        }
        Ok(hunt)
    }

    /// Adds the changes to the model solution that the instructor's own tests prove wrong.
    fn add_mutants(&mut self, context: &Context, runner: &mut dyn Runner) -> Result<()> {
        let source = context.exercise.folder.text(&self.file)?;
        let own = self.run(context, runner, &source, &self.model, None)?;
        if let Some((_, outcome)) = first_failure(&own) {
            let what = format!("fails {}: {}", self.file, outcome.message(&context.words));
            return Err(context.model_fault(&self.check, &what));
        }
        let editor = context.language(&self.model).editor();
        let changes = editor.and_then(|it| it.mutants(runner, &self.model)).unwrap_or_default();
        let step = changes.len().div_ceil(MOST_MUTANTS).max(1);
        for (function, splice) in changes.into_iter().step_by(step) {
            let mutant =
                Program { source: splice.applied(&self.model.source), ..self.model.clone() };
            let run = self.run(context, runner, &source, &mutant, Some(&passing(&own)))?;
            if first_failure(&run).is_some() {
                let key = format!("tests.mutant.{}", kind_of(&splice, &self.model.source));
                let place = if function.is_empty() { context.exercise.file() } else { &function };
                self.wrong.push((mutant, say!(context.words, key, function = place)));
            }
        }
        Ok(())
    }

    /// The text of the student's test file, which is `program` itself or stands beside it.
    fn tests_of(&self, context: &Context, program: &Program) -> Option<String> {
        if context.exercise.only_student_tests().is_some() {
            return Some(program.source.clone());
        }
        let is_it = |path: &str| {
            path.rsplit('/').next().is_some_and(|it| it.eq_ignore_ascii_case(&self.file))
        };
        let (_, bytes) = program.helpers.iter().find(|(path, _)| is_it(path))?;
        Some(String::from_utf8_lossy(bytes).into_owned())
    }

    /// Runs `tests` of the test file `source` on `program`, or with `None` all that it holds.
    fn run(
        &self,
        context: &Context,
        runner: &mut dyn Runner,
        source: &str,
        program: &Program,
        tests: Option<&[Listed]>,
    ) -> Result<TestRun> {
        let mut layout = self.layout.clone();
        layout.files.tests.push((self.file.clone(), source.to_owned()));
        let empty = Program { helpers: context.provided()?, ..Program::default() };
        let run = layout.run(
            &mut Caller::new(context, runner, &empty),
            Subject::Remote(program, &self.names),
            tests,
        )?;
        layout.verify(context, runner, &run.packages)?;
        Ok(run)
    }

    fn judge(&self, student: &mut Caller) -> Result<Judged> {
        let (context, runner, own) = (student.context, &mut *student.runner, student.program);
        let words = &context.words;
        let mut verdict = Verdict {
            cases: self.wrong.len(),
            failed: self.wrong.len(),
            unit: "wrong-program".to_owned(),
            ..context.verdict(&self.check, Status::Fail)
        };
        let only = |verdict| Ok(Judged { verdicts: vec![verdict], ..Judged::default() });
        let Some(source) = self.tests_of(context, own) else {
            let advice = Some(say!(words, "tests.no-file", file = self.file));
            return only(Verdict { status: Status::Missing, advice, ..verdict });
        };
        let on_model = self.run(context, runner, &source, &self.model, None)?;
        let tests = passing(&on_model);
        if let Some((name, outcome)) = first_failure(&on_model) {
            let lacks = |raised| stops::missing_package(raised, &Program::default(), words);
            if let Some(problem) = outcome.end.raised().and_then(lacks) {
                return Ok(Judged::ungraded(problem));
            }
            context.diagnose(&mut verdict, "fails-a-right-program");
            let (expected, got) = outcome.end.sides(words);
            let code =
                outcome.at.as_ref().and_then(|at| source.lines().nth(at.line.checked_sub(1)?));
            let test = Some(format!("# {name}\n{}", code.unwrap_or_default().trim()));
            verdict.counterexample =
                Some(Counterexample { test, expected, got, ..Default::default() });
            return only(verdict);
        } else if tests.is_empty() {
            context.diagnose(&mut verdict, "no-tests");
            return only(verdict);
        }
        for (program, mistake) in &self.wrong {
            let run = self.run(context, runner, &source, program, Some(&tests))?;
            let is_caught = first_failure(&run).is_some();
            let name = say!(words, "tests.wrong-program", number = verdict.tests.len() + 1);
            let message =
                (!is_caught).then(|| say!(words, "tests.slips-through", mistake = mistake));
            let status = if is_caught { Status::Pass } else { Status::Fail };
            verdict.failed -= usize::from(is_caught);
            verdict.tests.push(TestResult { name, status, message });
        }
        match verdict.failed {
            0 => verdict.status = Status::Pass,
            _ => context.diagnose(&mut verdict, "misses-a-mistake"),
        }
        only(verdict)
    }
}

/// The name of the file or test that fails first, with how it does.
fn first_failure(run: &TestRun) -> Option<(&str, &Outcome)> {
    let files = run.failures.iter().map(|(file, outcome)| (&**file, outcome));
    let tests =
        run.tests.iter().filter_map(|(test, outcome)| Some((&*test.name, outcome.as_ref()?)));
    files.chain(tests).find(|(_, outcome)| outcome.end.is_failure())
}

fn passing(run: &TestRun) -> Vec<Listed> {
    let has_passed = |own: &Option<Outcome>| own.as_ref().is_some_and(|own| own.end == End::Passed);
    run.tests.iter().filter(|(_, own)| has_passed(own)).map(|(test, _)| test.clone()).collect()
}

/// The key of the message for the kind of mistake that a change makes.
fn kind_of(splice: &Splice, source: &str) -> &'static str {
    match splice.old(source).trim() {
        "<" | "<=" | ">" | ">=" => "boundary",
        "==" | "!=" | "and" | "or" | "in" | "not in" | "is" | "is not" => "condition",
        old if old.parse::<f64>().is_ok() => "number",
        old if old.len() <= 3 && old.chars().all(|c| c.is_ascii_punctuation()) => "calculation",
        _ if ["True", "False"].contains(&splice.text.trim()) => "condition",
        _ => "step",
    }
}
