//! Boards of a k-in-a-row game that is too large to try in full.

use super::positions::Shape;
use super::{Grid, Mark, Point};
use crate::base::draws::Draws;

/// Games that are played toward a full board.
const LONG_GAMES: usize = 60;

/// For both players: every line, every line with a cell empty or blocked, every line that wraps
/// round an edge, and the ends of long games. Play reaches each of them.
pub fn telling(shape: Shape, draws: &mut Draws) -> Vec<Grid> {
    let mut games = vec![Vec::new()];
    for mark in Mark::BOTH {
        let owned = |line: &[Point]| line.iter().map(|&point| (point, mark)).collect::<Vec<_>>();
        for line in Grid::new(shape.rows, shape.columns).lines(shape.line) {
            games.extend(shape.steered_game(&owned(&line), &[], draws));
            for gap in 0..line.len() {
                let mut targets = owned(&line);
                targets[gap].1 = mark.other();
                games.extend(shape.steered_game(&targets, &[], draws));
                targets.remove(gap);
                games.extend(shape.steered_game(&targets, &line[gap..=gap], draws));
            }
        }
        for line in shape.wrapped_lines() {
            games.extend(shape.steered_game(&owned(&line), &[], draws));
        }
    }
    games.extend((0..LONG_GAMES).map(|_| shape.random_game(draws, true)));
    games.iter().map(|moves| shape.after(moves).grid().clone()).collect()
}

/// The end of a random game, or any moment in it.
pub fn random(shape: Shape, draws: &mut Draws) -> Grid {
    let moves = shape.random_game(draws, false);
    let played = if draws.below(2) == 0 { moves.len() } else { draws.below(moves.len()) };
    shape.after(&moves[..played]).grid().clone()
}

/// Boards that play reaches, with one mark or a pair of marks fewer.
pub fn smaller(shape: Shape, grid: &Grid) -> Vec<Grid> {
    let [xs, os] = Mark::BOTH.map(|mark| Vec::from_iter(grid.stones(mark)));
    let singles = xs.iter().chain(&os).map(|&point| vec![point]);
    // On a crowded board, each X is paired with a few of the Os only.
    let partners = (400 / xs.len().max(1)).clamp(1, os.len().max(1));
    let pairs = xs.iter().enumerate().flat_map(|(place, &x)| {
        os.iter().cycle().skip(place).take(partners).map(move |&o| vec![x, o])
    });
    let without = |mut points: Vec<Point>| {
        let mut grid = grid.clone();
        points.sort();
        for point in points {
            let above = if shape.gravity { point.row } else { 0 };
            for cell in (0..above).map(|n| point.step((-1, 0), n)) {
                grid.set(cell, grid.get(cell.step((-1, 0), 1)));
            }
            grid.set(point.step((-1, 0), above), None);
        }
        grid
    };
    singles.chain(pairs).map(without).filter(|grid| shape.moves_to(grid).is_ok()).collect()
}
