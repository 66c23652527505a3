//! Keeps the model solution and the hidden checks out of what students get.
//!
//! A provided file that only hidden checks use is left out. Code that they share with the visible
//! checks, such as `judge.py`, is cut down to what those need. The model then has to pass what is
//! left, and if it does not, the visible checks depend on a secret and nothing is exported.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;

use super::packages;
use crate::base::{Error, Result, Value, text};
use crate::games;
use crate::judge::language::Host;
use crate::judge::program::Program;
use crate::judge::results::{Standing, Status};
use crate::judge::{self, Context, instructor};
use crate::languages::python::tool::Tool;
use crate::machine::Grader;
use crate::spec::{Exercise, JUDGE, Memory, SPEC};

const PRUNER: Tool = Tool(&[("prune", include_str!("prune.py"))]);

/// By path in the student's copy.
pub type Files = BTreeMap<String, Vec<u8>>;

/// A student's copy of the exercise.
pub fn student_copy(grader: &Grader) -> Result<Files> {
    let whole = Files::from_iter(judge::handout(grader)?);
    let mut files = whole.clone();
    prune_shared_code(grader, &mut files)?;
    remove_provided(&grader.context.exercise, &mut files)?;
    if files != whole || files.contains_key(JUDGE) {
        let left_out = whole.keys().filter(|name| !files.contains_key(*name));
        verify(grader, &files, &Vec::from_iter(left_out.map(String::as_str)))?;
    }
    let packages = packages::zipped(grader.test_packages(), grader.python())?;
    files.extend(packages.map(|file| (file.path, file.bytes)));
    Ok(files)
}

/// The files that no student may have: the model, and those that only hidden checks read.
pub fn secret_files(exercise: &Exercise) -> Result<Files> {
    let visible = files_of_checks(exercise, false)?;
    let mut files = files_of_checks(exercise, true)?;
    files.retain(|name, _| !visible.contains_key(name));
    let others = exercise.models_other_files()?.into_iter().map(|(_, path)| path);
    for model in exercise.solution().into_iter().chain(others) {
        files.insert(model.clone(), exercise.folder.bytes(&model)?);
    }
    Ok(files)
}

fn files_of_checks(exercise: &Exercise, hidden: bool) -> Result<Files> {
    let mut files = Files::new();
    for check in exercise.spec.checks.iter().filter(|check| check.hidden == hidden) {
        for name in exercise.files_of(check)? {
            files.insert(name.clone(), exercise.folder.bytes(&name)?);
        }
    }
    Ok(files)
}

/// The tables of the hidden or of the visible checks, as the spec has them.
fn tables(exercise: &Exercise, hidden: bool) -> Vec<toml::Value> {
    let spec = exercise.text.parse::<toml::Table>().unwrap_or_default();
    let tables = spec.get("check").and_then(toml::Value::as_array).into_iter().flatten();
    let own = tables.zip(&exercise.spec.checks).filter(|(_, check)| check.hidden == hidden);
    own.map(|(table, _)| table.clone()).collect()
}

/// What the hidden checks say, in the spec and in their own files.
fn hidden_text(exercise: &Exercise) -> Result<String> {
    let mut files = secret_files(exercise)?;
    files.retain(|name, _| Some(name) != exercise.solution().as_ref());
    let texts = files.values().map(|bytes| text::decode(bytes));
    Ok(texts.chain([json!(tables(exercise, true)).to_string()]).collect::<Vec<_>>().join("\n"))
}

/// The text of the model, the starter and the task, which tell what a program may use.
fn program_text(exercise: &Exercise) -> Result<String> {
    let mut names = exercise.folder.list("")?;
    names.retain(|name| name.to_lowercase().starts_with("task."));
    names.extend(exercise.solution().into_iter().chain(exercise.starter()));
    names.iter().map(|name| Ok(exercise.folder.text(name)? + "\n")).collect()
}

/// Whether some part of `path` is named in the `hidden` text, and not in the `public` one.
fn is_only_named_in(path: &str, hidden: &str, public: &str) -> bool {
    let is_named = |stem: &str, text: &str| {
        let is_edge = |c: Option<char>| c.is_none_or(|c| !c.is_alphanumeric() && c != '_');
        text.match_indices(stem).any(|(at, _)| {
            is_edge(text[..at].chars().next_back())
                && is_edge(text[at + stem.len()..].chars().next())
        })
    };
    let mut stems =
        path.split('/').filter_map(|part| part.split('.').find(|stem| !stem.is_empty()));
    stems.any(|stem| is_named(stem, hidden) && !is_named(stem, public))
}

/// Takes the provided files that are secret, or that only hidden checks use, out of `files`.
pub fn remove_provided(exercise: &Exercise, files: &mut Files) -> Result<()> {
    let (secrets, mut hidden) = (secret_files(exercise)?, hidden_text(exercise)?);
    let mut public = program_text(exercise)? + &json!(tables(exercise, false)).to_string();
    let provides = &exercise.spec.provides;
    for (name, bytes) in files.iter().filter(|(name, _)| name.ends_with(".py")) {
        // What was cut from a shared file is hidden, and what is left of it is not.
        hidden += &exercise.folder.text(name).unwrap_or_default();
        if !secrets.contains_key(name) {
            public += &text::decode(bytes);
        }
    }
    let visible = files_of_checks(exercise, false)?.into_iter();
    public.extend(visible.filter(|file| !file.0.ends_with(".py")).map(|f| text::decode(&f.1)));
    let model = exercise.solution().and_then(|name| secrets.get(&name));
    let is_secret = |name: &&String| {
        secrets.contains_key(*name)
            || model.is_some() && files.get(*name) == model
            || is_only_named_in(name, &hidden, &public)
    };
    let (removed, kept): (Vec<&String>, Vec<&String>) = provides.iter().partition(is_secret);
    if let Some(spec) = files.get_mut(SPEC).filter(|_| !removed.is_empty()) {
        *spec = with_key(spec, "provides", kept.into_iter().cloned().collect::<Vec<_>>())?;
    }
    files.retain(|name, _| !removed.contains(&name));
    Ok(())
}

