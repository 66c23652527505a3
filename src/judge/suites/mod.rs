//! A course's own test files, run on their real framework beside each program, and the tests that
//! students write.
//!
//! [`listing`] settles which tests count, a [`framework::Framework`] runs them, and [`verdict`]
//! gives each its line.

pub mod command;
pub mod framework;
mod layout;
mod listing;
pub mod outcome;
mod reports;
mod student_tests;
mod verdict;
mod weights;

use serde::{Deserialize, Serialize};

use self::layout::Layout;
use self::listing::Listing;
use self::outcome::Listed;
pub use self::student_tests::StudentTests;
use super::context::{Context, Judged};
use super::instructor::Instructor;
use super::part::{Part, PartInputs};
use crate::base::Result;
use crate::judge::calls::Caller;
use crate::judge::probe::{Probe, Retried};
use crate::judge::results::{Status, Verdict};
use crate::spec::check::Credit;
use crate::spec::{Check, CheckKind};

pub struct Suites(Vec<Suite>);

/// The tests of one check, or its visible or its hidden ones where it has both.
#[derive(Clone)]
struct Suite {
    check: Check,
    layout: Layout,
    listing: Listing,
    /// Whether only the hidden tests count. The others still run, since they may set things up.
    is_hidden_part: bool,
    /// Whether its files hold hidden tests that could not be cut out.
    holds_secrets: bool,
    /// The files under `tests` that hold no test, visible or hidden.
    idle_files: Vec<String>,
}

/// What a student's copy holds of a suite.
#[derive(Serialize, Deserialize)]
struct Stored {
    points: f64,
    #[serde(flatten)]
    listing: Listing,
}

impl Suites {
    pub fn new(PartInputs { context, checks, answers, runner, .. }: PartInputs) -> Result<Self> {
        let mut all = Vec::new();
        for check in checks {
            let CheckKind::Tests(keys) = &check.kind else { continue };
            let layout = Layout::new(context, keys)?;
            match answers.filter(|answers| answers.checks.contains_key(&check.id)) {
                Some(answers) => {
                    let Stored { points, listing } = answers.of(&context.exercise, check)?;
                    layout.verify(context, runner, &listing.packages)?;
                    let has_weights = listing.tests.iter().any(|test| test.weight.is_some());
                    let credit = if has_weights { Credit::Weights } else { check.credit };
                    let check = Check { points, credit, ..check.clone() };
                    all.push(Suite::new(check, layout, listing, Vec::new()));
                }
                None => all.extend(Suite::list(Instructor { context, check, runner }, layout)?),
            }
        }
        Ok(Self(all))
    }
}

impl Suite {
    fn new(check: Check, layout: Layout, listing: Listing, idle_files: Vec<String>) -> Self {
        Self { check, layout, listing, idle_files, is_hidden_part: false, holds_secrets: false }
    }

    /// One suite, or two if some tests are hidden. The visible ones then run in a process of their
    /// own, on files from which the others are cut, so that nothing of those can reach a student.
    fn list(
        Instructor { context, check, runner }: Instructor,
        layout: Layout,
    ) -> Result<Vec<Self>> {
        let mut listing = listing::list(Instructor { context, check, runner }, &layout)?;
        let keys = &layout.keys;
        let check = weights::settle(context, check, keys, &mut listing.tests)?;
        let is_idle = |file: &&String| {
            listing.tests.iter().all(|test| test.file != **file && !test.file.is_empty())
        };
        let idle_files = keys.tests.iter().filter(is_idle).cloned().collect();
        let mut visible = Self::new(check, layout, listing, idle_files);
        let Listing { tests, left_out, .. } = &visible.listing;
        let secret: Vec<&Listed> = tests.iter().chain(left_out).filter(|t| t.is_hidden()).collect();
        if secret.is_empty() || visible.check.hidden {
            return Ok(vec![visible]);
        } else if tests.iter().all(Listed::is_hidden) {
            visible.check.hidden = true;
            return Ok(vec![visible]);
        }
        let mut hidden = Self { is_hidden_part: true, idle_files: Vec::new(), ..visible.clone() };
        visible.holds_secrets = secret.iter().any(|test| test.line == 0);
        for (file, text) in &mut visible.layout.files.tests {
            let own: Vec<&Listed> = secret.iter().copied().filter(|t| t.file == *file).collect();
            *text = hidden.layout.framework.without(text, &own).unwrap_or(text.clone());
        }
        visible.listing.tests.retain(|test| !test.is_hidden());
        visible.listing.left_out.retain(|test| !test.is_hidden());
        hidden.listing.left_out.retain(Listed::is_hidden);
        if hidden.counted().next().is_none() {
            return Ok(vec![visible]);
        }
        // The model solution must pass the visible tests without the others.
        listing::list(Instructor { context, check: &visible.check, runner }, &visible.layout)?;
        let share = weights::total(hidden.counted()) / weights::total(&hidden.listing.tests);
        hidden.check.points = (visible.check.points * share * 100.0).round() / 100.0;
        visible.check.points -= hidden.check.points;
        (hidden.check.id, hidden.check.hidden) = (format!("{}-hidden", visible.check.id), true);
        if context.exercise.spec.checks.iter().any(|other| other.id == hidden.check.id) {
            let cause = format!("its hidden tests need the id `{}`", hidden.check.id);
            return context.exercise.refuse(&visible.check, "id", &cause, "rename it");
        }
        Ok(vec![visible, hidden])
    }

