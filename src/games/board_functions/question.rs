//! A board that a function is asked about, with what the rules find on it.

use crate::base::boards::{DIRECTIONS, Direction, Grid, Mark, Point, Shape};

#[derive(Clone, Debug)]
pub struct Question {
    pub grid: Grid,
    /// For `result`, the cell that is played.
    pub action: Point,
    /// Every winning line, by its first cell and its direction.
    pub lines: Vec<(Point, Direction)>,
}

impl Question {
    pub fn new(shape: Shape, grid: Grid) -> Self {
        let is_line = |&(start, way): &(Point, Direction)| {
            start.ray(way, shape.line).all(|cell| grid.get(cell) == grid.get(start))
        };
        Self { lines: grid.starts().filter(is_line).collect(), action: Point::new(0, 0), grid }
    }

    pub fn turn(&self) -> Mark {
        if self.grid.marks().is_multiple_of(2) { Mark::X } else { Mark::O }
    }

    pub fn is_turn_of(&self, mark: Mark) -> bool {
        !self.is_over() && self.turn() == mark
    }

    pub fn winner(&self) -> Option<Mark> {
        self.winner_along(&DIRECTIONS)
    }

    /// The winner to one who looks only in these `directions`.
    pub fn winner_along(&self, directions: &[Direction]) -> Option<Mark> {
        self.grid.get(self.lines.iter().find(|(_, way)| directions.contains(way))?.0)
    }

    pub fn is_over(&self) -> bool {
        self.winner().is_some() || self.grid.is_full()
    }

    pub fn is_legal(&self) -> bool {
        self.grid.is_free(self.action)
    }
}
