//! `grader diff`: whose grade changed between two results, and why.

use std::path::{Path, PathBuf};

use super::formats::TextOrJson;
use super::{Exit, output};
use crate::base::{MIB, Result};
use crate::course::diff::{self, Grades};
use crate::disk::files;
use crate::report::json;

const LARGEST: u64 = 1024 * MIB;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  grader diff before.json results/grades.json
  grader diff old.json new.json --format json")]
pub struct Args {
    /// A course's grades.json, or the JSON results of `grader grade`
    old: PathBuf,
    /// A later file of the same kind
    new: PathBuf,
    /// The kind of report
    #[arg(long, value_enum, value_name = "FORMAT", default_value = "text")]
    format: TextOrJson,
    /// Exit with 1 if a grade changed
    #[arg(long)]
    exit_code: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let read =
        |path: &Path| Grades::read(&files::read_text(path, LARGEST)?).map_err(|e| e.in_file(path));
    let difference = diff::compare(&read(&args.old)?, &read(&args.new)?)?;
    output::print(&match args.format {
        TextOrJson::Text => diff::render(&difference),
        TextOrJson::Json => json::pretty(&difference)?,
    })?;
    Ok(if args.exit_code && !difference.changed.is_empty() { Exit::Failed } else { Exit::Passed })
}
