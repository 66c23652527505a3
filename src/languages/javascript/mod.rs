//! JavaScript: its functions and classes in [`language`], and here its test files, which run on
//! Node.js's own `node --test`.

mod building;
mod errors;
mod language;
mod reading;
mod writing;

pub use self::language::JavaScript;
use crate::base::Result;
use crate::judge::program::Runner;
use crate::judge::program::command::Execution;
use crate::judge::suites::command;
use crate::judge::suites::framework::{Framework, TestJob, TestRun};

/// A script that runs before a program, on a machine and in a page.
pub const SEEDING: &str = include_str!("inside/seeding.cjs");

const REPORT: &str = ".report";

pub struct NodeTest;

impl Framework for NodeTest {
    fn takes(&self, extension: &str) -> bool {
        ["js", "mjs", "cjs"].contains(&extension)
    }

    fn run(&self, runner: &mut dyn Runner, job: &TestJob) -> Result<TestRun> {
        let destination = format!("--test-reporter-destination={REPORT}");
        let start = ["node", "--test", "--test-reporter=tap", &destination].map(String::from);
        let files = job.files.tests.iter().map(|(file, _)| format!("./{file}"));
        let execution = command::execution(job, start.into_iter().chain(files).collect());
        let executed = runner.execute(&Execution { report: Some(REPORT.into()), ..execution })?;
        Ok(command::read(job, executed))
    }
}
