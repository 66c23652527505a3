//! Submissions on disk, handed to [`crate::class`] as files, folders and bytes.

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use crate::base::{Error, Result};
use crate::class::intake::node::{FileData, FolderData, Node, NodeKind, Stream, read_within};
use crate::class::intake::{Input, IntakeError, Submission, names};
use crate::spec::SPEC;

/// The `paths` that the user named, each once. The user is trusted with links.
pub fn inputs(paths: &[PathBuf]) -> Result<Vec<Input>> {
    let bare = |path: &'_ PathBuf| path.strip_prefix(".").unwrap_or(path).to_owned();
    let named: BTreeSet<PathBuf> = paths.iter().map(bare).collect();
    let (mut seen, mut folders) = (BTreeSet::new(), BTreeMap::new());
    let input = |path: &PathBuf| {
        let found = fs::metadata(path).map_err(|error| Error::io("read it", path, &error))?;
        // A pipe, such as /dev/stdin, has no real path.
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.clone());
        let name = path.file_name().or(real.file_name()).unwrap_or_default();
        let name = names::decode(name.as_encoded_bytes());
        let kind = match found.is_dir() {
            true => NodeKind::Folder(Arc::new(OnDisk(path.clone()))),
            false if path.is_symlink() && real.is_file() => NodeKind::File(Arc::new(OnDisk(real))),
            false => NodeKind::File(Arc::new(OnDisk(path.clone()))),
        };
        let folder = bare(path).parent().map(Path::to_owned).unwrap_or_default();
        let beside = folders.entry(folder).or_insert_with_key(|at| siblings(at, &named)).clone();
        Ok(Input { node: Node { name, kind }, origin: path.display().to_string(), beside })
    };
    paths.iter().filter(|path| seen.insert(bare(path))).map(input).collect()
}

/// Takes `paths` out of `class`. An earlier report may lie in a class folder, and is nobody's work.
pub fn leave_out(class: &mut Vec<Submission>, paths: impl Iterator<Item = impl AsRef<Path>>) {
    let ours = Vec::from_iter(paths.filter_map(|path| fs::canonicalize(path).ok()));
    let is_ours = |path: &Path| path.canonicalize().is_ok_and(|path| ours.contains(&path));
    class.retain(|submission| ours.is_empty() || !submission.path().is_some_and(is_ours));
}

/// What a file in `folder` may use: not the `named` submissions, and not a model solution.
fn siblings(folder: &Path, named: &BTreeSet<PathBuf>) -> Arc<[Node]> {
    let is_exercise = folder.join(SPEC).exists();
    // A file can be readable in a folder that is not.
    let mut nodes = OnDisk(Path::new(".").join(folder)).list().unwrap_or_default();
    nodes.retain(|node| {
        let path = folder.join(node.path().and_then(Path::file_name).unwrap_or(node.name.as_ref()));
        !(named.contains(&path) || is_exercise && node.title().eq_ignore_ascii_case("solution"))
    });
    nodes.into()
}

#[derive(Debug)]
struct OnDisk(PathBuf);

impl FileData for OnDisk {
    fn read(&self, name: &str, limit: u64) -> Result<Option<Vec<u8>>, IntakeError> {
        let path = &self.0;
        // A file may have become a link since it was listed. Only a pipe is reached through one.
        let is_pipe = || fs::metadata(path).is_ok_and(|found| !found.is_file());
        let file = match fs::File::options().read(true).custom_flags(libc::O_NOFOLLOW).open(path) {
            Err(_) if path.starts_with("/dev") && is_pipe() => fs::File::open(path),
            opened => opened,
        };
        let bytes = file.and_then(|file| read_within(&file, file.metadata()?.len(), limit));
        bytes.map_err(|error| IntakeError::unreadable(name, &error))
    }

    fn stream(&self) -> Option<io::Result<Box<dyn Stream>>> {
        Some(fs::File::open(&self.0).map(|file| Box::new(io::BufReader::new(file)) as _))
    }

    fn path(&self) -> Option<&Path> {
        Some(&self.0)
    }
}

impl FolderData for OnDisk {
    fn list(&self) -> io::Result<Vec<Node>> {
        let mut nodes = Vec::new();
        for entry in fs::read_dir(&self.0)? {
            let entry = entry?;
            let name = names::decode(entry.file_name().as_encoded_bytes());
            let kind = match entry.file_type()? {
                _ if names::is_clutter(&name) => continue,
                kind if kind.is_dir() && entry.path().join("pyvenv.cfg").exists() => continue,
                kind if kind.is_dir() => NodeKind::Folder(Arc::new(Self(entry.path()))),
                kind if kind.is_file() => NodeKind::File(Arc::new(Self(entry.path()))),
                // A pipe or a device would block or never end, and is refused as a link is.
                _ => NodeKind::Link,
            };
            nodes.push(Node { name, kind });
        }
        // Two names may read the same, and the order of a listing is chance.
        nodes.sort_by(|a, b| (&a.name, a.path()).cmp(&(&b.name, b.path())));
        Ok(nodes)
    }

    fn path(&self) -> Option<&Path> {
        Some(&self.0)
    }
}
