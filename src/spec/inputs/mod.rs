//! The inputs that an instructor declares for an exercise of their own.

mod arrangement;
mod written;

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Deserialize;

pub use self::arrangement::{Arrangement, Form, Order};
use self::written::Written;
use crate::base::Value;
use crate::base::boards::positions::Shape;

/// From the fewest items to the most.
pub type Lengths = RangeInclusive<usize>;

/// The values that one argument takes.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Written")]
#[schemars(with = "Written")]
pub enum Input {
    Whole(RangeInclusive<i64>),
    Decimal(RangeInclusive<f64>),
    Choice(Vec<Value>),
    List(Box<Input>, Lengths),
    Text(Vec<char>, Lengths),
    Grid {
        cell: Box<Input>,
        rows: Lengths,
        columns: Lengths,
    },
    Tuple(Vec<Input>),
    Either(Vec<Input>),
    Position(Shape),
    /// Any number of items that are in order, all different, or in something else than a list.
    Arranged(Box<Input>, Lengths, Arrangement),
    /// A keyword argument.
    Named(Box<str>, Box<Input>),
}

impl Input {
    /// The most single values that it can hold.
    fn weight(&self) -> usize {
        match self {
            Self::Whole(_) | Self::Decimal(_) | Self::Choice(_) => 1,
            Self::Named(_, input) => input.weight(),
            Self::List(item, length) | Self::Arranged(item, length, _) => {
                item.weight().saturating_mul(*length.end())
            }
            Self::Text(_, length) => *length.end(),
            Self::Grid { cell, rows, columns } => {
                cell.weight().saturating_mul(*rows.end()).saturating_mul(*columns.end().max(&1))
            }
            Self::Tuple(inputs) => inputs.iter().map(Self::weight).sum(),
            Self::Either(inputs) => inputs.iter().map(Self::weight).max().unwrap_or(0),
            Self::Position(shape) => shape.rows * shape.columns,
        }
        .max(1)
    }

    /// The inputs that it is made of.
    fn parts(&self) -> &[Self] {
        match self {
            Self::List(part, _)
            | Self::Arranged(part, ..)
            | Self::Named(_, part)
            | Self::Grid { cell: part, .. } => std::slice::from_ref(part),
            Self::Tuple(parts) | Self::Either(parts) => parts,
            _ => &[],
        }
    }

    /// How many values it has at most.
    fn count(&self) -> usize {
        let counts = self.parts().iter().map(Self::count);
        match self {
            Self::Whole(range) => usize::try_from(range.end().abs_diff(*range.start()))
                .map_or(usize::MAX, |gap| gap.saturating_add(1)),
            Self::Choice(values) => values.iter().collect::<std::collections::BTreeSet<_>>().len(),
            Self::Text(letters, length) => {
                let counts =
                    length.clone().take(64).map(|n| letters.len().saturating_pow(n as u32));
                counts.fold(length.end().saturating_sub(length.start() + 63), usize::saturating_add)
            }
            Self::Tuple(_) => counts.fold(1, usize::saturating_mul),
            Self::Either(_) => counts.fold(0, usize::saturating_add),
            _ => usize::MAX,
        }
    }

    fn is_hashable(&self) -> bool {
        let can_change = |v: &Value| matches!(v, Value::List(_) | Value::Set(_) | Value::Dict(_));
        match self {
            Self::Choice(values) => !values.iter().any(|value| value.any(&mut |v| can_change(v))),
            Self::List(..) | Self::Grid { .. } | Self::Position(_) => false,
            Self::Arranged(_, _, how) if !matches!(how.form, Form::Tuple | Form::Text) => false,
            _ => self.parts().iter().all(Self::is_hashable),
        }
    }
}
