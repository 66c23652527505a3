//! The grades of a term: the one value that every output shows, and what `grades.json` holds.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::points::Points;
use crate::base::words::{Words, say};
use crate::judge::results::{Status, Verdict};
use crate::report::students::keyword;

/// The version of `grades.json`.
pub const FORMAT: u32 = 1;

/// The grades of a term.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Term {
    pub format: u32,
    /// The course's title.
    pub course: String,
    pub language: String,
    pub timezone: String,
    pub seed: u64,
    /// The version of the grader.
    pub grader: String,
    /// The version of Python.
    pub python: String,
    pub assignments: Vec<Outline>,
    /// In the order of the roster.
    pub students: Vec<Student>,
    /// What the instructor should look into.
    pub warnings: Vec<String>,
}

/// An assignment, as it is for the whole class.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Outline {
    pub id: String,
    pub title: String,
    pub weight: f64,
    pub max_score: Points,
    pub deadline: Option<String>,
    pub exercises: Vec<Edition>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Edition {
    pub name: String,
    /// Changes with any file of the exercise that grading reads.
    pub version: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Student {
    pub name: String,
    pub id: Option<String>,
    /// The percentage over the assignments that count so far; none while one cannot be graded.
    pub grade: Option<Points>,
    /// The grade on the course's scale, if it has one.
    pub mark: Option<String>,
    /// Whether nothing is still to come, missing a grade or flagged.
    pub complete: bool,
    /// How the grade follows from the assignments.
    pub explanation: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<String>,
    /// One for each assignment, in their order.
    pub assignments: Vec<Entry>,
}

/// One student's grade for one assignment.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Entry {
    pub id: String,
    pub status: State,
    /// The sum of the steps' points. There is one only if the status is `graded` or `missing`.
    pub score: Option<Points>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dropped: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub late: bool,
    /// Changes with any file of the attempt that counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    pub steps: Vec<Step>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<String>,
    /// Why the instructor should look at this grade. Students do not see these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<Flag>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<Checked>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Graded,
    /// Nothing was handed in.
    Missing,
    Excused,
    /// The assignment has not been downloaded or marked yet.
    #[default]
    Pending,
    /// Points that are given by hand are still to come.
    Waiting,
    /// It is in doubt which work is this student's, or whether they handed it in.
    Unclear,
    /// No grade can be given, through no fault of the student.
    Ungraded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Flag {
    /// The download marks it as late and gives no time, so no penalty was taken.
    MarkedLate,
    /// It has no time although the sheet or the other submissions do, and counts as on time.
    NoTime,
    /// It came in during the hour that clocks change, and the smaller penalty was taken.
    ClockChange,
    /// An override was made for another version of the submission.
    FileChanged,
    /// Nothing was found, while the download holds work that is nobody's.
    MaybeUnmatched,
    /// Overrides take the score above the maximum.
    AboveMaximum,
}

/// One line in the account of a grade.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Step {
    pub kind: StepKind,
    pub text: String,
    /// What it adds or takes away.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<Points>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum StepKind {
    /// Which work counts, or why none does.
    Work,
    Exercise,
    ByHand,
    Late,
    Override,
}

/// A check's verdict in short.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Checked {
    pub exercise: String,
    pub id: String,
    pub status: Status,
    pub score: Points,
    pub max_score: Points,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diagnosis: Option<String>,
}

impl Checked {
    pub fn of(exercise: &str, verdict: &Verdict) -> Self {
        Self {
            exercise: exercise.to_owned(),
            id: verdict.id.clone(),
            status: verdict.status,
            score: Points::of(verdict.score),
            max_score: Points::of(verdict.max_score),
            diagnosis: verdict.diagnosis.clone(),
        }
    }
}

impl State {
    pub fn name(self, words: &Words) -> String {
        say!(words, format!("course.state.{}", keyword(self)))
    }
}

impl Entry {
    /// Whether the instructor changed its points.
    pub fn is_overridden(&self) -> bool {
        self.steps.iter().any(|step| step.kind == StepKind::Override && step.points.is_some())
    }
}

impl Term {
    /// Every student's entry for one assignment.
    pub fn entries(&self, assignment: usize) -> impl Iterator<Item = &Entry> {
        self.students.iter().filter_map(move |student| student.assignments.get(assignment))
    }
}
