//! Simpler values of the same input, to find the smallest case that fails.

use crate::base::Value;
use crate::base::boards::{Mark, samples};
use crate::spec::Conventions;
use crate::spec::inputs::{Input, Lengths};

/// What one more item weighs, so that a shorter list wins from one with smaller numbers.
const ITEM: u64 = 1 << 20;

/// A list that is longer than this is only cut, since each candidate is a copy of it.
const LONG: usize = 200;

/// How far `value` is from the simplest value of `input`.
pub fn size(input: &Input, board: &Conventions, value: &Value) -> u64 {
    fitting_size(input, board, value).unwrap_or(u64::MAX)
}

/// None when `value` is not of this input.
pub(super) fn fitting_size(input: &Input, board: &Conventions, value: &Value) -> Option<u64> {
    let items = |item: &Input, items: &[Value]| {
        let size = |value| Some(fitting_size(item, board, value)?.saturating_add(ITEM));
        items.iter().try_fold(0, |sum: u64, value| Some(sum.saturating_add(size(value)?)))
    };
    match (input, value) {
        (Input::Whole(range), &Value::Int(number)) if range.contains(&number) => {
            Some(number.unsigned_abs().saturating_mul(2).saturating_add(u64::from(number < 0)))
        }
        (Input::Decimal(range), Value::Float(number)) if range.contains(&number.get()) => {
            Some((value.to_string().len() as u64 * 1000).saturating_add(number.get().abs() as u64))
        }
        (Input::Choice(values), _) => Some(values.iter().position(|v| v == value)? as u64),
        (Input::List(item, _), Value::List(values)) => items(item, values),
        (Input::Text(letters, _), Value::Str(text)) => {
            text.chars().map(|c| Some(letters.iter().position(|&l| l == c)? as u64 + ITEM)).sum()
        }
        (Input::Grid { cell, .. }, Value::List(rows)) => {
            items(&Input::List(cell.clone(), 0..=0), rows)
        }
        (Input::Tuple(inputs), Value::Tuple(values)) if inputs.len() == values.len() => {
            let mut sizes = inputs.iter().zip(values).map(|(i, v)| fitting_size(i, board, v));
            sizes.try_fold(0, |sum: u64, size| Some(sum.saturating_add(size?)))
        }
        (Input::Either(inputs), _) => inputs.iter().find_map(|i| fitting_size(i, board, value)),
        (Input::Arranged(item, length, how), _) => {
            items(item, &how.items(value).filter(|own| length.contains(&own.len()))?)
        }
        (Input::Named(_, input), _) => fitting_size(input, board, value.unnamed()),
        (Input::Position(shape), _) => {
            let grid = board.read_board(value, shape.rows, shape.columns)?;
            Some((grid.count(Mark::X) + grid.count(Mark::O)) as u64 * ITEM)
        }
        _ => None,
    }
}

/// `row` with one value made simpler, or with one letter or number replaced everywhere.
pub fn rows(inputs: &[Input], board: &Conventions, row: &[Value]) -> Vec<Vec<Value>> {
    let simpler = |place: usize| inputs.get(place).map(|input| values(input, board, &row[place]));
    let mut rows = replaced(row, |place| simpler(place).unwrap_or_default());
    // Two words often fail only while they share a letter, so it has to change in both at once.
    for (input, value) in inputs.iter().zip(row) {
        let (Input::Text(letters, _), Value::Str(text)) = (input, value) else { continue };
        for old in text.chars() {
            for new in letters.iter().take_while(|&&letter| letter != old).take(6) {
                let renamed = row.iter().map(|value| match value {
                    Value::Str(text) => Value::Str(text.replace(old, &new.to_string())),
                    other => other.clone(),
                });
                rows.push(renamed.collect());
            }
        }
    }
    rows
}

