//! Which order in a model's answer is the task, and which is chance.

use std::collections::BTreeMap;
use std::mem::discriminant;

use crate::base::Value;
use crate::judge::calls::expect::Likeness;

/// `answer` with its order set free just enough for `other` to be right too, if that can be done.
pub fn loosened(answer: &Value, other: &Value, likeness: Likeness) -> Option<Value> {
    if likeness.holds(answer, other) {
        return Some(answer.clone());
    }
    let (plain, other) = (answer.unpacked(), other.unpacked());
    let (ours, theirs) = (plain.parts()?, other.parts()?);
    let is_one_line = matches!(*plain, Value::Str(_)) && ours.len() == 1;
    if discriminant(&*plain) != discriminant(&*other) || ours.len() != theirs.len() || is_one_line {
        return None;
    }
    let is_dict = matches!(*plain, Value::Dict(_));
    let (parts, places) =
        partners(&ours, &theirs, is_dict, Likeness { unordered: false, ..likeness })?;
    let whole = Box::new(with_parts(&plain, parts));
    let sizes = match answer {
        Value::Grouped(_, sizes) => sizes.clone(),
        _ if is_dict || places.is_sorted() => return Some(*whole),
        _ => vec![1; places.len()],
    };
    // A group can end only where both orders have had the same parts so far.
    let (mut joined, mut start, mut end, mut reached) = (Vec::new(), 0, 0, 0);
    for size in sizes {
        reached = places.get(end..end + size)?.iter().fold(reached, |most, at| most.max(at + 1));
        end += size;
        if reached == end {
            joined.push(end - std::mem::replace(&mut start, end));
        }
    }
    Some(Value::Grouped(whole, joined))
}

/// Each of `ours`, loosened to fit one of `theirs`, and the place of that one.
fn partners(
    ours: &[Value],
    theirs: &[Value],
    are_entries: bool,
    likeness: Likeness,
) -> Option<(Vec<Value>, Vec<usize>)> {
    let mut free: BTreeMap<&Value, Vec<usize>> = BTreeMap::new();
    theirs.iter().enumerate().rev().for_each(|(at, part)| free.entry(part).or_default().push(at));
    let equal: Vec<_> = ours.iter().map(|part| free.get_mut(part)?.pop()).collect();
    let mut left: Vec<usize> = free.into_values().flatten().collect();
    left.sort_unstable();
    let fit = |part: &Value, other: &Value| match part.sequence().zip(other.sequence()) {
        Some(([key, value], [other_key, other])) if are_entries => {
            let key = Some(key.clone()).filter(|key| likeness.holds(key, other_key))?;
            Some(Value::Tuple(vec![key, loosened(value, other, likeness)?]))
        }
        _ => loosened(part, other, likeness),
    };
    let partner = |(part, equal): (&Value, Option<usize>)| {
        equal.map(|at| (part.clone(), at)).or_else(|| {
            let fits = |(nth, at): (usize, &usize)| Some((nth, fit(part, &theirs[*at])?));
            let (nth, part) = left.iter().enumerate().find_map(fits)?;
            Some((part, left.remove(nth)))
        })
    };
    ours.iter().zip(equal).map(partner).collect()
}

/// The opposite of [`Value::parts`].
fn with_parts(like: &Value, parts: Vec<Value>) -> Value {
    match like {
        Value::List(_) => Value::List(parts),
        Value::Tuple(_) => Value::Tuple(parts),
        Value::Dict(_) => Value::dict_of(&parts),
        _ => like.clone(),
    }
}

/// The keys of each dict in `value` that is not inside another dict.
pub fn dict_keys(value: &Value) -> Vec<Vec<Value>> {
    match &*value.unpacked() {
        Value::Dict(entries) => vec![entries.iter().map(|(key, _)| key.clone()).collect()],
        other => other.sequence().unwrap_or_default().iter().flat_map(dict_keys).collect(),
    }
}

pub fn has_sorted_keys(value: &Value) -> bool {
    dict_keys(value).iter().all(|keys| keys.is_sorted_by(|a, b| a.natural_order(b).is_le()))
}

/// `value` with the order of those dicts demanded.
pub fn with_dict_order(value: &Value) -> Value {
    match value.unpacked().into_owned() {
        Value::Dict(entries) if entries.len() > 1 => {
            let sizes = vec![1; entries.len()];
            Value::Grouped(Box::new(Value::Dict(entries)), sizes)
        }
        Value::List(items) => items.iter().map(with_dict_order).collect(),
        Value::Tuple(items) => Value::Tuple(items.iter().map(with_dict_order).collect()),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_parts_that_change_places_are_set_free() {
        let (list, likeness) = (|items: [i64; 4]| Value::ints(items), Likeness::default());
        let loose = loosened(&list([1, 2, 3, 4]), &list([1, 3, 2, 4]), likeness).unwrap();
        assert_eq!(loose, Value::Grouped(Box::new(list([1, 2, 3, 4])), vec![1, 2, 1]));
        assert!(likeness.holds(&loose, &list([1, 3, 2, 4])));
        assert!(!likeness.holds(&loose, &list([2, 1, 3, 4])));
        assert!(!likeness.holds(&loose, &Value::ints([1, 2, 3, 4, 5])));
        assert_eq!(loosened(&loose, &list([1, 2, 3, 5]), likeness), None);
    }
}
