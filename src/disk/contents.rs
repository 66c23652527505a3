//! Which files make up an exercise.

use std::path::PathBuf;

use itertools::Itertools;

use super::built_in;
use crate::base::Result;
use crate::judge::stored;
use crate::report::archive::File;
use crate::spec::{Check, Exercise, JUDGE, SPEC};

/// What grading reads, and nothing else that lies in the folder: the exercise's own files under
/// `exercise/`, and shared ones under `fixtures/`.
pub fn for_grading(exercise: &Exercise) -> Result<Vec<File>> {
    let (folder, spec) = (&exercise.folder, &exercise.spec);
    let mut own = [SPEC, JUDGE, stored::FILE].map(str::to_owned).to_vec();
    own.extend(spec.provides.iter().chain(named(exercise)).cloned().chain(folder.list("wrong")?));
    own.extend(exercise.solution());
    own.extend(exercise.models_other_files()?.into_iter().map(|(_, path)| path));
    for check in &spec.checks {
        own.extend(exercise.files_of(check)?);
    }
    own.retain(|name| folder.has(name));
    let file = |name: &String| Ok(File::data(format!("exercise/{name}"), folder.bytes(name)?));
    let mut files = own.iter().sorted().dedup().map(file).collect::<Result<Vec<_>>>()?;
    files.extend(fixtures(exercise)?);
    Ok(files)
}

/// One folder that grades as the exercise does, wherever it is put.
pub fn self_contained(exercise: &Exercise, languages: &[String]) -> Result<Vec<File>> {
    let mut files = for_grading(exercise)?;
    for file in &mut files {
        file.path = file.path.strip_prefix("exercise/").unwrap_or(&file.path).to_owned();
    }
    if let Some(starter) = exercise.starter() {
        files.push(File::data(&starter, exercise.folder.bytes(&starter)?));
    }
    for language in languages {
        files.extend(messages(exercise, language)?);
    }
    Ok(files)
}

/// Every file of a built-in exercise, where a checkout has it.
#[cfg(not(target_family = "wasm"))]
pub fn for_editing(exercise: &Exercise) -> Result<Vec<File>> {
    let mut files = fixtures(exercise)?;
    let name = exercise.folder.name();
    let own = built_in::files(&name).into_iter();
    files.extend(own.map(|(file, bytes)| File::data(format!("exercises/{name}/{file}"), bytes)));
    Ok(files)
}

/// The course's own wording, which a grader elsewhere would not have.
pub fn messages(exercise: &Exercise, language: &str) -> Result<Vec<File>> {
    let Some(folder) = exercise.folder.on_disk() else { return Ok(Vec::new()) };
    let file = |(path, text): (PathBuf, String)| {
        let name = path.file_name().unwrap_or_default().display();
        File::data(format!("locales/{language}/{name}"), text)
    };
    Ok(super::words::own(language, folder)?.into_iter().map(file).collect())
}

fn named(exercise: &Exercise) -> impl Iterator<Item = &String> {
    exercise.spec.checks.iter().flat_map(Check::fixtures).chain(&exercise.spec.transcripts)
}

/// The fixtures and transcripts that the spec names outside its own folder.
fn fixtures(exercise: &Exercise) -> Result<Vec<File>> {
    let names = named(exercise).filter(|name| !exercise.folder.has(name));
    let file = |name: &String| {
        Ok(File::data(format!("fixtures/{name}"), exercise.named_file("check", name)?.1))
    };
    names.sorted().dedup().map(file).collect()
}
