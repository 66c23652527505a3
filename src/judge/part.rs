//! Where a kind of check plugs into the plan.

use std::mem::discriminant;

use super::calls::script::Script;
use super::constant::Constant;
use super::context::{Context, Judged};
use super::engine::{self, Engine};
use super::hidden::{self, Hidden};
use super::probe::{Probe, Retried};
use super::results::Verdict;
use super::stored::Answers;
use super::{calls, console, model, suites, usage};
use crate::base::Result;
use crate::judge::calls::Caller;
use crate::judge::program::Runner;
use crate::judge::program::console::Surroundings;
use crate::judge::program::signature::Signatures;
use crate::spec::{Check, CheckKind};

/// Checks that are judged together, made ready once.
pub trait Part: Send + Sync {
    fn judge(&self, student: &mut Caller) -> Result<Judged>;

    /// Whether any of its checks fails the program, like `judge`, but without finding out why.
    fn catches(&self, student: &mut Caller) -> Result<bool> {
        Ok(self.judge(student)?.has_failure())
    }

    /// About `most` cases of a check that makes calls, and whether its results must be new lists.
    fn sample(&self, _check: &str, _most: usize) -> Option<(Vec<Script>, bool)> {
        None
    }

    /// Tries a version of a program on a probe that a verdict has given, if the check is its own.
    fn retry(&self, _: &mut Caller, _: &Verdict, _: Probe) -> Result<Option<Retried>> {
        Ok(None)
    }

    /// The arguments and files of an ordinary visible case, for a student who tries their program.
    fn surroundings(&self) -> Option<Surroundings> {
        None
    }

    /// The types of the functions that it calls, unless they are a secret.
    fn signatures(&self, _context: &Context) -> Option<&Signatures> {
        None
    }

    /// Its checks as they are scored, where that differs from the spec. One with a new id is added.
    fn amended_checks(&self) -> Vec<Check> {
        Vec::new()
    }

    /// The files that a student's copy must hold in another form than the exercise does.
    fn files_for_copy(&self, _context: &Context) -> Result<Vec<(String, String)>> {
        Ok(Vec::new())
    }

    /// The packages that its test runners need.
    fn test_packages(&self) -> Vec<String> {
        Vec::new()
    }

    /// By check id, what a student's copy needs in place of the model solution.
    fn answers(&self) -> Vec<(String, serde_json::Value)> {
        Vec::new()
    }

    /// Those of its checks whose cases all have the same answer.
    fn constants(&self) -> Vec<Constant> {
        Vec::new()
    }

    /// What the instructor should know about the exercise, though it can be graded.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// What a part is made from.
pub struct PartInputs<'a> {
    pub context: &'a Context,
    /// The checks of the part's kind, in the spec's order.
    pub checks: Vec<&'a Check>,
    /// Present in a student's copy, which has no model solution.
    pub answers: Option<&'a Answers>,
    /// The rules engine of the spec's `game`, if it names one.
    pub engine: Option<&'static dyn Engine>,
    pub runner: &'a mut dyn Runner,
}

/// A part for each kind of check that the exercise has, and after those the same for hidden checks.
pub fn prepare(
    context: &Context,
    answers: Option<&Answers>,
    engine: Option<&'static dyn Engine>,
    runner: &mut dyn Runner,
) -> Result<Vec<Box<dyn Part>>> {
    let all = &context.exercise.spec.checks;
    let visible = Vec::from_iter(all.iter().filter(|check| !hidden::is_secret(check)));
    let mut parts = Vec::new();
    for checks in by_kind(visible).chain(by_kind(hidden::with_possible_causes(all))) {
        let kind = &checks[0].kind;
        let secret = checks.iter().copied().filter(|check| hidden::is_secret(check));
        let secret: Vec<Check> = secret.cloned().collect();
        let inputs = PartInputs { context, checks, answers, engine, runner };
        let part: Box<dyn Part> = match kind {
            CheckKind::Calls(_) => Box::new(calls::CallChecks::new(inputs, &model::Solution)?),
            CheckKind::Scenario(_) => Box::new(console::Scenarios(engine::required(engine)?)),
            CheckKind::Dialogue(_) => Box::new(console::OwnDialogues::new(inputs)?),
            CheckKind::Tests(_) => Box::new(suites::Suites::new(inputs)?),
            CheckKind::StudentTests(_) => Box::new(suites::StudentTests::new(inputs)?),
            CheckKind::Source => Box::new(usage::SourceOnly),
        };
        parts.push(match secret.is_empty() {
            true => part,
            false => Box::new(Hidden::new(part, secret)),
        });
    }
    Ok(parts)
}

fn by_kind(mut left: Vec<&Check>) -> impl Iterator<Item = Vec<&Check>> {
    std::iter::from_fn(move || {
        let kind = discriminant(&left.first()?.kind);
        Some(left.extract_if(.., |check| discriminant(&check.kind) == kind).collect())
    })
}

/// Does `work` up to three times. Its errors are the machine's, and some pass: a process that is
/// killed, or a system call that a signal cuts short.
pub fn again<T>(mut work: impl FnMut() -> Result<T>) -> Result<T> {
    work().or_else(|_| work()).or_else(|_| work())
}
