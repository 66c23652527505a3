//! Transcripts and pasted sessions, read into typed values.

mod board;
pub mod encoding;
pub mod moves;
pub mod session;
pub mod transcript;

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::board::*;
use crate::base::boards::{Ending, Mark};
use crate::base::json;

/// A value, and the byte in the log's text where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed<T> {
    pub at: usize,
    pub value: T,
}

/// How a log says that its game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display)]
#[serde(rename_all = "lowercase")]
#[display(rename_all = "lowercase")]
pub enum Claim {
    /// The first player won: X, or the one who guesses.
    First,
    /// The other side won.
    Second,
    Draw,
    /// The game was still going on.
    Unfinished,
}

impl Claim {
    pub fn won_by(mark: Mark) -> Self {
        if mark == Mark::X { Self::First } else { Self::Second }
    }

    /// What a true log claims of a board with this ending.
    pub fn of(ending: Option<Ending>) -> Self {
        match ending {
            Some(Ending::Won(mark)) => Self::won_by(mark),
            Some(Ending::Draw) => Self::Draw,
            None => Self::Unfinished,
        }
    }
}

/// The lines of `text`, each with the byte where it starts.
pub fn lines(text: &str) -> impl Iterator<Item = Placed<&str>> + Clone {
    text.split('\n').map(|value| Placed { at: json::span(text, value).start, value })
}
