//! The file that a person edits: extensions, comments, points given by hand and other decisions.

mod action;
mod from_lms;
mod lock;
pub mod rows;

use std::collections::BTreeMap;

pub use self::action::Action;
use self::action::CodeLine;
pub use self::from_lms::LmsRecord;
pub use self::lock::Lock;
use self::rows::{Cell, Fault, Line, Table};
use super::people::People;
use super::spec::Course;
use crate::base::words::Words;
use crate::base::{Error, Result};
use crate::disk::files;
use crate::judge::results::Location;
use crate::report::text;

/// In the column of students or of assignments, it means all of them.
const EVERY: &str = "*";

/// One row of the file.
#[derive(Clone, Debug)]
pub struct Override {
    pub line: usize,
    /// A place in the roster; none for everyone.
    pub student: Option<usize>,
    /// A place in the course; none for every assignment, or for the term as a whole.
    pub assignment: Option<usize>,
    pub action: Action,
    pub comment: String,
    /// The version of the submission that the row says it is for.
    pub version: Option<String>,
    /// What the row decides, in words that stay while the rows around it change.
    pub identity: String,
    /// Its student, assignment, what, value and comment, as they are written.
    pub cells: [String; 5],
}

impl Override {
    /// A decision that is no row of the file.
    pub(super) fn unwritten(action: Action) -> Self {
        let (line, student, assignment, comment, version, identity, cells) = Default::default();
        Self { line, student, assignment, action, comment, version, identity, cells }
    }

    /// What the student reads, if the row is a comment.
    pub fn as_comment(&self, words: &Words) -> Option<String> {
        match self.action.clone() {
            _ if self.comment.is_empty() => None,
            Action::Comment(Some(CodeLine { file, cell, line })) => {
                let at = Location { file, cell, line, code: String::new() };
                Some(format!("{} {}", text::place(&at, words), self.comment))
            }
            Action::Comment(None) => Some(self.comment.clone()),
            _ => None,
        }
    }

    /// `text`, with the reason that the row gives.
    pub fn explained(&self, text: String) -> String {
        if self.comment.is_empty() { text } else { format!("{text} ({})", self.comment) }
    }
}

#[derive(Debug, Default)]
pub struct Overrides {
    pub rows: Vec<Override>,
    /// The places in `rows`, by student and assignment.
    index: BTreeMap<(Option<usize>, Option<usize>), Vec<usize>>,
}

impl Overrides {
    /// The course's overrides, or what is wrong with each faulty row.
    pub fn read(course: &Course, people: &People) -> Result<Self, Vec<Error>> {
        let mut all = Self::default();
        if !files::exists(&course.overrides) {
            return Ok(all);
        }
        let table = Table::read(&course.overrides).map_err(|error| vec![error])?;
        let add = |line: &Line| {
            let added = row(line, course, people).and_then(|row| all.add(row));
            added.err().map(|(cell, error)| table.blame(line, cell, error))
        };
        let errors: Vec<Error> = table.lines.iter().filter_map(add).take(MOST_ERRORS).collect();
        if errors.is_empty() { Ok(all) } else { Err(errors) }
    }

    fn add(&mut self, row: Override) -> Result<(), Fault> {
        let places = self.index.entry((row.student, row.assignment)).or_default();
        let mut earlier = places.iter().map(|&at| &self.rows[at]);
        if let Some(other) = earlier.find(|other| other.action.rivals(&row.action)) {
            let cause = format!("line {} already decides this for the same student", other.line);
            return Err((Cell::What, Error::new(cause).help("keep one of the two rows")));
        }
        places.push(self.rows.len());
        self.rows.push(row);
        Ok(())
    }

    /// The rows that bear on one grade, the most general first.
    pub fn of(&self, student: usize, assignment: usize) -> Vec<&Override> {
        let (student, assignment) = (Some(student), Some(assignment));
        let keys = [(None, None), (None, assignment), (student, None), (student, assignment)];
        let rows = keys.into_iter().flat_map(|key| self.at(key));
        rows.filter(|row| row.assignment.is_some() || row.action.fits_every_assignment()).collect()
    }

    /// The rows on a student's term as a whole.
    pub fn of_term(&self, student: usize) -> impl Iterator<Item = &Override> {
        let rows = self.at((None, None)).chain(self.at((Some(student), None)));
        rows.filter(|row| !row.action.fits_every_assignment())
    }

    fn at(&self, key: (Option<usize>, Option<usize>)) -> impl Iterator<Item = &Override> {
        self.index.get(&key).into_iter().flatten().map(|&at| &self.rows[at])
    }
}

/// More than a screenful of errors mostly has one cause.
const MOST_ERRORS: usize = 20;

fn row(line: &Line, course: &Course, people: &People) -> Result<Override, Fault> {
    line.check()?;
    let assignment = assignment(line.get(Cell::Assignment), course);
    let assignment = assignment.map_err(|error| (Cell::Assignment, error))?;
    let action = Action::read(line, assignment.map(|at| &course.assignments[at]), &course.clock)?;
    let student = match (line.get(Cell::Student), &action) {
        (_, Action::Ignore(_)) => None,
        (EVERY, Action::Alias(_) | Action::File(_) | Action::Final(_)) => {
            let error = Error::new("this is decided for one student at a time");
            return Err((Cell::Student, error.help("write a name or an id")));
        }
        (EVERY, _) => None,
        (name, _) => Some(people.find(name).map_err(|error| (Cell::Student, error))?),
    };
    let subject = [Cell::Student, Cell::Assignment, Cell::What].map(|cell| line.get(cell));
    let decision = match &action {
        Action::Comment(_) => line.get(Cell::Comment).to_owned() + line.get(Cell::Value),
        action => action.value(),
    };
    // A comment is as good in either of the last two columns.
    let remark = Some(line.get(Cell::Value)).filter(|_| matches!(action, Action::Comment(_)));
    let comment = [remark.unwrap_or_default(), line.get(Cell::Comment)].join(" ");
    Ok(Override {
        line: line.number,
        version: Some(line.get(Cell::Version).to_lowercase()).filter(|text| !text.is_empty()),
        identity: format!("{}\n{decision}", subject.join(", ").to_lowercase()),
        comment: comment.trim().to_owned(),
        cells: [Cell::Student, Cell::Assignment, Cell::What, Cell::Value, Cell::Comment]
            .map(|cell| line.get(cell).to_owned()),
        student,
        assignment,
        action,
    })
}

fn assignment(name: &str, course: &Course) -> Result<Option<usize>> {
    let (all, lower) = (&course.assignments, name.to_lowercase());
    let titled = || (0..all.len()).filter(|&at| all[at].title.to_lowercase() == lower);
    match all.iter().position(|assignment| assignment.id.to_lowercase() == lower) {
        _ if name.is_empty() || name == EVERY => Ok(None),
        None if titled().count() == 1 => Ok(titled().next()),
        None => {
            let ids: Vec<&str> = all.iter().map(|assignment| assignment.id.as_str()).collect();
            Err(Error::new(format!("there is no assignment `{name}`")).suggest(name, &ids))
        }
        found => Ok(found),
    }
}
