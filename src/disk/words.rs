//! A course's own messages, in a folder `locales/LANGUAGE` at or above its exercises.

use std::path::{Path, PathBuf};

use super::files;
use crate::base::words::{self, FALLBACK, Words};
use crate::base::{MIB, Result};
use crate::spec::Exercise;

/// The catalogue for `language`, with the course's messages that are nearest to `near`.
pub fn load(language: &str, near: &Path) -> Result<Words> {
    Words::new(language, &own(language, near)?)
}

/// The messages in `language`, or else in the exercise's own.
pub fn of(exercise: &Exercise, language: Option<&str>) -> Result<Words> {
    let near = exercise.folder.on_disk().unwrap_or(Path::new("."));
    match (language, &exercise.spec.language) {
        (None, Some(own)) => load(own, near).map_err(|error| exercise.blame("language", error)),
        _ => load(language.unwrap_or(FALLBACK), near),
    }
}

/// The course's files of messages, with their text.
pub fn own(language: &str, near: &Path) -> Result<Vec<(PathBuf, String)>> {
    let near = std::path::absolute(near).unwrap_or_else(|_| near.to_owned());
    let mut folders = near.ancestors().map(|up| up.join("locales").join(words::code(language)));
    let Some(folder) = folders.find(|folder| files::is_dir(folder)) else { return Ok(Vec::new()) };
    let mut paths = files::list(&folder)?;
    paths.retain(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml")));
    paths.into_iter().map(|path| Ok((path.clone(), files::read_text(&path, MIB)?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::words::say;

    #[test]
    fn a_folder_adds_a_language_with_plurals() {
        let course = tempfile::tempdir().unwrap();
        let text = "[a]\nb = { one = 'ein {what}', other = '{count} {what}er' }";
        files::write(&course.path().join("locales/de/a.toml"), text).unwrap();
        let words = load("DE", &course.path().join("exercises/x")).unwrap();
        let key = "a.b";
        assert_eq!(say!(words, key, count = 1, what = "{count}"), "ein {count}");
        assert_eq!(say!(words, key, count = 2, what = "Brett"), "2 Bretter");
        assert!(load("fr", course.path()).is_err());
    }
}
