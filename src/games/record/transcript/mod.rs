//! Our own JSON form of a game, made to be written by hand.

mod board;
mod read;
mod source;
mod write;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with_macros::skip_serializing_none;

pub use self::read::{games, recognises};
pub use self::source::Source;
pub use self::write::to_json;
use super::Claim;

/// The newest transcript format.
pub const FORMAT: u32 = 1;

/// A row and a column, counted from 0 at the top left.
pub type Cell = [i32; 2];

/// A move in any game.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum AnyMove {
    Cell(Option<Cell>),
    Column(i32),
}

/// A k-in-a-row game.
#[skip_serializing_none]
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "BoardTranscript")]
pub struct BoardTranscript<Move = Option<Cell>> {
    /// Where an editor finds this schema.
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    /// The version of this file format: 1.
    pub format: u32,
    /// The built-in game. `grader play --help` lists them.
    pub game: String,
    /// In a game of any size: the rows and columns of the board.
    pub size: Option<usize>,
    /// In a game of any size: the columns of a board that is not square.
    pub columns: Option<usize>,
    /// In a game with a choice of rules: which lines win.
    pub rule: Option<String>,
    /// The names of X and O.
    pub players: Option<[String; 2]>,
    /// Stones that stand on the board before the first move.
    pub setup: Option<Setup>,
    /// `[row, column]` for each move, from 0, or only the column where marks fall. X moves first.
    /// `null` is a pass, in a game that has them.
    pub moves: Vec<Move>,
    /// The result that was announced.
    pub result: Option<Claim>,
    /// The result came from resignation, time or agreement, so the board need not show it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ended_early: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    /// The stones of X.
    pub first: Vec<Cell>,
    /// The stones of O.
    pub second: Vec<Cell>,
    /// O makes the first move.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub second_starts: bool,
}
