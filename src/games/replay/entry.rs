//! The games of many logs, one by one and added up.

use super::{Outcome, Replay};
use crate::base::Result;
use crate::games::record::Claim;

/// One game, or the error that stands in its place.
#[derive(Debug)]
pub struct Entry {
    pub file: String,
    /// Which game of its file this is, counted from 1.
    pub number: usize,
    /// The file holds no other game.
    pub alone: bool,
    pub replay: Result<Replay>,
}

impl Entry {
    pub fn failed(&self) -> bool {
        !self.replay.as_ref().is_ok_and(|replay| replay.fault.is_none())
    }
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct Totals {
    pub games: usize,
    pub first: usize,
    pub second: usize,
    pub draw: usize,
    pub unfinished: usize,
    /// Those of the unfinished games that have a result all the same.
    #[serde(skip)]
    pub stopped: usize,
    pub illegal: usize,
    pub unreadable: usize,
    /// The games with a fault, and the unreadable ones.
    pub failed: usize,
}

impl Totals {
    pub fn add(&mut self, entry: &Entry) {
        self.games += 1;
        self.failed += usize::from(entry.failed());
        let result = entry.replay.as_ref().ok().and_then(Replay::result_off_the_board);
        self.stopped += usize::from(result.is_some());
        *match entry.replay.as_ref().map(|replay| replay.outcome) {
            Ok(Outcome::Legal(Claim::First)) => &mut self.first,
            Ok(Outcome::Legal(Claim::Second)) => &mut self.second,
            Ok(Outcome::Legal(Claim::Draw)) => &mut self.draw,
            Ok(Outcome::Legal(Claim::Unfinished)) => &mut self.unfinished,
            Ok(Outcome::Illegal) => &mut self.illegal,
            Err(_) => &mut self.unreadable,
        } += 1;
    }
}
