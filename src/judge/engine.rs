//! What a built-in game must offer the judge.

use schemars::{Schema, SchemaGenerator};

use super::Context;
use super::calls::{AnySuite, Caller};
use super::console::Findings;
use super::console::launch::Launcher;
use crate::base::{Error, Result};
use crate::spec::check::EngineCalls;
use crate::spec::fixture::{Claimed, Fixture};
use crate::spec::{Check, Vocabulary};

pub trait Engine: Vocabulary + Send {
    /// Whether its checks name a `class`, and not a function to `call`.
    fn judges_a_class(&self) -> bool;

    /// The cases of a check that calls the student's code, with their answers and diagnoses.
    fn suite(
        &self,
        check: &Check,
        keys: &EngineCalls,
        caller: &mut Caller,
    ) -> Result<Box<dyn AnySuite>>;

    /// Plays a console program through some of [`Vocabulary::scenarios`].
    fn console(
        &self,
        context: &Context,
        student: &mut Launcher,
        wanted: &[&str],
    ) -> Result<Findings>;

    /// For each case of a fixture, what it claims beside what is true.
    fn claims(&self, fixture: &Fixture) -> Result<Vec<Vec<Claimed>>>;

    /// The schema of a case in a fixture.
    fn case_schema(&self, generator: &mut SchemaGenerator) -> Schema;
}

/// The engine of the exercise's game, which a spec has if any of its checks needs one.
pub(super) fn required(engine: Option<&'static dyn Engine>) -> Result<&'static dyn Engine> {
    engine.ok_or_else(|| Error::new("the spec names no built-in game").help("add `game`"))
}
