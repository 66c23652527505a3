//! Boards and the rules that all k-in-a-row games share. A spec's inputs can be such boards.

pub mod game;
pub mod grid;
pub mod positions;
pub mod remarks;
pub mod samples;
mod variant;
pub mod wrap;

pub use game::{Ending, Game, Illegal, Rule};
pub use grid::{DIRECTIONS, Direction, Grid, Mark, Point};
pub use positions::Shape;
pub use remarks::Remark;
pub use variant::{BuiltIn, Variant, best_move};
