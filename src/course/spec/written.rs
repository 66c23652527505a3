//! `course.toml` as it is written.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

/// A course: its students, its assignments and its rules. Paths start from the file's folder.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Course")]
pub struct Written {
    /// The version of this file format: 1.
    #[serde(rename = "format")]
    _format: u32,
    pub title: String,
    /// The zone of the deadlines, such as "Europe/Amsterdam". It is needed if there are any.
    pub timezone: Option<String>,
    /// The zone of the times in downloads and sheets, if it is another.
    pub download_timezone: Option<String>,
    /// The students: the gradebook that the LMS exports, or a CSV file with names or ids.
    pub roster: String,
    /// The roster's column for the term's grade.
    pub column: Option<String>,
    /// The file of extensions, comments and points given by hand. The default is `overrides.csv`.
    pub overrides: Option<String>,
    /// The language of the feedback. The default is that of the first exercise.
    pub language: Option<String>,
    /// The seed for secrets and sampled cases.
    #[serde(default)]
    pub seed: u64,
    /// Which of a student's attempts counts.
    #[serde(default)]
    pub attempt: Counts,
    /// How many assignments each student may drop.
    #[serde(default)]
    pub drop_lowest: usize,
    /// What the LMS's sheet gets for a student who handed nothing in.
    #[serde(default)]
    pub missing: Missing,
    #[serde(default)]
    pub late: Late,
    /// Marks for the term's grade, each with the lowest percentage that earns it.
    #[serde(default)]
    pub scale: Vec<Band>,
    #[serde(rename = "assignment")]
    pub assignments: Vec<Assignment>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Assignment {
    /// Its name in the overrides and the results: letters, digits, `-` and `_`.
    pub id: String,
    /// The default is the id.
    pub title: Option<String>,
    /// Folders of exercises, or built-in names.
    #[serde(default)]
    pub exercises: Paths,
    /// The submissions: a download or a folder, or several with the oldest first.
    #[serde(default)]
    pub download: Paths,
    /// Moodle's grading worksheet, or another sheet with the times of handing in.
    pub sheet: Option<String>,
    /// The roster's column for this assignment. The default is the one with its title or id.
    pub column: Option<String>,
    /// Its weight in the term's grade. The default is 1.
    pub weight: Option<f64>,
    /// A date and a time, such as 2026-09-11 17:00:00. A date alone means the end of that day.
    pub deadline: Option<Time>,
    /// The most points for each part that is marked by hand, such as { style = 2 }.
    #[serde(default)]
    pub by_hand: BTreeMap<String, f64>,
    /// Whether points from bonus checks are added, above the maximum if need be.
    #[serde(default)]
    pub bonus: bool,
    /// Whether `drop_lowest` may drop it. The default is true.
    pub droppable: Option<bool>,
    /// Which attempt counts, if not the same as in the rest of the course.
    pub attempt: Option<Counts>,
    /// The late rules that differ from the course's.
    #[serde(default)]
    pub late: Late,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Late {
    /// How long after the deadline work is still on time, such as "15 minutes".
    pub grace: Option<String>,
    /// What each day begun costs: "10%" of the maximum, "10% of score", or "1 point".
    pub per_day: Option<String>,
    /// When late work stops earning points: a length such as "3 days", a date, or "never".
    pub cutoff: Option<Time>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Counts {
    /// The last one before the cut-off.
    #[default]
    Last,
    /// The one with the most points after its penalty.
    Best,
    /// The last one that is on time, or else the last one before the cut-off.
    LastBeforeDeadline,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Missing {
    #[default]
    Zero,
    /// The cell stays as it is.
    Unchanged,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Band {
    pub mark: String,
    pub from: f64,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "write a path in double quotes, or a list of them")]
pub enum Paths {
    One(String),
    Several(Vec<String>),
}

impl Default for Paths {
    fn default() -> Self {
        Self::Several(Vec::new())
    }
}

impl Paths {
    pub fn all(&self) -> &[String] {
        match self {
            Self::One(path) => std::slice::from_ref(path),
            Self::Several(paths) => paths,
        }
    }
}

/// A TOML date, or text.
#[derive(Debug, JsonSchema)]
pub struct Time(pub String);

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match toml::Value::deserialize(from)? {
            toml::Value::String(text) => Ok(Self(text)),
            toml::Value::Datetime(time) => Ok(Self(time.to_string())),
            _ => Err(D::Error::custom("write a date such as 2026-09-11, or text in double quotes")),
        }
    }
}
