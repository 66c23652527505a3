//! Transcripts read one at a time, so that a bad one does not hide the others in its file.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{BoardTranscript, FORMAT, Source};
use crate::base::{Error, Result, json};

/// Whether `text` starts as an object or a list of them. A shell's prompt may open a bracket too.
pub fn recognises(text: &str) -> bool {
    let inside = text.strip_prefix('[').unwrap_or(text).trim_start();
    // A pasted board may start with `[ ][ ]`.
    let is_empty_list =
        inside.strip_prefix(']').is_some_and(|rest| !rest.trim_start().starts_with('['));
    inside.is_empty() || inside.starts_with('{') || is_empty_list
}

/// The games of a file that holds one transcript, a list of them, or one after another.
/// Large files are sound board games, which `quick` takes after one pass; `read` takes the rest.
pub fn games<T>(
    text: &str,
    quick: impl Fn(&Source, BoardTranscript) -> Option<T>,
    read: impl Fn(&Source) -> Result<T>,
) -> impl Iterator<Item = Result<T>> {
    let inside = text.trim_start().strip_prefix('[');
    let (mut rest, mut open) = (inside.unwrap_or(text), inside.is_some());
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        if let Some(after) = rest.strip_prefix(']').filter(|_| open) {
            (rest, open) = (after.trim_start(), false);
        }
        if rest.is_empty() {
            let end = text.trim_end().len();
            let error = || Error::new("the list of transcripts is never closed").at(text, end..end);
            return std::mem::take(&mut open)
                .then(|| Err(error().help("the file may be cut off; it should end with `]`")));
        }
        let (game, length) = next_game(text, rest, &quick, &read);
        open &= length.is_some();
        rest = length.map_or("", |length| &rest[length..]);
        Some(game)
    })
}

/// The game at the start of `rest`, and its length unless the JSON is too broken to tell.
fn next_game<T>(
    text: &str,
    rest: &str,
    quick: impl Fn(&Source, BoardTranscript) -> Option<T>,
    read: impl Fn(&Source) -> Result<T>,
) -> (Result<T>, Option<usize>) {
    if let Some((transcript, length)) = leading::<BoardTranscript>(rest)
        && (1..=FORMAT).contains(&transcript.format)
        && let Some(game) = quick(&Source { text, part: &rest[..length], offset: 0 }, transcript)
    {
        return (Ok(game), Some(length));
    }
    let length = leading::<IgnoredAny>(rest).map(|(_, n)| n).or_else(|| next_opening(rest));
    let part = rest[..length.unwrap_or(rest.len())].trim_end();
    let error = match read(&Source { text, part, offset: 0 }) {
        Ok(game) => return (Ok(game), length),
        Err(error) => error,
    };
    // A second try, for a name with a capital, `True` and the like.
    let (lower, offset) = (part.to_ascii_lowercase(), json::span(text, part).start);
    let again = leading::<IgnoredAny>(&lower).and_then(|(_, length)| {
        let game = read(&Source { text: &lower, part: &lower[..length], offset }).ok()?;
        Some((Ok(game), Some(length)))
    });
    again.unwrap_or((Err(error), length))
}

/// The next line that starts a transcript, where reading goes on after broken JSON.
fn next_opening(rest: &str) -> Option<usize> {
    rest.match_indices("\n{").map(|(at, _)| at + 1).find(|&at| {
        ["\"format\"", "\"game\""].iter().any(|key| rest[at + 1..].trim_start().starts_with(key))
    })
}

pub(super) fn leading<'a, T: Deserialize<'a>>(text: &'a str) -> Option<(T, usize)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    Some((values.next()?.ok()?, values.byte_offset()))
}
