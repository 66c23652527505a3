//! Which tests count. That is settled before any student is graded, so that no program can take a
//! test away, and a fault in a test file is the exercise's.

use serde::{Deserialize, Serialize};

use super::framework::{Subject, TestRun};
use super::layout::Layout;
use super::outcome::{End, Listed, Outcome};
use crate::base::{Error, Result};
use crate::judge::calls::Caller;
use crate::judge::instructor::{Instructor, NOBODY};
use crate::judge::program::{ErrorKind, Place, Program, Raised, Stop};
use crate::judge::{Context, stops};
use crate::spec::Check;

const IF_SKIPPED: &str = "if it needs a file, list that under `provides`; if it needs a package, \
    install that; to grade without it, give the check `skipped = \"left-out\"`";

/// The tests of one check.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Listing {
    /// Those that count, in the order in which they must run.
    pub tests: Vec<Listed>,
    /// Those that are skipped or not collected for everyone.
    pub left_out: Vec<Listed>,
    /// What the framework needs installed.
    pub packages: Vec<String>,
}

/// The model solution, if there is one, must pass every test that counts.
pub fn list(Instructor { context, check, runner }: Instructor, layout: &Layout) -> Result<Listing> {
    let model = context.exercise.solution().map(|file| context.program(&file)).transpose()?;
    let nothing = Program { helpers: context.provided()?, ..Program::default() };
    let (program, subject) = match &model {
        Some(model) => (model, Subject::Present),
        None if layout.framework.lists_without_program() => (&nothing, Subject::Absent),
        None => {
            let cause = "only a model solution can show which tests there are";
            let help = "add one as `solution`, with the extension of `file`";
            return context.exercise.refuse(check, "tests", cause, help);
        }
    };
    let run = layout.run(&mut Caller::new(context, runner, program), subject, None)?;
    layout.verify(context, runner, &run.packages)?;
    let faults = Faults { context, check, layout, model: model.as_ref() };
    faults.refuse_unloaded(&run)?;
    let mut listing = Listing { packages: run.packages, ..Listing::default() };
    for (mut test, outcome) in run.tests {
        let outcome = outcome.unwrap_or(End::Passed.into());
        test.allows_wildcards = outcome.equals_anything;
        match faults.counts(&test, &outcome)? {
            true => listing.tests.push(test),
            false => listing.left_out.push(test),
        }
    }
    listing.left_out.extend(run.uncollected);
    if listing.tests.is_empty() {
        let cause = "these files hold no test that is not skipped";
        let help =
            "a test is a function or a method whose name starts with `test`, or a `>>>` example";
        return context.exercise.refuse(check, "tests", cause, help);
    }
    Ok(listing)
}

/// Words what is wrong with the test files, or with the model solution.
struct Faults<'a> {
    context: &'a Context,
    check: &'a Check,
    layout: &'a Layout,
    model: Option<&'a Program>,
}

