//! The files that the instructor takes from the page.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::examiner;
use super::sight::Standing;
use crate::base::words::Words;
use crate::base::{Error, Result};
use crate::course::outputs::{self, page};
use crate::disk::system;
use crate::report::archive::{File, zip};
use crate::report::{html, json};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Output {
    Sheet,
    Gradebook,
    Report,
    Feedback,
    /// The same for each student, where the LMS takes one text for a group.
    Texts,
    /// As `grader grade` writes them in JSON, without the instructor's decisions.
    Results,
    /// The folder that `grader course` reads.
    Course,
    /// The class report of results that have no download yet.
    Given,
}

pub struct Saved {
    pub name: String,
    pub bytes: Vec<u8>,
    pub notes: Vec<String>,
}

pub fn given(words: &Words) -> Result<Saved> {
    let bytes = html::render(None, &examiner::given()?, words)?.into();
    Ok(Saved { name: "class.html".to_owned(), bytes, notes: Vec::new() })
}

pub fn file(output: Output, standing: Standing) -> Result<Saved> {
    let week = standing.week();
    let Standing { run, weeks, mut term, errors, at } = standing;
    let (id, mut notes) = (&week.assignment.id, Vec::new());
    let mut write = || {
        let mut made = BTreeMap::new();
        outputs::write(run, weeks, &mut term, &errors, &mut notes, &mut made);
        made
    };
    let nothing = || Err(Error::new("there is nothing to put in this file yet"));
    let (name, bytes) = match output {
        Output::Sheet => {
            let (mut made, own) = (write(), format!("{id}/import.csv"));
            let name = if made.contains_key(&own) { &own } else { "import.csv" };
            let about =
                |line: &String| Some(line.strip_prefix(name)?.strip_prefix(": ")?.to_owned());
            notes = notes.iter().chain(&term.warnings).filter_map(about).collect();
            let bytes = made.remove(name).unwrap_or_else(nothing)?;
            return Ok(Saved { name: "import.csv".to_owned(), bytes, notes });
        }
        Output::Gradebook => {
            ("gradebook.csv", write().remove("gradebook.csv").unwrap_or_else(nothing))
        }
        Output::Feedback | Output::Texts => {
            let (mut made, folder) = (write(), format!("{id}/feedback/"));
            let for_lms = made.remove(&format!("{id}/feedback.zip"));
            let for_lms = for_lms.filter(|_| matches!(output, Output::Feedback));
            let texts = made.into_iter().filter_map(|(path, text)| {
                Some(File::data(path.strip_prefix(&folder)?, text.ok()?))
            });
            ("feedback.zip", for_lms.unwrap_or_else(|| zip(&Vec::from_iter(texts))))
        }
        Output::Report | Output::Given => {
            let mut context = page::context(&term, at, week, &run.words);
            context["has_term"] = false.into();
            ("class.html", html::render(Some(&context), &week.results, &run.words).map(Vec::from))
        }
        Output::Results => ("results.json", json::render(&week.results).map(Vec::from)),
        Output::Course => {
            let all = system::below(Path::new("")).into_iter();
            let files = all.map(|(path, bytes)| File::data(path.to_string_lossy(), &*bytes));
            ("course.zip", zip(&Vec::from_iter(files)))
        }
    };
    Ok(Saved { name: name.to_owned(), bytes: bytes?, notes: Vec::new() })
}
