//! The matches that a Gomoku class is put through.

use itertools::{interleave, iproduct};

use super::{Match, Watch};
use crate::base::Result;
use crate::base::boards::{Grid, Mark, Point, Shape};
use crate::base::draws::Draws;
use crate::games::gomoku::rules::{self, FIVE, USUAL, USUAL_SIDE, touches_edge};
use crate::spec::fixture::{self, BoardCase, Fixture};

/// The matches for a seed, and whether they can tell one mistake from another.
type Set = (fn(u64) -> Vec<Match>, bool);

pub const SETS: [(&str, Set); 9] = [
    ("fives", (fives, true)),
    ("moves", (moves, true)),
    ("sixes", (sixes, true)),
    ("near-misses", (near_misses, true)),
    ("sizes", (sizes, true)),
    ("games", (games, false)),
    ("two-games", (two_games, true)),
    ("off-board", (off_board, true)),
    ("after-win", (after_win, true)),
];

fn single(side: usize, moves: impl IntoIterator<Item = Point>, watch: Watch) -> Match {
    Match { sizes: vec![Some(side)], moves: moves.into_iter().map(|p| (0, p)).collect(), watch }
}

fn lines(side: usize, length: usize) -> Vec<Vec<Point>> {
    Grid::new(side, side).lines(length)
}

/// A game in which the player with this `number`, counted round and round, takes the cells of
/// `line`, with the one at `last` last.
fn taking(
    side: usize,
    line: &[Point],
    number: usize,
    last: usize,
    draws: &mut Draws,
) -> Option<Match> {
    let mut targets: Vec<_> = line.iter().map(|&point| (point, Mark::BOTH[number % 2])).collect();
    targets[last..].rotate_left(1);
    Some(single(side, Shape::square(side, FIVE).steered_game(&targets, &[], draws)?, Watch::End))
}

/// Every five for both players, completed from each of its cells.
fn fives(seed: u64) -> Vec<Match> {
    let draws = &mut Draws::new(seed);
    let all = iproduct!(lines(USUAL_SIDE, FIVE), 0..2, (0..FIVE).rev());
    all.filter_map(|(line, player, last)| taking(USUAL_SIDE, &line, player, last, draws)).collect()
}

/// Every six, and some lines of up to nine, each made by a stone that joins two shorter ones.
fn sixes(seed: u64) -> Vec<Match> {
    let (draws, mut all) = (&mut Draws::new(seed), Vec::new());
    for length in FIVE + 1..2 * FIVE {
        let step = if length == FIVE + 1 { 1 } else { 7 };
        for (number, line) in lines(USUAL_SIDE, length).iter().step_by(step).enumerate() {
            let last = length - FIVE + number / 2 % (2 * FIVE - length);
            all.extend(taking(USUAL_SIDE, line, number, last, draws));
        }
    }
    all
}

/// No five: every four, every line of six with an empty or a blocked cell inside, and every line
/// that wraps round an edge.
fn near_misses(seed: u64) -> Vec<Match> {
    let (draws, mut all) = (&mut Draws::new(seed), Vec::new());
    for (number, line) in lines(USUAL_SIDE, FIVE - 1).iter().enumerate() {
        all.extend(taking(USUAL_SIDE, line, number, number / 2 % line.len(), draws));
    }
    for (number, line) in lines(USUAL_SIDE, FIVE + 1).iter().enumerate() {
        let (mark, gap) = (Mark::BOTH[number % 2], 1 + number / 2 % (FIVE - 1));
        let mut targets: Vec<(Point, Mark)> = line.iter().map(|&point| (point, mark)).collect();
        targets.remove(gap);
        draws.shuffle(&mut targets);
        let broken = USUAL.steered_game(&targets, line, draws);
        targets.insert(0, (line[gap], mark.other()));
        let games = broken.into_iter().chain(USUAL.steered_game(&targets, line, draws));
        all.extend(games.map(|moves| single(USUAL_SIDE, moves, Watch::End)));
    }
    for (number, line) in USUAL.wrapped_lines().iter().enumerate() {
        // Only an index that goes below zero wraps in Python, so the last stone must be tried
        // at both ends.
        for last in [0, FIVE - 1] {
            all.extend(taking(USUAL_SIDE, line, number, last, draws));
        }
    }
    all
}

/// A new game, a first move on every cell, and short games with taken cells in between.
fn moves(seed: u64) -> Vec<Match> {
    let draws = &mut Draws::new(seed);
    let new = |size| Match { sizes: vec![size], moves: Vec::new(), watch: Watch::All };
    let mut all = vec![new(Some(USUAL_SIDE)), new(None)];
    all.extend(USUAL.start().legal_moves().map(|point| single(USUAL_SIDE, [point], Watch::Turns)));
    for length in (1..=6).flat_map(|length| [length; 4]) {
        let mut moves = USUAL.random_game(draws, true)[..=length].to_vec();
        moves.insert(length, moves[draws.below(length)]);
        all.push(single(USUAL_SIDE, moves, Watch::All));
    }
    all
}

/// Boards from 1 to 25 wide: new, with fives along their edges, and played to the end.
fn sizes(seed: u64) -> Vec<Match> {
    let (draws, mut all) = (&mut Draws::new(seed), Vec::new());
    for side in [1, 3, 4, 5, 6, 7, 9, 10, 14, 16, 19, 25] {
        all.push(single(side, [], Watch::All));
        let touching = lines(side, FIVE).into_iter().filter(|line| touches_edge(line, side));
        for (number, line) in touching.step_by(side.div_ceil(7)).enumerate() {
            all.extend(taking(side, &line, number, number % FIVE, draws));
        }
        if side < 10 {
            let moves = Shape::square(side, FIVE).random_game(draws, true);
            all.push(single(side, moves, Watch::Turns));
        }
    }
    all
}

