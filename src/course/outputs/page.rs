//! The term's page: each student's progress, and the class's mistakes week by week.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::feedback::headline;
use super::summary::{Figures, mean};
use crate::base::words::{Words, say};
use crate::base::{Result, plain};
use crate::course::points::Points;
use crate::course::term::{Entry, Outline, State, Step, Student, Term};
use crate::course::week::Week;
use crate::judge::results::{Graded, Results, Standing};
use crate::report::html::{self, Page};
use crate::report::students::{commonest_first, keyword};
use crate::report::text;

const PAGE: Page =
    Page { template: include_str!("term.html"), style: include_str!("term.css"), script: "" };

/// How many of a week's mistakes its card lists. Its own report has them all.
const MOST_MISTAKES: usize = 5;

pub fn has_report(week: &Week) -> bool {
    week.faults.is_empty() && week.results.iter().any(|results| !results.submissions.is_empty())
}

pub fn render(term: &Term, weeks: &[Week], faults: &[String], words: &Words) -> Result<String> {
    // For each week, the names of each student's mistakes.
    let mistakes: Vec<Vec<BTreeSet<String>>> =
        weeks.iter().map(|week| mistakes(week, words)).collect();
    let card =
        |(at, outline): (usize, _)| card(outline, Figures::of(term, at), &weeks[at], &mistakes[at]);
    let row = |(at, student): (usize, &Student)| {
        let own = student.assignments.iter().zip(&term.assignments).zip(&mistakes);
        let comments = student.comments.iter().map(|c| say!(words, "course.comment", comment = c));
        let lines = student.explanation.iter().cloned().chain(comments);
        let cells = own.zip(weeks).map(|(((entry, outline), all), week)| {
            let mut cell = cell(entry, outline, &all[at], words);
            cell["work"] = work(week, at);
            cell
        });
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
        "weeks": Value::from_iter(term.assignments.iter().enumerate().map(card)),
        "rows": Value::from_iter(term.students.iter().enumerate().map(row)),
    });
    PAGE.render(&view, words)
}

/// What the report on the assignment at `at` says of the term.
pub fn context(term: &Term, at: usize, week: &Week, words: &Words) -> html::Week {
    let outline = &term.assignments[at];
    let row = |(student, entry): (usize, &Entry)| html::Counted {
        student,
        score: match entry.score {
            Some(score) => format!("{score} / {}", outline.max_score),
            None => say!(words, format!("course.state.{}", keyword(entry.status))),
        },
        rank: entry.score.map_or(-1.0, Points::number),
        badges: marks(entry).iter().map(|mark| badge(mark, words)).collect(),
        lines: account(entry, words),
    };
    let mean = Figures::of(term, at).and_then(|figures| figures.mean);
    let entries = week.entries.iter().enumerate();
    html::Week {
        course: plain::line(&term.course),
        has_term: true,
        title: plain::line(&outline.title),
        mean: mean.map_or("–".to_owned(), |mean| mean.to_string()),
        most: outline.max_score.to_string(),
        rows: entries.filter(|(student, _)| week.counted[*student].is_some()).map(row).collect(),
    }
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

pub fn mistakes(week: &Week, words: &Words) -> Vec<BTreeSet<String>> {
    let names = |graded: &Graded| {
        let core = text::findings(graded).into_iter().filter(|verdict| !verdict.bonus);
        let named = core.map(|verdict| match &verdict.diagnosis {
            Some(id) => text::mistake(id, words),
            None => plain::line(&say!(words, "course.page.fails", title = verdict.title)),
        });
        graded
            .problem
            .iter()
            .map(|problem| text::mistake(&problem.id, words))
            .chain(named)
            .collect::<Vec<_>>()
    };
    let own = |place: usize| {
        let all = week.results.iter().map(|results| &results.submissions[place]);
        all.filter(|graded| graded.status == Standing::Fail).flat_map(names).collect()
    };
    week.counted
        .iter()
        .map(|counted| counted.map(|(place, _)| own(place)).unwrap_or_default())
        .collect()
}

fn card(
    outline: &Outline,
    figures: Option<Figures>,
    week: &Week,
    made: &[BTreeSet<String>],
) -> Value {
    let counts = commonest_first(made.iter().flatten());
    let handed_in = week.counted.iter().flatten().count().max(1);
    let bar = |(name, count): (&String, usize)| (name.clone(), count, count * 100 / handed_in);
    json!({
        "id": outline.id,
        "title": plain::line(&outline.title),
        "deadline": outline.deadline,
        "weight": outline.weight.to_string(),
        "most": outline.max_score.to_string(),
        "percent": percent(figures.as_ref().and_then(|figures| figures.mean), outline),
        "has_report": has_report(week),
        "mistakes": Vec::from_iter(counts.into_iter().take(MOST_MISTAKES).map(bar)),
        "figures": figures,
    })
}

pub fn marks(entry: &Entry) -> Vec<String> {
    let marks =
        [(entry.late, "late"), (entry.dropped, "dropped"), (entry.is_overridden(), "overridden")];
    let marks = marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1.to_owned());
    marks.chain(entry.flags.iter().map(keyword)).collect()
}

pub fn badge(mark: &str, words: &Words) -> String {
    say!(words, format!("course.badge.{mark}"))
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

fn cell(entry: &Entry, outline: &Outline, mistakes: &BTreeSet<String>, words: &Words) -> Value {
    let (state, marks) = (keyword(entry.status), marks(entry));
    let mistakes = mistakes.iter().map(|name| say!(words, "course.page.mistake", name = name));
    let badges = marks.iter().map(|mark| badge(mark, words));
    let remarks = mistakes.map(|text| (String::new(), text));
    json!({
        "score": entry.score,
        "text": match (entry.status, entry.score) {
            (State::Graded, Some(score)) => score.to_string(),
            (State::Pending, _) => String::new(),
            _ => say!(words, format!("course.state.{state}")),
        },
        "percent": percent(entry.score, outline),
        "badges": Value::from_iter(badges),
        // These are the cell's classes in the style sheet.
        "kind": Vec::from_iter([state].into_iter().chain(marks)).join(" "),
        "lines": Vec::from_iter(account(entry, words).into_iter().chain(remarks)),
    })
}

fn percent(score: Option<Points>, outline: &Outline) -> u8 {
    (score.unwrap_or_default().number() / outline.max_score.number() * 100.0).clamp(0.0, 100.0)
        as u8
}
