//! The term's page: each student's progress, and the class's mistakes week by week.

use std::collections::BTreeSet;

use itertools::{Itertools, izip};
use serde_json::{Value, json};

use super::feedback::headline;
use super::summary::{Figures, mean};
use crate::base::words::{Words, say};
use crate::base::{Result, plain};
use crate::course::points::Points;
use crate::course::term::{Entry, Outline, State, Step, Student, Term};
use crate::course::week::Week;
use crate::judge::results::{Graded, Results, Standing};
use crate::report::html::Page;
use crate::report::students::{commonest_first, keyword};
use crate::report::text;

const PAGE: Page =
    Page { template: include_str!("term.html"), style: include_str!("term.css"), script: "" };

/// How many of a week's mistakes its card lists. Its own report has them all.
const MOST_MISTAKES: usize = 5;

/// The names of one student's mistakes in one assignment.
type Mistakes = BTreeSet<String>;

pub fn has_report(week: &Week) -> bool {
    week.faults.is_empty() && week.results.iter().any(|results| !results.submissions.is_empty())
}

pub fn render(term: &Term, weeks: &[Week], faults: &[String], words: &Words) -> Result<String> {
    let mistakes = Vec::from_iter(weeks.iter().map(|week| mistakes(week, words)));
    let cards = (0..weeks.len()).map(|at| card(term, at, &weeks[at], &mistakes[at]));
    let row = |(at, student): (usize, &Student)| {
        let comments = student.comments.iter().map(|c| say!(words, "course.comment", comment = c));
        let lines = student.explanation.iter().cloned().chain(comments);
        let cells = izip!(&student.assignments, weeks, &mistakes);
        let cells = cells.map(|(entry, week, all)| cell(entry, week, at, &all[at], words));
        json!({
            "name": plain::line(&student.name),
            "id": plain::line(student.id.as_deref().unwrap_or_default()),
            "grade": student.grade,
            "is_open": !student.complete && student.grade.is_some(),
            "mark": plain::line(student.mark.as_deref().unwrap_or_default()),
            "headline": plain::line(&headline(student, words)),
            "lines": Value::from_iter(lines.map(|line| plain::block(&line))),
            "cells": Value::from_iter(cells),
        })
    };
    let view = json!({
        "title": plain::line(&term.course),
        "mean": mean(term.students.iter().filter_map(|student| student.grade)),
        "complete": term.students.iter().filter(|student| student.complete).count(),
        "warnings": ([faults, &term.warnings].concat()),
        "weeks": Value::from_iter(cards),
        "rows": Value::from_iter(term.students.iter().enumerate().map(row)),
    });
    PAGE.render(&view, words)
}

/// What the report on the assignment at `at` says of the term.
pub fn context(term: &Term, at: usize, week: &Week, words: &Words) -> Value {
    let Outline { title, max_score, .. } = &term.assignments[at];
    let row = |(student, entry): (usize, &Entry)| {
        let score = entry.score.map(|score| format!("{score} / {max_score}"));
        json!({
            "student": student,
            "score": score.unwrap_or_else(|| entry.status.name(words)),
            // The table sorts by this.
            "rank": entry.score.map_or(-1.0, Points::number),
            "badges": badges(entry, words),
            "lines": account(entry, words),
        })
    };
    let mean = Figures::of(term, at).and_then(|figures| figures.mean);
    let counted = week.entries.iter().enumerate().filter(|(at, _)| week.counted[*at].is_some());
    json!({
        "course": plain::line(&term.course),
        // Whether the term's page stands at `../term.html`.
        "has_term": true,
        "title": plain::line(title),
        "mean": mean.map_or("–".to_owned(), |mean| mean.to_string()),
        "most": max_score.to_string(),
        "rows": Value::from_iter(counted.map(row)),
    })
}

/// For each exercise, its title and the address of the student's row in the week's report.
fn work(week: &Week, student: usize) -> Value {
    let counted = week.counted.get(student).copied().flatten().filter(|_| has_report(week));
    let Some((place, _)) = counted else { return json!([]) };
    let link = |(results, number): (&Results, usize)| {
        let address = format!("./{}/class.html#s{number}-{place}", week.assignment.id);
        json!([plain::line(&results.title), address])
    };
    week.results.iter().zip(1..).map(link).collect()
}

