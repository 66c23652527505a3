//! The grader as a wheel, for a handout to carry: students and their workflow install it from there.

use std::path::{Path, PathBuf};

use super::{File, zip};
use crate::base::{Error, MIB, Result};
use crate::disk::files;

/// The folder of a handout. Its name keeps it out of what a student is taken to hand in.
const FOLDER: &str = ".grader";
const NAME: &str = concat!("coursework_grader-", env!("CARGO_PKG_VERSION"));
const LARGEST: u64 = 512 * MIB;
/// What pip has added to the wheel's own files.
const ADDED: [&str; 4] = ["INSTALLER", "REQUESTED", "direct_url.json", "RECORD"];

/// The wheel at `path`, as a file of a handout.
pub fn given(path: &Path) -> Result<File> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if !name.starts_with(&format!("{NAME}-")) || !name.ends_with(".whl") {
        let error = Error::new("this is not a wheel of this version of the grader").in_file(path);
        return Err(error.help(format!("give a file called {NAME}-….whl")));
    }
    Ok(File::data(format!("{FOLDER}/{name}"), files::read(path, LARGEST)?))
}

/// The wheel that `program` was installed from, put together again, if it was.
pub fn installed(program: &Path) -> Result<Option<File>> {
    let Some(about) = program.ancestors().nth(2).and_then(metadata) else { return Ok(None) };
    let (mut contents, mut record) = (Vec::new(), String::new());
    for line in files::read_text(&about.join("RECORD"), MIB)?.lines() {
        let (path, hash) = line.split_once(',').unwrap_or_default();
        let own = path.strip_prefix(&format!("{NAME}.dist-info/"));
        let file = match own {
            Some(name) if ADDED.contains(&name) => continue,
            Some(name) => File::data(path, files::read(&about.join(name), LARGEST)?),
            None if path.ends_with("bin/grader") => File::program(
                &format!("{NAME}.data/scripts/grader"),
                files::read(program, LARGEST)?,
            ),
            None => continue,
        };
        record += &format!("{},{hash}\n", file.path);
        contents.push(file);
    }
    let path = format!("{NAME}.dist-info/RECORD");
    contents.push(File::data(&path, format!("{record}{path},,\n")));
    let wheel = files::read_text(&about.join("WHEEL"), MIB)?;
    let platforms: Vec<&str> =
        wheel.lines().filter_map(|l| l.strip_prefix("Tag: py3-none-")).collect();
    let name = format!("{FOLDER}/{NAME}-py3-none-{}.whl", platforms.join("."));
    Ok(Some(File::data(name, zip(&contents)?)))
}

/// Whether GitHub's usual machine can install it.
pub fn suits_a_workflow(wheel: &File) -> bool {
    wheel.path.starts_with(FOLDER) && wheel.path.contains("linux") && wheel.path.contains("x86_64")
}

/// Where pip has noted this version's files, in the environment at `prefix`.
fn metadata(prefix: &Path) -> Option<PathBuf> {
    let pythons = files::list(&prefix.join("lib")).unwrap_or_default();
    let packages =
        pythons.iter().flat_map(|p| ["site-packages", "dist-packages"].map(|n| p.join(n)));
    let mut places =
        packages.chain([prefix.to_owned()]).map(|p| p.join(format!("{NAME}.dist-info")));
    places.find(|about| about.is_dir())
}
