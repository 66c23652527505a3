//! What a built-in game consists of.

use schemars::{Schema, SchemaGenerator};

use super::record::session::line::Line;
use super::record::transcript::Source;
use super::replay::play::{Setting, Table};
use super::replay::{Formats, Record};
use crate::base::boards::{BuiltIn, Variant};
use crate::base::{Error, Result, Value};
use crate::judge::calls::{AnySuite, Caller};
use crate::judge::console::Findings;
use crate::judge::console::launch::Launcher;
use crate::judge::{Context, Engine};
use crate::spec::check::EngineCalls;
use crate::spec::fixture::{BoardCase, Claimed, Fixture};
use crate::spec::{Check, OwnKeys, Vocabulary};

pub type Recorded = Result<Box<dyn Record>>;

/// All that a game offers: to specs and the judge, to `replay`, and to `play`. [`BuiltIn`],
/// [`Vocabulary`] and [`Engine`] describe the fields that have the names of their methods.
pub struct Game {
    pub name: &'static str,
    /// Its name within an English sentence.
    pub title: &'static str,
    pub family: Family,
    pub formats: Option<&'static Formats>,
    /// For the help of `grader play`: what may follow its name, and what that does.
    pub examples: &'static [(&'static str, &'static str)],
    pub empty_cell: Option<&'static str>,
    pub own_keys: Option<fn() -> OwnKeys>,
    pub judges_a_class: bool,
    pub suite: fn(&Check, &EngineCalls, &mut Caller) -> Result<Box<dyn AnySuite>>,
    pub claims: fn(&Fixture) -> Result<Vec<Vec<Claimed>>>,
    pub console: Option<Console>,
}

pub enum Family {
    /// Its transcripts, sessions and play all follow from the variant.
    KInARow(&'static Variant),
    CodeBreaking {
        transcript: fn(&Source) -> Recorded,
        transcript_schema: fn(&mut SchemaGenerator) -> Schema,
        case_schema: fn(&mut SchemaGenerator) -> Schema,
        /// Its games in the lines that one program printed in a text.
        sessions: fn(&str, &[Line]) -> Vec<Recorded>,

        play: fn(&mut dyn Table, &Setting) -> Recorded,
    },
}

/// How a console program of the game is judged.
pub struct Console {
    pub scenarios: fn() -> Vec<&'static str>,
    pub judge: fn(&Context, &mut Launcher, &[&str]) -> Result<Findings>,
}

impl BuiltIn for Game {
    fn name(&self) -> &'static str {
        self.name
    }

    fn variant(&self) -> Option<&'static Variant> {
        if let Family::KInARow(variant) = self.family { Some(variant) } else { None }
    }
}

impl Vocabulary for Game {
    fn empty_cell(&self) -> Value {
        self.empty_cell.into()
    }

    fn own_keys(&self) -> Option<OwnKeys> {
        self.own_keys.map(|keys| keys())
    }

    fn scenarios(&self) -> Vec<&'static str> {
        self.console.iter().flat_map(|console| (console.scenarios)()).collect()
    }
}

impl Engine for Game {
    fn judges_a_class(&self) -> bool {
        self.judges_a_class
    }

    fn suite(
        &self,
        check: &Check,
        keys: &EngineCalls,
        caller: &mut Caller,
    ) -> Result<Box<dyn AnySuite>> {
        (self.suite)(check, keys, caller)
    }

    fn console(
        &self,
        context: &Context,
        student: &mut Launcher,
        wanted: &[&str],
    ) -> Result<Findings> {
        let unplayable = || Error::new(format!("{} has no scenarios to play", self.name));
        (self.console.as_ref().ok_or_else(unplayable)?.judge)(context, student, wanted)
    }

    fn claims(&self, fixture: &Fixture) -> Result<Vec<Vec<Claimed>>> {
        (self.claims)(fixture)
    }

    fn case_schema(&self, generator: &mut SchemaGenerator) -> Schema {
        match self.family {
            Family::KInARow(_) => generator.subschema_for::<BoardCase>(),
            Family::CodeBreaking { case_schema, .. } => case_schema(generator),
        }
    }
}
