//! What stored results are found by, besides the digest of each submission.

use sha2::{Digest, Sha256};

use crate::base::Result;
use crate::disk::contents;
use crate::spec::Exercise;

pub fn of<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.as_ref().len() as u64).to_le_bytes());
        hash.update(part);
    }
    hash.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A digest for people to compare. The letter keeps a spreadsheet from reading a number in it.
pub fn version(digest: &str) -> String {
    format!("v{digest:.12}")
}

/// Changes with any file that grading reads.
pub fn of_exercise(exercise: &Exercise) -> Result<String> {
    let files = contents::for_grading(exercise)?;
    Ok(of(files.iter().flat_map(|file| [file.path.as_bytes(), &file.bytes])))
}
