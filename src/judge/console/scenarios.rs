//! The scenarios of the built-in games, as a part of the plan.

use super::finding::Finding;
use super::{Played, judge};
use crate::base::Result;
use crate::judge::calls::Caller;
use crate::judge::context::Judged;
use crate::judge::engine::Engine;
use crate::judge::part::Part;
use crate::spec::CheckKind;

/// What a game has found out about a program.
pub struct Findings {
    /// One for each scenario that was asked for, in that order.
    pub each: Vec<Finding>,
    pub notes: Vec<String>,
}

pub struct Scenarios(pub &'static dyn Engine);

impl Part for Scenarios {
    fn judge(&self, student: &mut Caller) -> Result<Judged> {
        let (context, spec) = (student.context, &student.context.exercise.spec);
        let checks = spec.checks.iter().filter_map(|check| match &check.kind {
            CheckKind::Scenario(scenario) => Some((check, scenario.play.as_str())),
            _ => None,
        });
        let (checks, wanted): (Vec<_>, Vec<_>) = checks.unzip();
        judge(student, |student| {
            student.checks = checks.iter().map(|check| check.id.clone()).collect();
            let Findings { each, notes } = self.0.console(context, student, &wanted)?;
            let found = checks.into_iter().zip(each).map(|(check, finding)| {
                let failure = finding.failure.as_ref();
                let pattern =
                    pattern(finding.failed, failure.map(|f| (&f.talk.typed[..], f.diagnosis)));
                (check, finding, pattern)
            });
            Ok(Played { found: found.collect(), notes })
        })
    }
}

/// How many games failed, what was typed in the shortest, and the diagnosis: nothing that depends
/// on the language. Handouts store its digest, so this spelling must stay as it is.
fn pattern(failed: usize, shortest: Option<(&[String], Option<&str>)>) -> String {
    format!("{failed} {shortest:?}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_is_spelled_as_stored_handouts_have_it() {
        let typed = ["2", "3 5 x 2"].map(String::from);
        assert_eq!(pattern(1, Some((&typed, None))), r#"1 Some((["2", "3 5 x 2"], None))"#);
        let named = pattern(7, Some((&typed[..1], Some("no-hint"))));
        assert_eq!(named, r#"7 Some((["2"], Some("no-hint")))"#);
    }
}
