//! One case of a console check: what a program is given, and what the model does with it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::lines::{Printed, ends_like_prompt, printed};
use super::tokens::{is_space, tokens};
use crate::base::Value;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Case {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<String>,
    /// The files that stand beside the program, with their text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<(String, String)>,
    /// The lines that the model reads.
    pub typed: Vec<String>,
    /// The case's further lines, which the model does not ask for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<String>,
    /// What the model prints before each question, and then the rest. An .out file is all "rest".
    pub said: Vec<String>,
    pub ending: Ending,
    /// The files that the program must leave, with their text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub writes: Vec<(String, String)>,
    /// The seed of this run, if the model's answer depends on chance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// The declared inputs that the case was made of; none for a listed one.
    #[serde(skip)]
    pub values: Option<Vec<Value>>,
    /// The .in file that the case comes from.
    #[serde(skip)]
    pub source: Option<String>,
}

/// What the model does after the last typed line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// It ends with this exit status.
    Exits(i32),
    /// It asks for another line, and has no answer to the end of input.
    AsksAgain,
    /// It asks for another line, and ends with this status when the input ends.
    ReadsToEnd(i32),
    /// Only its output is known. A program must come to an end, with any status.
    #[default]
    Unknown,
    /// Only its output is known, and the end of input may stop a program with an error.
    Unchecked,
}

impl Ending {
    pub fn status(self) -> Option<i32> {
        match self {
            Self::Exits(status) | Self::ReadsToEnd(status) => Some(status),
            _ => None,
        }
    }

    pub fn is_failure(self) -> bool {
        self.status().is_some_and(|status| status != 0)
    }
}

impl Case {
    /// Whether it is known what the model printed after which line.
    pub fn has_turns(&self) -> bool {
        !matches!(self.ending, Ending::Unknown | Ending::Unchecked)
    }

    /// The model's lines, without its prompts.
    pub fn answers(&self) -> Vec<Printed<'_>> {
        let mut lines = printed(&self.said);
        lines.retain(|line| !(line.is_open || line.closes_turn && ends_like_prompt(line.text)));
        lines
    }

    /// Whether the model prints `line` as it gives up with a failure status.
    pub fn is_last_words(&self, line: &Printed) -> bool {
        self.ending.is_failure() && !line.precedes_question
    }

    pub fn input_texts(&self) -> impl Iterator<Item = &str> {
        let files = self.files.iter().map(|(_, text)| text);
        self.args.iter().chain(&self.typed).chain(files).map(String::as_str)
    }

    pub fn input_size(&self) -> usize {
        self.input_texts().map(str::len).sum()
    }

    /// The words, numbers and signs of all its input, in lower case.
    pub fn input_tokens(&self) -> BTreeSet<String> {
        let all = self.input_texts().flat_map(tokens);
        all.filter(|token| !is_space(token)).map(str::to_lowercase).collect()
    }

    pub fn has_same_input(&self, other: &Self) -> bool {
        self.args == other.args
            && self.files == other.files
            && self.typed.iter().chain(&self.unread).eq(other.typed.iter().chain(&other.unread))
    }

    /// All that the model does in this case, to tell whether two runs differ.
    pub fn outcome(&self) -> (&[String], Ending, &[(String, String)]) {
        (&self.said, self.ending, &self.writes)
    }
}
