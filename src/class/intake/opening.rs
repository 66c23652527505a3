//! Opens a student's files: the main file chosen, with the helpers that go with it.

use serde::{Deserialize, Serialize};

use super::candidate::Candidate;
use super::choose::{self, Choice};
use super::error::{IntakeError, NO_ANSWER};
use super::file_list::FileList;
use super::fit::{self, Fit};
use super::helpers::with_helpers;
use super::node::Node;
use super::{limits, names, source};
use crate::judge::program::Program;
use crate::spec::Wanted;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Opened {
    /// The answer, followed by other programs that are just as likely to be it.
    pub answers: Vec<Answer>,
    /// Programs that count if they pass, but may be for another problem. They go before `answers`.
    pub guesses: Vec<Answer>,
    /// Less likely files that hold a different answer, and the folders of earlier versions.
    pub passed_over: Vec<String>,
    /// Whether the submission is a file by itself, which then has no path in it.
    pub is_loose_file: bool,
    /// Whether it holds one source file, with the very name that was asked for.
    pub is_obvious: bool,
    /// Remarks on the files that cost no points.
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Answer {
    /// The main file's path in the submission.
    pub path: String,
    pub program: Program,
}

pub fn named_file(node: &Node, siblings: &[Node], wanted: &Wanted) -> Result<Opened, IntakeError> {
    if wanted.shares_submission && fit::belongs_to_another(&node.name, wanted) {
        return Err(IntakeError::new(NO_ANSWER, ""));
    }
    let mut program = source::read(node)?;
    if !wanted.extensions.contains(&program.extension) {
        program.extension = usual_language(wanted);
    }
    let listed = FileList::beside(&program, siblings)?;
    let (candidates, _) = read_sources(&listed, wanted)?;
    let main = Candidate::new(&node.name, program);
    let answer = Answer { program: with_helpers(&main, &candidates, &listed)?, path: main.path };
    Ok(Opened { answers: vec![answer], is_loose_file: true, ..Opened::default() })
}

/// The answer among the `listed` files, or among the paths that the instructor has `chosen`.
pub fn among(
    listed: &FileList,
    wanted: &Wanted,
    chosen: Option<&[String]>,
) -> Result<Opened, IntakeError> {
    let (candidates, unread) = read_sources(listed, wanted)?;
    let can_run = |file: &&Candidate| wanted.extensions.contains(&file.program.extension);
    let runnable: Vec<&Candidate> = candidates.iter().filter(can_run).collect();
    let is_chosen = |file: &&Candidate| chosen.is_some_and(|paths| paths.contains(&file.path));
    let choice = match Vec::from_iter(runnable.iter().copied().filter(is_chosen)) {
        _ if chosen.is_some_and(<[String]>::is_empty) => {
            return Err(IntakeError::new(NO_ANSWER, ""));
        }
        _ if runnable.is_empty() => return Err(why_nothing(listed, unread)),
        answers if !answers.is_empty() => Choice { answers, ..Choice::default() },
        _ => {
            let choice = choose::choose(&runnable, wanted);
            refuse_stand_in(&choice, listed, unread, wanted)?;
            choice
        }
    };
    if choice.answers.is_empty() && choice.guesses.is_empty() {
        return Err(IntakeError::new(NO_ANSWER, ""));
    }
    let complete = |files: &[&Candidate]| {
        let mut answers = Vec::<Answer>::new();
        for file in files {
            // Copies in one folder have the same helpers, apart from each other.
            let is_copy = |known: &Answer| {
                file.has_text(&known.program.source)
                    && names::folder(&known.path) == names::folder(&file.path)
            };
            if answers.len() <= limits::RIVALS && !answers.iter().any(is_copy) {
                let program = with_helpers(file, &candidates, listed)?;
                answers.push(Answer { path: file.path.clone(), program });
            }
        }
        Ok(answers)
    };
    let is_different = |other: &&&Candidate| {
        let main = choice.answers[0];
        !other.has_text(&main.program.source) && !main.imports(other.name())
    };
    let passed_over = choice.passed_over.iter().filter(is_different).map(|file| &file.path);
    let passed_over = passed_over.take(5).chain(listed.superseded.iter().take(5)).cloned();
    Ok(Opened {
        answers: complete(&choice.answers)?,
        guesses: complete(&choice.guesses)?,
        passed_over: passed_over.collect(),
        is_loose_file: false,
        is_obvious: listed.superseded.is_empty()
            && matches!(&candidates[..], [only] if only.path == wanted.task.file.text),
        notes: Vec::new(),
    })
}

/// Keeps a stray script from being graded in place of an answer that would not open.
fn refuse_stand_in(
    choice: &Choice,
    listed: &FileList,
    unread: Vec<IntakeError>,
    wanted: &Wanted,
) -> Result<(), IntakeError> {
    let is_named = |path: &str| fit::of(path, &wanted.task.file) > Fit::None;
    let main = choice.answers.first();
    if main.is_some_and(|main| is_named(&main.path)) {
        return Ok(());
    }
    let links = listed.links.iter().filter(|link| names::is_runnable(link, wanted));
    let errors = links.map(|link| IntakeError::new("link", link)).chain(unread);
    let could_hide_answer = main.is_some_and(|main| !main.answers(wanted))
        || main.is_none() && choice.guesses.is_empty();
    let mut errors = errors.chain(listed.unopened.clone());
    errors.find(|error| could_hide_answer || is_named(&error.file)).map_or(Ok(()), Err)
}

fn usual_language(wanted: &Wanted) -> String {
    let named = names::split(&wanted.task.file.name).1;
    let first = wanted.extensions.first().filter(|_| !wanted.extensions.contains(&named));
    first.cloned().unwrap_or(named)
}

/// The source files that can be read, and what is wrong with the others.
fn read_sources(
    listed: &FileList,
    wanted: &Wanted,
) -> Result<(Vec<Candidate>, Vec<IntakeError>), IntakeError> {
    let (mut candidates, mut unread, mut total) = (Vec::new(), Vec::new(), 0);
    let has_source = listed.files.iter().any(|file| names::is_runnable(&file.node.name, wanted));
    for file in &listed.files {
        let name = &file.node.name;
        // Code saved as `answer.txt` or with no extension is better than nothing.
        let is_bare = !has_source && matches!(names::split(name).1.as_str(), "" | "txt");
        if !names::is_source(name) && !names::is_runnable(name, wanted) && !is_bare {
            continue;
        }
        match source::read(&file.node) {
            Ok(mut program) => {
                total += program.source.len() as u64;
                if total > limits::PROGRAM_BYTES {
                    return Err(IntakeError::too_large(&file.path, limits::PROGRAM_BYTES));
                } else if is_bare {
                    program.extension = usual_language(wanted);
                }
                let candidate = Candidate::new(&file.path, program);
                candidates.extend(Some(candidate).filter(|file| !is_bare || file.answers(wanted)));
            }
            Err(error) if error.is_machine_fault() => return Err(error),
            Err(error) => unread.push(error),
        }
    }
    Ok((candidates, unread))
}

fn why_nothing(listed: &FileList, unread: Vec<IntakeError>) -> IntakeError {
    let names = || listed.files.iter().map(|file| file.node.name.as_str());
    let links = listed.links.iter().map(|link| IntakeError::new("link", link));
    let foreign = names().filter(|name| names::is_source(name));
    let documents = names().filter_map(|n| Some(IntakeError::new(source::document_by_name(n)?, n)));
    let shown = names().take(5).collect::<Vec<_>>().join(", ");
    let foreign = foreign.map(|name| IntakeError::new("other-language", name));
    let id = if shown.is_empty() { "no-file" } else { "no-program" };
    let mut reasons = itertools::chain!(unread, listed.unopened.clone(), links, foreign, documents);
    reasons.next().unwrap_or_else(|| IntakeError::new(id, &shown))
}
