//! A student's copy of an exercise: their file is graded, and they are told what to do next.

use std::path::PathBuf;

use crate::base::words::Words;
use crate::base::{Error, Result};
use crate::class::intake;
use crate::disk::submissions;
use crate::judge::Plan;
use crate::judge::results::{Graded, Results, Standing};
use crate::machine::Grader;
use crate::report::text;

pub fn grade(plan: &Grader) -> Result<Results> {
    let class = intake::find_students(submissions::inputs(&[own_file(plan)?])?);
    let mut results = plan.grade_class(&class.submissions, 1, &|| {})?;
    results.submissions.iter_mut().for_each(Graded::conceal_repairs);
    Ok(results)
}

/// The file that the task names; else the only source file, or the only one that defines what is
/// asked; else the starter, which they may have worked in.
fn own_file(plan: &Plan) -> Result<PathBuf> {
    let exercise = &plan.context.exercise;
    let (folder, extensions) = (&exercise.folder, exercise.extensions());
    let mut given = exercise.spec.provides.clone();
    for check in &exercise.spec.checks {
        given.extend(exercise.files_of(check)?);
    }
    let is_source = |name: &String| {
        let end = name.rsplit_once('.').map(|(_, end)| end.to_lowercase()).unwrap_or_default();
        (extensions.contains(&end) || end == "ipynb") && !given.contains(name)
    };
    let (starter, mut own): (Vec<String>, Vec<String>) = folder
        .list("")?
        .into_iter()
        .filter(is_source)
        .partition(|name| name.starts_with("starter."));
    if own.len() > 1 {
        let defines =
            |text: String| exercise.defines().iter().any(|name| text.contains(&format!(" {name}")));
        own.retain(|name| folder.text(name).is_ok_and(defines));
    }
    match (&own[..], &starter[..]) {
        _ if folder.has(exercise.file()) => Ok(folder.path(exercise.file())),
        ([only], _) | ([], [only]) => Ok(folder.path(only)),
        _ => Err(Error::new("there is no model solution here, and no one file to grade")
            .in_file(folder.path(""))
            .help(format!("save your work in this folder as {}", exercise.file()))),
    }
}

/// A line for each copy where there are several, then the first that needs work in full.
pub fn report(copies: &[(&Results, &Words)]) -> String {
    let open = copies
        .iter()
        .find(|(results, _)| results.submissions.iter().any(|one| one.status != Standing::Pass));
    let Some((results, words)) = open.or(copies.last()) else { return String::new() };
    let all: Vec<&Results> = copies.iter().map(|(results, _)| *results).collect();
    format!("{}\n{}", text::results(results, words), text::progress(&all, words))
}
