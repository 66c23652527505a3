//! The formats that `convert` writes: a transcript, and those of the games.

use std::path::Path;

use clap::builder::{PossibleValue, TypedValueParser};

use super::choices;
use crate::base::{Error, Result};
use crate::games;
use crate::games::record::transcript;
use crate::games::replay::{Export, Record};

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Json,
    Own { export: &'static Export, game: &'static str, title: &'static str },
}

impl Format {
    fn all() -> impl Iterator<Item = Self> {
        let own = games::ALL.iter().flat_map(|game| {
            let exports = game.formats.into_iter().flat_map(|formats| formats.exports);
            exports.map(|export| Self::Own { export, game: game.name, title: game.title })
        });
        std::iter::once(Self::Json).chain(own)
    }

    pub fn parser() -> impl TypedValueParser<Value = Self> {
        let value = |format: Self| {
            let help = match format {
                Self::Json => "A transcript, for any game".to_owned(),
                Self::Own { export, title, .. } => format!("{}, for {title}", export.title),
            };
            (PossibleValue::new(format.ending()).help(help), format)
        };
        choices::choice(Self::all().map(value).collect())
    }

    pub fn by_ending(path: &Path) -> Option<Self> {
        let ending = path.extension()?;
        Self::all().find(|format| ending.eq_ignore_ascii_case(format.ending()))
    }

    pub fn ending(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Own { export, .. } => export.ending,
        }
    }

    pub fn write(self, record: &dyn Record) -> Result<String> {
        let Self::Own { export, game, title } = self else {
            return Ok(transcript::to_json(&record.transcript()));
        };
        let unfit = || {
            Error::new(format!("a .{} file holds only {title}", export.ending))
                .help("use `--format json`")
        };
        (export.write)(record.board().filter(|_| record.game() == game).ok_or_else(unfit)?)
    }
}
