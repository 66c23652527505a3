//! What students read: each assignment's feedback, and the account of their term.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::base::words::{Words, say};
use crate::base::{Result, plain};
use crate::course::account::points_text;
use crate::course::overrides::Action;
use crate::course::points::Points;
use crate::course::run::Run;
use crate::course::term::{Entry, State, Student, Term};
use crate::course::week::Week;
use crate::report::feedback_zip::{self, Letter};
use crate::report::handback;

/// The text for each student: how the grade came about, and what the checks found.
pub fn of_week(run: &Run, week: &Week) -> Vec<String> {
    let (of, course) = (week.assignment, &run.course.written.title);
    let text = |(student, entry): (usize, &Entry)| {
        let head = plain::line(&format!("{course} · {}", run.people.names[student]));
        let account = account(&of.title, of.most, entry, &run.words);
        format!("{head}\n\n{account}{}", checks(run, week, student))
    };
    week.entries.iter().enumerate().map(text).collect()
}

fn checks(run: &Run, week: &Week, student: usize) -> String {
    // Why a grade could not be given is for the instructor to read.
    let is_shown = week.entries[student].status != State::Ungraded;
    let own = week.results.iter().zip(week.graded(student)).filter(|_| is_shown);
    own.map(|(all, graded)| format!("\n{}", handback::for_student(all, graded, &run.words)))
        .collect()
}

/// For each student or group, the folder by which Moodle or Brightspace knows them.
pub type Addresses<'a> = BTreeMap<&'a [usize], &'a str>;

pub fn addresses<'a>(week: &'a Week) -> Addresses<'a> {
    let downloads = week.handins.downloads.iter();
    let all = downloads.flat_map(|download| download.class.iter().zip(&download.owners));
    let known = all.filter_map(|(one, owner)| Some((owner.people(), one.folder.as_deref()?)));
    known.filter(|(students, _)| !students.is_empty()).collect()
}

/// The zip to upload to the LMS.
pub fn zip(run: &Run, week: &Week, addresses: &Addresses, texts: &[String]) -> Result<Vec<u8>> {
    let letters = addresses.iter().map(|(students, &folder)| {
        // A group reads one text, so it holds nothing that is personal.
        let text = if let [only] = students {
            texts[*only].clone()
        } else {
            comments(&for_group(run, week, students), &run.words) + &checks(run, week, students[0])
        };
        Letter { name: folder, folder: Some(folder), text }
    });
    feedback_zip::pack(letters).map(|packed| packed.bytes)
}

/// The comments on a group's code, and those that all its members have.
fn for_group(run: &Run, week: &Week, students: &[usize]) -> Vec<String> {
    let at = run.course.assignments.iter().position(|one| one.id == week.assignment.id);
    let rows = students.iter().flat_map(|&student| run.overrides.of(student, at.unwrap_or(0)));
    let shared = rows.filter_map(|row| {
        let text = row.as_comment(&run.words)?;
        let is_for_all = students.iter().all(|&at| week.entries[at].comments.contains(&text));
        (is_for_all || matches!(row.action, Action::Comment(Some(_)))).then_some(text)
    });
    shared.unique().collect()
}

pub fn of_term(term: &Term, student: &Student, words: &Words) -> String {
    let mut text = plain::line(&format!("{} · {}", term.course, student.name)) + "\n\n";
    text += &plain::line(&headline(student, words));
    text.extend(student.explanation.iter().map(|line| format!("\n  {}", plain::line(line))));
    text += &format!("\n{}", comments(&student.comments, words));
    for (outline, entry) in term.assignments.iter().zip(&student.assignments) {
        if entry.status != State::Pending {
            text += &format!("\n{}", account(&outline.title, outline.max_score, entry, words));
        }
    }
    text
}

pub fn headline(student: &Student, words: &Words) -> String {
    let Some(grade) = student.grade else { return say!(words, "course.no-grade") };
    let grade =
        student.mark.as_ref().map_or(format!("{grade}%"), |mark| format!("{mark} ({grade}%)"));
    match student.complete {
        true => say!(words, "course.grade", grade),
        false => say!(words, "course.grade-so-far", grade),
    }
}

fn account(title: &str, most: Points, entry: &Entry, words: &Words) -> String {
    let mut text = plain::line(&match entry.score {
        Some(score) => points_text(title, score, most, words),
        None => format!("{title}: {}", entry.status.name(words)),
    });
    for step in &entry.steps {
        let points = step.points.map(Points::signed).unwrap_or_default();
        let lines = plain::block(&step.text).replace('\n', "\n         ");
        text += &format!("\n{points:>7}  {lines}");
    }
    format!("{text}\n{}", comments(&entry.comments, words))
}

fn comments(all: &[String], words: &Words) -> String {
    let one = |comment: &String| plain::block(&say!(words, "course.comment", comment));
    all.iter().map(|comment| format!("\n{}\n", one(comment))).collect()
}
