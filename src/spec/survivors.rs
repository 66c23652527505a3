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
        let in_file = |error: Error| error.in_file(folder.path(FILE));
        let survivors: Self = source::parse(&text, 1).map_err(in_file)?;
        let Some(index) = survivors.correct.iter().position(|it| it.reason.trim().is_empty())
        else {
            return Ok(survivors);
        };
        let span = source::span(&text, &format!("correct.{index}.reason"));
        let help = "say why the solution is still correct, or add a case that fails it";
        Err(in_file(Error::new("the reason is empty").at(&text, span).help(help)))
    }
}
