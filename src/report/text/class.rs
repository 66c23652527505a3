//! A class: a row for each student, and the mistakes that most of them make.

use itertools::Itertools;

use super::finding::mistake;
use super::paragraph;
use super::student::standing;
use crate::base::plain;
use crate::base::words::{Words, say};
use crate::judge::results::{Graded, Results, Standing, Status};
use crate::report::students::{commonest_first, score};
use crate::report::style::{FAINT, STRONG, paint};

const LONGEST_NAME: usize = 40;
const MOST_MISTAKES: usize = 10;

pub fn class(results: &Results, words: &Words) -> String {
    let all = &results.submissions;
    let mut text = paint(STRONG, plain::line(&results.title)) + "\n\n" + &table(all, words) + "\n";
    let count = |standing| all.iter().filter(|graded| graded.status == standing).count();
    text += &say!(words, "text.class.passed", passed = count(Standing::Pass), count = all.len());
    if count(Standing::Ungraded) > 0 {
        text += &say!(words, "text.class.ungraded", count = count(Standing::Ungraded));
    }
    text += "\n";
    let failing = all.iter().filter(|graded| graded.status == Standing::Fail);
    let common = commonest_first(failing.flat_map(|graded| mistakes(graded, words)));
    if let Some((_, most)) = common.first() {
        let width = most.to_string().len();
        text += &format!("\n{}\n", paint(STRONG, say!(words, "text.class.common")));
        let line = |(name, count): &(String, usize)| format!("  {count:>width$} × {name}\n");
        text.extend(common.iter().take(MOST_MISTAKES).map(line));
    }
    if count(Standing::Fail) > 0 {
        text += &format!("\n{}\n", paint(FAINT, paragraph(&say!(words, "text.class.more"))));
    }
    text
}

fn table(all: &[Graded], words: &Words) -> String {
    // Where each student is one file, their name says which.
    let has_files = all.iter().any(|graded| graded.path.is_some());
    let keys = ["student", "result", "points", "file", "mistake"].into_iter();
    let keys = keys.filter(|key| has_files || *key != "file");
    let head = keys.map(|key| say!(words, format!("text.class.{key}")));
    let row = |graded: &Graded| {
        let name = plain::line(&plain::shorten(&graded.name, LONGEST_NAME));
        let score = score(graded).replace(' ', "");
        let mut found = mistakes(graded, words);
        if found.is_empty() {
            let failed = graded.checks.iter().filter(|c| !c.bonus && c.status != Status::Pass);
            let checks = failed.filter(|c| c.caused_by.is_empty()).map(|c| &c.id).join(", ");
            let text = plain::line(&say!(words, "text.class.fails", checks));
            found.extend((!checks.is_empty()).then_some(text));
        }
        let file = has_files.then(|| plain::line(graded.path.as_deref().unwrap_or_default()));
        let start = [name, standing(graded.status, words), score];
        start.into_iter().chain(file).chain([found.join("; ")]).collect()
    };
    super::table(head.collect(), FAINT, all.iter().map(row), &[2])
}

/// The names of the mistakes that cost a student points.
fn mistakes(graded: &Graded, words: &Words) -> Vec<String> {
    let diagnoses = graded.checks.iter().filter(|c| !c.bonus).filter_map(|c| c.diagnosis.as_ref());
    let ids = graded.problem.iter().map(|problem| &problem.id).chain(diagnoses);
    ids.map(|id| mistake(id, words)).unique().collect()
}
