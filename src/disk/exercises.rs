//! Exercises by what a command line calls them, and their folders on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::built_in;
use super::files::{self, is_clutter};
use crate::base::{Error, MIB, Result};
use crate::games;
use crate::spec::{Exercise, Files, Folder, SPEC};

/// The largest file of an exercise.
const LARGEST: u64 = 32 * MIB;

/// How far below a path exercises are looked for.
const DEEPEST: usize = 8;

#[derive(Debug)]
struct OnDisk(PathBuf);

pub fn folder(path: &Path) -> Folder {
    Arc::new(OnDisk(path.to_owned()))
}

/// The exercise at a path, or the built-in one of that name.
pub fn load(name_or_path: &Path) -> Result<Exercise> {
    games::open(named(name_or_path)?)
}

pub fn built_in() -> Result<Vec<Exercise>> {
    built_in::folders().into_iter().map(games::open).collect()
}

/// The exercises that an argument means: one, a folder of them, or a built-in group.
pub fn all(path: &Path) -> Result<Vec<Exercise>> {
    let folders = named(path).map(|folder| vec![folder]).or_else(|error| {
        let mut folders = if files::is_dir(path) { below(path)? } else { Vec::new() };
        if folders.is_empty() {
            let group = path.to_string_lossy();
            folders.extend(built_in::folders().into_iter().filter(|f| is_in(&f.name(), &group)));
        }
        if folders.is_empty() { Err(error) } else { Ok(folders) }
    })?;
    folders.into_iter().map(games::open).collect()
}

/// Whether the exercise `name` is `group`, or is in it.
pub fn is_in(name: &str, group: &str) -> bool {
    !group.is_empty() && Path::new(name).starts_with(group.to_lowercase())
}

/// The exercise that an argument means: a folder, its spec or a built-in name.
fn named(path: &Path) -> Result<Folder> {
    let is_spec = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(SPEC));
    let above = if is_spec { path.parent().unwrap_or(path) } else { path };
    let on_disk = folder(if above.as_os_str().is_empty() { Path::new(".") } else { above });
    if on_disk.has(SPEC) {
        return Ok(on_disk);
    }
    let typed = path.to_string_lossy().to_lowercase();
    let (typed, all) = (typed.trim_end_matches('/'), built_in::folders());
    if let Some(found) = all.iter().find(|folder| folder.name() == typed) {
        return Ok(found.clone());
    }
    let names: Vec<String> = all.iter().map(|folder| folder.name()).collect();
    Err(if files::exists(path) {
        Error::new(format!("this is not an exercise, which is a folder that holds {SPEC}"))
            .help("give the exercise first, then the submissions; `grader list` shows them")
    } else {
        Error::new("there is no such folder or built-in exercise").suggest(typed, &names)
    }
    .in_file(path))
}

/// Every exercise at or below `path`, sorted.
pub fn below(path: &Path) -> Result<Vec<Folder>> {
    if !files::is_dir(path) {
        return Ok(vec![named(path)?]);
    }
    let (mut found, mut pending) = (Vec::new(), vec![(path.to_owned(), 0)]);
    while let Some((path, depth)) = pending.pop() {
        let here = folder(&path);
        if here.has(SPEC) {
            found.push(here);
        } else if depth < DEEPEST {
            let inner = files::list(&path)?.into_iter().rev();
            let inner = inner.filter(|path| files::is_dir(path) && !is_clutter(path));
            pending.extend(inner.map(|path| (path, depth + 1)));
        }
    }
    Ok(found)
}

impl OnDisk {
    fn canonical(&self) -> PathBuf {
        self.0.canonicalize().unwrap_or_else(|_| self.0.clone())
    }
}

impl Files for OnDisk {
    /// Its path below the nearest `exercises` folder, or else its own name.
    fn name(&self) -> String {
        let path = self.canonical();
        let top = path.ancestors().skip(1).take(4).find(|above| above.ends_with("exercises"));
        let below = path.strip_prefix(top.or(path.parent()).unwrap_or(&path));
        below.unwrap_or(&path).to_string_lossy().into_owned()
    }

    fn path(&self, file: &str) -> PathBuf {
        files::in_any_case(self.0.join(file))
    }

    fn has(&self, file: &str) -> bool {
        files::is_file(&self.path(file))
    }

    fn bytes(&self, file: &str) -> Result<Vec<u8>> {
        files::read(&self.path(file), LARGEST)
    }

    fn list(&self, subfolder: &str) -> Result<Vec<String>> {
        let inner = self.path(subfolder);
        let mut paths = if files::is_dir(&inner) { files::list(&inner)? } else { Vec::new() };
        paths.retain(|path| files::is_file(path) && !is_clutter(path));
        let names = paths.iter().filter_map(|path| path.file_name());
        Ok(names.map(|name| Path::new(subfolder).join(name).display().to_string()).collect())
    }

    fn all_below(&self, subfolder: &str) -> Result<Vec<String>> {
        let (mut all, inner) = (self.list(subfolder)?, self.path(subfolder));
        for path in if files::is_dir(&inner) { files::list(&inner)? } else { Vec::new() } {
            // A link to a folder could lead in a circle.
            if files::is_dir(&path) && !path.is_symlink() && !is_clutter(&path) {
                let name = path.file_name().unwrap_or_default().display();
                all.extend(self.all_below(&format!("{subfolder}/{name}"))?);
            }
        }
        all.sort();
        Ok(all)
    }

    /// It is looked for in each `fixtures` folder from here up, and among the built-in ones.
    fn shared(&self, name: &str) -> Result<Option<(PathBuf, Vec<u8>)>> {
        let folder = self.canonical();
        let mut paths = folder.ancestors().map(|above| above.join("fixtures").join(name));
        if let Some(path) = paths.find(|path| files::is_file(path)) {
            let here = std::env::current_dir().unwrap_or_default();
            let shown = path.strip_prefix(here).unwrap_or(&path).to_owned();
            return Ok(Some((shown, files::read(&path, LARGEST)?)));
        }
        Ok(built_in::fixture(name).map(|bytes| (Path::new("fixtures").join(name), bytes)))
    }

    fn on_disk(&self) -> Option<&Path> {
        Some(&self.0)
    }
}
