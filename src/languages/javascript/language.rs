//! JavaScript as a [`Language`]. The harness in `inside/` runs on Node.js, and in a page on
//! the stand-in for it in `web/src/harness/`.

use super::{building, errors, reading, writing};
use crate::base::{Result, Value};
use crate::judge::language::{Breach, Declaration, Editor, Failure, Language};
use crate::judge::program::calls::{Request, Run, Step};
use crate::judge::program::signature::{Signature, Signatures};
use crate::judge::program::{ErrorKind, Program, Raised, Runner, Stop};
use crate::languages::syntax::usage;
use crate::spec::Check;

pub struct JavaScript;

impl Language for JavaScript {
    fn extension(&self) -> &'static str {
        "js"
    }

    fn name(&self) -> &'static str {
        "JavaScript"
    }

    fn call(&self, runner: &mut dyn Runner, request: Request) -> Result<Run> {
        building::harness(request.program).call(runner, request)
    }

    fn write_value(&self, value: &Value) -> String {
        writing::value(value)
    }

    fn write_step(&self, step: &Step) -> String {
        writing::step(step, &[], None)
    }

    fn write_failure(&self, failure: &Failure) -> String {
        writing::failure(failure)
    }

    fn write_header(&self, signature: &Signature) -> Option<String> {
        Some(writing::header(signature))
    }

    fn write_starter(&self, _: &str, signatures: &Signatures) -> Option<String> {
        Some(writing::starter(signatures))
    }

    fn name_error(&self, raised: &Raised) -> ErrorKind {
        errors::meaning(raised)
    }

    fn explains(&self, diagnosis: &str) -> bool {
        errors::EXPLAINED.iter().any(|(id, _)| *id == diagnosis)
    }

    fn exceptions(&self) -> &'static [(&'static str, &'static str)] {
        &errors::COUNTERPARTS
    }

    fn widest_integer(&self) -> u32 {
        54
    }

    fn wordings(&self) -> &'static [&'static str] {
        &["braces", "javascript"]
    }

    fn declarations(&self, source: &str) -> Vec<Declaration> {
        reading::declarations(source)
    }

    fn top_level_names(&self, source: &str) -> Vec<String> {
        reading::names(source)
    }

    fn breaches(
        &self,
        _: &mut dyn Runner,
        program: &Program,
        provided: &[String],
        checks: &[&Check],
    ) -> Result<Result<Vec<Option<Breach>>, Stop>> {
        Ok(Ok(usage::breaches(&reading::GRAMMAR, program, provided, checks)))
    }

    fn editor(&self) -> Option<&dyn Editor> {
        Some(&reading::GRAMMAR)
    }
}
