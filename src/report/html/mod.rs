//! The class report: one page that needs no other file and no network.

mod cards;
pub mod code;
pub mod example;
mod figures;
mod hints;
mod page;
mod rows;

use serde::Serialize;
use serde_json::json;

pub use self::page::{Page, ticks};
use crate::base::words::{Words, say};
use crate::base::{Result, plain};
use crate::judge::results::Results;

const CLASS: Page = Page {
    template: include_str!("class.html"),
    style: include_str!("class.css"),
    script: include_str!("class.js"),
};

/// The assignment of a course that a report is about.
#[derive(Serialize)]
pub struct Week {
    pub course: String,
    /// Whether the term's page stands at `../term.html`.
    pub has_term: bool,
    pub title: String,
    pub mean: String,
    pub most: String,
    /// One for each submission, in their order.
    pub rows: Vec<Counted>,
}

/// What a student's work counts for in the term.
#[derive(Serialize)]
pub struct Counted {
    /// The student's place on the term's page.
    pub student: usize,
    pub score: String,
    /// What the table sorts by.
    pub rank: f64,
    pub badges: Vec<String>,
    /// The steps that lead to the score: the points of each, and its reason.
    pub lines: Vec<(String, String)>,
}

/// One student's feedback as a piece of the report, with their code.
#[cfg(target_family = "wasm")]
pub fn student(graded: &crate::judge::results::Graded, words: &Words) -> Result<serde_json::Value> {
    let template = r#"{% from "parts.html" import feedback %}{{ feedback(page) }}"#;
    let mut row = rows::row(graded, &[], words);
    let feedback = Page { template, style: "", script: "" }.render(&row, words)?;
    Ok(json!({ "feedback": feedback, "code": row["code"].take() }))
}

pub fn render(all: &[Results], words: &Words) -> Result<String> {
    render_in(None, all, words)
}

pub fn render_in(week: Option<&Week>, all: &[Results], words: &Words) -> Result<String> {
    let section = |results: &Results| {
        let cards = cards::of(results, words);
        let mut section = figures::of(results, words);
        section["title"] = plain::line(&results.title).into();
        section["name"] = plain::line(&results.exercise).into();
        section["seed"] = say!(words, "replay.seed", seed = results.seed).into();
        section["repairs"] = hints::repairs(results, words);
        section["rows"] = rows::of(results, &cards, words);
        section["cards"] = json!(cards);
        section
    };
    let sections = Vec::from_iter(all.iter().map(section));
    let (overview, total) = (rows::overview(all, words), figures::total(all));
    let page = json!({ "week": week, "overview": overview, "total": total, "sections": sections });
    CLASS.render(&page, words)
}
