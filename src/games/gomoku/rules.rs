//! Five in a line, on a board of any size.

use serde_json::{Value, json};

use super::renju;
use crate::base::Result;
use crate::base::boards::{Game, Mark, Point, Rule, Shape};
use crate::games::record::transcript::{BoardTranscript, FORMAT};
use crate::games::record::{Claim, board_side};

pub const NAME: &str = "gomoku";

/// Stones in a winning line.
pub const FIVE: usize = 5;

/// Rows and columns of the board, unless a log or a check says otherwise.
pub const USUAL_SIDE: usize = 15;

pub const USUAL: Shape = Shape::square(USUAL_SIDE, FIVE);

/// Exactly five in a line.
pub const STANDARD: Rule = Rule { name: "standard", long_lines_win: [false; 2], ..Rule::FREESTYLE };

/// Exactly five for X, who has forbidden moves, and five or more for O.
pub const RENJU: Rule = Rule {
    name: "renju",
    long_lines_win: [false, true],
    foul: |grid, point, mark| (mark == Mark::X).then(|| renju::foul(grid, point))?,
};

/// An empty board on which five or more in a line win.
pub fn start(side: usize) -> Game {
    Shape::square(side, FIVE).start()
}

/// The game on a square board of `side` rows, if there can be one.
pub fn shape(side: usize) -> Result<Shape> {
    Ok(Shape::square(board_side(side)?, FIVE))
}

/// The transcript of a counterexample, with the `result` that the program claimed.
pub fn transcript(moves: &[Point], size: Option<usize>, result: Option<Claim>) -> Value {
    let moves = moves.iter().map(|point| [point.row, point.column]).collect();
    let game = NAME.to_owned();
    json!(BoardTranscript { format: FORMAT, game, size, moves, result, ..Default::default() })
}

/// Whether any of `cells` lies on the edge of a board of `side` rows.
pub fn touches_edge(cells: &[Point], side: usize) -> bool {
    cells.iter().flat_map(|cell| [cell.row, cell.column]).any(|at| at == 0 || at + 1 == side as i32)
}
