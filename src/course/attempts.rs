//! When each of a student's attempts came in, and which of them can count.

use jiff::Timestamp;

use super::clock::Clock;
use super::late::{Due, Lateness};
use super::overrides::{Action, Override};
use super::spec::{Assignment, Counts};
use crate::class::intake::Submission;

/// What is known of when an attempt was handed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stamp {
    /// The earliest and the latest that it can be.
    At([Timestamp; 2]),
    /// The download marks it as late, and does not say by how much.
    MarkedLate,
    Unknown,
}

impl Stamp {
    /// What the download says, whose times are by `clock`.
    pub fn of(submission: &Submission, clock: &Clock) -> Self {
        match submission.time.and_then(|time| clock.bounds(time)) {
            Some(bounds) => Self::At(bounds),
            None if submission.late => Self::MarkedLate,
            None => Self::Unknown,
        }
    }

    pub fn time(self) -> Option<Timestamp> {
        match self {
            Self::At([earliest, _]) => Some(earliest),
            Self::MarkedLate | Self::Unknown => None,
        }
    }
}

/// An assignment as it holds for one student.
pub struct Terms<'a> {
    pub assignment: &'a Assignment,
    /// The overrides that bear on their grade, the most general first.
    pub rows: Vec<&'a Override>,
    pub due: Option<Due>,
    /// The row that moves the deadline furthest.
    pub extension: Option<&'a Override>,
    pub waiver: Option<&'a Override>,
    pub clock: &'a Clock,
}

impl<'a> Terms<'a> {
    pub fn new(assignment: &'a Assignment, rows: Vec<&'a Override>, clock: &'a Clock) -> Self {
        let extended = |row: &&'a Override| match row.action {
            Action::Extension(when) => Some((clock.reach(assignment.deadline?, when), *row)),
            _ => None,
        };
        let (moved, extension) = rows.iter().filter_map(extended).max_by_key(|it| it.0).unzip();
        let due = moved.or(assignment.deadline).map(|time| assignment.late.due(time, clock));
        let waiver = rows.iter().copied().rfind(|row| matches!(row.action, Action::NoPenalty));
        Self { assignment, rows, due, extension, waiver, clock }
    }

    /// Whether an extension still runs at `time`.
    pub fn is_extended_past(&self, time: Timestamp) -> bool {
        self.extension.is_some() && self.due.is_some_and(|due| due.deadline > time)
    }

    /// How late it is at the least and at the most, if that can be told.
    pub fn bounds(&self, stamp: Stamp) -> Option<[Lateness; 2]> {
        let (Some(due), Stamp::At(times)) = (&self.due, stamp) else { return None };
        Some(times.map(|time| due.lateness(time, self.clock)))
    }

    /// The lateness that is held against the student: only what is certain, and not waived.
    pub fn charged(&self, stamp: Stamp) -> Lateness {
        let certain = self.bounds(stamp).filter(|_| self.waiver.is_none());
        certain.map_or(Lateness::OnTime, |[least, _]| least)
    }

    /// The places of the attempts that have to be graded. `stamps` has the earliest first.
    pub fn candidates(&self, counts: Counts, stamps: &[Stamp]) -> Vec<usize> {
        let within = |worst: Lateness| {
            (0..stamps.len()).filter(move |&at| self.charged(stamps[at]) <= worst)
        };
        let accepted = || within(Lateness::Days(u32::MAX));
        let is_marked = |at: &usize| stamps[*at] == Stamp::MarkedLate && self.waiver.is_none();
        let chosen: Vec<usize> = match counts {
            Counts::Best => accepted().collect(),
            Counts::Last => accepted().next_back().into_iter().collect(),
            Counts::LastBeforeDeadline => {
                let on_time = within(Lateness::InGrace).rfind(|at| !is_marked(at));
                on_time.or(accepted().next_back()).into_iter().collect()
            }
        };
        // Work past the cut-off earns nothing, and still gets its feedback.
        if chosen.is_empty() { stamps.len().checked_sub(1).into_iter().collect() } else { chosen }
    }
}
