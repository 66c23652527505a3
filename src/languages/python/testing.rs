//! Python's test files, on unittest, pytest and doctest. `inside/testing` is the other side.

use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::Python;
use super::protocol::modules;
use crate::base::{Error, Result, Value};
use crate::judge::language::Language;
use crate::judge::program::calls::{Batch, Job, Reply, Request, Run, Step, TestSession};
use crate::judge::program::{Runner, Stop};
use crate::judge::suites::framework::{Framework, Subject, TEST_TIME, TestJob, TestRun};
use crate::judge::suites::outcome::{End, Listed, Outcome};
use crate::spec::TEST_PACKAGES;
use crate::spec::check::{PythonRunner, Tests};

pub const MODULES: &[(&str, &str)] = &modules!(
    "testing/sources" "testing/operands" "testing/student" "testing/outcome" "testing/listing"
    "testing/remote" "testing/with_unittest" "testing/session"
);
/// These import much, so they are loaded only where they are needed.
pub const WITH_DOCTEST: &[(&str, &str)] = &modules!("testing/with_doctest");
pub const WITH_PYTEST: &[(&str, &str)] = &modules!("testing/with_pytest");
/// What runs beside a program that a student's tests must not read.
const REMOTE: &[(&str, &str)] = &modules!("testing/remote");

/// Time for the runners' own work while the files load, on top of the exercise's limit.
const OWN_TIME: Duration = Duration::from_secs(5);

/// Each package that tests may need, by the name that it is imported as, and by its name on PyPI.
const PACKAGES: [(&str, &str); 2] =
    [("pytest", "pytest"), ("gradescope_utils", "gradescope-utils")];

pub struct PythonTests;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Collected {
    tests: Vec<Listed>,
    failures: Vec<(String, Outcome)>,
    missing: Vec<String>,
    uncollected: Vec<Listed>,
    /// The top-level modules that the test files need.
    needs: Vec<String>,
    /// Why pytest itself does not load.
    unusable: Option<String>,
}

impl Framework for PythonTests {
    fn takes(&self, extension: &str) -> bool {
        extension == "py"
    }

    fn run(&self, runner: &mut dyn Runner, job: &TestJob) -> Result<TestRun> {
        let first = request(runner, job)?;
        if job.tests.is_some() || first.tests.is_empty() || !first.missing.is_empty() {
            return Ok(first);
        }
        // So far they have only been listed.
        let tests: Vec<Listed> = first.tests.iter().map(|(test, _)| test.clone()).collect();
        let ran = request(runner, &TestJob { tests: Some(&tests), ..*job })?;
        Ok(TestRun { tests: ran.tests, ..first })
    }

    fn lists_without_program(&self) -> bool {
        true
    }

    fn verify(&self, runner: &mut dyn Runner, packages: &[String]) -> Result<()> {
        let mut wanted = PACKAGES.iter().filter(|(_, name)| packages.iter().any(|own| own == name));
        let lacking = wanted.find(|(module, _)| !runner.has_test_package(module));
        lacking.map_or(Ok(()), |(_, name)| Err(unusable(name, "is not installed")))
    }

    fn without(&self, source: &str, tests: &[&Listed]) -> Option<String> {
        let mut lines: Vec<String> = source.split('\n').map(str::to_owned).collect();
        for test in tests.iter().filter(|test| test.line > 0) {
            // The comments right above a test are about it.
            let above = lines.get(..test.line - 1)?.iter().rev();
            let comments = above.take_while(|line| line.trim_start().starts_with('#')).count();
            let own = lines.get_mut(test.line - 1 - comments..test.last)?;
            let indent = own[comments].replace(own[comments].trim_start(), "");
            own.fill(String::new());
            own[0] = indent + "pass";
        }
        Some(lines.join("\n"))
    }
}

/// Collects the tests in a new process, and runs there those that `job` names.
fn request(runner: &mut dyn Runner, job: &TestJob) -> Result<TestRun> {
    let tests = job.tests.unwrap_or_default();
    let collect =
        Batch::once(vec![vec![Step::call("collected", vec![job.tests.is_none().into()])]]);
    let case = |(index, test): (usize, &Listed)| {
        let following = tests.get(index + 1).map_or(Value::None, |next| next.key.as_str().into());
        vec![Step::call("run", vec![test.key.as_str().into(), following])]
    };
    let cases = Batch::once(tests.iter().enumerate().map(case).collect());
    let (each, loading) = (job.each.unwrap_or(TEST_TIME), job.loading + OWN_TIME);
    let jobs = [
        Job { batch: &collect, each: loading, all: loading },
        Job { batch: &cases, each, all: each * tests.len() as u32 + OWN_TIME },
    ];
    let serves;
    let subject = match job.subject {
        Subject::Remote(program, names) => {
            serves = TestSession { order: json!(names).to_string(), ..TestSession::default() };
            let request = Request::new(program, &[], job.seed, job.loading);
            Some(Request { tool: REMOTE, tests: Some(&serves), ..request })
        }
        _ => None,
    };
    let is_for_pytest = |(file, text): &(String, String)| {
        file.ends_with(".py") && (text.contains("pytest") || !text.contains("unittest"))
    };
    let may_need_pytest = has_pytest_files(job) || job.files.tests.iter().any(is_for_pytest);
    let session = TestSession { order: order(job).to_string(), may_need_pytest, subject };
    let request = Request::new(job.program, &jobs, job.seed, loading);
    read_run(runner.run(Request { tool: MODULES, tests: Some(&session), ..request })?, tests)
}

