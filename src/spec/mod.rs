//! `exercise.toml` and the files beside it, read and validated.
//!
//! [`Exercise`] is the way in. It reads from a [`Folder`], which may be on disk or in memory, and
//! gives each [`Check`] its [`CheckKind`].

mod board;
pub mod check;
pub mod console;
mod contents;
mod exercise;
pub mod fixture;
mod folder;
pub mod inputs;
mod known_wrong;
pub mod languages;
mod lesson;
mod literal;
mod parcel;
pub mod source;
pub mod survivors;
mod text;
mod version;
mod vocabulary;
mod wanted;

use std::collections::BTreeMap;
use std::time::Duration;

use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

pub use self::board::Conventions;
pub use self::check::{Check, CheckKind, Compare};
pub use self::contents::{ANSWERS, TEST_PACKAGES};
pub use self::exercise::{Exercise, JUDGE, SOLUTION, SPEC};
pub use self::folder::{Files, Folder, Memory};
pub use self::known_wrong::KnownWrong;
pub use self::literal::Literal;
pub use self::parcel::{Content, Parcel};
pub use self::text::Text;
pub use self::version::Version;
pub use self::vocabulary::{OwnKeys, Vocabulary};
pub use self::wanted::{FilePattern, Task, Wanted};
use crate::base::MIB;

/// The newest spec format.
pub const FORMAT: u32 = 1;

/// An exercise: what students write, and how it is checked.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    /// The version of this file format: 1.
    #[serde(rename = "format")]
    _format: u32,
    pub title: Text,
    /// The name in results. The default is the folder's path below `exercises`.
    pub name: Option<String>,
    /// The built-in game whose engine knows the answers. `grader play --help` lists them.
    pub game: Option<String>,
    /// The language of the feedback, unless `--lang` gives another. The default is `en`.
    pub language: Option<String>,
    /// The file that students hand in: a name, a path such as `src/calc.py`, or a pattern with
    /// `*`, `?` and `**`. The default is `answer.py`.
    #[serde(default)]
    #[schemars(with = "Option<String>", !default)]
    pub file: FilePattern,
    /// The extensions of other languages in which the functions may be written, such as "java".
    #[serde(default)]
    pub also_takes: Vec<String>,
    /// The course's version of Python. A program that needs a newer one fails wherever it runs.
    /// Without the key, such a program is left to the instructor.
    #[serde(rename = "python")]
    pub version: Option<Version>,
    /// Files in the exercise's folder that are put beside every program, such as a word list.
    #[serde(default)]
    pub provides: Vec<String>,
    /// Whether the lesson site shows `solution.py` to students.
    #[serde(default)]
    pub publish_solution: bool,
    /// Games that `grader check` replays, besides those in the folder `transcripts`.
    #[serde(default)]
    pub transcripts: Vec<String>,
    #[serde(default)]
    pub hints: Hints,
    #[serde(default)]
    pub board: Conventions,
    #[serde(default)]
    pub limits: Limits,
    #[serde(default)]
    pub phrases: console::Phrases,
    /// How to build and run console programs, by file extension.
    #[serde(default)]
    pub languages: BTreeMap<String, languages::Commands>,
    #[serde(rename = "check", deserialize_with = "read_apart")]
    pub checks: Vec<Check>,
}

/// What a student whose function fails is told about a repair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Hints {
    /// Nothing, and no repair is looked for.
    Off,
    /// The line, and the kind of thing to look at.
    #[default]
    On,
    /// The edit itself too.
    Reveal,
}

/// Which keys a check has depends on its kind, so [`Check::read`] takes them one by one.
fn read_apart<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Check>, D::Error> {
    Vec::<IgnoredAny>::deserialize(from).map(|_| Vec::new())
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// Seconds of CPU time for one case or one game.
    pub seconds: f64,
    /// Mebibytes of memory for a program.
    pub memory: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { seconds: 2.0, memory: 1024 }
    }
}

impl Limits {
    pub fn time(self) -> Duration {
        Duration::from_secs_f64(self.seconds)
    }

    pub fn bytes(self) -> u64 {
        u64::from(self.memory) * MIB
    }
}
