//! Calls into a program through a harness: code in its own language, built together with it.
//!
//! A harness reads an [`order`] with all the cases, makes the calls in one process and writes a
//! [`journal`] of what came back. It is never told a right answer. When its process dies, a new one
//! takes the cases that are left.

mod journal;
mod language;
mod order;
mod places;
mod wire;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use self::journal::{Ending, Reading};
pub use self::language::Harnessed;
use crate::base::{Pattern, Result, Value, plain, text};
use crate::judge::program::calls::{Reply, Request, Run};
use crate::judge::program::harness::{Build, Order};
use crate::judge::program::{ErrorKind, Place, Program, Raised, Runner, Stop};

/// When the stops of one function add up to this, its other cases do not run.
const STRIKES: usize = 100;
/// A function that has hung gets this part of its limit, but no less than `SHORTEST`.
const SHORTER: u32 = 10;
const SHORTEST: Duration = Duration::from_millis(200);

pub struct Harness {
    pub language: &'static Harnessed,
    pub build: Build,
    /// Each source file's name in a stack trace, with its path among the helpers. The main file
    /// has none.
    pub files: Files,
    /// Whatever else the harness needs to know.
    pub options: Vec<Value>,
}

pub type Files = Vec<(String, Option<String>)>;

/// What is left of a job.
#[derive(Clone, Copy)]
struct Left {
    job: usize,
    /// The first case that has not run.
    first: usize,
    each: Duration,
}

/// What every harness may find wrong.
const FINDINGS: [(&str, ErrorKind); 2] =
    [("unfit", ErrorKind::WrongParameters), ("no-member", ErrorKind::MissingMember)];

impl Harness {
    /// Runs the jobs of `request` on a program that builds, and adds their replies to `run`.
    fn call(&self, runner: &mut dyn Runner, request: Request, mut run: Run) -> Result<Run> {
        let (mut strikes, mut hung) = (BTreeMap::<Arc<str>, usize>::new(), Vec::new());
        let mut next_job = 0;
        loop {
            let jobs = request.jobs.iter().enumerate().skip(next_job);
            let left = jobs.filter_map(|(index, job)| {
                let (names, first) = (job.batch.names(), run.replies[index].order.len());
                let is_out = names.iter().any(|name| strikes.get(name) >= Some(&STRIKES));
                let has_hung = names.iter().any(|name| hung.contains(name));
                let short = (job.each / SHORTER).max(SHORTEST).min(job.each);
                let each = if has_hung { short } else { job.each };
                let left = Left { job: index, first, each };
                (!is_out && first < job.batch.cases().len()).then_some(left)
            });
            let left = Vec::from_iter(left);
            if left.is_empty() && !(strikes.is_empty() && next_job == 0) {
                return Ok(run);
            }
            let slowest = left.iter().map(|it| it.each).max().unwrap_or_default();
            let all = left.iter().map(|it| request.jobs[it.job].all).sum::<Duration>();
            let order = Order {
                text: &order::write(request, &left, &self.options),
                environment: request.program.switches().collect(),
                seed: request.seed,
                patience: slowest.max(request.loading) * 2,
                limit: all + request.loading * 2,
            };
            let served = runner.serve(&self.build, &order)?;
            let (job, stop) = match Reading::new(self, request, &left, &mut run).read(&served) {
                Ending::Done => return Ok(run),
                Ending::Stopped(job, stop) => (job, stop),
            };
            let is_hang = matches!(stop, Some(Stop::Timeout(_) | Stop::Flooded(_)));
            next_job = job + usize::from(matches!(stop, Some(Stop::Slow | Stop::Oversized)));
            if let Some(name) = last_call(request, &run, job) {
                hung.extend(is_hang.then(|| name.clone()));
                *strikes.entry(name).or_default() += weight(stop.as_ref());
            }
        }
    }
}

/// The strikes for a stop that takes a new process, by how long it takes to come about.
fn weight(stop: Option<&Stop>) -> usize {
    match stop {
        Some(Stop::Timeout(_) | Stop::Flooded(_) | Stop::OutOfMemory(_) | Stop::Tampered) => 34,
        Some(Stop::Crashed(_) | Stop::Exited(_)) => 5,
        _ => 1,
    }
}

