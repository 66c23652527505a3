//! Positions of any k-in-a-row game: which ones play can reach, and games that reach a chosen one.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::game::Game;
use super::grid::{DIRECTIONS, Grid, Mark, Point};
use crate::base::draws::Draws;

/// How often a steered game is begun again before its target counts as out of reach.
const ATTEMPTS: usize = 60;

/// Dead ends after which a board with gravity counts as one that no game reaches.
const MOST_DEAD_ENDS: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub rows: usize,
    pub columns: usize,
    /// The marks in a line that win.
    pub line: usize,
    /// Marks fall to the lowest free cell.
    pub gravity: bool,
}

/// Why no game reaches a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impossible {
    /// The players cannot have taken turns, with X first.
    Counts,
    /// Play went on after this player had won.
    AfterWin(Mark),
    /// No order of moves stacks the marks like this.
    Stacking,
}

impl Shape {
    pub const fn square(side: usize, line: usize) -> Self {
        Self { rows: side, columns: side, line, gravity: false }
    }

    fn is_open(self, grid: &Grid, point: Point) -> bool {
        let below = point.step((1, 0), 1);
        let rests = !self.gravity || !grid.contains(below) || grid.get(below).is_some();
        rests && grid.get(point).is_none()
    }

    fn open_cells(self, grid: &Grid) -> Vec<Point> {
        grid.points().filter(|&point| self.is_open(grid, point)).collect()
    }

    /// The cells that can be taken: row by row, or under gravity column by column.
    pub fn moves_on(self, grid: &Grid) -> Vec<Point> {
        let mut cells = self.open_cells(grid);
        cells.sort_by_key(|cell| if self.gravity { cell.column } else { 0 });
        cells
    }

    /// The first winning line of `mark`.
    pub fn line_of(self, grid: &Grid, mark: Mark) -> Option<Vec<Point>> {
        grid.stones(mark).cartesian_product(DIRECTIONS).find_map(|(point, way)| {
            let (start, length) = grid.run(point, way, mark);
            (length >= self.line).then(|| start.ray(way, length).collect())
        })
    }

    /// Every board that play reaches, fewest marks first, unless there are more than `most`.
    pub fn reachable(self, most: usize) -> Option<Vec<Grid>> {
        let mut boards = vec![self.start().grid().clone()];
        let (mut level, mut seen) = (vec![self.start()], BTreeSet::new());
        while !level.is_empty() {
            for game in std::mem::take(&mut level) {
                for point in self.open_cells(game.grid()) {
                    let mut next = game.clone();
                    if next.play(point).is_ok() && seen.insert(next.grid().clone()) {
                        boards.push(next.grid().clone());
                        level.push(next);
                    }
                }
                if boards.len() > most {
                    return None;
                }
            }
        }
        Some(boards)
    }

    /// Moves that lead to `grid`.
    pub fn moves_to(self, grid: &Grid) -> Result<Vec<Point>, Impossible> {
        let last = match grid.count(Mark::X).checked_sub(grid.count(Mark::O)) {
            Some(0) => Mark::O,
            Some(1) => Mark::X,
            _ => return Err(Impossible::Counts),
        };
        if self.line_of(grid, last.other()).is_some() {
            return Err(Impossible::AfterWin(last.other()));
        }
        let won = self.line_of(grid, last).is_some();
        let stuck = if won { Impossible::AfterWin(last) } else { Impossible::Stacking };
        self.take_back(&mut grid.clone(), last, won, &mut BTreeSet::new()).ok_or(stuck)
    }

    fn take_back(
        self,
        grid: &mut Grid,
        last: Mark,
        won: bool,
        dead_ends: &mut BTreeSet<Grid>,
    ) -> Option<Vec<Point>> {
        let stones: Vec<Point> = grid.stones(last).collect();
        if stones.is_empty() {
            return Some(Vec::new());
        } else if dead_ends.len() > MOST_DEAD_ENDS {
            return None;
        }
        for point in stones.into_iter().rev() {
            let covered = self.gravity && grid.get(point.step((1, 0), -1)).is_some();
            grid.set(point, None);
            let fits = !covered && self.is_open(grid, point) && !dead_ends.contains(grid);
            if fits && !(won && self.line_of(grid, last).is_some()) {
                if let Some(mut moves) = self.take_back(grid, last.other(), false, dead_ends) {
                    moves.push(point);
                    return Some(moves);
                }
                dead_ends.insert(grid.clone());
            }
            grid.set(point, Some(last));
        }
        None
    }

