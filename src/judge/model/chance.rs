//! Functions whose answers depend on chance.
//!
//! No single answer can be called wrong, and a student may draw in any way. So a few cases are
//! called many times each, and the answers must have each trait about as often as the model's.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::answers::{Outcome, Row, Table};
use crate::base::Value;

/// The calls of one check, and the cases that share them.
const CALLS: usize = 6000;
const MOST_CASES: usize = 8;
pub const FEWEST_RUNS: usize = CALLS / MOST_CASES;

/// Two fair counts lie this many standard deviations apart once in 500 million times.
const DEVIATIONS: f64 = 6.0;
/// A trait that one side never has and the other this often is about as unlikely.
const OFTEN: usize = 28;
/// The parts of one answer that are looked at.
const MOST_PARTS: usize = 24;

/// What can be said of an answer. Those that a student understands best come first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trait {
    Length(usize),
    Is(Value),
    Holds(Value),
    Other(String),
}

/// A trait that a program's answers to one case have too often or too seldom.
pub struct Bias {
    pub row: Row,
    pub step: usize,
    pub what: Trait,
    /// An answer that has it.
    pub example: Value,
    pub runs: usize,
    /// How often the model has it, and how often the program.
    pub counts: [usize; 2],
}

/// The first few of `rows` and some from all over, each many times.
pub fn repeated(rows: &[Row]) -> Vec<Row> {
    let (first, rest) = rows.split_at(rows.len().min(MOST_CASES / 2));
    let step = rest.len().div_ceil(MOST_CASES / 2).max(1);
    let chosen: Vec<&Row> = first.iter().chain(rest.iter().rev().step_by(step).rev()).collect();
    let runs = CALLS / chosen.len().max(1);
    chosen.into_iter().flat_map(|row| std::iter::repeat_n(row.clone(), runs)).collect()
}

/// What a step gives: its arguments afterwards where those count, and else its answer.
fn given(outcome: &Outcome, counts_changes: bool) -> Value {
    match (outcome, counts_changes) {
        (Outcome::Changes(arguments, _), true) if arguments.len() == 1 => arguments[0].clone(),
        (Outcome::Changes(arguments, _), true) => Value::Tuple(arguments.clone()),
        // A call that happens to leave its argument as it was reports no change.
        (Outcome::Returns(_), true) | (Outcome::Raises(_), _) => Value::None,
        (Outcome::Returns(value) | Outcome::Changes(_, value), false) => {
            match value.unpacked().into_owned() {
                Value::Dict(entries) => Value::Dict(entries.into_iter().sorted().collect()),
                other => other,
            }
        }
    }
}

/// `theirs` has a program's outcomes for each entry of `table`.
pub fn bias(table: &Table, theirs: &[Vec<Outcome>], counts_changes: bool) -> Option<Bias> {
    let pairs: Vec<_> = table.iter().zip(theirs).collect();
    pairs.chunk_by(|a, b| a.0.0 == b.0.0).find_map(|runs| {
        let (row, steps) = runs[0].0;
        (0..steps.len()).find_map(|step| {
            let changes =
                runs.iter().any(|(ours, _)| matches!(ours.1.get(step), Some(Outcome::Changes(..))));
            let value = |all: &[Outcome]| {
                all.get(step).map(|it| given(it, changes && counts_changes)).into()
            };
            let (ours, theirs) = runs.iter().map(|(a, b)| (value(&a.1), value(b))).unzip();
            let (what, example, counts) = uneven([ours, theirs])?;
            Some(Bias { row: row.clone(), step, what, example, runs: runs.len(), counts })
        })
    })
}

fn uneven(sides: [Vec<Value>; 2]) -> Option<(Trait, Value, [usize; 2])> {
    let numbers = sides[0].iter().flat_map(parts).filter_map(|part| part.number());
    let numbers = numbers.sorted_by(f64::total_cmp).collect_vec();
    let last = numbers.len().saturating_sub(1);
    let marks: Vec<f64> = (0..=4).filter_map(|at| numbers.get(at * last / 4)).copied().collect();
    let mut counts: BTreeMap<Trait, ([usize; 2], &Value)> = BTreeMap::new();
    for (side, answers) in sides.iter().enumerate() {
        for (count, answer) in answers.iter().sorted().dedup_with_count() {
            for own in traits(answer, &marks) {
                counts.entry(own).or_insert(([0, 0], answer)).0[side] += count;
            }
        }
    }
    let runs = sides[0].len() as f64;
    let is_uneven = |[a, b]: [usize; 2]| {
        let both = (a + b) as f64;
        a.min(b) == 0 && a.max(b) >= OFTEN
            || a.abs_diff(b) as f64 > DEVIATIONS * (both * (1.0 - both / runs / 2.0)).sqrt()
    };
    let uneven = counts.into_iter().filter(|(_, (counts, _))| is_uneven(*counts));
    // What the model never does says most, and then what the program never does.
    let plainest = uneven.min_by_key(|(_, ([a, b], _))| (*a > 0, *b > 0));
    plainest.map(|(what, (counts, example))| (what, example.clone(), counts))
}

/// The numbers, characters and other plain values that `answer` is made of.
fn parts(answer: &Value) -> Vec<Value> {
    let mut all = Vec::new();
    answer.any(&mut |part| {
        match part {
            Value::Str(text) => all.extend(text.chars().map(|own| Value::Str(own.into()))),
            _ if part.weight() <= 1 && part.items().is_none() => all.push(part.clone()),
            _ => {}
        }
        false
    });
    all
}

/// `marks` are the model's least number, its quartiles and its greatest.
fn traits(answer: &Value, marks: &[f64]) -> BTreeSet<Trait> {
    let parts = parts(answer);
    let mut all = BTreeSet::from([Trait::Is(answer.clone())]);
    all.extend(match answer {
        Value::Str(text) => Some(Trait::Length(text.chars().count())),
        _ => answer.items().map(|items| Trait::Length(items.len())),
    });
    let different: BTreeSet<&Value> = parts.iter().collect();
    all.insert(Trait::Other(format!("{} different", different.len())));
    all.insert(Trait::Other(format!("sorted {}", parts.is_sorted())));
    for (place, part) in parts.iter().enumerate() {
        let kind = match (part, part.number()) {
            (Value::Str(text), _) => {
                let tests = [char::is_numeric, char::is_lowercase, char::is_uppercase];
                format!("{:?}", tests.map(|holds| text.contains(holds)))
            }
            (_, Some(number)) => {
                let is_below = marks.first().is_some_and(|least| number < *least);
                let rank = marks.partition_point(|mark| *mark < number);
                format!("{is_below} {rank} {}", number.fract() == 0.0)
            }
            _ => String::new(),
        };
        if place < MOST_PARTS {
            all.extend([format!("{place} {kind}"), format!("{place} {part}")].map(Trait::Other));
        }
        all.extend([Trait::Other(kind), Trait::Holds(part.clone())]);
    }
    all
}
