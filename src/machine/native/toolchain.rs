//! Finds the real program behind a command's name, and the files that it needs to read.
//!
//! What is on the `PATH` is often a link or a version manager's stand-in, which needs the home
//! folder and the environment. Neither is in the sandbox, so the question is settled outside it.

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use crate::base::{Error, Result};
use crate::disk::files;

/// The parts of an installation that a tool reads. Others, such as `etc` or `src`, stay closed.
const PARTS: [&str; 9] =
    ["bin", "lib", "lib64", "libexec", "include", "conf", "release", "share/nodejs", "share/perl"];

/// Installations that any tool may lean on, for a linker, a shell or headers.
const SYSTEM: [&str; 3] = ["/", "/usr", "/usr/local"];

#[derive(Clone, Debug)]
pub struct Tool {
    pub path: PathBuf,
    pub readable: Vec<PathBuf>,
}

pub fn find(name: &str) -> Result<Tool> {
    static FOUND: Mutex<BTreeMap<String, Tool>> = Mutex::new(BTreeMap::new());
    let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
    match found.get(name) {
        Some(tool) => Ok(tool.clone()),
        None => Ok(found.entry(name.to_owned()).or_insert(search(name)?).clone()),
    }
}

fn search(name: &str) -> Result<Tool> {
    let found = on_path(name).ok_or_else(|| {
        Error::new(format!("`{name}` is not installed on this machine"))
            .help("install it, or put it on the PATH; no student loses points for this")
    })?;
    let found = ask(name, &found).filter(|path| is_program(path)).unwrap_or(found);
    let real =
        found.canonicalize().map_err(|error| Error::io("follow the link", &found, &error))?;
    // A program with many names, such as clang or busybox, needs to be called by the right one.
    let path = if real.file_name() == found.file_name() { real.clone() } else { found };
    let above =
        real.ancestors().nth(2).filter(|_| real.parent().is_some_and(|p| p.ends_with("bin")));
    let mut readable = vec![real.clone()];
    for root in SYSTEM.iter().map(Path::new).chain(above) {
        readable.extend(PARTS.map(|part| root.join(part)));
        // A cross or conda compiler keeps its headers in a folder named after the target.
        readable.extend(named(root, |name| name.contains("-linux-")));
    }
    // Distributions move Java's settings out of its installation.
    readable.extend(named(Path::new("/etc"), |name| {
        name.starts_with("java") || name == "crypto-policies"
    }));
    readable.retain(|path| path.exists());
    Ok(Tool { path, readable })
}

fn named(folder: &Path, wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let mut paths = files::list(folder).unwrap_or_default();
    paths.retain(|path| {
        path.is_dir() && path.file_name().is_some_and(|name| wanted(&name.to_string_lossy()))
    });
    paths
}

fn on_path(name: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    // A relative entry could find a student's file, which would then be asked outside the sandbox.
    let folders = std::env::split_paths(&path).filter(|folder| folder.is_absolute());
    let mut places = folders.map(|folder| folder.join(name)).chain([PathBuf::from(name)]);
    places.find(|path| path.is_absolute() && is_program(path))
}

fn is_program(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// Asks a tool where it really is. This sees through rustup, asdf, Volta, jEnv and their like.
fn ask(name: &str, found: &Path) -> Option<PathBuf> {
    let answer = |arguments: &[&str]| {
        let mut command = Command::new(found);
        // A version manager obeys files in the current folder, which may be a student's.
        let output = command.args(arguments).current_dir("/").stdin(Stdio::null()).output().ok()?;
        String::from_utf8([output.stdout, output.stderr].concat()).ok()
    };
    let in_java_home = |settings: String| {
        let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "))?;
        Some(Path::new(home).join("bin").join(name))
    };
    let is_beside = |other| found.canonicalize().is_ok_and(|it| it.with_file_name(other).exists());
    let is_in_jdk = || is_beside("../release");
    match name {
        "rustc" => {
            Some(Path::new(answer(&["--print", "sysroot"])?.lines().next()?).join("bin/rustc"))
        }
        "node" if !is_beside("../include/node") => {
            Some(answer(&["--print", "process.execPath"])?.lines().next()?.into())
        }
        "java" if !is_in_jdk() => in_java_home(answer(&["-XshowSettings:properties", "-version"])?),
        "javac" if !is_in_jdk() => {
            in_java_home(answer(&["-J-XshowSettings:properties", "-version"])?)
        }
        _ => None,
    }
}
