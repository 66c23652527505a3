//! A Python value as plain data, so that it can be compared outside the student's process.

mod json;
mod shape;
mod shown;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::Arc;

use derive_more::{Display, From};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use self::shape::{Form, Shape};
pub use self::shown::listed;

#[derive(
    Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, From,
)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum Value {
    #[default]
    None,
    #[from]
    Bool(bool),
    Int(i64),
    /// A whole number beyond 64 bits, in decimal.
    Long(String),
    Float(Float),
    #[from(&str)]
    Str(String),
    /// Also a generator, a range, an array or any other sequence that is not a tuple.
    List(Vec<Value>),
    Tuple(Vec<Value>),
    /// Sorted.
    Set(Vec<Value>),
    Dict(Vec<(Value, Value)>),
    /// Anything else, by the name of its class. It is never a right answer.
    Object(String),
    /// A `Fraction` or a `Decimal`.
    Exact(Box<Exact>),
    /// An argument that is passed by its keyword.
    Named(Box<str>, Box<Value>),
    /// A model's answer whose order is partly free: its parts come in groups of these sizes, and
    /// in any order within a group. The parts are items, a dict's entries, or the lines of a text.
    Grouped(Box<Value>, Vec<usize>),
    /// A large value, as its JSON. That takes a tenth of the room, and is compared at once.
    Packed(Arc<str>),
    /// An answer that is too large to read. It is never a right one.
    Oversized(Limit),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Exact {
    /// As Python writes it.
    pub written: String,
    /// In lowest terms, such as `-1/3` or `2/1`.
    pub ratio: String,
    pub nearest: Float,
    /// Whether it is `nearest` itself.
    pub is_float: bool,
}

/// The limits on one answer. `values.py` holds a program to them.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Display,
)]
#[serde(rename_all = "kebab-case")]
pub enum Limit {
    #[display("more than 1,000,000 items")]
    Items,
    #[display("more than 40 levels")]
    Depth,
    #[display("more than 100,000 digits")]
    Digits,
}

/// A float that can be sorted and hashed, and that JSON holds exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Float(u64);

impl Float {
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl Ord for Float {
    fn cmp(&self, other: &Self) -> Ordering {
        self.get().total_cmp(&other.get())
    }
}

impl PartialOrd for Float {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Float(Float(number.to_bits()))
    }
}

impl From<usize> for Value {
    fn from(number: usize) -> Self {
        Self::Int(number as i64)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::None, Into::into)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl Value {
    pub fn ints<T: Into<i64>>(numbers: impl IntoIterator<Item = T>) -> Self {
        Self::List(numbers.into_iter().map(|number| Self::Int(number.into())).collect())
    }

    /// The dict whose [`Value::parts`] are `pairs`.
    pub fn dict_of(pairs: &[Self]) -> Self {
        Self::Dict(pairs.iter().filter_map(|it| it.items()?.iter().cloned().next_tuple()).collect())
    }

    /// `value` as an argument that is passed by `keyword`.
    pub fn named(keyword: &str, value: Self) -> Self {
        Self::Named(keyword.into(), Box::new(value))
    }

    /// The number that Python takes this value for.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Bool(truth) => Some(f64::from(*truth)),
            Self::Int(number) => Some(*number as f64),
            Self::Long(digits) => digits.parse().ok(),
            Self::Float(number) => Some(number.get()),
            Self::Exact(exact) => Some(exact.nearest.get()),
            _ => None,
        }
    }

    /// The value itself, of a keyword argument too.
    pub fn unnamed(&self) -> &Self {
        if let Self::Named(_, value) = self { value } else { self }
    }

    /// The keyword by which an argument is passed.
    pub fn keyword(&self) -> Option<&str> {
        if let Self::Named(keyword, _) = self { Some(keyword) } else { None }
    }

    pub fn unpacked(&self) -> Cow<'_, Self> {
        match self.unnamed() {
            Self::Packed(json) => {
                Cow::Owned(serde_json::from_str(json).unwrap_or_else(|_| Self::Object("?".into())))
            }
            Self::Grouped(value, _) => value.unpacked(),
            other => Cow::Borrowed(other),
        }
    }

    /// Whether `holds` for this value, or for any within it that is not packed.
    pub fn any(&self, holds: &mut impl FnMut(&Self) -> bool) -> bool {
        holds(self)
            || match self {
                Self::Dict(entries) => entries.iter().any(|(k, v)| k.any(holds) || v.any(holds)),
                Self::Named(_, value) | Self::Grouped(value, _) => value.any(holds),
                _ => self.items().unwrap_or_default().iter().any(|item| item.any(holds)),
            }
    }

    /// About how many numbers and letters it holds.
    pub fn weight(&self) -> usize {
        let mut weight = 0;
        self.any(&mut |value| {
            weight += match value {
                Self::Str(text) | Self::Long(text) => text.len().max(1),
                Self::Packed(json) => json.len() / 4,
                _ => 1,
            };
            false
        });
        weight
    }

    /// The order of Python's `sorted`, for values that it can sort.
    pub fn natural_order(&self, other: &Self) -> Ordering {
        if let Some((ours, theirs)) = self.sequence().zip(other.sequence()) {
            let mut orders = ours.iter().zip(theirs).map(|(a, b)| a.natural_order(b));
            return orders.find(|order| order.is_ne()).unwrap_or(ours.len().cmp(&theirs.len()));
        }
        // What a float loses of a large whole number decides between two that it takes for equal.
        let lost = |value: &Self| match *value {
            Self::Int(number) => i128::from(number) - number as f64 as i128,
            _ => 0,
        };
        match self.number().zip(other.number()) {
            Some((a, b)) => (a + 0.0).total_cmp(&(b + 0.0)).then(lost(self).cmp(&lost(other))),
            None => self.cmp(other),
        }
    }

    /// The items of a list or a tuple.
    pub fn sequence(&self) -> Option<&[Self]> {
        match self {
            Self::List(items) | Self::Tuple(items) => Some(items),
            _ => None,
        }
    }

    /// What comes in some order in it: items, a dict's entries as pairs, or the lines of a text.
    pub fn parts(&self) -> Option<Vec<Self>> {
        let pair = |(key, value): &(Self, Self)| Self::Tuple(vec![key.clone(), value.clone()]);
        match self {
            Self::Dict(entries) => Some(entries.iter().map(pair).collect()),
            Self::Str(text) => Some(text.split('\n').map(Self::from).collect()),
            _ => self.sequence().map(<[_]>::to_vec),
        }
    }

    /// The items of a list, a tuple or a set.
    pub fn items(&self) -> Option<&[Self]> {
        match self {
            Self::Set(items) => Some(items),
            _ => self.sequence(),
        }
    }
}
