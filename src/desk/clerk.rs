//! Answers the page's questions about its course folder. A change that fails leaves no trace.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};

use super::course_file::{COURSE, CourseFile};
use super::decisions::{self, Decision};
use super::examiner::{InPage, Lacking, Outcome};
use super::saving::{self, Output};
use super::sight::{Sight, Standing};
use super::{dropped, setup, view, wordings};
use crate::base::words::Words;
use crate::base::{Error, Result};
use crate::course::run::Run;
use crate::course::{Course, Options};
use crate::disk::system::{self, Files};
use crate::spec::Content;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Question {
    /// The page's language, and the files that its export holds.
    Start {
        language: String,
        files: Vec<(PathBuf, Content)>,
    },
    /// Files that the page has kept, or that were dropped on it, with their sizes.
    Put(Vec<(PathBuf, usize)>),
    /// Makes a change, if there is one, and shows an assignment. `now` is in seconds.
    Show {
        assignment: usize,
        now: i64,
        change: Option<Change>,
    },
    Student(usize),
    /// One of the submissions that the last `Show` has found without a result, or null.
    Job(String),
    /// The exercise at this place of the last `Show`, for a cell.
    Exercise(usize),
    Graded {
        job: String,
        outcome: Outcome,
    },
    Save(Output),
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    /// What was dropped is a download, a sheet, results or a course.
    Work(()),
    /// One that the export holds, or else the one that was dropped.
    Exercise(Option<String>),
    /// With no heading, the sheet gets a new column.
    Column(Option<String>),
    /// A part that is marked by hand. With no points, it is removed.
    Part {
        name: String,
        most: Option<f64>,
    },
    Decide(Decision),
    Wording(wordings::Decision),
    /// Forgets the results that are a fault of the grader's.
    Retry(()),
}

#[derive(Default)]
pub struct Clerk {
    words: Option<Words>,
    assignment: usize,
    now: Timestamp,
    sight: Option<Sight>,
    lacking: Lacking,
}

impl Clerk {
    /// The answer with the files that have changed, and their bytes. Those of a file to save follow.
    pub fn take(&mut self, question: Question, attached: &[u8]) -> Result<(Value, Vec<u8>)> {
        // These come for each student and write nothing, so the files need not be compared.
        if matches!(question, Question::Student(_) | Question::Job(_) | Question::Exercise(_)) {
            let answer = self.answer(question, attached, &mut Vec::new())?;
            return Ok((json!({ "answer": answer, "changed": [], "saved": 0 }), Vec::new()));
        }
        let before = system::everything();
        let is_kept = matches!(question, Question::Start { .. } | Question::Put(_));
        let mut saved = Vec::new();
        let answer = self.answer(question, attached, &mut saved);
        if answer.is_err() {
            system::go_back_to(before.clone());
        }
        if !is_kept {
            system::remove(Path::new(dropped::FOLDER));
        }
        let (changed, mut bytes) = if is_kept { Default::default() } else { changes(&before) };
        let size = saved.len();
        bytes.append(&mut saved);
        Ok((json!({ "answer": answer?, "changed": changed, "saved": size }), bytes))
    }

    fn answer(
        &mut self,
        question: Question,
        mut attached: &[u8],
        saved: &mut Vec<u8>,
    ) -> Result<Value> {
        match question {
            Question::Start { language, files } => {
                for (path, content) in files {
                    system::write(&path, content.into_bytes())?;
                }
                self.words = Some(Words::new(&language, &[])?);
            }
            Question::Put(files) => {
                for (path, size) in files {
                    system::write(&path, attached.split_off(..size).unwrap_or_default())?;
                }
            }
            Question::Show { assignment, now, change } => {
                (self.assignment, self.now) =
                    (assignment, Timestamp::from_second(now).unwrap_or_default());
                return self.show(change);
            }
            Question::Student(at) => return self.sight()?.student(at, &self.words()?),
            Question::Job(id) => return Ok(self.lacking.job(&id)),
            Question::Exercise(at) => return self.lacking.exercise(at),
            Question::Graded { job, outcome } => self.lacking.keep(&job, outcome)?,
            Question::Save(output) => {
                let file = match output {
                    Output::Given => saving::given(&self.words()?)?,
                    _ => self.graded(false, |graded, _| saving::file(output, graded))?,
                };
                *saved = file.bytes;
                return Ok(json!({ "name": file.name, "notes": file.notes }));
            }
        }
        Ok(Value::Null)
    }

