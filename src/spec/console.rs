//! The settings of console checks.

use regex::{Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Check, CheckKind, Exercise, Vocabulary, languages};
use crate::base::{Error, Result};

/// Patterns for what a console program says when a game ends. A program may use any other words,
/// in any language: these only tell which result is which, where it uses them.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Phrases {
    /// The player has won.
    pub win: Patterns,
    /// The player has lost; of two players, the one who is named.
    pub loss: Patterns,
}

/// Regular expressions, matched in any letter case.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>")]
#[schemars(with = "Vec<String>")]
pub struct Patterns(Vec<Regex>);

impl TryFrom<Vec<String>> for Patterns {
    type Error = String;

    fn try_from(patterns: Vec<String>) -> Result<Self, String> {
        patterns.iter().map(|it| compile(it)).collect::<Result<_, _>>().map(Self)
    }
}

fn compile(pattern: &str) -> Result<Regex, String> {
    let regex = RegexBuilder::new(pattern).case_insensitive(true).build().map_err(|error| {
        let (error, help) = (error.to_string(), "put \\ before a sign that is meant literally");
        let cause = error.rsplit("error: ").next().unwrap_or_default();
        format!("`{pattern}` is not a regular expression ({cause}); {help}")
    })?;
    let too_wide =
        || format!("the pattern `{pattern}` matches any text; write the words to look for");
    if regex.is_match("") { Err(too_wide()) } else { Ok(regex) }
}

impl Patterns {
    pub fn is_in(&self, text: &str) -> bool {
        self.0.iter().any(|pattern| pattern.is_match(text))
    }
}

/// Refuses console settings that cannot work.
pub(super) fn validate(exercise: &Exercise, games: &[&dyn Vocabulary]) -> Result<()> {
    for check in &exercise.spec.checks {
        validate_play(check, exercise.spec.game.as_deref(), games)
            .map_err(|error| exercise.blame_check(check, "play", error))?;
    }
    let mut languages = exercise.spec.languages.iter();
    languages.try_for_each(|(extension, own)| languages::validate(exercise, extension, own))
}

fn validate_play(check: &Check, game: Option<&str>, games: &[&dyn Vocabulary]) -> Result<()> {
    let CheckKind::Scenario(scenario) = &check.kind else { return Ok(()) };
    let playable = games.iter().filter(|game| !game.scenarios().is_empty());
    let Some(game) = playable.clone().find(|other| Some(other.name()) == game) else {
        let names: Vec<&str> = playable.map(|game| game.name()).collect();
        return Err(Error::new(format!("only {} can be played", names.join(" and ")))
            .help("use `dialogue` and a model solution"));
    };
    let (play, names) = (scenario.play.as_str(), game.scenarios());
    if names.contains(&play) {
        return Ok(());
    }
    Err(Error::new(format!("there is no scenario `{play}`")).suggest(play, &names))
}
