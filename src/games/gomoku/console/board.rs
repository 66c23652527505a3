//! The board is shown before each move. It may look like anything, so boards are only compared.

use std::iter::zip;

use super::Judge;
use super::games::{self, SIDE, Script};
use super::played::{Played, has_room_for_a_board, wording};
use crate::base::Result;
use crate::base::words::say;
use crate::judge::console::finding::{Failure, Finding};

impl Judge<'_> {
    pub(super) fn board(&mut self) -> Result<Finding> {
        let (words, talk) = (self.words, &self.quiet.talk);
        let turns = self.quiet.ends.len();
        let missing = match talk.is_held() {
            true => (talk.last().lines().count() < turns * SIDE as usize).then_some(turns),
            false => self.quiet.screens().take(5).position(|text| !has_room_for_a_board(text)),
        };
        if let Some(moves) = missing {
            let (shown, got) =
                (self.quiet.clone().until(moves), say!(words, "console.gomoku.no-board"));
            return Ok(self.bad_board(&shown, got, "board-not-shown").into());
        } else if talk.is_held() {
            return Ok([None].into_iter().collect());
        }
        let mut finding = Finding::default();
        for script in [Script::of(&[(7, 7), (14, 14), (14, 13)]), games::full(false).but_last()] {
            if self.can_play(&script) {
                finding.add(self.unseen_stone(&script)?);
            }
        }
        if finding.failure.is_some() {
            return Ok(finding);
        }
        let mut after = |cells| self.play(&Script::of(cells));
        let (base, along, below) = (after(&[(2, 5)])?, after(&[(2, 9)])?, after(&[(9, 5)])?);
        let (one_way, other_way) = (after(&[(2, 5), (9, 9)])?, after(&[(9, 9), (2, 5)])?);
        let last = |played: &Played| drawing(played, played.talk.typed.len());
        let fault = if last(&one_way) == last(&after(&[(2, 9), (9, 9)])?) {
            Some((say!(words, "console.gomoku.forgets"), "board-lacks-a-stone"))
        } else {
            let alike = last(&one_way) == last(&other_way);
            alike.then(|| (say!(words, "console.gomoku.alike"), "board-one-colour"))
        };
        // A stone that moves along a row changes one line, and one that moves down changes two.
        let changed = |other| zip(last(&base), last(other)).filter(|(old, new)| old != new).count();
        let turned =
            (changed(&along) > changed(&below)).then(|| say!(words, "console.gomoku.turned"));
        finding.add(turned.map(|got| self.bad_board(&base, got, "row-and-column-swapped")));
        finding.add(fault.map(|(got, diagnosis)| self.bad_board(&one_way, got, diagnosis)));
        if finding.failure.is_none() {
            finding.add(self.wrong_turn());
        }
        Ok(finding)
    }

    /// Each stone of `script` must change what is drawn.
    fn unseen_stone(&mut self, script: &Script) -> Result<Option<Failure>> {
        let mut played = self.play(script)?;
        let Played { talk, ends, .. } = &played;
        let over = self.end_of(&played, None).map_or(ends.len(), |moves| moves.saturating_sub(1));
        let sound = over.min(ends.len().saturating_sub(talk.stop().is_some().into()));
        let drawn: Vec<_> = ends[..sound].iter().map(|&end| drawing(&played, end)).collect();
        let unseen = (1..sound)
            .find(|&at| drawn[at] == drawn[at - 1] || !has_room_for_a_board(&talk.said[ends[at]]));
        Ok(unseen.map(|index| {
            played.script.stones = vec![script.moves[index]];
            let got = say!(self.words, "console.gomoku.same-board");
            self.bad_board(&played.until(index + 1), got, "board-lacks-a-stone")
        }))
    }

    fn bad_board(&self, played: &Played, got: String, diagnosis: &'static str) -> Failure {
        played.failure(say!(self.words, "console.gomoku.board"), got).diagnosed(diagnosis)
    }
}

/// The lines of one output that are no sentences, with their colours. If there are too few for a
/// board, its stones are words, and all lines count.
fn drawing(played: &Played, index: usize) -> Vec<String> {
    let lines = played.talk.raw[index].lines();
    let is_row = |line: &&str| wording(&crate::judge::console::talk::visible(line)).is_none();
    let rows: Vec<&str> = lines.clone().filter(is_row).collect();
    let rows = if rows.len() < SIDE as usize { lines.collect() } else { rows };
    rows.into_iter().map(str::to_owned).collect()
}
