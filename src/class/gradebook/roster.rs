//! Fills scores into the sheet that an LMS exported, and says who was left out.

use std::path::{Path, PathBuf};

use super::columns;
use super::dialect::Dialect;
use super::filling::{Cell, Filled, Filling, Recorded};
use super::headings::Subject;
use super::matching::{Match, Who};
use super::people::People;
use super::sheet::Sheet;
use super::structure::Lms;
use crate::base::{Error, Result};
use crate::judge::results::Results;
use crate::report::students::{Student, students};

const UNMATCHED: &str = "not in the sheet, so not graded in it";
const UNCLEAR: &str = "more than one row or submission fits, so enter these by hand";
const ABSENT: &str = "did not submit, and left as they were";
const DRAFT: &str = "left a draft and never submitted it, so enter these by hand if drafts count";
const UNGRADED: &str = "could not be graded, and left as they were";

#[derive(Debug)]
pub struct Roster {
    path: PathBuf,
    sheet: Sheet,
    dialect: Dialect,
    pub people: People,
}

/// A column to fill, with a cell for each of the roster's people.
pub struct Column<'a> {
    /// Its heading in the sheet, if the user named it.
    pub heading: Option<&'a str>,
    pub subject: Subject<'a>,
    pub cells: Vec<Cell>,
}

impl Roster {
    /// The sheet in `bytes`, which messages call `path`.
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self> {
        let refusal = |cause, help| Error::new(cause).in_file(path).help(help);
        if infer::archive::is_zip(bytes) || infer::doc::is_doc(bytes) {
            let help = "export the sheet from the LMS as CSV";
            return Err(refusal("this is a workbook, not a CSV file", help));
        }
        let recognise = |sheet: &Sheet, row| Dialect::at(sheet, row).map(|it| (it.rank(), it));
        let Some((sheet, dialect)) = Sheet::find(bytes, recognise).map_err(|e| e.in_file(path))?
        else {
            let help = "give the sheet as the LMS exports it, with no column or cell changed, or \
                        one with a column `id`, `username` or `name`";
            return Err(refusal("no column of student names or ids was found", help));
        };
        let (path, people) = (path.to_owned(), People::of(&sheet, &dialect));
        Ok(Self { path, sheet, dialect, people })
    }

    pub fn lms(&self) -> Lms {
        self.dialect.lms
    }

    /// The headings of the columns that take grades, and the one that [`Self::fill`] would take for
    /// `subject`.
    #[cfg(target_family = "wasm")]
    pub fn grade_columns(&self, subject: Subject) -> (Vec<String>, Option<String>) {
        let header = &self.sheet.rows[self.dialect.header];
        let candidates = super::headings::Headings::of(&self.sheet, &self.dialect).candidates;
        let chosen = columns::choose(&mut self.sheet.clone(), &self.dialect, &[subject], &[]);
        let chosen = chosen.ok().and_then(|columns| columns.first().copied());
        let heading = |column: usize| header.get(column).into_owned();
        let chosen = chosen.filter(|column| candidates.contains(column)).map(heading);
        (candidates.into_iter().map(heading).collect(), chosen)
    }

    /// What each person's cell holds in the column that [`Self::fill_columns`] would fill.
    pub fn recorded(&self, heading: Option<&str>, subject: &Subject) -> Vec<Recorded> {
        let mut sheet = self.sheet.clone();
        let column = columns::find(&mut sheet, &self.dialect, heading, subject).ok();
        let cell = |row: usize| Some(Recorded::of(&sheet.rows[row].get(column?)));
        self.people.all.iter().map(|person| cell(person.row).unwrap_or(Recorded::Nothing)).collect()
    }

    /// The sheet with these `columns` in it. One that it has no heading for is added.
    pub fn fill_columns(&self, all: &[Column]) -> Result<Filled> {
        let mut filling = Filling::new(&self.sheet, &self.dialect, &self.people);
        let mut taken = Vec::new();
        let written = all.iter().try_for_each(|Column { heading, subject, cells }| {
            taken.push(columns::find(&mut filling.sheet, &self.dialect, *heading, subject)?);
            columns::check_distinct(&filling.sheet, &self.dialect, &taken)?;
            filling.write(taken[taken.len() - 1], cells.iter().copied())
        });
        written.map(|()| filling.finish()).map_err(|error| error.in_file(&self.path))
    }

    /// The sheet with the scores of `all` in it, under the `headings` if the user named any. What
    /// is wrong with the sheet shows with no submissions too, so it can be tried before grading.
    pub fn fill(&self, all: &[Results], headings: &[String]) -> Result<Filled> {
        let in_sheet = |error: Error| error.in_file(&self.path);
        let students = students(all);
        let who: Vec<Who> = students.iter().map(|s| Who { name: s.name, id: s.id }).collect();
        let mut filling = Filling::new(&self.sheet, &self.dialect, &self.people);
        let mut owners = vec![Err(Cell::Missing(ABSENT)); self.people.all.len()];
        for (student, found) in students.iter().zip(self.people.pair(&who)) {
            match found {
                Match::People(found) => {
                    for at in found {
                        let is_draft = self.people.all[at].status.is_draft;
                        owners[at] = if is_draft { Err(Cell::Missing(DRAFT)) } else { Ok(student) };
                    }
                }
                Match::Nobody => filling.list(UNMATCHED, student.name),
                Match::Unclear(found) => {
                    for at in found {
                        owners[at] = owners[at].or(Err(Cell::Keep));
                    }
                    filling.list(UNCLEAR, student.name);
                }
            }
        }
        let subjects: Vec<Subject> = all.iter().map(Subject::of).collect();
        let chosen = columns::choose(&mut filling.sheet, &self.dialect, &subjects, headings);
        let chosen = chosen.map_err(in_sheet)?;
        for (at, &column) in chosen.iter().enumerate() {
            let exercises = || if chosen.len() == 1 { 0..all.len() } else { at..at + 1 };
            let cells =
                owners.iter().map(|owner| match owner.map(|it: &Student| it.total(exercises())) {
                    Ok(Some((score, most))) => Cell::Score(score, most),
                    Ok(None) => Cell::Missing(UNGRADED),
                    Err(cell) => cell,
                });
            filling.write(column, cells).map_err(in_sheet)?;
        }
        Ok(filling.finish())
    }
}
