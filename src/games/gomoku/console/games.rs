//! The games that are played: few, since each is a run of the program, and each with one point.

use itertools::{interleave, iproduct};

use crate::base::boards::wrap::Wrap;
use crate::base::boards::{DIRECTIONS, Direction, Game, Mark, Point};
use crate::base::draws::Draws;
use crate::games::gomoku::rules::{self, USUAL, USUAL_SIDE, touches_edge};

pub const SIDE: i32 = USUAL_SIDE as i32;
const LAST: i32 = SIDE - 1;
const CELLS: i32 = SIDE * SIDE;
const CROWDED_GAMES: usize = 6;

/// What a game is there to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// `last` is the place in the line of the stone that completes it.
    Five {
        last: usize,
        at_edge: bool,
    },
    Six,
    Four,
    /// Five stones on a line, with a gap.
    Broken,
    /// Five stones on a line, with one of the other player among them.
    Blocked,
    /// Five only for a program that goes on at the other side of the board.
    Wrapped,
    /// Five stones in a row, of both players.
    Mixed,
    Other,
}

#[derive(Clone, Debug)]
pub struct Script {
    pub moves: Vec<Point>,
    pub shape: Shape,
    pub direction: Direction,
    /// The stones to look at.
    pub stones: Vec<Point>,
}

impl Script {
    /// `mark` plays `stones`, the last of them last. The other plays far away, but for a block.
    fn new(shape: Shape, direction: Direction, mark: Mark, stones: Vec<Point>) -> Self {
        // A block stands on the third cell of the line.
        let mut others =
            Vec::from_iter((shape == Shape::Blocked).then(|| stones[0].step(direction, 2)));
        for _ in others.len()..stones.len() {
            others.extend(far_from(&[&stones[..], &others].concat()));
        }
        let (x, o) = if mark == Mark::X { (&stones, &others) } else { (&others, &stones) };
        let moves = interleave(x, o).take(2 * stones.len() - usize::from(mark == Mark::X));
        Self { moves: moves.copied().collect(), shape, direction, stones }
    }

    pub fn of(cells: &[(i32, i32)]) -> Self {
        Self::plain(cells.iter().map(|&(row, column)| Point::new(row, column)).collect())
    }

    /// Its moves without the last, which ends the game.
    pub fn but_last(self) -> Self {
        Self::plain(self.moves[..self.moves.len() - 1].to_vec())
    }

    pub fn plain(moves: Vec<Point>) -> Self {
        Self { moves, shape: Shape::Other, direction: (0, 0), stones: Vec::new() }
    }

    /// The position after the first `moves` moves.
    pub fn game(&self, moves: usize) -> Game {
        let mut game = rules::start(USUAL_SIDE);
        // A list that was cut down may go on after a win, and those moves do not count.
        let _ = self.moves.iter().take(moves).try_for_each(|&point| game.play(point));
        game
    }

    /// Who makes the last move.
    pub fn mover(&self) -> Mark {
        if self.moves.len() % 2 == 1 { Mark::X } else { Mark::O }
    }
}

fn cell(index: i32) -> Point {
    Point::new(index.div_euclid(SIDE), index.rem_euclid(SIDE))
}

/// A cell that touches no stone and no edge, where a move changes nothing for either player.
pub fn far_from(stones: &[Point]) -> Option<Point> {
    // 37 and 225 have no common factor, so this visits every cell.
    (1..=CELLS).map(|step| cell(step * 37 % CELLS)).find(|spare| {
        let is_far =
            |used: &Point| (used.row - spare.row).abs().max((used.column - spare.column).abs()) > 1;
        !touches_edge(&[*spare], USUAL_SIDE) && stones.iter().all(is_far)
    })
}

fn at(start: Point, direction: Direction, steps: &[i32]) -> Vec<Point> {
    steps.iter().map(|&step| start.step(direction, step)).collect()
}

fn five(start: Point, direction: Direction, mark: Mark, last: usize) -> Script {
    let mut stones = at(start, direction, &[0, 1, 2, 3, 4]);
    let at_edge = touches_edge(&stones, USUAL_SIDE);
    stones[last..].rotate_left(1);
    Script::new(Shape::Five { last, at_edge }, direction, mark, stones)
}

/// Two plain wins for each player, X first.
pub fn plain_wins() -> [Script; 4] {
    let [row, column, ..] = DIRECTIONS;
    [(row, Mark::X), (row, Mark::O), (column, Mark::X), (column, Mark::O)]
        .map(|(direction, mark)| five(Point::new(5, 4), direction, mark, 4))
}

/// A five from the first cell of the board; and the same, with O's first move on the last cell.
pub fn corners(direction: Direction) -> [Script; 2] {
    let plain = five(Point::new(0, 0), direction, Mark::X, 4);
    let mut both = plain.clone();
    both.moves[1] = Point::new(LAST, LAST);
    [plain, both]
}