    fn counts(&self, test: &Listed) -> bool {
        !self.is_hidden_part || test.is_hidden()
    }

    fn counted(&self) -> impl Iterator<Item = &Listed> {
        self.listing.tests.iter().filter(|test| self.counts(test))
    }
}

impl Part for Suites {
    fn judge(&self, student: &mut Caller) -> Result<Judged> {
        let mut judged = Judged::default();
        for suite in &self.0 {
            let mut own = suite.judge(student)?;
            // A command takes too long to be run for each edit.
            if suite.layout.keys.command.is_empty() {
                for verdict in own.verdicts.iter_mut().filter(|it| it.status != Status::Timeout) {
                    verdict.probes = Probe::spread(&[0], &[]);
                }
            }
            student.runner.finished(&suite.check.id, !own.has_failure());
            judged.add(own);
        }
        Ok(judged)
    }

    fn retry(&self, student: &mut Caller, verdict: &Verdict, _: Probe) -> Result<Option<Retried>> {
        let Some(suite) = self.0.iter().find(|it| it.check.id == verdict.id) else {
            return Ok(None);
        };
        let judged = suite.judge(student)?;
        Ok(Some(match judged.verdicts.first().map(|verdict| verdict.status) {
            Some(Status::Pass) => Retried::Right,
            Some(Status::Timeout) => Retried::Stuck,
            _ => Retried::Wrong,
        }))
    }

    fn amended_checks(&self) -> Vec<Check> {
        self.0.iter().map(|suite| suite.check.clone()).collect()
    }

    fn files_for_copy(&self, context: &Context) -> Result<Vec<(String, String)>> {
        let mut files = Vec::new();
        for suite in self.0.iter().filter(|suite| !suite.check.hidden) {
            if suite.holds_secrets {
                let cause = "its hidden tests cannot be cut out of these files";
                let help = "move them to a check of their own, with `hidden = true`";
                return context.exercise.refuse(&suite.check, "id", cause, help);
            }
            files.extend(suite.layout.files.tests.iter().cloned());
        }
        Ok(files)
    }

    fn test_packages(&self) -> Vec<String> {
        self.0.iter().flat_map(|suite| suite.listing.packages.clone()).collect()
    }

    fn answers(&self) -> Vec<(String, serde_json::Value)> {
        let stored = |Suite { check, listing, .. }: &Suite| {
            let stored = Stored { points: check.points, listing: listing.clone() };
            (check.id.clone(), serde_json::to_value(stored).unwrap_or_default())
        };
        self.0.iter().map(stored).collect()
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for Suite { check, listing, idle_files, .. } in &self.0 {
            let id = &check.id;
            warnings.extend(idle_files.iter().map(|file| {
                format!("{file} adds no test to `{id}`; a helper belongs under `provides`")
            }));
            let names: Vec<&str> = listing.left_out.iter().map(|test| &*test.name).collect();
            warnings.extend((!names.is_empty()).then(|| {
                format!("`{id}` leaves out what is skipped or not collected: {}", names.join(", "))
            }));
        }
        warnings
    }
}
