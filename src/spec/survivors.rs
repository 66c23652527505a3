//! `survivors.toml`: changes to the model solution that leave it correct.
//!
//! They quote the model solution, so they stand apart from the spec, which students get.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Folder, source};
use crate::base::{Error, Result};

pub const FILE: &str = "survivors.toml";

/// Changes to the model solution that no check catches, because it is still correct after them.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Survivors {
    /// The version of this file format: 1.
    #[serde(rename = "format")]
    _format: u32,
    #[serde(default)]
    pub correct: Vec<Correct>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Correct {
    /// The function that holds the line; needed only where another one has the same line.
    pub function: Option<String>,
    /// The line of the model solution, without its indent.
    pub line: String,
    /// What the line may become; `pass` when it is dropped.
    pub becomes: Vec<String>,
    /// Why the solution is then still correct.
    pub reason: String,
}

impl Survivors {
    pub fn load(folder: &Folder) -> Result<Self> {
        if !folder.has(FILE) {
            return Ok(Self::default());
        }
        let text = folder.text(FILE)?;
        let read = source::parse(&text, 1).and_then(|survivors: Self| {
            match survivors.correct.iter().position(|entry| entry.reason.trim().is_empty()) {
                Some(index) => Err(Error::new("the reason is empty")
                    .at(&text, source::span(&text, &format!("correct.{index}.reason")))
                    .help("say why the solution is still correct, or add a case that fails it")),
                None => Ok(survivors),
            }
        });
        read.map_err(|error| error.in_file(folder.path(FILE)))
    }
}
