//! `forbid` and `require`: the verdicts that follow from what a program's source uses.

use super::context::Judged;
use super::language::Breach;
use super::part::Part;
use super::results::{Counterexample, Status, Verdict};
use super::{instructor, stops};
use crate::base::words::{Words, say};
use crate::base::{Error, Result};
use crate::judge::calls::Caller;
use crate::judge::program::{ErrorKind, Program, Stop};
use crate::spec::{Check, CheckKind};

/// Checks that run nothing. They pass here, and then meet their rules as all checks do.
pub struct SourceOnly;

impl Part for SourceOnly {
    fn judge(&self, &mut Caller { context, .. }: &mut Caller) -> Result<Judged> {
        let own =
            context.exercise.spec.checks.iter().filter(|c| matches!(c.kind, CheckKind::Source));
        let verdict = |check| Verdict { cases: 1, ..context.verdict(check, Status::Pass) };
        Ok(Judged { verdicts: own.map(verdict).collect(), ..Judged::default() })
    }
}

/// Fails each check whose rules the program breaks, however right its answers are.
pub fn judge(student: &mut Caller, judged: &mut Judged) -> Result<()> {
    let (context, program) = (student.context, student.program);
    let breaches = match breaches(student)? {
        Ok(breaches) => breaches,
        Err(unread) => {
            judged.verdicts.clear();
            judged.add(unread);
            return Ok(());
        }
    };
    for (check, breach) in breaches {
        let own = judged.verdicts.iter_mut().find(|verdict| verdict.id == check.id);
        // A function that is not written yet needs no telling what it lacks.
        let is_written = |v: &&mut Verdict| {
            v.status != Status::Missing && v.diagnosis.as_deref() != Some("not-implemented")
        };
        let Some(verdict) = own.filter(is_written) else { continue };
        let (id, shown) = show(&breach, program, &context.words);
        if verdict.status == Status::Pass || !verdict.caused_by.is_empty() {
            let cases = verdict.cases;
            *verdict = Verdict {
                cases,
                counterexample: Some(shown),
                ..context.verdict(check, Status::Fail)
            };
            context.diagnose(verdict, id);
        } else {
            let key = if shown.location.is_some() { "usage.also-line" } else { "usage.also" };
            let line = shown.location.map_or(0, |place| place.line);
            let note = say!(context.words, key, got = shown.got, line = line);
            judged.notes.extend((!check.hidden && !judged.notes.contains(&note)).then_some(note));
        }
        verdict.share = Some(0.0);
    }
    Ok(())
}

pub fn is_broken(student: &mut Caller) -> Result<bool> {
    Ok(!breaches(student)?.is_ok_and(|found| found.is_empty()))
}

pub fn uses_forbidden(student: &mut Caller) -> Result<bool> {
    let found = breaches(student)?.unwrap_or_default();
    Ok(found.iter().any(|(_, breach)| breach.used_at.is_some()))
}

/// The first breach of each check, or else the verdict on a program that does not parse.
fn breaches<'a>(student: &mut Caller<'a>) -> Result<Result<Vec<(&'a Check, Breach)>, Judged>> {
    let (context, program) = (student.context, student.program);
    let spec = &context.exercise.spec;
    let checks: Vec<&Check> = spec.checks.iter().filter(|check| !check.usage.is_empty()).collect();
    if checks.is_empty() {
        return Ok(Ok(Vec::new()));
    }
    match context.language(program).breaches(student, &checks)? {
        Ok(found) => Ok(Ok(checks
            .into_iter()
            .zip(found)
            .filter_map(|(check, it)| Some((check, it?)))
            .collect())),
        Err(Stop::Raised(raised)) if raised.meaning == ErrorKind::Syntax => {
            let problem = stops::syntax_error(&raised, program, &context.words);
            Ok(Err(Judged::failed(problem, Status::Error)))
        }
        Err(stop) => {
            let what = instructor::in_english(&stop);
            Err(Error::new(format!("the search for what the program uses {what}")))
        }
    }
}

/// The diagnosis of a breach, and its counterexample.
fn show(breach: &Breach, program: &Program, words: &Words) -> (&'static str, Counterexample) {
    let key = format!("usage.word.{}", breach.word);
    let what = if words.has(&key) { say!(words, key) } else { format!("`{}`", breach.word) };
    let without = say!(words, "usage.without", what = what);
    let with = match &breach.alias {
        Some((alias, line)) => say!(words, "usage.alias", what = what, alias = alias, line = line),
        None => say!(words, "usage.with", what = what),
    };
    let (id, expected, got) = match breach.used_at {
        Some(_) => ("uses-forbidden", without, with),
        None => ("lacks-required", with, without),
    };
    let location = breach.used_at.as_ref().and_then(|place| stops::locate(place, program));
    (id, Counterexample { expected, got, location, ..Counterexample::default() })
}
