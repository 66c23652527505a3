//! Wrong ways to look for three in a line, as the tests that each of them makes.

use std::sync::LazyLock;

use super::mistakes::transposed;
use crate::base::boards::Mark;
use crate::games::tictactoe::rules::{Board, LINES};

/// When these cells hold one mark, the content of another cell is taken for the winner.
#[derive(Clone, Copy)]
struct Test {
    cells: [usize; 3],
    answer: usize,
}

pub struct Search {
    pub id: &'static str,
    tests: Vec<Test>,
}

impl Search {
    /// The winners that it can give, as it may make its tests in any order.
    pub fn winners(&self, board: Board) -> Vec<Option<Mark>> {
        let hits = self.tests.iter().filter(|test| board.owner(test.cells).is_some());
        let winners: Vec<_> = hits.map(|test| board.0[test.answer]).collect();
        if winners.is_empty() { vec![None] } else { winners }
    }
}

const ROWS: &[usize] = &[0, 1, 2];
const COLUMNS: &[usize] = &[3, 4, 5];
const DIAGONAL: &[usize] = &[6];
const ANTI_DIAGONAL: &[usize] = &[7];

/// The lines that a search leaves out, as indices into `LINES`.
const MISSED: [(&str, &[usize]); 22] = [
    ("rows-only", &[3, 4, 5, 6, 7]),
    ("misses-diagonals", &[6, 7]),
    ("misses-main-diagonal", DIAGONAL),
    ("misses-anti-diagonal", ANTI_DIAGONAL),
    ("misses-rows", ROWS),
    ("misses-rows", &[0, 1, 2, 6, 7]),
    ("misses-columns", COLUMNS),
    ("gives-up-too-early", &[1, 2, 3, 4, 5, 6, 7]),
    ("gives-up-too-early", &[1, 2, 4, 5, 6, 7]),
    ("gives-up-too-early", &[4, 5, 6, 7]),
    ("gives-up-too-early", &[1, 2, 4, 5]),
    ("misses-a-row", &[0]),
    ("misses-a-row", &[1]),
    ("misses-a-row", &[2]),
    ("misses-a-row", &[1, 2]),
    ("misses-a-column", &[3]),
    ("misses-a-column", &[4]),
    ("misses-a-column", &[5]),
    ("misses-a-column", &[4, 5]),
    ("misses-a-row-and-column", &[0, 3]),
    ("misses-a-row-and-column", &[1, 4]),
    ("misses-a-row-and-column", &[2, 5]),
];

pub static SEARCHES: LazyLock<Vec<Search>> = LazyLock::new(|| {
    let right = |line: usize| Test { cells: LINES[line], answer: LINES[line][0] };
    let without = |missed: &[usize]| (0..8).filter(|l| !missed.contains(l)).map(right).collect();
    let mut searches = Vec::from(MISSED.map(|(id, lines)| Search { id, tests: without(lines) }));
    for group in [ROWS, COLUMNS, DIAGONAL, ANTI_DIAGONAL, &[0, 1, 2, 3, 4, 5, 6, 7]] {
        let mut add = |id, change: &dyn Fn(Test) -> Test| {
            let test = |line| if group.contains(&line) { change(right(line)) } else { right(line) };
            searches.push(Search { id, tests: (0..8).map(test).collect() });
        };
        for (place, other) in [(0, 1), (1, 2), (2, 0)] {
            add("two-in-a-line-wins", &|Test { mut cells, .. }| {
                cells[place] = cells[other];
                Test { cells, answer: cells[place] }
            });
        }
        // Row and column swapped in the answer, or one fixed cell for the whole group.
        add("returns-wrong-cell", &|test| Test { answer: transposed(test.answer), ..test });
        for cell in 0..9 {
            add("returns-wrong-cell", &|test| Test { answer: cell, ..test });
            for place in (0..3).filter(|_| group.len() == 1 && !LINES[group[0]].contains(&cell)) {
                add("wrong-cell-in-diagonal", &|Test { mut cells, .. }| {
                    cells[place] = cell;
                    Test { cells, answer: cell }
                });
            }
        }
    }
    searches
});
