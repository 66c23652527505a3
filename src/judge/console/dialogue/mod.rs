//! An instructor's own console checks, whose answers come from the model solution or .out files.
//!
//! [`OwnDialogues`] is the way in. `model`, `pairs` and `stored` make the cases. `wording` learns
//! from them which words are only wording. `conversation` types a case to a program, `compare`
//! holds its output against the model's, and `trial` makes one outcome of the two.

mod align;
mod answer;
mod case;
mod chance;
mod compare;
mod conversation;
pub mod doubts;
mod fit;
mod likeness;
mod lines;
mod migrations;
mod model;
mod numbers;
mod pairs;
mod part;
mod prompts;
mod referee;
mod refusals;
mod shapes;
mod shown;
mod soundness;
mod stored;
mod tokens;
mod trial;
mod typing;
mod wording;

use std::collections::BTreeSet;

use self::case::Case;
pub use self::doubts::{OTHER_WORDING, open_wordings};
use self::likeness::Evidence;
pub use self::likeness::is_known as only_describes;
use self::model::Model;
use self::numbers::Numbers;
pub use self::part::OwnDialogues;
use self::trial::{Miss, Outcome, Trial};
use super::finding::{Failure, Finding};
use super::launch::Launcher;
use crate::base::Result;
use crate::judge::probe::Probe;
use crate::spec::Check;
use crate::spec::check::Reading;

/// Runs that may be spent on making a failing dialogue shorter, and lines that they may type.
const SHRINKS: usize = 150;
const SHRINK_LINES: usize = 20_000;

/// The cases of one check.
pub struct Dialogues {
    check: Check,
    cases: Vec<Case>,
    reading: Reading,
    numbers: Numbers,
    /// The prompts that the .out files start with, which are cut from the cases.
    prompt: String,
    /// Present where a failing case can be made simpler.
    model: Option<Model>,
    /// The digests that a handout of an earlier release has advice for.
    old_patterns: Vec<String>,
}

/// What one check has shown of a program.
#[derive(Default)]
struct Shown {
    finding: Finding,
    /// The failing cases by their places.
    misses: Vec<(usize, Miss)>,
    probes: Vec<Probe>,
    /// The case of the finding's failure.
    case: Case,
    /// The other wordings of right answers, and one of the model's lines that they stand for.
    wordings: BTreeSet<String>,
    example: Option<String>,
}

impl Dialogues {
    /// The runs of each case. One that depends on chance has several.
    fn runs(&self) -> impl Iterator<Item = &[Case]> {
        self.cases.chunk_by(|a, b| a.seed.is_some() && a.has_same_input(b))
    }
}

impl Trial<'_> {
    fn judge(&self, student: &mut Launcher) -> Result<Shown> {
        let check = &self.dialogues.check;
        if check.player().is_some() {
            let finding = referee::play(self.context, student, check)?;
            return Ok(Shown { finding, ..Shown::default() });
        }
        let (mut shown, all) = (Shown::default(), Vec::from_iter(self.dialogues.runs()));
        let (mut first, mut passing) = (None, Vec::new());
        shown.finding.cases = all.len();
        for (place, runs) in all.iter().enumerate() {
            match chance::try_runs(self, student, runs)? {
                (case, Outcome::Right(wordings)) => {
                    if shown.example.is_none() && !wordings.is_empty() {
                        shown.example = Some(self.expected_text(case));
                    }
                    shown.wordings.extend(wordings);
                    passing.push(place);
                }
                (case, Outcome::Wrong(miss)) => {
                    let is_stuck = miss.talk.is_stuck();
                    first.get_or_insert_with(|| (case.clone(), (*miss).clone()));
                    shown.misses.push((place, miss.without_dialogue()));
                    if is_stuck {
                        shown.finding.not_run = all.len() - place - 1;
                        break;
                    }
                }
            }
        }
        shown.finding.failed = shown.misses.len();
        let Some(first) = first else { return Ok(shown) };
        let (case, miss) = self.shrink(student, first)?;
        let wanted = |case| self.sides(case, &[], false).wanted();
        let evidence = Evidence {
            failing: shown.misses.iter().map(|(place, miss)| (&all[*place][0], miss)).collect(),
            passing: passing.iter().map(|&at| (&all[at][0], wanted(&all[at][0]))).collect(),
        };
        let (diagnosis, remark) = match case.seed {
            Some(_) => (miss.diagnosis, None),
            None => evidence.describe((&case, &miss), &self.context.words),
        };
        let is_sure = |place: &usize| all[*place][0].seed.is_none();
        let failing = Vec::from_iter(shown.misses.iter().map(|it| it.0).filter(is_sure));
        passing.retain(is_sure);
        shown.probes = Probe::spread(&failing, &passing);
        shown.finding.failure = Some(Failure { diagnosis, remark, ..shown::failure(miss) });
        Ok(Shown { case, wordings: BTreeSet::new(), ..shown })
    }

    /// The simplest failing case that can be reached from `best`.
    fn shrink(&self, student: &mut Launcher, mut best: (Case, Miss)) -> Result<(Case, Miss)> {
        let is_fit = !best.1.talk.is_stuck() && best.0.seed.is_none();
        let (Some(model), Some(values), true) = (&self.dialogues.model, &best.0.values, is_fit)
        else {
            return Ok(best);
        };
        let (mut pending, mut lines) = (model.space.smaller(values).into_iter(), 0);
        for _ in 0..SHRINKS {
            let Some(values) = pending.next().filter(|_| lines < SHRINK_LINES) else { break };
            let launcher = Launcher::new(self.context, student.runner, &model.program);
            let Ok(simpler) = model.run(launcher, &model.question(&values))? else { continue };
            lines += simpler.typed.len();
            match self.run(student, &simpler)? {
                Outcome::Wrong(miss) if miss.talk.is_stuck() => break,
                Outcome::Wrong(miss) => {
                    (best, pending) = ((simpler, *miss), model.space.smaller(&values).into_iter())
                }
                Outcome::Right(_) => {}
            }
        }
        Ok(best)
    }
}
