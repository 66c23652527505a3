//! Hints and secrets that are not a list at the end of a line, rewritten as one.

use super::phrases::SECRET;
use super::quad::{Quad, non_signs};
use crate::games::record::session::line::Line;

pub fn as_lists(lines: &[Line]) -> Vec<Line> {
    let (mut listed, mut rest) = (Vec::<Line>::with_capacity(lines.len()), lines);
    while let Some(first) = rest.first() {
        let over_four = rest.get(..4).and_then(of_lines).map(|text| (text, 4));
        let on_one = || Some((of_line(first).or_else(|| unprompted(listed.last()?, first))?, 1));
        let (text, length) = over_four.or_else(on_one).unwrap_or_else(|| (first.text.clone(), 1));
        listed.push(Line { at: first.at, text });
        rest = &rest[length..];
    }
    listed
}

/// A line for each place: a bare number, or a sentence that starts with the place.
fn of_lines(lines: &[Line]) -> Option<String> {
    if lines[1..].iter().all(|line| line.text.trim().parse::<i8>().is_ok()) {
        let values = lines.iter().map(|line| Some(line.typed().1).filter(|all| all.len() == 1));
        let values = values.collect::<Option<Vec<_>>>()?.concat();
        return (non_signs(&values) == 0).then(|| format!("hint {values:?}"));
    }
    let parts: Vec<Vec<i64>> = lines.iter().map(|line| numbers(&line.text)).collect();
    let list = of_parts(&parts, lines.iter().all(|line| SECRET.is_match(&line.text)))?;
    lines.iter().all(|line| Quad::of(line).is_none()).then_some(list)
}

/// Four numbered parts on one line, or NumPy's numbers with their type around each.
fn of_line(line: &Line) -> Option<String> {
    if line.text.contains("np.int64(") {
        return Some(line.text.replace("np.int64(", "").replace(')', ""));
    }
    let all = numbers(&line.text);
    if all.len() < 8 || !all.len().is_multiple_of(4) || Quad::of(line).is_some() {
        return None;
    }
    let parts: Vec<_> = all.chunks(all.len() / 4).map(Vec::from).collect();
    of_parts(&parts, SECRET.is_match(&line.text))
}

/// The last number of each part, or else the last ones that make a hint.
fn of_parts(parts: &[Vec<i64>], is_secret: bool) -> Option<String> {
    let counts = |from| parts.iter().zip(from..).all(|(part, count)| part.first() == Some(&count));
    let shortest = parts.iter().map(Vec::len).min().filter(|_| counts(0) || counts(1))?;
    let mut columns = (1..shortest)
        .map(|back| parts.iter().map(|part| part[part.len() - back]).collect::<Vec<_>>());
    let values = columns.find(|values| is_secret || non_signs(values) == 0)?;
    Some(format!("{} {values:?}", if is_secret { "secret" } else { "hint" }))
}

/// Where a guess has a line to itself, only its place tells a bare hint from it.
fn unprompted(before: &Line, line: &Line) -> Option<String> {
    let bare = |line: &Line| match line.typed() {
        ("", numbers) if numbers.len() == 4 => Some(numbers),
        _ => None,
    };
    let values = bare(line).filter(|values| non_signs(values) == 0 && bare(before).is_some())?;
    Some(format!("{values:?}"))
}

fn numbers(text: &str) -> Vec<i64> {
    let words = text.split(|c: char| !c.is_ascii_digit() && c != '-');
    words.filter_map(|word| word.parse().ok()).collect()
}
