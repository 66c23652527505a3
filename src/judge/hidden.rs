//! Hidden checks run apart from the visible ones, and only their verdicts leave their processes.
//!
//! A program can read the inputs and test files in its own process, and put them in anything that
//! it raises or prints. So no process serves both a hidden check and text that a student reads.

use super::calls::script::Script;
use super::constant::Constant;
use super::context::{Judged, Obstacle};
use super::part::Part;
use super::results::{Problem, Verdict};
use crate::base::Result;
use crate::base::words::say;
use crate::judge::calls::Caller;
use crate::spec::{Check, CheckKind};

/// Whether `check` brings a secret into the process that runs it. The scenarios of a built-in game
/// are public, and a check of the source runs nothing.
pub fn is_secret(check: &Check) -> bool {
    check.hidden && !matches!(check.kind, CheckKind::Scenario(_) | CheckKind::Source)
}

/// The secret checks, and the visible ones of other functions, on which a failure may be blamed.
pub fn with_possible_causes(all: &[Check]) -> Vec<&Check> {
    let is_cause = |check: &Check| {
        let mut hidden = all.iter().filter(|other| other.hidden).filter_map(Check::subject);
        check.subject().is_some_and(|own| hidden.any(|other| other != own))
    };
    all.iter().filter(|check| is_secret(check) || is_cause(check)).collect()
}

/// A part that is judged for the sake of its hidden `checks`.
pub struct Hidden {
    part: Box<dyn Part>,
    checks: Vec<Check>,
}

impl Hidden {
    pub fn new(part: Box<dyn Part>, mut checks: Vec<Check>) -> Self {
        for amended in part.amended_checks() {
            checks.iter_mut().filter(|it| it.id == amended.id).for_each(|it| *it = amended.clone());
        }
        Self { part, checks }
    }
}

impl Part for Hidden {
    fn judge(&self, student: &mut Caller) -> Result<Judged> {
        let Judged { mut verdicts, obstacle, .. } = self.part.judge(student)?;
        let context = student.context;
        verdicts.retain(|verdict| verdict.hidden);
        let obstacle = match obstacle {
            // Students must hear of this even if every check is hidden, but not in its own words.
            Some(Obstacle::Program(Problem { id, .. }, status)) if id == "syntax-error" => {
                let message = say!(context.words, "report.hidden-syntax-error");
                Some(Obstacle::Program(Problem { id, message, location: None }, status))
            }
            Some(Obstacle::Program(problem, status)) => {
                let has_verdict = |check: &&Check| verdicts.iter().any(|v| v.id == check.id);
                let left = Vec::from_iter(self.checks.iter().filter(|check| !has_verdict(check)));
                verdicts.extend(left.into_iter().map(|check| Verdict {
                    diagnosis: Some(problem.id.clone()),
                    advice: Some(problem.message.clone()),
                    ..context.verdict(check, status)
                }));
                None
            }
            // The instructor needs the reason, and reports for students leave it out.
            ungraded => ungraded,
        };
        Ok(Judged { verdicts, obstacle, ..Judged::default() })
    }

    fn catches(&self, student: &mut Caller) -> Result<bool> {
        self.part.catches(student)
    }

    fn sample(&self, check: &str, most: usize) -> Option<(Vec<Script>, bool)> {
        self.part.sample(check, most)
    }

    fn amended_checks(&self) -> Vec<Check> {
        self.checks.clone()
    }

    fn test_packages(&self) -> Vec<String> {
        self.part.test_packages()
    }

    fn constants(&self) -> Vec<Constant> {
        self.part.constants()
    }

    fn warnings(&self) -> Vec<String> {
        self.part.warnings()
    }
}
