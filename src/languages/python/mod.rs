//! Python, as a [`Language`]. [`protocol`] speaks to the modules in `inside/`, which run in the
//! sandbox: beside a student's program, or as one of our own [`tool`]s.

mod cases;
mod declarations;
pub mod editor;
mod errors;
mod ipython;
pub mod notebook;
pub mod outline;
pub mod protocol;
mod spec_code;
pub mod testing;
pub mod tool;
mod usage;
mod variants;
mod versions;
mod writing;

use crate::base::{Result, Value};
use crate::judge::calls::Caller;
use crate::judge::language::{
    Breach, Declaration, Editor, Failure, Host, Language, Need, Probe, Variation,
};
use crate::judge::program::calls::{Request, Run, Step};
use crate::judge::program::{ErrorKind, Program, Raised, Runner, Stop};
use crate::spec::Check;

pub struct Python;

impl Language for Python {
    fn extension(&self) -> &'static str {
        "py"
    }

    fn name(&self) -> &'static str {
        "Python"
    }

    fn call(&self, runner: &mut dyn Runner, request: Request) -> Result<Run> {
        runner.run(request)
    }

    /// Specs write values as Python does.
    fn write_value(&self, value: &Value) -> String {
        value.to_string()
    }

    fn write_step(&self, step: &Step) -> String {
        writing::step(step)
    }

    fn write_failure(&self, failure: &Failure) -> String {
        writing::failure(failure)
    }

    fn name_error(&self, raised: &Raised) -> ErrorKind {
        errors::meaning(raised)
    }

    fn explains(&self, diagnosis: &str) -> bool {
        errors::explains(diagnosis)
    }

    fn lacks_constructor(&self, class: &str, errors: &[&Raised], read: Probe) -> Result<bool> {
        errors::lacks_init(class, errors, read)
    }

    fn defines(&self, line: &str, name: &str) -> bool {
        let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        matches!(words.next(), Some("def" | "class")) && words.find(|w| !w.is_empty()) == Some(name)
    }

    fn top_level_names(&self, source: &str) -> Vec<String> {
        outline::of(source).definitions.into_keys().collect()
    }

    fn declarations(&self, source: &str) -> Vec<Declaration> {
        declarations::of(source)
    }

    fn exceptions(&self) -> &'static [(&'static str, &'static str)] {
        &errors::COMMON
    }

    fn takes_stand_ins(&self) -> bool {
        true
    }

    fn breaches(
        &self,
        student: &mut Caller,
        checks: &[&Check],
    ) -> Result<Result<Vec<Option<Breach>>, Stop>> {
        usage::breaches(student, checks)
    }

    fn needs(&self, program: &Program) -> Option<Need> {
        (program.extension == self.extension()).then(|| versions::needs(program))?
    }

    fn variants(&self, model: Host, is_given_sets: bool) -> Result<Vec<(Variation, Program)>> {
        variants::of(model, is_given_sets)
    }

    fn editor(&self) -> Option<&dyn Editor> {
        Some(&editor::PythonEditor)
    }
}
