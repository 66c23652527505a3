//! A record run through the rules: its outcome, its first fault, and notes on its moves.

mod board;
mod entry;
mod fault;
mod log;
pub mod play;
mod read;
mod record;
pub mod wording;

pub use entry::{Entry, Totals};
pub use fault::{Fault, Stage};
pub use log::{Log, Settings};
pub use read::{Boards, Export, Formats};
pub use record::{Move, Note, Record, Run, Terms};

use crate::base::words::Words;
use crate::games::record::Claim;

/// What the rules find, whatever the log claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    First,
    Second,
    Draw,
    Unfinished,
    /// The game broke the rules before it came to an end.
    Illegal,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
            Self::Draw => "draw",
            Self::Unfinished => "unfinished",
            Self::Illegal => "illegal",
        }
    }
}

impl From<Claim> for Outcome {
    fn from(claim: Claim) -> Self {
        match claim {
            Claim::First => Self::First,
            Claim::Second => Self::Second,
            Claim::Draw => Self::Draw,
            Claim::Unfinished => Self::Unfinished,
        }
    }
}

#[derive(Debug)]
pub struct Replay {
    pub record: Box<dyn Record>,
    pub outcome: Outcome,
    /// The legal moves before the end or the fault.
    pub moves: usize,
    /// The first place where the log departs from the rules.
    pub fault: Option<Fault>,
}

impl Replay {
    /// What the log says of a game that ended by resignation, time or agreement.
    pub fn result_off_the_board(&self) -> Option<Outcome> {
        let claimed = Outcome::from(self.record.result()?.value);
        let is_early = self.outcome == Outcome::Unfinished && self.fault.is_none();
        (is_early && claimed != Outcome::Unfinished).then_some(claimed)
    }

    pub fn of(record: Box<dyn Record>) -> Self {
        let Run { state, moves, fault } = record.run();
        let broken = fault.as_ref().is_some_and(|fault| fault.stage != Stage::End);
        let outcome = if broken { Outcome::Illegal } else { state.into() };
        Self { record, outcome, moves, fault }
    }

    /// The notes on the moves before the fault, in order of play.
    pub fn notes(&self, words: &Words) -> Vec<Note> {
        self.record.notes(words, self.moves)
    }

    /// The fault as a sentence: which move it is, and why it is wrong.
    pub fn describe_fault(&self, words: &Words) -> Option<String> {
        self.fault.as_ref().map(|fault| fault.describe(words))
    }
}
