//! How the items of an input are put together: in what, in which order, and whether they repeat.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::Value;

#[derive(Clone, Copy, Debug)]
pub struct Arrangement {
    pub form: Form,
    pub order: Option<Order>,
    pub distinct: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    List,
    Tuple,
    Set,
    /// Its items are tuples of a key and a value.
    Dict,
    /// Its items are strings of one letter.
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Ascending,
    Descending,
}

impl Arrangement {
    pub fn is_distinct(self) -> bool {
        self.distinct || matches!(self.form, Form::Set | Form::Dict)
    }

    /// Whether the same items always come in the same order.
    pub fn is_ordered(self) -> bool {
        self.order.is_some() || self.form == Form::Set
    }

    /// What two items may not share if they are to be distinct.
    pub fn key(self, item: &Value) -> &Value {
        item.sequence().filter(|_| self.form == Form::Dict).and_then(<[_]>::first).unwrap_or(item)
    }

    /// `items` without the repeats that they may not have.
    pub fn thinned(self, items: Vec<Value>) -> Vec<Value> {
        if !self.is_distinct() {
            return items;
        }
        let mut placed: Vec<(usize, Value)> = items.into_iter().enumerate().collect();
        placed.sort_by(|a, b| self.key(&a.1).natural_order(self.key(&b.1)));
        placed.dedup_by(|a, b| self.key(&a.1).natural_order(self.key(&b.1)).is_eq());
        placed.sort_by_key(|(place, _)| *place);
        placed.into_iter().map(|(_, item)| item).collect()
    }

    pub fn value(self, items: Vec<Value>) -> Value {
        let mut items = self.thinned(items);
        match self.order {
            _ if self.form == Form::Set => items.sort(),
            Some(Order::Ascending) => items.sort_by(Value::natural_order),
            Some(Order::Descending) => items.sort_by(|a, b| b.natural_order(a)),
            None => {}
        }
        let letter = |item: Value| if let Value::Str(letter) = item { Some(letter) } else { None };
        match self.form {
            Form::List => Value::List(items),
            Form::Tuple => Value::Tuple(items),
            Form::Set => Value::Set(items),
            Form::Dict => Value::dict_of(&items),
            Form::Text => Value::Str(items.into_iter().filter_map(letter).collect()),
        }
    }

    /// The items of `value`, if it is arranged like this.
    pub fn items(self, value: &Value) -> Option<Vec<Value>> {
        let items: Vec<Value> = match value {
            Value::Dict(_) => value.parts()?,
            Value::Str(text) => text.chars().map(|letter| Value::Str(letter.into())).collect(),
            _ => value.items()?.to_vec(),
        };
        (self.value(items.clone()) == *value).then_some(items)
    }
}
