//! What many values have in common: the type that they would have in a language with types.

use itertools::Itertools;

use super::Value;
use crate::base::spelling;

/// A longer tuple is a list in all but name, and a dict with more keys is no record.
const MOST_PARTS: usize = 12;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    pub none: bool,
    pub boolean: bool,
    /// The bits that its widest whole number takes, with the sign. 0 if there is none.
    pub bits: u32,
    pub float: bool,
    /// The fewest and the most characters of its strings.
    pub letters: Option<(usize, usize)>,
    pub list: bool,
    pub tuple: bool,
    pub set: bool,
    /// The fewest and the most items of its lists, tuples and sets.
    pub lengths: Option<(usize, usize)>,
    pub items: Option<Box<Shape>>,
    /// The items of its tuples, by their place.
    pub places: Vec<Shape>,
    /// The keys and the values of its dicts.
    pub entries: Option<Box<(Shape, Shape)>>,
    /// The values of its dicts, by their first few keys that are strings.
    pub fields: Vec<(String, Shape)>,
}

/// The one type that covers a shape, apart from None.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form<'a> {
    /// No value has been seen, or only None.
    Unknown,
    Bool,
    Int,
    Float,
    Text,
    List(&'a Shape),
    Set(&'a Shape),
    /// Tuples that are all equally long.
    Tuple(&'a [Shape]),
    Dict(&'a Shape, &'a Shape),
    Mixed,
}

impl Shape {
    pub fn of<'a>(values: impl IntoIterator<Item = &'a Value>) -> Self {
        let mut shape = Self::default();
        values.into_iter().for_each(|value| shape.add(value));
        shape
    }

    pub fn whole(bits: u32) -> Self {
        Self { bits, ..Self::default() }
    }

    pub fn list_of(items: Self) -> Self {
        Self { list: true, items: Some(Box::new(items)), ..Self::default() }
    }

    pub fn tuple_of(places: Vec<Self>) -> Self {
        let widest = places.iter().max_by_key(|place| place.widest()).cloned().unwrap_or_default();
        let (lengths, items) = (Some((places.len(), places.len())), Some(Box::new(widest)));
        Self { tuple: true, lengths, items, places, ..Self::default() }
    }

    pub fn add(&mut self, value: &Value) {
        let widen = |range: &mut Option<(usize, usize)>, size: usize| {
            *range = Some(range.map_or((size, size), |(a, b)| (a.min(size), b.max(size))));
        };
        match value {
            Value::None => self.none = true,
            Value::Bool(_) => self.boolean = true,
            Value::Int(number) => {
                self.bits = self.bits.max(65 - (number ^ (number >> 63)).leading_zeros());
            }
            Value::Long(digits) => self.bits = self.bits.max(65.max(digits.len() as u32 * 10 / 3)),
            Value::Float(_) | Value::Exact(_) => self.float = true,
            Value::Str(text) => widen(&mut self.letters, text.chars().count()),
            Value::List(items) | Value::Tuple(items) | Value::Set(items) => {
                self.list |= matches!(value, Value::List(_));
                self.set |= matches!(value, Value::Set(_));
                widen(&mut self.lengths, items.len());
                let all = self.items.get_or_insert_default();
                items.iter().for_each(|item| all.add(item));
                if let Value::Tuple(_) = value {
                    self.tuple = true;
                    let count = self.places.len().max(items.len().min(MOST_PARTS));
                    self.places.resize_with(count, Self::default);
                    self.places.iter_mut().zip(items).for_each(|(place, item)| place.add(item));
                }
            }
            Value::Dict(entries) => {
                self.entries.get_or_insert_default();
                entries.iter().for_each(|(key, value)| self.add_entry(key, value));
            }
            Value::Named(..) | Value::Grouped(..) | Value::Packed(_) => self.add(&value.unpacked()),
            Value::Object(_) | Value::Oversized(_) => {}
        }
    }

    fn add_entry(&mut self, key: &Value, value: &Value) {
        let (keys, values) = &mut **self.entries.get_or_insert_default();
        keys.add(key);
        values.add(value);
        let Value::Str(key) = key else { return };
        if let Some((_, field)) = self.fields.iter_mut().find(|(name, _)| name == key) {
            field.add(value);
        } else if self.fields.len() < MOST_PARTS {
            self.fields.push((key.clone(), Self::of([value])));
        }
    }

    pub fn form(&self) -> Form<'_> {
        let is_number = self.bits > 0 || self.float;
        let kinds = [self.boolean, is_number, self.letters.is_some(), self.items.is_some()];
        let count = kinds.into_iter().chain([self.entries.is_some()]).filter(|is| *is).count();
        let is_record = !self.list && !self.set && self.length() == Some(self.places.len());
        match (&self.items, &self.entries) {
            _ if count > 1 => Form::Mixed,
            (Some(_), _) if is_record => Form::Tuple(&self.places),
            (Some(items), _) if self.set && !self.list => Form::Set(items),
            (Some(items), _) => Form::List(items),
            (_, Some(entries)) => Form::Dict(&entries.0, &entries.1),
            _ if self.boolean => Form::Bool,
            _ if self.float => Form::Float,
            _ if is_number => Form::Int,
            _ if self.letters.is_some() => Form::Text,
            _ => Form::Unknown,
        }
    }

    /// How many items each of its collections has, if that is always the same.
    pub fn length(&self) -> Option<usize> {
        self.lengths.filter(|(fewest, most)| fewest == most).map(|(fewest, _)| fewest)
    }

    /// Whether its values are lists or sets, or tuples of any length.
    pub fn is_collection(&self) -> bool {
        matches!(self.form(), Form::List(_) | Form::Set(_))
    }

    /// Whether None is its only value.
    pub fn is_nothing(&self) -> bool {
        self.none && self.form() == Form::Unknown
    }

    /// The bits of the widest whole number at any depth.
    pub fn widest(&self) -> u32 {
        let entries = self.entries.iter().flat_map(|entries| [&entries.0, &entries.1]);
        let inner = self.items.as_deref().into_iter().chain(entries);
        inner.map(Self::widest).fold(self.bits, u32::max)
    }

    /// `value` in the collections of this shape, where another language has no such collection or
    /// would use another: an array for a tuple or a set, a record for a tuple, or text for a key.
    pub fn conform(&self, value: Value) -> Value {
        let all = |items: Vec<Value>| -> Vec<Value> {
            let is_record = matches!(self.form(), Form::Tuple(_));
            let shape = |at| self.places.get(at).filter(|_| is_record).or(self.items.as_deref());
            let conform = |(at, item)| match shape(at) {
                Some(shape) => shape.conform(item),
                None => item,
            };
            items.into_iter().enumerate().map(conform).collect()
        };
        match value {
            Value::Packed(_) => self.conform(value.unpacked().into_owned()),
            Value::List(items) | Value::Tuple(items) if self.list => Value::List(all(items)),
            Value::List(items) | Value::Tuple(items) if self.tuple => Value::Tuple(all(items)),
            Value::List(items) if self.set => {
                let items = all(items);
                let set = items.iter().cloned().sorted().collect_vec();
                let has_repeats = set.windows(2).any(|pair| pair[0] == pair[1]);
                if has_repeats { Value::List(items) } else { Value::Set(set) }
            }
            Value::List(items) if self.form() == Form::Text => {
                let letter = |item: &Value| match item {
                    Value::Str(text) if text.chars().count() == 1 => Some(text.clone()),
                    _ => None,
                };
                let text: Option<String> = items.iter().map(letter).collect();
                text.map_or(Value::List(items), Value::Str)
            }
            Value::Set(items) => Value::Set(all(items).into_iter().sorted().collect()),
            Value::Dict(entries) if self.entries.is_some() => {
                Value::Dict(entries.into_iter().map(|entry| self.conform_entry(entry)).collect())
            }
            Value::Dict(mut entries) if self.tuple && self.length() == Some(entries.len()) => {
                // A cell is its row and then its column, in whichever order an object names them.
                entries.sort_by_key(|(key, _)| *key != "row".into());
                Value::Tuple(all(entries.into_iter().map(|(_, value)| value).collect()))
            }
            other => other,
        }
    }

    fn conform_entry(&self, (key, value): (Value, Value)) -> (Value, Value) {
        let Some((keys, values)) = self.entries.as_deref() else { return (key, value) };
        let Value::Str(text) = &key else { return (keys.conform(key), values.conform(value)) };
        let is_field = |(name, _): &&(String, Self)| name == text;
        // Words in a text are keys too, so only a name with an underscore is taken for a field's.
        let is_respelled =
            |(name, _): &&(String, Self)| name.contains('_') && spelling::camel_case(name) == *text;
        let field = self.fields.iter().find(is_field).or(self.fields.iter().find(is_respelled));
        if let Some((name, field)) = field {
            return (name.as_str().into(), field.conform(value));
        }
        let parsed = match keys.form() {
            Form::Int => text.parse().ok().map(Value::Int),
            Form::Float => text.parse::<f64>().ok().map(Value::from),
            Form::Bool => text.parse().ok().map(Value::Bool),
            _ => None,
        };
        (parsed.unwrap_or(key), values.conform(value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_takes_the_collections_of_the_task() {
        let pair = Value::Tuple(vec![Value::Int(0), Value::Int(1)]);
        let moves = Value::Set(vec![pair]);
        let shape = Shape::of([&moves]);
        assert_eq!(shape.conform(Value::List(vec![Value::ints([0, 1])])), moves);
        let record = vec![("row".into(), Value::Int(0)), ("column".into(), Value::Int(1))];
        assert_eq!(shape.conform(Value::Set(vec![Value::Dict(record)])), moves);
        let twice = shape.conform(Value::List(vec![Value::ints([0, 1]); 2]));
        assert!(matches!(twice, Value::List(items) if items.len() == 2));
    }

    #[test]
    fn a_whole_number_takes_its_bits_and_a_sign() {
        let bits = |number: i64| Shape::of([&Value::Int(number)]).bits;
        assert_eq!([i32::MIN.into(), i32::MAX.into(), 1 << 31].map(bits), [32, 32, 33]);
    }
}