pub fn mistakes(week: &Week, words: &Words) -> Vec<Mistakes> {
    let names = |graded: &Graded| {
        let problem = graded.problem.iter().map(|problem| text::mistake(&problem.id, words));
        let core = text::findings(graded).into_iter().filter(|verdict| !verdict.bonus);
        let named = core.map(|verdict| match &verdict.diagnosis {
            Some(id) => text::mistake(id, words),
            None => plain::line(&say!(words, "course.page.fails", title = verdict.title)),
        });
        Vec::from_iter(problem.chain(named))
    };
    let failed = |student| week.graded(student).filter(|graded| graded.status == Standing::Fail);
    (0..week.entries.len()).map(|student| failed(student).flat_map(names).collect()).collect()
}

fn card(term: &Term, at: usize, week: &Week, made: &[Mistakes]) -> Value {
    let (outline, figures) = (&term.assignments[at], Figures::of(term, at));
    let counts = commonest_first(made.iter().flatten());
    let handed_in = week.counted.iter().flatten().count().max(1);
    let bar = |(name, count): (&String, usize)| (name.clone(), count, count * 100 / handed_in);
    json!({
        "id": outline.id,
        "title": plain::line(&outline.title),
        "deadline": outline.deadline,
        "weight": outline.weight.to_string(),
        "most": outline.max_score.to_string(),
        "percent": percent(figures.as_ref().and_then(|figures| figures.mean), outline.max_score),
        "has_report": has_report(week),
        "mistakes": Vec::from_iter(counts.into_iter().take(MOST_MISTAKES).map(bar)),
        "figures": figures,
    })
}

fn marks(entry: &Entry) -> Vec<String> {
    let marks =
        [(entry.late, "late"), (entry.dropped, "dropped"), (entry.is_overridden(), "overridden")];
    let marks = marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1.to_owned());
    marks.chain(entry.flags.iter().map(keyword)).collect()
}

pub fn badges(entry: &Entry, words: &Words) -> Vec<String> {
    marks(entry).iter().map(|mark| say!(words, format!("course.badge.{mark}"))).collect()
}

/// The steps of a score with their points, and then the comments.
pub fn account(entry: &Entry, words: &Words) -> Vec<(String, String)> {
    let step = |step: &Step| {
        // These two speak to the student, and the pages are for the instructor.
        let is_it = |why: &&str| step.text == say!(words, format!("course.why.{why}"));
        let text = match ["unclear", "ungraded"].into_iter().find(is_it) {
            Some(why) => say!(words, format!("class-page.{why}")),
            None => plain::block(&step.text),
        };
        (step.points.map(Points::signed).unwrap_or_default(), text)
    };
    let comment =
        |text| (String::new(), plain::block(&say!(words, "course.comment", comment = text)));
    entry.steps.iter().map(step).chain(entry.comments.iter().map(comment)).collect()
}

fn cell(entry: &Entry, week: &Week, student: usize, made: &Mistakes, words: &Words) -> Value {
    let remarks = made.iter().map(|name| (String::new(), say!(words, "course.page.mistake", name)));
    json!({
        "score": entry.score,
        "text": match (entry.status, entry.score) {
            (State::Graded, Some(score)) => score.to_string(),
            (State::Pending, _) => String::new(),
            (state, _) => state.name(words),
        },
        "percent": percent(entry.score, week.assignment.most),
        "badges": badges(entry, words),
        // These are the cell's classes in the style sheet.
        "kind": std::iter::once(keyword(entry.status)).chain(marks(entry)).join(" "),
        "lines": Vec::from_iter(account(entry, words).into_iter().chain(remarks)),
        "work": work(week, student),
    })
}

fn percent(score: Option<Points>, most: Points) -> u8 {
    (score.unwrap_or_default().number() / most.number() * 100.0).clamp(0.0, 100.0) as u8
}
