//! The one error type: file, place, cause and what to do.
//!
//! The excerpt is drawn here because its first line must stay `file:line:column: cause`, which
//! editors and scripts read. The crates for excerpts put the place on a line of its own.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use unicode_width::UnicodeWidthStr;

use super::{MIB, plain};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Characters of a long line that are shown on each side of the fault.
const CONTEXT: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    file: Option<String>,
    excerpt: Option<Excerpt>,
    cause: String,
    help: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    line: usize,
    column: usize,
    before: String,
    marked: String,
    after: String,
}

impl Error {
    pub fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Details { cause: cause.into(), ..Details::default() }))
    }

    /// A failed file operation; `action` completes "cannot …".
    pub fn io(action: &str, path: &Path, error: &std::io::Error) -> Self {
        use std::io::ErrorKind;
        let failure = Self::new(format!("cannot {action}: {error}")).in_file(path);
        match error.kind() {
            ErrorKind::NotFound => failure.help("check the spelling of the path"),
            ErrorKind::PermissionDenied => failure.help("check the permissions of the path"),
            ErrorKind::StorageFull => failure.help("free some disk space, then try again"),
            _ => failure,
        }
    }

    pub fn too_large(path: &Path, limit: u64) -> Self {
        let cause = format!("the file is larger than the limit of {} MiB", limit.div_ceil(MIB));
        Self::new(cause).in_file(path).help("check that it is the right file, or split it")
    }

    /// Names the file, unless an inner step has named one.
    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.0.file.get_or_insert_with(|| path.as_ref().display().to_string());
        self
    }

    /// Points at a byte range of `text`.
    pub fn at(mut self, text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
        let end = text.floor_char_boundary(span.end).clamp(start, line_end);
        let column = text[line_start..start].chars().count();
        let shown = |part: &str, skip: usize| {
            plain::line(&part.chars().skip(skip).take(CONTEXT).collect::<String>())
        };
        let is_cut = text[start..end].chars().nth(CONTEXT).is_some();
        self.0.excerpt = Some(Excerpt {
            line: text[..start].matches('\n').count() + 1,
            column: column + 1,
            before: shown(&text[line_start..start], column.saturating_sub(CONTEXT)),
            marked: shown(&text[start..end], 0),
            after: if is_cut { "…".to_owned() } else { shown(&text[end..line_end], 0) },
        });
        self
    }

    /// Points at the code on a line of `text`, counted from 1.
    pub fn at_line(self, text: &str, line: usize) -> Self {
        let above = text.split_inclusive('\n').take(line.saturating_sub(1));
        let rest = text[above.map(str::len).sum()..].trim_start_matches([' ', '\t']);
        self.at(text, text.len() - rest.len()..text.len())
    }

    /// Says what to do about it.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Suggests the nearest of `choices` for a mistyped `word`, or lists them all.
    pub fn suggest<S: AsRef<str>>(self, word: &str, choices: &[S]) -> Self {
        let choices: Vec<&str> = choices.iter().map(AsRef::as_ref).collect();
        match nearest(word, &choices) {
            Some(choice) => self.help(format!("did you mean `{choice}`?")),
            None if choices.is_empty() => self,
            None => self.help(format!("use one of: {}", choices.join(", "))),
        }
    }

    /// Turns a message from serde into a cause, with a suggestion where it lists the choices.
    pub fn from_serde(message: &str) -> Self {
        let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
        match quoted.split_first() {
            Some((word, choices)) if message.starts_with("unknown field") => {
                Self::new(format!("unknown key `{word}`")).suggest(word, choices)
            }
            Some((word, choices)) if message.starts_with("unknown variant") => {
                Self::new(format!("unknown value `{word}`")).suggest(word, choices)
            }
            Some((word, _)) if message.starts_with("missing field") => {
                Self::new(format!("the key `{word}` is missing")).help(format!("add `{word}`"))
            }
            _ => match message.split_once(", expected ") {
                Some((found, wanted)) if message.starts_with("invalid") => {
                    Self::new(found.replace("invalid type", "wrong type"))
                        .help(format!("write {} here", plain_type(wanted)))
                }
                _ => Self::new(message),
            },
        }
    }

    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The line that the error points at, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.excerpt.as_ref().map(|excerpt| excerpt.line)
    }
}

fn plain_type(wanted: &str) -> &str {
    match wanted {
        "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number, 0 or more, without quotes",
        "i8" | "i16" | "i32" | "i64" => "a whole number, without quotes",
        "f64" => "a number, without quotes",
        "a boolean" => "true or false, without quotes",
        "a sequence" => "a list in square brackets",
        "a string" => "text in double quotes",
        other => other,
    }
}

/// The choice that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, choices: &[&'a str]) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(64).collect();
    choices
        .iter()
        .map(|choice| (strsim::damerau_levenshtein(&word, &choice.to_lowercase()), *choice))
        .filter(|(distance, choice)| *distance <= choice.chars().count().div_ceil(3))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, choice)| choice)
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { file, excerpt, cause, help } = &*self.0;
        match (file.as_deref().map(plain::line), excerpt) {
            (Some(file), Some(at)) => write!(out, "{file}:{}:{}: ", at.line, at.column)?,
            (Some(file), None) => write!(out, "{file}: ")?,
            (None, Some(at)) => write!(out, "line {}: ", at.line)?,
            (None, None) => {}
        }
        out.write_str(&plain::block(cause))?;
        if let Some(Excerpt { line, before, marked, after, .. }) = excerpt {
            let margin = " ".repeat(line.to_string().len());
            let (indent, carets) = (" ".repeat(before.width()), "^".repeat(marked.width().max(1)));
            write!(out, "\n  {line} | {before}{marked}{after}\n  {margin} | {indent}{carets}")?;
        }
        match help {
            Some(help) => write!(out, "\n  help: {}", plain::block(help)),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_file_line_and_suggestion() {
        let error = Error::from_serde("unknown field `ponts`, expected `id` or `points`")
            .at("id = 1\nponts = 2\n", 7..12)
            .in_file("a.toml");
        let expected = "a.toml:2:1: unknown key `ponts`\n  2 | ponts = 2\n    | ^^^^^\n  help: did you mean `points`?";
        assert_eq!(error.to_string(), expected);
    }

    #[test]
    fn a_span_inside_a_character_or_past_the_end_is_clamped() {
        assert_eq!(Error::new("x").at("é\né", 1..99).line(), Some(1));
        assert_eq!(Error::new("x").at("é\né", 99..99).line(), Some(2));
    }
}
