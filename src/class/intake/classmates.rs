//! What a class as a whole tells about file names.

use std::collections::BTreeSet;

use super::fit::{self, Fit};
use super::names;
use super::submission::Submission;
use crate::spec::Wanted;

/// This many submissions show the names that a course uses, however large the class is.
const SAMPLE: usize = 30;

/// Fills in [`Wanted::seen_beside`]. Someone who has both `shout.py` and `whisper.py` shows that
/// `whisper.py` is no other name for `shout.py`, though no exercise of this run asks for it.
pub fn learn_names(class: &[Submission], wanted: &mut [Wanted]) {
    let sample = class.iter().take(if class.len() > 1 { SAMPLE } else { 0 });
    let listings: Vec<BTreeSet<String>> = sample.map(Submission::paths).collect();
    for wanted in wanted {
        let is_answer = |path: &String| fit::of(path, &wanted.task.file) >= Fit::Copy;
        let paths = listings.iter().filter(|paths| paths.iter().any(is_answer)).flatten();
        wanted.seen_beside = others_among(paths, wanted).into_iter().collect();
    }
}

/// The names of the source files at `paths`, other than the exercise's own.
fn others_among<'a>(paths: impl Iterator<Item = &'a String>, wanted: &Wanted) -> BTreeSet<String> {
    let name = |file: &str| names::letters(names::module(file));
    let sources = paths.map(|path| names::base(path)).filter(|file| names::is_source(file));
    sources.map(name).filter(|own| *own != name(&wanted.task.file.name)).collect()
}

impl Submission {
    /// All that its grade may owe to the class: which of its files' names were seen beside an answer.
    pub fn names_seen_beside(&self, wanted: &Wanted) -> String {
        if wanted.seen_beside.is_empty() {
            return String::new();
        }
        let own = others_among(self.paths().iter(), wanted).into_iter();
        own.filter(|name| wanted.seen_beside.contains(name))
            .flat_map(|name| ["/".into(), name])
            .collect()
    }
}
