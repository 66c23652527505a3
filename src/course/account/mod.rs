//! One student's grade for one assignment, built up step by step so that it explains itself.

mod timing;

use super::attempts::{Stamp, Terms};
use super::overrides::{Action, Override};
use super::points::Points;
use super::spec::Assignment;
use super::term::{Checked, Entry, State, Step, StepKind};
use crate::base::words::{Words, say};
use crate::judge::results::{Graded, Standing};
use crate::report::students::keyword;

/// An attempt that was graded.
pub struct Work<'a> {
    /// Its place among the student's attempts from 1, and how many there are.
    pub place: (usize, usize),
    pub stamp: Stamp,
    /// One for each exercise.
    pub graded: &'a [Graded],
}

pub struct Account<'a> {
    assignment: &'a Assignment,
    rows: &'a [&'a Override],
    terms: &'a Terms<'a>,
    words: &'a Words,
    entry: Entry,
}

impl<'a> Account<'a> {
    pub fn new(terms: &'a Terms, words: &'a Words) -> Self {
        let Terms { assignment, rows, .. } = terms;
        let comments = rows.iter().filter_map(|row| row.as_comment(words)).collect();
        let entry = Entry { id: assignment.id.clone(), comments, ..Entry::default() };
        Self { assignment, rows, terms, words, entry }
    }

    /// The grade for `work`. `Err` has the state of a student with no work, which is `Graded` if
    /// the assignment has nothing to hand in.
    pub fn settle(mut self, work: Result<Work, State>) -> Entry {
        // An excuse or a score leaves nothing to work out.
        let is_final = |row: &&&Override| matches!(row.action, Action::Excused | Action::Score(_));
        let last_word = self.rows.iter().rfind(is_final);
        if let Some(row @ Override { action: Action::Excused, .. }) = last_word {
            self.decided(row, StepKind::Override, say!(self.words, "course.step.excused"), None);
            return Entry { status: State::Excused, ..self.entry };
        }
        let is_ungraded = |graded: &Graded| graded.status == Standing::Ungraded;
        let mut status = match &work {
            Ok(work) if work.graded.iter().any(is_ungraded) => State::Ungraded,
            Ok(_) => State::Graded,
            Err(state) => *state,
        };
        match (status, &work) {
            (State::Graded, Ok(work)) => status = self.add_up(Some(work)),
            (State::Graded | State::Missing, _) => {
                if status == State::Missing {
                    self.step(StepKind::Work, say!(self.words, "course.why.missing"), None);
                }
                let added = self.add_up(None);
                if status == State::Graded || self.sum() > Points::ZERO {
                    status = added;
                }
            }
            _ => {
                let key = format!("course.why.{}", keyword(status));
                self.step(StepKind::Work, say!(self.words, key), None);
            }
        }
        if let Some(row @ Override { action: Action::Score(score), .. }) = last_word {
            let text = say!(self.words, "course.step.score", score);
            self.decided(row, StepKind::Override, text, Some(*score - self.sum()));
            // What lateness might have cost no longer matters.
            self.entry.flags.clear();
            status = State::Graded;
        }
        let score = matches!(status, State::Graded | State::Missing).then(|| self.sum());
        Entry { status, score, ..self.entry }
    }

    /// The exercises, the parts marked by hand, the late penalty and the adjustments, in that order.
    fn add_up(&mut self, work: Option<&Work>) -> State {
        if let Some(work) = work {
            self.attempt(work);
            self.exercises(work.graded);
        }
        let takes_part = work.is_some() || self.assignment.downloads.is_empty();
        let is_marked = self.by_hand(takes_part);
        if let Some(work) = work {
            self.lateness(work.stamp);
        }
        for row in self.rows {
            // Points for the whole class are for those who handed something in.
            let is_meant = takes_part || row.student.is_some();
            if let (Action::Adjust(points), true) = (&row.action, is_meant) {
                let text = say!(self.words, "course.step.adjust");
                self.decided(row, StepKind::Override, text, Some(*points.max(&-self.sum())));
            }
        }
        if is_marked { State::Graded } else { State::Waiting }
    }

    fn exercises(&mut self, all: &[Graded]) {
        let (words, with_bonus) = (self.words, self.assignment.bonus);
        for (at, (exercise, graded)) in self.assignment.exercises.iter().zip(all).enumerate() {
            let title = exercise.spec.title.get(words.language());
            let (score, most) = (Points::of(graded.score), Points::of(graded.max_score));
            let text = points_text(title, score, most, words);
            self.step(StepKind::Exercise, text, Some(score));
            if with_bonus && graded.bonus_score > 0.0 {
                let text = say!(words, "course.step.bonus", title);
                self.step(StepKind::Exercise, text, Some(Points::of(graded.bonus_score)));
            }
            for (place, verdict) in graded.checks.iter().enumerate() {
                self.entry.checks.push(Checked::of(&exercise.name, verdict));
                let set = |row: &&'a Override| match row.action {
                    Action::Check(own, points) if own == [at, place] => Some((*row, points)),
                    _ => None,
                };
                if let Some((row, score)) = self.rows.iter().rev().find_map(set) {
                    let (title, most) = (&verdict.title, Points::of(verdict.max_score));
                    let text = say!(words, "course.step.check", title, score, most);
                    let counts = with_bonus || !verdict.bonus;
                    let change = (score - Points::of(verdict.score)).max(-self.sum());
                    self.decided(row, StepKind::Override, text, counts.then_some(change));
                }
            }
        }
    }

    /// Whether every part has its points. With nothing to mark, those without are not `expected`.
    fn by_hand(&mut self, expected: bool) -> bool {
        let mut is_marked = true;
        for (part, (title, most)) in self.assignment.by_hand.iter().enumerate() {
            let given = |row: &&'a Override| match row.action {
                Action::ByHand(own, Some(points)) if own == part => Some((*row, points)),
                _ => None,
            };
            let given = self.rows.iter().rev().find_map(given);
            match given.filter(|(row, _)| expected || row.student.is_some()) {
                Some((row, score)) => {
                    let text = points_text(title, score, *most, self.words);
                    self.decided(row, StepKind::ByHand, text, Some(score));
                }
                None if expected => {
                    let text = say!(self.words, "course.step.unmarked", title);
                    self.step(StepKind::ByHand, text, None);
                    is_marked = false;
                }
                None => {}
            }
        }
        is_marked
    }

    fn sum(&self) -> Points {
        self.entry.steps.iter().filter_map(|step| step.points).sum()
    }

    fn step(&mut self, kind: StepKind, text: String, points: Option<Points>) {
        self.entry.steps.push(Step { kind, text, points });
    }

    /// A step that the instructor decided, with their reason.
    fn decided(&mut self, row: &Override, kind: StepKind, text: String, points: Option<Points>) {
        self.step(kind, row.explained(text), points);
    }
}

/// Such as `Week 1: 4 of 5`.
pub fn points_text(title: &str, score: Points, most: Points, words: &Words) -> String {
    say!(words, "course.step.points", title, score, most)
}
