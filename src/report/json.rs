//! Results as JSON, written and read back.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::base::{Error, Result, json};
use crate::judge::results::{FORMAT, Results};

/// The results of several exercises. Those of one stand by themselves.
#[derive(Serialize, Deserialize)]
struct Several<T> {
    format: u32,
    exercises: T,
}

pub fn render(all: &[Results]) -> Result<String> {
    let mut all = all.to_vec();
    // Only `merge` has a use for the source.
    let whole = all.iter_mut().filter(|results| results.shard.is_none());
    for graded in whole.flat_map(|results| &mut results.submissions) {
        graded.source_digest = graded.source.take().map(|source| source.digest());
    }
    match &all[..] {
        [only] => pretty(only),
        _ => pretty(&Several { format: FORMAT, exercises: &all }),
    }
}

/// Any report as JSON that is safe to print.
pub fn pretty(report: &impl Serialize) -> Result<String> {
    let json = serde_json::to_string_pretty(report);
    json.map(|json| harmless(&json) + "\n").map_err(|error| Error::new(error.to_string()))
}

/// The same JSON, with escapes for what a terminal or a CI log would act on.
fn harmless(json: &str) -> String {
    let mut out = String::with_capacity(json.len());
    for character in json.chars() {
        match character {
            '#' if out.ends_with('#') => out += "\\u0023",
            '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                out += &format!("\\u{:04x}", u32::from(character));
            }
            _ => out.push(character),
        }
    }
    out
}

pub fn read(text: &str) -> Result<Vec<Results>> {
    if !text.trim_start().starts_with('{') {
        let error = Error::new("these are not JSON results");
        return Err(error.help("make each file with `grader grade --shard I/N --format json`"));
    }
    let top: Several<Option<&RawValue>> = json::parse(text, text)?;
    json::check_format(top.format, FORMAT)?;
    match top.exercises {
        Some(exercises) => json::parse(text, exercises.get()),
        None => Ok(vec![json::parse(text, text)?]),
    }
}
