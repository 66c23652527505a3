//! One student's grade for the term, and how it follows from their assignments.

use itertools::Itertools;

use super::overrides::Action;
use super::points::Points;
use super::run::Run;
use super::spec::Band;
use super::term::{Entry, State, Student};
use super::total::{self, Share};
use super::week::Week;
use crate::base::words::say;

impl Run<'_> {
    /// The student at this place in the roster.
    pub(super) fn student(&self, at: usize, weeks: &[Week]) -> Student {
        let (words, name, id) = (&self.words, self.people.names[at].clone(), self.people.id(at));
        let assignments = weeks.iter().map(|week| week.entries[at].clone()).collect();
        let mut student = Student { name, id, assignments, ..Student::default() };
        self.weigh(&mut student);
        for row in self.overrides.of_term(at) {
            match row.action {
                Action::Comment(_) if !row.comment.is_empty() => {
                    student.comments.push(row.comment.clone())
                }
                Action::Final(grade) => {
                    let text = say!(words, "course.total.final", grade);
                    student.explanation.push(row.explained(text));
                    (student.grade, student.complete) = (Some(grade), true);
                }
                _ => {}
            }
        }
        let earns = |band: &&Band| student.grade >= Some(Points::of(band.from));
        if let Some(Band { mark, from }) = self.course.scale.iter().find(earns) {
            student.explanation.push(say!(words, "course.total.mark", mark, from));
            student.mark = Some(mark.clone());
        }
        student
    }

    fn weigh(&self, student: &mut Student) {
        let (all, words) = (&self.course.assignments, &self.words);
        let entries = &mut student.assignments;
        let weighed = || (0..all.len()).filter(|&at| all[at].weight > 0.0);
        let mut counted: Vec<(usize, Points)> =
            weighed().filter_map(|at| Some((at, entries[at].score?))).collect();
        counted.retain(|&(at, _)| all[at].most > Points::ZERO);
        let share = |&(at, score): &(usize, Points)| Share {
            weight: all[at].weight,
            part: score.number() / all[at].most.number(),
            may_drop: all[at].droppable,
        };
        let shares: Vec<Share> = counted.iter().map(share).collect();
        let is_open = |entry: &Entry| matches!(entry.status, State::Unclear | State::Ungraded);
        if !weighed().any(|at| is_open(&entries[at])) {
            let dropped = total::drops(&shares, self.course.written.drop_lowest);
            dropped.iter().for_each(|&place| entries[counted[place].0].dropped = true);
            student.grade = total::mean(&shares, &dropped).map(|mean| Points::of(mean * 100.0));
        }
        if let Some(grade) = student.grade {
            counted.retain(|&(at, _)| !entries[at].dropped);
            let term = |&(at, score): &(usize, Points)| {
                format!("{} × {score}/{}", all[at].weight, all[at].most)
            };
            let sum = counted.iter().map(term).join(" + ");
            // Weights such as 0.1 and 0.2 add up to 0.3.
            let weight =
                (counted.iter().map(|&(at, _)| all[at].weight).sum::<f64>() * 1e9).round() / 1e9;
            student.explanation.push(say!(words, "course.total.mean", sum, weight, grade));
        }
        type Test<'a> = &'a dyn Fn(&Entry) -> bool;
        let reasons: [(&str, Test); 4] = [
            ("open", &is_open),
            ("dropped", &|entry| entry.dropped),
            ("excused", &|entry| entry.status == State::Excused),
            ("to-come", &|entry| matches!(entry.status, State::Pending | State::Waiting)),
        ];
        for (reason, holds) in reasons {
            let mut meant = weighed().filter(|&at| holds(&entries[at])).peekable();
            if meant.peek().is_some() {
                let titles = meant.map(|at| &all[at].title).join(", ");
                student.explanation.push(say!(words, format!("course.total.{reason}"), titles));
            }
        }
        let is_settled = |entry: &Entry| {
            entry.status == State::Excused || entry.score.is_some() && entry.flags.is_empty()
        };
        student.complete = weighed().all(|at| is_settled(&entries[at]));
    }
}
