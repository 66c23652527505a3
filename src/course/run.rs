//! One run of a course: what each of its steps is given, and the order of the steps.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::judging::Examiner;
use super::overrides::{Lock, Override, Overrides};
use super::people::People;
use super::review;
use super::spec::Course;
use super::term::{self, Outline, Term};
use super::week::Week;
use crate::base::words::{FALLBACK, Words};
use crate::base::{Error, Result};
use crate::disk::words;
use crate::judge::console::open_wordings;

pub struct Options<'a> {
    /// The language, the seed and the folder of the outputs replace those of the course.
    pub language: Option<&'a str>,
    pub seed: Option<u64>,
    pub out: Option<&'a Path>,
    /// Whether overrides that are gone since the last run were removed on purpose.
    pub forget_rows: bool,
    /// Tells whether an extension is still running.
    pub now: Timestamp,
    /// Is called with each warning that concerns only this run.
    pub warn: &'a (dyn Fn(&str) + Sync),
}

pub struct Run<'a> {
    pub course: &'a Course,
    pub options: &'a Options<'a>,
    pub people: People,
    pub overrides: Overrides,
    pub words: Words,
    pub seed: u64,
    pub out: PathBuf,
    pub examiner: &'a dyn Examiner,
}

impl<'a> Run<'a> {
    pub fn open(
        course: &'a Course,
        options: &'a Options,
        examiner: &'a dyn Examiner,
    ) -> Result<Self, Vec<Error>> {
        let folder = course.file.folder();
        let people = People::read(course).map_err(|error| vec![error])?;
        let overrides = Overrides::read(course, &people)?;
        let words = messages(course, options.language).map_err(|error| vec![error])?;
        let seed = options.seed.unwrap_or(course.written.seed);
        let out = options.out.map_or_else(|| folder.join("results"), Path::to_owned);
        Ok(Self { course, options, people, overrides, words, seed, out, examiner })
    }

    /// The file and the line of an override.
    pub fn place(&self, row: &Override) -> String {
        format!("{}:{}", self.course.overrides.display(), row.line)
    }

    /// Each assignment, the term, and what kept grades from being given.
    pub fn grade(&self) -> Result<(Vec<Week<'_>>, Term, Vec<Error>)> {
        let mut lock = Lock::read(self.course)?;
        lock.update(&self.overrides.rows, self.course, &self.people, self.options.forget_rows)?;
        let weeks = (0..self.course.assignments.len()).map(|at| Week::grade(self, at));
        let mut weeks = weeks.collect::<Result<Vec<_>>>()?;
        let changed = review::changed_files(self, &mut weeks, &mut lock);
        lock.write()?;
        let mut term = self.term(&weeks);
        term.warnings.extend(weeks.iter().flat_map(|week| review::of_week(self, week)));
        term.warnings.extend(review::absent_downloads(&weeks));
        term.warnings.extend(changed.into_iter().chain(review::unused_names(self, &weeks)));
        let mut errors = Vec::new();
        for week in &weeks {
            errors.extend(week.faults.iter().cloned().chain(review::ungraded(self, week)));
            errors.extend(week.results.iter().filter_map(open_wordings));
        }
        Ok((weeks, term, errors))
    }

    fn term(&self, weeks: &[Week]) -> Term {
        let Course { written, clock, .. } = self.course;
        let outline = |Week { assignment, editions, .. }: &Week| Outline {
            id: assignment.id.clone(),
            title: assignment.title.clone(),
            weight: assignment.weight,
            max_score: assignment.most,
            deadline: assignment.deadline.map(|time| clock.show(time)),
            exercises: editions.clone(),
        };
        Term {
            format: term::FORMAT,
            course: written.title.clone(),
            language: self.words.language().to_owned(),
            timezone: clock.name().to_owned(),
            seed: self.seed,
            grader: env!("CARGO_PKG_VERSION").to_owned(),
            python: self.examiner.python().to_owned(),
            assignments: weeks.iter().map(outline).collect(),
            students: (0..self.people.names.len()).map(|at| self.student(at, weeks)).collect(),
            warnings: Vec::new(),
        }
    }
}

fn messages(course: &Course, asked: Option<&str>) -> Result<Words> {
    let near = &course.file.listable_folder();
    let first = course.assignments.iter().flat_map(|one| &one.exercises).next();
    let of_exercise = first.and_then(|exercise| exercise.spec.language.as_deref());
    match (asked, &course.written.language) {
        (None, Some(own)) => words::load(own, near).map_err(|e| course.file.blame("language", e)),
        _ => words::load(asked.or(of_exercise).unwrap_or(FALLBACK), near),
    }
}
