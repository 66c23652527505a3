//! The transcript of a game of Mastermind.

mod read;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with_macros::skip_serializing_none;

pub use self::read::read;
use super::record::{CodeRecord, Scoring};
use super::rules::{Codes, NAME};
use crate::games::record::Claim;
use crate::games::record::transcript::FORMAT;

/// A game of Mastermind.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CodeTranscript {
    /// Where an editor finds this schema.
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    /// The version of this file format: 1.
    pub format: u32,
    #[schemars(extend("const" = "mastermind"))]
    pub game: String,
    /// How a guess is answered. The default is `position`.
    pub scoring: Option<Scoring>,
    /// The digits in a code. The default is 4.
    pub length: Option<usize>,
    /// Digits run from 0 to one less than this. The default is 10, or 6 with pegs.
    pub colours: Option<u8>,
    /// The most guesses allowed. Without it there is no limit.
    pub rounds: Option<i64>,
    /// Whether the secret may repeat a digit.
    pub duplicates: bool,
    /// The seed that the secret is drawn from.
    pub seed: Option<u64>,
    /// The secret itself. With neither this nor a seed, any secret that fits the hints will do.
    pub secret: Option<Vec<u8>>,
    pub guesses: Vec<Guess>,
    /// The result that was announced: `first` when the codebreaker won.
    pub result: Option<Claim>,
    /// What was shown as the secret at the end.
    pub revealed: Option<Vec<i64>>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = r#"an object such as {"guess": [1, 2, 3, 4]}"#)]
pub struct Guess {
    pub guess: Vec<i64>,
    /// The answer that was given: 1, 0 or -1 per position, or `[black, white]` with pegs.
    pub hint: Option<Vec<i64>>,
}

impl CodeTranscript {
    /// A game of four digits with a hint per position, before its first guess.
    pub fn new(rounds: Option<i64>, duplicates: bool) -> Self {
        Self { format: FORMAT, game: NAME.to_owned(), rounds, duplicates, ..Self::default() }
    }
}

impl From<&CodeRecord> for CodeTranscript {
    fn from(record: &CodeRecord) -> Self {
        let codes = record.codes;
        let unusual = record.scoring == Scoring::Pegs || codes != Codes::digits(codes.duplicates);
        let guesses = record.turns.iter().map(|turn| Guess {
            guess: turn.guess.value.clone(),
            hint: turn.hint.as_ref().map(|hint| hint.value.clone()),
        });
        Self {
            scoring: unusual.then_some(record.scoring),
            length: unusual.then_some(codes.length),
            colours: unusual.then_some(codes.colours),
            seed: record.seed,
            secret: record.secret.clone().filter(|_| record.seed.is_none()),
            guesses: guesses.collect(),
            result: record.result.map(|claim| claim.value),
            revealed: record.revealed.as_ref().map(|secret| secret.value.clone()),
            ..Self::new(record.rounds.map(|rounds| rounds.value), codes.duplicates)
        }
    }
}
