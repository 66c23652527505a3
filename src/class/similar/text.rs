//! The comparison in words: for a terminal, and the sentences that the page has too.

use std::collections::BTreeSet;

use super::answers::Mistake;
use super::comparison::{Comparison, Pair};
use crate::base::plain;
use crate::base::words::{Words, say};
use crate::report::style::{FAINT, STRONG, WARN, paint};
use crate::report::text::{self, paragraph};

const LONGEST_NAME: usize = 40;
const MOST_NAMES: usize = 10;

pub fn render(all: &Comparison, words: &Words) -> String {
    let title = paint(STRONG, plain::line(all.title));
    let mut parts = vec![format!("{title}\n{}", paragraph(&summary(all, words)))];
    parts.extend(notices(all, words).iter().map(|notice| paint(WARN, paragraph(notice))));
    if all.pairs.is_empty() {
        parts.push(paragraph(&say!(words, "similar.none")));
    } else {
        parts.push(table(all, words));
        let caution = format!("{} {}", say!(words, "similar.caution"), say!(words, "similar.more"));
        parts.push(paint(FAINT, paragraph(&caution)));
    }
    if !all.left_out.is_empty() {
        let names = listed(all.left_out.iter().map(|one| &*one.name));
        let heading = say!(words, "similar.left-out", count = all.left_out.len());
        parts.push(paragraph(&format!("{heading}: {names}")));
    }
    parts.join("\n\n") + "\n"
}

fn table(all: &Comparison, words: &Words) -> String {
    let name = |name: &str| plain::line(&plain::shorten(name, LONGEST_NAME));
    let head = ["similarity", "one", "other", "shared"]
        .map(|key| say!(words, format!("similar.head.{key}")));
    let row = |pair: &Pair| {
        let evidence = evidence(pair, words).join("; ");
        vec![percent(pair.similarity), name(pair.a), name(&second(pair)), evidence]
    };
    text::table(head.into(), FAINT, all.pairs.iter().map(row), &[0]).trim_end().to_owned()
}

/// Rounded down, so that no pair looks more alike than it is.
pub(super) fn percent(share: f64) -> String {
    format!("{}%", (share * 100.0 + 1e-6).floor())
}

/// The second name of a pair, with its class if that is an earlier one.
pub(super) fn second(pair: &Pair) -> String {
    pair.previous.map_or_else(|| pair.b.to_owned(), |class| format!("{} ({class})", pair.b))
}

pub(super) fn summary(all: &Comparison, words: &Words) -> String {
    let mut sentences = vec![match all.previous {
        0 => say!(words, "similar.compared", count = all.programs),
        previous => say!(words, "similar.compared-with", count = all.programs, previous),
    }];
    sentences.push(match all.run {
        0 => say!(words, "similar.run-none"),
        run if run == all.programs + all.previous => say!(words, "similar.run-all"),
        run => say!(words, "similar.run-some", count = run),
    });
    sentences.join(" ")
}

/// What the reader should know before they look at the pairs.
pub(super) fn notices(all: &Comparison, words: &Words) -> Vec<String> {
    let short = all.too_short.then(|| say!(words, "similar.too-short", count = all.usual_length));
    let crowds = all.crowds.iter().map(|crowd| {
        say!(words, "similar.crowd", count = crowd.len(), names = listed(crowd.iter().copied()))
    });
    short.into_iter().chain(crowds).collect()
}

fn listed<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    let mut first = Vec::from_iter(names.by_ref().take(MOST_NAMES));
    first.extend(names.next().map(|_| "…"));
    plain::line(&first.join(", "))
}

/// What the two have in common, in a few words for each kind.
pub(super) fn evidence(pair: &Pair, words: &Words) -> Vec<String> {
    let lines =
        pair.passages.iter().flat_map(|p| (p.a.first..=p.a.last).map(|line| (p.a.part, line)));
    let code = match BTreeSet::from_iter(lines).len() {
        0 => (pair.code > 0.0).then(|| say!(words, "similar.fragments")),
        count => Some(say!(words, "similar.lines", count)),
    };
    code.into_iter().chain(pair.wrong_answers.iter().map(|one| mistake(one, words))).collect()
}

pub(super) fn mistake(mistake: &Mistake, words: &Words) -> String {
    plain::line(&match &mistake.function {
        Some(name) => say!(words, "similar.answers-of", name),
        None => say!(words, "similar.answers"),
    })
}
