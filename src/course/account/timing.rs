//! The steps that tell which attempt counts, when it came in and what that cost.

use super::{Account, Work};
use crate::base::words::say;
use crate::course::attempts::Stamp;
use crate::course::late::Lateness;
use crate::course::overrides::{Action, Override};
use crate::course::points::Points;
use crate::course::spec::Counts;
use crate::course::term::{Flag, StepKind};

impl Account<'_> {
    pub(super) fn attempt(&mut self, work: &Work) {
        let (number, count) = work.place;
        let is_late = self.terms.charged(work.stamp) > Lateness::InGrace;
        let rule = match self.assignment.counts {
            _ if count < 2 => return,
            Counts::Last if number == count => "last",
            Counts::Last => "last-accepted",
            Counts::Best => "best",
            Counts::LastBeforeDeadline if is_late => "none-on-time",
            Counts::LastBeforeDeadline if work.stamp == Stamp::Unknown => "no-times",
            Counts::LastBeforeDeadline => "last-on-time",
        };
        let text = say!(self.words, format!("course.attempt.{rule}"), number, count);
        self.step(StepKind::Work, text, None);
    }

    pub(super) fn lateness(&mut self, stamp: Stamp) {
        let (terms, words) = (self.terms, self.words);
        let Some(due) = terms.due else { return };
        let deadline = terms.clock.show(due.deadline);
        if let Some(row) = terms.extension {
            self.decided(row, StepKind::Late, say!(words, "course.late.extension", deadline), None);
        }
        let cost =
            |lateness| self.assignment.late.penalty(lateness, self.sum(), self.assignment.most);
        let (penalty, bounds) = (cost(terms.charged(stamp)), terms.bounds(stamp));
        let is_open = match bounds {
            Some([least, most]) => cost(least) != cost(most),
            None => stamp == Stamp::MarkedLate && self.assignment.late.can_cost(),
        };
        let time = stamp.time().map(|time| terms.clock.show(time)).unwrap_or_default();
        let text = match bounds.map(|[least, _]| least) {
            Some(Lateness::OnTime) => say!(words, "course.late.on-time", time),
            Some(Lateness::InGrace) => say!(words, "course.late.grace", time),
            Some(Lateness::Days(days)) => {
                say!(words, "course.late.days", time, count = days, deadline)
            }
            Some(Lateness::PastCutoff) => {
                let cutoff = terms.clock.show(due.cutoff.unwrap_or(due.deadline));
                say!(words, "course.late.cutoff", time, cutoff)
            }
            None if stamp == Stamp::MarkedLate => say!(words, "course.late.marked"),
            None => say!(words, "course.late.unknown"),
        };
        self.entry.late =
            stamp == Stamp::MarkedLate || bounds.is_some_and(|b| b[0] > Lateness::InGrace);
        let points = (penalty > Points::ZERO).then_some(-penalty);
        let is_last = |row: &&&Override| matches!(row.action, Action::Submitted(own) if Stamp::At([own; 2]) == stamp);
        match self.rows.iter().rfind(is_last) {
            Some(row) => self.decided(row, StepKind::Late, text, points),
            None => self.step(StepKind::Late, text, points),
        }
        match terms.waiver {
            Some(row) if self.entry.late => {
                self.decided(row, StepKind::Late, say!(words, "course.late.waived"), None);
            }
            None if is_open && bounds.is_none() => self.entry.flags.push(Flag::MarkedLate),
            None if is_open => self.entry.flags.push(Flag::ClockChange),
            _ => {}
        }
    }
}
