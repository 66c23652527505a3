//! Puts code of ours around parts of a source, and leaves each line its number.

use std::cmp::Reverse;
use std::ops::Range;

/// A language's code for the functions that a wrapped source calls.
pub struct Support {
    /// What stands before the names of those functions.
    pub owner: &'static str,
    /// It leaves the numbers of the lines as they are.
    pub before: &'static str,
    pub after: &'static str,
}

/// Characters of a source, with the code that goes before them and after them.
pub type Wrap = (Range<usize>, String, String);

impl Support {
    /// Of two wraps around the same characters, the first is the outer one.
    pub fn wrapped(&self, text: &str, mut wraps: Vec<Wrap>) -> String {
        wraps.sort_by_key(|(range, ..)| (range.start, Reverse(range.end)));
        let (mut whole, mut open) = (self.before.to_owned(), Vec::<(usize, &str)>::new());
        let mut wraps = wraps.iter().peekable();
        for (place, character) in text.chars().chain(['\n']).enumerate() {
            while let Some((_, closing)) = open.pop_if(|(end, _)| *end == place) {
                whole += closing;
            }
            while let Some((range, opening, closing)) = wraps.next_if(|it| it.0.start == place) {
                whole += opening;
                open.push((range.end, closing));
            }
            whole.push(character);
        }
        whole + self.after
    }
}
