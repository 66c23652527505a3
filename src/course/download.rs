//! One download, with whose each submission is and when it came in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::overrides::{Action, Override};
use super::people::People;
use crate::base::Result;
use crate::class::gradebook::{Match, Roster, Who};
use crate::class::intake::{self, Submission, Time};
use crate::disk::files;
use crate::disk::submissions::inputs;
use crate::spec::Wanted;

pub struct Download {
    pub class: Vec<Submission>,
    /// For each submission. One that the overrides set aside belongs to no people at all.
    pub owners: Vec<Match>,
    /// For each submission, the time that the assignment's sheet has.
    pub times: Vec<Option<Time>>,
    /// The students whose work the overrides set aside, or give to another.
    pub set_aside: BTreeSet<usize>,
    pub warnings: Vec<String>,
}

/// An assignment's own sheet, with the student that each of its rows is.
pub struct OwnSheet {
    pub sheet: Roster,
    pub students: Vec<Option<usize>>,
}

/// Whether there is anything at `path` yet.
pub fn has_arrived(path: &Path) -> bool {
    files::exists(path)
        && !(files::is_dir(path) && visible(path).is_ok_and(|entries| entries.is_empty()))
}

fn visible(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_hidden =
        |path: &PathBuf| path.file_name().is_some_and(|n| n.as_encoded_bytes().starts_with(b"."));
    Ok(files::list(folder)?.into_iter().filter(|path| !is_hidden(path)).collect())
}

/// Whether an `alias` or `ignore` row means `submission`.
pub fn is_about(row: &Override, submission: &Submission) -> bool {
    let (Action::Alias(name) | Action::Ignore(name)) = &row.action else { return false };
    name.to_lowercase().nfc().eq(submission.name.trim().to_lowercase().nfc())
}

/// The submissions at `path`, and warnings. Where there are few, the files alone do not tell a class
/// from one student's work, so the roster decides.
fn submissions(
    path: &Path,
    wanted: &[Wanted],
    people: &People,
    rows: &[&Override],
) -> Result<(Vec<Submission>, Vec<String>)> {
    let is_student = |one: &Submission| {
        let everyone = 0..people.names.len();
        // A folder such as `student` or `week-1` resembles many names, and is nobody's.
        people.find(&one.name).is_ok()
            || rows.iter().any(|row| is_about(row, one) && row.student.is_some())
            || people.nearest(&one.name, everyone).len() == 1
    };
    let mut found = intake::find(inputs(&[path.to_owned()])?, wanted)?;
    let is_known = |one: &Submission| one.id.is_some() || people.find(&one.name).is_ok();
    if !found.submissions.iter().any(is_known) {
        let inside = if files::is_dir(path) { visible(path)? } else { Vec::new() };
        let only_entry = inside.first().filter(|_| inside.len() == 1);
        for candidate in only_entry.map(PathBuf::as_path).into_iter().chain([path]) {
            let alone = intake::find_students(inputs(&[candidate.to_owned()])?);
            if alone.submissions.iter().all(is_student) {
                return Ok((alone.submissions, alone.warnings));
            }
        }
        if matches!(&found.submissions[..], [only] if files::is_dir(path) && path.ends_with(&only.name))
        {
            found = intake::find(inputs(&inside)?, wanted)?;
        }
    }
    Ok((found.submissions, found.warnings))
}

impl Download {
    /// `rows` are the overrides that say whose a submission is.
    pub fn read(
        path: &Path,
        wanted: &[Wanted],
        people: &People,
        sheet: Option<&OwnSheet>,
        rows: &[&Override],
    ) -> Result<Self> {
        let (class, mut warnings) = submissions(path, wanted, people, rows)?;
        let decided = |one: &Submission| {
            let own: Vec<&&Override> = rows.iter().filter(|row| is_about(row, one)).collect();
            // A row for this assignment goes before one for all of them.
            let closest = own.iter().map(|row| row.assignment).max()?;
            let own = own.iter().filter(|row| row.assignment == closest);
            let students: BTreeSet<usize> = own.filter_map(|row| row.student).collect();
            Some(Match::People(Vec::from_iter(students)))
        };
        let decided: Vec<Option<Match>> = class.iter().map(decided).collect();
        let who: Vec<Who> =
            class.iter().map(|one| Who { name: &one.name, id: one.id.as_deref() }).collect();
        let open: Vec<Who> =
            who.iter().zip(&decided).filter(|p| p.1.is_none()).map(|p| *p.0).collect();
        let mut paired = people.roster.people.pair(&open).into_iter();
        let in_sheet = sheet.map(|own| own.sheet.people.pair(&who));
        let (mut owners, mut times) = (Vec::new(), Vec::new());
        let (mut unread, mut set_aside) = (Vec::new(), BTreeSet::new());
        for (at, decided) in decided.into_iter().enumerate() {
            let own_rows = in_sheet.as_ref().map_or(&[][..], |all| all[at].people());
            let through: Vec<usize> =
                own_rows.iter().filter_map(|&row| sheet?.students[row]).collect();
            if decided.is_some() {
                set_aside.extend(through.iter().copied().chain(people.find(who[at].name).ok()));
            }
            let owner =
                decided.unwrap_or_else(|| agreed(paired.next().unwrap_or(Match::Nobody), through));
            // Work under another name has its time in the row of its student.
            let students =
                sheet.filter(|_| own_rows.is_empty()).map_or(&[][..], |own| &own.students);
            let is_owner =
                |student: &Option<usize>| student.is_some_and(|one| owner.people().contains(&one));
            let own_rows = own_rows.iter().copied().chain(students.iter().positions(is_owner));
            let written = own_rows.filter_map(|row| sheet?.sheet.people.all[row].submitted.clone());
            // A group's work was handed in when the last of them changed it.
            times
                .push(written.filter_map(|time| time.map_err(|text| unread.push(text)).ok()).max());
            owners.push(owner);
        }
        warnings.extend(unread.first().map(|text| {
            format!(
                "the sheet's time `{text}` cannot be read ({} in all); write times as 2026-09-14 17:00",
                unread.len()
            )
        }));
        Ok(Self { class, owners, times, set_aside, warnings })
    }
}

/// The owners by the roster and those found through the assignment's sheet, if they agree.
fn agreed(direct: Match, through: Vec<usize>) -> Match {
    match direct {
        _ if through.is_empty() => direct,
        Match::People(direct) if !direct.iter().all(|one| through.contains(one)) => {
            Match::Unclear([direct, through].concat())
        }
        _ => Match::People(through),
    }
}
