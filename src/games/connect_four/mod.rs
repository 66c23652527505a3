//! Connect Four: marks fall down seven columns of six cells, and four in a line win.

mod calls;
mod opponent;
mod remarks;
#[cfg(test)]
mod tests;

use super::game::{Family, Game};
use crate::base::boards::{Shape, Variant};
use crate::spec::fixture::BoardCase;

const SHAPE: Shape = Shape { rows: 6, columns: 7, line: 4, gravity: true };

static VARIANT: Variant = Variant {
    name: "connect-four",
    shape: SHAPE,
    any_size: false,
    rules: &[],
    passes: false,
    on_crossings: false,
    remarks: remarks::all,
    opponent: opponent::choose,
};

pub static GAME: Game = Game {
    name: VARIANT.name,
    title: "Connect Four",
    family: Family::KInARow(&VARIANT),
    formats: None,
    examples: &[("--engine", "A move is a column")],
    empty_cell: None,
    own_keys: None,
    judges_a_class: false,
    suite: calls::suite,
    claims: |fixture| {
        fixture.read(|case: BoardCase| case.claims(&SHAPE.after(&case.moves(SHAPE)?), None))
    },
    console: None,
};
