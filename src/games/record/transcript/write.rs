//! Transcripts as JSON that a person can edit.

use itertools::Itertools;
use serde_json::Value;

/// Moves on one line of a written transcript.
const MOVES_A_LINE: usize = 8;

/// The text of a file: a line for each key and each object in a list, and several moves to a line.
pub fn to_json(transcript: &Value) -> String {
    let entries = transcript.as_object().into_iter().flatten().map(|(key, value)| {
        let text = match (key.as_str(), value) {
            ("moves", Value::Array(moves)) if moves.len() > MOVES_A_LINE + 1 => {
                folded(moves, MOVES_A_LINE)
            }
            (_, Value::Array(items)) if items.first().is_some_and(Value::is_object) => {
                folded(items, 1)
            }
            _ => inline(value),
        };
        format!("  \"{key}\": {text}")
    });
    format!("{{\n{}\n}}\n", entries.format(",\n"))
}

fn folded(items: &[Value], a_line: usize) -> String {
    format!("[\n    {}\n  ]", items.chunks(a_line).map(listed).join(",\n    "))
}

fn listed(items: &[Value]) -> String {
    items.iter().map(inline).join(", ")
}

fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", listed(items)),
        Value::Object(entries) => {
            let entry = |(key, value)| format!("\"{key}\": {}", inline(value));
            format!("{{{}}}", entries.iter().map(entry).join(", "))
        }
        other => other.to_string(),
    }
}