/// Whole games of random moves, with a taken cell now and then.
fn games(seed: u64) -> Vec<Match> {
    let draws = &mut Draws::new(seed);
    let game = |number: usize| {
        let mut moves = USUAL.random_game(draws, number % 10 == 9);
        for place in (1..moves.len()).step_by(17).rev() {
            moves.insert(place, moves[draws.below(place)]);
        }
        single(USUAL_SIDE, moves, Watch::Turns)
    };
    (0..40).map(game).collect()
}

/// Games by themselves, and then the same games two at a time.
fn two_games(seed: u64) -> Vec<Match> {
    let draws = &mut Draws::new(seed);
    let mut alone = Vec::new();
    for (number, side) in [USUAL_SIDE, USUAL_SIDE, 7, 9].into_iter().enumerate() {
        let game = taking(side, &lines(side, FIVE)[number], number, FIVE - 1, draws);
        alone.extend(game.map(|game| Match { watch: Watch::All, ..game }));
    }
    let together = alone.iter().zip(alone.iter().cycle().skip(1)).map(|(a, b)| {
        let moves =
            interleave(a.moves.clone(), b.moves.iter().map(|&(_, point)| (1, point))).collect();
        Match { sizes: vec![a.sizes[0], b.sizes[0]], moves, watch: Watch::All }
    });
    let together: Vec<Match> = together.collect();
    [alone, together].concat()
}

/// A move just off each edge and far off it, by either player, and then a legal one.
fn off_board(_: u64) -> Vec<Match> {
    let (first, next, mut all) = (Point::new(3, 3), Point::new(2, 4), Vec::new());
    for side in [USUAL_SIDE as i32, 7] {
        let numbers = [0, -1, side - 1, side, side + 1, -2, -side, -side - 1, 100];
        let cells = iproduct!(numbers, numbers).map(|(row, column)| Point::new(row, column));
        for off in cells.filter(|p| ![p.row, p.column].iter().all(|n| (0..side).contains(n))) {
            all.push(single(side as usize, [off, next], Watch::Turns));
            all.push(single(side as usize, [first, off, next], Watch::Turns));
        }
    }
    all
}

/// Two more moves after a win by either player.
fn after_win(seed: u64) -> Vec<Match> {
    let (draws, mut all) = (&mut Draws::new(seed), Vec::new());
    for (number, line) in lines(USUAL_SIDE, FIVE).iter().step_by(29).enumerate() {
        let Some(mut won) = taking(USUAL_SIDE, line, number, FIVE - 1, draws) else {
            continue;
        };
        let grid = won.after(0, usize::MAX).0.grid().clone();
        won.moves.extend(grid.points().filter(|&p| grid.get(p).is_none()).take(2).map(|p| (0, p)));
        all.push(Match { watch: Watch::Turns, ..won });
    }
    all
}

pub fn listed(fixtures: &[Fixture]) -> Result<Vec<Match>> {
    fixture::cases(fixtures, |case: BoardCase| {
        Ok(single(case.rows(), case.moves(rules::shape(case.rows())?)?, Watch::Turns))
    })
}

/// `played` cut short, or with moves left out in such a way that the others keep their players.
pub fn shorter(played: &Match) -> Vec<Match> {
    let (moves, length) = (&played.moves, played.moves.len());
    let mut cuts: Vec<(usize, usize)> = (0..length).map(|start| (start, length)).collect();
    for width in [64, 32, 16, 8, 4, 2, 1] {
        let starts = (0..length.saturating_sub(width)).step_by(width.div_ceil(2));
        cuts.extend(starts.map(|start| (start, start + width)));
    }
    let mut lists: Vec<Vec<_>> =
        cuts.iter().map(|&(a, b)| [&moves[..a], &moves[b..]].concat()).collect();
    // One stone of each player, from different rounds.
    if length <= 30 && played.sizes.len() == 1 {
        for (a, b) in (0..length).flat_map(|a| (a + 3..length).step_by(2).map(move |b| (a, b))) {
            let mut rest = [&moves[..a], &moves[a + 1..b], &moves[b + 1..]].concat();
            rest[a..b - 1].chunks_exact_mut(2).for_each(|round| round.swap(0, 1));
            lists.push(rest);
        }
    }
    let goes_past_the_end = |game: &Match| {
        let (engine, legal) = game.after(0, usize::MAX);
        let last = game.moves.iter().rfind(|(to, _)| *to == 0).map(|(_, point)| point);
        engine.ending().is_some() && last != legal.last()
    };
    lists.sort_by_key(Vec::len);
    let matches = lists.into_iter().map(|moves| Match { moves, ..played.clone() });
    matches.filter(|smaller| !goes_past_the_end(smaller) || goes_past_the_end(played)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sets_hold_what_they_say() {
        let all = fives(0);
        assert_eq!(all.len(), 572 * 2 * 5);
        assert!(all.iter().all(|game| game.moves.len() <= 10 && game.winning_line().len() >= FIVE));
        assert!(sixes(0).iter().all(|game| game.winning_line().len() > FIVE));
        assert!(near_misses(0).iter().all(|game| game.winning_line().is_empty()));
    }
}
