//! The result of grading: the one value that every report renders, and the JSON that is stored.
//!
//! Text in it is in the language of the run. It may hold anything that a student typed, so each
//! report escapes it for its own medium.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use serde_with_macros::skip_serializing_none;
use sha2::{Digest, Sha256};

use super::calls::script::Script;
pub use super::hints::found::{Hint, TraceLine};
use super::probe::Probe;
use crate::judge::program::{NotebookCell, Program};

/// The version of the results format.
pub const FORMAT: u32 = 1;

/// The results of one exercise for a class.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Results {
    pub format: u32,
    /// The exercise's name, such as `tictactoe/05-winner`.
    pub exercise: String,
    pub title: String,
    /// The language of the feedback.
    pub language: String,
    pub seed: u64,
    /// Present when these are the results of one share of the class.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Sorted by name.
    pub submissions: Vec<Graded>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Shard {
    /// Counted from 1.
    pub index: usize,
    pub count: usize,
    /// A digest of the exercise and the class list, equal in all shards of one run.
    pub run: String,
    /// True after `--hints` and false after `--no-hints`, so that `merge` does as one run would.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hints: Option<bool>,
}

/// One student's result.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Graded {
    pub name: String,
    /// The student's id or user name in the LMS, where the download gives one.
    pub id: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub late: bool,
    pub status: Standing,
    /// Points from core checks.
    #[serde(serialize_with = "points")]
    pub score: f64,
    #[serde(serialize_with = "points")]
    pub max_score: f64,
    /// Points from bonus checks, which are not part of `score`.
    #[serde(serialize_with = "points")]
    pub bonus_score: f64,
    /// The name of the file that was graded.
    #[serialize_always]
    pub file: Option<String>,
    /// That file's path among those that the student handed in.
    pub path: Option<String>,
    /// Why no check could run: nothing to grade, a syntax error, or a fault of the machine.
    pub problem: Option<Problem>,
    /// Remarks that cost no points.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    pub checks: Vec<Verdict>,
    /// The graded source. JSON holds it only in a shard, for the reports that `merge` makes.
    pub source: Option<Source>,
    /// Stands in JSON for that source, and changes with it.
    pub source_digest: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// Every core check passes.
    Pass,
    #[default]
    Fail,
    /// No grade can be given, through no fault of the student. A gradebook cell stays as it is.
    Ungraded,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Source {
    /// Where the file is on disk, unless it came out of an archive.
    pub path: Option<String>,
    pub text: String,
    /// For a notebook, where each code cell starts in `text`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<NotebookCell>,
    /// The text of the student's other source files that it uses, by their path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub helpers: BTreeMap<String, String>,
}

impl Source {
    pub fn digest(&self) -> String {
        let helpers = self.helpers.iter().flat_map(|(path, text)| [path, text]);
        let hash = helpers.fold(Sha256::new_with_prefix(&self.text), |hash, part| {
            hash.chain_update([0]).chain_update(part)
        });
        hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// The main file alone.
    pub fn of(program: &Program) -> Self {
        Self {
            path: program.path.as_ref().map(|path| path.display().to_string()),
            text: program.source.clone(),
            cells: program.cells.clone(),
            helpers: BTreeMap::new(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Problem {
    /// A stable id, such as `syntax-error`.
    pub id: String,
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
}

/// One check's result for one student.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Verdict {
    pub id: String,
    pub title: String,
    /// The function or class that it judges; none for a console program.
    pub function: Option<String>,
    pub bonus: bool,
    /// Whether reports for students leave it out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// Whether it is failed, and no model solution has shown that it can be passed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unproven: bool,
    /// When Gradescope shows it, if its hidden tests say that themselves.
    pub visibility: Option<String>,
    pub status: Status,
    #[serde(serialize_with = "points")]
    pub score: f64,
    #[serde(serialize_with = "points")]
    pub max_score: f64,
    /// The part of the points that a failure earns under `credit = "share"`, until it is scored.
    #[serde(skip)]
    pub share: Option<f64>,
    pub cases: usize,
    pub failed: usize,
    /// Cases that were left out after the program kept hanging or crashing.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub not_run: usize,
    /// What one case is: `board`, `game`, `test` or `case`.
    pub unit: String,
    /// The stable id of the mistake.
    #[serialize_always]
    pub diagnosis: Option<String>,
    /// The mistake in words, or what the failing cases have in common.
    pub advice: Option<String>,
    /// The functions whose mistakes make this check fail.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub caused_by: Vec<String>,
    /// Equal for students who give the same wrong answers on the same cases.
    pub pattern: Option<String>,
    #[serialize_always]
    pub counterexample: Option<Counterexample>,
    /// The counterexample's case and a few more that fail, until hints have been looked for.
    #[serde(skip)]
    pub failures: Vec<Script>,
    /// Cases to try an edit on, for just as long.
    #[serde(skip)]
    pub probes: Vec<Probe>,
    /// The lines that ran in the counterexample.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub trace: Vec<TraceLine>,
    pub hint: Option<Hint>,
    /// With a repair, the whole text of the mended file. Not for students.
    pub repaired: Option<String>,
    /// For a check that runs test files: each of their tests.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<TestResult>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pass,
    /// A wrong answer.
    Fail,
    /// An exception, an exit or a crash.
    Error,
    Timeout,
    /// The function, or the whole file, is not there.
    Missing,
    /// The student is ungraded, so no check has a verdict.
    #[default]
    Skipped,
}

/// One unittest, pytest or doctest test.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TestResult {
    pub name: String,
    /// `skipped` if it was left out after the program kept hanging or crashing.
    pub status: Status,
    /// Why it does not pass, on one line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

/// The smallest case that fails.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Counterexample {
    /// One string a row, with `.` for an empty cell.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub board: Vec<String>,
    /// The cells to look at, as row and column from 0.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marked: Vec<[usize; 2]>,
    /// Python to paste, with any earlier calls that the failure needs.
    pub call: Option<String>,
    /// The source of a test, up to the line that failed.
    pub test: Option<String>,
    /// The exercise's `.in` file that was typed.
    pub case: Option<String>,
    /// A console program's command-line arguments.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<String>,
    /// What stood beside a console program.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<GivenFile>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dialogue: Vec<Exchange>,
    pub expected: String,
    pub got: String,
    /// What the call printed.
    pub printed: Option<String>,
    /// The student's line that raised, exited or hung.
    pub location: Option<Location>,
    /// The game, as a transcript that `grader replay` opens.
    pub transcript: Option<serde_json::Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct GivenFile {
    pub name: String,
    /// Its start, if it is long.
    pub text: String,
}

impl Counterexample {
    /// Its dialogue, unless nothing was printed or typed in it.
    pub fn exchanges(&self) -> &[Exchange] {
        let is_silent = |it: &Exchange| it.input.is_none() && it.output.trim().is_empty();
        if self.dialogue.iter().all(is_silent) { &[] } else { &self.dialogue }
    }
}

/// What a console program printed, and the line that was then typed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Exchange {
    pub output: String,
    pub input: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Location {
    pub file: String,
    /// In a notebook, the cell's position from 1; `line` then counts within the cell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<usize>,
    pub line: usize,
    /// The text of the line.
    pub code: String,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// Writes whole points as `5`, not `5.0`.
fn points<S: Serializer>(points: &f64, out: S) -> Result<S::Ok, S::Error> {
    if points.fract() == 0.0 {
        out.serialize_i64(*points as i64)
    } else {
        out.serialize_f64(*points)
    }
}
