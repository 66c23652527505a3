//! Recognises the files of a site that version 0.2 exported, which has no list of digests.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use super::{LIST, OFFLINE};
use crate::base::MIB;
use crate::base::digest::Digest;
use crate::disk::files;

/// The first line of the service worker.
#[derive(Deserialize)]
struct Listed {
    /// A digest of all the files outside the kit.
    version: String,
    kit: String,
    files: Vec<String>,
}

/// The files of the site in `folder`, if none has been changed or with `force`.
pub fn exported_files(folder: &Path, force: bool) -> Option<Vec<String>> {
    let script = files::read_text(&folder.join(OFFLINE), 16 * MIB).ok()?;
    let json = script.lines().next()?.strip_prefix(LIST)?.strip_suffix(';')?;
    let Listed { version, kit, mut files } = serde_json::from_str(json).ok()?;
    let mut digest = Digest::default();
    for name in files.iter().filter(|name| !name.starts_with(&kit)) {
        digest.add(&fs::read(folder.join(name)).unwrap_or_default());
    }
    files.push(OFFLINE.to_owned());
    (force || digest.to_string() == version).then_some(files)
}
