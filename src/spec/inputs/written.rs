//! An input as a spec writes it, and all that can be wrong with that.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Arrangement, Form, Input, Order};
use crate::base::Value;
use crate::base::boards::positions::Shape;
use crate::spec::Literal;

/// The most single values in one input, such as the cells of a grid.
const LARGEST: usize = 2500;

/// The most rows or columns of a position.
const LONGEST_SIDE: usize = 25;

/// The values that one argument takes. Give one of `range`, `choice`, `list`, `string`, `grid`,
/// `tuple`, `set`, `dict`, `either` and `position`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { range = [1, 10] }")]
pub(super) struct Written {
    /// The lowest and the highest number, both included.
    range: Option<[Literal; 2]>,
    /// The values themselves, simplest first.
    choice: Option<Vec<Literal>>,
    /// The items of a list; needs `length`.
    list: Option<Box<Input>>,
    /// The letters of a string; needs `length`.
    string: Option<String>,
    /// The cells of a list of rows; needs `rows` and `columns`.
    grid: Option<Box<Input>>,
    /// One input for each place in a tuple; or, with `length`, one for all its items.
    tuple: Option<Places>,
    /// The items of a set; needs `length`.
    set: Option<Box<Input>>,
    /// The keys and the values of a dict; needs `length`.
    dict: Option<Box<Entries>>,
    /// A value from any one of these inputs.
    either: Option<Vec<Input>>,
    /// The boards that a k-in-a-row game reaches.
    position: Option<Position>,
    length: Option<Size>,
    rows: Option<Size>,
    columns: Option<Size>,
    /// The items come in order: true, "ascending" or "descending".
    sorted: Option<Sorted>,
    /// No two items are alike.
    #[serde(default)]
    distinct: bool,
    /// Pass the argument by this name, as in `reverse=True`.
    keyword: Option<String>,
}

#[derive(JsonSchema)]
#[schemars(untagged)]
enum Places {
    Each(Vec<Input>),
    All(Box<Input>),
}

