//! Checks that run a course's own test files, or the test file that a student writes.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::Result;
use crate::spec::{Check, Exercise, Folder};

/// The files that steer a test runner. pytest takes the first of these that speaks of it.
const SETTINGS: [&str; 7] = [
    "conftest.py",
    "setup.cfg",
    "tox.ini",
    "pyproject.toml",
    ".pytest.ini",
    "pytest.ini",
    "pytest.toml",
];
/// Other files that tell how the tests beside them are imported.
const PACKAGE_MARKS: [&str; 2] = ["__init__.py", "package.json"];

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Tests {
    /// Test files in the exercise's folder: unittest, pytest, doctest, JUnit or `node --test`.
    /// They find the student's program at the path in `file`.
    pub tests: Vec<String>,
    /// What runs Python's test files. By default, that is told from the files.
    pub runner: Option<PythonRunner>,
    /// The weight of tests, each by its name, its class or its file. Any other test has 1.
    pub weights: BTreeMap<String, f64>,
    /// What a skipped test counts as. By default, one that a condition skips for the model solution
    /// is the exercise's fault, and one that is skipped for a student earns nothing.
    pub skipped: Option<Skipped>,
    /// The course's own command for its tests, as a list of words.
    pub command: Vec<String>,
    /// The file, or a pattern for the files, to which `command` writes JUnit XML, TAP or
    /// Gradescope's JSON. By default, the report is what it prints.
    pub report: Option<String>,
    /// Other installed programs that `command` starts.
    pub tools: Vec<String>,
    /// Jars or folders of packages on this machine, such as `node_modules`, that the tests may read.
    pub libraries: Vec<String>,
    /// The check's points, if the spec gives them. Otherwise weights are points.
    #[schemars(skip)]
    pub points: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum PythonRunner {
    Pytest,
    Unittest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Skipped {
    /// A test that is skipped for the model solution counts for nobody.
    LeftOut,
    /// The same, and a test that is skipped for a student has passed.
    Passed,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct OwnTests {
    /// The name of a test file that the student writes. It imports `file`, and must pass on the
    /// model solution and fail on each program in `wrong/`.
    pub student_tests: String,
    /// It must also catch the small changes to the model solution that the exercise's own file of
    /// that name catches.
    #[serde(default)]
    pub mutants: bool,
}

impl Tests {
    /// Whether a file of this name steers a test runner.
    pub fn is_setting(file: &str) -> bool {
        SETTINGS.contains(&file.rsplit('/').next().unwrap_or(file))
    }

    /// The files beside and above the test files that a runner reads, the outermost first.
    pub fn support(&self, folder: &Folder) -> Vec<String> {
        let above = self.tests.iter().flat_map(|file| Path::new(file).ancestors().skip(1));
        let all = above.sorted().dedup().flat_map(|path| {
            SETTINGS.iter().chain(&PACKAGE_MARKS).map(|name| path.join(name).display().to_string())
        });
        // Other tools keep their settings in some of these files too.
        let is_read = |file: &String| {
            let is_shared = SETTINGS[1..4].iter().any(|name| file.ends_with(name));
            folder.has(file)
                && (!is_shared || folder.text(file).is_ok_and(|t| t.contains("pytest")))
        };
        all.filter(is_read).filter(|file| !self.tests.contains(file)).collect()
    }

    pub(in crate::spec) fn validate(&self, exercise: &Exercise, check: &Check) -> Result<()> {
        if self.command.first().is_some_and(|word| word.contains(' ') && !word.starts_with('/')) {
            let help = "give each word its own quotes, or write [\"sh\", \"-c\", \"the command\"]";
            return exercise.refuse(check, "command", "this is a whole command in one word", help);
        } else if self.command.is_empty() && self.report.is_some() {
            return exercise.refuse(check, "report", "no `command` writes it", "remove it");
        }
        for (index, file) in self.tests.iter().enumerate() {
            let is = |name: &str| file.eq_ignore_ascii_case(name);
            let (cause, help) = if !exercise.holds(file) {
                ("the exercise's folder has no such file", "put it there, and name each file")
            } else if exercise.solution().is_some_and(|model| is(&model)) || is(exercise.path()) {
                ("students' programs can read a test file", "put the tests in a file of their own")
            } else if Self::is_setting(file) || self.tests[..index].iter().any(|other| is(other)) {
                ("this file is read already", "remove it from the list")
            } else {
                continue;
            };
            return exercise.refuse(check, &format!("tests.{index}"), cause, help);
        }
        Ok(())
    }
}
