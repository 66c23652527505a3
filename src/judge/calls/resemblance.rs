//! How all the wrong answers stand to the right ones, for failures that no known mistake explains.

use std::mem::discriminant;

use super::expect::{Expect, same};
use super::topic::{Evidence, Observed};
use crate::base::Value;

/// Fewer wrong answers than this are alike by chance.
const FEWEST: usize = 3;
const SAME_ANSWER: &str = "same-answer-every-time";

/// Whether it holds for the right answer and the one that was given.
type Relation = fn(&Value, &Value) -> bool;

/// The first that holds in every failing case counts.
const RELATIONS: [(&str, Relation); 14] = [
    ("sometimes-returns-nothing", |_, got| *got == Value::None),
    ("true-too-often", |right, got| (right, got) == (&false.into(), &true.into())),
    ("false-too-often", |right, got| (right, got) == (&true.into(), &false.into())),
    ("one-too-high", |right, got| difference(right, got) == Some(1)),
    ("one-too-low", |right, got| difference(right, got) == Some(-1)),
    ("opposite-sign", |right, got| numbers(right, got).is_some_and(|(a, b)| a == -b)),
    ("decimals-lost", |right, got| {
        numbers(right, got).is_some_and(|(a, b)| b.fract() == 0.0 && (a - b).abs() < 1.0)
    }),
    ("wrong-spacing", |right, got| match (right, got) {
        (Value::Str(a), Value::Str(b)) => visible(a).eq(visible(b)),
        _ => false,
    }),
    ("wrong-brackets", |right, got| {
        discriminant(right) != discriminant(got)
            && right.items().is_some_and(|items| Some(items) == got.items())
    }),
    ("reversed-order", |right, got| {
        right.sequence().zip(got.sequence()).is_some_and(|(a, b)| a.iter().rev().eq(b))
    }),
    ("wrong-order", |right, got| {
        let are_dicts = matches!((right, got), (Value::Dict(_), Value::Dict(_)));
        (are_dicts && same(right, got))
            || (sorted(right).is_some_and(|a| Some(a) == sorted(got)) && got.sequence().is_some())
    }),
    ("items-missing", |right, got| is_part(got, right)),
    ("extra-items", is_part),
    ("wrong-kind-of-value", |right, got| {
        kind(right).zip(kind(got)).is_some_and(|(right, got)| right != got)
    }),
];

pub fn is_known(id: &str) -> bool {
    id == SAME_ANSWER || RELATIONS.iter().any(|(own, _)| *own == id)
}

pub fn diagnosis<S>(evidence: &Evidence<S>) -> Option<&'static str> {
    let Evidence { failing, passing } = evidence;
    let pairs: Vec<(&Value, &Value)> = failing.iter().map(answers).collect::<Option<_>>()?;
    let (_, first) = pairs.get(FEWEST - 1)?;
    let is_first = |seen: &Observed<S>| seen.steps.len() == 1 && seen.value() == Some(first);
    if failing.iter().chain(passing).all(is_first) {
        return Some(SAME_ANSWER);
    }
    let mut left = RELATIONS.to_vec();
    for (right, got) in pairs {
        let (right, got) = (right.unpacked(), got.unpacked());
        left.retain(|(_, holds)| holds(&right, &got));
        left.first()?;
    }
    left.first().map(|(id, _)| *id)
}

/// The right and the wrong answer of a call that has only one right answer.
pub fn answers<'a, S>(seen: &'a Observed<S>) -> Option<(&'a Value, &'a Value)> {
    let step = seen.flaw.map(|flaw| flaw.step).filter(|step| seen.steps[*step].is_call())?;
    match seen.expects.get(step)?.answer() {
        Expect::Is(right) | Expect::Like(right, _) => Some((right, seen.wrong_value()?)),
        _ => None,
    }
}

fn difference(right: &Value, got: &Value) -> Option<i64> {
    match (right, got) {
        (Value::Int(right), Value::Int(got)) => got.checked_sub(*right),
        _ => None,
    }
}

fn numbers(right: &Value, got: &Value) -> Option<(f64, f64)> {
    right.number().zip(got.number()).filter(|(a, b)| a != b && kind(right) == kind(got))
}

fn visible(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|letter| !letter.is_whitespace())
}

fn sorted(value: &Value) -> Option<Vec<&Value>> {
    let mut items: Vec<&Value> = value.items()?.iter().collect();
    items.sort();
    Some(items)
}

/// Whether `whole` has all the items of `part`, as often, and more.
fn is_part(part: &Value, whole: &Value) -> bool {
    sorted(part).zip(sorted(whole)).is_some_and(|(part, whole)| {
        let mut rest = whole.iter();
        part.len() < whole.len() && part.iter().all(|item| rest.any(|other| same(item, other)))
    })
}

/// Kinds as a beginner tells them apart.
fn kind(value: &Value) -> Option<&'static str> {
    match value {
        Value::Bool(_) => Some("truth"),
        Value::Str(_) => Some("text"),
        Value::Dict(_) => Some("dictionary"),
        _ => value.number().map(|_| "number").or(value.items().map(|_| "items")),
    }
}
