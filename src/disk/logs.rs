//! Every game in some files and folders, handed over one at a time so that none has to be kept.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, io};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::files;
use crate::base::{Error, MIB, Result};
use crate::games;
use crate::games::replay::{Entry, Log, Settings};

/// The largest log. A database of games is one file of tens of megabytes.
const LARGEST: u64 = 256 * MIB;

/// A tournament is a folder of small files, so this many are replayed at a time, on every core.
const BATCH: usize = 1024;
/// A file with more bytes or more games than this is left out of its batch, to save memory.
const MOST_BYTES: u64 = 16 * 1024;
const MOST_GAMES: usize = 4;

/// None if the machine cannot start threads.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| ThreadPoolBuilder::new().build().ok());

pub enum Found {
    Game(Box<Entry>),
    /// A file in a folder that is no log, and does not claim to be one.
    Skipped(PathBuf),
}

type Visit<'a> = &'a mut dyn FnMut(Found) -> Result<()>;

/// The path `-` is standard input.
pub fn open(path: &Path) -> Result<Log<'_>> {
    let source = if path.as_os_str() == "-" { Path::new("/dev/stdin") } else { path };
    Ok(games::log(path, files::read(source, LARGEST)?))
}

/// Visits the games of `paths` in order, and stops only if `visit` fails.
pub fn walk(paths: &[PathBuf], settings: Settings, visit: Visit) -> Result<()> {
    paths.iter().try_for_each(|path| match path.is_dir() {
        true => folder(path, settings, visit),
        false => entries(path, open(path), settings, visit),
    })
}

fn folder(path: &Path, settings: Settings, visit: Visit) -> Result<()> {
    let names = match sorted_names(path) {
        Ok(names) => names,
        Err(error) => {
            return entries(path, Err(Error::io("read the folder", path, &error)), settings, visit);
        }
    };
    for batch in names.chunks(BATCH) {
        let read = |name: &OsString| small_file(&path.join(name), settings);
        let found: Vec<_> = match &*POOL {
            Some(pool) => pool.install(|| batch.par_iter().map(read).collect()),
            None => batch.iter().map(read).collect(),
        };
        for (name, found) in batch.iter().zip(found) {
            let inner = path.join(name);
            match found {
                Some(found) => found.into_iter().try_for_each(&mut *visit)?,
                None if inner.is_dir() => folder(inner.components().as_path(), settings, visit)?,
                None => file_in_folder(&inner, open(&inner), settings, visit)?,
            }
        }
    }
    Ok(())
}

/// Leaves out what is hidden, links to folders, which may loop, and pipes, which may block.
/// A folder's name ends in a slash, so that the order is that of the whole paths.
fn sorted_names(folder: &Path) -> io::Result<Vec<OsString>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (kind, mut name) = (entry.file_type()?, entry.file_name());
        let usable = kind.is_file() || kind.is_dir() || entry.path().is_file();
        if usable && !name.as_encoded_bytes().starts_with(b".") && name != "__MACOSX" {
            name.push(if kind.is_dir() { "/" } else { "" });
            names.push(name);
        }
    }
    names.sort_unstable();
    Ok(names)
}

/// The games of a small file. None for a folder, a large file or one that does not open.
fn small_file(path: &Path, settings: Settings) -> Option<Vec<Found>> {
    let (log, mut found) = (games::log(path, files::read(path, MOST_BYTES).ok()?), Vec::new());
    let mut keep = |one| {
        found.push(one);
        if found.len() > MOST_GAMES { Err(Error::new("too many games to hold")) } else { Ok(()) }
    };
    file_in_folder(path, Ok(log), settings, &mut keep).ok().map(|()| found)
}

/// A file that was found in a folder, and so may be anything.
fn file_in_folder(path: &Path, log: Result<Log>, settings: Settings, visit: Visit) -> Result<()> {
    let ending = path.extension().unwrap_or_default();
    let own = games::ALL.iter().filter_map(|game| game.formats).flat_map(|own| own.endings);
    // A file with such an ending is meant as a log, whatever is in it.
    let meant = ["json", "jsonl"].iter().chain(own).any(|known| ending.eq_ignore_ascii_case(known));
    let foreign = |log: &Result<Log>| match log {
        Ok(log) => log.is_foreign(),
        Err(_) => path.metadata().is_ok_and(|file| file.len() > LARGEST),
    };
    match !meant && foreign(&log) {
        true => visit(Found::Skipped(path.to_owned())),
        false => entries(path, log, settings, visit),
    }
}

fn entries(path: &Path, log: Result<Log>, settings: Settings, visit: Visit) -> Result<()> {
    let mut hand_over = |number, alone, replay| {
        let file = path.to_string_lossy().into_owned();
        visit(Found::Game(Box::new(Entry { file, number, alone, replay })))
    };
    let log = match log {
        Ok(log) => log,
        Err(error) => return hand_over(1, true, Err(error)),
    };
    let mut replays = log.replays(settings).zip(1..).peekable();
    while let Some((replay, number)) = replays.next() {
        hand_over(number, number == 1 && replays.peek().is_none(), replay)?;
    }
    Ok(())
}
