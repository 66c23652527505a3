//! Pairs the students of two results, and lists the facts that differ.

use std::collections::{BTreeMap, VecDeque};

use serde::Serialize;

use super::facts::{Facts, Grades, Item};
use crate::base::{Error, Result};

#[derive(Serialize)]
pub struct Difference {
    format: u32,
    /// What differs for the whole class.
    pub causes: Vec<String>,
    pub changed: Vec<Change>,
    pub unchanged: usize,
}

/// A student's grade, or a part of it. It is null where the student or the part is not there.
#[derive(Serialize)]
pub struct Change {
    pub name: String,
    id: Option<String>,
    pub old: Option<String>,
    pub new: Option<String>,
    pub reasons: Vec<String>,
    /// The assignments or exercises that differ.
    pub parts: Vec<Change>,
}

pub fn compare(old: &Grades, new: &Grades) -> Result<Difference> {
    if old.is_term != new.is_term {
        let cause = "one file is a term's grades, and the other the results of `grade`";
        return Err(Error::new(cause).help("give two of one kind"));
    }
    let pairs = pair(&old.students, &new.students);
    let changed: Vec<Change> = pairs.iter().filter_map(|&(old, new)| change(old, new)).collect();
    let unchanged = pairs.len() - changed.len();
    Ok(Difference { format: 1, causes: reasons(&old.facts, &new.facts), changed, unchanged })
}

/// Students are the same by name and id, or else by the one of those that nobody else has.
fn pair<'a>(old: &'a [Item], new: &'a [Item]) -> Vec<(Option<&'a Item>, Option<&'a Item>)> {
    type Key = fn(&Item) -> Option<(&str, Option<&str>)>;
    let keys: [Key; 3] = [
        |one| Some((&one.name, one.id.as_deref())),
        |one| Some(("", Some(one.id.as_deref()?))),
        |one| Some((&one.name, None)),
    ];
    let mut left: Vec<Option<&Item>> = old.iter().map(Some).collect();
    let mut pairs: Vec<_> = new.iter().map(|one| (None, Some(one))).collect();
    for key in keys {
        let mut places = BTreeMap::<_, VecDeque<usize>>::new();
        for (at, one) in left.iter().enumerate().filter_map(|(at, one)| Some((at, key((*one)?)?))) {
            places.entry(one).or_default().push_back(at);
        }
        for (partner, one) in pairs.iter_mut().filter(|pair| pair.0.is_none()) {
            let at = one.and_then(key).and_then(|key| places.get_mut(&key)?.pop_front());
            *partner = at.and_then(|at| left[at].take());
        }
    }
    pairs.extend(left.into_iter().flatten().map(|one| (Some(one), None)));
    pairs
}

fn change(old: Option<&Item>, new: Option<&Item>) -> Option<Change> {
    let both = old.zip(new);
    let parts = both.map(|(old, new)| pair(&old.parts, &new.parts)).unwrap_or_default();
    let parts = Vec::from_iter(parts.into_iter().filter_map(|(old, new)| change(old, new)));
    let reasons = both.map(|(old, new)| reasons(&old.facts, &new.facts)).unwrap_or_default();
    let Item { name, id, .. } = new.or(old)?;
    let [old, new] = [old, new].map(|item| item.map(|item| item.grade.clone()));
    let has_changed = old != new || !parts.is_empty();
    has_changed.then(|| Change { name: name.clone(), id: id.clone(), old, new, reasons, parts })
}

/// The facts that differ, in words. A fact with no subject can only come or go.
fn reasons(old: &Facts, new: &Facts) -> Vec<String> {
    let mut gone: Vec<&(String, String)> = old.iter().collect();
    let mut come = Vec::new();
    for fact in new {
        match gone.iter().position(|other| *other == fact) {
            Some(at) => drop(gone.remove(at)),
            None => come.push(fact),
        }
    }
    let whole = |(subject, value): &(String, String)| match subject.is_empty() {
        true => value.clone(),
        false => format!("{subject}: {value}"),
    };
    let (mut changed, mut added) = (Vec::new(), Vec::new());
    for fact @ (subject, value) in come {
        match gone.iter().position(|other| !subject.is_empty() && other.0 == *subject) {
            Some(at) => changed.push(format!("{subject}: {} → {value}", gone.remove(at).1)),
            None => added.push(format!("now: {}", whole(fact))),
        }
    }
    let removed = gone.into_iter().map(|fact| format!("was: {}", whole(fact)));
    itertools::chain!(changed, removed, added).collect()
}
