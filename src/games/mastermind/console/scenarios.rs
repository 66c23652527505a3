//! What a check's `play` can ask for.

use super::Judge;
use crate::base::Result;
use crate::base::words::say;
use crate::games::game::Console;
use crate::judge::Context;
use crate::judge::console::Findings;
use crate::judge::console::finding::Finding;
use crate::judge::console::launch::Launcher;
use crate::judge::console::slips;
use crate::judge::console::talk::Launch;
use crate::judge::settings::choose;

type Scenario = fn(&mut Judge) -> Result<Finding>;

const SCENARIOS: &[(&str, Scenario)] = &[
    ("rounds", |judge| judge.rounds()),
    ("hints", |judge| judge.hints()),
    ("win", |judge| judge.win()),
    ("loss", |judge| judge.loss()),
    ("reveal", |judge| judge.reveal()),
    ("secret", |judge| judge.secret()),
    ("duplicates", |judge| judge.duplicates()),
    ("short-guess", |judge| judge.bad_guess("3 5 7")),
    ("long-guess", |judge| judge.bad_guess("3 5 7 2 8")),
    ("non-numeric-guess", |judge| judge.bad_guess("3 5 x 2")),
];

pub const CONSOLE: Console =
    Console { scenarios: || SCENARIOS.iter().map(|(name, _)| *name).collect(), judge };

/// Plays each of the `wanted` scenarios with the student's program.
fn judge(context: &Context, student: &mut Launcher, wanted: &[&str]) -> Result<Findings> {
    let mut judge = Judge::new(student, context)?;
    let each = slips::charge(wanted, &judge.slips.clone(), |place, name| {
        let scenario = choose(name, SCENARIOS, "there is no scenario")?;
        let finding =
            judge.obstacle().map_or_else(|| scenario(&mut judge), |why| Ok(why.into()))?;
        judge.program.finished(place, finding.failure.is_none());
        Ok(finding)
    })?;
    let own = judge.has_own_secrets().then(|| say!(judge.words, "console.mastermind.own-secrets"));
    Ok(Findings { each, notes: own.into_iter().collect() })
}
