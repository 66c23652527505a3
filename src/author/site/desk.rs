//! The desk's static files: the instructor's page, and the exercises that it offers.

use super::pages::Pages;
use super::{Kit, languages, script, with_kit};
use crate::author::export::{File, packages};
use crate::base::Result;
use crate::base::words::{FALLBACK, Words};
use crate::disk::{built_in, contents};
use crate::machine::Python;
use crate::spec::{Content, Exercise};

/// What an exercise that is opened in the page may need for its tests.
const TEST_PACKAGES: [&str; 2] = ["pytest", "gradescope-utils"];

/// Every file of a desk that holds `exercises` whole, with their models and their hidden checks.
pub fn build(
    exercises: &[Exercise],
    (kit, python): (&Kit, &Python),
    language: Option<&str>,
    edition: Option<&str>,
) -> Result<Vec<File>> {
    let languages = languages([language.unwrap_or(FALLBACK)]);
    let catalogues = languages.iter().map(|language| Words::new(language, &[]));
    let catalogues = catalogues.collect::<Result<Vec<_>>>()?;
    let page = |words| Pages { units: &[], catalogues: &catalogues, words, kit, edition }.desk();
    let mut files = catalogues.iter().map(page).collect::<Result<Vec<_>>>()?;
    files.push(held(exercises, &languages, python)?);
    with_kit(files, kit, |name| {
        !["page.", "worker.", "harness."].iter().any(|own| name.starts_with(own))
    })
}

/// The files that the page treats as built in.
fn held(exercises: &[Exercise], languages: &[String], python: &Python) -> Result<File> {
    let fixtures = built_in::within(&built_in::FIXTURES).into_iter();
    let mut files =
        Vec::from_iter(fixtures.map(|(name, bytes)| File::data(format!("fixtures/{name}"), bytes)));
    for exercise in exercises {
        for File { path, bytes, .. } in contents::self_contained(exercise, languages)? {
            files.push(File::data(format!("exercises/{}/{path}", exercise.name), bytes));
        }
    }
    files.extend(packages::zipped(TEST_PACKAGES.map(String::from).into(), python)?);
    let files =
        files.into_iter().map(|it| (format!("/built-in/{}", it.path), Content::from(it.bytes)));
    script("exercises.js", &Vec::from_iter(files))
}