    /// A game of random moves to its end. A `patient` one makes no line while it need not.
    pub fn random_game(self, draws: &mut Draws, patient: bool) -> Vec<Point> {
        let (mut game, mut moves) = (self.start(), Vec::new());
        while game.ending().is_none() {
            let mut cells = self.open_cells(game.grid());
            draws.shuffle(&mut cells);
            let quiet = |cell: &&Point| patient && game.line_through(**cell, game.turn()).is_none();
            let point = *cells.iter().find(quiet).unwrap_or(&cells[0]);
            moves.extend(game.play(point).is_ok().then_some(point));
        }
        moves
    }

    /// A short game in which each of the `targets` gets its mark, in their order as far as
    /// gravity allows, and nobody wins before that. Other moves keep out of `spared`.
    pub fn steered_game(
        self,
        targets: &[(Point, Mark)],
        spared: &[Point],
        draws: &mut Draws,
    ) -> Option<Vec<Point>> {
        (0..ATTEMPTS).find_map(|_| {
            let (mut game, mut moves, mut left) = (self.start(), Vec::new(), targets.to_vec());
            while !left.is_empty() {
                let (grid, turn) = (game.grid(), game.turn());
                let quiet = |point: Point| game.line_through(point, turn).is_none();
                let ready = |&(point, mark): &(Point, Mark)| {
                    mark == turn && self.is_open(grid, point) && (left.len() == 1 || quiet(point))
                };
                let point = match left.iter().position(ready) {
                    Some(index) => left.remove(index).0,
                    None => {
                        self.filler(grid, &left, draws, |p| !spared.contains(&p) && quiet(p))?
                    }
                };
                game.play(point).ok()?;
                moves.push(point);
            }
            Some(moves)
        })
    }

    /// An `allowed` move that is no target; under gravity, mostly one that builds up to a target.
    fn filler(
        self,
        grid: &Grid,
        targets: &[(Point, Mark)],
        draws: &mut Draws,
        allowed: impl Fn(Point) -> bool,
    ) -> Option<Point> {
        let count = self.rows * self.columns;
        let start = draws.below(count);
        let cell = |n: usize| Point::new((n / self.columns) as i32, (n % self.columns) as i32);
        let cells = (start..start + count).map(|n| cell(n % count));
        let is_spare = |point| targets.iter().all(|&(target, _)| target != point);
        let mut cells = cells.filter(|&p| self.is_open(grid, p) && is_spare(p) && allowed(p));
        let supports = |point: &Point| targets.iter().any(|(t, _)| t.column == point.column);
        let helpful = self.gravity && draws.below(4) > 0;
        helpful.then(|| cells.clone().find(supports)).flatten().or_else(|| cells.next())
    }

    /// The board after `moves`, which are legal.
    pub fn after(self, moves: &[Point]) -> Game {
        let mut game = self.start();
        for &point in moves {
            let played = game.play(point);
            debug_assert!(played.is_ok());
        }
        game
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CONNECT_FOUR: Shape = Shape { rows: 6, columns: 7, line: 4, gravity: true };

    #[test]
    fn positions_are_counted_as_published() {
        let count = |shape: Shape| shape.reachable(6000).map(|boards| boards.len());
        assert_eq!(count(Shape::square(3, 3)), Some(5478));
        assert_eq!(count(Shape { rows: 3, columns: 3, ..CONNECT_FOUR }), Some(869));
        assert_eq!(count(CONNECT_FOUR), None);
    }

    #[test]
    fn searching_back_finds_the_same_boards_as_playing_on() {
        for gravity in [false, true] {
            let shape = Shape { gravity, ..Shape::square(3, 3) };
            let reachable: BTreeSet<Grid> = shape.reachable(6000).unwrap().into_iter().collect();
            for code in 0..3_usize.pow(9) {
                let mut grid = Grid::new(3, 3);
                for (place, point) in grid.points().enumerate() {
                    let digit = code / 3_usize.pow(place as u32) % 3;
                    grid.set(point, [None, Some(Mark::X), Some(Mark::O)][digit]);
                }
                let replayed =
                    shape.moves_to(&grid).map(|moves| shape.after(&moves).grid().clone());
                assert_eq!(replayed.ok().as_ref(), reachable.get(&grid));
            }
        }
    }

    #[test]
    fn either_player_is_steered_to_every_line_of_connect_four() {
        let mut draws = Draws::new(0);
        for line in Grid::new(6, 7).lines(4) {
            for mark in [Mark::X, Mark::O] {
                let targets: Vec<_> = line.iter().map(|&point| (point, mark)).collect();
                let moves = CONNECT_FOUR.steered_game(&targets, &[], &mut draws).unwrap();
                let grid = CONNECT_FOUR.after(&moves).grid().clone();
                assert!(line.iter().all(|&point| grid.get(point) == Some(mark)));
                assert!(CONNECT_FOUR.moves_to(&grid).is_ok());
            }
        }
    }
}
