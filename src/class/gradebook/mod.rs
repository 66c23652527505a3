//! Results as a CSV gradebook ([`render`]), or filled into the sheet that an LMS exported
//! ([`Roster`]).

mod columns;
mod dialect;
mod filling;
mod headings;
mod matching;
mod names;
pub mod number;
mod people;
mod roster;
mod scale;
pub mod sheet;
mod structure;
mod suffix;
mod worksheet;

pub use filling::{Cell, Filled, Recorded};
pub use headings::Subject;
pub use matching::{Match, Who};
pub use names::letters;
pub use people::Person;
pub use roster::{Column, Roster};
pub use structure::Lms;

use itertools::{Itertools, chain};

use self::sheet::csv_line;
use crate::judge::results::{Graded, Results, Standing, Status};
use crate::report::students::{Student, keyword, points, students};

/// A row for each student, with a column for each check or, of several exercises, each exercise.
pub fn render(all: &[Results]) -> String {
    let (mut checks, mut parts) = (Vec::new(), Vec::new());
    if let [only] = all {
        let fullest = only.submissions.iter().max_by_key(|graded| graded.checks.len());
        checks.extend(fullest.iter().flat_map(|graded| &graded.checks).map(|check| &*check.id));
        parts.extend(checks.iter().map(|id| format!("check:{id}")));
    } else {
        parts.extend(all.iter().map(|results| results.exercise.clone()));
    }
    let fixed = ["name", "id", "late", "status", "score", "max_score", "bonus_score"];
    let header = csv_line(chain!(fixed, parts.iter().map(String::as_str), ["remark", "file"]));
    let line = |student| csv_line(row(student, all.len(), &checks));
    header + &students(all).iter().map(line).join("")
}

fn row(student: &Student, exercises: usize, checks: &[&str]) -> Vec<String> {
    let sum = |part: fn(&Graded) -> f64| student.work.iter().map(|(_, graded)| part(graded)).sum();
    let is_graded = student.standing() != Standing::Ungraded;
    // A missing grade is an empty cell, which no sum takes for a zero.
    let cell = |score: Option<f64>| score.map(points).unwrap_or_default();
    let mut row = vec![
        student.name.to_owned(),
        student.id.unwrap_or_default().to_owned(),
        if student.late { "yes" } else { "" }.to_owned(),
        keyword(student.standing()),
        cell(is_graded.then(|| sum(|graded| graded.score))),
        points(sum(|graded| graded.max_score)),
        cell(is_graded.then(|| sum(|graded| graded.bonus_score))),
    ];
    let verdicts = || student.work.iter().flat_map(|(_, graded)| &graded.checks);
    if exercises == 1 {
        let score = |id| verdicts().find(|verdict| verdict.id == id).map_or(0.0, |v| v.score);
        row.extend(checks.iter().map(|id| cell(is_graded.then(|| score(*id)))));
    } else {
        row.extend((0..exercises).map(|index| cell(student.total([index]).map(|total| total.0))));
    }
    let problems = student.work.iter().filter_map(|(_, graded)| graded.problem.as_ref());
    let judged = student.work.iter().filter(|(_, graded)| graded.problem.is_none());
    let failed = judged
        .flat_map(|(_, graded)| &graded.checks)
        .filter(|verdict| verdict.status != Status::Pass && !verdict.bonus);
    let problems = problems.map(|problem| problem.message.lines().next().unwrap_or_default());
    let diagnoses = failed.filter_map(|verdict| verdict.diagnosis.as_deref());
    row.push(problems.chain(diagnoses).unique().join(" | "));
    let files =
        student.work.iter().map(|(_, graded)| graded.path.as_ref().or(graded.file.as_ref()));
    row.push(files.map(|file| file.map_or("", String::as_str)).join(" | "));
    row
}