fn values(input: &Input, board: &Conventions, value: &Value) -> Vec<Value> {
    match (input, value) {
        (Input::Whole(range), &Value::Int(number)) => {
            let goal = i128::from(0.clamp(*range.start(), *range.end()));
            let gaps = std::iter::successors(Some(i128::from(number) - goal), |gap| Some(gap / 2));
            let numbers = gaps.take_while(|&gap| gap != 0).map(|gap| i128::from(number) - gap);
            numbers.map(|n| n as i64).chain(number.checked_neg()).map(Value::Int).collect()
        }
        (Input::Decimal(_), Value::Float(number)) => {
            let (number, places) = (number.get(), [1.0, 10.0, 1000.0]);
            let rounded = places.map(|scale| (number * scale).round() / scale + 0.0);
            [0.0, 1.0, (number / 2.0).trunc()].into_iter().chain(rounded).map(Into::into).collect()
        }
        (Input::Choice(values), _) => {
            values.iter().take_while(|&other| other != value).take(8).cloned().collect()
        }
        (Input::List(item, length), Value::List(items)) => {
            let mut lists = shorter(items, length);
            if items.len() <= LONG.max(*length.start()) {
                lists.extend(replaced(items, |place| values(item, board, &items[place])));
            }
            lists.into_iter().map(Value::List).collect()
        }
        (Input::Text(letters, length), Value::Str(text)) => {
            let text: Vec<char> = text.chars().collect();
            let earlier = |place: usize| {
                letters.iter().copied().take_while(|&l| l != text[place]).take(6).collect()
            };
            let texts = shorter(&text, length).into_iter().chain(replaced(&text, earlier));
            texts.map(|text| Value::Str(String::from_iter(text))).collect()
        }
        (Input::Grid { cell, rows, columns }, Value::List(grid)) => {
            let width = grid.first().and_then(Value::sequence).map_or(0, <[Value]>::len);
            let row = Input::List(cell.clone(), width..=width);
            let mut grids = values(&Input::List(Box::new(row), rows.clone()), board, value);
            for kept in shorter(&(0..width).collect::<Vec<_>>(), columns) {
                let narrow =
                    |row: &[Value]| kept.iter().filter_map(|&c| row.get(c).cloned()).collect();
                let rows = grid.iter().filter_map(Value::sequence).map(narrow).map(Value::List);
                grids.push(Value::List(rows.collect()));
            }
            grids
        }
        (Input::Tuple(inputs), Value::Tuple(row)) => {
            rows(inputs, board, row).into_iter().map(Value::Tuple).collect()
        }
        (Input::Either(inputs), _) => {
            let own = inputs.iter().find(|input| fitting_size(input, board, value).is_some());
            own.map(|input| values(input, board, value)).unwrap_or_default()
        }
        (Input::Arranged(item, length, how), _) => {
            let Some(items) = how.items(value) else { return Vec::new() };
            let lists =
                values(&Input::List(item.clone(), length.clone()), board, &Value::List(items));
            lists.iter().filter_map(Value::sequence).map(|items| how.value(items.into())).collect()
        }
        (Input::Named(name, input), _) => {
            let simpler = values(input, board, value.unnamed());
            simpler.into_iter().map(|it| Value::named(name, it)).collect()
        }
        (Input::Position(shape), _) => {
            let grid = board.read_board(value, shape.rows, shape.columns);
            let grids = grid.into_iter().flat_map(|grid| samples::smaller(*shape, &grid));
            grids.map(|grid| board.board(&grid)).collect()
        }
        _ => Vec::new(),
    }
}

/// `items` with a half, a quarter and so on down to one item cut out.
fn shorter<T: Clone>(items: &[T], length: &Lengths) -> Vec<Vec<T>> {
    let spare = items.len().saturating_sub(*length.start());
    let cuts = std::iter::successors(Some(spare), |cut| Some(cut / 2)).take_while(|&cut| cut > 0);
    cuts.flat_map(|cut| (0..=items.len() - cut).step_by(cut).map(move |start| (start, cut)))
        .take(if items.len() > LONG { 64 } else { usize::MAX })
        .map(|(start, cut)| [&items[..start], &items[start + cut..]].concat())
        .collect()
}

/// `items` with each of its places taken in turn by each of that place's `others`.
fn replaced<T: Clone>(items: &[T], others: impl Fn(usize) -> Vec<T>) -> Vec<Vec<T>> {
    // Only the start of a long list is tried: by then it should have become a short one.
    let places = if items.len() > LONG { 4 } else { items.len().min(64) };
    let changes = (0..places).flat_map(|at| others(at).into_iter().map(move |o| (at, o)));
    changes.map(|(at, other)| [&items[..at], &[other], &items[at + 1..]].concat()).collect()
}
