//! Remarks on legal moves: chances that were missed.

use std::collections::BTreeSet;

use super::game::Game;
use super::grid::DIRECTIONS;
use super::{Mark, Point};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// The move, counted from 1.
    pub number: usize,
    /// A name that scripts may rely on.
    pub id: &'static str,
    /// The key of its message under `replay.note`.
    pub key: &'static str,
    pub by: Mark,
    /// The cells that would have been better.
    pub cells: Vec<Point>,
}

/// The moves that miss a win in one, and, as `unblocked`, those that leave the other player one.
pub fn oversights(mut game: Game, moves: &[Option<Point>], unblocked: &'static str) -> Vec<Remark> {
    // The cells that may win for someone. Only a stone nearby can add one.
    let mut hot: BTreeSet<Point> = game.grid().points().collect();
    let (mut remarks, reach) = (Vec::new(), game.shape().line as i32 - 1);
    for (&point, number) in moves.iter().zip(1..) {
        hot.retain(|&cell| wins(&game, cell, Mark::X) || wins(&game, cell, Mark::O));
        // A block that the rules forbid was no choice.
        let open = |mark| -> Vec<Point> {
            hot.iter().copied().filter(|&c| wins(&game, c, mark) && game.check(c).is_ok()).collect()
        };
        let (by, own) = (game.turn(), open(game.turn()));
        let (id, cells) =
            if own.is_empty() { (unblocked, open(by.other())) } else { ("missed-win", own) };
        if !cells.is_empty() && point.is_none_or(|point| !cells.contains(&point)) {
            remarks.push(Remark { number, id, key: id, by, cells });
        }
        if game.take_turn(point).is_err() {
            break;
        }
        for (point, direction) in point.into_iter().flat_map(|p| DIRECTIONS.map(|way| (p, way))) {
            hot.extend((-reach..=reach).map(|steps| point.step(direction, steps)));
        }
    }
    remarks
}

fn wins(game: &Game, cell: Point, mark: Mark) -> bool {
    game.grid().is_free(cell) && game.line_through(cell, mark).is_some()
}
