//! The parts of the JSON Schemas that only the games know.

use std::borrow::Cow;

use itertools::Itertools;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::ALL;
use super::game::Family;
use super::record::transcript::{AnyMove, BoardTranscript};
use crate::judge::Engine;
use crate::spec::{self, Check, Vocabulary};

/// A spec, with every game's own keys among those of a check.
pub struct Spec;

impl JsonSchema for Spec {
    fn schema_name() -> Cow<'static, str> {
        spec::Spec::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let schema = spec::Spec::json_schema(generator);
        for keys in ALL.iter().filter_map(|game| game.own_keys()) {
            let own = (keys.schema)(generator);
            let own = own.get("properties").and_then(|own| own.as_object());
            let check = generator.definitions_mut().get_mut(&*Check::schema_name());
            if let Some(all) = check.and_then(|check| check["properties"].as_object_mut()) {
                all.extend(own.cloned().unwrap_or_default());
            }
        }
        schema
    }
}

/// A case in a fixture of any game.
pub struct Case;

impl JsonSchema for Case {
    fn schema_name() -> Cow<'static, str> {
        "Case".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        any_of(ALL.iter().map(|game| game.case_schema(generator)))
    }
}

/// One game of any kind.
pub struct Transcript;

impl JsonSchema for Transcript {
    fn schema_name() -> Cow<'static, str> {
        "Transcript".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        any_of(ALL.iter().map(|game| match game.family {
            Family::KInARow(_) => generator.subschema_for::<BoardTranscript<AnyMove>>(),
            Family::Boardless { transcript_schema, .. } => transcript_schema(generator),
        }))
    }
}

fn any_of(schemas: impl Iterator<Item = Schema>) -> Schema {
    json_schema!({ "anyOf": schemas.unique_by(|schema| schema.as_value().to_string()).collect_vec() })
}
