//! Puts a program among the course's files as the tests expect, and runs them on it.

use super::command;
use super::framework::{CourseFiles, Framework, Subject, TestJob, TestRun};
use super::outcome::Listed;
use crate::base::{Error, Result};
use crate::judge::calls::Caller;
use crate::judge::program::{Program, Runner, Stop};
use crate::judge::results::Location;
use crate::judge::{Context, stops};
use crate::spec::TEST_PACKAGES;
use crate::spec::check::Tests;

/// The test files of one check, with the framework that runs them.
#[derive(Clone)]
pub struct Layout {
    pub keys: Tests,
    pub files: CourseFiles,
    pub framework: &'static dyn Framework,
}

impl Layout {
    pub fn new(context: &Context, keys: &Tests) -> Result<Self> {
        let folder = &context.exercise.folder;
        let read = |names: &[String]| -> Result<Vec<_>> {
            names.iter().map(|name| Ok((name.clone(), folder.text(name)?))).collect()
        };
        let files =
            CourseFiles { tests: read(&keys.tests)?, support: read(&keys.support(folder))? };
        let extension = Program::single(context.exercise.file(), "").extension;
        let mut built_in = context.languages.frameworks.iter().copied();
        let framework = match keys.command.is_empty() {
            true => built_in.find(|framework| framework.takes(&extension)),
            false => Some(&command::Command as _),
        };
        let unknown = || {
            let error = Error::new(format!("no test runner for .{extension} files is built in"));
            let help = "give the check the course's own `command`, and the `report` that it writes";
            context.exercise.blame("file", error.help(help))
        };
        Ok(Self { keys: keys.clone(), files, framework: framework.ok_or_else(unknown)? })
    }

    /// Runs `tests`, or with `None` all that there are.
    pub fn run(
        &self,
        caller: &mut Caller,
        subject: Subject,
        tests: Option<&[Listed]>,
    ) -> Result<TestRun> {
        let (context, program) = (caller.context, caller.program);
        let exercise = &context.exercise;
        let loading = exercise.spec.limits.time();
        let job = TestJob {
            keys: &self.keys,
            files: &self.files,
            program: &self.placed(context, program),
            subject,
            provided: &exercise.spec.provides,
            tests,
            stops_early: matches!(subject, Subject::Remote(..)) && tests.is_some(),
            each: exercise.sets_time().then_some(loading),
            loading,
            seed: context.seed,
        };
        self.framework.run(caller.runner, &job)
    }

    /// Fails unless the `packages` of a run are installed, or have come with this copy.
    pub fn verify(
        &self,
        context: &Context,
        runner: &mut dyn Runner,
        packages: &[String],
    ) -> Result<()> {
        match context.exercise.folder.has(TEST_PACKAGES) {
            true => Ok(()),
            false => self.framework.verify(runner, packages),
        }
    }

    /// The student's own files stand beside the main one. They have no say in how tests are run.
    fn placed(&self, context: &Context, program: &Program) -> Program {
        let (file, provided) = (context.exercise.path(), &context.exercise.spec.provides);
        let mut helpers = Vec::new();
        for (name, bytes) in &program.helpers {
            let is_provided = provided.contains(name);
            let name = if is_provided { name.clone() } else { beside(file, name) };
            let is_taken = name == file
                || self.files.text(&name).is_some()
                || !is_provided && (provided.contains(&name) || Tests::is_setting(&name));
            helpers.extend((!is_taken).then(|| (name, bytes.clone())));
        }
        let packages = context.exercise.folder.bytes(TEST_PACKAGES).ok();
        helpers.retain(|(name, _)| name != TEST_PACKAGES);
        helpers.extend(packages.map(|bytes| (TEST_PACKAGES.to_owned(), bytes)));
        helpers.extend(self.files.all().map(|(name, text)| (name.clone(), text.clone().into())));
        Program { file: file.to_owned(), helpers, ..program.clone() }
    }

    /// The line of `program` at which it stopped.
    pub fn locate(&self, context: &Context, stop: &Stop, program: &Program) -> Option<Location> {
        let mut place = stop.place()?.clone();
        if let Some(file) = &mut place.file {
            let is_it = |name: &&String| beside(context.exercise.path(), name) == *file;
            let own = program.helpers.iter().map(|(name, _)| name).find(is_it);
            *file = own.filter(|_| self.files.text(file).is_none())?.clone();
        }
        stops::locate(&place, program)
    }
}

fn beside(file: &str, name: &str) -> String {
    file.rsplit_once('/').map_or(name.to_owned(), |(folder, _)| format!("{folder}/{name}"))
}
