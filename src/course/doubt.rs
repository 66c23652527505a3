//! What only the instructor can tell about who handed in what.

use super::people::People;
use crate::class::gradebook::sheet::csv_line;

/// A submission, by the place of its download and its place in that.
pub type Handin = (usize, usize);

pub enum Doubt {
    /// Work that fits nobody in the roster, or that is not the only fit.
    Whose { work: Handin, is_stranger: bool, maybe: Vec<usize> },
    /// Two submissions of one student, in an order that is not known.
    Twice { student: usize, both: [Handin; 2] },
    /// These students left a draft in Moodle.
    Drafts(Vec<usize>),
    /// The LMS knows of work by these students, and the download has none.
    Lacking(Vec<usize>),
}

impl Doubt {
    /// The warning, with the rows that settle it. `id` is the assignment's.
    pub fn warning<'a>(
        &self,
        id: &str,
        people: &People,
        name: impl Fn(Handin) -> &'a str,
    ) -> String {
        let list = |students: &[usize]| people.list(students.iter().copied());
        match self {
            Self::Whose { work, is_stranger, maybe } => {
                let (name, row) = (name(*work), |cells: &[&str]| csv_line(cells.iter()));
                let cause = match (maybe.is_empty(), is_stranger) {
                    (true, _) => "is not in the roster".to_owned(),
                    (false, true) => format!("is not in the roster, and may be {}", list(maybe)),
                    (false, false) => format!("is not the only fit for {}", list(maybe)),
                };
                let student = maybe.first().map_or("STUDENT", |&at| &people.names[at]);
                format!(
                    "`{name}` {cause}. Say which it is, with one of these rows in the overrides:\n  {}  {}",
                    row(&[student, if *is_stranger { "" } else { id }, "alias", name]),
                    row(&[name, id, "ignore"]).trim_end(),
                )
            }
            Self::Twice { student, both } => format!(
                "both `{}` and `{}` are the work of {}; set one aside with `ignore` in the overrides",
                name(both[0]),
                name(both[1]),
                people.names[*student]
            ),
            Self::Drafts(students) => format!(
                "students who left a draft in Moodle and never submitted it ({}): {}. Say whether \
                 drafts count, with one of these rows in the overrides:\n  \
                 *,{id},accept-draft,yes\n  *,{id},accept-draft,no",
                students.len(),
                list(students)
            ),
            Self::Lacking(students) => format!(
                "students who have a time of handing in or a grade, but no work in the download \
                 ({}): {}. Download it again, or give the score in a row of the overrides:\n  \
                 STUDENT,{id},score,POINTS",
                students.len(),
                list(students)
            ),
        }
    }
}