/// The text of `spec` with another value for one key.
pub fn with_key(spec: &[u8], key: &str, value: impl Into<toml::Value>) -> Result<Vec<u8>> {
    let parsed = toml::from_slice::<toml::Table>(spec);
    let mut spec = parsed.map_err(|error| Error::new(error.to_string()))?;
    spec.insert(key.to_owned(), value.into());
    Ok(spec.to_string().into())
}

#[derive(Deserialize)]
struct Pruned {
    files: BTreeMap<String, String>,
    secret: Option<String>,
}

fn prune_shared_code(grader: &Grader, files: &mut Files) -> Result<()> {
    let exercise = &grader.context.exercise;
    let (secrets, programs) = (secret_files(exercise)?, program_text(exercise)?);
    let has_hidden = exercise.spec.checks.iter().any(|check| check.hidden);
    let hidden = hidden_text(exercise)?;
    let is_shared = |name: &str| {
        let is_helper_of_tests = name.ends_with(".py")
            && exercise.spec.provides.iter().any(|provided| provided == name)
            && is_only_named_in(name, &hidden, &programs);
        name == JUDGE || has_hidden && name.ends_with("conftest.py") || is_helper_of_tests
    };
    let (shared, others): (BTreeMap<_, _>, BTreeMap<_, _>) = (files.iter())
        .filter(|(name, _)| !secrets.contains_key(*name))
        .map(|(name, bytes)| (name.clone(), text::decode(bytes)))
        .partition(|(name, _)| is_shared(name));
    if shared.is_empty() {
        return Ok(());
    }
    let named = |key: &str, hidden: bool| -> BTreeSet<String> {
        let tables = tables(exercise, hidden);
        tables.iter().filter_map(|table| Some(table.get(key)?.as_str()?.to_owned())).collect()
    };
    let read_by_checks = files_of_checks(exercise, false)?;
    let visible = others.into_iter().filter(|(name, _)| {
        read_by_checks.contains_key(name) || name.ends_with(".py") && *name != exercise.file()
    });
    let order = json!({
        "shared": shared,
        "visible": Vec::from_iter(visible.map(|(_, text)| text).chain(named("accept", false)).chain(named("player", false))),
        "hidden": Vec::from_iter(secrets.values().map(|bytes| text::decode(bytes))),
        "generators": &named("generate", true) - &named("generate", false),
    });
    let names = Vec::from_iter(shared.into_keys()).join(" and ");
    let host = Host { runner: &mut grader.runner()?, files: &Program::default(), seed: 0 };
    let answer = PRUNER.ask(host, "prune", vec![Value::Str(order.to_string())])?;
    let answer = answer
        .map_err(|stop| Error::new(format!("reading {names} {}", instructor::in_english(&stop))))?;
    let pruned =
        if let Value::Str(json) = &answer { serde_json::from_str(json).ok() } else { None };
    let pruned: Pruned =
        pruned.ok_or_else(|| Error::new(format!("{names} is too large to export")))?;
    if let Some(secret) = pruned.secret {
        let cause = format!(
            "in {names}, the visible checks need code that names `{secret}` of a hidden one"
        );
        let help =
            "give the hidden checks functions of their own, or a folder with its own conftest.py";
        return Err(exercise.blame("check", Error::new(cause).help(help)));
    }
    files.extend(pruned.files.into_iter().map(|(name, text)| (name, text.into_bytes())));
    Ok(())
}

/// Fails unless the model solution passes the copy, from which the files `left_out` were taken.
fn verify(grader: &Grader, files: &Files, left_out: &[&str]) -> Result<()> {
    let exercise = &grader.context.exercise;
    let Some(model) = exercise.solution() else { return Ok(()) };
    let files = files.iter().map(|(name, bytes)| (name.clone(), bytes.clone().into())).collect();
    let copy = games::open(Arc::new(Memory { name: exercise.name.clone(), files }))?;
    let context = Context { exercise: copy, ..grader.context.clone() };
    let mut runner = grader.runner()?;
    let mut program = grader.context.program(&model)?;
    program.helpers.retain(|(name, _)| !exercise.spec.provides.contains(name));
    let graded =
        games::plan(context, &mut runner).and_then(|plan| plan.grade(&mut runner, &program));
    let failing = match graded {
        Ok(graded) if graded.status != Standing::Ungraded => {
            let Some(verdict) = graded.checks.iter().find(|v| v.status != Status::Pass) else {
                return Ok(());
            };
            format!("the check `{}` does", verdict.id)
        }
        _ => "the visible checks do".to_owned(),
    };
    let secrets = match left_out {
        [] => "the model solution and the code of hidden checks".to_owned(),
        _ => left_out.join(", "),
    };
    let cause = format!("{failing} not work without {secrets}, which students must not get");
    let help = "let it do without that, or add `hidden = true` to it";
    Err(exercise.blame("check", Error::new(cause).help(help)))
}
