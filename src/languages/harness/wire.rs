//! Values as words with a space after each, which any language can read in a few lines.
//!
//! | word | value |
//! |---|---|
//! | `n`, `t`, `f` | None, true, false |
//! | `i-12`, `d0.5`, `g0.5` | A whole number of any size, a float, a float of 32 bits |
//! | `sa%20b` | A string in UTF-8, with `%` and two hex digits for each byte that is not plain |
//! | `[2`, `(2`, `{2` | A list, a tuple or a set, whose two items follow |
//! | `<2` | A dict, whose two keys follow, each with its value |
//! | `oThing` | Anything else, by its class |
//! | `x`, `y` | An answer with too many items, or too many levels |

use std::fmt::Write;

use itertools::Itertools;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::base::Value;
use crate::base::value::Limit;

/// A harness stops at 40 levels, and puts an answer within a few of its own.
const DEEPEST: usize = 48;
/// The bytes that are not plain, besides those beyond ASCII.
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'%');

pub fn write(value: &Value, out: &mut String) {
    let group = |mark: char, items: &[Value], out: &mut String| {
        start(mark, items.len(), out);
        items.iter().for_each(|item| write(item, out));
    };
    match value {
        Value::None | Value::Object(_) | Value::Oversized(_) => out.push_str("n "),
        Value::Bool(truth) => out.push_str(if *truth { "t " } else { "f " }),
        Value::Int(number) => drop(write!(out, "i{number} ")),
        Value::Long(digits) => drop(write!(out, "i{digits} ")),
        Value::Float(_) | Value::Exact(_) => {
            let number = format!("{:?}", value.number().unwrap_or_default());
            let _ = write!(out, "d{} ", number.replace("inf", "Infinity"));
        }
        Value::Str(text) => drop(write!(out, "s{} ", utf8_percent_encode(text, ESCAPED))),
        Value::List(items) => group('[', items, out),
        Value::Tuple(items) => group('(', items, out),
        Value::Set(items) => group('{', items, out),
        Value::Dict(entries) => {
            start('<', entries.len(), out);
            entries.iter().flat_map(|(key, value)| [key, value]).for_each(|it| write(it, out));
        }
        Value::Named(..) | Value::Grouped(..) | Value::Packed(_) => write(&value.unpacked(), out),
    }
}

pub fn start(mark: char, count: usize, out: &mut String) {
    out.push(mark);
    match count {
        ..10 => out.extend([char::from(b'0' + count as u8), ' ']),
        _ => drop(write!(out, "{count} ")),
    }
}

pub struct Reader<'a> {
    words: std::str::SplitAsciiWhitespace<'a>,
    /// Whether a float of 32 bits has been read.
    pub has_single: bool,
}

impl<'a> Reader<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { words: line.split_ascii_whitespace(), has_single: false }
    }

    pub fn word(&mut self) -> Option<&'a str> {
        self.words.next()
    }

    pub fn value(&mut self) -> Option<Value> {
        self.nested(0)
    }

    pub fn text(&mut self) -> Option<String> {
        read_text(self.word()?.strip_prefix('s')?)
    }

    pub fn texts(&mut self) -> Option<Vec<String>> {
        let count: usize = self.word()?.strip_prefix('[')?.parse().ok()?;
        (0..count).map(|_| self.text()).collect()
    }

    fn nested(&mut self, depth: usize) -> Option<Value> {
        let (mark, rest) = self.word().filter(|_| depth < DEEPEST)?.split_at_checked(1)?;
        let mut items = |each: usize| -> Option<Vec<Value>> {
            let count = rest.parse::<usize>().ok()?.checked_mul(each)?;
            (0..count).map(|_| self.nested(depth + 1)).collect()
        };
        Some(match mark {
            "n" => Value::None,
            "t" | "f" => Value::Bool(mark == "t"),
            "i" if !rest.trim_start_matches('-').bytes().all(|b| b.is_ascii_digit()) => {
                return None;
            }
            "i" => rest.parse().map_or_else(|_| Value::Long(rest.to_owned()), Value::Int),
            "d" | "g" => {
                self.has_single |= mark == "g";
                rest.parse::<f64>().ok()?.into()
            }
            "s" => Value::Str(read_text(rest)?),
            "o" => Value::Object(read_text(rest)?),
            "x" => Value::Oversized(Limit::Items),
            "y" => Value::Oversized(Limit::Depth),
            "[" => Value::List(items(1)?),
            "(" => Value::Tuple(items(1)?),
            "{" => Value::Set(items(1)?.into_iter().sorted().collect()),
            "<" => Value::Dict(items(2)?.into_iter().tuples().collect()),
            _ => return None,
        })
    }
}

fn read_text(word: &str) -> Option<String> {
    let mut parts = word.split('%');
    let mut bytes = Vec::from(parts.next()?);
    for part in parts {
        let (digits, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_comes_back_as_it_went() {
        let text = Value::from("100% é\n");
        let numbers = vec![Value::Int(-3), Value::Long("1".repeat(30)), f64::NEG_INFINITY.into()];
        let value =
            Value::Dict(vec![(text, Value::Tuple(numbers)), ("".into(), Value::ints(0..12))]);
        let mut line = String::new();
        write(&value, &mut line);
        assert_eq!(Reader::new(&line).value(), Some(value));
    }

    #[test]
    fn a_garbled_line_is_no_value() {
        for line in ["[2 n", "s%4", "iabc", "é", "[99999999999999 n", &"[1 ".repeat(9999)] {
            assert_eq!(Reader::new(line).value(), None, "{line}");
        }
    }
}
