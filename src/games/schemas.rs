//! The parts of the JSON Schemas that only the games know.

use itertools::Itertools;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::ALL;
use super::game::Family;
use super::record::transcript::{AnyMove, BoardTranscript};
use crate::judge::Engine;
use crate::spec::{self, Check, Vocabulary};

/// A spec, with every game's own keys among those of a check.
#[derive(JsonSchema)]
#[schemars(schema_with = "spec_schema", description = "")]
pub struct Spec;

fn spec_schema(generator: &mut SchemaGenerator) -> Schema {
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

/// A case in a fixture of any game.
#[derive(JsonSchema)]
#[schemars(schema_with = "case_schema", description = "")]
pub struct Case;

fn case_schema(generator: &mut SchemaGenerator) -> Schema {
    any_of(ALL.iter().map(|game| game.case_schema(generator)))
}

/// One game of any kind.
#[derive(JsonSchema)]
#[schemars(schema_with = "transcript_schema", description = "")]
pub struct Transcript;

fn transcript_schema(generator: &mut SchemaGenerator) -> Schema {
    any_of(ALL.iter().map(|game| match game.family {
        Family::KInARow(_) => generator.subschema_for::<BoardTranscript<AnyMove>>(),
        Family::CodeBreaking { transcript_schema, .. } => transcript_schema(generator),
    }))
}

fn any_of(schemas: impl Iterator<Item = Schema>) -> Schema {
    json_schema!({ "anyOf": schemas.unique_by(|schema| schema.as_value().to_string()).collect_vec() })
}