/// The function or method that the last case of `job` got to.
fn last_call(request: Request, run: &Run, job: usize) -> Option<Arc<str>> {
    let case = run.replies[job].order.len().checked_sub(1)?;
    let Reply { steps, .. } = run.replies[job].get(case)?;
    let mut taken = request.jobs[job].batch.cases()[case].iter().take(steps.len() + 1);
    Some(taken.rfind(|step| step.is_call())?.name.clone())
}

/// The helpers of `program` whose names have this `ending`, with their text.
pub fn sources(program: &Program, ending: &str) -> Vec<(String, String)> {
    let own = program.helpers.iter().filter(|(name, _)| name.ends_with(ending));
    own.map(|(name, bytes)| (name.clone(), text::decode(bytes))).collect()
}

/// The first error in what a compiler has printed, which mostly causes the others. `no_library`
/// matches its complaint about a library that it cannot find, with the name as the first group.
pub fn compile_error(output: &str, files: &Files, no_library: &Pattern) -> Raised {
    let library = no_library.captures(output).map(|found| found[1].to_owned());
    let mut lines = output.lines().skip_while(|line| !line.contains("error: "));
    let first = lines.next().or(output.lines().next()).unwrap_or_default();
    let (place, message) = first.split_once("error: ").unwrap_or(("", first));
    let details = lines.take_while(|line| !line.contains("error: ")).map(str::trim);
    let symbol = details.filter_map(|line| line.strip_prefix("symbol:")).next();
    let message = symbol.map_or(message.to_owned(), |name| format!("{message}: {}", name.trim()));
    Raised {
        message: plain::shorten(&message, 400),
        place: place_in(place, files),
        meaning: if library.is_some() { ErrorKind::MissingPackage } else { ErrorKind::Syntax },
        module: library,
        ..Raised::default()
    }
}

/// Whether `error` may be gone if the main file is `new` in place of `old`.
pub fn may_mend(error: &Raised, old: &str, new: &str) -> bool {
    let own = error.place.as_ref().filter(|place| place.file.is_none());
    own.is_none_or(|place| old.lines().nth(place.line - 1) != new.lines().nth(place.line - 1))
}

/// The student's line that `text` names, as in `folder/Game.java:12`.
pub fn place_in(text: &str, files: &Files) -> Option<Place> {
    let mut parts = text.split(':');
    let (path, line) = (parts.next()?, parts.next()?.trim().parse().ok()?);
    let base = |path: &'_ str| path.rsplit('/').next().map(str::to_owned);
    let exact = files.iter().find(|(name, _)| name == path.trim_start_matches("./"));
    let (_, file) = exact.or_else(|| files.iter().find(|(name, _)| base(name) == base(path)))?;
    (line > 0).then(|| Place { file: file.clone(), line })
}

/// The words of a command whose words have no spaces.
pub fn words(command: &str) -> Vec<String> {
    command.split_whitespace().map(str::to_owned).collect()
}

/// `text` in double quotes, as all the languages with braces write it.
pub fn quoted(text: &str, escape: fn(u32) -> String) -> String {
    let written = text.chars().map(|letter| match letter {
        '"' | '\\' => format!("\\{letter}"),
        '\n' => "\\n".to_owned(),
        '\r' => "\\r".to_owned(),
        '\t' => "\\t".to_owned(),
        _ if letter.is_control() => escape(letter.into()),
        _ => letter.to_string(),
    });
    format!("\"{}\"", written.collect::<String>())
}

/// `text` as a string in C or Java.
pub fn string_literal(text: &str) -> String {
    quoted(text, |code| format!("\\{code:03o}"))
}

/// The one character of `text` as a `char` in C or Java.
pub fn char_literal(text: &str) -> String {
    let inner = string_literal(text).replace('\'', "\\'");
    format!("'{}'", &inner[1..inner.len() - 1])
}

/// The variable that holds one of the objects of a case.
pub fn variable(object: u8) -> char {
    char::from(b'a' + object)
}
