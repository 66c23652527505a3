//! A student's code on a page, and the lines that feedback points at.

use serde::Serialize;
use serde_json::{Value, json};

use crate::base::plain;
use crate::base::words::{Words, say};
use crate::judge::results::{Location, Source};
use crate::report::{parts, text};

/// A file or a notebook cell, for the macro `code` of `parts.html`.
#[derive(Serialize)]
pub struct Part {
    file: String,
    cell: Option<usize>,
    pub heading: String,
    pub text: String,
}

pub fn parts(file: &str, source: &Source, words: &Words) -> Vec<Part> {
    let part = |parts::Part { file, cell, text }| Part {
        file: file.to_owned(),
        cell,
        heading: plain::line(&match cell {
            Some(cell) => say!(words, "class-page.cell", file = file, cell = cell),
            None => file.to_owned(),
        }),
        text: plain::block(text.trim_end()),
    };
    parts::of(file, source).into_iter().map(part).collect()
}

/// A line that the feedback points at, with the place among `parts` of the one that holds it.
pub fn pointer(at: &Location, parts: &[Part], words: &Words) -> Value {
    json!({
        "place": text::place(at, words),
        "code": plain::line(&at.code),
        "part": parts.iter().position(|part| part.file == at.file && part.cell == at.cell),
        "line": at.line,
    })
}
