//! What the clerk remembers of the assignment that is shown, to answer without another run.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::base::words::Words;
use crate::base::{Error, Result, plain};
use crate::course::outputs::page;
use crate::course::overrides::Override;
use crate::course::people::People;
use crate::course::run::Run;
use crate::course::term::Entry;
use crate::course::week::Week;
use crate::course::{Term, key};
use crate::judge::results::{self, Graded, Results};
use crate::report::html;
use crate::spec::Exercise;

/// A course as it stands after one run.
pub struct Standing<'a> {
    pub run: &'a Run<'a>,
    pub weeks: &'a [Week<'a>],
    pub term: Term,
    pub errors: Vec<Error>,
    /// The place of the assignment that is shown.
    pub at: usize,
}

pub struct Sight {
    /// The assignment's.
    pub id: String,
    pub exercises: Vec<Exercise>,
    pub overrides: PathBuf,
    pub rows: Vec<Override>,
    pub students: Vec<Student>,
    results: Vec<Results>,
}

pub struct Student {
    /// What a row of the overrides calls them.
    pub name: String,
    pub id: Option<String>,
    pub entry: Entry,
    /// Their place in the results.
    place: Option<usize>,
}

impl<'a> Standing<'a> {
    pub fn week(&self) -> &'a Week<'a> {
        &self.weeks[self.at]
    }

    /// The overrides that bear on the assignment.
    pub fn rows(&self) -> impl Iterator<Item = &'a Override> {
        self.run.overrides.rows.iter().filter(|row| row.assignment.is_none_or(|own| own == self.at))
    }
}

/// What the page knows a row by. Unlike its line, this stays while other rows come and go.
pub fn row_id(row: &Override) -> String {
    key::of(&row.cells)
}

impl Sight {
    pub fn of(standing: &Standing) -> Self {
        let (week, run) = (standing.week(), standing.run);
        let student = |(at, entry): (usize, &Entry)| Student {
            name: surest_name(&run.people, at),
            id: run.people.id(at),
            entry: entry.clone(),
            place: week.counted[at].map(|(place, _)| place),
        };
        Self {
            id: week.assignment.id.clone(),
            exercises: week.assignment.exercises.clone(),
            overrides: run.course.overrides.clone(),
            rows: standing.rows().cloned().collect(),
            students: week.entries.iter().enumerate().map(student).collect(),
            results: week.results.clone(),
        }
    }

    pub fn get(&self, student: usize) -> Result<&Student> {
        self.students.get(student).ok_or_else(|| Error::new("there is no such student"))
    }

    /// How a student's score came about, and for each exercise their feedback and code.
    pub fn student(&self, at: usize, words: &Words) -> Result<Value> {
        let Student { entry, place, .. } = self.get(at)?;
        let own =
            self.results.iter().filter_map(|all| Some((all, all.submissions.get((*place)?)?)));
        let has_result = |(_, graded): &(_, &Graded)| {
            graded.status != results::Standing::Ungraded || graded.problem.is_some()
        };
        let work = own.filter(has_result).map(|(results, graded)| {
            let mut work = html::student(graded, words)?;
            work["title"] = plain::line(&results.title).into();
            Ok(work)
        });
        let steps = page::account(&Entry { comments: Vec::new(), ..entry.clone() }, words);
        Ok(json!({ "steps": steps, "work": work.collect::<Result<Vec<_>>>()? }))
    }
}

/// A name that means this student alone. It reads better than an id, and outlasts Moodle's numbers.
pub fn surest_name(people: &People, at: usize) -> String {
    let name = &people.names[at];
    let mut names = std::iter::once(name).chain(&people.roster.people.all[at].ids);
    names.find(|text| people.find(text).ok() == Some(at)).unwrap_or(name).clone()
}
