//! Tic-tac-toe.

mod calls;
mod opponent;
mod remarks;
mod rules;

use self::rules::{Board, SHAPE, point};
use super::game::{Family, Game};
use crate::base::boards::Variant;
use crate::spec::fixture::BoardCase;

static VARIANT: Variant = Variant {
    name: "tictactoe",
    shape: SHAPE,
    any_size: false,
    rules: &[],
    passes: false,
    on_crossings: false,
    remarks: remarks::blunders,
    opponent: opponent::choose,
};

pub static GAME: Game = Game {
    name: VARIANT.name,
    title: "tic-tac-toe",
    family: Family::KInARow(&VARIANT),
    formats: None,
    examples: &[("", "Two people"), ("--engine o", "You are X, against perfect play")],
    empty_cell: None,
    own_keys: None,
    judges_a_class: false,
    suite: calls::suite,
    claims: |fixture| {
        fixture.read(|case: BoardCase| {
            let game = SHAPE.after(&case.moves(SHAPE)?);
            let best = Board::from_grid(game.grid()).best_cells().map(point);
            case.claims(&game, Some(best.collect()))
        })
    },
    console: None,
};
