//! Writes what the instructor decides into the overrides. Every other cell of the file stays.

use serde::{Deserialize, Serialize};

use super::sight::{Sight, row_id};
use crate::base::{MIB, Result};
use crate::class::gradebook::sheet::escape_formula;
use crate::course::overrides::rows::{self, HEADINGS};
use crate::course::overrides::{Action, Override};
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

    pub fn write(&self, sight: &Sight) -> Result<()> {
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
            for (column, cell) in
                columns.into_iter().zip([name, &sight.id, what, value, comment, version])
            {
                sheet.set(
                    row,
                    column,
                    &Vec::from_iter(cell.lines().map(escape_formula)).join("\n"),
                );
            }
        }
        files::write(&sight.overrides, sheet.to_bytes())
    }
}
