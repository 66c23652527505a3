//! The machine's disk: reading with a size limit, and writing whole or not at all.

use std::fs;
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::base::{Error, Result};
use crate::class::intake::node::read_within;

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_dir(path: &Path) -> bool {
    path.is_dir()
}

/// The bytes of a file of at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let failed = |error| Error::io("read the file", path, &error);
    let file = fs::File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    read_within(file, size, limit).map_err(failed)?.ok_or_else(|| Error::too_large(path, limit))
}

/// The entries of a folder, sorted.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>())
        .map_err(|error| Error::io("read the folder", folder, &error))?;
    paths.sort();
    Ok(paths)
}

/// Writes `bytes` to `path`, making its folder. A reader sees the old file or the whole new one.
/// It replaces whatever is there, so a path that the user names goes through `output_file`.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let written =
        Draft::of(path, bytes.as_ref()).and_then(|draft| draft.map_or(Ok(()), Draft::keep));
    written.map_err(|error| Error::io("write the file", path, &error))
}

/// A whole new file, under a temporary name beside its place.
pub(super) struct Draft {
    pub file: NamedTempFile,
    /// Its place, with links resolved.
    pub path: PathBuf,
}

impl Draft {
    const PREFIX: &str = ".grader-";
    const SUFFIX: &str = ".draft";

    /// A device or a pipe, such as /dev/stdout, gets `content` at once and has no draft.
    pub fn of(path: &Path, mut content: impl Read) -> io::Result<Option<Self>> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return io::copy(&mut content, &mut fs::File::create(path)?).map(|_| None);
        }
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let permissions = old.map_or(fs::Permissions::from_mode(0o666), |old| old.permissions());
        let mut builder = tempfile::Builder::new();
        builder.prefix(Self::PREFIX).suffix(Self::SUFFIX).permissions(permissions);
        let mut file = builder.tempfile_in(folder)?;
        io::copy(&mut content, &mut file)?;
        Ok(Some(Self { file, path }))
    }

    pub fn keep(self) -> io::Result<()> {
        Ok(self.file.persist(&self.path).map(drop)?)
    }

    /// Removes the drafts that a killed run left in `folder`.
    pub fn remove_all(folder: &Path) {
        for path in list(folder).unwrap_or_default() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with(Self::PREFIX) && name.ends_with(Self::SUFFIX) {
                let _ = fs::remove_file(&path);
            }
        }
    }
}
