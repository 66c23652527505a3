//! A program's source, held in memory.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One student's answer to one exercise, held in memory.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Program {
    /// The main file's name as the student knows it, with no folder.
    pub file: String,
    /// The language, as its file extension. A notebook has that of its code.
    pub extension: String,
    /// The main file's source, with `\n` line ends.
    pub source: String,
    /// For a notebook, where each code cell starts in `source`.
    pub cells: Vec<NotebookCell>,
    /// Helper modules and data, by relative path from the main file's folder. Source is UTF-8.
    pub helpers: Vec<(String, Vec<u8>)>,
    /// Where the main file is on disk, unless it came out of an archive.
    pub path: Option<PathBuf>,
    /// Of a source that holds edits side by side, the one or two that take effect.
    pub switched_on: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "CellStart")]
pub struct NotebookCell {
    /// The cell's position among all the notebook's cells, from 1.
    pub number: usize,
    /// Its first line in the source, from 1.
    pub line: usize,
}

impl Program {
    /// The variables of its environment that tell it [`Self::switched_on`], counted from 1.
    pub fn switches(&self) -> impl Iterator<Item = (&'static str, String)> {
        let numbers = self.switched_on.iter().map(|number| (number + 1).to_string());
        ["GRADER_EDIT", "GRADER_OTHER_EDIT"].into_iter().zip(numbers)
    }

    /// A program of one file, whose name gives its language.
    pub fn single(file: &str, source: impl Into<String>) -> Self {
        let extension = file.rsplit_once('.').map_or("", |(_, end)| end).to_lowercase();
        Self { file: file.to_owned(), extension, source: source.into(), ..Self::default() }
    }
}
