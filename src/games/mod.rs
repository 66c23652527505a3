//! The built-in games, a folder each, and the one place where they are registered.
//!
//! [`ALL`] lists them, and [`Game`] tells what each brings.

mod board_functions;
mod connect_four;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod game;
mod gomoku;
mod mastermind;
pub mod record;
pub mod replay;
pub mod schemas;
#[cfg(test)]
mod tests;
mod tictactoe;

use std::path::Path;

pub use self::game::{Family, Game};
pub use self::replay::log;
use crate::base::Result;
use crate::games::replay::{Replay, Settings};
use crate::judge::program::Runner;
use crate::judge::{Context, Engine, Plan};
use crate::spec::{Exercise, Folder, Vocabulary};

pub static ALL: &[&Game] =
    &[&tictactoe::GAME, &mastermind::GAME, &gomoku::GAME, &connect_four::GAME];

/// The game that `exercise` names.
pub fn of(exercise: &Exercise) -> Option<&'static dyn Engine> {
    let name = exercise.spec.game.as_deref()?;
    ALL.iter().find(|game| game.name == name).map(|&game| game as _)
}

/// The exercise in `folder`, which may name any built-in game.
pub fn open(folder: Folder) -> Result<Exercise> {
    let games: Vec<&dyn Vocabulary> = ALL.iter().map(|&game| game as _).collect();
    Exercise::open(folder, &games)
}

/// The exercise made ready to grade, by the engine of its game if it has one.
pub fn plan(context: Context, runner: &mut dyn Runner) -> Result<Plan> {
    let engine = of(&context.exercise);
    Plan::new(context, engine, runner)
}

/// The first game in `text`, if it can be read.
pub fn replay(text: &str) -> Option<Replay> {
    log(Path::new(""), text.into()).replays(Settings::default()).next()?.ok()
}
