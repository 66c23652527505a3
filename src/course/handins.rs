//! What each student of the roster handed in for one assignment, over all its downloads.

use itertools::izip;

use super::attempts::Stamp;
use super::dating::{self, Attempt};
use super::doubt::{Doubt, Handin};
use super::download::{self, Download, OwnSheet};
use super::overrides::{Action, LmsRecord, Override};
use super::run::Run;
use super::spec::Assignment;
use crate::base::{Error, Result};
use crate::class::gradebook::{Lms, Match, Recorded};
use crate::class::intake::{self, Submission};
use crate::disk::files;
use crate::spec::Wanted;

#[derive(Default)]
pub struct Handins {
    /// For each student, the earliest first.
    pub attempts: Vec<Vec<Attempt>>,
    /// For each student, whether some submission may or may not be theirs.
    pub doubted: Vec<bool>,
    /// Whether there is work that belongs to nobody.
    pub has_strays: bool,
    /// For each exercise, how its answer is found.
    pub wanted: Vec<Wanted>,
    pub downloads: Vec<Download>,
    pub sheet: Option<OwnSheet>,
    pub warnings: Vec<String>,
    pub doubts: Vec<Doubt>,
}

impl Handins {
    pub fn collect(run: &Run, at: usize) -> Result<Self> {
        let (assignment, people) = (&run.course.assignments[at], &run.people);
        let mut wanted = run.course.wanted(assignment);
        let sheet = assignment.sheet.as_deref().map(files::roster).transpose()?;
        let mut all = Self {
            attempts: people.names.iter().map(|_| Vec::new()).collect(),
            doubted: vec![false; people.names.len()],
            sheet: sheet.map(|sheet| OwnSheet { students: people.of_rows(&sheet), sheet }),
            ..Self::default()
        };
        let naming: Vec<&Override> = (run.overrides.rows.iter())
            .filter(|row| matches!(row.action, Action::Alias(_) | Action::Ignore(_)))
            .filter(|row| row.assignment.is_none_or(|own| own == at))
            .collect();
        for path in assignment.downloads.iter().filter(|path| download::has_arrived(path)) {
            let mut download = Download::read(path, &wanted, people, all.sheet.as_ref(), &naming)?;
            all.warnings.append(&mut download.warnings);
            all.downloads.push(download);
        }
        all.choose_files(run, at, &wanted);
        all.downloads.iter().take(1).for_each(|it| intake::learn_names(&it.class, &mut wanted));
        for index in 0..all.downloads.len() {
            all.add(run, index, &wanted);
        }
        for (student, attempts) in all.attempts.iter_mut().enumerate() {
            dating::settle(attempts, &run.overrides.of(student, at), &run.course.download_clock);
            dating::accumulate(attempts, &wanted);
        }
        all.find_strays(run);
        all.compare_with_lms(run, at);
        Ok(Self { wanted, ..all })
    }

    pub fn submission(&self, (download, place): Handin) -> &Submission {
        &self.downloads[download].class[place]
    }