/// By hand, since an untagged enum would hide what is wrong within it.
impl<'de> Deserialize<'de> for Places {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let places = match toml::Value::deserialize(from)? {
            each @ toml::Value::Array(_) => each.try_into().map(Self::Each),
            all => all.try_into().map(Self::All),
        };
        places.map_err(|error| serde::de::Error::custom(error.message()))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { keys = INPUT, values = INPUT }")]
struct Entries {
    keys: Input,
    values: Input,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(untagged, expecting = r#"write true, "ascending" or "descending""#)]
enum Sorted {
    Whether(bool),
    How(Order),
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "write a whole number, or [fewest, most]")]
enum Size {
    Exactly(usize),
    Between([usize; 2]),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Position {
    rows: usize,
    columns: usize,
    /// The marks in a line that win.
    line: usize,
    /// Marks fall to the lowest free cell, in the last row.
    #[serde(default)]
    gravity: bool,
}

impl TryFrom<Written> for Input {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let [length, rows, columns] = &mut [written.length, written.rows, written.columns];
        let mut kinds = Vec::new();
        kinds.extend(written.range.map(range).transpose()?);
        if let Some(values) = written.choice {
            kinds.push(Self::Choice(filled(Literal::values(&values), "choice")?));
        }
        let order = match written.sorted {
            Some(Sorted::How(order)) => Some(order),
            sorted => matches!(sorted, Some(Sorted::Whether(true))).then_some(Order::Ascending),
        };
        let (distinct, mut series) = (written.distinct, Vec::new());
        let is_plain = order.is_none() && !distinct;
        match written.list {
            Some(item) if is_plain => kinds.push(Self::List(item, size(length, "length")?)),
            item => series.extend(item.map(|item| (Form::List, *item))),
        }
        if let Some(letters) = written.string {
            let letters = filled(letters.chars().collect(), "string")?;
            if is_plain {
                kinds.push(Self::Text(letters, size(length, "length")?));
            } else {
                let letters = letters.iter().map(|letter| Value::Str(letter.to_string()));
                series.push((Form::Text, Self::Choice(letters.collect())));
            }
        }
        match written.tuple {
            Some(Places::Each(inputs)) => kinds.push(Self::Tuple(inputs)),
            Some(Places::All(item)) => series.push((Form::Tuple, *item)),
            None => {}
        }
        series.extend(written.set.map(|item| (Form::Set, *item)));
        series.extend(written.dict.map(|it| (Form::Dict, Self::Tuple(vec![it.keys, it.values]))));
        let is_arranged = !series.is_empty();
        for (form, item) in series {
            let how = Arrangement { form, order, distinct };
            kinds.push(arranged(item, size(length, "length")?, how)?);
        }
        if let Some(cell) = written.grid {
            let (rows, columns) = (size(rows, "rows")?, size(columns, "columns")?);
            kinds.push(Self::Grid { cell, rows, columns });
        }
        if let Some(inputs) = written.either {
            kinds.push(Self::Either(filled(inputs, "either")?));
        }
        kinds.extend(written.position.map(position).transpose()?);
        let Ok([input]) = <[Self; 1]>::try_from(kinds) else {
            return Err("an input is exactly one of range, choice, list, string, grid, tuple, \
                set, dict, either and position; write for example { range = [1, 10] }"
                .into());
        };
        if length.or(*rows).or(*columns).is_some() {
            Err("`length` is for a list, a string, a set, a dict or a tuple of one input, and \
                `rows` and `columns` are for a grid; remove the one that does not belong"
                .into())
        } else if !is_plain && !is_arranged {
            Err("`sorted` and `distinct` are for an input that has a `length`".into())
        } else if input.parts().iter().any(|part| matches!(part, Self::Named(..))) {
            Err("`keyword` is for a whole argument; move it to the outer input".into())
        } else if input.weight() > LARGEST {
            Err(format!("this input holds more than {LARGEST} values; make it shorter"))
        } else if let Some(name) = written.keyword {
            Ok(Self::Named(name.into(), Box::new(input)))
        } else {
            Ok(input)
        }
    }
}

fn arranged(item: Input, length: RangeInclusive<usize>, how: Arrangement) -> Result<Input, String> {
    let key = if how.form == Form::Dict { &item.parts()[0] } else { &item };
    let most = if how.is_distinct() { key.count() } else { usize::MAX };
    if matches!(how.form, Form::Set | Form::Dict) && !key.is_hashable() {
        Err("Python cannot keep a list, a set or a dict in a set or as a key; use a tuple".into())
    } else if most < *length.start() {
        Err(format!("there are only {most} different items; lower `length`, or allow more"))
    } else {
        Ok(Input::Arranged(Box::new(item), *length.start()..=most.min(*length.end()), how))
    }
}

fn filled<T>(items: Vec<T>, key: &str) -> Result<Vec<T>, String> {
    if items.is_empty() { Err(format!("`{key}` is empty; give at least one")) } else { Ok(items) }
}

fn size(size: &mut Option<Size>, key: &str) -> Result<RangeInclusive<usize>, String> {
    match size.take() {
        Some(Size::Exactly(size)) => Ok(size..=size),
        Some(Size::Between([fewest, most])) if fewest <= most => Ok(fewest..=most),
        Some(_) => Err(format!("`{key}` runs backwards; write [fewest, most]")),
        None => Err(format!("the key `{key}` is missing; add {key} = 3 or {key} = [0, 5]")),
    }
}

fn range([Literal(low), Literal(high)]: [Literal; 2]) -> Result<Input, String> {
    let numbers = low.number().zip(high.number()).filter(|(low, high)| (high - low).is_finite());
    match (low, high, numbers) {
        (Value::Int(low), Value::Int(high), _) if low <= high => Ok(Input::Whole(low..=high)),
        (_, _, Some((low, high))) if low < high => Ok(Input::Decimal(low..=high)),
        _ => Err("a range is two numbers, the lower one first; write [1, 10] or [0.0, 1.0]".into()),
    }
}

fn position(Position { rows, columns, line, gravity }: Position) -> Result<Input, String> {
    if ![rows, columns].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
        Err(format!("a position has from 1 to {LONGEST_SIDE} rows and columns"))
    } else if !(2..=rows.max(columns)).contains(&line) {
        Err(format!("a line of {line} cannot win here; use 2 to {}", rows.max(columns)))
    } else {
        Ok(Input::Position(Shape { rows, columns, line, gravity }))
    }
}
