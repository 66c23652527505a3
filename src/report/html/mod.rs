//! The class report: one page that needs no other file and no network.

mod cards;
pub mod code;
pub mod example;
mod figures;
mod hints;
mod page;
mod rows;

use serde_json::{Value, json};

pub use self::page::{Page, fill};
use crate::base::words::{Words, say};
use crate::base::{Result, plain};
use crate::judge::results::Results;

const CLASS: Page = Page {
    template: include_str!("class.html"),
    style: include_str!("class.css"),
    script: include_str!("class.js"),
};

/// One student's feedback as a piece of the report, with their code.
#[cfg(target_family = "wasm")]
pub fn student(graded: &crate::judge::results::Graded, words: &Words) -> Result<Value> {
    let template = r#"{% from "parts.html" import feedback %}{{ feedback(page) }}"#;
    let mut row = rows::row(graded, &[], words);
    let feedback = Page { template, style: "", script: "" }.render(&row, words)?;
    Ok(json!({ "feedback": feedback, "code": row["code"].take() }))
}

/// In a course, `week` has what the work counts for: see `course::outputs::page::context`.
pub fn render(week: Option<&Value>, all: &[Results], words: &Words) -> Result<String> {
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
