//! When each attempt came in: by its download, the assignment's sheet or the overrides.

use super::attempts::Stamp;
use super::clock::Clock;
use super::overrides::{Action, Override};
use crate::class::intake::{Submission, Time};
use crate::spec::Wanted;

pub struct Attempt {
    pub submission: Submission,
    pub stamp: Stamp,
    /// The place of its download.
    pub download: usize,
    /// The one time that the sheet has for its student.
    pub in_sheet: Option<Time>,
}

/// Fills in the times of one student's attempts, and puts them in order where all have one.
pub fn settle(attempts: &mut Vec<Attempt>, rows: &[&Override], clock: &Clock) {
    // The sheet is the LMS's, so it speaks of the last work there, and not of what came by e-mail.
    let last = attempts.iter().enumerate().max_by_key(|(_, one)| one.submission.id.is_some());
    if let Some((at, last)) = last.filter(|(_, last)| last.stamp.time().is_none())
        && let Some(bounds) = last.in_sheet.and_then(|time| clock.bounds(time))
    {
        restamp(attempts, at, Stamp::At(bounds));
    }
    if attempts.iter().all(|attempt| attempt.stamp.time().is_some()) {
        attempts.sort_by_key(|attempt| attempt.stamp.time());
    }
    for row in rows {
        if let (Action::Submitted(time), Some(last)) = (&row.action, attempts.len().checked_sub(1))
        {
            restamp(attempts, last, Stamp::At([*time; 2]));
        }
    }
    // An older download of the same files would pass for an attempt that was on time.
    for at in (0..attempts.len()).rev() {
        let (own, later) = (&attempts[at], &attempts[at + 1..]);
        let is_same = |other: &Attempt| {
            other.stamp.time().is_some() && other.submission.digest() == own.submission.digest()
        };
        if own.stamp.time().is_none() && later.iter().any(is_same) {
            attempts.remove(at);
        }
    }
}

/// Lets work from a later download, such as one file sent by e-mail, add to the attempt before it.
pub fn accumulate(attempts: &mut [Attempt], wanted: &[Wanted]) {
    for at in 1..attempts.len() {
        if let ([.., earlier], [later, ..]) = attempts.split_at_mut(at)
            && earlier.download != later.download
        {
            later.submission.add_earlier(&earlier.submission, wanted);
        }
    }
}

/// Dates the attempt `at`, and those that came in with it. Were a folder `Version 1` in a late
/// upload left without a time, it would count as on time.
fn restamp(attempts: &mut [Attempt], at: usize, stamp: Stamp) {
    let upload = (attempts[at].download, attempts[at].stamp);
    let together = attempts.iter_mut().filter(|one| (one.download, one.stamp) == upload);
    together.for_each(|one| one.stamp = stamp);
}
