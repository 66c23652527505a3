//! What a test framework must offer the judge. Each language's folder has its own.

use std::time::Duration;

use super::outcome::{Listed, Outcome};
use crate::base::Result;
use crate::judge::program::{Program, Raised, Runner, Stop};
use crate::spec::check::Tests;

/// For one test, unless the spec sets a limit: these files were written with none in mind.
pub const TEST_TIME: Duration = Duration::from_secs(10);

pub trait Framework: Sync {
    /// Whether it runs the tests of programs with this extension.
    fn takes(&self, extension: &str) -> bool;

    fn run(&self, runner: &mut dyn Runner, job: &TestJob) -> Result<TestRun>;

    /// Whether it can tell which tests there are with no program to run them on.
    fn lists_without_program(&self) -> bool {
        false
    }

    /// Fails unless the `packages` of an earlier [`TestRun`] are installed.
    fn verify(&self, _runner: &mut dyn Runner, _packages: &[String]) -> Result<()> {
        Ok(())
    }

    /// `source` without these tests, and with every other line in its place.
    fn without(&self, _source: &str, _tests: &[&Listed]) -> Option<String> {
        None
    }
}

/// The text of the course's files for one check.
#[derive(Clone, Debug, Default)]
pub struct CourseFiles {
    pub tests: Vec<(String, String)>,
    /// What a framework reads beside them: its settings, shared fixtures, the marks of packages.
    pub support: Vec<(String, String)>,
}

impl CourseFiles {
    pub fn all(&self) -> impl Iterator<Item = &(String, String)> {
        self.support.iter().chain(&self.tests)
    }

    pub fn text(&self, file: &str) -> Option<&str> {
        self.all().find(|(name, _)| name == file).map(|(_, text)| text.as_str())
    }
}

pub struct TestJob<'a> {
    pub keys: &'a Tests,
    pub files: &'a CourseFiles,
    /// The program at its path in the course's layout. Its helpers hold all the other files.
    pub program: &'a Program,
    pub subject: Subject<'a>,
    /// The names of the files that the exercise provides.
    pub provided: &'a [String],
    /// The tests to run, in this order. `None` asks which there are, and runs them all.
    pub tests: Option<&'a [Listed]>,
    /// Whether the tests after the first that fails are of no interest.
    pub stops_early: bool,
    /// CPU time for one test, if the spec sets it.
    pub each: Option<Duration>,
    /// CPU time for the program's top level.
    pub loading: Duration,
    pub seed: u64,
}

/// What the tests find when they import the program.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// The program itself.
    Present,
    /// Stand-ins for whatever they ask, since there is no model solution.
    Absent,
    /// These names of this program, which runs where the tests cannot read it.
    Remote(&'a Program, &'a [String]),
}

#[derive(Debug, Default)]
pub struct TestRun {
    /// The program does not compile, so nothing ran.
    pub syntax_error: Option<Raised>,
    /// Each test with its outcome, or with none if it was not tried.
    pub tests: Vec<(Listed, Option<Outcome>)>,
    /// Why a file did not load. The name is empty for what goes wrong outside every file.
    pub failures: Vec<(String, Outcome)>,
    /// The names that the files import, and the program lacks.
    pub missing: Vec<String>,
    /// What the program's top level raised.
    pub passed_over: Vec<Stop>,
    /// What ended the program's top level early.
    pub halted: Option<Stop>,
    /// Functions with the name of a test, which the framework does not take for one.
    pub uncollected: Vec<Listed>,
    /// The packages that the framework needs for these files.
    pub packages: Vec<String>,
}
