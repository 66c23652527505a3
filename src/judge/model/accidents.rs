//! Takes out of the model's answers what it does only by chance.
//!
//! The model is run again in variants: with its sets in another order, its floats a little off and
//! its sorts reversed. What then changes, or fails to, shows which part of an answer is the task.

use super::answers::{self, Outcome, Row, Table, Varied};
use super::floats::{self, Scale};
use super::{cases, order};
use crate::base::{Result, Value};
use crate::judge::calls::Caller;
use crate::judge::language::{Host, Variation};
use crate::judge::program::Program;
use crate::judge::program::calls::MOST_ROOM;
use crate::spec::check::{Compare, ModelCalls};

/// A variant may take this many times as long as the model.
const SLACK: u32 = 5;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum DictOrder {
    #[default]
    Free,
    Judged,
    /// The model sorts by key, which may be the task or only a habit.
    Doubtful,
}

/// What became of one case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Settled,
    /// Its answer depends on how a number that lies halfway is rounded.
    Halfway,
    /// More than the order of this step's answer depends on the order of a set.
    SetOrder(usize),
}

pub struct Accidents {
    keys: ModelCalls,
    variants: Vec<(Variation, Program)>,
    pub dict_order: DictOrder,
}

impl Accidents {
    /// `caller` has the model solution, and `table` all its answers.
    pub fn find(keys: &ModelCalls, table: &Table, caller: &mut Caller) -> Result<Self> {
        let is_set = |input: &Value| input.any(&mut |part| matches!(part, Value::Set(_)));
        let is_given_sets = table.iter().flat_map(|(row, _)| row).any(is_set);
        let mut variants = match keys.accept {
            Some(_) if !keys.prints && keys.writes.is_empty() => Vec::new(),
            _ => caller
                .language()
                .variants(Host::new(caller.runner, caller.program), is_given_sets)?,
        };
        if keys.tolerance == Some(0.0) {
            variants.retain(|(own, _)| !matches!(own, Variation::Halves | Variation::Jitter));
        }
        let mut accidents = Self { keys: keys.clone(), variants, dict_order: DictOrder::Free };
        accidents.dict_order = match keys.dict_order {
            Some(true) => DictOrder::Judged,
            None if keys.compare != Some(Compare::Unordered) => {
                accidents.learn_dict_order(table, caller)?
            }
            _ => DictOrder::Free,
        };
        Ok(accidents)
    }

    /// The order of a dict is the task if nothing else sets the answer apart from the argument, or
    /// if the model sorts for no other purpose.
    fn learn_dict_order(&self, table: &Table, caller: &mut Caller) -> Result<DictOrder> {
        let answers = || table.iter().flat_map(|(_, all)| all).filter_map(Outcome::value);
        let may_be_dict = |it: &Value| !matches!(it, Value::Packed(json) if !json.contains("dict"));
        let mut dicts = answers().filter(|it| may_be_dict(it)).flat_map(order::dict_keys);
        if dicts.all(|keys| keys.len() < 2) {
            return Ok(DictOrder::Free);
        }
        let likeness = cases::likeness(&self.keys, Default::default());
        let only_order_differs = |pairs: Vec<(&Value, &Value)>| {
            pairs.iter().all(|(a, b)| likeness.holds(a, b))
                && pairs.iter().any(|(a, b)| order::dict_keys(a) != order::dict_keys(b))
        };
        let is_argument = |place: usize| {
            let pairs = table.iter().map(|(row, all)| all.first()?.value().zip(row.get(place)));
            only_order_differs(pairs.flatten().collect())
        };
        if (0..table[0].0.len()).any(is_argument) {
            return Ok(DictOrder::Judged);
        }
        let reversed = self.run(Variation::SortOrder, table, caller)?;
        let pairs = reversed.iter().flat_map(|varied| table.iter().zip(varied));
        let pairs = pairs.flat_map(|((_, ours), theirs)| ours.iter().zip(theirs.iter().flatten()));
        let pairs = pairs.filter_map(|(a, b)| a.value().zip(b.value()));
        Ok(match only_order_differs(pairs.collect()) {
            false => DictOrder::Free,
            true if answers().all(order::has_sorted_keys) => DictOrder::Doubtful,
            true => DictOrder::Judged,
        })
    }

    /// Rewrites the answers in `table` so that they demand nothing that is chance.
    pub fn remove(
        &self,
        table: &mut Table,
        scale: Scale,
        caller: &mut Caller,
    ) -> Result<Vec<Fate>> {
        let mut fates = vec![Fate::Settled; table.len()];
        let likeness = |row: &Row| cases::likeness(&self.keys, scale.rounding(row));
        for varied in self.run(Variation::Halves, table, caller)? {
            each_answer(table, &varied, |(case, _), row, ours, theirs| {
                if !likeness(row).holds(ours, theirs) {
                    fates[case] = Fate::Halfway;
                }
            });
        }
        let may_have_residue = table.iter().any(|(row, all)| {
            all.iter().flat_map(Outcome::values).any(|value| scale.may_have_residue(row, value))
        });
        if may_have_residue {
            for varied in self.run(Variation::Jitter, table, caller)? {
                each_answer(table, &varied, |_, row, ours, theirs| {
                    *ours = floats::without_residue(ours, theirs, scale.terms(row));
                });
            }
        }
        if self.dict_order == DictOrder::Judged {
            let outcomes = table.iter_mut().flat_map(|(_, all)| all);
            let answers = outcomes.filter_map(|outcome| outcome.values_mut().next());
            answers.for_each(|answer| *answer = order::with_dict_order(answer));
            for varied in self.run(Variation::SortTies, table, caller)? {
                each_answer(table, &varied, |_, row, ours, theirs| {
                    *ours = order::loosened(ours, theirs, likeness(row)).unwrap_or(ours.clone());
                });
            }
        }
        for varied in self.run(Variation::SetOrder, table, caller)? {
            each_answer(table, &varied, |(case, step), row, ours, theirs| {
                match order::loosened(ours, theirs, likeness(row)) {
                    Some(loose) => *ours = loose,
                    None => fates[case] = Fate::SetOrder(step),
                }
            });
        }
        Ok(fates)
    }

    fn run(&self, variation: Variation, table: &Table, caller: &mut Caller) -> Result<Vec<Varied>> {
        let (mut all, rows) = (Vec::new(), Vec::from_iter(table.iter().map(|(row, _)| row)));
        for (_, variant) in self.variants.iter().filter(|(own, _)| *own == variation) {
            let mut caller = Caller::new(caller.context, caller.runner, variant);
            (caller.limit, caller.room) = (caller.limit * SLACK, Some(MOST_ROOM));
            all.push(answers::ask(&self.keys, &rows, &mut caller)?);
        }
        Ok(all)
    }
}

/// Visits each of the model's values beside a variant's, with the numbers of its case and step.
fn each_answer(
    table: &mut Table,
    varied: &Varied,
    mut visit: impl FnMut((usize, usize), &Row, &mut Value, &Value),
) {
    for (case, ((row, ours), theirs)) in table.iter_mut().zip(varied).enumerate() {
        for (step, (ours, theirs)) in ours.iter_mut().zip(theirs.iter().flatten()).enumerate() {
            for (ours, theirs) in ours.values_mut().zip(theirs.values()) {
                visit((case, step), row, ours, theirs);
            }
        }
    }
}
