//! A terminal session that someone pasted into a file.
//!
//! Programs differ in wording and language, so a session is read by its structure: which lines
//! recur, which numbers they hold, and what follows them. A few words help with what structure
//! cannot tell, such as who was said to win. What stays unclear is left out of the record, since
//! a sound session must never be blamed.

pub mod board;
pub mod line;
pub mod phrases;

use itertools::Itertools;

use crate::base::Error;

/// The value that occurs most often; of those, the first.
pub fn commonest(values: impl Iterator<Item = usize>) -> Option<usize> {
    let values = values.collect_vec();
    let counts = values.iter().counts();
    values.iter().rev().max_by_key(|value| counts[value]).copied()
}

/// An error that points at the line that starts at byte `at`.
pub fn blame(text: &str, at: usize, cause: &str) -> Error {
    Error::new(cause).at(text, at..text.len())
}
