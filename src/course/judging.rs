//! One exercise's results for some submissions, from whoever keeps and makes them.

use std::path::{Path, PathBuf};

use super::key;
use super::run::Run;
use crate::base::{Error, Result};
use crate::class::grading;
use crate::class::intake::Submission;
use crate::disk::words;
use crate::judge::Context;
use crate::judge::results::{FORMAT, Graded, Results};
use crate::spec::{Exercise, Wanted};

/// A submission to grade, with its digest unless it could not be read.
pub type Job<'a> = (&'a Submission, Option<String>);

/// Keeps results, and sees to those that it lacks: the machine, or the instructor's page.
pub trait Examiner {
    /// The version of the Python that runs the programs.
    fn python(&self) -> &str;

    /// An error is one that no other exercise would escape, such as a full disk.
    fn results(&self, exam: &Exam, jobs: &[Job]) -> Result<Found>;
}

/// An exercise, with all that the course adds to how it is graded.
pub struct Exam<'a> {
    pub exercise: &'a Exercise,
    pub wanted: &'a Wanted,
    pub language: &'a str,
    pub seed: u64,
    /// See [`key::of_exercise`].
    pub digest: String,
    /// Where the course's own messages are looked for.
    near: PathBuf,
    messages: Vec<(PathBuf, String)>,
}

/// What an examiner adds to that.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub grader: &'a str,
    pub python: &'a str,
    pub hints: bool,
    pub shortcuts: bool,
}

#[derive(Default)]
pub struct Found {
    /// One for each job, with nobody's name on it.
    pub graded: Vec<Option<Graded>>,
    /// Why those that were not in the store could not be graded.
    pub fault: Option<Error>,
}

impl<'a> Exam<'a> {
    pub fn new(run: &'a Run, exercise: &'a Exercise, wanted: &'a Wanted) -> Result<Self> {
        let (language, course) = (run.words.language(), run.course.file.listable_folder());
        let near = exercise.folder.on_disk().map_or(course, Path::to_owned);
        let (digest, messages) = (key::of_exercise(exercise)?, words::own(language, &near)?);
        Ok(Self { exercise, wanted, language, seed: run.seed, digest, near, messages })
    }

    /// Results with nobody in them yet.
    pub fn blank_results(&self) -> Results {
        Results {
            format: FORMAT,
            exercise: self.exercise.name.clone(),
            title: self.exercise.spec.title.get(self.language).to_owned(),
            language: self.language.to_owned(),
            seed: self.seed,
            ..Results::default()
        }
    }

    pub fn context(&self) -> Result<Context> {
        let words = words::load(self.language, &self.near)?;
        Ok(grading::context(self.exercise.clone(), words, self.seed))
    }

    /// Changes with all that bears on a result, besides the submission. `digest` is the exercise's.
    pub fn key(&self, setting: Setting, digest: &str) -> String {
        let hints = if setting.hints { "hints" } else { "" };
        let shortcuts = if setting.shortcuts { "shortcuts" } else { "" };
        let (seed, choice) = (self.seed.to_string(), self.wanted.fingerprint());
        let own = [&seed, digest, &self.exercise.name, self.language, hints, shortcuts];
        let messages = self.messages.iter().map(|(_, text)| text.as_str());
        let versions = [setting.grader, setting.python].into_iter();
        key::of(versions.chain(own).chain(messages).chain([&*choice]))
    }

    /// Changes with all that a submission adds to that. `digest` is the submission's.
    pub fn key_of(&self, submission: &Submission, digest: &str) -> String {
        format!("{digest}{}", submission.names_seen_beside(self.wanted))
    }
}
