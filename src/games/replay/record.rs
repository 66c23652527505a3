//! What the record of any game must offer, to be replayed and told.

use std::fmt::{Debug, Display};

use super::Fault;
use crate::base::boards::Point;
use crate::base::words::{Words, say};
use crate::games::record::{BoardRecord, Claim, Placed};

/// One game as a log tells it, whatever the format.
pub trait Record: Debug + Send + Sync {
    fn game(&self) -> &'static str;

    fn terms(&self) -> Terms;

    /// How the log says that the game ended.
    fn result(&self) -> Option<Placed<Claim>>;

    /// Holds it against the rules.
    fn run(&self) -> Run;

    /// What follows the game's name in a heading: its settings and its players.
    fn settings(&self, words: &Words) -> Vec<String>;

    /// Its first `count` moves, legal or not.
    fn told(&self, words: &Words, count: usize) -> Vec<Step>;

    /// The notes on its first `count` moves, which are legal.
    fn notes(&self, words: &Words, count: usize) -> Vec<Note>;

    /// How to read its picture or its answers.
    fn legend(&self, words: &Words) -> String {
        say!(words, "replay.page.legend")
    }

    /// A sentence to follow the outcome. A `sound` game has no fault.
    fn afterword(&self, _: &Words, _sound: bool) -> Option<String> {
        None
    }

    fn transcript(&self) -> serde_json::Value;

    /// A k-in-a-row game, which can be drawn.
    fn board(&self) -> Option<&BoardRecord> {
        None
    }

    /// Applies the rule of this name in place of its own, if its game has one.
    fn overrule(&mut self, _rule: &str) {}
}

/// The keys of the messages in which games differ.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// The table that has a clause for each outcome.
    pub outcomes: &'static str,
    /// The outcome with the length of the game.
    pub after: &'static str,
}

impl Terms {
    /// An outcome as a clause: `X wins`.
    pub fn describe(self, words: &Words, outcome: impl Display) -> String {
        say!(words, format!("{}.{outcome}", self.outcomes))
    }
}

pub struct Run {
    /// The state of the game where the replay stops.
    pub state: Claim,
    /// The legal moves up to there.
    pub moves: usize,
    pub fault: Option<Fault>,
}

/// One move or guess, in words.
#[derive(Default, serde::Serialize)]
pub struct Step {
    /// `X h8`, or the digits of a guess.
    pub played: String,
    pub hint: Option<String>,
    pub notes: Vec<String>,
    /// The replay stopped here.
    pub faulty: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The move, counted from 1.
    pub number: usize,
    /// A name that scripts may rely on.
    pub id: &'static str,
    pub message: String,
    /// The cells that would have been better.
    pub cells: Vec<Point>,
    /// A number that scripts get under this key.
    pub figure: Option<(&'static str, usize)>,
}
