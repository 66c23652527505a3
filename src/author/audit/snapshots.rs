//! Stored reports, which show an instructor when a change alters what students are told.
//!
//! A snapshot has a header, the verdicts in a fixed form, and the report. An older version of the
//! grader may have worded a report differently, so of its snapshots only the verdicts are compared.

use super::{Audit, diff};
use crate::base::{Error, Pattern, Result, json};
use crate::disk::files;
use crate::judge::Plan;
use crate::judge::results::Graded;
use crate::report::students::keyword;
use crate::report::style::unpainted;
use crate::report::text;

const FOLDER: &str = "snapshots";
const FORMAT: u32 = 1;
const HEADER: &str = "snapshot format";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const RULE: &str = "---";
const UPDATE: &str = "run `grader check --update`";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Snapshots {
    Compare,
    Update,
    /// They hold for seed 0 and the exercise's own language only.
    Skip,
}

pub fn verify(
    plan: &Plan,
    graded: &[(String, Graded)],
    mode: Snapshots,
    audit: &mut Audit,
) -> Result<()> {
    let folder = &plan.context.exercise.folder;
    if mode == Snapshots::Skip {
        return Ok(());
    } else if mode == Snapshots::Update && folder.on_disk().is_none() {
        let error = Error::new("a built-in exercise cannot be changed").in_file(folder.path(""));
        return Err(error.help("write it out with `grader init` first"));
    }
    let (mut orphans, mut written) = (folder.list(FOLDER)?, 0);
    for (file, graded) in graded {
        let name = format!("{FOLDER}/{}.txt", file.trim_end_matches(".py").replace('/', "-"));
        orphans.retain(|other| !other.eq_ignore_ascii_case(&name));
        let fresh = snapshot(plan, graded);
        let stored = folder.has(&name).then(|| folder.text(&name)).transpose()?;
        let fault = match &stored {
            _ if mode == Snapshots::Update => None,
            Some(stored) => compare(stored, &fresh).map_err(|e| e.in_file(folder.path(&name)))?,
            None => Some(format!("There is no snapshot yet; {UPDATE}.")),
        };
        if mode == Snapshots::Update && stored.is_none_or(|stored| stored != fresh) {
            files::write(&folder.path(&name), fresh)?;
            written += 1;
        }
        audit.record(&name, fault);
    }
    for name in orphans {
        let path = folder.path(&name);
        if !folder.text(&name)?.trim_start().starts_with(HEADER) {
            continue;
        } else if mode == Snapshots::Update {
            std::fs::remove_file(&path).map_err(|error| Error::io("remove it", &path, &error))?;
        } else {
            audit.record(
                &name,
                Some(format!("No solution has this snapshot; to remove it, {UPDATE}.")),
            );
        }
    }
    audit.tally(graded.len(), "snapshot");
    audit.summary.extend((written > 0).then(|| format!("{written} rewritten")));
    Ok(())
}

/// What follows the class of an exception, which each version of Python words in its own way.
static MESSAGE: Pattern = Pattern::new(r"(?s)(\w+Error): .*");

fn snapshot(plan: &Plan, graded: &Graded) -> String {
    let mut graded = graded.clone();
    let answers = graded.checks.iter_mut().flat_map(|check| {
        let tests = check.tests.iter_mut().flat_map(|test| &mut test.message);
        tests.chain(check.counterexample.as_mut().map(|shown| &mut shown.got))
    });
    let problem = graded.problem.iter_mut().map(|problem| &mut problem.message);
    for text in answers.chain(problem).chain(&mut graded.notes) {
        *text = MESSAGE.replace(text, "$1: …").into_owned();
    }
    let mut text = format!("{HEADER} {FORMAT}, grader {VERSION}\n");
    for check in &graded.checks {
        let diagnosis = check.diagnosis.as_ref().map(|id| format!(", {id}")).unwrap_or_default();
        text += &format!("{}: {}{diagnosis}\n", check.id, keyword(check.status));
    }
    let report = text::student(&plan.results(Vec::new()), &graded, &plan.context.words);
    format!("{text}{RULE}\n{}", unpainted(&report))
}

/// The verdicts, less the diagnoses of checks for which an older version had none.
fn without_new_diagnoses(verdicts: &str, stored: &str) -> String {
    let as_stored = |line: &str| {
        let bare = line.rsplit_once(", ").map(|(bare, _)| bare);
        format!("{}\n", bare.filter(|bare| stored.lines().any(|old| old == *bare)).unwrap_or(line))
    };
    verdicts.lines().map(as_stored).collect()
}

fn compare(stored: &str, fresh: &str) -> Result<Option<String>> {
    let header = stored.trim_start().lines().next().unwrap_or_default().trim_end();
    let versions = header.strip_prefix(HEADER).and_then(|rest| rest.split_once(", grader "));
    if let Some(format) = versions.and_then(|(format, _)| format.trim().parse().ok()) {
        json::check_format(format, FORMAT)?;
    }
    let numbers =
        |version: &str| version.split('.').map(|n| n.parse().ok()).collect::<Option<Vec<u32>>>();
    let is_older =
        versions.is_some_and(|(_, v)| numbers(v).is_some_and(|v| Some(v) < numbers(VERSION)));
    // Editors add and strip blank lines and trailing spaces; neither changes what a report says.
    let telling = |text: &str| -> String {
        let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
        let lines = lines.skip(is_older.into()).take_while(|line| !is_older || *line != RULE);
        lines.map(|line| format!("{line}\n")).collect()
    };
    let (stored, mut fresh) = (telling(stored), telling(fresh));
    if is_older {
        fresh = without_new_diagnoses(&fresh, &stored);
    }
    Ok((stored != fresh).then(|| {
        format!(
            "The report has changed (- stored, + now). If that is right, {UPDATE}.\n{}",
            diff(&stored, &fresh, 2)
        )
    }))
}
