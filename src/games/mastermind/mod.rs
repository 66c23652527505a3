//! Mastermind.

mod calls;
mod console;
mod fixture;
mod play;
mod record;
mod replay;
mod rules;
mod session;
mod transcript;

use schemars::SchemaGenerator;

use self::fixture::CodeCase;
use super::game::{Family, Game};
use crate::spec::OwnKeys;

pub static GAME: Game = Game {
    name: rules::NAME,
    title: "Mastermind",
    family: Family::CodeBreaking {
        transcript: transcript::read,
        transcript_schema: SchemaGenerator::subschema_for::<transcript::CodeTranscript>,
        case_schema: SchemaGenerator::subschema_for::<CodeCase>,
        sessions: session::games,

        play: play::play,
    },
    formats: None,
    examples: &[("--seed 42 --save game.json", "The same secret every time")],
    empty_cell: None,
    own_keys: Some(OwnKeys::of::<calls::Keys>),
    judges_a_class: false,
    suite: calls::suite,
    claims: |fixture| fixture.read(CodeCase::claims),
    console: Some(console::CONSOLE),
};
