//! The part of a harness that is the same for every program. No student's file is ever near it.
//!
//! It can take longer to compile than a student's program, so it is kept in the user's cache
//! folder, which no program in the sandbox can reach. Where that fails, each run builds it once.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::harness::run_step;
use super::scratch::Listing;
use super::toolchain;
use crate::base::digest::Digest;
use crate::base::{Error, Result};
use crate::disk::files;
use crate::judge::program::harness::Kit;
use crate::machine::sandbox::{Cell, LARGEST_FILE};
use crate::report::archive::{self, File};

type Files = Vec<(String, Vec<u8>)>;

/// The files that the command of `kit` makes.
pub fn built(kit: &Kit) -> Result<Files> {
    static KITS: Mutex<BTreeMap<Kit, Files>> = Mutex::new(BTreeMap::new());
    let mut kits = KITS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(made) = kits.get(kit) {
        return Ok(made.clone());
    }
    let cache = cache_file(kit);
    let made = match cache.as_deref().and_then(load) {
        Some(made) => made,
        None => build(kit).inspect(|made| _ = cache.and_then(|path| store(&path, made)))?,
    };
    Ok(kits.entry(kit.clone()).or_insert(made).clone())
}

/// That the kit builds also shows that the compiler works, before a student is blamed.
fn build(kit: &Kit) -> Result<Files> {
    let cell = Cell::new()?;
    kit.files.iter().try_for_each(|(name, text)| cell.put(name, text.as_bytes()))?;
    if let Some(output) = run_step(&cell, &kit.command, &[])? {
        return Err(Error::new(format!("the grader's own code does not compile here:\n{output}"))
            .help(format!("check the installation of `{}`", kit.command[0])));
    }
    let is_made = |path: &&Path| kit.files.iter().all(|(name, _)| Path::new(name) != *path);
    let read = |path: &Path| {
        Ok((path.display().to_string(), files::read(&cell.folder().join(path), LARGEST_FILE)?))
    };
    Listing::of(cell.folder()).files().filter(is_made).map(read).collect()
}

/// Its name changes with the kit and with the compiler.
fn cache_file(kit: &Kit) -> Option<PathBuf> {
    let folder = |name| std::env::var_os(name).map(PathBuf::from).filter(|it| it.is_absolute());
    let cache = folder("XDG_CACHE_HOME").or_else(|| Some(folder("HOME")?.join(".cache")))?;
    let compiler = toolchain::find(kit.command.first()?).ok()?.path.canonicalize().ok()?;
    let (changed, mut digest) = (compiler.metadata().ok()?.modified().ok()?, Digest::default());
    digest.add_text(format_args!("{kit:?} {compiler:?} {changed:?}"));
    Some(cache.join(format!("grader/harness-{:016x}.zip", digest.number())))
}

fn load(path: &Path) -> Option<Files> {
    let mut archive = zip::ZipArchive::new(std::fs::File::open(path).ok()?).ok()?;
    let count = archive.len();
    let entry = |place| {
        let (mut file, mut bytes) = (archive.by_index(place).ok()?, Vec::new());
        file.read_to_end(&mut bytes).ok()?;
        Some((file.enclosed_name()?.display().to_string(), bytes))
    };
    (0..count).map(entry).collect()
}

fn store(path: &Path, made: &Files) -> Option<()> {
    let files =
        Vec::from_iter(made.iter().map(|(name, bytes)| File::data(name.clone(), bytes.clone())));
    files::write(path, archive::zip(&files).ok()?).ok()
}
