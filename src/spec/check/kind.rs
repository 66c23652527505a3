//! The kinds of check, and which keys make a check one of them.

use std::borrow::Cow;

use itertools::Itertools;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_aux::serde_introspection::serde_introspect;

use super::{
    Calling, Check, Common, Dialogue, EngineCalls, Io, Keys, ModelCalls, OwnTests, Reading,
    Scenario, Tests, Usage, model,
};
use crate::base::Result;

/// What a check runs. The judge has one part for each kind.
#[derive(Clone, Debug)]
pub enum CheckKind {
    /// It calls a function or a class.
    Calls(AnswerSource),
    /// It plays a built-in game against a console program.
    Scenario(Scenario),
    /// It types lines to a console program.
    Dialogue(OutputSource),
    /// It runs a course's own test files.
    Tests(Tests),
    /// It runs the test file that the student writes.
    StudentTests(OwnTests),
    /// It runs nothing, and consists of its `forbid` and `require`.
    Source,
}

/// Where the right answers to a check's calls come from.
#[derive(Clone, Debug)]
pub enum AnswerSource {
    Engine(EngineCalls),
    Model(ModelCalls),
}

/// Where the right output of a console program comes from.
#[derive(Clone, Debug)]
pub enum OutputSource {
    Model(Dialogue),
    Files(Io),
}

type Reader = fn(&mut Keys) -> Result<CheckKind>;

/// The keys that name each kind. The first row of which a check has a key decides.
const KINDS: [(&[&str], Reader); 8] = [
    (&["play"], |keys| keys.take().map(CheckKind::Scenario)),
    (&["tests", "command"], |keys| keys.take().map(CheckKind::Tests)),
    (&["student_tests"], |keys| keys.take().map(CheckKind::StudentTests)),
    (&["io"], |keys| Io::read(keys).map(OutputSource::Files).map(CheckKind::Dialogue)),
    (&["dialogue", "dialogues", "player"], read_dialogue),
    (&["call", "class"], read_calls),
    (&["files", "writes", "generate", "args"], read_dialogue),
    (&["forbid", "require"], |_| Ok(CheckKind::Source)),
];

fn read_dialogue(keys: &mut Keys) -> Result<CheckKind> {
    Dialogue::read(keys).map(OutputSource::Model).map(CheckKind::Dialogue)
}

/// A check that declares cases of its own takes their answers from the model solution.
fn read_calls(keys: &mut Keys) -> Result<CheckKind> {
    Ok(CheckKind::Calls(match keys.has(&["inputs", "examples", "methods", "generate", "files"]) {
        true => AnswerSource::Model(ModelCalls::read(keys)?),
        false => AnswerSource::Engine(EngineCalls::read(keys)?),
    }))
}

impl CheckKind {
    pub(super) fn read(keys: &mut Keys) -> Result<Self> {
        match KINDS.iter().find(|(names, _)| keys.has(names)) {
            Some((_, read)) => read(keys),
            None => refuse_nothing_to_run(keys),
        }
    }

    pub fn callee(&self) -> Option<&Callee> {
        match self {
            Self::Calls(AnswerSource::Engine(keys)) => Some(&keys.callee),
            Self::Calls(AnswerSource::Model(keys)) => Some(&keys.callee),
            _ => None,
        }
    }
}

fn refuse_nothing_to_run<T>(keys: &Keys) -> Result<T> {
    let help = "add `call = \"a_function\"`, or `class`, `play`, `dialogue`, `io` or `tests`";
    keys.refuse("call", "this check does not say what to run", help)
}

/// From the types that hold a check's keys: the names of them all, and the schema of a check.
macro_rules! keys_in {
    ($($part:ty),* $(,)?) => {
        pub(super) fn every_key() -> Vec<&'static str> {
            [$(serde_introspect::<$part>()),*].concat().into_iter().unique().collect()
        }

        fn schemas(generator: &mut SchemaGenerator) -> Vec<Schema> {
            vec![$(<$part>::json_schema(generator)),*]
        }
    };
}

keys_in!(
    Common,
    Usage,
    Calling,
    Named,
    EngineCalls,
    Scenario,
    ModelCalls,
    model::Object,
    Dialogue,
    Reading,
    Io,
    Tests,
    OwnTests
);

impl JsonSchema for Check {
    fn schema_name() -> Cow<'static, str> {
        "Check".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut properties = serde_json::Map::new();
        for schema in schemas(generator) {
            let own = schema.get("properties").and_then(|all| all.as_object());
            for (key, value) in own.into_iter().flatten() {
                properties.entry(key).or_insert_with(|| value.clone());
            }
        }
        json_schema!({
            "description": "One thing that is graded.",
            "type": "object",
            "properties": properties,
            "additionalProperties": false,
            "required": ["id"],
        })
    }
}

/// What a check calls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Callee {
    Function(String),
    Class(String),
}

#[derive(Deserialize, JsonSchema)]
struct Named {
    /// The function to call.
    call: Option<String>,
    /// The class to make objects of.
    class: Option<String>,
}

impl Default for Callee {
    fn default() -> Self {
        Self::Function(String::new())
    }
}

impl Callee {
    pub(super) fn read(keys: &mut Keys) -> Result<Self> {
        match keys.take()? {
            Named { call: Some(name), class: None } if !name.is_empty() => Ok(Self::Function(name)),
            Named { call: None, class: Some(name) } if !name.is_empty() => Ok(Self::Class(name)),
            Named { call: Some(_), class: Some(_) } => {
                keys.refuse("call", "a check has `call` or `class`, not both", "make it two checks")
            }
            _ => refuse_nothing_to_run(keys),
        }
    }

    pub fn name(&self) -> &str {
        let (Self::Function(name) | Self::Class(name)) = self;
        name
    }

    pub fn is_class(&self) -> bool {
        matches!(self, Self::Class(_))
    }
}
