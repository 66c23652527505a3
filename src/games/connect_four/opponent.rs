//! The engine that `grader play` puts against a person: a search a few moves deep.

use std::sync::LazyLock;

use super::SHAPE;
use crate::base::boards::{Game, Point, best_move};
use crate::base::draws::Draws;

/// Moves that are looked at after the engine's own.
const DEPTH: i32 = 5;

/// More than all open lines together are worth.
const WIN: i32 = 10_000;

/// What a line without the other's marks is worth, by the marks in it.
const OPEN_LINE: [i32; 4] = [0, 1, 6, 24];

/// Good moves first, which lets the search skip the most.
const CENTRE_FIRST: [i32; 7] = [3, 2, 4, 1, 5, 0, 6];

/// A set of cells, a bit for each.
type Cells = u64;

static LINES: LazyLock<Vec<Cells>> = LazyLock::new(|| {
    let lines = SHAPE.start().grid().lines(SHAPE.line);
    lines.into_iter().map(|line| line.into_iter().map(bit).sum()).collect()
});

fn bit(Point { row, column }: Point) -> Cells {
    1 << (row * SHAPE.columns as i32 + column)
}

pub fn choose(game: &Game, draws: &mut Draws) -> Option<Point> {
    let cells = |mark| game.grid().stones(mark).map(bit).sum::<Cells>();
    let (own, other) = (cells(game.turn()), cells(game.turn().other()));
    let score = |point| (point, -worth(other, own | bit(point), DEPTH, -2 * WIN, 2 * WIN));
    best_move(game.legal_moves().map(score), draws)
}

/// What the board is worth to `own`, who is to move, as far as it lies between `low` and `high`.
fn worth(own: Cells, other: Cells, depth: i32, mut low: i32, high: i32) -> i32 {
    if LINES.iter().any(|&line| line & !other == 0) {
        // The sooner a loss comes, the worse it is.
        return -WIN - depth;
    } else if depth == 0 || (own | other).count_ones() as usize == SHAPE.rows * SHAPE.columns {
        return open_lines(own, other) - open_lines(other, own);
    }
    for column in CENTRE_FIRST {
        let mut upward = (0..SHAPE.rows as i32).rev().map(|row| bit(Point::new(row, column)));
        let Some(cell) = upward.find(|cell| cell & (own | other) == 0) else { continue };
        low = low.max(-worth(other, own | cell, depth - 1, -high, -low));
        if low >= high {
            break;
        }
    }
    low
}

fn open_lines(own: Cells, other: Cells) -> i32 {
    let open = LINES.iter().filter(|&&line| line & other == 0);
    open.map(|line| OPEN_LINE[(line & own).count_ones() as usize]).sum()
}
