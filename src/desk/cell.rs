//! Grades one student's files at a time, in a worker that is shut off from the page.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::base::words::{Words, say};
use crate::base::{Error, Result};
use crate::browser::runner::Pyodide;
use crate::browser::{Host, interpreter, lesson};
use crate::class::grading::{self, Grading};
use crate::class::intake::{Opened, Refusal};
use crate::judge::results::{Graded, Standing};
use crate::judge::{Context, Plan};
use crate::spec::{Parcel, Wanted};
use crate::{games, languages};

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Question {
    Boot(()),
    /// The answer has the exercise's limits.
    Open {
        parcel: Parcel,
        language: String,
    },
    /// The answer has the exercise's warnings.
    Plan {
        hints: bool,
    },
    Grade {
        student: String,
        opened: Result<Opened, Refusal>,
    },
}

pub struct Cell {
    runner: Pyodide,
    context: Option<Context>,
    plan: Option<(Plan, Wanted)>,
}

impl Cell {
    pub fn new(host: Box<dyn Host>) -> Self {
        Self { runner: Pyodide::new(host), context: None, plan: None }
    }

    pub fn answer(&mut self, question: Question) -> Result<Value> {
        let unopened = || Error::new("no exercise is open");
        match question {
            Question::Boot(()) => Ok(interpreter::boot().into()),
            Question::Open { parcel, language } => {
                let words = Words::new(&language, &parcel.messages(&language))?;
                let context = self.context.insert(lesson::open(parcel, words)?);
                let seconds = context.exercise.spec.limits.seconds;
                Ok(json!({ "bytes": lesson::memory_limit(context), "seconds": seconds }))
            }
            Question::Plan { hints } => {
                self.runner.reset();
                let context = self.context.clone().ok_or_else(unopened)?;
                let wanted = context.exercise.wanted();
                let plan = games::plan(context, &mut self.runner)?;
                let warnings = plan.warnings();
                // What is compiled now is kept. Once a student's program has run, nothing is.
                if hints {
                    languages::python::editor::load_tools(&mut self.runner);
                }
                self.plan = Some((if hints { plan.with_hints() } else { plan }, wanted));
                Ok(warnings.into())
            }
            Question::Grade { student, opened } => {
                self.runner.reset();
                let (plan, wanted) = self.plan.as_ref().ok_or_else(unopened)?;
                let runner = &mut self.runner;
                let mut graded = Grading { plan, wanted, runner, student: &student }.of(opened);
                // With a machine's stack, this program might have passed.
                if graded.status == Standing::Fail && self.runner.python.was_shallow() {
                    let message = say!(plan.context.words, "desk.ungraded.shallow");
                    let Graded { source, file, path, .. } = graded;
                    graded = Graded { source, file, path, ..grading::fault(plan, message) };
                }
                Ok(json!(graded))
            }
        }
    }
}
