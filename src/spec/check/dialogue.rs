//! Checks that type lines to a console program, and take its output from the model solution.

use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, json_schema};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::{Check, CheckKind, Compare, Keys, OutputSource, model};
use crate::base::Result;
use crate::spec::Literal;
use crate::spec::contents::is_inside;
use crate::spec::inputs::Input;

const MOST_WORDS: usize = 200;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Dialogue {
    /// Console, model solution: one input for each line that is typed.
    pub dialogue: Option<Vec<Input>>,
    /// Console, model solution: listed cases, each a list of lines to type or a table.
    #[serde(default)]
    pub dialogues: Vec<Listed>,
    /// Console, model solution: one input for each command-line argument.
    #[serde(default)]
    pub args: Vec<Input>,
    pub accept: Option<String>,
    /// Console: a function in `judge.py` that types lines to the program and judges its replies.
    pub player: Option<String>,
    pub generate: Option<String>,
    pub samples: Option<usize>,
    /// Model solution: by name, an input for the text of each file that is put beside the program.
    #[serde(default)]
    pub files: BTreeMap<String, Input>,
    /// Model solution: the names of the files that are compared afterwards.
    #[serde(default)]
    pub writes: Vec<String>,
    #[serde(skip)]
    pub reading: Reading,
}

/// One listed case.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
#[schemars(transform = or_lines)]
pub struct Listed {
    /// The command-line arguments.
    pub args: Option<Vec<Literal>>,
    /// The lines to type.
    #[serde(default)]
    pub lines: Vec<Literal>,
    /// By name, the text of each file that is put beside the program.
    #[serde(default)]
    pub files: BTreeMap<String, Literal>,
}

impl<'de> Deserialize<'de> for Listed {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let help = "a case is a list of lines, such as [\"3\"], or a table";
        let listed = match toml::Value::deserialize(from)? {
            lines @ toml::Value::Array(_) => {
                lines.try_into().map(|lines| Self { lines, ..Self::default() })
            }
            table @ toml::Value::Table(_) => Self::deserialize(table),
            _ => return Err(D::Error::custom(help)),
        };
        listed.map_err(|error| D::Error::custom(error.message()))
    }
}

fn or_lines(table: &mut Schema) {
    *table = json_schema!({ "anyOf": [{ "type": "array" }, table] });
}

/// How a console program's output is read.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct Reading {
    pub compare: Option<Compare>,
    pub tolerance: Option<f64>,
    /// Console, with `compare = "numbers"`: words or phrases that count as well, in any letter case.
    #[serde(default)]
    pub words: Vec<String>,
    /// Console: whether what is printed before the first question counts. By default it counts
    /// only where it changes with the case.
    pub opening: Option<Opening>,
    /// Console: the verdict on a right answer in other words. By default it is left ungraded.
    pub wording: Option<OtherWording>,
    /// Console: other wordings that pass, as `grade` lists them.
    #[serde(default)]
    pub right_wording: Vec<String>,
    /// Console: other wordings that fail.
    #[serde(default)]
    pub wrong_wording: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum OtherWording {
    /// It passes.
    Free,
    /// It fails.
    Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Opening {
    Compared,
    Ignored,
}

impl Dialogue {
    pub(super) fn read(keys: &mut Keys) -> Result<Self> {
        let own: Self = keys.take()?;
        model::refuse_numbers(keys, own.samples, None)?;
        let is_odd =
            |name: &&String| !is_inside(name) || name.contains(['/', '\0']) || name.len() > 200;
        let help = "write a name with no folder, such as \"data.txt\"";
        let mut listed = own.dialogues.iter().flat_map(|case| case.files.keys());
        keys.refuse_name("files", own.files.keys().find(is_odd), help)?;
        keys.refuse_name("dialogues", listed.find(is_odd), help)?;
        keys.refuse_name("writes", own.writes.iter().find(is_odd), help)?;
        let has_cases =
            keys.has(&["dialogue", "dialogues", "args", "generate", "files", "writes", "accept"]);
        if own.player.is_some() && has_cases {
            let cause = "a player chooses what to type, and judges by itself";
            let help = "keep `player` and `samples` in a check of their own";
            return keys.refuse("player", cause, help);
        }
        Ok(Self { reading: Reading::read(keys)?, ..own })
    }
}

impl Reading {
    pub(super) fn read(keys: &mut Keys) -> Result<Self> {
        let own: Self = keys.take()?;
        model::refuse_numbers(keys, None, own.tolerance)?;
        keys.refuse_outside("words", Some(own.words.len()), 0..=MOST_WORDS)?;
        let in_numbers = own.compare == Some(Compare::Numbers);
        let add = "add compare = \"numbers\"";
        let is_no_word = |word: &str| word.is_empty() || word.parse().is_ok_and(f64::is_finite);
        if own.compare == Some(Compare::Raises) {
            let help = "use exact, unordered or numbers";
            keys.refuse("compare", "`raises` is not for a dialogue", help)
        } else if own.wording.is_some() && own.compare == Some(Compare::Exact) {
            keys.refuse("wording", "`exact` has decided this already", "remove one of the two")
        } else if own.tolerance.is_some() && !in_numbers {
            keys.refuse("tolerance", "lines of text have no tolerance", add)
        } else if !own.words.is_empty() && !in_numbers {
            keys.refuse("words", "in lines of text, every word counts already", add)
        } else if own.words.iter().any(|word| is_no_word(word.trim())) {
            keys.refuse("words", "one of these is no word", "remove it; numbers count already")
        } else {
            Ok(own)
        }
    }
}

impl Check {
    /// Its keys, if it is a dialogue with a model solution.
    pub fn dialogue(&self) -> Option<&Dialogue> {
        match &self.kind {
            CheckKind::Dialogue(OutputSource::Model(keys)) => Some(keys),
            _ => None,
        }
    }

    /// How it reads output, if it is a dialogue of either kind.
    pub fn reading(&self) -> Option<&Reading> {
        if let CheckKind::Dialogue(source) = &self.kind { Some(source.reading()) } else { None }
    }

    /// The function that rules on a dialogue's output.
    pub fn accept(&self) -> Option<&str> {
        self.dialogue()?.accept.as_deref()
    }

    pub fn player(&self) -> Option<&str> {
        self.dialogue()?.player.as_deref()
    }
}

impl OutputSource {
    pub fn reading(&self) -> &Reading {
        match self {
            Self::Model(keys) => &keys.reading,
            Self::Files(keys) => &keys.reading,
        }
    }
}
