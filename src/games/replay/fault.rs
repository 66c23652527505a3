//! The first place where a log departs from the rules.

use super::Record;
use crate::base::boards::Point;
use crate::base::words::{Words, say};
use crate::games::record::Claim;

#[derive(derive_more::Debug)]
pub struct Fault {
    /// A name that scripts may rely on.
    pub id: &'static str,
    pub stage: Stage,
    /// The byte of the log's text where it shows.
    pub at: usize,
    /// The line of the log, counted from 1, and its text. A game that was never a file has none.
    pub line: Option<(usize, String)>,
    /// The cell to mark on a drawing.
    pub point: Option<Point>,
    #[debug(skip)]
    sentence: Box<dyn Fn(&Words) -> String + Send + Sync>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// In the move that follows the legal ones.
    Move,
    /// Elsewhere in the play.
    Play,
    /// Only in what was said or done after a sound game.
    End,
}

impl Fault {
    pub fn new(
        id: &'static str,
        stage: Stage,
        at: usize,
        sentence: impl Fn(&Words) -> String + Send + Sync + 'static,
    ) -> Self {
        Self { id, stage, at, line: None, point: None, sentence: Box::new(sentence) }
    }

    /// The fault of a `record` that claims another result than the one that is `found`.
    pub fn of_result(record: &dyn Record, found: Claim) -> Option<Self> {
        let (terms, claimed) = (record.terms(), record.result().filter(|it| it.value != found)?);
        Some(Self::new("wrong-result", Stage::End, claimed.at, move |words| {
            let [claimed, found] = [claimed.value, found].map(|claim| terms.describe(words, claim));
            say!(words, "replay.fault.wrong-result", claimed, found)
        }))
    }

    pub fn on(self, point: Option<Point>) -> Self {
        Self { point, ..self }
    }

    pub fn describe(&self, words: &Words) -> String {
        (self.sentence)(words)
    }
}
