//! One transcript within its file: its keys, and where each of them stands.

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::value::RawValue;

use super::FORMAT;
use super::read::leading;
use crate::base::{Error, Result, json};
use crate::games::record::Placed;

/// What says how to read the rest of a transcript.
#[derive(Deserialize)]
#[serde(expecting = "a transcript in curly brackets")]
struct Heading<'a> {
    #[serde(borrow)]
    format: Option<&'a RawValue>,
    game: Option<&'a RawValue>,
}

/// One transcript, `part`, within the `text` of its file.
pub struct Source<'a> {
    pub(super) text: &'a str,
    pub(super) part: &'a str,
    /// Where `text` starts in the file, if it is a copy of a piece.
    pub(super) offset: usize,
}

impl Source<'_> {
    /// Which of `games` it is a transcript of.
    pub fn game(&self, games: &[&str]) -> Result<usize> {
        let heading: Heading = self.parse()?;
        let example = format!("\"{}\"", games.last().unwrap_or(&""));
        let game: String = self.required(heading.game, "game", &example)?;
        let unknown = || Error::new(format!("unknown value `{game}`")).suggest(&game, games);
        let place = games.iter().position(|name| *name == game);
        let place = place.ok_or_else(|| self.blame("game")(unknown()))?;
        let format = self.required(heading.format, "format", "1")?;
        json::check_format(format, FORMAT).map_err(self.blame("format"))?;
        Ok(place)
    }

    pub fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T> {
        json::parse(self.text, self.part)
    }

    fn required<T: DeserializeOwned>(
        &self,
        value: Option<&RawValue>,
        key: &str,
        example: &str,
    ) -> Result<T> {
        if let Some(value) = value {
            return json::parse(self.text, value.get());
        }
        let error = Error::new(format!("this is not a transcript: the key `{key}` is missing"));
        Err(self.blame(key)(error.help(format!("add a line such as \"{key}\": {example}"))))
    }

    /// Where the value of `key` starts, or else the transcript. Within a string quotes are
    /// escaped, so a name in quotes before a colon can only be the key itself.
    fn place(&self, key: &str) -> usize {
        let value = self.part.match_indices('"').find_map(|(at, _)| {
            let after = self.part[at + 1..].strip_prefix(key)?.strip_prefix('"')?;
            Some(after.trim_start().strip_prefix(':')?.trim_start())
        });
        json::span(self.text, value.unwrap_or(self.part)).start
    }

    pub fn blame(&self, key: &str) -> impl Fn(Error) -> Error {
        move |error| {
            let at = self.place(key);
            let length = leading::<IgnoredAny>(&self.text[at..]).map_or(1, |(_, length)| length);
            error.at(self.text, at..at + length)
        }
    }

    pub fn placed<T>(&self, key: &str, value: Option<T>) -> Option<Placed<T>> {
        value.map(|value| Placed { at: self.offset + self.place(key), value })
    }

    /// Where each item starts in the list of numbers at `key`.
    pub(super) fn number_starts(&self, key: &str) -> impl Iterator<Item = usize> {
        let numeral = |byte: u8| byte == b'-' || byte.is_ascii_digit();
        let follows = move |at: &usize| numeral(self.text.as_bytes()[at - self.offset - 1]);
        self.starts(key, numeral).filter(move |at| !follows(at))
    }

    /// Where each item of the list at `key` starts, by the byte that `opens` it.
    pub fn starts(&self, key: &str, opens: impl Fn(u8) -> bool) -> impl Iterator<Item = usize> {
        let (bytes, first) = (self.text.as_bytes(), self.place(key));
        let starts = (first + 1..bytes.len()).filter(move |&at| opens(bytes[at]));
        starts.chain(std::iter::repeat(first)).map(|at| self.offset + at)
    }

    /// Where `key` stands in the flat object that starts at `at`.
    pub fn key_in(&self, at: usize, key: &str) -> usize {
        let object = self.text[at - self.offset..].split('}').next().unwrap_or_default();
        at + object.find(&format!("\"{key}\"")).unwrap_or(0)
    }
}