    fn show(&mut self, change: Option<Change>) -> Result<Value> {
        let words = self.words()?;
        let is_decision = matches!(change, Some(Change::Decide(_) | Change::Part { .. }));
        let file = || CourseFile::open(self.assignment, &words);
        match change {
            Some(Change::Work(())) => {
                dropped::work(self.assignment, &words)?;
                self.sight.iter().try_for_each(decisions::follow_roster)?;
            }
            Some(Change::Exercise(name)) => dropped::exercise(file()?, name.as_deref(), &words)?,
            Some(Change::Column(heading)) => file()?.choose_column(heading)?,
            Some(Change::Part { name, most }) => {
                if most.is_none() {
                    Decision::without_part(&name, self.sight()?).write(self.sight()?)?;
                }
                file()?.with_part(&name, most).save()?;
            }
            Some(Change::Decide(decision)) => decision.write(self.sight()?)?,
            Some(Change::Wording(decision)) => decision.write(self.sight()?, &words)?,
            Some(Change::Retry(())) => self.lacking.forget_faults(),
            None => {}
        }
        let file = file()?;
        let mut shown_class = Value::Null;
        if file.is_ready() {
            let (sight, class, lacking) = self.graded(is_decision, |graded, examiner| {
                let lacking = examiner.finish(&words)?;
                Ok((Sight::of(&graded), view::class(&graded, &lacking, &words), lacking))
            })?;
            shown_class = class;
            (self.sight, self.lacking) = (Some(sight), lacking);
        }
        setup::view(&file, shown_class, &words)
    }

    /// Runs the course on the results that there are. Rows that are gone are an error, unless the
    /// instructor has just removed them.
    fn graded<T>(
        &self,
        forget_rows: bool,
        then: impl FnOnce(Standing, &InPage) -> Result<T>,
    ) -> Result<T> {
        let course = Course::load(Path::new(COURSE))?;
        let (language, seed, out) = Default::default();
        let options = Options { language, seed, out, forget_rows, now: self.now, warn: &|_| {} };
        let examiner = InPage::new()?;
        let run = Run::open(&course, &options, &examiner).map_err(|errors| {
            Error::new(Vec::from_iter(errors.iter().map(Error::to_string)).join("\n"))
        })?;
        let (weeks, term, errors) = run.grade()?;
        let at = self.assignment.min(weeks.len() - 1);
        then(Standing { run: &run, weeks: &weeks, term, errors, at }, &examiner)
    }

    fn words(&self) -> Result<Words> {
        self.words.clone().ok_or_else(|| Error::new("the desk has not started"))
    }

    fn sight(&self) -> Result<&Sight> {
        self.sight.as_ref().ok_or_else(|| Error::new("no class is open"))
    }
}

/// Each file that differs from `before`, with its size unless it is gone, and the bytes of them all.
fn changes(before: &Files) -> (Vec<(PathBuf, Option<usize>)>, Vec<u8>) {
    let now = system::everything();
    let gone = before.keys().filter(|path| !path.has_root() && !now.contains_key(*path));
    let (mut changed, mut bytes) =
        (Vec::from_iter(gone.map(|path| (path.clone(), None))), Vec::new());
    for (path, new) in now {
        if before.get(&path).is_none_or(|old| !Arc::ptr_eq(old, &new)) {
            changed.push((path, Some(new.len())));
            bytes.extend_from_slice(&new);
        }
    }
    (changed, bytes)
}
