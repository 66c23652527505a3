//! Results kept by content, in a folder that may be thrown away at any time.
//!
//! Each result is a file of its own, written whole as soon as the submission is graded. It starts
//! with a checksum, so that a damaged one is graded again.

use std::path::{Path, PathBuf};

use super::key;
use crate::base::{Error, MIB, Result};
use crate::class::grading::AMBIGUOUS;
use crate::disk::files;
use crate::judge::console::OTHER_WORDING;
use crate::judge::results::{Graded, Problem, Standing};

pub struct Store {
    pub folder: PathBuf,
}

pub struct Damaged;

impl Store {
    /// The store of the course in this folder.
    pub fn of(course: &Path) -> Self {
        Self { folder: course.join(".grader") }
    }

    /// The file for the result of a `submission` under some `settings`.
    pub fn name(settings: &str, submission: &str) -> String {
        key::of([settings, submission]) + ".result"
    }

    /// The result in the file `name`, if there is one.
    pub fn get(&self, name: &str) -> Result<Option<Graded>, Damaged> {
        let path = self.folder.join(name);
        if !files::exists(&path) && !path.is_symlink() {
            return Ok(None);
        }
        let is_plain = files::is_file(&path) && !path.is_symlink();
        let text = is_plain.then(|| files::read_text(&path, 256 * MIB).ok()).flatten();
        let parts = text.as_ref().and_then(|text| text.split_once(' '));
        let json = parts.filter(|(sum, json)| *sum == checksum(name, json));
        json.and_then(|(_, json)| serde_json::from_str(json).ok()).map(Some).ok_or(Damaged)
    }

    /// Keeps `graded` for later runs, unless the machine may do better next time.
    pub fn put(&self, name: &str, graded: &Graded) -> Result<()> {
        let is_doubt = |problem: &Problem| [AMBIGUOUS, OTHER_WORDING].contains(&&*problem.id);
        if graded.status == Standing::Ungraded && !graded.problem.as_ref().is_some_and(is_doubt) {
            return Ok(());
        }
        let json = serde_json::to_string(graded).map_err(|error| Error::new(error.to_string()))?;
        files::write(&self.folder.join(name), format!("{} {json}", checksum(name, &json)))
    }
}

/// It covers the name too, so that a result is void under any other.
fn checksum(name: &str, json: &str) -> String {
    key::of([name, json])
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_result_cut_at_any_byte_is_damaged_and_costs_no_other() {
        let course = tempfile::tempdir().unwrap();
        let (store, graded) = (Store::of(course.path()), Graded::default());
        store.put("a", &graded).and_then(|()| store.put("b", &graded)).unwrap();
        let whole = fs::read(store.folder.join("a")).unwrap();
        for end in 0..whole.len() {
            fs::write(store.folder.join("a"), &whole[..end]).unwrap();
            assert!(store.get("a").is_err());
            store.put("a", &graded).unwrap();
            assert!(["a", "b"].iter().all(|key| store.get(key).ok() == Some(Some(graded.clone()))));
        }
    }
}
