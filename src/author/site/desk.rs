//! The desk's static files: the instructor's page, and the exercises that it offers.

use minijinja::value::{Serde, Value};
use minijinja::{Environment, context};
use serde_json::json;

use super::{Kit, pages, with_kit};
use crate::author::export::{File, packages};
use crate::base::words::{self, FALLBACK, LOCALES, Words, say};
use crate::base::{Error, Result};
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
    let mut languages = Vec::from_iter(LOCALES.dirs().map(|it| it.path().display().to_string()));
    let main = words::code(language.unwrap_or(FALLBACK));
    languages.retain(|other| *other != main);
    languages.insert(0, main);
    let catalogues = languages.iter().map(|language| Words::new(language, &[]));
    let catalogues = catalogues.collect::<Result<Vec<_>>>()?;
    let pages = catalogues.iter().map(|words| page(words, &catalogues, kit, edition));
    let mut files = pages.collect::<Result<Vec<_>>>()?;
    files.push(held(exercises, &languages, python)?);
    with_kit(files, kit, |name| {
        !["page.", "worker.", "harness."].iter().any(|own| name.starts_with(own))
    })
}

/// What the page has for built-in. web/src/page/kit.ts says why this is a script.
fn held(exercises: &[Exercise], languages: &[String], python: &Python) -> Result<File> {
    let fixtures = built_in::within(&built_in::FIXTURES).into_iter();
    let mut files =
        Vec::from_iter(fixtures.map(|(name, bytes)| File::data(format!("fixtures/{name}"), bytes)));
    for exercise in exercises {
        let inside = |file: File| File {
            path: format!("exercises/{}/{}", exercise.name, file.path),
            ..file
        };
        files.extend(contents::self_contained(exercise, languages)?.into_iter().map(inside));
    }
    files.extend(packages::zipped(TEST_PACKAGES.map(String::from).into(), python)?);
    let files =
        files.into_iter().map(|it| (format!("/built-in/{}", it.path), Content::from(it.bytes)));
    let json = json!(Vec::from_iter(files));
    Ok(File::data("exercises.js", format!("document.currentScript.content = {json};\n")))
}

fn page(words: &Words, all: &[Words], kit: &Kit, edition: Option<&str>) -> Result<File> {
    let address = |words: &Words| match words.language() {
        main if main == all[0].language() => "index.html".to_owned(),
        language => format!("index.{language}.html"),
    };
    let link = |other: &Words| json!({ "code": other.language(), "href": address(other), "name": pages::name(other) });
    let language = words.language();
    let others = all.iter().filter(|other| other.language() != language);
    let values = context! {
        language,
        kit => Value::from_safe_string(kit.folder.clone()),
        cell => Value::from_safe_string(kit.text("desk-cell.txt")?),
        data => Serde(json!({ "language": language, "kit": kit.folder, "words": words.under("desk.page."), "edition": edition })),
        languages => Serde(Vec::from_iter(others.map(link))),
    };
    let (mut templates, catalogue) = (Environment::new(), words.clone());
    templates.add_function("say", move |key: &str| say!(catalogue, key));
    let html = templates.render_named_str("desk.html", include_str!("desk.html"), values);
    let html = html.map_err(|error| Error::new(format!("cannot make the page: {error}")))?;
    Ok(File::data(address(words), html + "\n"))
}
