//! A console program, played one line at a time.

use std::time::Duration;

use super::{Program, Stop};
use crate::base::Result;

/// Bytes that a program may print between two questions.
pub const OUTPUT_LIMIT: usize = 1 << 20;

/// With [`Play::aligns_draws`], this many seeds in a row spread the first draw over its range.
pub const SPREAD: u64 = 24;

/// One run of a program as its language's main program.
#[derive(Clone, Copy, Debug)]
pub struct Play<'a> {
    pub program: &'a Program,
    /// Files that stand beside it in this run alone, with their text.
    pub files: &'a [(String, String)],
    /// Its command-line arguments.
    pub args: &'a [String],
    /// Whether every way to draw from a range gives the same value for one seed. Otherwise it
    /// draws as the built-in games do.
    pub aligns_draws: bool,
    /// Seeds its random numbers and its clock.
    pub seed: u64,
    /// CPU time for the whole dialogue.
    pub limit: Duration,
}

impl<'a> Play<'a> {
    /// A run with no files and no arguments.
    pub fn new(program: &'a Program, seed: u64, limit: Duration) -> Self {
        Self { program, files: &[], args: &[], aligns_draws: false, seed, limit }
    }
}

/// What a program is started with, beside what is typed.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    pub args: Vec<String>,
    pub files: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    /// It is blocked, reading input.
    Waiting,
    /// It came to its end, or exited on purpose, with this exit status.
    Ended(i32),
    Stopped(Stop),
}

/// What a program did up to its next question, or its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// All that it printed, prompt included, with `\n` line ends and no echo of the input. At a
    /// failure status, the message that it exits with comes last.
    pub output: String,
    pub state: State,
}

/// One run of a console program. Dropping it ends the program.
pub trait Console {
    /// Runs to the first question. Call it once, first.
    fn start(&mut self) -> Result<Turn>;

    /// The lines that will be typed next, for a runner that is quicker when it knows them.
    fn foresee(&mut self, _lines: &[String]) {}

    /// Types `line`, which may be several, and Enter, and runs to the next question after it. The
    /// program must be waiting.
    fn answer(&mut self, line: &str) -> Result<Turn>;

    /// Ends the input, and runs to the program's end, or until it asks again all the same. The
    /// program must be waiting.
    fn finish(&mut self) -> Result<Turn>;

    /// The file of this name beside the program, once that has ended.
    fn file(&mut self, name: &str) -> Result<Option<Vec<u8>>>;
}
