//! The LMS's own sheets with the grades in them: the roster, and Moodle's for each assignment.

use crate::base::{Result, plain};
use crate::class::gradebook::{Cell, Column, Filled, Lms, Subject};
use crate::course::run::Run;
use crate::course::spec::Missing;
use crate::course::term::{Entry, Flag, State, Term};
use crate::course::week::Week;
use crate::disk::destination::Destination;

const NAME: &str = "import.csv";
const ABSENT: &str = "did not submit, and were left as they were";
const PENALTY_OPEN: &str = "are late by an unknown time, and were left as they were";

pub fn fill(
    run: &Run,
    weeks: &[Week],
    term: &mut Term,
    out: &mut impl Destination,
    news: &mut Vec<String>,
) {
    let mut sheets: Vec<(String, Result<Filled>)> = Vec::new();
    let mut columns = Vec::new();
    let missing = run.course.written.missing;
    for week in weeks.iter().filter(|week| week.has_begun()) {
        let of = week.assignment;
        let (most, heading) = (of.most.number(), of.column.as_deref());
        let subject = of.subject();
        let cell = |entry: &Entry| match entry.score {
            _ if entry.flags.contains(&Flag::MarkedLate) => Cell::Missing(PENALTY_OPEN),
            _ if entry.status == State::Missing && missing == Missing::Unchanged => {
                Cell::Missing(ABSENT)
            }
            Some(score) => Cell::Score(score.number(), most),
            None if entry.status == State::Excused => Cell::Excused,
            None => Cell::Keep,
        };
        let Some(own) = week.handins.sheet.as_ref().filter(|own| own.sheet.lms() == Lms::Moodle)
        else {
            let cells = week.entries.iter().map(cell).collect();
            columns.push(Column { heading, subject, cells });
            continue;
        };
        let stranger =
            Cell::Missing("fit no one student of the roster, and were left as they were");
        let cells =
            own.students.iter().map(|row| row.map_or(stranger, |at| cell(&week.entries[at])));
        let column = Column { heading, subject, cells: cells.collect() };
        sheets.push((format!("{}/{NAME}", of.id), own.sheet.fill_columns(&[column])));
    }
    if let Some(heading) = run.course.written.column.as_deref() {
        let is_open = |entry: &Entry| entry.flags.contains(&Flag::MarkedLate);
        let grades = (term.students.iter())
            .map(|student| student.grade.filter(|_| !student.assignments.iter().any(is_open)));
        let cells =
            grades.map(|grade| grade.map_or(Cell::Keep, |g| Cell::Score(g.number(), 100.0)));
        let subject = Subject { title: heading, name: heading, most: Some(100.0) };
        columns.push(Column { heading: Some(heading), subject, cells: cells.collect() });
    }
    // A worksheet can stand in for a list of students, but holds the grades of one assignment only.
    if !columns.is_empty() && run.people.roster.lms() != Lms::Moodle {
        sheets.push((NAME.to_owned(), run.people.roster.fill_columns(&columns)));
    }
    for (name, filled) in sheets {
        let bytes = filled.map(|Filled { bytes, summary, warnings }| {
            news.extend(summary.iter().map(|line| format!("{name}: {line}")));
            let short = |line| plain::shorten(&format!("{name}: {line}"), 500);
            term.warnings.extend(warnings.iter().map(short));
            bytes
        });
        out.put(name, bytes);
    }
}
