//! The board that all k-in-a-row games share.

use itertools::iproduct;

/// A player's mark. X moves first, and is black where stones have colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    X,
    O,
}

impl Mark {
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    /// 1 for X, who wants the highest score, and -1 for O.
    pub fn sign(self) -> i8 {
        if self == Self::X { 1 } else { -1 }
    }

    pub fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    pub fn letter(self) -> &'static str {
        match self {
            Self::X => "X",
            Self::O => "O",
        }
    }
}

/// A cell, counted from 0 at the top left. It may lie off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub row: i32,
    pub column: i32,
}

/// A step in rows and columns.
pub type Direction = (i32, i32);

/// Along a row, down a column, down the diagonal and down the anti-diagonal.
pub const DIRECTIONS: [Direction; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

impl Point {
    pub const fn new(row: i32, column: i32) -> Self {
        Self { row, column }
    }

    pub fn step(self, (down, right): Direction, times: i32) -> Self {
        Self::new(self.row + down * times, self.column + right * times)
    }

    /// This cell and those that follow it in `direction`, `length` in all.
    pub fn ray(self, direction: Direction, length: usize) -> impl Iterator<Item = Self> + Clone {
        (0..length as i32).map(move |n| self.step(direction, n))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    rows: usize,
    columns: usize,
    cells: Vec<Option<Mark>>,
}

impl Grid {
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, cells: vec![None; rows * columns] }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    fn index(&self, point: Point) -> Option<usize> {
        let (row, column) = (usize::try_from(point.row).ok()?, usize::try_from(point.column).ok()?);
        (row < self.rows && column < self.columns).then(|| row * self.columns + column)
    }

    pub fn contains(&self, point: Point) -> bool {
        self.index(point).is_some()
    }

    /// Whether `point` is an empty cell of the board.
    pub fn is_free(&self, point: Point) -> bool {
        self.contains(point) && self.get(point).is_none()
    }

    /// The mark at `point`; none when the cell is empty or off the board.
    pub fn get(&self, point: Point) -> Option<Mark> {
        self.cells[self.index(point)?]
    }

    /// Sets a cell, whatever the rules say. A point off the board is ignored.
    pub fn set(&mut self, point: Point, mark: Option<Mark>) {
        if let Some(index) = self.index(point) {
            self.cells[index] = mark;
        }
    }

    /// The board with `mark` on each of `cells`.
    pub fn with(&self, mark: Mark, cells: impl IntoIterator<Item = Point>) -> Self {
        let mut grid = self.clone();
        cells.into_iter().for_each(|cell| grid.set(cell, Some(mark)));
        grid
    }

    /// Every cell, row by row.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = Point> + Clone + use<> {
        let (rows, columns) = (self.rows as i32, self.columns as i32);
        (0..rows).flat_map(move |row| (0..columns).map(move |column| Point::new(row, column)))
    }

    /// The cells that hold `mark`, row by row.
    pub fn stones(&self, mark: Mark) -> impl Iterator<Item = Point> {
        self.points().filter(move |&point| self.get(point) == Some(mark))
    }

    /// Each stone with each direction, as the start of a possible line.
    pub fn starts(&self) -> impl Iterator<Item = (Point, Direction)> {
        let stones = self.points().filter(|&point| self.get(point).is_some());
        stones.flat_map(|point| DIRECTIONS.map(|way| (point, way)))
    }

    /// Whether a player has `marks` marks within `span` cells of a straight line.
    pub fn has_within(&self, marks: usize, span: usize) -> bool {
        self.starts().any(|(start, way)| {
            start.ray(way, span).filter(|&cell| self.get(cell) == self.get(start)).count() >= marks
        })
    }

    /// Where a mark that is dropped into `column` comes to rest: in row -1 if the column is full.
    pub fn landing(&self, column: i32) -> Point {
        let free =
            (0..self.rows as i32).take_while(|&row| self.get(Point::new(row, column)).is_none());
        Point::new(free.count() as i32 - 1, column)
    }

    pub fn count(&self, mark: Mark) -> usize {
        self.cells.iter().filter(|&&cell| cell == Some(mark)).count()
    }

    /// The marks of both players.
    pub fn marks(&self) -> usize {
        self.cells.iter().flatten().count()
    }

    pub fn is_full(&self) -> bool {
        self.cells.iter().all(Option::is_some)
    }

    /// The start and length of the unbroken run of `mark` through `point`, taking `point` itself
    /// to hold `mark`.
    pub fn run(&self, point: Point, direction: Direction, mark: Mark) -> (Point, usize) {
        let reach = |sign: i32| {
            (1..).take_while(|n| self.get(point.step(direction, sign * n)) == Some(mark)).count()
        };
        let behind = reach(-1);
        (point.step(direction, -(behind as i32)), behind + 1 + reach(1))
    }

    /// Every straight line of `length` cells on the board, direction by direction.
    pub fn lines(&self, length: usize) -> Vec<Vec<Point>> {
        let starts = iproduct!(DIRECTIONS, self.points());
        let inside =
            starts.filter(|&(way, start)| self.contains(start.step(way, length as i32 - 1)));
        inside.map(|(way, start)| start.ray(way, length).collect()).collect()
    }

    /// The board as one string a row, of `X`, `O` and `.`.
    pub fn sketch(&self) -> Vec<String> {
        let letter = |cell: &Option<Mark>| cell.map_or(".", Mark::letter);
        self.cells.chunks(self.columns.max(1)).map(|row| row.iter().map(letter).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_counts_match_the_known_ones() {
        assert_eq!(Grid::new(3, 3).lines(3).len(), 8);
        assert_eq!(Grid::new(6, 7).lines(4).len(), 69);
        assert_eq!(Grid::new(15, 15).lines(5).len(), 572);
    }
}
