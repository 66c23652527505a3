//! Reading and writing files, wherever they are kept.

use std::path::{Path, PathBuf};

pub use super::system::{exists, is_dir, is_file, list, read, write};
use crate::base::{MIB, Result, text};
use crate::class::gradebook::Roster;

const LARGEST_ROSTER: u64 = 32 * MIB;

/// The text of a file of at most `limit` bytes, however it was saved.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    Ok(text::decode(&read(path, limit)?))
}

pub fn roster(path: &Path) -> Result<Roster> {
    Roster::parse(path, &read(path, LARGEST_ROSTER)?)
}

/// What editors, tools and file managers leave behind.
pub fn is_clutter(path: &Path) -> bool {
    let name = name(path);
    name.starts_with('.')
        || name.ends_with('~')
        || ["__pycache__", "__MACOSX", "node_modules", "Thumbs.db"].contains(&&*name)
}

/// The last part of `path`, as text.
pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// `path`, or else the file beside it whose name differs only in letter case.
pub fn in_any_case(path: PathBuf) -> PathBuf {
    let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), exists(&path)) else {
        return path;
    };
    let beside = list(&Path::new(".").join(folder)).unwrap_or_default();
    let mut names = beside.iter().filter_map(|other| other.file_name());
    names.find(|other| other.eq_ignore_ascii_case(name)).map_or(path.clone(), |n| folder.join(n))
}

/// Like [`write`], but a file that already holds `bytes` is not touched. Tells whether it wrote.
pub fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<bool> {
    let is_same = is_file(path) && read(path, bytes.len() as u64).is_ok_and(|old| old == bytes);
    if is_same { Ok(false) } else { write(path, bytes).map(|()| true) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_written_file_reads_back_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/a.txt");
        write(&path, "one").unwrap();
        write(&path, "two").unwrap();
        assert_eq!(read_text(&path, 3).unwrap(), "two");
        assert_eq!(list(&folder.path().join("new")).unwrap(), std::slice::from_ref(&path));
        assert!(read(&path, 2).unwrap_err().cause().contains("larger than the limit"));
    }
}
