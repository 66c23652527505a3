//! The winner is announced, and the game ends there.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::Judge;
use super::games::Script;
use super::played::{Played, rows, wording, wordings};
use super::turns::tokens;
use crate::base::Result;
use crate::base::boards::{Mark, Point};
use crate::base::words::say;
use crate::games::record::Claim;
use crate::games::record::session::phrases::{LOSS, WIN};
use crate::judge::console::finding::Finding;

impl Judge<'_> {
    pub(super) fn winner(&mut self) -> Result<Finding> {
        let words = self.words;
        let is_won = |played| self.fault(played).is_none();
        let pair = self.plain_wins.chunks(2).find(|pair| pair.iter().all(is_won));
        let Some([by_x, by_o]) = &pair.and_then(|pair| pair.first_chunk().cloned()) else {
            // With no win for each player to compare, what it says about the winner is unknown.
            let cause = self.fives()?;
            return if cause.failure.is_some() { Ok(cause) } else { self.near_misses() };
        };
        let (for_x, for_o) = (self.announcement(by_x), self.announcement(by_o));
        // A program in which O starts is told so once, and calls each player by the other's letter.
        let mut letters = Mark::BOTH.map(|mark| BTreeSet::from([mark.letter()]));
        letters.rotate_left(usize::from(self.o_starts()));
        let names_only = |lines: &[String], names: &[BTreeSet<&str>; 2], mark: Mark| {
            let has = |mark: Mark| {
                let letters =
                    lines.iter().flat_map(|l| l.split(|c: char| !c.is_ascii_alphabetic()));
                let mut all = lines.iter().flat_map(|line| tokens(line)).chain(letters);
                all.any(|word| names[mark as usize].contains(word))
            };
            let has_lost = |line: &String| self.phrases.loss.is_in(line) || LOSS.is_match(line);
            has(mark) && !has(mark.other()) && !lines.iter().any(has_lost)
        };
        let are_swapped = |names: &[BTreeSet<&str>; 2]| {
            names_only(&for_x, names, Mark::O) && names_only(&for_o, names, Mark::X)
        };
        // Names of the program's own, such as "Black", are trusted only beside a word for winning.
        let swapped = are_swapped(&letters)
            || (for_x.iter().any(|line| WIN.is_match(line))
                && self.wrong_turn().is_none()
                && are_swapped(&self.names()));
        let mut finding = Finding::default();
        let same = without_counts(&for_x) == without_counts(&for_o);
        let all_to_x = same && names_only(&for_x, &letters, Mark::X);
        for (mark, played, said) in [(Mark::X, by_x, &for_x), (Mark::O, by_o, &for_o)] {
            let (result, got, diagnosis) = if self.plays_on(played)? {
                (Some(Claim::Unfinished), say!(words, "console.gomoku.goes-on"), "win-does-not-end")
            } else if swapped || (all_to_x && mark == Mark::O) {
                let diagnosis = if swapped { "players-swapped" } else { "winner-not-announced" };
                let got = say!(words, "console.gomoku.names", mark = mark.other().letter());
                (Some(Claim::won_by(mark.other())), got, diagnosis)
            } else if said.is_empty() || (same && !all_to_x) {
                (None, say!(words, "console.gomoku.no-own-words"), "winner-not-announced")
            } else if self.is_also_a_draw(played)? {
                (Some(Claim::Draw), say!(words, "console.gomoku.says-both"), "win-and-draw")
            } else {
                finding.add(None);
                continue;
            };
            let expected = say!(words, "console.gomoku.wins", mark = mark.letter());
            finding.add(Some(played.claiming(result, expected, got).diagnosed(diagnosis)));
        }
        Ok(finding)
    }

    /// The lines with which a game ends.
    pub(super) fn announcement(&self, played: &Played) -> Vec<String> {
        let is_news =
            |line: &&str| wording(line).is_some_and(|words| !self.ordinary.contains(&words));
        played.talk.last().lines().filter(is_news).map(str::to_owned).collect()
    }

    /// Whether one more move is drawn on the old board, and not on that of a new game.
    fn plays_on(&mut self, won: &Played) -> Result<bool> {
        if !won.talk.is_waiting() {
            return Ok(false);
        }
        let moves = &won.script.moves[..];
        let longer = self.play(&Script::plain([moves, &[Point::new(14, 14)]].concat()))?;
        let Some(reply) = longer.replies().nth(moves.len()) else { return Ok(false) };
        let early: Vec<&str> = won.screens().take(2).flat_map(rows).collect();
        let before = won.replies().rev().nth(1).map(rows).unwrap_or_default();
        // The one stone of a new game may make a row that looks like an old one.
        let old = rows(reply).into_iter().filter(|r| before.contains(r) && !early.contains(r));
        let is_old_board = old.unique().count() > 1;
        let asks_as_before =
            wordings(reply.lines().last().unwrap_or_default()).is_subset(&self.ordinary);
        Ok(is_old_board && asks_as_before && longer.talk.is_waiting())
    }
}

/// The words of `lines`, without the numbers that are too high to name a player.
fn without_counts(lines: &[String]) -> Vec<&str> {
    let words = lines.iter().flat_map(|line| line.split(' '));
    let is_count = |word: &&str| {
        word.trim_matches(|c: char| c.is_ascii_punctuation()).parse().is_ok_and(|n: u32| n > 2)
    };
    words.filter(|word| !is_count(word)).collect()
}
