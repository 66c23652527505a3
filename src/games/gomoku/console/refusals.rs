//! A move that is not allowed is asked again, and costs no turn.
//!
//! The move is put in the middle of a game, which must then be won just as it was without it.
//! Programs differ in what they ask next, and any of those ways passes.

use itertools::Itertools;

use super::Judge;
use super::games::{SIDE, Script};
use super::played::{Played, Step, numerals, rows};
use super::ways::{self, Bad, BadMoveKind, FREE, Way};
use crate::base::Result;
use crate::base::words::say;
use crate::judge::console::finding::{Failure, Finding};

/// Moves that are played before the bad one. Each player's turn may have code of its own.
const BEFORE: [usize; 2] = [3, 4];

/// Bad moves that follow each other, by their place in `bad_moves`.
const IN_A_ROW: [&[usize]; 9] =
    [&[0, 1], &[0, 2], &[4, 1], &[2, 2], &[5, 5], &[6, 6], &[7, 7], &[1, 6], &[0, 1, 0, 1, 0]];

/// A dialogue with bad moves in it: the steps to type, and what came of them.
type Attempt = (Vec<Step>, Played);

impl Judge<'_> {
    pub(super) fn refusals(&mut self) -> Result<Finding> {
        let Some(script) = self.won_script() else { return self.winner() };
        let mut finding = Finding::default();
        for before in BEFORE {
            let mut moves = bad_moves(&script);
            for bad in &mut moves {
                let outcome = self.refuses(&script, before, &[bad])?;
                bad.way = outcome.as_ref().ok().copied();
                finding.add(outcome.err().map(|it| self.refusal(before, &[bad], it)).transpose()?);
                if finding.failure.as_ref().is_some_and(|failure| failure.talk.is_stuck()) {
                    return Ok(finding);
                }
            }
            for places in IN_A_ROW.iter().filter(|_| moves.iter().all(|bad| bad.way.is_some())) {
                let bad: Vec<&Bad> = places.iter().map(|&place| &moves[place]).collect();
                let tried = self.refuses(&script, before, &bad)?.err();
                finding.add(tried.map(|it| self.refusal(before, &bad, it)).transpose()?);
                if finding.failure.as_ref().is_some_and(|failure| failure.talk.is_stuck()) {
                    return Ok(finding);
                }
            }
        }
        Ok(finding)
    }

    /// The way in which the last of the `bad` moves is refused, or else the likeliest attempt.
    fn refuses(
        &mut self,
        script: &Script,
        before: usize,
        bad: &[&Bad],
    ) -> Result<Result<Way, Attempt>> {
        let (last, good, mut failed) = (bad.len() - 1, script.moves[before], None);
        let ways = |bad: &Bad| {
            bad.ways(self.style).iter().copied().sorted_by_key(|&way| Some(way) != bad.way)
        };
        let pairs = ways(bad[0]).cartesian_product(ways(bad[last]));
        for (first, way) in pairs.filter(|(first, way)| last > 0 || first == way) {
            let mut all: Vec<_> = bad.iter().map(|bad| (*bad, first)).collect();
            all[last].1 = way;
            let Some(typed) = ways::typed(self.style, &all, numerals(good, 0)) else { continue };
            let mut steps = self.steps(&script.moves);
            steps.splice(before..=before, typed);
            let Some(played) = self.spoiled(script, &steps)? else { return Ok(Ok(way)) };
            if played.talk.is_stuck() {
                return Ok(Err((steps, played)));
            }
            failed.get_or_insert((steps, played));
        }
        Ok(failed.map_or(Ok(Way::Both), Err))
    }

    /// The failure to refuse one `bad` move, or several in a row that are refused one at a time.
    fn refusal(&mut self, before: usize, bad: &[&Bad], attempt: Attempt) -> Result<Failure> {
        let (words, (mut steps, mut played)) = (self.words, attempt);
        let (after, gives_up) =
            (before + bad.len(), (bad.len() > 1).then_some("asks-move-once-more"));
        // Without the real move, the other player still wins only if the bad one has cost a turn.
        steps.remove(after);
        let (got, diagnosis) = if played.ends.len() <= after && !played.talk.is_waiting() {
            let crashed = played.talk.stop().map(|_| "bad-move-crashes");
            (say!(words, "console.ended"), gives_up.or(crashed).filter(|_| !played.talk.is_stuck()))
        } else if is_placed(&played, before, after) {
            played = played.until(after);
            let accepted = match bad[0].kind {
                BadMoveKind::Taken => Some("bad-move-overwrites"),
                BadMoveKind::OffBoard => Some("bad-move-off-board"),
                BadMoveKind::NoNumber => None,
            };
            (say!(words, "console.gomoku.placed"), gives_up.or(accepted))
        } else if bad.len() == 1 && self.spoiled(&played.script, &steps)?.is_none() {
            played = played.until(after);
            (say!(words, "console.gomoku.turn-lost"), Some("refused-move-costs-turn"))
        } else {
            (say!(words, "console.gomoku.upset"), None)
        };
        let expected = match bad {
            [Bad { cell: [row, column], .. }] => say!(words, "console.gomoku.refuse", row, column),
            _ => say!(words, "console.gomoku.refuse-each"),
        };
        // The transcript and the board hold the legal moves only.
        let typed = played.ends.len();
        played.ends.drain(before.min(typed)..after.min(typed));
        played.script =
            Script::plain(played.script.moves.into_iter().take(played.ends.len()).collect());
        Ok(played.failure(expected, got).diagnosed(diagnosis))
    }
}

/// Two taken cells; then 15, -1 and a word, each as the row and as the column.
fn bad_moves(script: &Script) -> Vec<Bad> {
    let bad = |kind, cell| Bad { kind, cell, way: None };
    let halves = |kind, text: &str| {
        [[text, FREE], [FREE, text]].map(|cell| bad(kind, cell.map(String::from)))
    };
    let taken = [0, 1].map(|index| bad(BadMoveKind::Taken, numerals(script.moves[index], 0)));
    let off_board = [&SIDE.to_string(), "-1"].map(|text| halves(BadMoveKind::OffBoard, text));
    [&taken[..], off_board.as_flattened(), &halves(BadMoveKind::NoNumber, "abc")].concat()
}

/// Whether the board changes between the end of step `before` and that of step `after`.
fn is_placed(played: &Played, before: usize, after: usize) -> bool {
    let drawn =
        |index: usize| played.replies().nth(index).map(rows).filter(|rows| !rows.is_empty());
    let boards = drawn(after - 1).zip(drawn(before - 1));
    boards.is_some_and(|(new, old)| new.len() == old.len() && new != old)
}
