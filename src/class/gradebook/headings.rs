//! A sheet's headings, and the ways to find the one that is meant.

use itertools::Itertools;

use super::dialect::Dialect;
use super::names::letters;
use super::sheet::Sheet;
use super::structure::Lms;
use super::worksheet::GRADES;
use super::{number, suffix};
use crate::base::{Error, Result};
use crate::judge::results::Results;

/// What a column's grades are for: an exercise or an assignment.
pub struct Subject<'a> {
    pub title: &'a str,
    pub name: &'a str,
    /// The most points, for a new column of Canvas's.
    pub most: Option<f64>,
}

impl<'a> Subject<'a> {
    pub fn of(results: &'a Results) -> Self {
        let most = results.submissions.first().map(|graded| graded.max_score);
        Self { title: &results.title, name: &results.exercise, most }
    }
}

pub struct Headings<'a> {
    dialect: &'a Dialect,
    all: Vec<String>,
    /// The columns that take grades.
    pub candidates: Vec<usize>,
}

impl<'a> Headings<'a> {
    pub fn of(sheet: &Sheet, dialect: &'a Dialect) -> Self {
        let all: Vec<String> = sheet.rows[dialect.header].values().map(String::from).collect();
        let candidates = (0..all.len()).filter(|&at| takes_grades(sheet, dialect, at)).collect();
        Self { dialect, all, candidates }
    }

    /// The column that the user calls `name`.
    pub fn named(&self, name: &str) -> Result<usize> {
        let Dialect { ids, names, .. } = self.dialect;
        let free = || (0..self.all.len()).filter(|at| !ids.contains(at) && !names.contains(at));
        let is_title = |at: usize| letters(title(&self.all[at])) == letters(name);
        let holds = |at: usize| letters(&self.all[at]).contains(&letters(name));
        (only(free(), |at| self.all[at] == name).or(only(free(), is_title)))
            .or(only(self.candidates.iter().copied(), holds))
            .ok_or_else(|| {
                let cause = format!("no single column is called `{name}`");
                Error::new(cause).suggest(name, &self.choices())
            })
    }

    /// The column that is named after the subject.
    pub fn titled(&self, subject: &Subject) -> Option<usize> {
        let names = [letters(subject.title), letters(subject.name)];
        let is_named = |at: usize| names.contains(&letters(title(&self.all[at])));
        let plain = only(0..self.all.len(), is_named).filter(|_| self.dialect.lms == Lms::Other);
        only(self.candidates.iter().copied(), is_named).or(plain)
    }

    /// The column that has the words of the last part of the subject's name. A number in front
    /// only sorts the exercises, but `week-5` is not `Week 4`.
    pub fn mentioning(&self, subject: &Subject) -> Option<usize> {
        let words = |text: &str| -> Vec<String> {
            let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            words.map(|word| word.trim_start_matches('0').to_lowercase()).collect()
        };
        let last = subject.name.rsplit('/').next().unwrap_or_default();
        let own = words(last.trim_start_matches(|c: char| !c.is_alphabetic()));
        let mentions = |at: usize| own.iter().all(|w| words(title(&self.all[at])).contains(w));
        only(self.candidates.iter().copied(), mentions).filter(|_| !own.is_empty())
    }

    pub fn unclear(&self) -> Error {
        let choices = match self.candidates.is_empty() {
            true => self.all.join(", "),
            false => self.choices().join(", "),
        };
        Error::new("it is not clear which column the scores belong in")
            .help(format!("name it with --column; the sheet has: {choices}"))
    }

    fn choices(&self) -> Vec<&str> {
        self.candidates.iter().map(|&column| title(&self.all[column])).collect()
    }
}

fn only(columns: impl Iterator<Item = usize>, fits: impl Fn(usize) -> bool) -> Option<usize> {
    columns.filter(|&column| fits(column)).exactly_one().ok()
}

fn takes_grades(sheet: &Sheet, dialect: &Dialect, column: usize) -> bool {
    let heading = sheet.rows[dialect.header].get(column);
    let (has_id, suffixed) = (suffix::canvas(&heading).is_some(), suffix::either(&heading));
    let has_maximum = |row: usize| number::parse(&sheet.rows[row].get(column)).is_some();
    let heading = heading.to_lowercase();
    let is_points = letters(&heading).contains("pointsgrade");
    match dialect.lms {
        _ if dialect.ids.contains(&column) || heading.is_empty() => false,
        Lms::Canvas => has_id || dialect.points_row.is_some_and(has_maximum),
        Lms::Moodle => dialect.worksheet.grade == Some(column),
        _ if suffixed.is_some() => suffixed.is_some_and(|heading| !heading.is_total),
        Lms::Brightspace => is_points,
        Lms::Other => is_points || GRADES.contains(&&*letters(&heading)) || heading == "score",
    }
}

/// A heading without what the LMS adds to an assignment's title.
fn title(heading: &str) -> &str {
    let plain = || heading.split(" Points Grade").next();
    let title = suffix::either(heading).map(|found| found.title).or(suffix::canvas(heading));
    title.or_else(plain).unwrap_or(heading)
}
