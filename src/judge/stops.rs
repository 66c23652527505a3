//! What kept a program from answering, in the student's terms.

use super::results::{Location, Problem, Status};
use crate::base::plain;
use crate::base::words::{Words, say};
use crate::judge::program::{ErrorKind, Place, Program, Raised, Stop};

/// Characters that are kept of an error message or a line of code.
const LONGEST: usize = 200;
/// The most top-level statements that get a note.
pub const MOST_NOTES: usize = 3;

pub fn status(stop: &Stop) -> Status {
    if matches!(stop, Stop::Timeout(_) | Stop::Flooded(_) | Stop::Slow) {
        Status::Timeout
    } else {
        Status::Error
    }
}

/// The diagnosis that a stop gives by itself.
pub fn diagnosis(stop: &Stop) -> Option<&'static str> {
    Some(match stop {
        Stop::Raised(raised) => return diagnosis_of_exception(raised),
        Stop::Exited(_) => "calls-exit",
        Stop::AskedInput(_) => "asks-for-input",
        Stop::Timeout(_) => "endless-loop",
        Stop::Slow => "too-slow",
        Stop::Oversized => "oversized-answer",
        Stop::Flooded(_) => "endless-printing",
        Stop::OutOfMemory(_) => "out-of-memory",
        Stop::Crashed(_) | Stop::Tampered => return None,
    })
}

pub fn diagnosis_of_exception(raised: &Raised) -> Option<&'static str> {
    Some(match raised.meaning {
        ErrorKind::NotImplemented => "not-implemented",
        ErrorKind::EndlessRecursion => "endless-recursion",
        ErrorKind::UnknownName => "unknown-name",
        ErrorKind::IndexOutOfRange => "index-out-of-range",
        ErrorKind::Syntax => "syntax-error",
        _ => return None,
    })
}

/// What happened, to follow "Got:".
pub fn describe(stop: &Stop, words: &Words) -> String {
    match stop {
        Stop::Raised(Raised { finding: Some(key), message, .. }) => {
            say!(words, format!("finding.{key}"), detail = plain::shorten(message, LONGEST))
        }
        Stop::Raised(raised) => say!(words, "stop.raised", error = exception(raised)),
        Stop::Exited(_) => say!(words, "stop.exited"),
        Stop::AskedInput(_) => say!(words, "stop.asked-input"),
        Stop::Timeout(_) => say!(words, "stop.timeout"),
        Stop::Slow => say!(words, "stop.slow"),
        Stop::Oversized => say!(words, "stop.oversized"),
        Stop::Flooded(_) => say!(words, "stop.flooded"),
        Stop::OutOfMemory(_) => say!(words, "stop.out-of-memory"),
        Stop::Crashed(how) => say!(words, "stop.crashed", how = plain::shorten(how, LONGEST)),
        Stop::Tampered => say!(words, "stop.tampered"),
    }
}

/// A diagnosis that holds for the counterexample, and not for every failure.
pub fn in_this_case(id: &str, words: &Words) -> String {
    let text = |key| say!(words, format!("diagnosis.{id}.{key}"));
    say!(words, "hint.in-this-case", name = text("name"), advice = text("advice"))
}

/// The note on a top-level statement that loading has gone past.
pub fn passed_over(stop: &Stop, Location { cell, line, .. }: Location, words: &Words) -> String {
    let what = describe(stop, words);
    match cell {
        Some(cell) => say!(words, "note.skipped-cell", cell, line, what),
        None => say!(words, "note.skipped", line, what),
    }
}

/// The exception's class and message, as in the last line of a traceback.
pub fn exception(raised: &Raised) -> String {
    // The rest of this message depends on where exactly the stack ran out.
    if raised.kinds.is_empty() {
        plain::shorten(&raised.message, LONGEST)
    } else if raised.message.is_empty() || raised.meaning == ErrorKind::EndlessRecursion {
        raised.kind().to_owned()
    } else {
        plain::shorten(&format!("{}: {}", raised.kind(), raised.message), LONGEST)
    }
}

/// The student's line at which the program stopped.
pub fn location(stop: &Stop, program: &Program) -> Option<Location> {
    locate(stop.place()?, program)
}

pub fn locate(Place { file, line }: &Place, program: &Program) -> Option<Location> {
    let quote = |text: &str| {
        Some(plain::shorten(text.split('\n').nth(line.checked_sub(1)?)?.trim(), LONGEST))
    };
    if let Some(file) = file {
        let (file, bytes) = program.helpers.iter().find(|(name, _)| name == file)?;
        let code = quote(&String::from_utf8_lossy(bytes))?;
        return Some(Location { file: file.clone(), cell: None, line: *line, code });
    }
    let cell = program.cells.iter().rfind(|cell| cell.line <= *line);
    Some(Location {
        file: program.file.clone(),
        cell: cell.map(|cell| cell.number),
        line: cell.map_or(*line, |cell| line - cell.line + 1),
        code: quote(&program.source)?,
    })
}

pub fn syntax_error(raised: &Raised, program: &Program, words: &Words) -> Problem {
    Problem {
        id: "syntax-error".to_owned(),
        message: say!(words, "problem.syntax-error", error = exception(raised)),
        location: raised.place.as_ref().and_then(|place| locate(place, program)),
    }
}

/// The machine's problem, if `raised` comes from a package that it lacks or that the sandbox stops.
pub fn missing_package(raised: &Raised, program: &Program, words: &Words) -> Option<Problem> {
    let module = plain::shorten(raised.module.as_deref()?, LONGEST);
    let (id, message) = if raised.meaning == ErrorKind::MissingPackage {
        let package = module.split('.').next()?;
        ("missing-package", say!(words, "problem.missing-package", package = package))
    } else {
        ("sandbox-refusal", say!(words, "problem.sandbox-refusal", library = module))
    };
    let location = raised.place.as_ref().and_then(|place| locate(place, program));
    Some(Problem { id: id.to_owned(), message, location })
}
