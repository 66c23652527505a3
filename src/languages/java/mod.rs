//! Java: its functions and classes, and its test files for JUnit 4 or 5.
//!
//! The harness in `inside/` calls a student's classes by reflection.
//! `junit.sh` compiles all the files and starts one of our two listeners, which write TAP.

mod building;
mod errors;
mod headers;
mod reading;
mod types;
mod writing;

use self::reading::Source;
use crate::base::{Error, Result};
use crate::judge::program::command::Execution;
use crate::judge::program::{ErrorKind, Program, Runner};
use crate::judge::suites::command;
use crate::judge::suites::framework::{Framework, TEST_TIME, TestJob, TestRun};
use crate::languages::harness::Harnessed;

pub static JAVA: Harnessed = Harnessed {
    extension: "java",
    name: "Java",
    widest_integer: 64,
    wordings: &["braces", "java"],
    exceptions: &errors::COUNTERPARTS,
    grammar: &reading::GRAMMAR,
    build: |runner, request| building::build(runner, request.program),
    findings: &[("not-static", ErrorKind::WrongParameters)],
    name_error: errors::meaning,
    explains: |diagnosis| errors::EXPLAINED.iter().any(|(id, ..)| *id == diagnosis),
    lacks: |_| None,
    declarations: |source| Source::read(source).declarations(),
    top_level_names: |source| Source::read(source).names(),
    write_value: writing::shown,
    write_step: writing::step,
    write_failure: writing::failure,
    write_header: headers::header,
    write_starter: headers::starter,
};

/// Where Debian and Fedora put JUnit, for a course that does not bring its own.
const SYSTEM_LIBRARIES: &str = "/usr/share/java";
const HEAP_MIB: u32 = 512;

pub struct JUnit;

impl Framework for JUnit {
    fn takes(&self, extension: &str) -> bool {
        extension == "java"
    }

    fn run(&self, runner: &mut dyn Runner, job: &TestJob) -> Result<TestRun> {
        let is_jupiter = job.files.tests.iter().any(|(_, text)| text.contains("org.junit.jupiter"));
        let (listener, source) = match is_jupiter {
            true => ("GraderJUnit5", include_str!("GraderJUnit5.java")),
            false => ("GraderJUnit4", include_str!("GraderJUnit4.java")),
        };
        let ours = [
            (format!(".grader/{listener}.java"), source),
            (".grader/GraderReport.java".to_owned(), include_str!("GraderReport.java")),
            (".grader/junit.sh".to_owned(), include_str!("junit.sh")),
        ];
        let mut program: Program = job.program.clone();
        program.helpers.retain(|(name, _)| !name.starts_with('.'));
        program.helpers.extend(ours.map(|(name, text)| (name, text.into())));
        let each = job.each.unwrap_or(TEST_TIME).as_millis().to_string();
        let start =
            ["sh", ".grader/junit.sh", listener, &each, &HEAP_MIB.to_string()].map(String::from);
        let classes = job.files.tests.iter().map(|(file, _)| {
            file.rsplit('/').next().unwrap_or(file).trim_end_matches(".java").to_owned()
        });
        let mut execution = command::execution(job, start.into_iter().chain(classes).collect());
        execution.tools.extend(["javac", "java"].map(String::from));
        let has_own =
            job.provided.iter().chain(&job.keys.libraries).any(|name| name.contains("junit"));
        if !has_own {
            execution.libraries.push(SYSTEM_LIBRARIES.to_owned());
        }
        let report = Some(".report".to_owned());
        let executed = runner.execute(&Execution { program: &program, report, ..execution })?;
        if job.tests.is_none() && executed.output.contains("package org.junit") {
            let package = if is_jupiter { "junit5" } else { "junit4" };
            return Err(Error::new("JUnit is not installed, or lacks a part").help(format!(
                "install it (`apt install {package}`), or list its jars under `provides`; for \
                 JUnit 5, junit-platform-console-standalone is one jar with all parts"
            )));
        }
        Ok(command::read(job, executed))
    }
}