impl Faults<'_> {
    fn refuse_unloaded(&self, run: &TestRun) -> Result<()> {
        let Self { context, check, layout, model } = *self;
        let in_model = |stop: &Stop| {
            let place = model.and_then(|model| layout.locate(context, stop, model));
            let line = place.map(|at| format!(" on line {}", at.line)).unwrap_or_default();
            context.model_fault(check, &(stops::describe(stop, &context.words) + &line))
        };
        if let Some(raised) = &run.syntax_error {
            return Err(in_model(&Stop::Raised(raised.clone())));
        } else if let Some(name) = run.missing.first() {
            let what = format!("has no `{name}`, which a test imports");
            return Err(context.model_fault(check, &what));
        }
        let is_allowed =
            |end: &End| matches!(end, End::Skipped(_)) && layout.keys.skipped.is_some();
        let Some((file, outcome)) = run.failures.iter().find(|(_, own)| !is_allowed(&own.end))
        else {
            return Ok(());
        };
        let (cause, help) = match (&outcome.end, outcome.end.raised()) {
            (End::Skipped(reason), _) => (format!("it is skipped{}", because(reason)), IF_SKIPPED),
            (End::Missing(name), _) => (format!("it needs the value of `{name}`"), self.mend()),
            (End::Failed(said), _) if said.is_empty() => (
                "the command prints nothing, and its report names no test".to_owned(),
                "run it by hand, with the runner's usual output switched on",
            ),
            (End::Failed(said), _) => (format!("\n{said}"), NOBODY),
            (_, Some(raised)) => (cause(raised), self.help(raised).unwrap_or(self.mend())),
            _ => (outcome.message(&context.words), self.mend()),
        };
        let what =
            if file.is_empty() { "the tests do not run" } else { "this test file does not load" };
        Err(self.at(file, outcome.at.as_ref(), Error::new(format!("{what}: {cause}")).help(help)))
    }

    fn counts(&self, test: &Listed, outcome: &Outcome) -> Result<bool> {
        let name = &test.name;
        // It got this far without using the program.
        let is_broken = |raised: &Raised| {
            raised.meaning == ErrorKind::UnknownName || raised.module.is_some() || is_ours(raised)
        };
        let raised = outcome.end.raised();
        let message = raised.map_or_else(|| outcome.message(&self.context.words), cause);
        let help = match &outcome.end {
            End::Skipped(_) => IF_SKIPPED,
            End::Stopped(Stop::Timeout(_)) => "raise `limits.seconds`, or mend the model solution",
            _ => raised.and_then(|raised| self.help(raised)).unwrap_or(NOBODY),
        };
        let cause = match (&outcome.end, outcome.score.zip(test.weight)) {
            (End::Skipped(_), _) if test.is_set_aside => return Ok(false),
            (End::Skipped(_), _) if test.asks_program => return Ok(true),
            (End::Skipped(_), _) if self.layout.keys.skipped.is_some() => return Ok(false),
            (End::Skipped(why), _) => format!("`{name}` is skipped for everyone{}", because(why)),
            (_, Some((score, most))) if score < most && self.model.is_some() => {
                format!("the model solution earns {score} of {most} in `{name}`")
            }
            (End::Passed, _) => return Ok(true),
            _ if self.model.is_some() => format!("the model solution fails `{name}`: {message}"),
            _ if raised.is_some_and(is_broken) => {
                format!("no program can pass `{name}`: {message}")
            }
            _ => return Ok(true),
        };
        let own = (test.line > 0).then(|| Place { file: Some(test.file.clone()), line: test.line });
        Err(self.at(&test.file, outcome.at.as_ref().or(own.as_ref()), Error::new(cause).help(help)))
    }

    fn help(&self, raised: &Raised) -> Option<&'static str> {
        Some(match raised.meaning {
            ErrorKind::MissingPackage => {
                "if that is the students' module, set `file` to its path; if it is yours, list it \
                 under `provides`; if it is a package, install it"
            }
            _ if raised.module.is_some() => {
                "a test that starts a process needs the check's own `command`, and the sandbox \
                 lets none use the network"
            }
            _ if raised.message.contains("No such file") => "list that file under `provides`",
            _ if is_ours(raised) || raised.meaning == ErrorKind::Syntax => "mend this line",
            _ => return None,
        })
    }

    fn mend(&self) -> &'static str {
        match self.model {
            Some(_) => "mend this line, or the model solution",
            None => "mend this line; if it needs a working program, add a model solution",
        }
    }

    /// Points `error` at `place` if that is in a test file, and else at `file`.
    fn at(&self, file: &str, place: Option<&Place>, error: Error) -> Error {
        let exercise = &self.context.exercise;
        if let Some(Place { file: Some(own), line: line @ 1.. }) = place
            && let Some(text) = self.layout.files.text(own)
        {
            error.at_line(text, *line).in_file(exercise.folder.path(own))
        } else if file.is_empty() {
            exercise.blame_check(self.check, "id", error)
        } else {
            error.in_file(exercise.folder.path(file))
        }
    }
}

/// Whether it is a mistake in a test file that the grader itself has worded.
fn is_ours(raised: &Raised) -> bool {
    raised.kind() == "Fault"
}

/// A runner need not say why it skips a test.
fn because(reason: &str) -> String {
    if reason.is_empty() { String::new() } else { format!(" ({reason})") }
}

fn cause(raised: &Raised) -> String {
    if is_ours(raised) { raised.message.clone() } else { stops::exception(raised) }
}
