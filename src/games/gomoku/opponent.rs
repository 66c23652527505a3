//! The engine that `grader play` puts against a person.

use super::rules::FIVE;
use crate::base::boards::{DIRECTIONS, Direction, Game, Mark, Point, best_move};
use crate::base::draws::Draws;

/// What a stone is worth by the threat that it makes. Each outweighs any sum of the lesser ones.
const FIVE_MADE: u64 = 100_000_000;
const TWO_FOURS: u64 = 10_000_000;
const FOUR_AND_THREE: u64 = 1_000_000;
const TWO_THREES: u64 = 100_000;

/// What a stretch of five cells without the other's stones is worth, by the stones in it.
const STRETCH: [u64; FIVE + 1] = [0, 1, 8, 60, 150, 0];

/// The move that makes or stops the greatest threat. None when renju forbids every cell.
pub fn choose(game: &Game, draws: &mut Draws) -> Option<Point> {
    let (grid, own) = (game.grid(), game.turn());
    let (rows, columns) = (grid.rows() as i32, grid.columns() as i32);
    let score = |point: Point| {
        let off_centre = (2 * point.row + 1 - rows).abs() + (2 * point.column + 1 - columns).abs();
        // A threat of one's own comes a move sooner than the same threat of the other.
        let threats = 3 * worth(game, point, own) + 2 * worth(game, point, own.other());
        (point, threats * 4 + u64::from(off_centre <= 2))
    };
    best_move(game.legal_moves().map(score), draws)
}

fn worth(game: &Game, point: Point, mark: Mark) -> u64 {
    if game.line_through(point, mark).is_some() {
        return FIVE_MADE;
    }
    let lines = DIRECTIONS.map(|direction| stretches(game, point, direction, mark));
    let fours: u64 = lines.iter().map(|counts| counts[4]).sum();
    let threes = lines.iter().filter(|counts| counts[4] == 0 && counts[3] >= 2).count();
    let fork = match (fours, threes) {
        (2.., _) => TWO_FOURS,
        (1, 1..) => FOUR_AND_THREE,
        (0, 2..) => TWO_THREES,
        _ => 0,
    };
    fork + lines.iter().flat_map(|line| line.iter().zip(STRETCH).map(|(n, w)| n * w)).sum::<u64>()
}

/// How many open stretches of five through `point` would hold each number of stones.
fn stretches(game: &Game, point: Point, direction: Direction, mark: Mark) -> [u64; FIVE + 1] {
    let (grid, mut counts) = (game.grid(), [0; FIVE + 1]);
    for start in 1 - FIVE as i32..=0 {
        let cells = point.step(direction, start).ray(direction, FIVE);
        if cells.clone().all(|cell| grid.contains(cell) && grid.get(cell) != Some(mark.other())) {
            counts[1 + cells.filter(|&cell| grid.get(cell).is_some()).count()] += 1;
        }
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::boards::game::Ending;
    use crate::games::gomoku::{VARIANT, rules};

    /// The column that O plays in row 7, given X's stones in that row and O's own in row 2.
    fn reply(x: &[i32], o: &[i32]) -> Point {
        let x = x.iter().map(|&column| (Point::new(7, column), Mark::X));
        let o = o.iter().map(|&column| (Point::new(2, column), Mark::O));
        let game = rules::start(15).set_up(&x.chain(o).collect::<Vec<_>>(), Mark::O);
        choose(&game, &mut Draws::new(0)).unwrap()
    }

    #[test]
    fn the_engine_wins_before_it_blocks_and_blocks_before_it_builds() {
        assert_eq!(reply(&[0, 1, 2, 3], &[0, 1, 2, 3]), Point::new(2, 4));
        assert_eq!(reply(&[0, 1, 3, 4], &[5, 6, 7]), Point::new(7, 2));
        assert_eq!(reply(&[5, 6, 7], &[5, 6, 7]).row, 2);
        assert!([Point::new(7, 4), Point::new(7, 8)].contains(&reply(&[5, 6, 7], &[5, 6])));
    }

    #[test]
    fn the_engine_beats_random_play_under_every_rule() {
        for (rule, seed) in VARIANT.rules.iter().cycle().zip(0..6) {
            let engine = if seed % 2 == 0 { Mark::X } else { Mark::O };
            let (mut game, mut draws) = (rules::start(15).with_rule(rule), Draws::new(seed));
            while game.ending().is_none() {
                let point = match game.turn() == engine {
                    true => choose(&game, &mut draws),
                    false => best_move(game.legal_moves().map(|point| (point, 0)), &mut draws),
                };
                game.play(point.unwrap()).unwrap();
            }
            assert_eq!(game.ending(), Some(Ending::Won(engine)));
        }
    }
}
