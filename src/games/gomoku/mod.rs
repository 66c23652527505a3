//! Gomoku.

mod calls;
mod console;
mod formats;
mod opponent;
mod renju;
mod rules;
#[cfg(test)]
mod tests;

use super::game::{Family, Game};
use crate::base::boards::{Rule, Variant, remarks};
use crate::spec::OwnKeys;
use crate::spec::fixture::BoardCase;

static VARIANT: Variant = Variant {
    name: rules::NAME,
    shape: rules::USUAL,
    any_size: true,
    rules: &[Rule::FREESTYLE, rules::STANDARD, rules::RENJU],
    passes: true,
    on_crossings: true,
    remarks: |start, moves| remarks::oversights(start, moves, "unblocked-four"),
    opponent: opponent::choose,
};

pub static GAME: Game = Game {
    name: VARIANT.name,
    title: "Gomoku",
    family: Family::KInARow(&VARIANT),
    formats: Some(&formats::FORMATS),
    examples: &[("--rule renju --engine x", "The engine starts")],
    empty_cell: Some(" "),
    own_keys: Some(OwnKeys::of::<calls::Keys>),
    judges_a_class: true,
    suite: calls::suite,
    claims: |fixture| {
        fixture.read(|case: BoardCase| {
            let shape = rules::shape(case.rows())?;
            case.claims(&shape.after(&case.moves(shape)?), None)
        })
    },
    console: Some(console::CONSOLE),
};
