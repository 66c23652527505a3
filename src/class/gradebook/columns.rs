//! Which column of a sheet takes which exercise's scores.
//!
//! Filling the wrong column would overwrite other grades, so a doubt is an error.

use itertools::Itertools;

use super::dialect::Dialect;
use super::headings::{Headings, Subject};
use super::sheet::{Sheet, escape_formula};
use super::structure::Lms;
use crate::base::{Error, Result};
use crate::report::students::points;

/// A column for each exercise, or one for their total. A sheet with none gets new ones.
pub fn choose(
    sheet: &mut Sheet,
    dialect: &Dialect,
    all: &[Subject],
    named: &[String],
) -> Result<Vec<usize>> {
    let headings = Headings::of(sheet, dialect);
    let candidates = &headings.candidates;
    let matching = |subject| headings.titled(subject).or(headings.mentioning(subject));
    let columns: Vec<usize> = if !named.is_empty() {
        if named.len() != 1 && named.len() != all.len() {
            let cause = format!("{} columns are named for {} exercises", named.len(), all.len());
            return Err(Error::new(cause).help("give one --column for the total, or one for each"));
        }
        named.iter().map(|name| headings.named(name)).collect::<Result<_>>()?
    } else if let Some(columns) = all.iter().map(matching).collect() {
        columns
    } else if candidates.len() == 1 && (all.len() == 1 || dialect.lms == Lms::Moodle) {
        candidates.clone()
    } else if candidates.is_empty() && dialect.lms != Lms::Moodle {
        all.iter().map(|subject| add(sheet, dialect, subject)).collect()
    } else {
        return Err(headings.unclear());
    };
    check_distinct(sheet, dialect, &columns).map(|()| columns)
}

/// The column with this `heading`, or else with the subject's own title or name, or else a new one.
pub fn find(
    sheet: &mut Sheet,
    dialect: &Dialect,
    heading: Option<&str>,
    subject: &Subject,
) -> Result<usize> {
    let headings = Headings::of(sheet, dialect);
    match heading {
        Some(heading) => headings.named(heading),
        None if dialect.lms == Lms::Moodle => dialect.worksheet.grade.ok_or(headings.unclear()),
        None => Ok(headings.titled(subject).unwrap_or_else(|| add(sheet, dialect, subject))),
    }
}

pub fn check_distinct(sheet: &Sheet, dialect: &Dialect, columns: &[usize]) -> Result<()> {
    columns.iter().duplicates().next().map_or(Ok(()), |&column| {
        let heading = sheet.rows[dialect.header].get(column);
        Err(Error::new(format!("two exercises would fill `{heading}`"))
            .help("give one --column for their total, or a different one for each"))
    })
}

/// Adds a column, which Canvas and Brightspace offer to make an assignment of.
fn add(sheet: &mut Sheet, dialect: &Dialect, subject: &Subject) -> usize {
    let header = &sheet.rows[dialect.header];
    let width = header.values().count();
    let below = sheet.rows.get(dialect.header + 1);
    let marked = Some(width - 1).filter(|&last| below.is_some_and(|row| row.get(last) == "#"));
    let column = header.column(&["endoflineindicator"]).or(marked).unwrap_or(width);
    let suffix = if dialect.lms == Lms::Brightspace { " Points Grade" } else { "" };
    sheet.insert_column(dialect.header, column);
    sheet.set(dialect.header, column, &format!("{}{suffix}", escape_formula(subject.title)));
    if let (Some(row), Some(most)) = (dialect.points_row, subject.most) {
        sheet.set(row, column, &points(most));
    }
    column
}
