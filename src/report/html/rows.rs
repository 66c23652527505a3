//! The table of the class report, with each student's feedback and code.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::cards::{self, Card};
use super::example::Example;
use super::{code, hints};
use crate::base::plain;
use crate::base::words::{Words, say};
use crate::judge::results::{Graded, Results, Standing, Status, TestResult, Verdict};
use crate::report::students::{Student, keyword, points, students};
use crate::report::{prose, students, text};

/// A row for each student, with the numbers of the `cards` that name them.
pub fn of(results: &Results, cards: &[Card], words: &Words) -> Value {
    let mut named = vec![Vec::new(); results.submissions.len()];
    for (number, card) in cards.iter().enumerate() {
        card.students().for_each(|place| named[place].push(number));
    }
    results.submissions.iter().zip(named).map(|(one, cards)| row(one, &cards, words)).collect()
}

pub fn row(graded: &Graded, cards: &[usize], words: &Words) -> Value {
    let file = graded.file.as_deref().unwrap_or_default();
    let code = graded.source.as_ref().map_or(Vec::new(), |source| code::parts(file, source, words));
    let problem = graded.problem.iter().map(|problem| {
        json!({
            "name": text::mistake(&problem.id, words),
            "advice": plain::block(&problem.message),
            "pointer": problem.location.as_ref().map(|at| code::pointer(at, &code, words)),
        })
    });
    let findings = text::findings(graded).into_iter().map(|verdict| {
        json!({
            "name": cards::name(verdict, graded, words),
            "bonus": verdict.bonus,
            "seen": format!("{}: {}", title(verdict, words), text::remark(verdict, words)),
            "advice": plain::block(verdict.advice.as_deref().unwrap_or_default()),
            "example": verdict.counterexample.as_ref().map(|shown| Example::of(shown, words)),
            "pointer": prose::location(verdict).map(|at| code::pointer(at, &code, words)),
            "hint": hints::of(verdict, graded, &code, words),
        })
    });
    let checks = graded.checks.iter().filter(|_| text::has_run(graded));
    json!({
        "name": plain::line(&graded.name),
        "id": plain::line(graded.id.as_deref().unwrap_or_default()),
        "late": graded.late,
        "status": graded.status,
        "status_text": prose::standing(graded.status, words),
        "score": students::score(graded),
        "bonus": bonus(graded.bonus_score, words),
        // The table sorts by this, and puts those with no grade below zero.
        "rank": if graded.status == Standing::Ungraded { -1.0 } else { graded.score },
        "cards": cards,
        "findings": Value::from_iter(problem.chain(findings)),
        "checks": Value::from_iter(checks.map(|verdict| check(verdict, words))),
        "notes": Value::from_iter(graded.notes.iter().map(|note| plain::block(note))),
        "code": code,
    })
}

fn check(verdict: &Verdict, words: &Words) -> Value {
    let test = |TestResult { name, status, message }: &TestResult| {
        let message = plain::line(message.as_deref().unwrap_or_default());
        [keyword(status), prose::status(*status, words), plain::line(name), message]
    };
    let remark = (verdict.status != Status::Pass).then(|| text::remark(verdict, words));
    json!({
        "title": title(verdict, words),
        "status": verdict.status,
        "status_text": prose::status(verdict.status, words),
        "remark": remark.unwrap_or_default(),
        "score": format!("{} / {}", points(verdict.score), points(verdict.max_score)),
        "tests": Vec::from_iter(verdict.tests.iter().map(test)),
    })
}

fn bonus(score: f64, words: &Words) -> String {
    if score > 0.0 { say!(words, "class-page.plus", bonus = points(score)) } else { String::new() }
}

/// A check's title, which says so if it is a bonus or hidden.
pub fn title(verdict: &Verdict, words: &Words) -> String {
    let mut title = plain::line(&verdict.title);
    if verdict.bonus {
        title = say!(words, "report.bonus-title", title = title);
    }
    if verdict.hidden { say!(words, "report.hidden-title", title = title) } else { title }
}

/// Each student's scores in a report on several exercises, with their place in each one's table.
pub fn overview(all: &[Results], words: &Words) -> Vec<Value> {
    let places: Vec<BTreeMap<&str, usize>> = all
        .iter()
        .map(|results| results.submissions.iter().map(|one| &*one.name).zip(0..).collect())
        .collect();
    let totals = |student: Student| {
        let total = |span| student.total(span).map_or("–".into(), |(score, _)| points(score));
        let score =
            |index: usize| (total(index..index + 1), places[index].get(student.name).copied());
        json!({
            "name": plain::line(student.name),
            "id": plain::line(student.id.unwrap_or_default()),
            "scores": Vec::from_iter((0..all.len()).map(score)),
            "total": total(0..all.len()),
            "passes": student.work.len() == all.len() && student.standing() == Standing::Pass,
            "bonus": bonus(student.work.iter().map(|(_, graded)| graded.bonus_score).sum(), words),
        })
    };
    if all.len() > 1 { students(all).into_iter().map(totals).collect() } else { Vec::new() }
}
