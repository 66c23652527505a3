//! JSON read into types, with errors that show the line.

use std::ops::Range;

use serde::Deserialize;

use super::{Error, Result};

/// Parses `part`, which is a slice of `text` or all of it. Errors point into `text`.
pub fn parse<'a, T: Deserialize<'a>>(text: &str, part: &'a str) -> Result<T> {
    parse_folded(text, text, part)
}

/// Like [`parse`], but `part` is a slice of `folded`, a copy of `text` in ASCII lower case.
pub fn parse_folded<'a, T: Deserialize<'a>>(text: &str, folded: &str, part: &'a str) -> Result<T> {
    serde_json::from_str(part).map_err(|error| {
        let lines = part.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = span(folded, part).start
            + lines.map(str::len).sum::<usize>()
            + error.column().saturating_sub(1);
        explain(&error).at(text, at..at + 1)
    })
}

/// Where `part`, a slice of `text` such as a `RawValue`, lies in it.
pub fn span(text: &str, part: &str) -> Range<usize> {
    let start = (part.as_ptr() as usize).saturating_sub(text.as_ptr() as usize);
    start..start + part.len()
}

/// The cause of a JSON error and what to do about it, without its place.
pub fn explain(error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    if error.is_eof() {
        Error::new("the JSON ends too early").help("the file may be cut off; check its brackets")
    } else if error.is_syntax() {
        Error::new(format!("this is not valid JSON: {message}"))
            .help("use double quotes and `null`, and put no comma after the last item")
    } else {
        Error::from_serde(message)
    }
}

/// Refuses a file whose `format` number this release cannot read.
pub fn check_format(found: u32, newest: u32) -> Result<()> {
    match found {
        0 => Err(Error::new("there is no format 0").help(format!("set `format` to {newest}"))),
        _ if found > newest => Err(Error::new(format!(
            "format {found} is newer than this grader, which reads up to format {newest}"
        ))
        .help("install a newer grader")),
        _ => Ok(()),
    }
}
