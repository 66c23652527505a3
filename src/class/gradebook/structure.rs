//! The columns of ids and names in a sheet whose headings are in a language that is not known.

use std::collections::BTreeSet;

use super::names::letters;
use super::sheet::Row;
use super::worksheet::Worksheet;
use super::{number, suffix};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lms {
    Canvas,
    Moodle,
    Brightspace,
    /// Blackboard, or any other sheet with a column of names or ids.
    Other,
}

/// A sheet's system, and where that puts its students.
pub struct Structure {
    pub lms: Lms,
    pub ids: Vec<usize>,
    pub names: Vec<usize>,
}

/// Canvas, Brightspace or Blackboard, by the shape of the `header` and of the `rows` below it.
pub fn of(header: &Row, rows: &[&Row]) -> Option<Structure> {
    let first = |fits: fn(&str) -> bool| header.values().position(|heading| fits(&heading));
    let all = |at: usize, is: fn(&str) -> bool| rows.iter().all(|row| is(&row.get(at)));
    let last = header.values().count() - 1;
    let ends_in_marks = last > 0 && header.get(last) != "#" && all(last, |cell| cell == "#");
    if first(|heading| suffix::blackboard(heading).is_some()).is_some_and(|at| at >= 4) {
        return Some(Structure { lms: Lms::Other, ids: vec![2, 3], names: vec![0, 1] });
    } else if !rows.is_empty() && ends_in_marks {
        let before = 0..first(|heading| heading.ends_with('>')).unwrap_or(last);
        let is_id = |&at: &usize| rows.iter().any(|row| row.get(at).contains(['#', '@']));
        let is_name =
            |&at: &usize| all(at, |cell| !cell.is_empty() && !cell.contains(char::is_numeric));
        let (ids, others): (Vec<_>, Vec<_>) = before.partition(is_id);
        let names = others.into_iter().filter(is_name).take(2).collect();
        return Some(Structure { lms: Lms::Brightspace, ids, names });
    }
    let assignment = first(|heading| suffix::canvas(heading).is_some()).filter(|&at| at >= 3)?;
    let is_points =
        |row: &&Row| row.get(1).is_empty() && number::parse(&row.get(assignment)).is_some();
    let is_student = |row: &&Row| row.get(1).parse::<u64>().is_ok();
    let is_canvas = rows.iter().take(2).any(is_points) && rows.iter().any(is_student);
    is_canvas.then(|| Structure { lms: Lms::Canvas, ids: vec![1], names: vec![0] })
}

/// Moodle's second column has the names, or under anonymous marking the status.
pub fn has_moodle_names(header: &Row, rows: &[&Row], worksheet: &Worksheet) -> bool {
    let values: BTreeSet<_> = rows.iter().map(|row| row.get(1)).collect();
    let is_status = letters(&header.get(1)) == "status" || values.len() * 2 <= rows.len();
    !is_status && worksheet.grade.is_none_or(|grade| grade >= 3)
}
