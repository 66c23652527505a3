//! `course.toml`, read and validated, with its exercises opened.

mod assignment;
mod rules;
mod written;

use std::path::{Path, PathBuf};

pub use self::assignment::{Assignment, KEYWORDS};
pub use self::written::{Band, Counts, Missing, Written};
use super::clock::Clock;
use crate::base::{Error, MIB, Result};
use crate::disk::files::{self, in_any_case};
use crate::spec::{Wanted, source};

pub const FILE: &str = "course.toml";
const FORMAT: u32 = 1;
const OVERRIDES: &str = "overrides.csv";

#[derive(Debug)]
pub struct Course {
    pub written: Written,
    pub clock: Clock,
    /// The zone of times in downloads and sheets that name none.
    pub download_clock: Clock,
    pub roster: PathBuf,
    pub overrides: PathBuf,
    /// The highest first.
    pub scale: Vec<Band>,
    pub assignments: Vec<Assignment>,
    pub file: SourceFile,
}

/// The file itself, for paths that start from it and errors that point into it.
#[derive(Debug)]
pub struct SourceFile {
    path: PathBuf,
    text: String,
}

impl SourceFile {
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Like [`Self::folder`], but the working folder is `.` and not an empty path.
    pub fn listable_folder(&self) -> PathBuf {
        Path::new(".").join(self.folder())
    }

    /// A path as the file writes it, which may be with the slashes of Windows.
    fn resolve(&self, path: &str) -> PathBuf {
        self.folder().join(path.trim().replace('\\', "/"))
    }

    /// Points `error` at a key, given as a dotted path such as `assignment.0.weight`.
    pub fn blame(&self, key: &str, error: Error) -> Error {
        error.at(&self.text, source::span(&self.text, key)).in_file(&self.path)
    }

    fn refuse<T>(&self, key: &str, cause: &str, help: &str) -> Result<T> {
        Err(self.blame(key, Error::new(cause).help(help)))
    }
}

impl Course {
    /// What each exercise of `assignment` looks for in its download.
    pub fn wanted(&self, assignment: &Assignment) -> Vec<Wanted> {
        let all = self.assignments.iter().flat_map(|other| &other.exercises);
        Wanted::together(&assignment.exercises, all)
    }

    /// `path` is a course's file, or its folder.
    pub fn load(path: &Path) -> Result<Self> {
        let path = locate(path)?;
        let file = SourceFile { text: files::read_text(&path, MIB)?, path };
        let written: Written =
            source::parse(&file.text, FORMAT).map_err(|error| error.in_file(&file.path))?;
        let zone = |key: &str, name: &Option<String>| {
            name.as_deref().map(Clock::named).transpose().map_err(|error| file.blame(key, error))
        };
        let clock = zone("timezone", &written.timezone)?.unwrap_or_default();
        let download_clock = zone("download_timezone", &written.download_timezone)?;
        let mut assignments: Vec<Assignment> = Vec::new();
        for index in 0..written.assignments.len() {
            let new = Assignment::read(&file, &written, index, &clock)?;
            if assignments.iter().any(|known| known.id.to_lowercase() == new.id.to_lowercase()) {
                let key = format!("assignment.{index}.id");
                return file.refuse(&key, "an earlier assignment has this id", "give each its own");
            }
            assignments.push(new);
        }
        if assignments.iter().all(|assignment| assignment.weight == 0.0) {
            let cause = "no assignment has any weight, so there is no grade to give";
            return file.refuse("assignment", cause, "add an [[assignment]] with a `weight`");
        } else if written.drop_lowest >= assignments.len() {
            let cause = "this would drop every assignment";
            let help = "list the assignments that are still to come";
            return file.refuse("drop_lowest", cause, help);
        }
        let overrides = file.resolve(written.overrides.as_deref().unwrap_or(OVERRIDES));
        if written.overrides.is_some() && !files::exists(&overrides) {
            return file.refuse("overrides", "there is no such file", "check its spelling");
        }
        Ok(Self {
            download_clock: download_clock.unwrap_or_else(|| clock.clone()),
            roster: file.resolve(&written.roster),
            scale: scale(&file, written.scale.clone())?,
            overrides: in_any_case(overrides),
            written,
            clock,
            assignments,
            file,
        })
    }
}

fn locate(path: &Path) -> Result<PathBuf> {
    if !files::is_dir(path) {
        return Ok(path.to_owned());
    }
    let file = in_any_case(if path == Path::new(".") { FILE.into() } else { path.join(FILE) });
    if files::exists(&file) {
        return Ok(file);
    }
    let help = "give the course's folder, or make one with `grader new FOLDER --kind course`";
    Err(Error::new(format!("this folder has no {FILE}")).in_file(path).help(help))
}

fn scale(file: &SourceFile, mut bands: Vec<Band>) -> Result<Vec<Band>> {
    for (at, band) in bands.iter().enumerate() {
        let is_taken = bands[..at].iter().any(|other| other.from == band.from);
        if is_taken || !(0.0..=100.0).contains(&band.from) {
            let help = "give each mark a percentage of its own, from 0 to 100";
            return file.refuse(&format!("scale.{at}.from"), "no mark can start here", help);
        }
    }
    bands.sort_by(|a, b| b.from.total_cmp(&a.from));
    match bands.last() {
        Some(lowest) if lowest.from > 0.0 => {
            file.refuse("scale", "the lowest grades have no mark", "add a mark with `from = 0`")
        }
        _ => Ok(bands),
    }
}