    /// What the roster and the assignment's sheet say about each student.
    pub fn lms_records<'a>(&'a self, run: &Run, of: &Assignment) -> Vec<LmsRecord<'a>> {
        let (roster, heading) = (&run.people.roster, of.column.as_deref());
        let record = |cell| LmsRecord { cell, row: None };
        let mut records =
            Vec::from_iter(roster.recorded(heading, &of.subject()).into_iter().map(record));
        if roster.lms() == Lms::Moodle {
            // Its grades are those of one assignment, which need not be this one.
            records.fill(record(Recorded::Nothing));
        }
        if let Some(OwnSheet { sheet, students }) = &self.sheet {
            let cells = sheet.recorded(heading, &of.subject());
            for ((student, row), cell) in students.iter().zip(&sheet.people.all).zip(cells) {
                let Some(own) = student.map(|student| &mut records[student]) else { continue };
                own.row = Some(row);
                if sheet.lms() == Lms::Moodle && own.cell == Recorded::Nothing {
                    own.cell = cell;
                }
            }
        }
        records
    }

    /// Holds back the grades of those whose work the LMS and the downloads disagree about.
    fn compare_with_lms(&mut self, run: &Run, at: usize) {
        let assignment = &run.course.assignments[at];
        let (mut drafts, mut refused, mut lacking) = (Vec::new(), Vec::new(), Vec::new());
        for (student, record) in self.lms_records(run, assignment).into_iter().enumerate() {
            let rows = run.overrides.of(student, at);
            let has_row = |is: fn(&Action) -> bool| rows.iter().any(|row| is(&row.action));
            let is_dated = has_row(|action| matches!(action, Action::Submitted(_)));
            let accepts_draft = rows.iter().rev().find_map(|row| match row.action {
                Action::AcceptDraft(accepts) => Some(accepts),
                _ => None,
            });
            let is_draft = record.row.is_some_and(|row| row.status.is_draft) && !is_dated;
            let is_expected = is_dated
                || record.cell == Recorded::Points
                || record.row.is_some_and(|row| row.submitted.is_some());
            let is_set_aside = self.downloads.iter().any(|one| one.set_aside.contains(&student));
            let is_settled = record.cell == Recorded::Excused
                || has_row(|action| matches!(action, Action::Excused | Action::Score(_)));
            if is_draft && accepts_draft == Some(false) {
                refused.push(student);
            } else if is_settled || self.doubted[student] {
            } else if is_draft && accepts_draft.is_none() {
                drafts.push(student);
            } else if is_expected && self.attempts[student].is_empty() && !is_set_aside {
                lacking.push(student);
            }
        }
        for student in refused {
            // Work that came by another way than Moodle still counts.
            self.attempts[student].retain(|one| one.download > 0 && one.submission.id.is_none());
        }
        drafts.iter().chain(&lacking).for_each(|&student| self.doubted[student] = true);
        self.doubts.extend((!drafts.is_empty()).then_some(Doubt::Drafts(drafts)));
        self.doubts.extend((!lacking.is_empty()).then_some(Doubt::Lacking(lacking)));
    }

    /// Follows the rows that say which of a student's files is the answer.
    fn choose_files(&mut self, run: &Run, at: usize, wanted: &[Wanted]) {
        for row in run.overrides.rows.iter().filter(|row| row.assignment == Some(at)) {
            let (Action::File(file), Some(student)) = (&row.action, row.student) else { continue };
            let mut outcome = Err(Error::new("a file is chosen, but nothing was handed in"));
            for Download { class, owners, .. } in &mut self.downloads {
                let own = class.iter_mut().zip(&*owners);
                for (one, _) in own.filter(|(_, owner)| owner.people().contains(&student)) {
                    let name = one.name.clone();
                    outcome =
                        outcome.or(intake::pick(std::slice::from_mut(one), &name, file, wanted));
                }
            }
            self.warnings.extend(outcome.err().map(|error| format!("{}: {error}", run.place(row))));
        }
    }

    fn add(&mut self, run: &Run, download: usize, wanted: &[Wanted]) {
        let Download { class, owners, times, .. } = &self.downloads[download];
        let mut earlier: Vec<Option<usize>> = vec![None; self.attempts.len()];
        for (place, submission, owner, &in_sheet) in izip!(0.., class, owners, times) {
            let Match::People(students) = owner else { continue };
            let attempts = submission.attempts(wanted);
            for &student in students {
                // Two submissions in one download are attempts only if their order is known.
                if let Some(other) = earlier[student].replace(place)
                    && class[other].time.and(submission.time).is_none()
                {
                    let both = [(download, other), (download, place)];
                    self.doubted[student] = true;
                    self.doubts.push(Doubt::Twice { student, both });
                }
                for submission in attempts.iter().cloned() {
                    let stamp = Stamp::of(&submission, &run.course.download_clock);
                    self.attempts[student].push(Attempt { submission, stamp, download, in_sheet });
                }
            }
        }
    }

    /// Finds the work that has no sure owner, and holds back the grades that it may concern.
    fn find_strays(&mut self, run: &Run) {
        for (index, Download { class, owners, .. }) in self.downloads.iter().enumerate() {
            let is_idle = |at: &usize| self.attempts[*at].iter().all(|one| one.download != index);
            for (place, (Submission { name, .. }, owner)) in class.iter().zip(owners).enumerate() {
                let idle = (0..run.people.names.len()).filter(is_idle);
                let maybe: Vec<usize> = match owner {
                    Match::People(_) => continue,
                    Match::Unclear(maybe) => maybe.clone(),
                    Match::Nobody => run.people.nearest(name, idle).iter().map(|n| n.0).collect(),
                };
                maybe.iter().for_each(|&at| self.doubted[at] = true);
                self.has_strays |= maybe.is_empty();
                let is_stranger = *owner == Match::Nobody;
                self.doubts.push(Doubt::Whose { work: (index, place), is_stranger, maybe });
            }
        }
    }
}
