//! An exercise: its spec, validated, and the files that belong to it.

use std::path::PathBuf;

use itertools::Itertools;
use serde::de::DeserializeOwned;

use super::check::Keys;
use super::version::Version;
use super::vocabulary::Vocabulary;
use super::wanted::FilePattern;
use super::{Check, CheckKind, FORMAT, Folder, KnownWrong, Spec, console, languages, source};
use crate::base::{Error, Result, text};
use crate::spec::check::AnswerSource;
use crate::spec::fixture::Fixture;

pub const SPEC: &str = "exercise.toml";
pub const SOLUTION: &str = "solution.py";
/// The instructor's `accept` and `generate` functions.
pub const JUDGE: &str = "judge.py";

const LARGEST_SPEC: usize = 1 << 20;

#[derive(Clone, Debug)]
pub struct Exercise {
    pub name: String,
    pub spec: Spec,
    pub folder: Folder,
    /// The text of `exercise.toml`.
    pub text: String,
    /// The version of Python that grades it, once that is known.
    pub graded_with: Option<Version>,
}

impl Exercise {
    /// `games` are those that a spec may name.
    pub fn open(folder: Folder, games: &[&dyn Vocabulary]) -> Result<Self> {
        let text = folder.text(SPEC)?;
        if text.len() > LARGEST_SPEC {
            let error = Error::new("the spec is larger than the limit of 1 MiB");
            return Err(error.in_file(folder.path(SPEC)).help("declare `inputs`, not examples"));
        }
        let mut spec = read(&text, games).map_err(|error| error.in_file(folder.path(SPEC)))?;
        let settled =
            spec.board.settle(game(&spec, games).map(|g| g.empty_cell()).unwrap_or_default());
        // A model that is provided for the tests to compare with is not there for programs to call.
        if spec.provides.iter().any(|file| file == SOLUTION) {
            spec.checks.iter_mut().for_each(|check| check.usage.forbid.push("solution".into()));
        }
        let name = spec.name.clone().unwrap_or_else(|| folder.name());
        let mut exercise = Self { name, spec, folder, text, graded_with: None };
        settled.map_err(|error| exercise.blame("board", error))?;
        exercise.validate()?;
        exercise.spec.provides = exercise.provided_files()?;
        exercise.refuse_absent_files()?;
        console::validate(&exercise, games)?;
        Ok(exercise)
    }

    /// Points `error` at a key of the spec, given as a dotted path such as `check.0.call`.
    pub fn blame(&self, path: &str, error: Error) -> Error {
        error.at(&self.text, source::span(&self.text, path)).in_file(self.folder.path(SPEC))
    }

    /// Points `error` at `key` of `check`.
    pub fn blame_check(&self, check: &Check, key: &str, error: Error) -> Error {
        self.blame(&format!("check.{}.{key}", self.place_of(check)), error)
    }

    /// Fails with an error that points at `key` of `check`.
    pub fn refuse<T>(&self, check: &Check, key: &str, cause: &str, help: &str) -> Result<T> {
        Err(self.blame_check(check, key, Error::new(cause).help(help)))
    }

    fn place_of(&self, check: &Check) -> usize {
        self.spec.checks.iter().position(|other| other.id == check.id).unwrap_or(0)
    }

    /// The keys of `check` that its game declares.
    pub fn own_keys<T: DeserializeOwned>(&self, check: &Check) -> Result<T> {
        let mut tables = source::tables(&self.text, "check")?.into_iter().zip(&self.spec.checks);
        let table = tables.find(|(_, other)| other.id == check.id);
        let (table, _) = table.ok_or_else(|| Error::new("the spec has no such check"))?;
        source::read(&self.text, table).map_err(|error| error.in_file(self.folder.path(SPEC)))
    }

    /// The name of the file that students hand in.
    pub fn file(&self) -> &str {
        &self.spec.file.name
    }

    /// Where that file stands among a course's tests.
    pub fn path(&self) -> &str {
        let FilePattern { text, name, .. } = &self.spec.file;
        if text.contains(['*', '?']) { name } else { text }
    }

    /// The functions and classes that the checks call, in their order.
    pub fn defines(&self) -> Vec<String> {
        self.spec.checks.iter().filter_map(Check::subject).unique().map(str::to_owned).collect()
    }

    /// The extensions of the source files that it can grade.
    pub fn extensions(&self) -> Vec<String> {
        let own = self.file().rsplit('.').next().unwrap_or_default().to_lowercase();
        let has_tests =
            |c: &Check| matches!(c.kind, CheckKind::Tests(_) | CheckKind::StudentTests(_));
        if self.spec.checks.iter().any(has_tests) {
            return vec![own];
        }
        let reads_source = self.spec.checks.iter().any(|check| !check.usage.is_empty());
        let mut all = self.known_extensions();
        if self.defines().is_empty() && !reads_source {
            return all;
        }
        let own = if all.contains(&own) { own } else { "py".to_owned() };
        // A spec that names no file is in the language of its model.
        let is_models = |end: &String| {
            self.spec.file == FilePattern::default() && self.folder.has(&format!("solution.{end}"))
        };
        all.retain(|end| *end != own && is_models(end));
        [own].into_iter().chain(all).chain(self.spec.also_takes.iter().cloned()).collect()
    }

