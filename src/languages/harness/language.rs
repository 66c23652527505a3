//! The [`Language`] of every language that has a harness and a grammar, as a table of its parts.

use super::Harness;
use crate::base::{Result, Value};
use crate::judge::calls::Caller;
use crate::judge::language::{Breach, Declaration, Editor, Failure, Language};
use crate::judge::program::calls::{Request, Run, Step};
use crate::judge::program::signature::{Signature, Signatures};
use crate::judge::program::{ErrorKind, Raised, Runner, Stop};
use crate::languages::syntax::{Grammar, usage};
use crate::spec::Check;

/// A field with no comment is what the method of its name in [`Language`] gives or does.
pub struct Harnessed {
    pub extension: &'static str,
    pub name: &'static str,
    pub widest_integer: u32,
    pub wordings: &'static [&'static str],
    pub exceptions: &'static [(&'static str, &'static str)],
    /// Its syntax trees, from which `forbid` is judged and edits are made.
    pub grammar: &'static Grammar,
    /// The harness for the program of a request, or its compile error.
    pub build: fn(&mut dyn Runner, Request) -> Result<Result<Harness, Raised>>,
    /// The ids of what its harness itself may find wrong, with their meanings.
    pub findings: &'static [(&'static str, ErrorKind)],
    pub name_error: fn(&Raised) -> ErrorKind,
    pub explains: fn(&str) -> bool,
    pub lacks: fn(&Signature) -> Option<&'static str>,
    pub declarations: fn(&str) -> Vec<Declaration>,
    pub top_level_names: fn(&str) -> Vec<String>,
    pub write_value: fn(&Value) -> String,
    pub write_step: fn(&Step) -> String,
    pub write_failure: fn(&Failure) -> String,
    pub write_header: fn(&Signature) -> String,
    pub write_starter: fn(&str, &Signatures) -> String,
}

impl Language for Harnessed {
    fn extension(&self) -> &'static str {
        self.extension
    }

    fn name(&self) -> &'static str {
        self.name
    }

    fn call(&self, runner: &mut dyn Runner, request: Request) -> Result<Run> {
        let run = Run { replies: vec![<_>::default(); request.jobs.len()], ..Run::default() };
        match (self.build)(runner, request)? {
            Ok(harness) => harness.call(runner, request, run),
            Err(error) => Ok(Run { syntax_error: Some(error), ..run }),
        }
    }

    fn write_value(&self, value: &Value) -> String {
        (self.write_value)(value)
    }

    fn write_step(&self, step: &Step) -> String {
        (self.write_step)(step)
    }

    fn write_failure(&self, failure: &Failure) -> String {
        (self.write_failure)(failure)
    }

    fn write_header(&self, signature: &Signature) -> Option<String> {
        Some((self.write_header)(signature))
    }

    fn write_starter(&self, file: &str, signatures: &Signatures) -> Option<String> {
        Some((self.write_starter)(file, signatures))
    }

    fn lacks(&self, signature: &Signature) -> Option<&'static str> {
        (self.lacks)(signature)
    }

    fn name_error(&self, raised: &Raised) -> ErrorKind {
        (self.name_error)(raised)
    }

    fn explains(&self, diagnosis: &str) -> bool {
        (self.explains)(diagnosis)
    }

    fn exceptions(&self) -> &'static [(&'static str, &'static str)] {
        self.exceptions
    }

    fn widest_integer(&self) -> u32 {
        self.widest_integer
    }

    fn wordings(&self) -> &'static [&'static str] {
        self.wordings
    }

    fn declarations(&self, source: &str) -> Vec<Declaration> {
        (self.declarations)(source)
    }

    fn top_level_names(&self, source: &str) -> Vec<String> {
        (self.top_level_names)(source)
    }

    fn breaches(
        &self,
        student: &mut Caller,
        checks: &[&Check],
    ) -> Result<Result<Vec<Option<Breach>>, Stop>> {
        let provided = &student.context.exercise.spec.provides;
        Ok(Ok(usage::breaches(self.grammar, student.program, provided, checks)))
    }

    fn editor(&self) -> Option<&dyn Editor> {
        Some(self.grammar)
    }
}
