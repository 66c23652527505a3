//! The files that an exercise holds besides its spec: its solutions, and what its checks read.

use std::path::{Component, Path};

use super::{Check, CheckKind, Exercise, FORMAT, SOLUTION, source};
use crate::base::{Error, Result};
use crate::spec::check::OutputSource;

/// What a student's copy holds in place of the model and the known-wrong solutions.
pub const ANSWERS: &str = "answers.json";

/// In a copy of an exercise: the Python packages that its tests need.
pub const TEST_PACKAGES: &str = ".test-packages.zip";

/// Holds the other files of a model solution that has several.
const MODELS_FOLDER: &str = "solution";

/// The workflow that every handout has.
const WORKFLOW: &str = ".github/workflows/check.yml";

impl Exercise {
    /// The model solution's file, in any language that the exercise takes.
    pub fn solution(&self) -> Option<String> {
        let any = if self.defines().is_empty() { Vec::new() } else { self.known_extensions() };
        let file = self.source_named("solution", any.into_iter().chain(self.extensions()))?;
        // In a handout, such a file is the student's own.
        let is_handout =
            self.folder.has(ANSWERS) || self.spec.name.is_some() && self.folder.has(WORKFLOW);
        (!is_handout || file == SOLUTION && self.file() != SOLUTION).then_some(file)
    }

    /// The starter's file, in the language of the file that students hand in if there are several.
    pub fn starter(&self) -> Option<String> {
        let own = self.file().rsplit('.').next().map(str::to_owned);
        self.source_named("starter", own.into_iter().chain(self.extensions()))
    }

    /// What a handout calls the starter: the name that the task asks for, in the starter's language.
    pub fn starting_file(&self) -> String {
        let starter = self.starter().unwrap_or_else(|| self.file().to_owned());
        let end = Path::new(&starter).extension().unwrap_or_default();
        Path::new(self.file()).with_extension(end).display().to_string()
    }

    /// Whether this is a student's copy, and not an instructor's exercise. Checks that bring their
    /// own answers need no model solution, so there it takes a student's file to tell.
    pub fn is_copy(&self) -> bool {
        let has_any = |name| self.folder.list(name).is_ok_and(|files| !files.is_empty());
        let needs_no_model = |check: &Check| {
            matches!(check.kind, CheckKind::Tests(_) | CheckKind::Dialogue(OutputSource::Files(_)))
        };
        let is_own = self.spec.checks.iter().all(needs_no_model)
            && !self.folder.has(ANSWERS)
            && (!self.folder.has(self.file()) || has_any("wrong") || has_any("snapshots"));
        self.solution().is_none() && !is_own
    }

    /// The files in the exercise's own folder that `check` reads.
    pub fn files_of(&self, check: &Check) -> Result<Vec<String>> {
        Ok(match &check.kind {
            CheckKind::Tests(keys) => [keys.tests.clone(), keys.support(&self.folder)].concat(),
            CheckKind::Dialogue(OutputSource::Files(keys)) => {
                keys.pairs(self, check)?.iter().flat_map(|p| p.names()).collect()
            }
            _ => Vec::new(),
        })
    }

    /// The other files of a model solution that has several, each by its name beside the main one
    /// and by its path here. They include the instructor's own version of the students' tests.
    pub fn models_other_files(&self) -> Result<Vec<(String, String)>> {
        let named = |file: String| (file[MODELS_FOLDER.len() + 1..].to_owned(), file);
        let mut files =
            Vec::from_iter(self.folder.all_below(MODELS_FOLDER)?.into_iter().map(named));
        let tests = self.student_tests().filter(|file| self.folder.has(file));
        files.extend(tests.map(|file| (file.to_owned(), file.to_owned())));
        Ok(files)
    }

    /// The name of the test file that students write, if that is all that they hand in.
    pub fn only_student_tests(&self) -> Option<&str> {
        let is_own = |check: &Check| matches!(check.kind, CheckKind::StudentTests(_));
        self.student_tests().next().filter(|_| self.spec.checks.iter().all(is_own))
    }

    fn student_tests(&self) -> impl Iterator<Item = &str> {
        self.spec.checks.iter().filter_map(|check| match &check.kind {
            CheckKind::StudentTests(keys) => Some(keys.student_tests.as_str()),
            _ => None,
        })
    }

    /// `provides` with each folder replaced by its files. A check's test files go only to that check.
    pub(super) fn provided_files(&self) -> Result<Vec<String>> {
        let is_test = |file: &String| {
            let mut kinds = self.spec.checks.iter().map(|check| &check.kind);
            kinds.any(|kind| matches!(kind, CheckKind::Tests(keys) if keys.tests.contains(file)))
        };
        let mut files = Vec::new();
        for (index, name) in self.spec.provides.iter().enumerate() {
            let folder = name.trim_end_matches('/');
            let below = if is_inside(folder) { self.folder.all_below(folder)? } else { Vec::new() };
            if self.holds(name) {
                files.push(name.clone());
            } else if below.is_empty() {
                let error = Error::new("the exercise's folder has no such file or folder");
                return Err(self.blame(&format!("provides.{index}"), error.help("put it there")));
            }
            files.extend(below.into_iter().filter(|file| !is_test(file) && file != self.path()));
        }
        Ok(files)
    }

    /// Whether the spec gives `limits.seconds` itself.
    pub fn sets_time(&self) -> bool {
        let spec = source::parse::<toml::Table>(&self.text, FORMAT).unwrap_or_default();
        spec.get("limits").is_some_and(|limits| limits.get("seconds").is_some())
    }

    /// Whether `file` is in the exercise's folder or below it.
    pub(super) fn holds(&self, file: &str) -> bool {
        is_inside(file) && self.folder.has(file)
    }

    pub(super) fn refuse_absent_files(&self) -> Result<()> {
        for check in &self.spec.checks {
            if let CheckKind::Tests(keys) = &check.kind {
                keys.validate(self, check)?;
            }
            self.files_of(check)?;
        }
        Ok(())
    }

    /// The first file that there is with this `stem` and one of the extensions `ends`.
    fn source_named(&self, stem: &str, ends: impl Iterator<Item = String>) -> Option<String> {
        ends.map(|end| format!("{stem}.{end}")).find(|file| self.folder.has(file))
    }
}

/// Whether a relative path stays in its folder.
pub(super) fn is_inside(path: &str) -> bool {
    !path.is_empty() && Path::new(path).components().all(|c| matches!(c, Component::Normal(_)))
}
