//! Cases whose answer depends on chance.
//!
//! Such a case is run with several seeds. The runner turns a seed into the same draw for `randint`,
//! `choice`, `random` and the like, so most right programs give just the model's answer. One that
//! does not may only draw in another way: it is wrong if it does what the model never does, or
//! never does what the model does, and otherwise a doubt.

use std::collections::{BTreeMap, BTreeSet};

use super::case::Case;
use super::trial::{Miss, Outcome, Trial};
use crate::base::Result;
use crate::base::words::say;
use crate::judge::console::launch::Launcher;
use crate::judge::program::console::SPREAD;

/// The wording of a program that does what the model can do, but not with the same seeds.
pub const OWN_DRAWS: &str = "(draws in its own way)";

/// Runs after which an outcome that has not come is taken never to come.
const PATIENCE: u64 = 150;

/// The seed of a case's run with this number. The first [`SPREAD`] runs spread the first draw evenly.
pub fn seed(of_grader: u64, run: u64) -> u64 {
    of_grader % (1 << 56) * SPREAD + run
}

/// The outcome of the runs of one case, and the run that shows it.
pub fn try_runs<'a>(
    trial: &Trial,
    student: &mut Launcher,
    runs: &'a [Case],
) -> Result<(&'a Case, Outcome)> {
    let mut wordings = BTreeSet::new();
    for run in runs {
        match trial.run(student, run)? {
            Outcome::Right(own) => wordings.extend(own),
            Outcome::Wrong(miss) if run.seed.is_some() && miss.talk.stop().is_none() => {
                return Ok((run, with_own_draws(trial, student, runs, miss)?));
            }
            wrong => return Ok((run, wrong)),
        }
    }
    Ok((&runs[0], Outcome::Right(wordings)))
}

fn with_own_draws(
    trial: &Trial,
    student: &mut Launcher,
    runs: &[Case],
    mut miss: Box<Miss>,
) -> Result<Outcome> {
    let mut counts = BTreeMap::new();
    runs.iter().for_each(|run| counts.entry(run.outcome()).or_insert((run, 0)).1 += 1);
    let mut outcomes: Vec<(&Case, usize)> = counts.into_values().collect();
    outcomes.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let open = trial.decisions.open(&trial.dialogues.reading, [OWN_DRAWS.to_owned()].into());
    let Some(mut wordings) = open else { return Ok(Outcome::Wrong(miss)) };
    let words = &trial.context.words;
    // The model has shown too few of its outcomes to know them; a program must at least vary.
    if outcomes.len() > runs.len() / 2 {
        let mut answers = BTreeSet::new();
        for run in runs {
            answers.insert(match trial.run(student, run)? {
                Outcome::Wrong(other) if other.talk.stop().is_some() => {
                    return Ok(Outcome::Wrong(other));
                }
                Outcome::Wrong(other) => other.talk.said,
                Outcome::Right(_) => run.said.clone(),
            });
        }
        let varies = answers.len() > 1 || runs.len() < SPREAD as usize;
        return Ok(if varies { Outcome::Right(wordings) } else { Outcome::Wrong(miss) });
    }
    // Where the model had an outcome only once, it may have others that it has not shown.
    let mut spare = if outcomes.iter().any(|(_, count)| *count == 1) { SPREAD / 2 } else { 0 };
    let mut unseen: BTreeSet<usize> =
        (0..outcomes.len()).filter(|&at| outcomes[at].1 > 1).collect();
    for run in 0..PATIENCE {
        let mut last = None;
        for (place, (outcome, _)) in outcomes.iter().enumerate() {
            let case = Case { seed: Some(seed(student.seed, run)), ..(*outcome).clone() };
            match trial.run(student, &case)? {
                Outcome::Wrong(other) => _ = last.get_or_insert(other),
                Outcome::Right(own) => {
                    wordings.extend(own);
                    unseen.remove(&place);
                    last = None;
                    break;
                }
            }
        }
        if let Some(mut other) = last {
            if spare == 0 || other.talk.stop().is_some() {
                other.expected = say!(words, "console.dialogue.by-chance", text = other.expected);
                return Ok(Outcome::Wrong(other));
            }
            spare -= 1;
        }
        if unseen.is_empty() && run >= SPREAD {
            return Ok(Outcome::Right(wordings));
        }
    }
    let never = unseen.first().map(|&place| trial.expected_text(outcomes[place].0));
    miss.expected = say!(words, "console.dialogue.sometimes", text = never.unwrap_or_default());
    miss.got = say!(words, "console.dialogue.never", count = PATIENCE);
    miss.diagnosis = None;
    Ok(Outcome::Wrong(miss))
}
