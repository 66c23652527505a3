//! The files of a web page, which are held in memory. A folder exists while it holds a file.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use crate::base::{Error, Result};

pub type Files = BTreeMap<PathBuf, Arc<[u8]>>;

thread_local! {
    static FILES: RefCell<Files> = RefCell::default();
}

/// `path` without `.` and `..`.
fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components().filter(|part| *part != Component::CurDir) {
        if part != Component::ParentDir || !plain.pop() {
            plain.push(part);
        }
    }
    plain
}

/// Calls `visit` with the files at or below `path`, in order.
fn within<T>(
    path: &Path,
    visit: impl FnOnce(&mut dyn Iterator<Item = (&Path, &Arc<[u8]>)>) -> T,
) -> T {
    let top = plain(path);
    FILES.with_borrow(|files| {
        let inside = files
            .range(top.clone()..)
            .map_while(|(path, bytes)| Some((path.strip_prefix(&top).ok()?, bytes)));
        visit(&mut inside.filter(|(path, _)| !path.has_root()))
    })
}

/// The files at or below `path`, by their path from there.
pub fn below(path: &Path) -> Files {
    within(path, |all| all.map(|(path, bytes)| (path.to_owned(), bytes.clone())).collect())
}

pub fn get(path: &Path) -> Option<Arc<[u8]>> {
    FILES.with_borrow(|files| files.get(&plain(path)).cloned())
}

pub fn exists(path: &Path) -> bool {
    within(path, |all| all.next().is_some())
}

pub fn is_file(path: &Path) -> bool {
    get(path).is_some()
}

pub fn is_dir(path: &Path) -> bool {
    exists(path) && !is_file(path)
}

pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let missing = || Error::new("there is no such file").in_file(path).help("check its spelling");
    let bytes = get(path).ok_or_else(missing)?;
    if bytes.len() as u64 > limit { Err(Error::too_large(path, limit)) } else { Ok(bytes.to_vec()) }
}

pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(within(folder, |all| {
        let names = all.filter_map(|(path, _)| path.iter().next()).dedup();
        names.map(|name| folder.join(name)).collect()
    }))
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    FILES.with_borrow_mut(|files| files.insert(plain(path), bytes.as_ref().into()));
    Ok(())
}

/// Removes a file or a folder.
pub fn remove(path: &Path) {
    let gone = plain(path);
    FILES.with_borrow_mut(|files| files.retain(|path, _| !path.starts_with(&gone)));
}

/// Puts what is at `from` at `to` as well.
pub fn copy(from: &Path, to: &Path) {
    let copies = below(from).into_iter().map(|(path, bytes)| (plain(&to.join(path)), bytes));
    FILES.with_borrow_mut(|files| files.extend(copies));
}

pub fn everything() -> Files {
    FILES.with_borrow(Files::clone)
}

pub fn go_back_to(earlier: Files) {
    FILES.set(earlier);
}
