//! The engine that `grader play` puts against a person.

use super::rules::{Board, point};
use crate::base::boards::{Game, Point, best_move};
use crate::base::draws::Draws;

/// A perfect move, and one that wins at once if there is one.
pub fn choose(game: &Game, draws: &mut Draws) -> Option<Point> {
    let board = Board::from_grid(game.grid());
    let wins = |cell| board.after(cell).winner().is_some();
    best_move(board.best_cells().map(|cell| (point(cell), wins(cell))), draws)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::boards::Mark;
    use crate::base::boards::game::Ending;
    use crate::games::tictactoe::rules::SHAPE;

    fn never_loses(game: &Game, engine: Mark, draws: &mut Draws) {
        assert_ne!(game.ending(), Some(Ending::Won(engine.other())));
        let moves: Vec<Point> = match game.turn() == engine {
            true => choose(game, draws).into_iter().collect(),
            false => game.legal_moves().collect(),
        };
        for point in moves {
            let mut next = game.clone();
            next.play(point).unwrap();
            never_loses(&next, engine, draws);
        }
    }

    #[test]
    fn no_line_of_play_beats_the_engine_at_tictactoe() {
        for (engine, seed) in [Mark::X, Mark::O].into_iter().cycle().zip(0..8) {
            never_loses(&SHAPE.start(), engine, &mut Draws::new(seed));
        }
    }
}