    /// The extensions of all the languages that it could be in, with `py` first.
    pub(super) fn known_extensions(&self) -> Vec<String> {
        std::iter::once("py".to_owned()).chain(languages::extensions(&self.spec)).collect()
    }

    pub fn known_wrong(&self) -> Result<Vec<KnownWrong>> {
        let mut extensions = self.extensions();
        extensions
            .extend(self.solution().and_then(|file| Some(file.rsplit_once('.')?.1.to_owned())));
        let is_source = |file: &String| {
            extensions.iter().any(|end| file.to_lowercase().ends_with(&format!(".{end}")))
        };
        let files = self.folder.list("wrong")?.into_iter().filter(is_source);
        files.map(|file| Ok(KnownWrong::new(file.clone(), &self.folder.text(&file)?))).collect()
    }

    /// A file that the spec names at `key`, with its path.
    pub fn named_file(&self, key: &str, name: &str) -> Result<(PathBuf, Vec<u8>)> {
        if self.folder.has(name) {
            return Ok((self.folder.path(name), self.folder.bytes(name)?));
        }
        self.folder.shared(name)?.ok_or_else(|| {
            let error = Error::new(format!("there is no file `{name}`"))
                .help("put it in the exercise's folder, or in a `fixtures` folder above it");
            self.blame(key, error)
        })
    }

    /// The fixture files of `check`.
    pub fn fixtures(&self, check: &Check) -> Result<Vec<Fixture>> {
        let read = |(place, name): (usize, &String)| {
            let key = format!("check.{}.fixtures.{place}", self.place_of(check));
            let (path, bytes) = self.named_file(&key, name)?;
            let fixture = Fixture::parse(&path, &text::decode(&bytes))?;
            if Some(&fixture.game) == self.spec.game.as_ref() {
                return Ok(fixture);
            }
            let error = Error::new(format!("this fixture is for {}", fixture.game));
            Err(self.blame(&key, error.help("use a fixture of the spec's own `game`")))
        };
        check.fixtures().iter().enumerate().map(read).collect()
    }

    /// The spec for students: without its hidden checks, its transcripts or its comments, which
    /// may speak of them. It holds students to the Python that will grade them.
    pub fn visible_spec(&self) -> Result<String> {
        let mut spec: toml::Table = source::parse(&self.text, FORMAT)?;
        spec.remove("transcripts");
        spec.insert("name".to_owned(), self.name.as_str().into());
        if let Some(version) = self.graded_with {
            spec.entry("python").or_insert(version.to_string().into());
        }
        if let Some(toml::Value::Array(checks)) = spec.get_mut("check") {
            let mut read = self.spec.checks.iter();
            checks.retain(|_| read.next().is_some_and(Check::is_in_copies));
        }
        toml::to_string(&spec).map_err(|error| Error::new(error.to_string()))
    }

    fn validate(&self) -> Result<()> {
        let Spec { limits, checks, .. } = &self.spec;
        let refuse =
            |key: &str, cause: &str, help: &str| Err(self.blame(key, Error::new(cause).help(help)));
        if !(0.01..=600.0).contains(&limits.seconds) {
            return refuse("limits.seconds", "this limit is out of range", "use 0.01 to 600");
        } else if !(64..=65_536).contains(&limits.memory) {
            return refuse("limits.memory", "this limit is out of range", "use 64 to 65536 MiB");
        } else if self.spec.version.is_some_and(|it| it < Version(3, 9) || it.0 > 3) {
            return refuse("python", "the grader does not run this Python", "use \"3.9\" or later");
        } else if checks.iter().all(|check| check.bonus) {
            let cause = "there is no core check, so every program would pass";
            return refuse("check", cause, "add a [[check]] without `bonus`");
        }
        for (index, check) in checks.iter().enumerate() {
            let needs_game = matches!(check.kind, CheckKind::Calls(AnswerSource::Engine(_)));
            if self.place_of(check) < index {
                let key = format!("check.{index}.id");
                return refuse(&key, "an earlier check has this id", "give each check its own");
            } else if needs_game && self.spec.game.is_none() {
                let help =
                    "add `inputs` or `examples` to the check, or `game` to the top of the spec";
                return self.refuse(check, "call", "this check has no cases", help);
            }
        }
        Ok(())
    }
}

fn game<'a>(spec: &Spec, games: &[&'a dyn Vocabulary]) -> Option<&'a dyn Vocabulary> {
    games.iter().copied().find(|game| Some(game.name()) == spec.game.as_deref())
}

fn read(text: &str, games: &[&dyn Vocabulary]) -> Result<Spec> {
    let spec: Spec = source::parse(text, FORMAT)?;
    let game = game(&spec, games);
    if let (Some(name), None) = (&spec.game, game) {
        let names: Vec<&str> = games.iter().map(|game| game.name()).collect();
        let error = Error::new(format!("unknown value `{name}`")).suggest(name, &names);
        return Err(error.at(text, source::span(text, "game")));
    }
    let own_keys = |game: &dyn Vocabulary| game.own_keys().map_or(&[][..], |keys| keys.names);
    let of_any_game: Vec<&str> = games.iter().flat_map(|game| own_keys(*game)).copied().collect();
    let keys = |table| Keys::new(text, table, game.map_or(&[], own_keys), &of_any_game);
    let checks = source::tables(text, "check")?.into_iter().map(keys);
    Ok(Spec { checks: checks.map(Check::read).collect::<Result<_>>()?, ..spec })
}
