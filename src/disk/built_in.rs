//! The exercises and fixtures that are embedded in the binary.

use std::path::Path;
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::files::is_clutter;
use crate::spec::{Folder, Memory};

static EXERCISES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/exercises");
pub static FIXTURES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/fixtures");

/// The built-in exercises, sorted by name.
pub fn folders() -> Vec<Folder> {
    let mut folders: Vec<_> = EXERCISES.dirs().flat_map(Dir::dirs).collect();
    folders.sort_by_key(|folder| folder.path());
    let folder = |folder: &Dir| -> Folder {
        let name = folder.path().to_string_lossy().into_owned();
        let shared = within(&FIXTURES).into_iter().map(|(n, b)| (format!("fixtures/{n}"), b));
        let files = files(&name).into_iter().chain(shared).map(|(n, bytes)| (n, bytes.into()));
        Arc::new(Memory { files: files.collect(), name })
    };
    folders.into_iter().map(folder).collect()
}

/// The own files of the exercise `name`, by their path in its folder.
pub fn files(name: &str) -> Vec<(String, &'static [u8])> {
    EXERCISES.get_dir(name).map(within).unwrap_or_default()
}

pub fn fixture(name: &str) -> Option<Vec<u8>> {
    FIXTURES.get_file(name).map(|file| file.contents().to_vec())
}

/// Every file at or below `top`, by its path from there.
pub fn within(top: &'static Dir<'static>) -> Vec<(String, &'static [u8])> {
    let name = |path: &Path| path.strip_prefix(top.path()).unwrap_or(path).display().to_string();
    let (mut found, mut pending) = (Vec::new(), vec![top]);
    while let Some(folder) = pending.pop() {
        pending.extend(folder.dirs().filter(|inner| !is_clutter(inner.path())));
        let files = folder.files().filter(|file| !is_clutter(file.path()));
        found.extend(files.map(|file| (name(file.path()), file.contents())));
    }
    found
}
