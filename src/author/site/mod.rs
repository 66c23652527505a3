//! The lesson site: static files in which students read a task, write Python and have it checked.
//!
//! [`build`] makes them from a [`Unit`] for each exercise and the [`Kit`]; [`server`] shows them.

pub mod desk;
mod folder;
mod kit;
mod language;
mod markdown;
mod pages;
pub mod server;
mod task;
mod unit;

use std::path::Path;

use itertools::Itertools;

pub use self::folder::exported_files;
pub use self::kit::Kit;
use self::pages::Pages;
pub use self::unit::Unit;
use crate::author::export::File;
use crate::base::digest::Digest;
use crate::base::words::{self, FALLBACK, LOCALES};
use crate::base::{Error, Result};
use crate::disk;

/// The service worker, which must stand at the top of the site to serve all of it.
const OFFLINE: &str = "offline.js";

/// How the first line of the service worker starts, which lists every other file of its site.
const LIST: &str = "const SITE = ";

/// Every file of the site of `units`. Its `index.html` is in `language`, or else in that of the
/// first exercise.
pub fn build(
    units: &[Unit],
    kit: &Kit,
    language: Option<&str>,
    edition: Option<&str>,
) -> Result<Vec<File>> {
    let Some(first) = units.first() else {
        return Err(Error::new("none of these exercises takes Python, which is what a page runs"));
    };
    refuse_twins(units)?;
    let own = units.iter().filter_map(|unit| unit.exercise.spec.language.as_deref());
    let main = language.or(first.exercise.spec.language.as_deref()).unwrap_or(FALLBACK);
    let languages = languages([main].into_iter().chain(own));
    let near = first.exercise.folder.on_disk().unwrap_or(Path::new("."));
    let catalogues = languages.iter().map(|language| disk::words::load(language, near));
    let catalogues = catalogues.collect::<Result<Vec<_>>>()?;

    let mut files = units.iter().map(|unit| unit.parcel(&languages)).collect::<Result<Vec<_>>>()?;
    for words in &catalogues {
        let pages = Pages { units, catalogues: &catalogues, words, kit, edition };
        files.extend((units.len() > 1).then(|| pages.index()).transpose()?);
        for place in 0..units.len() {
            files.extend(pages.lesson(place)?);
        }
    }
    with_kit(files, kit, |name| !name.starts_with("desk"))
}

/// The codes of the `first` languages, and then of the other built-in ones.
fn languages<'a>(first: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let built_in = LOCALES.dirs().filter_map(|folder| folder.path().to_str());
    first.into_iter().map(words::code).chain(built_in.map(words::code)).unique().collect()
}

/// A file of data for a page. web/src/page/kit.ts says why it is a script.
fn script(name: &str, content: &impl serde::Serialize) -> Result<File> {
    let json = serde_json::to_string(content).map_err(|error| Error::new(error.to_string()))?;
    Ok(File::data(name, format!("document.currentScript.content = {json};\n")))
}

/// `files` with those of the kit that they need, and the service worker that keeps them all.
fn with_kit(mut files: Vec<File>, kit: &Kit, is_needed: fn(&str) -> bool) -> Result<Vec<File>> {
    files.sort_by(|a, b| a.path.cmp(&b.path));
    files.dedup_by(|a, b| a.path == b.path);
    let version = Digest::of(files.iter().map(|file| &file.bytes));
    let of_kit = kit.files.iter().filter(|(name, _)| name != OFFLINE && is_needed(name));
    // The kit comes first, so that no page is there before what it needs.
    files.splice(0..0, of_kit.map(|(name, bytes)| File::data(kit.folder.clone() + name, &**bytes)));
    let paths: Vec<&String> = files.iter().map(|file| &file.path).collect();
    let site =
        serde_json::json!({ "version": version.to_string(), "kit": kit.folder, "files": paths });
    files.push(File::data(OFFLINE, format!("{LIST}{site};\n{}", kit.text(OFFLINE)?)));
    Ok(files)
}

fn refuse_twins(units: &[Unit]) -> Result<()> {
    for (place, unit) in units.iter().enumerate() {
        let is_taken = units[..place].iter().any(|other| other.stem == unit.stem);
        if is_taken || unit.stem.is_empty() || (unit.stem == "index" && units.len() > 1) {
            let cause = format!("another page of the site is already called `{}`", unit.stem);
            let error = Error::new(cause).help("give the exercise a `name` of its own");
            return Err(unit.exercise.blame("name", error));
        }
    }
    Ok(())
}
