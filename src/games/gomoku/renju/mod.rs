//! The moves that renju forbids to black, who is X here.

use super::rules::FIVE;
use crate::base::boards::{DIRECTIONS, Direction, Grid, Mark, Point};

/// The id of the foul that black would make on the empty cell `point`. A move that makes exactly
/// five is never a foul, whatever else it makes.
pub fn foul(grid: &Grid, point: Point) -> Option<&'static str> {
    let rows = DIRECTIONS.map(|direction| Row::through(grid, point, direction));
    if rows.iter().any(|row| row.length == FIVE) {
        None
    } else if rows.iter().any(|row| row.length > FIVE) {
        Some("overline")
    } else if rows.iter().map(|row| row.fours(grid)).sum::<usize>() > 1 {
        Some("double-four")
    } else {
        is_double_three(grid, point, &rows).then_some("double-three")
    }
}

/// A three counts only if black could really make a straight four of it: by a move that is not
/// a five, and not itself a foul. One line never holds two threes through one stone.
fn is_double_three(grid: &Grid, point: Point, rows: &[Row; 4]) -> bool {
    let threes = || rows.iter().filter(|row| row.straight_four_cells(grid).next().is_some());
    if threes().count() < 2 {
        return false;
    }
    let after = grid.with(Mark::X, [point]);
    let makes_five = |cell| DIRECTIONS.iter().any(|&way| after.run(cell, way, Mark::X).1 == FIVE);
    let playable = |cell| !makes_five(cell) && foul(&after, cell).is_none();
    threes().filter(|row| row.straight_four_cells(grid).any(playable)).nth(1).is_some()
}

/// An unbroken row of black stones. Some of them may only be imagined, so its methods look at
/// the board beyond its ends alone.
#[derive(Clone, Copy)]
struct Row {
    start: Point,
    length: usize,
    direction: Direction,
}

impl Row {
    fn through(grid: &Grid, point: Point, direction: Direction) -> Self {
        let (start, length) = grid.run(point, direction, Mark::X);
        Self { start, length, direction }
    }

    /// Each empty cell at an end, with the row that a stone there would make.
    fn extensions(self, grid: &Grid) -> impl Iterator<Item = (Point, Self)> {
        [(-1, -1), (self.length as i32, 1)].into_iter().filter_map(move |(offset, sign)| {
            let cell = self.start.step(self.direction, offset);
            if !grid.is_free(cell) {
                return None;
            }
            let black = |n: &i32| grid.get(cell.step(self.direction, sign * n)) == Some(Mark::X);
            let beyond = (1..).take_while(black).count();
            let start =
                if sign < 0 { cell.step(self.direction, -(beyond as i32)) } else { self.start };
            Some((cell, Self { start, length: self.length + 1 + beyond, ..self }))
        })
    }

    fn ways_to_five(self, grid: &Grid) -> usize {
        self.extensions(grid).filter(|(_, row)| row.length == FIVE).count()
    }

    fn is_straight_four(self, grid: &Grid) -> bool {
        self.length == FIVE - 1 && self.ways_to_five(grid) == 2
    }

    /// A straight four is one four with two ways to five; `X.XXX.X` is two fours.
    fn fours(self, grid: &Grid) -> usize {
        if self.is_straight_four(grid) { 1 } else { self.ways_to_five(grid) }
    }

    fn straight_four_cells(self, grid: &Grid) -> impl Iterator<Item = Point> {
        self.extensions(grid).filter(|(_, row)| row.is_straight_four(grid)).map(|(cell, _)| cell)
    }
}

#[cfg(test)]
mod tests;
