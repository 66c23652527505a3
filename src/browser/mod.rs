//! The judge in a web page: what the page's worker asks, and a [`Runner`] that is Pyodide.
//!
//! [`Runner`]: crate::judge::program::Runner

mod carry;
mod dialogue;
mod duel;
mod harness;
mod hint;
pub mod interpreter;
pub mod lesson;
pub mod runner;
mod steps;
#[cfg(test)]
mod tests;
mod tryout;
#[cfg(target_family = "wasm")]
pub mod wasm;

use serde::Serialize;
use serde::de::DeserializeOwned;

use self::runner::Pyodide;
use crate::base::{Error, Result};
use crate::judge::Context;
use crate::judge::program::Program;

/// A student's program, with the exercise that it is for and what runs it.
pub struct Work<'a> {
    context: Context,
    runner: &'a mut Pyodide,
    program: Program,
}

/// How a process of Python has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By its own last word.
    Left,
    /// It filled the browser's stack, which is smaller than a machine's.
    TooDeep,
    Crashed,
}

impl Ending {
    /// By its number in web/src/worker/python.ts.
    fn numbered(number: u32) -> Self {
        match number {
            0 => Self::Left,
            1 => Self::TooDeep,
            _ => Self::Crashed,
        }
    }
}

/// What the judge says to the page.
#[derive(Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Told {
    Finished { check: String, passed: bool },
    Answer(serde_json::Value),
    Fault(String),
}

impl Told {
    /// What `answer` makes of a question in JSON.
    pub fn in_answer<Q: DeserializeOwned>(
        json: &[u8],
        answer: impl FnOnce(Q) -> Result<serde_json::Value>,
    ) -> Self {
        let question = serde_json::from_slice(json).map_err(|error| Error::new(error.to_string()));
        question.and_then(answer).map_or_else(|error| Self::Fault(error.to_string()), Self::Answer)
    }
}

/// What the page's worker does for the judge.
pub trait Host {
    /// Runs `order` in an interpreter that is as it was after [`interpreter::boot`].
    fn process(&mut self, order: &[u8]) -> Ending;

    /// A file as the last process has left it.
    fn read(&mut self, path: &str) -> Option<Vec<u8>>;

    fn tell(&mut self, told: &Told);
}
