//! One exercise, as far as a student may see it.

use std::collections::BTreeMap;

use super::language::{self, JAVASCRIPT, PYTHON};
use crate::author::export::{File, secrets, translation};
use crate::base::{Result, text};
use crate::disk::contents;
use crate::judge::program::console::Surroundings;
use crate::machine::Grader;
use crate::spec::{Check, Exercise, Parcel, SPEC};

pub struct Unit {
    pub exercise: Exercise,
    /// What the names of its files in the site start with.
    pub stem: String,
    /// What the button Run gives a program at first.
    pub surroundings: Surroundings,
    /// The name of the student's file.
    pub file: String,
    pub starter: String,
    /// The files of the task, in the terms of the page's programming language.
    pub tasks: secrets::Files,
    language: Option<&'static str>,
    /// The student's copy.
    files: secrets::Files,
    seed: u64,
}

impl Unit {
    /// The page is in the programming language of `extension`, if the exercise takes that.
    pub fn new(plan: &Grader, extension: Option<&str>) -> Result<Self> {
        let exercise = plan.context.exercise.clone();
        let plain = |c: char| if c.is_alphanumeric() { c } else { '-' };
        let is_task = |name: &String| name.to_lowercase().starts_with("task.");
        let tasks = exercise.folder.list("")?.into_iter().filter(is_task);
        let tasks = tasks.map(|name| Ok((name.clone(), exercise.folder.bytes(&name)?)));
        let mut unit = Self {
            stem: exercise.name.to_lowercase().chars().map(plain).collect(),
            surroundings: plan.surroundings(),
            file: exercise.python_file(),
            starter: String::new(),
            tasks: tasks.collect::<Result<_>>()?,
            language: language::of(&exercise, extension)?,
            files: BTreeMap::new(),
            seed: plan.context.seed,
            exercise,
        };
        unit.files =
            if unit.can_be_checked() { secrets::student_copy(plan)? } else { unit.to_run()? };
        unit.files.retain(|name, _| !is_task(name));
        unit.starter = unit.source("starter")?.unwrap_or_default();
        if unit.language == Some(JAVASCRIPT) {
            unit.file = translation::translate(plan, &mut unit.tasks, unit.language)?;
            let drafted = unit.tasks.remove(&unit.file).map(|bytes| text::decode(&bytes));
            unit.starter = drafted.map_or(unit.starter, |text| text.replace("\r\n", "\n"));
        }
        // The judge learns the language from the spec.
        if let Some(spec) = unit.files.get_mut(SPEC)
            && unit.language.is_some()
            && unit.file != unit.exercise.file()
        {
            *spec = secrets::with_key(spec, "file", unit.file.as_str())?;
        }
        Ok(unit)
    }

    pub fn extension(&self) -> &'static str {
        self.language.unwrap_or(PYTHON)
    }

    /// Only Python can be run as a program, stepped through, searched for a hint or carried on.
    pub fn is_python(&self) -> bool {
        self.language == Some(PYTHON)
    }

    /// The name under which a browser keeps the student's work. Each language has its own.
    pub fn storage_name(&self) -> String {
        match self.language {
            Some(JAVASCRIPT) => format!("{}.js", self.exercise.name),
            _ => self.exercise.name.clone(),
        }
    }

    pub fn checks(&self) -> impl Iterator<Item = &Check> {
        self.exercise.spec.checks.iter().filter(|check| check.is_in_copies())
    }

    /// Whether its functions must be in a language that a page cannot run.
    pub fn needs_command(&self) -> bool {
        self.language.is_none()
    }

    pub fn can_be_checked(&self) -> bool {
        self.checks().any(|check| !check.bonus)
    }

    /// What a page needs to run a program of an exercise whose core checks are all hidden. A spec
    /// must have a check, so it gets one that says nothing.
    fn to_run(&self) -> Result<secrets::Files> {
        let Exercise { spec, folder, .. } = &self.exercise;
        let (file, provides) = (self.exercise.python_file(), spec.provides.clone());
        let text = toml::toml! {
            format = 1
            title = ""
            file = file
            provides = provides
            [[check]]
            id = "none"
            call = "none"
            examples = [[0]]
        };
        let provided = spec.provides.iter().map(|name| Ok((name.clone(), folder.bytes(name)?)));
        let mut files = provided.collect::<Result<secrets::Files>>()?;
        files.insert(SPEC.to_owned(), text.to_string().into());
        secrets::remove_provided(&self.exercise, &mut files).map(|()| files)
    }

    /// The exercise's name up to its last part, such as `tictactoe`.
    pub fn group(&self) -> &str {
        self.exercise.name.rsplit_once('/').map_or("", |(group, _)| group)
    }

    /// Whether a student's functions from `earlier` come along to this one.
    pub fn builds_on(&self, earlier: &Self) -> bool {
        self.is_python()
            && earlier.is_python()
            && self.group() == earlier.group()
            && self.exercise.file() == earlier.exercise.file()
    }

    pub fn published_solution(&self) -> Result<Option<String>> {
        if self.exercise.spec.publish_solution { self.source("solution") } else { Ok(None) }
    }

    fn source(&self, stem: &str) -> Result<Option<String>> {
        let (folder, name) = (&self.exercise.folder, &format!("{stem}.{}", self.extension()));
        folder.has(name).then(|| Ok(folder.text(name)?.replace("\r\n", "\n"))).transpose()
    }

    /// The file that the judge opens, with the course's own messages in `languages`.
    pub fn parcel(&self, languages: &[String]) -> Result<File> {
        let mut files: BTreeMap<_, _> =
            self.files.iter().map(|(name, bytes)| (name.clone(), bytes.clone().into())).collect();
        for language in languages {
            let messages = contents::messages(&self.exercise, language)?;
            files.extend(messages.into_iter().map(|file| (file.path, file.bytes.into())));
        }
        let parcel = Parcel { name: self.exercise.name.clone(), seed: self.seed, files };
        super::script(&self.parcel_name(), &parcel)
    }

    pub fn parcel_name(&self) -> String {
        format!("{}/exercise.js", self.stem)
    }

    /// A picture in the exercise's folder, as a file of the site.
    pub fn picture(&self, name: &str) -> Option<File> {
        let name = name.trim_start_matches("./").replace("%20", " ");
        let (_, end) = name.rsplit_once('.')?;
        let is_picture =
            ["png", "jpg", "jpeg", "gif", "webp", "svg"].contains(&&*end.to_lowercase());
        let is_inside = name.split('/').all(|part| !["", ".."].contains(&part));
        let bytes = (is_picture && is_inside).then(|| self.exercise.folder.bytes(&name).ok())??;
        let name = name.replace(['/', ' ', '#', '?', '%'], "-");
        Some(File::data(format!("{}/{name}", self.stem), bytes))
    }
}
