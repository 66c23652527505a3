//! Console programs in other languages, built and run in the sandbox.

mod aids;
mod compiling;
pub mod execute;
pub mod harness;
mod java;
mod kits;
mod libraries;
mod messages;
mod process;
pub mod prompts;
mod scratch;
mod session;
mod toolchain;
mod watch;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use self::aids::Aids;
use self::messages::Sources;
use self::process::{Halt, Process};
use self::scratch::Listing;
use self::session::Session;
use self::toolchain::Tool;
use super::sandbox::{Cell, Forks, Policy};
use crate::base::MIB;
use crate::base::{Error, Result};
use crate::judge::program::console::{Console, Play};
use crate::judge::program::{Program, Raised};
use crate::spec::languages::Commands;

/// A compiler's limits are not the exercise's: it does the same work for any program.
const BUILD_TIME: Duration = Duration::from_secs(60);
const BUILD_MEMORY: u64 = 2048 * MIB;

/// What a runtime may use for itself, on top of the exercise's limits.
const RUNTIME_TIME: Duration = Duration::from_secs(1);
const RUNTIME_MEMORY: u64 = 512 * MIB;

/// A program that is built once and can then be played any number of times.
pub struct Native {
    cell: Cell,
    aids: Aids,
    language: Commands,
    /// The programs that the language's commands name.
    tools: BTreeMap<String, Tool>,
    memory: u64,
    /// The student's files, the main file first.
    files: Vec<(String, Vec<u8>)>,
    /// Those of them that are compiled.
    sources: Vec<String>,
    class: String,
    built: Listing,
}

impl Native {
    /// Builds `program`, which may use `memory` bytes when it runs. The inner error is the
    /// student's compile error. A missing or broken compiler is the outer one.
    pub fn build(
        program: &Program,
        language: &Commands,
        memory: u64,
    ) -> Result<Result<Self, Raised>> {
        // The compiler's messages must be about the student's own text, so that is tried next.
        if let Some(aided) = prompts::aided(program) {
            let mut native = Self::new(&aided, language, memory)?;
            if native.compile()?.is_none() {
                return Ok(Ok(native));
            }
        }
        let mut native = Self::new(program, language, memory)?;
        let Some(error) = native.compile()? else { return Ok(Ok(native)) };
        // A student's folder may hold an old version or a second program beside the real one.
        for keeps_libraries in [true, false] {
            let (before, files) = (native.sources.len(), &native.files);
            let is_library = |name: &String| {
                let mut own = files.iter().filter(|(other, _)| other == name);
                keeps_libraries && !own.any(|(_, bytes)| libraries::defines_main(bytes))
            };
            let helpers: Vec<String> = native.sources.drain(1..).filter(is_library).collect();
            native.sources.extend(helpers);
            if native.sources.len() < before && native.compile()?.is_none() {
                return Ok(Ok(native));
            }
        }
        Self::verify_toolchain(&program.extension, language, memory)?;
        Ok(Err(error))
    }

    /// Fails unless this machine can build and run a right program in `language`.
    pub fn verify_toolchain(extension: &str, language: &Commands, memory: u64) -> Result<()> {
        let Some(program) = language.trial(extension) else { return Ok(()) };
        let program = Program::single(&format!("Main.{extension}"), program);
        let mut native = Self::new(&program, language, memory)?;
        let failure = match native.compile()? {
            Some(error) => Some(error.message),
            None => native.run_to_end(&language.run, memory + RUNTIME_MEMORY)?.1,
        };
        failure.map_or(Ok(()), |output| {
            Err(Error::new(format!(
                "even an empty .{extension} program fails on this machine:\n{output}"
            ))
            .help(format!(
                "check the installation, and `[languages.{extension}]` if the spec has it"
            )))
        })
    }

