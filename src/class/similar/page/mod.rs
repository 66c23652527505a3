//! The comparison as one page, on which each pair opens side by side.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::class::Class;
use super::comparison::{Comparison, Lines, Pair};
use super::text;
use crate::base::words::{Words, say};
use crate::base::{Result, plain};
use crate::report::html::example::Example;
use crate::report::html::{Page, code};

const PAGE: Page = Page {
    template: include_str!("similar.html"),
    style: include_str!("similar.css"),
    script: include_str!("similar.js"),
};

pub fn render(all: &Comparison, class: &Class) -> Result<String> {
    let words = &class.words;
    // Each program stands in the page once, however many pairs it is in.
    let places = BTreeSet::from_iter(all.pairs.iter().flat_map(|pair| pair.places));
    let program = |place: usize| {
        let work = &class.works[place];
        (place, code::parts(&work.file, &work.source, words))
    };
    let left_out =
        all.left_out.iter().map(|one| [plain::line(&one.name), plain::line(&one.reason)]);
    let report = json!({
        "title": plain::line(all.title),
        "exercise": plain::line(all.exercise),
        "summary": text::summary(all, words),
        "notices": text::notices(all, words),
        "rows": Value::from_iter(all.pairs.iter().map(|pair| row(pair, all.run, words))),
        "programs": Vec::from_iter(places.into_iter().map(program)),
        "left_out_heading": say!(words, "similar.left-out", count = all.left_out.len()),
        "left_out": Vec::from_iter(left_out),
    });
    PAGE.render(&report, words)
}

fn row(pair: &Pair, run: usize, words: &Words) -> Value {
    let mistakes = pair.wrong_answers.iter().map(|mistake| {
        let mut rarity = say!(words, "similar.rarity", count = mistake.programs, run = run);
        if let Some(id) = &mistake.diagnosis {
            let name = crate::report::text::mistake(id, words);
            rarity += &format!(" {}", say!(words, "similar.known", name = name));
        }
        let mut examples = mistake.examples.iter().map(|shown| Example::of(shown, words));
        let shared =
            |all: Example, one: Example| (all.case == one.case).then(|| all.shared_with(&one));
        let first = examples.next();
        let mut example = first.clone().and_then(|first| examples.try_fold(first, shared));
        let sample = first.filter(Example::has_dialogue);
        if sample.is_some() && !example.as_ref().is_some_and(Example::has_dialogue) {
            rarity += &format!(" {} {}", say!(words, "class-page.sample"), plain::line(pair.a));
            example = sample;
        }
        json!({ "heading": text::mistake(mistake, words), "rarity": rarity, "example": example })
    });
    let span = |lines: &Lines| [lines.part, lines.first, lines.last];
    let passages = pair.passages.iter().map(|both| [&both.a, &both.b].map(span));
    json!({
        "names": [plain::line(pair.a), plain::line(&text::second(pair))],
        "places": pair.places,
        "similarity": pair.similarity,
        "percent": text::percent(pair.similarity),
        "evidence": text::evidence(pair, words),
        "mistakes": Value::from_iter(mistakes),
        "passages": Vec::from_iter(passages),
    })
}
