//! The keys of one check, handed out to the types that know them.

use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde_aux::serde_introspection::serde_introspect;
use toml::Spanned;
use toml::de::DeTable;

use crate::base::{Error, Result};
use crate::spec::source;

pub struct Keys<'a> {
    text: &'a str,
    table: Spanned<DeTable<'a>>,
    /// The keys that the check may have, of which its kind's begin at `own`.
    taken: Vec<&'static str>,
    own: usize,
    /// The keys that only the spec's game has, and those of every game.
    of_game: &'static [&'static str],
    of_any_game: &'a [&'static str],
    /// Keys that it may have, though nothing reads them.
    idle: &'a [&'static str],
}

impl<'a> Keys<'a> {
    pub fn new(
        text: &'a str,
        table: Spanned<DeTable<'a>>,
        of_game: &'static [&'static str],
        of_any_game: &'a [&'static str],
    ) -> Self {
        Self { text, table, taken: Vec::new(), own: 0, of_game, of_any_game, idle: &[] }
    }

    /// Whether it has one of `keys`, other than as an empty list or table.
    pub fn has(&self, keys: &[&str]) -> bool {
        // No inputs is what a function without parameters has.
        let may_be_empty = |key| ["inputs", "dialogue"].contains(key);
        let mut given = keys.iter().filter_map(|key| Some((key, self.table.get_ref().get(*key)?)));
        given.any(|(key, value)| may_be_empty(key) || !source::is_empty(value.get_ref()))
    }

    /// The keys that are the fields of `T`.
    pub fn take<T: DeserializeOwned>(&mut self) -> Result<T> {
        self.taken.extend(serde_introspect::<T>());
        source::read(self.text, self.table.clone())
    }

    /// Lets the check have the keys that its game reads later.
    pub(super) fn leave_to_game(&mut self) {
        self.taken.extend(self.of_game);
        // Format 1 lets a game that has no keys of its own pass over those of the others.
        if self.of_game.is_empty() {
            self.idle = self.of_any_game;
        }
    }

    /// Lets the check have none of `keys`, though they were taken.
    pub fn give_back(&mut self, keys: &[&str]) {
        self.taken.retain(|key| !keys.contains(key));
    }

    pub(super) fn begin_kind(&mut self) {
        self.own = self.taken.len();
    }

    /// An error at the value of `key`, or else at the check.
    pub fn refuse<T>(&self, key: &str, cause: &str, help: &str) -> Result<T> {
        let span = self.table.get_ref().get(key).map_or(self.table.span(), Spanned::span);
        Err(Error::new(cause).help(help).at(self.text, span))
    }

    pub fn refuse_outside(
        &self,
        key: &str,
        number: Option<usize>,
        range: RangeInclusive<usize>,
    ) -> Result<()> {
        if number.is_none_or(|number| range.contains(&number)) {
            return Ok(());
        }
        let help = format!("use {} to {}", range.start(), range.end());
        self.refuse(key, "this number is out of range", &help)
    }

    /// Refuses the name of a file that is `odd`, if there is one.
    pub(super) fn refuse_name(&self, key: &str, odd: Option<&String>, help: &str) -> Result<()> {
        odd.map_or(Ok(()), |name| self.refuse(key, &format!("`{name}` is not a file name"), help))
    }

    pub(super) fn refuse_unknown(&self, known: &[&str]) -> Result<()> {
        let known = &[known, self.of_any_game].concat();
        match self.table.get_ref().keys().find(|key| !known.contains(&&**key.get_ref())) {
            Some(key) => Err(Error::new(format!("unknown key `{}`", key.get_ref()))
                .suggest(key.get_ref(), known)
                .at(self.text, key.span())),
            None => Ok(()),
        }
    }

    pub(super) fn refuse_rest(&self) -> Result<()> {
        let mut keys = self.table.get_ref().keys().map(|key| &**key.get_ref());
        let Some(key) = keys.find(|key| !self.taken.contains(key) && !self.idle.contains(key))
        else {
            return Ok(());
        };
        let help = format!("remove it; such a check takes {}", self.taken[self.own..].join(", "));
        self.refuse(key, &format!("`{key}` does not go with the other keys of this check"), &help)
    }
}
