//! Lines that only look whole to a program whose index runs off one edge and comes back at the other.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::grid::{DIRECTIONS, Grid, Point};
use super::positions::Shape;

/// Where an index that runs off the board comes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// At the other end of the same row or column, as Python takes -1 for the last.
    Round,
    /// In the next row, as in one flat list.
    Onward,
}

impl Shape {
    /// The cell that such a program finds at `point`.
    pub fn wrapped(self, Point { row, column }: Point, wrap: Wrap) -> Point {
        let (rows, columns) = (self.rows as i32, self.columns as i32);
        let row = match wrap {
            Wrap::Round => row.rem_euclid(rows),
            Wrap::Onward => row + column.div_euclid(columns),
        };
        Point::new(row, column.rem_euclid(columns))
    }

    /// Every line that crosses an edge.
    pub fn wrapped_lines(self) -> Vec<Vec<Point>> {
        let (grid, mut lines) = (Grid::new(self.rows, self.columns), BTreeSet::new());
        for (start, way) in grid.points().flat_map(|start| DIRECTIONS.map(|way| (start, way))) {
            let cells = start.ray(way, self.line);
            if cells.clone().any(|cell| !grid.contains(cell)) {
                let line = |wrap| cells.clone().map(|cell| self.wrapped(cell, wrap)).collect();
                lines.extend([Wrap::Round, Wrap::Onward].map(line));
            }
        }
        let is_inside = |line: &Vec<Point>| line.iter().all(|&cell| grid.contains(cell));
        lines.into_iter().filter(|line| is_inside(line) && line.iter().all_unique()).collect()
    }

    /// Whether a player has a line on `grid` once its edges are joined.
    pub fn has_wrapped_line(self, grid: &Grid) -> bool {
        grid.starts().cartesian_product([Wrap::Round, Wrap::Onward]).any(|((start, way), wrap)| {
            start.ray(way, self.line).all(|p| grid.get(self.wrapped(p, wrap)) == grid.get(start))
        })
    }
}
