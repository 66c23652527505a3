//! Console programs, played live: a line is typed each time that the program waits for one.
//!
//! [`OwnDialogues`] judges an instructor's own checks, and [`Scenarios`] those of the built-in
//! games. Both hold their conversations through [`talk`].

mod dialogue;
pub mod finding;
pub mod launch;
mod scenarios;
pub mod slips;
pub mod talk;

#[cfg(target_family = "wasm")]
pub use self::dialogue::doubts;
pub use self::dialogue::{OTHER_WORDING, OwnDialogues, only_describes, open_wordings};
use self::finding::{Failure, Finding};
use self::launch::Launcher;
pub use self::scenarios::{Findings, Scenarios};
use super::context::{Context, Judged};
use super::results::{Counterexample, Problem, Status, Verdict};
use super::stops;
use crate::base::Result;
use crate::base::digest::Digest;
use crate::base::words::say;
use crate::judge::calls::Caller;
use crate::judge::program::{ErrorKind, Program, Raised, Stop};
use crate::spec::Check;

/// What a check has shown, and a text that is equal for programs that fail it alike.
type Found<'a> = (&'a Check, Finding, String);

#[derive(Default)]
struct Played<'a> {
    found: Vec<Found<'a>>,
    notes: Vec<String>,
}

/// Builds the program, lets `play` run it, and turns what that shows into verdicts.
fn judge<'a>(
    student: &mut Caller,
    play: impl FnOnce(&mut Launcher) -> Result<Played<'a>>,
) -> Result<Judged> {
    let (context, runner, program) = (student.context, &mut *student.runner, student.program);
    if let Some(error) = runner.build(program)? {
        return Ok(not_built(context, program, error));
    }
    let Played { found, notes } = play(&mut Launcher::new(context, runner, program))?;
    let mut failures = found.iter().filter_map(|(_, finding, _)| finding.failure.as_ref());
    if failures.clone().any(|failure| failure.talk.typed.is_empty()) {
        runner.verify_toolchain(program)?;
    }
    if let Some(judged) = failures.find_map(|failure| problem(context, program, failure)) {
        return Ok(judged);
    }
    let verdicts = found.into_iter().map(|found| verdict(context, program, found)).collect();
    Ok(Judged { verdicts, obstacle: None, notes })
}

fn verdict(context: &Context, program: &Program, (check, finding, pattern): Found) -> Verdict {
    let Finding { cases, failed, not_run, failure } = finding;
    let mut verdict = Verdict { cases, failed, not_run, ..context.verdict(check, Status::Pass) };
    let Some(Failure { talk, expected, got, diagnosis, remark, transcript, board, .. }) = failure
    else {
        return verdict;
    };
    let stop = talk.stop();
    if let Some(id) = diagnosis.or(stop.and_then(stops::diagnosis)) {
        context.diagnose(&mut verdict, id);
    }
    verdict.advice =
        remark.into_iter().chain(verdict.advice).reduce(|one, other| one + " " + &other);
    let (grid, marked) = board.unzip();
    let counterexample = Counterexample {
        board: grid.map(|grid| grid.sketch()).unwrap_or_default(),
        marked: marked
            .iter()
            .flatten()
            .map(|point| [point.row as usize, point.column as usize])
            .collect(),
        dialogue: talk.exchanges(),
        expected,
        got: stop.map_or(got, |stop| stops::describe(stop, &context.words)),
        location: stop.and_then(|stop| stops::location(stop, program)),
        transcript,
        ..Counterexample::default()
    };
    let status = stop.map_or(Status::Fail, stops::status);
    let mut digest = Digest::default();
    digest.add_text(pattern);
    Verdict {
        status,
        pattern: Some(digest.to_string()),
        counterexample: Some(counterexample),
        ..verdict
    }
}

/// Why no check counts, if that is what `failure` shows.
fn problem(context: &Context, program: &Program, failure: &Failure) -> Option<Judged> {
    if let Some(message) = failure.doubt.clone() {
        let id = "unreadable-output".to_owned();
        return Some(Judged::ungraded(Problem { id, message, location: None }));
    }
    let Some(Stop::Raised(raised)) = failure.talk.stop() else { return None };
    let words = &context.words;
    match raised.meaning {
        ErrorKind::Syntax if failure.talk.typed.is_empty() => {
            return Some(Judged::failed(
                stops::syntax_error(raised, program, words),
                Status::Error,
            ));
        }
        ErrorKind::BadImport if raised.module.is_some() => {
            return Some(not_built(context, program, raised.clone()));
        }
        _ => {}
    }
    stops::missing_package(raised, program, words).map(Judged::ungraded)
}

/// A compile error is the student's, and a library that is not installed the machine's.
fn not_built(context: &Context, program: &Program, error: Raised) -> Judged {
    let words = &context.words;
    let location = stops::location(&Stop::Raised(error.clone()), program);
    let problem = |id: &str, message| Problem { id: id.to_owned(), message, location };
    match &error.module {
        Some(library) => {
            let message = say!(words, "console.missing-library", library = library);
            Judged::ungraded(problem("missing-package", message))
        }
        None => {
            let message = say!(words, "console.compile-error", error = error.message);
            Judged::failed(problem("compile-error", message), Status::Error)
        }
    }
}
