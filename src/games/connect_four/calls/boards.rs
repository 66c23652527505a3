//! The boards that are tried. Play reaches each of them, but it reaches too many to try them all.

use itertools::Itertools;

use crate::base::boards::{Grid, Mark, samples};
use crate::base::draws::Draws;
use crate::games::connect_four::SHAPE;

/// Games of which every position is taken.
const WHOLE_GAMES: usize = 12;

/// Long games that are searched for one that ends on a full board in a given way.
const ATTEMPTS: usize = 2000;

/// Every position of some long games, and each column filled while the others are empty.
pub fn in_play(seed: u64) -> Vec<Grid> {
    let draws = &mut Draws::new(seed);
    let games: Vec<_> = (0..WHOLE_GAMES).map(|_| SHAPE.random_game(draws, true)).collect();
    let positions =
        games.iter().flat_map(|moves| (0..=moves.len()).map(|n| SHAPE.after(&moves[..n])));
    let towers = (0..SHAPE.columns as i32).flat_map(|column| {
        let mut game = SHAPE.start();
        std::iter::from_fn(move || {
            game.play(game.grid().landing(column)).ok().map(|()| game.clone())
        })
    });
    positions.chain(towers).map(|game| game.grid().clone()).unique().collect()
}

/// Every line and every near miss for both players, and full boards that are drawn and won.
pub fn with_lines(seed: u64) -> Vec<Grid> {
    let draws = &mut Draws::new(seed);
    let mut boards = samples::telling(SHAPE, draws);
    for winner in [None, Some(Mark::O)] {
        let mut ends = (0..ATTEMPTS).map(|_| SHAPE.after(&SHAPE.random_game(draws, true)));
        let full = ends.find(|end| end.grid().is_full() && end.winner() == winner);
        boards.extend(full.map(|end| end.grid().clone()));
    }
    boards.into_iter().chain(in_play(seed)).unique().collect()
}
