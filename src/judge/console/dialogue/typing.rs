//! Values as a person would type them: a list goes on one line, and a list of lists takes a line
//! for each.

use std::collections::BTreeMap;

use crate::base::Value;

/// What the cases of a check hold at one place. An empty list does not tell by itself whether it
/// is a blank line or no lines, but the lists that other cases have in its place do.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    is_list: bool,
    /// By their place in a tuple. All the items of a list share one.
    items: BTreeMap<usize, Shape>,
}

impl Shape {
    pub fn of<'a>(cases: impl IntoIterator<Item = &'a Vec<Value>>) -> Self {
        let mut shape = Self::default();
        for (place, value) in cases.into_iter().flat_map(|case| case.iter().enumerate()) {
            shape.items.entry(place).or_default().learn(value);
        }
        shape
    }

    /// The lines of the value at `place` in a case.
    pub fn lines(&self, place: usize, value: &Value) -> Vec<String> {
        self.items.get(&place).unwrap_or(&Self::default()).written(value)
    }

    fn learn(&mut self, value: &Value) {
        let value = value.unnamed();
        self.is_list |= value.items().is_some();
        for (index, item) in value.items().into_iter().flatten().enumerate() {
            self.items.entry(place(value, index)).or_default().learn(item);
        }
    }

    fn written(&self, value: &Value) -> Vec<String> {
        let items = match (value, value.items()) {
            (Value::Str(text), _) => return text.split('\n').map(str::to_owned).collect(),
            (_, Some([])) if self.items.values().any(|item| item.is_list) => return Vec::new(),
            (_, Some(items)) => items,
            _ => return vec![value.to_string()],
        };
        let each = items.iter().enumerate();
        let lines = each.flat_map(|(index, item)| self.lines(place(value, index), item));
        if items.iter().any(|item| item.items().is_some()) {
            return lines.collect();
        }
        let words = items.iter().map(|item| Self::default().written(item).join("\n"));
        words.collect::<Vec<_>>().join(" ").split('\n').map(str::to_owned).collect()
    }
}

fn place(whole: &Value, index: usize) -> usize {
    if matches!(whole, Value::Tuple(_)) { index } else { 0 }
}
