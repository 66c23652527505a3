//! JavaScript: its functions and classes, and its test files for Node.js's own `node --test`.
//!
//! The harness in `inside/` runs on Node.js, and in a page on the stand-in in `web/src/harness/`.

mod building;
mod errors;
mod reading;
mod writing;

use crate::base::Result;
use crate::judge::program::Runner;
use crate::judge::program::command::Execution;
use crate::judge::suites::command;
use crate::judge::suites::framework::{Framework, TestJob, TestRun};
use crate::languages::harness::Harnessed;

pub static JAVASCRIPT: Harnessed = Harnessed {
    extension: "js",
    name: "JavaScript",
    widest_integer: 54,
    wordings: &["braces", "javascript"],
    exceptions: &errors::COUNTERPARTS,
    grammar: &reading::GRAMMAR,
    build: |_, request| Ok(Ok(building::harness(request.program))),
    findings: &[],
    name_error: errors::meaning,
    explains: |diagnosis| errors::EXPLAINED.iter().any(|(id, _)| *id == diagnosis),
    lacks: |_| None,
    declarations: reading::declarations,
    top_level_names: reading::names,
    write_value: writing::value,
    write_step: |step| writing::step(step, &[], None),
    write_failure: writing::failure,
    write_header: writing::header,
    write_starter: |_, signatures| writing::starter(signatures),
};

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
