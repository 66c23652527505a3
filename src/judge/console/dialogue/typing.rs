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

    /// The lines of the value at `at` in a case, or in the list or tuple of this shape.
    pub fn lines(&self, at: usize, value: &Value) -> Vec<String> {
        let unknown = Self::default();
        let own = self.items.get(&at).unwrap_or(&unknown);
        match value.items() {
            Some([]) if own.items.values().any(|item| item.is_list) => Vec::new(),
            Some(items) if items.iter().any(|item| item.items().is_some()) => {
                (0..).zip(items).flat_map(|(at, item)| own.lines(place(value, at), item)).collect()
            }
            _ => words(value).join(" ").split('\n').map(str::to_owned).collect(),
        }
    }

    fn learn(&mut self, value: &Value) {
        let value = value.unnamed();
        self.is_list |= value.items().is_some();
        for (index, item) in value.items().into_iter().flatten().enumerate() {
            self.items.entry(place(value, index)).or_default().learn(item);
        }
    }
}

/// Each text, number or other single value in `value`, as it is typed.
pub fn words(value: &Value) -> Vec<String> {
    match (value, value.items()) {
        (Value::Str(text), _) => vec![text.clone()],
        (_, Some(items)) => items.iter().flat_map(words).collect(),
        _ => vec![value.to_string()],
    }
}

fn place(whole: &Value, index: usize) -> usize {
    if matches!(whole, Value::Tuple(_)) { index } else { 0 }
}
