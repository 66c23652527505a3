//! What a check's `play` can ask for.

use super::Judge;
use crate::base::Result;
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
    ("board", |judge| judge.board()),
    ("fives", |judge| judge.fives()),
    ("near-misses", |judge| judge.near_misses()),
    ("winner", |judge| judge.winner()),
    ("refusals", |judge| judge.refusals()),
    ("draw", |judge| judge.draw()),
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
    Ok(Findings { each, notes: Vec::new() })
}
