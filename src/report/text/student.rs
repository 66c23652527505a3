//! One student's feedback: every check on a line, and then each mistake once.

use itertools::Itertools;

use super::finding::{self, names};
use super::{indented, padded, paragraph, widest};
use crate::base::plain;
use crate::base::words::{Words, say};
use crate::judge::results::{Graded, Results, Standing, Status, Verdict};
use crate::languages;
use crate::report::students::{keyword, points};
use crate::report::style::{BAD, FAINT, GOOD, STRONG, WARN, paint};

pub fn student(results: &Results, graded: &Graded, words: &Words) -> String {
    let words = &*languages::words_for(graded.file.as_deref(), words);
    let title = paint(STRONG, plain::line(&results.title));
    let mut parts = vec![format!("{title}\n{}\n", headline(graded, words))];
    parts.extend(graded.problem.iter().map(|problem| finding::problem(problem, words)));
    if has_run(graded) {
        parts.extend(lead(graded, words));
        parts.push(overview(graded, words));
    }
    for check in findings(graded) {
        let heading = format!("{} {}", sign(check), paint(STRONG, label(check, words)));
        parts.push(format!("{heading}\n{}", indented(&finding::verdict(check, words), 2)));
    }
    parts.extend(graded.notes.iter().map(|note| paragraph(&say!(words, "text.note", note)) + "\n"));
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

/// Whether any check came to run, so that the list of checks is worth showing.
pub fn has_run(graded: &Graded) -> bool {
    graded.problem.is_none() || graded.checks.iter().any(|check| check.cases > 0)
}

pub(super) fn standing(standing: Standing, words: &Words) -> String {
    let style = match standing {
        Standing::Pass => GOOD,
        Standing::Fail => BAD,
        Standing::Ungraded => WARN,
    };
    paint(style, say!(words, format!("text.standing.{}", keyword(standing))))
}

fn headline(graded: &Graded, words: &Words) -> String {
    let (name, standing) = (plain::line(&graded.name), standing(graded.status, words));
    format!("{name}: {standing}{}", earned(graded, words))
}

/// The points, to follow the standing.
pub(super) fn earned(graded: &Graded, words: &Words) -> String {
    let mut line = String::new();
    if graded.status != Standing::Ungraded {
        let (score, most) = (points(graded.score), points(graded.max_score));
        line += &say!(words, "text.points", score, most);
    }
    if graded.bonus_score > 0.0 {
        line += &say!(words, "text.plus-bonus", bonus = points(graded.bonus_score));
    }
    line
}

/// Where to start, when one function's mistake brings others down.
pub(super) fn lead(graded: &Graded, words: &Words) -> Option<String> {
    let caused = || graded.checks.iter().filter(|check| !check.caused_by.is_empty());
    let causes = caused().flat_map(|check| check.caused_by.clone()).unique().collect_vec();
    let victims = caused().filter_map(|check| check.function.clone()).unique().collect_vec();
    let (causes, others) = (names(&causes), names(&victims));
    let text = say!(words, "text.start-with", causes, others, count = victims.len());
    (!victims.is_empty()).then(|| paragraph(&text) + "\n")
}

pub(super) fn sign(check: &Verdict) -> String {
    match check.status {
        Status::Pass => paint(GOOD, "✓"),
        _ if check.bonus || !check.caused_by.is_empty() => paint(WARN, "✗"),
        _ => paint(BAD, "✗"),
    }
}

pub(super) fn label(check: &Verdict, words: &Words) -> String {
    let title = plain::line(&check.title);
    if check.bonus { say!(words, "text.bonus", title) } else { title }
}

fn overview(graded: &Graded, words: &Words) -> String {
    let score = |check: &Verdict| format!("{}/{}", points(check.score), points(check.max_score));
    let titles = widest(graded.checks.iter().map(|check| label(check, words)));
    let scores = widest(graded.checks.iter().map(score));
    let line = |check: &Verdict| {
        let title = padded(&label(check, words), titles);
        let (remark, tests) = (remark(check, words), indented(&super::tests(check), 6));
        format!("  {} {title}  {:>scores$}  {remark}\n{tests}", sign(check), score(check))
    };
    graded.checks.iter().map(line).collect()
}

/// How a check went, in a few words.
pub fn remark(check: &Verdict, words: &Words) -> String {
    match (check.status, &check.diagnosis) {
        (Status::Pass, _) => paint(FAINT, finding::cases(check.cases, &check.unit, words)),
        _ if !check.caused_by.is_empty() => {
            plain::line(&say!(words, "text.because-of", names = names(&check.caused_by)))
        }
        (_, Some(id)) if check.failed == 0 || id == UNWRITTEN => finding::mistake(id, words),
        _ if check.failed == 0 => say!(words, "text.not-tried"),
        _ => finding::count(check, words),
    }
}

const UNWRITTEN: &str = "not-implemented";

/// The checks to explain: one for each mistake, with the causes of other failures first.
pub fn findings(graded: &Graded) -> Vec<&Verdict> {
    let has_news = |check: &&Verdict| {
        let says_something = check.advice.is_some() || check.counterexample.is_some();
        check.status != Status::Pass && check.caused_by.is_empty() && says_something
    };
    let mut chosen: Vec<&Verdict> = Vec::new();
    for check in graded.checks.iter().filter(has_news) {
        let is_unwritten = check.diagnosis.as_deref() == Some(UNWRITTEN);
        let is_same = |other: &&mut &Verdict| {
            check.diagnosis == other.diagnosis && (is_unwritten || check.function == other.function)
        };
        // The check that fails most has the smallest counterexample.
        let rank = |check: &Verdict| (!check.bonus, check.counterexample.is_some(), check.failed);
        match chosen.iter_mut().find(is_same) {
            Some(other) if rank(check) > rank(other) && !is_unwritten => *other = check,
            Some(_) => {}
            None => chosen.push(check),
        }
    }
    // A failure with no name is mostly the named one again, seen from another side.
    let named: Vec<&Verdict> = chosen.iter().copied().filter(|c| c.diagnosis.is_some()).collect();
    chosen.retain(|c| {
        c.diagnosis.is_some() || !named.iter().any(|n| !n.bonus && n.function == c.function)
    });
    let causes = Vec::from_iter(graded.checks.iter().flat_map(|check| &check.caused_by));
    let is_cause = |check: &Verdict| check.function.iter().any(|name| causes.contains(&name));
    chosen.sort_by_key(|check| (!is_cause(check), check.bonus));
    chosen
}
