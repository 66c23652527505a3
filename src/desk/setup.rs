//! What the page shows of an assignment's exercise, download and sheet.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::course_file::CourseFile;
use super::examiner;
use crate::base::Result;
use crate::base::words::{Words, say};
use crate::disk::exercises;

/// `class` is null until there is an exercise and a download.
pub fn view(file: &CourseFile, class: Value, words: &Words) -> Result<Value> {
    let own = &file.written.assignments[file.at];
    let name = |path: PathBuf| Some(path.file_name()?.to_string_lossy().into_owned());
    let held = if file.is_own { exercises::built_in()? } else { Vec::new() };
    let held = held.iter().map(|one| (&one.name, one.spec.title.get(words.language())));
    let given = examiner::given()?.into_iter().map(|results| {
        say!(words, "desk.given", count = results.submissions.len(), exercise = results.exercise)
    });
    let titles = file.written.assignments.iter().map(|one| one.title.as_ref().unwrap_or(&one.id));
    Ok(json!({
        "title": file.written.title,
        "assignments": Vec::from_iter(titles),
        "isOwn": file.is_own,
        "held": Vec::from_iter(held),
        "exercises": Vec::from_iter(file.exercises()?.iter().map(|one| &one.name)),
        "download": file.download().and_then(name),
        "sheet": file.sheet().and_then(name),
        "columns": if own.sheet.is_none() { file.columns()?.0 } else { Vec::new() },
        "column": own.column,
        "parts": Vec::from_iter(&own.by_hand),
        "given": Vec::from_iter(given),
        "class": class,
    }))
}
