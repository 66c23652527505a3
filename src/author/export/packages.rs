//! The Python packages that an exercise's tests need, packed to go with a copy of it.
//!
//! They are taken from the instructor's Python, so students get the runner that grades them.

use std::path::{Path, PathBuf};

use super::{File, zip};
use crate::base::{MIB, Result};
use crate::disk::files;
use crate::machine::Python;
use crate::spec::TEST_PACKAGES;

/// What pytest imports. It needs the last three only before Python 3.11.
const PYTEST_NEEDS: [&str; 7] = [
    "iniconfig",
    "packaging",
    "pluggy",
    "pygments",
    "exceptiongroup",
    "tomli",
    "typing_extensions",
];

/// A zip for Python to import from, unless none of these packages is installed.
pub fn zipped(mut names: Vec<String>, python: &Python) -> Result<Option<File>> {
    if names.iter().any(|name| name == "pytest") {
        names.extend(PYTEST_NEEDS.map(String::from));
    }
    let python = python.for_tests();
    let installed: Vec<PathBuf> =
        python.path().iter().flat_map(|folder| files::list(folder)).flatten().collect();
    let mut contents = Vec::new();
    for name in names {
        let start = name.replace('-', "_") + "-";
        let is_its = |path: &&PathBuf| {
            let own = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            own.starts_with(&start) && own.ends_with(".dist-info")
        };
        contents.extend(installed.iter().find(is_its).map_or(Ok(Vec::new()), |about| read(about))?);
    }
    let packed = (!contents.is_empty()).then(|| zip(&contents)).transpose()?;
    Ok(packed.map(|bytes| File::data(TEST_PACKAGES, bytes)))
}

/// The source and the licence of the package that the folder `about` describes.
fn read(about: &Path) -> Result<Vec<File>> {
    let record = files::read_text(&about.join("RECORD"), MIB)?;
    let paths = record.lines().filter_map(|line| line.split(',').next());
    let is_wanted = |path: &&str| {
        !path.starts_with("..") && (path.ends_with(".py") || path.to_lowercase().contains("/licen"))
    };
    let file =
        |path: &str| Ok(File::data(path, files::read(&about.with_file_name(path), 16 * MIB)?));
    paths.filter(is_wanted).map(file).collect()
}
