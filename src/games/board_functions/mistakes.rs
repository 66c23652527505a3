//! The mistakes that these functions have in any game, as what a program with them would answer.

use super::{Function, Question};
use crate::base::Value;
use crate::base::boards::{Grid, Mark};
use crate::judge::calls::expect::Expect;
use crate::judge::calls::topic::{self, Fits};

pub type Evidence<'a> = topic::Evidence<'a, Question>;

impl Function {
    pub fn player_mistakes(&self, evidence: &Evidence, fits: &mut Fits) {
        let says = |mark| Expect::Is(self.writes.mark(mark));
        let always = |mark| evidence.answers_like(|_| says(mark));
        fits.exact("always-the-same-player", always(Mark::X) || always(Mark::O));
        fits.exact("players-swapped", evidence.answers_like(|q| says(q.turn().other())));
    }

    /// Whether `result` answers each legal move with the board that `play` makes.
    pub fn plays_like(&self, evidence: &Evidence, play: impl Fn(&Question) -> Grid) -> bool {
        evidence.answers_like(|q| if q.is_legal() { self.board(&play(q)) } else { self.expect(q) })
    }

    /// `result` puts down the wrong mark, or none.
    pub fn mark_mistakes(&self, evidence: &Evidence, fits: &mut Fits) {
        let always = |mark| self.plays_like(evidence, |q| q.grid.with(mark, [q.action]));
        fits.exact("always-the-same-player", always(Mark::X) || always(Mark::O));
        let swapped = |q: &Question| q.grid.with(q.turn().other(), [q.action]);
        fits.exact("players-swapped", self.plays_like(evidence, swapped));
        fits.exact("move-not-made", self.plays_like(evidence, |q| q.grid.clone()));
    }

    /// Whether `got` turns a move down: it is the same board, or no board.
    pub fn declines(&self, question: &Question, got: &Value) -> bool {
        got.sequence().is_none() || self.board(&question.grid).accepts(got)
    }

    /// Whether the answers are those of a program that finds this `winner`.
    pub fn finds(&self, evidence: &Evidence, winner: impl Fn(&Question) -> Option<Mark>) -> bool {
        evidence.answers_like(|q| Expect::Is(self.answer(q, winner(q))))
    }

    /// A line that is found does not always count.
    pub fn ignored_wins(&self, evidence: &Evidence, fits: &mut Fits) {
        let only = |own| self.finds(evidence, |q| q.winner().filter(|&mark| mark == own));
        fits.exact("only-x-wins", only(Mark::X));
        fits.exact("only-o-wins", only(Mark::O));
        let unless_full = |q: &Question| q.winner().filter(|_| !q.grid.is_full());
        fits.exact("full-board-is-a-draw", self.finds(evidence, unless_full));
    }
}

/// Mistakes in `terminal`. Each game has its own id for a game that ends `only_when_full`.
pub fn terminal(only_when_full: &'static str, evidence: &Evidence, fits: &mut Fits) {
    let says = |over: fn(&Question) -> bool| evidence.answers_like(|q| Expect::Is(over(q).into()));
    fits.exact("misses-draw", says(|q| q.winner().is_some()));
    fits.exact(only_when_full, says(|q| q.grid.is_full()));
    fits.exact("true-and-false-swapped", says(|q| !q.is_over()));
}
