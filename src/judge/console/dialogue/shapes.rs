//! Lines that have the same words of the model's own, and what varies between those words.
//!
//! `Total: $4.50` and `Total: $12.00` have one shape: the word `Total`, with a slot on each side.
//! The second slot always starts with `: $`, and the rest of it is the value.

use std::sync::LazyLock;

use regex::Regex;

use super::case::Case;
use super::tokens::{MARKS, UNITS, is_number};
use crate::base::pattern;

/// A line cut at the model's own words. There is one more slot than there are words.
#[derive(Debug, Default)]
pub struct Cut<'a> {
    pub words: Vec<&'a str>,
    pub slots: Vec<&'a str>,
}

#[derive(Debug, Default)]
pub struct Shape {
    pub slots: Vec<Slot>,
    /// The first line of this shape.
    example: String,
    /// Whether two lines of this shape differ.
    pub varies: bool,
    /// Whether the model prints it anywhere but in a message with which it gives up.
    pub is_answer: bool,
}

#[derive(Debug, Default)]
pub struct Slot {
    /// The punctuation that every line has before and after the value.
    before: String,
    after: String,
    /// A bit for each place in the input that the value always repeats.
    echoes: u32,
}

impl Shape {
    pub fn new(line: &str, cut: &Cut) -> Self {
        let slot = |(place, text): (usize, &&str)| {
            let (before, after) = edges(text.trim(), place > 0, !cut.words.is_empty());
            Slot { before: before.to_owned(), after: after.to_owned(), echoes: u32::MAX }
        };
        let slots = cut.slots.iter().enumerate().map(slot).collect();
        Self { slots, example: line.to_owned(), ..Self::default() }
    }

    /// Takes in a line that the model printed after `turn` lines of `case`.
    pub fn add(&mut self, line: &str, cut: &Cut, case: &Case, turn: usize) {
        self.varies |= line != self.example;
        let last = case.typed.get(turn.wrapping_sub(1)).map_or("", String::as_str);
        let words = case.input_texts().flat_map(str::split_whitespace).chain([""; 12]).take(12);
        let places: Vec<&str> = words.chain([last]).chain(case.input_texts().take(12)).collect();
        for (slot, text) in self.slots.iter_mut().zip(&cut.slots) {
            let text = text.trim();
            while !text.starts_with(&slot.before) {
                slot.before.pop();
            }
            let rest = &text[slot.before.len()..];
            // Punctuation that was typed may be a part of the answer.
            let is_typed = |end: &str| !end.is_empty() && last.trim_end().ends_with(end);
            while !slot.after.is_empty() && !rest.ends_with(&slot.after) {
                slot.after.remove(0);
            }
            if is_typed(&slot.after) && !self.varies {
                slot.after.clear();
            }
            let value = slot.parts(text).1;
            let repeated = places.iter().enumerate().filter(|(_, input)| input.trim() == value);
            slot.echoes &= repeated.map(|(place, _)| 1 << place).sum::<u32>();
        }
    }
}

impl Slot {
    /// The punctuation before the value in `text`, the value, and the punctuation after it.
    pub fn parts<'a>(&self, text: &'a str) -> (&'a str, &'a str, &'a str) {
        let text = text.trim();
        let rest = text.strip_prefix(&self.before).unwrap_or(text);
        let value = rest.strip_suffix(&self.after).unwrap_or(rest);
        (&text[..text.len() - rest.len()], value.trim(), &rest[value.len()..])
    }

    pub fn is_echo(&self) -> bool {
        self.echoes != 0
    }
}

/// The punctuation at both ends of a slot. In a line without words, only a number has any.
fn edges(text: &str, follows_word: bool, has_words: bool) -> (&str, &str) {
    static EDGES: LazyLock<Regex> = LazyLock::new(|| {
        pattern(&format!(r"^([{MARKS}]*\s*)([{UNITS}]?)(.*?)([{UNITS}]?[{MARKS}]*)$"))
    });
    let parts = EDGES.captures(text).map(|all| all.extract().1);
    let parts = parts.filter(|[_, _, value, _]| has_words || is_number(value));
    let [marks, unit, _, after] = parts.unwrap_or_default();
    let before = if follows_word || marks.is_empty() { marks.len() + unit.len() } else { 0 };
    (&text[..before], after)
}
