//! The moves after which perfect play gives the player less than before.

use super::rules::{Board, REACHABLE, point};
use crate::base::boards::{Game, Point, Remark};

pub fn blunders(start: Game, moves: &[Option<Point>]) -> Vec<Remark> {
    let mut board = Board::from_grid(start.grid());
    // Only the boards that play can reach are solved.
    if !REACHABLE.contains(&board) || board.turn() != start.turn() {
        return Vec::new();
    }
    let remark = |(played, number): (&Point, _)| {
        let (before, by) = (board, board.turn());
        board = board.after((3 * played.row + played.column) as usize);
        let (id, key) = match (by.sign() * before.value(), by.sign() * board.value()) {
            (1, 0) => ("threw-away-win", "win-to-draw"),
            (1, -1) => ("threw-away-win", "win-to-defeat"),
            (0, -1) => ("threw-away-draw", "draw-to-defeat"),
            _ => return None,
        };
        Some(Remark { number, id, key, by, cells: before.best_cells().map(point).collect() })
    };
    moves.iter().flatten().zip(1..).filter_map(remark).collect()
}
