//! Tic-tac-toe as a small value, with every reachable board and its solution.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::base::boards::{Grid, Mark, Point, Shape};

pub const SHAPE: Shape = Shape::square(3, 3);

/// Three rows, three columns, the diagonal and the anti-diagonal. Cells count row by row.
pub const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Board(pub [Option<Mark>; 9]);

pub fn point(cell: usize) -> Point {
    Point::new(cell as i32 / 3, cell as i32 % 3)
}

impl Board {
    /// The top left three by three cells of `grid`.
    pub fn from_grid(grid: &Grid) -> Self {
        Self(std::array::from_fn(|cell| grid.get(point(cell))))
    }

    pub fn grid(self) -> Grid {
        let mut grid = Grid::new(3, 3);
        (0..9).for_each(|cell| grid.set(point(cell), self.0[cell]));
        grid
    }

    pub fn marks(self) -> usize {
        self.0.iter().flatten().count()
    }

    pub fn turn(self) -> Mark {
        if self.marks().is_multiple_of(2) { Mark::X } else { Mark::O }
    }

    pub fn empty_cells(self) -> impl Iterator<Item = usize> {
        (0..9).filter(move |&cell| self.0[cell].is_none())
    }

    /// The board after the player to move takes `cell`.
    pub fn after(mut self, cell: usize) -> Self {
        self.0[cell] = Some(self.turn());
        self
    }

    /// Who holds all of `line`.
    pub fn owner(self, [a, b, c]: [usize; 3]) -> Option<Mark> {
        self.0[a].filter(|_| self.0[a] == self.0[b] && self.0[b] == self.0[c])
    }

    pub fn winning_line(self) -> Option<[usize; 3]> {
        LINES.into_iter().find(|&line| self.owner(line).is_some())
    }

    pub fn winner(self) -> Option<Mark> {
        LINES.into_iter().find_map(|line| self.owner(line))
    }

    pub fn is_over(self) -> bool {
        self.marks() == 9 || self.winner().is_some()
    }

    /// 1 when X has won, -1 when O has, and otherwise 0.
    pub fn utility(self) -> i8 {
        self.winner().map_or(0, Mark::sign)
    }

    /// The utility at the end of perfect play from this reachable board.
    pub fn value(self) -> i8 {
        VALUES[self.code()]
    }

    /// Every move that keeps the board's value; none when the game is over.
    pub fn best_cells(self) -> impl Iterator<Item = usize> {
        let open = !self.is_over();
        self.empty_cells().filter(move |&cell| open && self.after(cell).value() == self.value())
    }

    fn code(self) -> usize {
        self.0.iter().fold(0, |code, cell| code * 3 + cell.map_or(0, |mark| mark as usize + 1))
    }
}

/// Every board that legal play reaches: fewest marks first, then nearest the top left.
pub static REACHABLE: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let mut boards = Vec::new();
    let mut level = BTreeSet::from([Board::default()]);
    while !level.is_empty() {
        boards.extend(level.iter().rev());
        let open = level.into_iter().filter(|board| !board.is_over());
        level = open.flat_map(|board| board.empty_cells().map(move |c| board.after(c))).collect();
    }
    boards
});

static VALUES: LazyLock<Vec<i8>> = LazyLock::new(|| {
    let mut values = vec![0; 3_usize.pow(9)];
    for board in REACHABLE.iter().rev() {
        let next = board.empty_cells().map(|cell| values[board.after(cell).code()]);
        let best = if board.turn() == Mark::X { next.max() } else { next.min() };
        values[board.code()] = best.filter(|_| !board.is_over()).unwrap_or(board.utility());
    }
    values
});

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::boards::game::{Ending, Game};

    #[test]
    fn board_counts_match_the_published_ones() {
        let over =
            |winner| REACHABLE.iter().filter(|b| b.is_over() && b.winner() == winner).count();
        assert_eq!(REACHABLE.len(), 5478);
        assert_eq!([over(Some(Mark::X)), over(Some(Mark::O)), over(None)], [626, 316, 16]);
    }

    /// Counts the games, and checks on the way that both engines agree.
    fn games(board: Board, game: &Game) -> usize {
        let ending = board.is_over().then(|| board.winner().map_or(Ending::Draw, Ending::Won));
        assert_eq!(game.ending(), ending);
        if board.is_over() {
            return 1;
        }
        let after = |cell| {
            let mut next = game.clone();
            next.play(point(cell)).unwrap();
            games(board.after(cell), &next)
        };
        board.empty_cells().map(after).sum()
    }

    #[test]
    fn there_are_255168_games() {
        assert_eq!(games(Board::default(), &SHAPE.start()), 255_168);
    }

    #[test]
    fn only_the_centre_answers_a_corner() {
        assert_eq!(Board::default().best_cells().count(), 9);
        assert_eq!(Board::default().after(0).best_cells().collect::<Vec<_>>(), [4]);
    }
}
