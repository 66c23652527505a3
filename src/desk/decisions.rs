//! Writes what the instructor decides into the overrides. Every other cell of the file stays.

use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::course_file::COURSE;
use super::sight::{Sight, row_id, surest_name};
use crate::base::{MIB, Result};
use crate::class::gradebook::Who;
use crate::class::gradebook::sheet::{Sheet, escape_formula};
use crate::course::Course;
use crate::course::overrides::rows::{self, HEADINGS};
use crate::course::overrides::{Action, Override};
use crate::course::people::People;
use crate::disk::files;

/// The rows that are about a name in the download or about timing, and not about one version.
const FOR_ANY_VERSION: [&str; 5] = ["alias", "ignore", "file", "accept-draft", "excused"];

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Decision {
    pub add: Vec<Row>,
    /// Rows by their [`row_id`].
    pub remove: Vec<String>,
    /// The rows that hold for the present work too.
    pub confirm: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Row {
    /// With none, it is for everyone.
    pub student: Option<usize>,
    pub what: String,
    pub value: String,
    pub comment: String,
}

impl Row {
    /// A student has one score, and one number of points for each part.
    fn replaces(&self, old: &Override) -> bool {
        let is_single = matches!(old.action, Action::ByHand(..) | Action::Score(_));
        is_single && old.student == self.student && old.cells[2].to_lowercase() == self.what
    }
}

impl Decision {
    pub fn of(student: Option<usize>, what: &str, value: &str) -> Self {
        let row = Row { student, what: what.into(), value: value.into(), comment: String::new() };
        Self { add: vec![row], ..Self::default() }
    }

    pub fn without_part(name: &str, sight: &Sight) -> Self {
        let own = sight.rows.iter().filter(|row| row.cells[2].to_lowercase() == name);
        Self { remove: own.map(row_id).collect(), ..Self::default() }
    }

    pub fn write(&self, sight: &Sight) -> Result<()> {
        let (mut sheet, columns) = open(sight)?;
        let version = |student| sight.get(student).map(|own| own.entry.version.as_deref());
        for old in &sight.rows {
            let Some(at) = sheet.rows.iter().position(|row| row.line == old.line) else { continue };
            let id = row_id(old);
            if self.remove.contains(&id) || self.add.iter().any(|new| new.replaces(old)) {
                sheet.rows.remove(at);
            } else if let Some(student) = old.student.filter(|_| self.confirm.contains(&id)) {
                sheet.set(at, columns[5], version(student)?.unwrap_or("none"));
            }
        }
        for Row { student, what, value, comment } in &self.add {
            let (name, value) = match student {
                _ if what == "ignore" => (value.as_str(), ""),
                Some(student) => (sight.get(*student)?.name.as_str(), value.as_str()),
                None => ("*", value.as_str()),
            };
            let student = student.filter(|_| !FOR_ANY_VERSION.contains(&what.as_str()));
            let version = student.map(version).transpose()?.flatten().unwrap_or_default();
            let row = sheet.push_row();
            let cells = [name, &sight.id, what, value, comment, version];
            for (column, cell) in columns.into_iter().zip(cells) {
                sheet.set(row, column, &cell.lines().map(escape_formula).join("\n"));
            }
        }
        files::write(&sight.overrides, sheet.to_bytes())
    }
}

/// The overrides, and where each of their columns stands.
fn open(sight: &Sight) -> Result<(Sheet, [usize; 6])> {
    let text = files::read_text(&sight.overrides, 32 * MIB).ok();
    let text = text.filter(|text| !text.trim().is_empty()).unwrap_or(HEADINGS.join(","));
    // Excel takes a file for UTF-8 only if it starts with this mark.
    let (mut sheet, header) = rows::sheet(&format!("\u{feff}{text}"))?;
    let columns = HEADINGS.map(|heading| {
        sheet.rows[header].column(&[heading]).unwrap_or_else(|| {
            let column = sheet.rows[header].values().count();
            sheet.set(header, column, heading);
            column
        })
    });
    Ok((sheet, columns))
}

/// Respells the students whom a new sheet knows by another name than their rows have.
pub fn follow_roster(sight: &Sight) -> Result<()> {
    let people = People::read(&Course::load(Path::new(COURSE))?)?;
    let known = sight.students.iter().map(|one| Who { name: &one.name, id: one.id.as_deref() });
    let paired = people.roster.people.pair(&Vec::from_iter(known));
    let ((mut sheet, columns), mut has_changed) = (open(sight)?, false);
    for row in sight.rows.iter().filter(|row| people.find(&row.cells[0]).is_err()) {
        if let Some([student]) = row.student.map(|student| paired[student].people())
            && let Some(at) = sheet.rows.iter().position(|it| it.line == row.line)
        {
            sheet.set(at, columns[0], &escape_formula(&surest_name(&people, *student)));
            has_changed = true;
        }
    }
    if has_changed { files::write(&sight.overrides, sheet.to_bytes()) } else { Ok(()) }
}
