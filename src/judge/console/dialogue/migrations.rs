//! Opens the console checks in the handouts of releases 0.1 and 0.2. Nothing else knows their forms.

use serde::Deserialize;

use super::case::{Case, Ending};
use super::stored::{Stored, status};
use super::trial::Miss;
use crate::base::digest::Digest;
use crate::base::plain;

#[derive(Deserialize)]
#[serde(untagged)]
pub enum AnyFormat {
    /// Releases 0.1 and 0.2 kept the compared lines or numbers, and nothing of the conversation.
    Items(Vec<ItemsCase>),
    Current(Stored),
}

#[derive(Deserialize)]
pub struct ItemsCase {
    typed: Vec<String>,
    expected: Vec<String>,
    #[serde(default)]
    files: Vec<(String, String)>,
    #[serde(default)]
    writes: Vec<(String, Vec<String>)>,
}

impl From<AnyFormat> for Stored {
    fn from(stored: AnyFormat) -> Self {
        let case = |ItemsCase { typed, expected, files, writes }| Case {
            typed,
            files,
            said: vec![expected.join("\n")],
            ending: Ending::Unchecked,
            writes: writes.into_iter().map(|(name, items)| (name, items.join("\n"))).collect(),
            ..Case::default()
        };
        match stored {
            AnyFormat::Current(stored) => stored,
            AnyFormat::Items(cases) => {
                Self { cases: cases.into_iter().map(case).collect(), ..Self::default() }
            }
        }
    }
}

/// How release 0.1 said that there was no output, no number, one number and several.
const FIRST_WORDS: [[&str; 4]; 2] = [
    ["no output", "no numbers", "the number ", "the numbers "],
    ["geen uitvoer", "geen getallen", "het getal ", "de getallen "],
];

/// The pattern under which a handout of release 0.1 has advice for `misses`, if it has any.
/// `advised` are its digests. Those were made from the feedback's text and cannot be converted.
pub fn advised_pattern(
    misses: &[(usize, Miss)],
    in_numbers: bool,
    advised: &[String],
) -> Option<String> {
    let all = FIRST_WORDS.iter().filter(|_| !advised.is_empty());
    all.map(|words| first_pattern(misses, in_numbers, words)).find(|text| {
        let mut digest = Digest::default();
        digest.add_text(text);
        advised.contains(&digest.to_string())
    })
}

fn first_pattern(misses: &[(usize, Miss)], in_numbers: bool, words: &[&str; 4]) -> String {
    let line = |(place, miss): &(usize, Miss)| {
        let list = |between| plain::shorten(&miss.answers.join(between), 1000);
        let got = match (in_numbers, miss.answers.len()) {
            (false, 0) => words[0].to_owned(),
            (false, _) => list("\n"),
            (true, count) => format!("{}{}", words[1 + count.min(2)], list(", ")),
        };
        let status = status(miss).map_or("None".to_owned(), |status| format!("Some({status})"));
        format!("{place} {status} {got}\n")
    };
    misses.iter().map(line).collect()
}
