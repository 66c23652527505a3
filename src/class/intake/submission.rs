//! One student's work, and the attempts that it is made of.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::attempt::Attempt;
use super::error::{IntakeError, NO_ANSWER, Refusal};
use super::node::Node;
use super::opening::{self, Opened};
use super::time::Time;
use crate::base::words::{Words, say};
use crate::judge::program::Program;
use crate::spec::Wanted;

#[derive(Clone, Debug)]
pub struct Submission {
    pub name: String,
    /// The student's id or user name in the LMS.
    pub id: Option<String>,
    /// Whether the download marks it as late.
    pub late: bool,
    /// When its last attempt was handed in, if the download says.
    pub time: Option<Time>,
    /// The folder of a zip of feedback that the LMS would give to this student.
    pub folder: Option<String>,
    /// The names of all who share it, if there are several.
    pub(super) group: Option<String>,
    /// The files that the instructor takes for the answer.
    pub(super) chosen: Vec<Chosen>,
    pub(super) work: Work,
}

#[derive(Clone, Debug)]
pub(super) struct Chosen {
    pub exercises: Vec<String>,
    /// Whether the instructor named the exercise, or left it to the file's name.
    pub names_exercise: bool,
    /// Empty if no file is the answer.
    pub paths: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Work {
    /// A file that the user named, with what lies beside it and may be its helper.
    NamedFile(Node, Arc<[Node]>),
    /// A student's own file or folder in a class folder.
    InClassFolder(Node),
    /// The earliest first.
    Attempts(Vec<Attempt>),
}

/// Refusals that mean that an attempt held no code, so that the one before it still stands.
const NO_CODE: &[&str] =
    &[NO_ANSWER, "no-file", "no-program", "pdf-file", "word-file", "picture", "web-page"];

impl Submission {
    pub(super) fn new(name: &str, work: Work) -> Self {
        let (name, chosen) = (name.to_owned(), Vec::new());
        Self { name, id: None, late: false, time: None, folder: None, group: None, chosen, work }
    }

    pub(super) fn of_attempts(name: &str, id: Option<String>, attempts: Vec<Attempt>) -> Self {
        let (time, late) = attempts.last().map_or((None, false), |last| (last.time, last.late));
        Self { id, late, time, ..Self::new(name, Work::Attempts(attempts)) }
    }

    /// The student's own file or folder, if it is one of a class folder's.
    pub fn path(&self) -> Option<&Path> {
        match &self.work {
            Work::InClassFolder(node) => node.path(),
            Work::NamedFile(..) | Work::Attempts(_) => None,
        }
    }

    /// Each attempt as a submission of its own, with its own time, the earliest first. There is
    /// always one. An attempt with no code for any of `wanted`, such as a report that was sent
    /// afterwards, is left out.
    pub fn attempts(&self, wanted: &[Wanted]) -> Vec<Self> {
        let mut attempts = self.every_attempt();
        if attempts.len() < 2 {
            return vec![self.clone()];
        }
        let last = attempts[attempts.len() - 1].clone();
        attempts.retain(|attempt| {
            wanted.iter().any(|w| !has_no_code(&attempt.open(w, self.chosen_paths(w))))
        });
        if attempts.is_empty() {
            attempts.push(last);
        }
        let alone = |attempt: Attempt| Self {
            late: attempt.late,
            time: attempt.time,
            work: Work::Attempts(vec![attempt]),
            ..self.clone()
        };
        attempts.into_iter().map(alone).collect()
    }

    /// Reads the student's answer to one exercise, from the last attempt that holds code.
    pub fn open(&self, wanted: &Wanted, words: &Words) -> Result<Opened, Refusal> {
        let opened = match &self.work {
            Work::NamedFile(node, siblings) => opening::named_file(node, siblings, wanted),
            Work::InClassFolder(node) if !node.is_folder() && !node.is_archive() => self
                .open_latest(wanted, words)
                .map(|opened| Opened { is_loose_file: true, ..opened }),
            _ => self.open_latest(wanted, words),
        };
        opened.map_err(|error| error.refusal(wanted, words))
    }

    /// The likeliest answer, for one who cannot run programs to try a guess.
    pub fn answer(&self, wanted: &Wanted, words: &Words) -> Result<Program, Refusal> {
        let answer = self.open(wanted, words)?.answers.into_iter().next();
        answer.map(|answer| answer.program).ok_or_else(|| Refusal::no_answer(wanted, words))
    }

    fn chosen_paths(&self, wanted: &Wanted) -> Option<&[String]> {
        let holds = |chosen: &&Chosen| chosen.exercises.contains(&wanted.task.exercise);
        self.chosen.iter().rfind(holds).map(|chosen| &chosen.paths[..])
    }

    /// The paths of the files in all of its attempts.
    pub fn paths(&self) -> BTreeSet<String> {
        let listed =
            self.every_attempt().into_iter().filter_map(|attempt| attempt.list_files().ok());
        listed.flat_map(|listed| listed.files).map(|file| file.path).collect()
    }

    fn open_latest(&self, wanted: &Wanted, words: &Words) -> Result<Opened, IntakeError> {
        let open = |attempt: &Attempt| attempt.open(wanted, self.chosen_paths(wanted));
        let latest = self.uploads().last().map_or(Err(IntakeError::new("no-file", "")), open);
        if has_no_code(&latest)
            && let Some(Ok(mut earlier)) =
                self.every_attempt().iter().rev().map(open).find(|earlier| !has_no_code(earlier))
        {
            earlier.notes.push(say!(words, "intake.note.earlier-attempt"));
            return Ok(earlier);
        }
        latest
    }

    pub(super) fn every_attempt(&self) -> Vec<Attempt> {
        self.uploads().into_iter().flat_map(Attempt::versions).collect()
    }

    /// The attempts that are known without looking into them.
    fn uploads(&self) -> Vec<Attempt> {
        match &self.work {
            Work::NamedFile(..) => Vec::new(),
            Work::InClassFolder(node) => vec![Attempt::of(node.clone())],
            Work::Attempts(attempts) => attempts.clone(),
        }
    }
}

fn has_no_code(opened: &Result<Opened, IntakeError>) -> bool {
    opened.as_ref().is_err_and(|error| NO_CODE.contains(&error.id))
}