    /// A new run of the program that was built.
    pub fn console(&mut self, play: Play) -> Result<Box<dyn Console + '_>> {
        let Play { files, args, seed, limit, .. } = play;
        if !self.built.restore(self.cell.folder()) && self.compile()?.is_some() {
            return Err(Error::new("a program that was built once could not be built again"));
        }
        files.iter().try_for_each(|(name, text)| self.cell.put(name, text.as_bytes()))?;
        let (mut command, policy) = self.command(&self.language.run, self.memory + RUNTIME_MEMORY);
        self.aids.apply(command.args(args).envs(play.program.switches()), seed);
        let process = Process::start(&self.cell, command, &policy, limit + RUNTIME_TIME)?;
        Ok(Box::new(Session { process, sources: Sources(&self.sources), cell: &self.cell }))
    }

    fn new(program: &Program, language: &Commands, memory: u64) -> Result<Self> {
        if !cfg!(target_os = "linux") {
            return Err(Error::new(format!(
                ".{} programs can be graded only on Linux",
                program.extension
            ))
            .help("grade this class on a Linux machine, or in a container"));
        }
        let commands =
            [&language.build, &language.run].into_iter().filter_map(|words| words.first());
        let names = commands.filter(|name| !name.starts_with("./")).chain(&language.tools);
        let tools =
            names.map(|name| Ok((name.clone(), toolchain::find(name)?))).collect::<Result<_>>()?;
        let main = main_file(program);
        let helpers = program.helpers.iter().filter(|(name, _)| *name != main).cloned();
        let files: Vec<_> =
            [(main.clone(), program.source.clone().into())].into_iter().chain(helpers).collect();
        let is_source =
            |name: &&String| Path::new(name).extension() == Path::new(&main).extension();
        Ok(Self {
            cell: Cell::new()?,
            aids: Aids::new()?,
            language: language.clone(),
            tools,
            memory,
            sources: files.iter().map(|(name, _)| name).filter(is_source).cloned().collect(),
            files,
            class: String::new(),
            built: Listing::default(),
        })
    }

    fn compile(&mut self) -> Result<Option<Raised>> {
        self.cell.furnish(&self.files)?;
        if !self.language.build.is_empty()
            && let (halt, Some(output)) = self.run_to_end(&self.language.build, BUILD_MEMORY)?
        {
            // These are a shell's codes for a command that it cannot find or start.
            if matches!(halt, Halt::Exited(126 | 127)) {
                return Err(Error::new(format!("the build command cannot run:\n{output}"))
                    .help("install the program, and name it under `tools` in the spec"));
            }
            return Ok(Some(messages::compile_error(&output, Sources(&self.sources))));
        }
        self.built = Listing::of_build(&self.cell, &self.language.run);
        let main = &self.sources[0];
        let stem = main.rsplit_once('.').map_or(&**main, |(stem, _)| stem).to_owned();
        self.class = java::main_class(self.cell.folder(), self.built.files(), main).unwrap_or(stem);
        Ok(None)
    }

    fn run_to_end(&self, words: &[String], memory: u64) -> Result<(Halt, Option<String>)> {
        let (command, policy) = self.command(words, memory);
        compiling::run(&self.cell, command, &policy, &self.files)
    }

    fn command(&self, words: &[String], memory: u64) -> (std::process::Command, Policy) {
        // With `./` in front, no file name can be taken for an option.
        let sources: Vec<String> = self.sources.iter().map(|name| format!("./{name}")).collect();
        let fill = |word: &String| match word.as_str() {
            "{sources}" => {
                [sources.clone(), libraries::linked(&self.files, &self.sources[0])].concat()
            }
            _ => {
                let word = word.replace("{memory}", &(self.memory / MIB).to_string());
                vec![word.replace("{class}", &self.class).replace("{file}", &sources[0])]
            }
        };
        let mut words = words.iter().flat_map(fill);
        let name = words.next().unwrap_or_default();
        let program =
            self.tools.get(&name).map_or(self.cell.folder().join(&name), |tool| tool.path.clone());
        let mut command = self.cell.command(&program);
        let folders = self.tools.values().filter_map(|tool| tool.path.parent());
        let path = [self.aids.folder()]
            .into_iter()
            .chain(folders)
            .chain(["/usr/bin", "/bin"].map(Path::new));
        command.args(words).env("PATH", std::env::join_paths(path).unwrap_or_default());
        libraries::make_findable(&mut command, &self.files);
        let mut readable: Vec<PathBuf> =
            self.tools.values().flat_map(|tool| tool.readable.clone()).collect();
        readable.push(self.aids.folder().to_owned());
        readable.sort();
        readable.dedup();
        (command, Policy { readable, memory, forks: Forks::Limited })
    }
}

/// The main file's name in the sandbox, where compilers go by its extension.
fn main_file(program: &Program) -> String {
    let stem = Path::new(&program.file).file_stem().unwrap_or_default().to_string_lossy();
    let public_class = (program.extension == "java").then(|| java::file_name(&program.source));
    // A spec's command may put the name in a line for a shell.
    let stem = stem.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
    public_class.flatten().unwrap_or_else(|| format!("{stem}.{}", program.extension))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use crate::judge::program::console::State;

    #[test]
    fn a_run_leaves_the_build_fit_for_the_next() {
        let program = Program::single("main.c", "int main(void) { return 3; }");
        let language = Commands::of(&BTreeMap::new(), "c").unwrap();
        let mut native = Native::build(&program, &language, 256 * MIB).unwrap().unwrap();
        let turn = native.console(Play::new(&program, 0, BUILD_TIME)).unwrap().start().unwrap();
        assert!(matches!(turn.state, State::Ended(3)));
        assert!(native.built.restore(native.cell.folder()));
    }
}
