//! A full board is a draw, unless its last stone wins.

use super::Judge;
use super::faults::Fault;
use super::games;
use super::played::Played;
use crate::base::Result;
use crate::base::words::say;
use crate::games::record::Claim;
use crate::games::record::session::phrases::says_draw;
use crate::judge::console::finding::Finding;

impl Judge<'_> {
    pub(super) fn draw(&mut self) -> Result<Finding> {
        if let Some(slip) = self.slip("refuses-the-edge") {
            return Ok(slip.into());
        }
        let (played, last_stone) =
            (self.play(&games::full(false))?, self.play(&games::full(true))?);
        let (words, is_held) = (self.words, played.talk.is_held());
        let [for_x, for_o] = [0, 1].map(|index| self.announcement(&self.plain_wins[index]));
        let (for_draw, for_last) = (self.announcement(&played), self.announcement(&last_stone));
        // Whether `said` has all that sets `own` apart from `other`.
        let includes = |said: &[String], own: &[String], other: &[String]| {
            let mut apart = own.iter().filter(|line| !other.contains(line)).peekable();
            apart.peek().is_some() && apart.all(|line| said.contains(line))
        };
        let is_own =
            |line: &String| says_draw(line) || !(for_x.contains(line) || for_o.contains(line));
        let names_a_winner =
            includes(&for_draw, &for_x, &for_o) || includes(&for_draw, &for_o, &for_x);
        let no_draw = match self.fault(&played) {
            Some(fault @ Fault::NotOver) => {
                Some(self.faulty(played, fault).diagnosed("draw-never-comes"))
            }
            Some(fault) => Some(self.faulty(played, fault)),
            None => (names_a_winner || !for_draw.iter().any(is_own)).then(|| {
                let got = say!(words, "console.gomoku.no-own-words");
                let expected = say!(words, "console.gomoku.draw");
                played.failure(expected, got).diagnosed("draw-not-announced")
            }),
        };
        let is_a_draw = for_last == for_draw
            || (for_last.iter().any(|line| says_draw(line))
                && includes(&for_last, &for_draw, &for_x));
        let no_win = match self.fault(&last_stone) {
            Some(fault) => Some(self.faulty(last_stone, fault)),
            None => (no_draw.is_none() && !is_held && is_a_draw).then(|| {
                let expected = say!(words, "console.gomoku.wins", mark = "X");
                let got = say!(words, "console.gomoku.says-draw");
                let failure = last_stone.claiming(Some(Claim::Draw), expected, got);
                failure.diagnosed("full-board-is-a-draw")
            }),
        };
        // A program that misses fives, or sees them late, may have missed this one too.
        let missed = match no_win {
            Some(_) => self.fives()?.failure.or(self.slip("win-announced-late")),
            None => None,
        };
        Ok([no_draw, missed.or(no_win)].into_iter().collect())
    }

    /// Whether a game that was `won` ends with the words that announce a draw.
    pub(super) fn is_also_a_draw(&mut self, won: &Played) -> Result<bool> {
        let mut claims = self.announcement(won);
        claims.retain(|line| says_draw(line));
        if claims.is_empty() {
            return Ok(false);
        }
        // Where a real draw is called one in other words, these mean something else.
        let drawn = self.play(&games::full(false))?;
        Ok(self.announcement(&drawn).iter().all(|line| claims.contains(line) || !says_draw(line)))
    }
}
