//! Wins in one that were missed, left open, or made possible.

use crate::base::boards::remarks::{Remark, oversights};
use crate::base::boards::{Game, Point};

pub fn all(mut game: Game, moves: &[Option<Point>]) -> Vec<Remark> {
    let mut remarks = oversights(game.clone(), moves, "unblocked-three");
    for (&point, number) in moves.iter().flatten().zip(1..) {
        // A move that was forced, or that has a remark already, needs none for this.
        let is_noted = remarks.iter().any(|remark| remark.number == number);
        let is_forced = game.line_through(point, game.turn().other()).is_some();
        if !is_noted && !is_forced && is_gift(&game, point) {
            let cells = Vec::from_iter(game.legal_moves().filter(|&cell| !is_gift(&game, cell)));
            let (id, by) = ("opens-a-win", game.turn());
            remarks.extend((!cells.is_empty()).then_some(Remark {
                number,
                id,
                key: id,
                by,
                cells,
            }));
        }
        if game.play(point).is_err() {
            break;
        }
    }
    remarks.sort_by_key(|remark| remark.number);
    remarks
}

/// Whether a mark at `point` lets the other player win on top of it.
fn is_gift(game: &Game, point: Point) -> bool {
    let (above, turn) = (point.step((-1, 0), 1), game.turn());
    game.line_through(point, turn).is_none()
        && game.grid().contains(above)
        && game.line_through(above, turn.other()).is_some()
}
