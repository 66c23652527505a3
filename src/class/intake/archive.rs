//! Zip and tar archives, read in place. No name from an archive ever becomes a path on disk.

use std::io::{self, BufRead, Cursor, Read};
use std::sync::{Arc, Mutex, PoisonError};

use flate2::bufread::MultiGzDecoder;
use infer::archive::{is_7z, is_gz, is_rar, is_tar};
use zip::ZipArchive;
use zip::result::ZipError;

use super::error::IntakeError;
use super::node::{FileData, Node, NodeKind, Stream, read_within};
use super::tree::Tree;
use super::{limits, names};

/// Whose archive it is, which sets its limits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Class,
    Student,
}

#[derive(Debug)]
struct ZipMember {
    archive: Arc<Mutex<ZipArchive<Box<dyn Stream>>>>,
    index: usize,
    /// The size that the archive claims for it.
    size: u64,
}

impl FileData for ZipMember {
    fn read(&self, name: &str, limit: u64) -> Result<Option<Vec<u8>>, IntakeError> {
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let file = archive.by_index(self.index).map_err(|error| zip_error(name, error))?;
        read_within(file, self.size, limit).map_err(|error| IntakeError::unpacking(name, &error))
    }

    fn unpacked_size(&self) -> u64 {
        self.size
    }
}

/// What the archive `node` holds. Its first bytes tell its format, whatever its name says.
pub fn unpack(node: &Node, scope: Scope) -> Result<Vec<Node>, IntakeError> {
    let name = &node.name;
    let failed = |error: io::Error| IntakeError::unpacking(name, &error);
    let mut input: Box<dyn Stream> = match &node.kind {
        NodeKind::File(file)
            if scope == Scope::Class
                && let Some(stream) = file.stream() =>
        {
            stream.map_err(failed)?
        }
        _ => Box::new(Cursor::new(node.read(limits::PACKED_BYTES)?)),
    };
    match input.fill_buf().map_err(failed)? {
        head if is_gz(head) => read_tar(MultiGzDecoder::new(input), name, scope),
        head if is_rar(head) || is_7z(head) => Err(IntakeError::new("other-archive", name)),
        head if is_tar(head) => read_tar(input, name, scope),
        _ => read_zip(input).map_err(|error| zip_error(name, error)),
    }
}

fn zip_error(name: &str, error: ZipError) -> IntakeError {
    match error {
        ZipError::Io(error) => IntakeError::unpacking(name, &error),
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            IntakeError::new("password", name)
        }
        ZipError::InvalidArchive(_) => IntakeError::new("damaged-archive", name),
        _ => IntakeError::new("other-archive", name),
    }
}

fn read_zip(input: Box<dyn Stream>) -> Result<Vec<Node>, ZipError> {
    let archive = ZipArchive::new(input)?;
    let listing = ZipArchive::metadata(&archive);
    let archive = Arc::new(Mutex::new(archive));
    let mut tree = Tree::default();
    for index in 0..listing.len() {
        let entry = listing.entry(index)?;
        let path = match std::str::from_utf8(entry.name_raw()) {
            Ok(path) => path.to_owned(),
            Err(_) => names::decode_zip(entry.name_raw(), &entry.name()?),
        };
        let member = ZipMember { archive: archive.clone(), index, size: entry.size() };
        let kind = match entry.is_symlink() {
            true => Some(NodeKind::Link),
            false => (!path.ends_with(['/', '\\'])).then(|| NodeKind::File(Arc::new(member))),
        };
        tree.add(&path, kind);
    }
    Ok(tree.into_nodes())
}

/// A tar archive can only be read from its start, so its files are kept in memory.
fn read_tar(input: impl Read, name: &str, scope: Scope) -> Result<Vec<Node>, IntakeError> {
    let failed = |error| IntakeError::unpacking(name, &error);
    let (most_bytes, most_files) = match scope {
        Scope::Class => (limits::CLASS_TAR_BYTES, limits::CLASS_TAR_FILES),
        // Clutter counts here, since it has to be unpacked to get past it.
        Scope::Student => (limits::UNPACKED_BYTES, limits::FILES * 10),
    };
    let (mut tree, mut total) = (Tree::default(), 0u64);
    // The outer limit covers what the reader takes in by itself, such as an endless long name.
    let mut archive = tar::Archive::new(input.take(most_bytes + most_files as u64 * 2048));
    for (count, entry) in archive.entries().map_err(failed)?.enumerate() {
        let mut entry = entry.map_err(failed)?;
        let (size, kind) = (entry.size(), entry.header().entry_type());
        total = total.saturating_add(size);
        if total > most_bytes {
            return Err(IntakeError::too_large(name, most_bytes));
        } else if count >= most_files {
            return Err(IntakeError::new("too-many-files", name).with(most_files));
        }
        let path = entry.path_bytes();
        let path = std::str::from_utf8(&path).map_or_else(|_| names::decode(&path), str::to_owned);
        if kind == tar::EntryType::Regular {
            let mut bytes = Vec::new();
            entry.read_to_end(&mut bytes).map_err(failed)?;
            tree.add(&path, Some(NodeKind::File(Arc::new(bytes))));
        } else if !kind.is_pax_global_extensions() {
            tree.add(&path, (kind != tar::EntryType::Directory).then_some(NodeKind::Link));
        }
    }
    Ok(tree.into_nodes())
}
