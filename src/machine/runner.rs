//! The [`Runner`] of the command line: Python in its fork server, and other languages built.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::native::harness::Harnesses;
use super::native::{Native, execute, prompts};
use super::{Python, Worker};
use crate::base::{Error, Result};
use crate::judge::program::calls::{Request, Run};
use crate::judge::program::command::{Executed, Execution};
use crate::judge::program::console::{Console, Play};
use crate::judge::program::harness::{Build, Order, Served};
use crate::judge::program::{Program, Raised, Runner};
use crate::spec::languages::Commands;
use crate::spec::{Exercise, Version};
use std::path::PathBuf;

/// A student's program and the model solution take turns while a failure is made smaller.
const KEPT_BUILDS: usize = 2;

/// One thread's place to run the programs of one exercise.
pub struct Machine {
    python: Worker,
    installation: Python,
    /// Test runners import much, which would slow every other fork and hide students' modules.
    for_tests: Option<Worker>,
    /// The exercise's folder, if it is on this machine.
    home: Option<PathBuf>,
    /// The spec's own, by extension.
    languages: BTreeMap<String, Commands>,
    memory: u64,
    /// The one that was used last stands last.
    builds: Vec<(Program, Native)>,
    harnesses: Harnesses,
}

impl Machine {
    pub fn new(python: &Python, exercise: &Exercise) -> Result<Self> {
        let (spec, home) = (&exercise.spec, exercise.folder.on_disk().map(PathBuf::from));
        let (memory, languages) = (spec.limits.bytes(), spec.languages.clone());
        Ok(Self {
            python: Worker::new(python, memory)?,
            installation: python.clone(),
            for_tests: None,
            home,
            languages,
            memory,
            builds: Vec::new(),
            harnesses: Harnesses::new(memory),
        })
    }

    /// Its Python that has started already, and nothing that it has built or run.
    pub fn cleared(self) -> Result<Self> {
        self.python.clear()?;
        let harnesses = Harnesses::new(self.memory);
        Ok(Self { for_tests: None, builds: Vec::new(), harnesses, ..self })
    }

    fn language(&self, program: &Program) -> Option<Commands> {
        Commands::of(&self.languages, &program.extension)
    }
}

impl Runner for Machine {
    fn run(&mut self, request: Request) -> Result<Run> {
        let Some(session) = request.tests else { return self.python.run(request) };
        let worker = match &mut self.for_tests {
            Some(worker) => worker,
            none => none.insert(Worker::new(&self.installation.for_tests(), self.memory)?),
        };
        worker.warm_up_for_tests(session.may_need_pytest);
        worker.run_beside(request, Some(&mut self.python))
    }

    fn execute(&mut self, execution: &Execution) -> Result<Executed> {
        let python = self.installation.for_tests();
        execute::execute(execution, &python, self.home.as_deref(), self.memory)
    }

    fn compile(&mut self, build: &Build) -> Result<Option<String>> {
        self.harnesses.compile(build)
    }

    fn serve(&mut self, build: &Build, order: &Order) -> Result<Served> {
        self.harnesses.serve(build, order)
    }

    fn has_test_package(&mut self, module: &str) -> bool {
        self.installation.for_tests().has_module(module)
    }

    fn build(&mut self, program: &Program) -> Result<Option<Raised>> {
        let Some(language) = self.language(program) else { return Ok(None) };
        let is_it = |known: &Program| {
            (&known.file, &known.source, &known.helpers)
                == (&program.file, &program.source, &program.helpers)
        };
        let build = match self.builds.iter().position(|(known, _)| is_it(known)) {
            Some(place) => self.builds.remove(place),
            None => match Native::build(program, &language, self.memory)? {
                Ok(native) => (program.clone(), native),
                Err(error) => return Ok(Some(error)),
            },
        };
        self.builds.drain(..self.builds.len().saturating_sub(KEPT_BUILDS - 1));
        self.builds.push(build);
        Ok(None)
    }

    fn play(&mut self, play: Play) -> Result<Box<dyn Console + '_>> {
        let Play { program, files, .. } = play;
        if self.language(program).is_none() {
            let mut program = Cow::Borrowed(program);
            for (name, text) in files {
                program.to_mut().helpers.push((name.clone(), text.clone().into()));
            }
            return self.python.console(Play { program: &program, ..play });
        }
        match (self.build(program)?, self.builds.last_mut()) {
            (None, Some((_, native))) => native.console(play),
            _ => Err(Error::new("a program that was built once could not be built again")),
        }
    }

    fn verify_toolchain(&mut self, program: &Program) -> Result<()> {
        let verify_toolchain =
            |language| Native::verify_toolchain(&program.extension, &language, self.memory);
        self.language(program).map_or(Ok(()), verify_toolchain)
    }

    fn version(&self) -> Option<Version> {
        self.python.version()
    }

    fn has_room(&mut self) -> Result<()> {
        self.python.has_room()
    }

    fn holds_prompts(&self, program: &Program) -> bool {
        let is_own = self.languages.contains_key(&program.extension);
        self.language(program).is_some() && !prompts::are_shown(&program.extension, is_own)
    }
}
