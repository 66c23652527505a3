//! Why a submission has no program to grade, in words that the student can act on.

use std::io;

use crate::base::words::{Words, say};
use crate::base::{Error, MIB, plain};
use crate::spec::Wanted;

/// The reason that a submission cannot be graded.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Refusal {
    /// A stable id, such as `word-file`.
    pub id: String,
    pub message: String,
    /// Whether the fault is the machine's, so that no grade may be given.
    pub ungraded: bool,
}

/// A [`Refusal`] before it is put into words. Its id is also its key in the catalogue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IntakeError {
    pub id: &'static str,
    pub file: String,
    pub detail: String,
}

const UNREADABLE: &str = "unreadable";
/// There is source code, but none of it is for this exercise.
pub const NO_ANSWER: &str = "no-answer";

impl Refusal {
    pub fn no_answer(wanted: &Wanted, words: &Words) -> Self {
        IntakeError::new(NO_ANSWER, "").refusal(wanted, words)
    }
}

impl IntakeError {
    pub fn new(id: &'static str, file: &str) -> Self {
        Self { id, file: plain::shorten(file, 200), detail: String::new() }
    }

    pub fn with(self, detail: impl ToString) -> Self {
        Self { detail: detail.to_string(), ..self }
    }

    pub fn too_large(file: &str, limit: u64) -> Self {
        Self::new("too-large", file).with(limit / MIB)
    }

    pub fn unreadable(file: &str, error: &io::Error) -> Self {
        Self::new(UNREADABLE, file).with(error)
    }

    /// A failure while unpacking, which is the machine's only if the system reported it.
    pub fn unpacking(file: &str, error: &io::Error) -> Self {
        match error.raw_os_error() {
            // Offsets in a damaged archive make for seeks that the system calls invalid.
            Some(_) if error.kind() != io::ErrorKind::InvalidInput => Self::unreadable(file, error),
            _ => Self::new("damaged-archive", file),
        }
    }

    pub fn is_machine_fault(&self) -> bool {
        self.id == UNREADABLE
    }

    pub fn refusal(&self, wanted: &Wanted, words: &Words) -> Refusal {
        let (key, wanted) = (format!("intake.{}", self.id), &wanted.task.file.text);
        let message = say!(words, key, file = self.file, detail = self.detail, wanted);
        Refusal { id: self.id.into(), message, ungraded: self.is_machine_fault() }
    }

    /// As an error of the command, for a path that the user gave.
    pub fn for_command(&self) -> Error {
        let unpack = |cause: String| Error::new(cause).help("unpack it and grade the folder");
        match self.id {
            UNREADABLE => Error::new(format!("cannot read it: {}", self.detail)),
            "damaged-archive" => Error::new("the archive is damaged or cut off")
                .help("download it again; zip, tar and tar.gz archives can be read"),
            "too-large" => unpack(format!("it is larger than the limit of {} MiB", self.detail)),
            "too-many-files" => unpack(format!("it holds over {} files", self.detail)),
            _ => unpack("this kind of archive cannot be read".into()),
        }
    }
}