fn has_pytest_files(job: &TestJob) -> bool {
    let has_settings = job.files.support.iter().any(|(file, _)| Tests::is_setting(file));
    job.keys.runner.map_or(has_settings, |it| it == PythonRunner::Pytest)
}

fn order(job: &TestJob) -> serde_json::Value {
    let support = job.files.support.iter().map(|(file, _)| file);
    let is_module = |file: &&String| file.ends_with(".py");
    let is_own = |file: &String| job.files.text(file).is_none() && !job.provided.contains(file);
    let own = job.program.helpers.iter().filter(|(file, _)| is_own(file));
    let mut own =
        own.map(|(_, bytes)| String::from_utf8_lossy(bytes)).chain([(&job.program.source).into()]);
    json!({
        "tests": job.files.tests.iter().map(|(file, _)| file).collect::<Vec<_>>(),
        "support": support.clone().chain(job.provided).filter(is_module).collect::<Vec<_>>(),
        "settings": support.clone().rfind(|file| Tests::is_setting(file) && !is_module(file)),
        "runner": has_pytest_files(job).then_some("pytest").or(job.keys.runner.map(|_| "unittest")),
        "subject": match job.subject {
            Subject::Present => "present",
            Subject::Absent => "absent",
            Subject::Remote(..) => "remote",
        },
        "packages": TEST_PACKAGES,
        "stops-early": job.stops_early,
        "doubts-libraries": own.any(|text| ["mock", "pytest", "__import__"].iter().any(|w| text.contains(w))),
        "optional": {"with_doctest": WITH_DOCTEST, "with_pytest": WITH_PYTEST},
    })
}

fn read_run(run: Run, tests: &[Listed]) -> Result<TestRun> {
    let stopped = |stop| Outcome::from(End::Stopped(stop));
    let never_loaded = || Err(run.halted.clone().unwrap_or(Stop::Tampered));
    let collected = run.reply(0).map_or_else(never_loaded, read::<Collected>);
    let has_loaded = collected.is_ok();
    let mut collected = collected.unwrap_or_else(|stop| Collected {
        failures: vec![(String::new(), stopped(stop))],
        ..Collected::default()
    });
    if let Some(cause) = collected.unusable {
        return Err(unusable("pytest", &format!("does not load: {cause}")));
    }
    let outcome = |index: usize| match run.replies[1].get(index) {
        Some(reply) => Some(read(reply).unwrap_or_else(stopped)),
        None => (!has_loaded).then(|| End::NotThere.into()),
    };
    let mut tests: Vec<_> = tests.iter().cloned().zip((0..).map(outcome)).collect();
    tests.extend(collected.tests.into_iter().map(|test| (test, None)));
    let outcomes = tests.iter_mut().filter_map(|(_, outcome)| outcome.as_mut());
    for outcome in outcomes.chain(collected.failures.iter_mut().map(|(_, outcome)| outcome)) {
        if let End::Stopped(Stop::Raised(raised)) = &mut outcome.end {
            raised.meaning = Python.name_error(raised);
        }
    }
    let needed =
        PACKAGES.iter().filter(|(module, _)| collected.needs.iter().any(|own| own == module));
    Ok(TestRun {
        syntax_error: run.syntax_error,
        tests,
        failures: collected.failures,
        missing: collected.missing,
        passed_over: run.skipped,
        halted: run.halted.filter(|_| has_loaded),
        uncollected: collected.uncollected,
        packages: needed.map(|(_, name)| (*name).to_owned()).collect(),
    })
}

fn unusable(package: &str, why: &str) -> Error {
    let help =
        format!("run `python3 -m pip install {package}`, or name another Python with --python");
    Error::new(format!("the tests need {package}, which {why}")).help(help)
}

/// Our side catches every exception, so one that comes out is the program's meddling.
fn read<T: DeserializeOwned>(reply: &Reply) -> Result<T, Stop> {
    match reply.outcome(0).map(|answer| &answer.value) {
        Ok(Value::Str(text)) => serde_json::from_str(text).map_err(|_| Stop::Tampered),
        Ok(_) | Err(Stop::Raised(_)) => Err(Stop::Tampered),
        Err(stop) => Err(stop),
    }
}
