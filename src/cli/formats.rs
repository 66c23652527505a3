//! The kinds of report, shared by `grade`, `merge` and `check`.

use std::env;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use jiff::Timestamp;

use super::output;
use crate::base::words::Words;
use crate::base::{Error, Result};
use crate::class::gradebook;
use crate::judge::results::Results;
use crate::report::gradescope::Visibility;
use crate::report::{classroom50, github, gradescope, html, json, junit, text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Feedback for one student, or the table of a class
    #[default]
    Text,
    /// Everything, for scripts
    Json,
    /// A gradebook
    Csv,
    /// JUnit XML, for GitLab and other CI
    Junit,
    /// A class report in one file
    Html,
    /// Gradescope's results.json
    Gradescope,
    /// Classroom 50's result.json
    Classroom50,
    /// GitHub annotations, and a job summary
    Github,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum PageFormat {
    #[value(alias = "txt")]
    Text,
    Json,
    #[value(alias = "htm")]
    Html,
}

impl PageFormat {
    /// The format that a file's extension implies.
    pub fn of(path: &Path) -> Option<Self> {
        clap::ValueEnum::from_str(path.extension()?.to_str()?, true).ok()
    }
}

#[derive(Debug, clap::Args)]
pub struct Hidden {
    /// When Gradescope shows hidden checks. With `hidden` it never does, but shows a total that
    /// includes their points [default: hidden]
    #[arg(long, value_name = "WHEN", value_enum)]
    pub visibility: Option<Visibility>,
}

impl Format {
    /// The format that a file's extension implies.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "txt" => Some(Self::Text),
            "json" => Some(Self::Json),
            "csv" => Some(Self::Csv),
            "xml" => Some(Self::Junit),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }
}

/// Writes the report on `all` to `out`, or else to standard output.
pub fn deliver(format: Format, all: &[Results], words: &Words, out: Option<&Path>) -> Result<()> {
    let setting = |name: &str| env::var(name).ok();
    let report = match format {
        Format::Text => {
            let parts: Vec<String> = all.iter().map(|one| text::results(one, words)).collect();
            return output::deliver(&parts.join("\n"), out);
        }
        Format::Json => json::render(all)?,
        Format::Csv => gradebook::render(all),
        Format::Junit => junit::render(all, words)?,
        Format::Html => html::render(None, all, words)?,
        Format::Gradescope => gradescope::render(all, words, Visibility::default()),
        Format::Classroom50 => classroom50::render(all, words, setting, &now())?,
        Format::Github => github::annotations(all, words),
    };
    output::deliver_bytes(report.as_bytes(), out)?;
    match env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) {
        Some(path) if format == Format::Github => {
            append(path.as_ref(), &github::summary(all, words))
        }
        _ => Ok(()),
    }
}

/// The time in whole seconds, or the one that reproducible builds ask for.
fn now() -> String {
    let fixed = env::var("SOURCE_DATE_EPOCH").ok().and_then(|time| time.parse().ok());
    let time = fixed.and_then(|seconds| Timestamp::from_second(seconds).ok());
    format!("{:.0}", time.unwrap_or_else(Timestamp::now))
}

fn append(path: &Path, text: &str) -> Result<()> {
    let file = File::options().create(true).append(true).open(path);
    let written = file.and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|error| Error::io("write the job summary", path, &error))
}
