//! The programming language of an exercise's page, by the extension of its files.

use crate::base::{Error, Result};
use crate::spec::{CheckKind, Exercise};

pub const PYTHON: &str = "py";
pub const JAVASCRIPT: &str = "js";
const ALL: [&str; 2] = [PYTHON, JAVASCRIPT];

/// `wanted` if `exercise` can be done in it, or else the first in which it can. There is none for
/// an exercise that needs the command.
pub fn of(exercise: &Exercise, wanted: Option<&str>) -> Result<Option<&'static str>> {
    let named = |extension: &str| {
        ALL.into_iter().find(|it| *it == extension.trim_start_matches('.')).ok_or_else(|| {
            Error::new(format!("a page cannot run `{extension}`")).help("choose py or js")
        })
    };
    let wanted = wanted.map(named).transpose()?;
    Ok(wanted.into_iter().chain(ALL).find(|language| runs(language, exercise)))
}

/// A page can call JavaScript's functions and classes, but not run its programs or its tests.
fn runs(language: &str, exercise: &Exercise) -> bool {
    let visible = || exercise.spec.checks.iter().filter(|check| check.is_in_copies());
    let only_calls = visible().any(|check| !check.bonus)
        && visible().all(|check| matches!(check.kind, CheckKind::Calls(_) | CheckKind::Source));
    exercise.extensions().iter().any(|it| it == language) && (language == PYTHON || only_calls)
}
