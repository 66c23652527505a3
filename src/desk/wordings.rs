//! The instructor's word on other wordings, which is kept in the exercise's spec.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use toml_edit::{Array, DocumentMut, Item, value};

use super::course_file::{nth, set};
use super::sight::Sight;
use crate::base::words::{Words, say};
use crate::base::{Error, Result};
use crate::course::key;
use crate::disk::{contents, files};
use crate::judge::console::doubts::{self, normal};
use crate::judge::results::Graded;
use crate::spec::{Exercise, SPEC};

const KEYS: [(&str, bool); 2] = [("right_wording", true), ("wrong_wording", false)];

/// Each wording that a spec lists, and whether it is right.
#[derive(Clone, Serialize, Deserialize)]
pub struct Lists(pub BTreeSet<(String, bool)>);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Decision {
    /// Its place in the assignment.
    pub exercise: usize,
    pub wording: String,
    /// With none, the wording is a doubt again.
    pub is_right: Option<bool>,
}

impl Lists {
    pub fn of(exercise: &Exercise) -> Self {
        let mut all = BTreeSet::new();
        for reading in exercise.spec.checks.iter().filter_map(|check| check.reading()) {
            all.extend(reading.right_wording.iter().map(|wording| (wording.clone(), true)));
            all.extend(reading.wrong_wording.iter().map(|wording| (wording.clone(), false)));
        }
        Self(all)
    }

    /// Whether a result that was made under `earlier` lists holds under these. A new decision
    /// changes only the results that were waiting for it.
    pub fn leave_standing(&self, earlier: &Self, graded: &Graded) -> bool {
        let open: Vec<String> = doubts::wordings(graded).map(|wording| normal(&wording)).collect();
        let is_awaited = |(wording, _): &(String, bool)| {
            open.len() >= doubts::MOST || open.contains(&normal(wording))
        };
        earlier.0.is_subset(&self.0) && !self.0.difference(&earlier.0).any(is_awaited)
    }
}

fn document(exercise: &Exercise) -> Result<DocumentMut> {
    let parsed = exercise.folder.text(SPEC)?.parse::<DocumentMut>();
    parsed.map_err(|error| Error::new(error.to_string()).in_file(exercise.folder.path(SPEC)))
}

/// Changes with any file that grading reads, but not with the lists.
pub fn digest_without_lists(exercise: &Exercise) -> Result<String> {
    let mut spec = document(exercise)?;
    for (at, (key, _)) in itertools::iproduct!(0..exercise.spec.checks.len(), KEYS) {
        nth(&mut spec, "check", at).into_iter().for_each(|check| set(check, key, Item::None));
    }
    let mut files = contents::for_grading(exercise)?;
    files.retain(|file| file.path != format!("exercise/{SPEC}"));
    let (spec, parts) = (spec.to_string(), files.iter());
    Ok(key::of(parts.flat_map(|file| [file.path.as_bytes(), &file.bytes]).chain([spec.as_bytes()])))
}

impl Decision {
    pub fn write(&self, sight: &Sight, words: &Words) -> Result<()> {
        let exercise = sight.exercises.get(self.exercise);
        let exercise =
            exercise.filter(|it| it.folder.on_disk().is_some_and(|path| !path.has_root()));
        let exercise = exercise.ok_or_else(|| Error::new(say!(words, "desk.refused.wording")))?;
        write(exercise, vec![(self.wording.clone(), self.is_right)])
    }
}

/// Keeps the decisions in `old` that `new`, which replaces it, does not make itself.
pub fn carry_over(old: &Exercise, new: &Exercise) -> Result<()> {
    let made = Vec::from_iter(Lists::of(new).0.iter().map(|(wording, _)| normal(wording)));
    let kept = Lists::of(old).0.into_iter().filter(|(wording, _)| !made.contains(&normal(wording)));
    write(new, kept.map(|(wording, is_right)| (wording, Some(is_right))).collect())
}

fn write(exercise: &Exercise, mut decisions: Vec<(String, Option<bool>)>) -> Result<()> {
    let mut spec = document(exercise)?;
    for (at, own) in exercise.spec.checks.iter().enumerate() {
        let (Some(reading), Some(check)) = (own.reading(), nth(&mut spec, "check", at)) else {
            continue;
        };
        let lists = [&reading.right_wording, &reading.wrong_wording];
        for ((key, is_right), old) in KEYS.into_iter().zip(lists) {
            let mut new = old.clone();
            for (wording, verdict) in &mut decisions {
                new.retain(|listed| normal(listed) != normal(wording));
                // A list in one check holds for all, so the first takes it.
                new.extend(verdict.take_if(|own| *own == is_right).map(|_| wording.clone()));
            }
            if new != *old {
                let list = if new.is_empty() { Item::None } else { value(Array::from_iter(new)) };
                set(check, key, list);
            }
        }
    }
    files::write(&exercise.folder.path(SPEC), spec.to_string())
}
