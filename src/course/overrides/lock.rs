//! The record of the overrides that earlier runs have seen, in `overrides.lock`.
//!
//! It tells which submission each row was made for, and which rows have gone missing. It is a file
//! of its own, so that no program ever writes the overrides.

use std::collections::BTreeMap;
use std::path::PathBuf;

use itertools::Itertools;

use super::{Override, assignment};
use crate::base::{Error, MIB, Result, plain};
use crate::class::gradebook::letters;
use crate::class::gradebook::sheet::quote;
use crate::course::key;
use crate::course::people::People;
use crate::course::points::Points;
use crate::course::spec::Course;
use crate::disk::files;

const HEAD: &str = "# Written by `grader course`: each override, with the version of the submission \
                    that it was made for.\n# Keep it with the overrides.\n";

/// In place of a version: the row is not about one submission, or none has been graded yet.
const NO_VERSION: &str = "-";
/// In place of a version: the row has since been given another value.
const REPLACED: &str = "replaced";

/// A row's student, assignment, what, value and comment.
type Cells = [String; 5];

pub struct Lock {
    pub path: PathBuf,
    /// By the digest of a row's identity.
    rows: BTreeMap<String, Locked>,
    /// How many lines could not be read.
    pub damaged: usize,
}

struct Locked {
    version: String,
    cells: Cells,
}

impl Lock {
    pub fn read(course: &Course) -> Result<Self> {
        let path = course.overrides.with_extension("lock");
        let text =
            if files::exists(&path) { files::read_text(&path, 32 * MIB)? } else { String::new() };
        let lines = text.lines().map(str::trim).filter(|l| !l.is_empty() && !l.starts_with('#'));
        let parse = |line: &str| {
            let (known, row) = line.split_once(" # ")?;
            let (id, version) = known.split_once(' ')?;
            let cells = serde_json::from_str(row).ok().or_else(|| cells_of_0_2(id, row))?;
            Some((id.to_owned(), Locked { version: version.to_owned(), cells }))
        };
        let parsed: Vec<_> = lines.map(parse).collect();
        let damaged = parsed.iter().filter(|line| line.is_none()).count();
        Ok(Self { path, rows: parsed.into_iter().flatten().collect(), damaged })
    }

    /// Takes in today's `rows`. A row that is gone, or is back at a value that it had before, is
    /// what an old copy of the file looks like, and is an error unless the instructor `confirmed` it.
    pub fn update(
        &mut self,
        rows: &[Override],
        course: &Course,
        people: &People,
        confirmed: bool,
    ) -> Result<()> {
        // A student or an assignment may be respelt. One that has left the course takes its rows along.
        let subject = |[student, of, what, ..]: &Cells| {
            let student =
                if student == super::EVERY { None } else { Some(people.find(student).ok()?) };
            Some((student, assignment(of, course).ok()?, letters(what)))
        };
        let guarded = rows.iter().filter(|row| row.action.must_not_be_lost());
        let present: BTreeMap<String, &Override> = guarded.map(|row| (id(row), row)).collect();
        let new = present.iter().filter(|(id, _)| !self.rows.contains_key(*id));
        let mut new = new.counts_by(|(_, row)| subject(&row.cells));
        let mut lost = Vec::new();
        self.rows.retain(|id, old| {
            if present.contains_key(id) || old.version == REPLACED {
                return true;
            }
            let Some(subject) = subject(&old.cells) else { return false };
            let Some(count @ 1..) = new.get_mut(&Some(subject)) else {
                lost.push(old.cells.each_ref().map(|cell| quote(cell, ',')).join(","));
                return false;
            };
            *count -= 1;
            old.version = REPLACED.to_owned();
            true
        });
        if !lost.is_empty() && !confirmed {
            lost.sort();
            let (count, rows) = (lost.len(), plain::block(&lost.join("\n")));
            let cause = format!(
                "rows that the last run had are gone ({count}), so nothing was graded; was an old \
                 copy saved over this file?\nstudent,assignment,what,value,comment\n{rows}"
            );
            let help =
                "paste them back, or run once with --forget-rows if you meant to remove them";
            return Err(Error::new(cause).in_file(&course.overrides).help(help));
        }
        for (id, row) in present {
            let known = self.rows.remove(&id).map(|old| old.version).filter(|old| old != REPLACED);
            let version = row.version.clone().or(known).unwrap_or(NO_VERSION.to_owned());
            self.rows.insert(id, Locked { version, cells: row.cells.clone() });
        }
        Ok(())
    }

    /// The version that `row` is for. A row that has none yet is taken to be for `first`.
    pub fn made_for(&mut self, row: &Override, first: impl FnOnce() -> String) -> Option<&str> {
        let version = &mut self.rows.get_mut(&id(row))?.version;
        if version == NO_VERSION {
            *version = first();
        }
        Some(version)
    }

    pub fn write(&self) -> Result<()> {
        if self.rows.is_empty() && !files::exists(&self.path) {
            return Ok(());
        }
        let mut rows = Vec::from_iter(&self.rows);
        rows.sort_by_key(|(_, row)| &row.cells);
        let line = |(id, Locked { version, cells }): (&String, &Locked)| {
            format!("{id} {version} # {}\n", serde_json::json!(cells))
        };
        let text = HEAD.to_owned() + &rows.into_iter().map(line).collect::<String>();
        files::write_if_changed(&self.path, text.as_bytes()).map(drop)
    }
}

fn id(row: &Override) -> String {
    key::of([&row.identity])
}

/// Version 0.2 stored only `student, assignment, what`. Its digest covers the value too, so points
/// up to 100 are found again by trying each quarter and tenth.
fn cells_of_0_2(id: &str, subject: &str) -> Option<Cells> {
    let [what, of, student] = subject.rsplitn(3, ", ").collect::<Vec<_>>()[..] else { return None };
    let values = (0..=2000).flat_map(|step| [step, -step]);
    let mut values = values.map(|step| Points::of(f64::from(step) / 20.0).to_string());
    let value = values.find(|value| key::of([format!("{subject}\n{value}")]) == id);
    Some([student, of, what, &value.unwrap_or_default(), ""].map(str::to_owned))
}
