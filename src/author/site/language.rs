//! The programming language of an exercise's page.

use crate::base::{Error, Result};
use crate::spec::{CheckKind, Exercise};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PageLanguage {
    Python,
    JavaScript,
}

impl PageLanguage {
    const ALL: [Self; 2] = [Self::Python, Self::JavaScript];

    /// The one with the extension `wanted` if `exercise` can be done in it, or else the first in
    /// which it can. There is none for an exercise that needs the command.
    pub fn of(exercise: &Exercise, wanted: Option<&str>) -> Result<Option<Self>> {
        let named = |extension: &str| {
            let is_named = |it: &Self| it.extension() == extension.trim_start_matches('.');
            Self::ALL.into_iter().find(is_named).ok_or_else(|| {
                Error::new(format!("a page cannot run `{extension}`")).help("choose py or js")
            })
        };
        let wanted = wanted.map(named).transpose()?;
        Ok(wanted.into_iter().chain(Self::ALL).find(|language| language.runs(exercise)))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Python => "py",
            Self::JavaScript => "js",
        }
    }

    /// A page can call JavaScript's functions and classes, but not run its programs or its tests.
    fn runs(self, exercise: &Exercise) -> bool {
        let visible = || exercise.spec.checks.iter().filter(|check| check.is_in_copies());
        let only_calls = visible().any(|check| !check.bonus)
            && visible().all(|check| matches!(check.kind, CheckKind::Calls(_) | CheckKind::Source));
        exercise.extensions().iter().any(|it| it == self.extension())
            && (self == Self::Python || only_calls)
    }
}
