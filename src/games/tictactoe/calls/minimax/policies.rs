//! Wrong ways to score a move, each of which allows all the moves that score best.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::Choice;
use crate::games::tictactoe::rules::{Board, REACHABLE};

pub struct Policy {
    /// Whether the choice of the move itself goes the right way, 1, or the other, -1.
    top: i8,
    /// The same further down, for X and for O.
    below: [i8; 2],
    /// The moves after its own that it looks at.
    depth: usize,
    scores: OnceLock<BTreeMap<Board, i8>>,
}

const fn policy(top: i8, below: [i8; 2], depth: usize) -> Policy {
    Policy { top, below, depth, scores: OnceLock::new() }
}

const ALL: usize = 9;

/// Somewhere a player takes the score that the other wants.
pub static MIXED_UP: [Policy; 7] = [
    policy(1, [-1, -1], ALL),
    policy(1, [1, -1], ALL),
    policy(1, [-1, 1], ALL),
    policy(-1, [1, 1], ALL),
    policy(-1, [-1, -1], ALL),
    policy(-1, [1, -1], ALL),
    policy(-1, [-1, 1], ALL),
];

/// A game that is not over after a move or two counts as a draw.
pub static SHORT_SIGHTED: [Policy; 2] = [policy(1, [1, 1], 0), policy(1, [1, 1], 1)];

impl Policy {
    /// Whether it allows all of one player's `choices`. Since it may allow many, the program must
    /// also go wrong on a good share of the boards where the policy can.
    pub fn explains(&self, choices: &[Choice]) -> bool {
        let misleads = |&&Choice { board, .. }: &&Choice| {
            self.allowed(board).any(|cell| !Choice { board, cell }.is_right())
        };
        let wrong = choices.iter().filter(|choice| !choice.is_right());
        choices.iter().all(|choice| self.allowed(choice.board).any(|cell| cell == choice.cell))
            && 4 * wrong.count() >= choices.iter().filter(misleads).count()
    }

    fn allowed(&self, board: Board) -> impl Iterator<Item = usize> {
        let scores = self.scores.get_or_init(|| self.all_scores());
        let score = move |cell| self.top * board.turn().sign() * scores[&board.after(cell)];
        let best = board.empty_cells().map(score).max();
        board.empty_cells().filter(move |&cell| Some(score(cell)) == best)
    }

    fn all_scores(&self) -> BTreeMap<Board, i8> {
        let mut scores: BTreeMap<Board, i8> = REACHABLE.iter().map(|&b| (b, b.utility())).collect();
        // Emptier boards come first, so a pass in that order looks one move further, and a pass
        // from the other end looks all the way.
        let mut open: Vec<Board> = REACHABLE.iter().copied().filter(|b| !b.is_over()).collect();
        if self.depth == ALL {
            open.reverse();
        }
        for _ in 0..if self.depth == ALL { 1 } else { self.depth } {
            for &board in &open {
                let way = self.below[board.turn() as usize] * board.turn().sign();
                let best = board.empty_cells().map(|cell| way * scores[&board.after(cell)]).max();
                scores.insert(board, way * best.unwrap_or(0));
            }
        }
        scores
    }
}