/// In each direction: a five completed at each of its cells, one in each corner from both ends,
/// and a six.
pub fn wins() -> Vec<Script> {
    let mut scripts = Vec::new();
    for direction @ (down, right) in DIRECTIONS {
        let mut marks = [Mark::X, Mark::O].into_iter().cycle();
        let mut mark = || marks.next().unwrap_or(Mark::X);
        let middle = Point::new(5, 6);
        scripts.extend([4, 0, 1, 2, 3].map(|last| five(middle, direction, mark(), last)));
        for row in [0, LAST - 4 * down] {
            for column in [4 * (-right).max(0), LAST - 4 * right.max(0)] {
                let corner = Point::new(row, column);
                scripts.extend([0, 4].map(|last| five(corner, direction, mark(), last)));
                mark();
            }
        }
        let six = at(middle, direction, &[0, 1, 2, 4, 5, 3]);
        scripts.push(Script::new(Shape::Six, direction, mark(), six));
    }
    scripts
}

/// Games that nobody has won, though it may look so.
pub fn near_misses() -> Vec<Script> {
    let mixed = Script::plain(at(Point::new(7, 5), (0, 1), &[0, 1, 2, 3, 4]));
    let mut scripts = vec![Script { shape: Shape::Mixed, ..mixed }];
    for (index, direction @ (down, right)) in DIRECTIONS.into_iter().enumerate() {
        let (mark, middle) = (Mark::BOTH[index % 2], Point::new(5, 7));
        let line =
            |shape, mark, steps| Script::new(shape, direction, mark, at(middle, direction, steps));
        scripts.extend([
            line(Shape::Four, mark, &[0, 3, 1, 2]),
            line(Shape::Broken, mark.other(), &[0, 1, 5, 4, 3]),
            line(Shape::Broken, mark, &[0, 1, 5, 4, 2]),
            line(Shape::Blocked, mark, &[0, 1, 5, 4, 3]),
        ]);
        let (top, left) = (Point::new(0, 7), Point::new(7, 0));
        let edges = [
            (down != 0, top, 1, Wrap::Round),
            (right != 0, left, right, Wrap::Round),
            (right != 0, left, right, Wrap::Onward),
        ];
        for (_, edge, inward, wrap) in edges.into_iter().filter(|(crosses, ..)| *crosses) {
            for steps in [[-2, -1, 2, 1, 0], [2, 1, 0, -2, -1]] {
                let stones = steps.map(|n| USUAL.wrapped(edge.step(direction, n * inward), wrap));
                scripts.push(Script::new(Shape::Wrapped, direction, Mark::X, stones.into()));
            }
        }
    }
    // A count that is not reset between directions adds the arms of a cross together.
    let cross = [(6, 7), (8, 7), (7, 6), (7, 8), (6, 6), (8, 8), (6, 8), (8, 6), (7, 7)];
    scripts.push(Script::new(Shape::Other, (0, 0), Mark::X, Script::of(&cross).moves));
    scripts
}

/// Moves of which no two are near each other, to hear what a program says in an ordinary turn.
pub fn scattered() -> Script {
    Script::plain((1..LAST).map(|row| Point::new(row, 1 + 5 * row % 13)).collect())
}

/// A game that fills the board. Nobody wins, or else X does, with the very last stone.
pub fn full(won: bool) -> Script {
    // Pairs of stones that shift by two cells a row never make more than two in a line.
    let is_x = |point: &Point| (point.column + 2 * point.row) % 4 < 2;
    let (mut first, mut second): (Vec<_>, Vec<_>) = (0..CELLS).map(cell).partition(is_x);
    if won {
        // X gets the first six cells of the top row, and O two of X's in the bottom row.
        let (bottom, taken) =
            (first.split_off(first.len() - 2), second.drain(..2).collect::<Vec<_>>());
        first.extend(taken);
        second.extend(bottom.iter().take(1).copied().chain([first.swap_remove(60)]));
        first.insert(0, bottom[1]);
    }
    let mut moves: Vec<Point> = interleave(first, second).collect();
    if let Some(index) = moves.iter().position(|&point| won && point == Point::new(0, 2)) {
        moves.swap(index, CELLS as usize - 1);
    }
    Script::plain(moves)
}

/// Seeded games in a small part of the board, where lines soon touch and cross.
pub fn crowded(seed: u64) -> impl Iterator<Item = Script> {
    const PART: i32 = 7;
    let mut draws = Draws::new(seed);
    (0..CROWDED_GAMES).map(move |_| {
        let [top, left] = [0; 2].map(|_| draws.below((SIDE - PART + 1) as usize) as i32);
        let mut script = Script::of(&Vec::from_iter(iproduct!(top..top + PART, left..left + PART)));
        draws.shuffle(&mut script.moves);
        let mut game = rules::start(USUAL_SIDE);
        script.moves.retain(|&point| game.play(point).is_ok());
        script
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::boards::game::Ending;

    fn ending(script: &Script) -> Option<Ending> {
        let mut game = rules::start(USUAL_SIDE);
        script.moves.iter().for_each(|&point| game.play(point).unwrap());
        game.ending()
    }

    #[test]
    fn every_script_is_legal_and_ends_as_it_is_meant_to() {
        for script in wins().iter().chain(&plain_wins()).chain([&full(true)]) {
            assert_eq!(ending(script), Some(Ending::Won(script.mover())), "{script:?}");
        }
        for script in near_misses().iter().chain([&scattered()]) {
            assert_eq!(ending(script), None, "{script:?}");
        }
        assert_eq!(ending(&full(false)), Some(Ending::Draw));
        assert_eq!(full(true).moves.len(), 225);
    }
}
