//! One assignment of a course, with the course's rules filled in.

use std::path::PathBuf;

use jiff::Timestamp;

use super::{Counts, SourceFile, Written, rules};
use crate::base::{Error, Result};
use crate::class::gradebook::Subject;
use crate::class::grading::core_points;
use crate::course::clock::Clock;
use crate::course::late::Rules;
use crate::course::points::{MOST, Points};
use crate::disk::{built_in, exercises, files};
use crate::games;
use crate::spec::Exercise;

/// What a row of the overrides can decide. No part that is marked by hand may have such a name.
pub const KEYWORDS: [&str; 12] = [
    "extension",
    "excused",
    "no-penalty",
    "submitted",
    "adjust",
    "score",
    "comment",
    "final",
    "accept-draft",
    "file",
    "alias",
    "ignore",
];

#[derive(Debug, Default)]
pub struct Assignment {
    pub id: String,
    pub title: String,
    pub exercises: Vec<Exercise>,
    pub downloads: Vec<PathBuf>,
    pub sheet: Option<PathBuf>,
    pub column: Option<String>,
    pub weight: f64,
    pub deadline: Option<Timestamp>,
    /// Each part's name and its most points.
    pub by_hand: Vec<(String, Points)>,
    pub bonus: bool,
    pub droppable: bool,
    pub counts: Counts,
    pub late: Rules,
    /// The points of the core checks and of the parts marked by hand.
    pub most: Points,
}

impl Assignment {
    /// What its column in a sheet is for.
    pub fn subject(&self) -> Subject<'_> {
        Subject { title: &self.title, name: &self.id, most: Some(self.most.number()) }
    }

    pub fn read(file: &SourceFile, course: &Written, at: usize, clock: &Clock) -> Result<Self> {
        let own = &course.assignments[at];
        let key = |name: &str| format!("assignment.{at}.{name}");
        let (id, weight) = (own.id.trim(), own.weight.unwrap_or(1.0));
        let is_word = id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        // It names a folder of results, beside that of the students.
        if !is_word || !(1..=100).contains(&id.len()) || id.eq_ignore_ascii_case("students") {
            let help = "use letters, digits, `-` and `_`, as in \"week-1\"";
            return file.refuse(&key("id"), "this id cannot be used", help);
        } else if !(0.0..=MOST).contains(&weight) {
            let help = "use a number from 0 to 1000000";
            return file.refuse(&key("weight"), "this weight is out of range", help);
        } else if own.deadline.is_some() && course.timezone.is_none() {
            let help = "add a line such as `timezone = \"Europe/Amsterdam\"` to the top";
            return file.refuse(&key("deadline"), "this deadline has no time zone", help);
        }
        let deadline = own.deadline.as_ref().map(|time| clock.deadline(&time.0)).transpose();
        let deadline = deadline.map_err(|error| file.blame(&key("deadline"), error))?;
        let mut by_hand = Vec::new();
        for (name, &most) in &own.by_hand {
            let key = key(&format!("by_hand.{name}"));
            if KEYWORDS.contains(&name.as_str()) || name.trim().is_empty() || name.contains(':') {
                let cause = "this name means something else in the overrides";
                return file.refuse(&key, cause, "use a name such as `style` or `report`");
            } else if !(0.01..=MOST).contains(&most) {
                return file.refuse(&key, "these points are out of range", "use 0.01 to 1000000");
            }
            by_hand.push((name.clone(), Points::of(most)));
        }
        let mut exercises: Vec<Exercise> = Vec::new();
        for (place, name) in own.exercises.all().iter().enumerate() {
            let key = key(&format!("exercises.{place}"));
            for exercise in open(file, name, &key)? {
                if exercises.iter().any(|known| known.name == exercise.name) {
                    let cause = format!("the exercise `{}` is given twice", exercise.name);
                    let help = "leave one out, or give it another `name` in its spec";
                    return file.refuse(&key, &cause, help);
                }
                exercises.push(exercise);
            }
        }
        let checks = exercises.iter().map(|exercise| Points::of(core_points(exercise)));
        let most: Points = checks.chain(by_hand.iter().map(|part| part.1)).sum();
        let downloads: Vec<PathBuf> = own.download.all().iter().map(|d| file.resolve(d)).collect();
        // One that is only announced may get its exercises later.
        if most == Points::ZERO && !downloads.is_empty() {
            let help = "add `exercises`, or parts to mark such as `by_hand = { report = 10 }`";
            return file.refuse(&key("download"), "there are no points to earn with this", help);
        }
        Ok(Self {
            id: id.to_owned(),
            title: own.title.as_deref().unwrap_or(id).to_owned(),
            sheet: own.sheet.as_deref().map(|sheet| file.resolve(sheet)),
            column: own.column.clone(),
            bonus: own.bonus,
            droppable: own.droppable.unwrap_or(true),
            counts: own.attempt.unwrap_or(course.attempt),
            late: rules::read(file, course, at, deadline, clock)?,
            exercises,
            downloads,
            weight,
            deadline,
            by_hand,
            most,
        })
    }
}

/// The exercises at a path from the course's folder, or else the built-in ones of that name.
fn open(file: &SourceFile, name: &str, key: &str) -> Result<Vec<Exercise>> {
    let path = file.resolve(name);
    if files::exists(&path) {
        return exercises::all(&path);
    }
    let (ours, others): (Vec<_>, Vec<_>) = built_in::folders()
        .into_iter()
        .partition(|folder| exercises::is_in(&folder.name(), name.trim()));
    if !ours.is_empty() {
        return ours.into_iter().map(games::open).collect();
    }
    let own = file.listable_folder().join("exercises");
    let own = exercises::below(&own).unwrap_or_default().into_iter();
    let choices: Vec<String> = (own.map(|folder| format!("exercises/{}", folder.name())))
        .chain(others.iter().map(|folder| folder.name()))
        .collect();
    let error = Error::new("there is no such folder or built-in exercise");
    Err(file.blame(key, error.suggest(name, &choices)))
}
