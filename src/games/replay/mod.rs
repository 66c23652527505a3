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
pub use log::{Log, Settings, log};
pub use read::{Boards, Export, Formats};
pub use record::{Note, Record, Run, Step, Terms};

use crate::base::boards::Point;
use crate::base::words::Words;
use crate::games::record::Claim;

/// What the rules find, whatever the log claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Outcome {
    Legal(Claim),
    /// The game broke the rules before it came to an end.
    #[display("illegal")]
    Illegal,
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
    pub fn result_off_the_board(&self) -> Option<Claim> {
        let is_early = self.outcome == Outcome::Legal(Claim::Unfinished) && self.fault.is_none();
        Some(self.record.result()?.value).filter(|&claim| is_early && claim != Claim::Unfinished)
    }

    pub fn of(record: Box<dyn Record>) -> Self {
        let Run { state, moves, fault } = record.run();
        let broken = fault.as_ref().is_some_and(|fault| fault.stage != Stage::End);
        let outcome = if broken { Outcome::Illegal } else { Outcome::Legal(state) };
        Self { record, outcome, moves, fault }
    }

    /// The notes on the moves before the fault, in order of play.
    pub fn notes(&self, words: &Words) -> Vec<Note> {
        self.record.notes(words, self.moves)
    }

    pub fn faulty_cell(&self) -> Option<Point> {
        self.fault.as_ref()?.point
    }
}
