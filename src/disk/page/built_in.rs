//! The exercises and fixtures that a page's export holds. The judge itself holds no solution.

use std::path::Path;

use super::{exercises, system};
use crate::spec::Folder;

/// `author::site::desk` fills it.
pub const FOLDER: &str = "/built-in";

pub fn folders() -> Vec<Folder> {
    let top = Path::new(FOLDER).join("exercises");
    if system::is_dir(&top) { exercises::below(&top).unwrap_or_default() } else { Vec::new() }
}

pub fn fixture(name: &str) -> Option<Vec<u8>> {
    system::get(&Path::new(FOLDER).join("fixtures").join(name)).map(|bytes| bytes.to_vec())
}
