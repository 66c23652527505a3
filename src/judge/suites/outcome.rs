//! What a framework says of each test.

use serde::{Deserialize, Serialize};

use crate::base::plain;
use crate::base::words::{Words, say};
use crate::judge::program::{Place, Raised, Stop};
use crate::judge::results::Status;
use crate::judge::stops;

/// Characters of a value or a message in a test's line.
const LONGEST: usize = 100;

/// A test that a file holds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Listed {
    pub key: String,
    pub name: String,
    /// Empty where a report does not tell it.
    pub file: String,
    /// Its first and its last line, or 0.
    pub line: usize,
    pub last: usize,
    /// Equal for the tests of one class, and rising through the file.
    pub group: usize,
    /// Whether a skip of it is the author's own decision, which no condition governs.
    #[serde(skip_serializing)]
    pub is_set_aside: bool,
    /// Whether one of its conditions looks at the program.
    #[serde(skip_serializing)]
    pub asks_program: bool,
    /// Whether the model solution itself gives it an object that equals anything.
    pub allows_wildcards: bool,
    /// These four are Gradescope's `@weight`, `@number`, `@visibility` and `@hide_errors`.
    pub weight: Option<f64>,
    pub number: Option<String>,
    pub visibility: Option<String>,
    pub error_text: Option<String>,
}

impl Listed {
    pub fn is_hidden(&self) -> bool {
        self.visibility.as_ref().is_some_and(|visibility| visibility != "visible")
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Outcome {
    pub end: End,
    /// The line of a test file that was running.
    pub at: Option<Place>,
    /// The test's own message, or the values of its subtest.
    #[serde(default)]
    pub remark: String,
    #[serde(default)]
    pub printed: String,
    /// The part of its weight that the test itself has awarded.
    pub score: Option<f64>,
    /// Whether it compared an object that equals anything.
    #[serde(default)]
    pub equals_anything: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum End {
    Passed,
    /// What was expected, and what came.
    Differs(String, String),
    /// An assertion that does not hold, with its values filled in.
    Untrue(String),
    /// Any other failure, with its message.
    Failed(String),
    Skipped(String),
    /// It passed only because an answer equals anything.
    Wildcard,
    /// It used this name, which the program does not define.
    Missing(String),
    Stopped(Stop),
    /// With this program, the file or the report holds no such test.
    NotThere,
}

impl From<End> for Outcome {
    fn from(end: End) -> Self {
        let (remark, printed) = Default::default();
        Self { end, at: None, remark, printed, score: None, equals_anything: false }
    }
}

impl End {
    pub fn status(&self) -> Status {
        match self {
            Self::Passed => Status::Pass,
            Self::Missing(_) | Self::NotThere => Status::Missing,
            Self::Stopped(stop) => stops::status(stop),
            _ => Status::Fail,
        }
    }

    pub fn is_failure(&self) -> bool {
        !matches!(self, Self::Passed | Self::Skipped(_))
    }

    pub fn raised(&self) -> Option<&Raised> {
        if let Self::Stopped(stop) = self { stop.raised() } else { None }
    }

    /// What follows "Expected:" and "Got:".
    pub fn sides(&self, words: &Words) -> (String, String) {
        let or_nothing = |text: &String| match text.is_empty() {
            true => say!(words, "tests.nothing"),
            false => text.clone(),
        };
        let got = match self {
            Self::Differs(expected, got) => return (or_nothing(expected), or_nothing(got)),
            Self::Passed => say!(words, "tests.passes"),
            Self::Failed(message) if message.is_empty() => say!(words, "tests.untrue"),
            Self::Failed(message) => message.trim().to_owned(),
            Self::Untrue(claim) => say!(words, "tests.untrue-that", claim = claim),
            Self::Wildcard => say!(words, "tests.wildcard"),
            Self::Skipped(_) => say!(words, "tests.skipped"),
            Self::Missing(name) => say!(words, "tests.missing", name = name),
            Self::Stopped(stop) => stops::describe(stop, words),
            Self::NotThere => say!(words, "tests.not-there"),
        };
        (say!(words, "tests.passes"), got)
    }
}

impl Outcome {
    /// Why it did not pass, on one line.
    pub fn message(&self, words: &Words) -> String {
        let short =
            |text: &str| plain::shorten(&text.lines().collect::<Vec<_>>().join(" ⏎ "), LONGEST);
        let (expected, got) = self.end.sides(words);
        let message = match self.end {
            End::Differs(..) => {
                say!(words, "tests.differs", expected = short(&expected), got = short(&got))
            }
            _ => plain::shorten(got.lines().next().unwrap_or_default(), 2 * LONGEST),
        };
        match self.remark.as_str() {
            "" => message,
            remark => format!("{message} – {}", short(remark)),
        }
    }
}
