//! `grader list`: the built-in exercises, or those in a folder.

use std::path::PathBuf;

use serde_json::json;

use super::formats::TextOrJson;
use super::{Exit, output};
use crate::base::{Result, plain};
use crate::class::grading::core_points;
use crate::disk::exercises;
use crate::report::style::STRONG;
use crate::report::text;
use crate::spec::Exercise;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  grader list
  grader list exercises/ --format json")]
pub struct Args {
    /// A folder of exercises, or a built-in group such as tictactoe [default: all built-in ones]
    path: Option<PathBuf>,
    /// How to write the list
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
    /// The language of the titles
    #[arg(long, default_value = "en")]
    lang: String,
}

pub fn run(args: &Args) -> Result<Exit> {
    let all = args.path.as_deref().map_or_else(exercises::built_in, exercises::all)?;
    let title = |exercise: &Exercise| exercise.spec.title.get(&args.lang).to_owned();
    let entry = |it: &Exercise| json!({ "name": it.name, "title": title(it), "file": it.file(), "max_score": core_points(it) });
    let row = |it: &Exercise| {
        [&it.name, it.file(), &core_points(it).to_string(), &title(it)].map(plain::line).into()
    };
    let entries = Vec::from_iter(all.iter().map(entry));
    let head = ["exercise", "file", "points", "title"].map(str::to_owned).into();
    output::print(&match args.format {
        TextOrJson::Text => text::table(head, STRONG, all.iter().map(row), &[2]),
        TextOrJson::Json => format!("{:#}\n", json!({ "format": 1, "exercises": entries })),
    })?;
    Ok(Exit::Passed)
}
