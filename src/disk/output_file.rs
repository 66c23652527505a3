//! Writes one file at a path that the user named, without destroying anybody's work.
//!
//! Each file gets the digest of its content as an extended attribute. A file that still matches
//! its attribute is ours to replace. Any other is a person's, and is kept under a numbered name.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use rustix::fs::{XattrFlags, getxattr, setxattr};

use super::system::Draft;
use crate::base::digest::Digest;
use crate::base::{Error, Result, plain};

const ATTRIBUTE: &str = "user.grader.digest";

/// Writes `content` to `path`, whole or not at all. If a person's file was there, returns a
/// sentence that says what became of it.
pub fn write(path: &Path, content: impl Read) -> Result<Option<String>> {
    let write = || {
        let Some(draft) = Draft::of(path, content)? else { return Ok(None) };
        let new = digest_of_file(draft.file.path())?;
        let (old, written) = (digest_of_file(path).ok(), digest_when_written(path));
        let is_ours = old.as_ref() == Some(&new) || old.is_some() && old == written;
        let is_empty = !path.metadata().is_ok_and(|about| about.len() > 0);
        let remark = if is_ours || is_empty {
            None
        } else if written.as_ref() == Some(&new) {
            return Ok(Some("keeps your changes, since there is nothing new to write".to_owned()));
        } else {
            let backup = back_up(&draft.path)?;
            let name = backup.file_name().unwrap_or_default().display();
            Some(format!("was not as the grader wrote it, and is kept as {name}"))
        };
        mark(draft.file.path(), &new);
        draft.keep().map(|()| remark)
    };
    let remark = write().map_err(|error| Error::io("write the file", path, &error))?;
    Ok(remark.map(|remark| plain::line(&format!("{} {remark}", path.display()))))
}

/// Renames a file to the first free name of `NAME.~1~`, `NAME.~2~` and so on.
pub fn back_up(path: &Path) -> io::Result<PathBuf> {
    let numbered = |number| {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".~{number}~"));
        PathBuf::from(name)
    };
    let free = (1..u32::MAX).map(numbered).find(|name| name.symlink_metadata().is_err());
    let backup = free.ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &backup).map(|()| backup)
}

/// On a drive without extended attributes this does nothing, and more files are kept than need be.
pub(super) fn mark(path: &Path, digest: &str) {
    let _ = setxattr(path, ATTRIBUTE, digest.as_bytes(), XattrFlags::empty());
}

pub(super) fn digest_when_written(path: &Path) -> Option<String> {
    let mut value = [0; 16];
    let length = getxattr(path, ATTRIBUTE, &mut value[..]).ok()?;
    String::from_utf8(value.get(..length)?.to_vec()).ok()
}

pub(super) fn digest_of_file(path: &Path) -> io::Result<String> {
    let (mut reader, mut digest) = (BufReader::new(File::open(path)?), Digest::default());
    while let piece @ [_, ..] = reader.fill_buf()? {
        digest.add(piece);
        let length = piece.len();
        reader.consume(length);
    }
    Ok(digest.to_string())
}
