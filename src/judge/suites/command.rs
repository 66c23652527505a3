//! Tests that a command runs in the sandbox, and of which it writes a report.

use std::time::Duration;

use super::framework::{Framework, TestJob, TestRun};
use super::outcome::{End, Listed, Outcome};
use super::reports;
use crate::base::{Result, plain};
use crate::judge::program::Runner;
use crate::judge::program::command::{Executed, Execution};

/// CPU time to compile and start, on top of that of the tests.
const START_TIME: Duration = Duration::from_secs(40);
/// Characters that are kept of what a command without a report has printed.
const LONGEST_OUTPUT: usize = 1000;

/// The course's own `command`.
pub struct Command;

impl Framework for Command {
    fn takes(&self, _extension: &str) -> bool {
        true
    }

    fn run(&self, runner: &mut dyn Runner, job: &TestJob) -> Result<TestRun> {
        let executed = runner.execute(&execution(job, job.keys.command.clone()))?;
        Ok(read(job, executed))
    }
}

/// How to run `words` on the files of `job`, with what its check's keys say.
pub fn execution<'a>(job: &TestJob<'a>, words: Vec<String>) -> Execution<'a> {
    let count = job.tests.map_or(100, <[Listed]>::len) as u32;
    Execution {
        program: job.program,
        words,
        tools: job.keys.tools.clone(),
        libraries: job.keys.libraries.clone(),
        report: job.keys.report.clone(),
        limit: START_TIME + job.each.map_or(START_TIME / 2, |each| each * count),
    }
}

/// The outcome of each wanted test. One that the report lacks has not passed.
pub fn read(job: &TestJob, executed: Executed) -> TestRun {
    let mut reported = reports::read(&executed.reports);
    let said = || End::Failed(plain::shorten(executed.output.trim(), LONGEST_OUTPUT));
    let stopped = executed.stop.clone().map(End::Stopped);
    let mut reason = stopped.or_else(|| reported.is_empty().then(said)).map(Outcome::from);
    let mut take = |test: &Listed| {
        let place = reported.iter().position(|(own, _)| own.key == test.key);
        let outcome = place.map_or(End::NotThere.into(), |place| reported.remove(place).1);
        (test.clone(), Some(outcome))
    };
    let tests = match job.tests {
        Some(tests) => tests.iter().map(&mut take).collect(),
        None => reported.drain(..).map(|(test, outcome)| (test, Some(outcome))).collect(),
    };
    // A file that does not load, or a fixture that fails, is reported under a name of its own.
    let mut others = reported.into_iter().map(|(_, outcome)| outcome);
    reason = reason.or_else(|| others.find(|own| own.end.is_failure()));
    TestRun {
        syntax_error: executed.compile_error,
        tests,
        failures: reason.map(|reason| (String::new(), reason)).into_iter().collect(),
        ..TestRun::default()
    }
}
