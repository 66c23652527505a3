//! Builds a program with its language's harness, and runs that on an order, both in the sandbox.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::aids::Aids;
use super::process::{Halt, Process};
use super::scratch::Listing;
use super::{BUILD_MEMORY, RUNTIME_MEMORY, RUNTIME_TIME};
use super::{compiling, kits, libraries, messages, toolchain};
use crate::base::{Error, MIB, Result};
use crate::judge::program::Stop;
use crate::judge::program::harness::{Build, JOURNAL, ORDER, Order, Served};
use crate::machine::sandbox::{Cell, Forks, LARGEST_FILE, Policy};

/// The model solution takes turns with a student's program, which may be tried in several forms.
const KEPT_BUILDS: usize = 8;

/// The builds of one runner. The one that was used last stands last.
pub struct Harnesses {
    memory: u64,
    aids: Option<Aids>,
    builds: Vec<(Build, Result<Built, String>)>,
}

struct Built {
    cell: Cell,
    listing: Listing,
}

impl Harnesses {
    /// Programs may use `memory` bytes when they run.
    pub fn new(memory: u64) -> Self {
        Self { memory, aids: None, builds: Vec::new() }
    }

    pub fn compile(&mut self, build: &Build) -> Result<Option<String>> {
        let known = self.builds.iter().position(|(known, _)| known == build);
        let entry = match known {
            Some(place) => self.builds.remove(place),
            None => (build.clone(), make(build)?),
        };
        let output = entry.1.as_ref().err().cloned();
        self.builds.drain(..self.builds.len().saturating_sub(KEPT_BUILDS - 1));
        self.builds.push(entry);
        Ok(output)
    }

    pub fn serve(&mut self, build: &Build, order: &Order) -> Result<Served> {
        // Nothing that one run leaves may reach the next, which may be of a hidden check.
        let is_clean = |it: &Built| it.listing.restore(it.cell.folder());
        self.builds
            .retain(|(known, built)| known != build || built.as_ref().map_or(true, is_clean));
        self.compile(build)?;
        let Some((_, Ok(Built { cell, .. }))) = self.builds.last() else {
            return Err(Error::new("a program that was built once could not be built again"));
        };
        let aids = match &mut self.aids {
            Some(aids) => aids,
            none => none.insert(Aids::new()?),
        };
        cell.put(ORDER, order.text.as_bytes())?;
        let fill = |word: &String| word.replace("{memory}", &(self.memory / MIB).to_string());
        let (mut command, mut policy) = command(cell, &Vec::from_iter(build.run.iter().map(fill)))?;
        libraries::make_findable(&mut command, &build.files);
        aids.apply(command.envs(order.environment.clone()), order.seed);
        policy.readable.push(aids.folder().to_owned());
        let memory = self.memory + RUNTIME_MEMORY;
        policy.memory = if build.reserves_memory { u64::MAX >> 1 } else { memory };
        let patience = order.patience + RUNTIME_TIME;
        let mut process = Process::start(cell, command, &policy, patience)?;
        process.resident_limit = build.reserves_memory.then_some(memory);
        process.end_input();
        let (journal, mut written) = (cell.folder().join(JOURNAL), 0);
        let halt = loop {
            let halt = process.run()?;
            let size = journal.symlink_metadata().map_or(0, |file| file.len());
            if halt != Halt::Timeout
                || size <= written
                || process.cpu_limit > order.limit + patience
            {
                break halt;
            }
            (written, process.cpu_limit) = (size, process.cpu_limit + patience);
        };
        let errors = process.take_errors() + &process.take_output();
        drop(process);
        let Some(journal) = cell.read(JOURNAL)?.or_else(|| halt.is_limit().then(Vec::new)) else {
            cell.has_room()?;
            return Err(Error::new(format!("the program could not be started:\n{errors}")));
        };
        let end = match halt {
            _ if journal.len() as u64 >= LARGEST_FILE => Stop::Oversized,
            Halt::Timeout | Halt::Reading => Stop::Timeout(None),
            Halt::Flooded => Stop::Flooded(None),
            Halt::OutOfMemory => Stop::OutOfMemory(None),
            Halt::Signalled(signal) => messages::killed(signal, &errors),
            Halt::Exited(_) => Stop::Exited(None),
        };
        Ok(Served { journal: String::from_utf8_lossy(&journal).into_owned(), end })
    }
}

/// The inner error is what a step that fails has printed.
fn make(build: &Build) -> Result<Result<Built, String>> {
    if !cfg!(target_os = "linux") {
        return Err(Error::new("programs in this language can be graded only on Linux")
            .help("grade this class on a Linux machine, or in a container"));
    }
    let cell = Cell::new()?;
    cell.furnish(&build.files)?;
    let step = |words: &Vec<String>| run_step(&cell, words, &build.files);
    let (first, kit) = std::thread::scope(|scope| {
        let kit = scope.spawn(|| build.kit.as_ref().map(kits::built).transpose());
        (build.steps.first().map(step).transpose(), kit.join())
    });
    let kit = kit.map_err(|_| Error::new("the harness could not be built"))??;
    if let Some(output) = first?.flatten() {
        return Ok(Err(output));
    }
    kit.iter().flatten().try_for_each(|(name, bytes)| cell.put(name, bytes))?;
    for words in build.steps.iter().skip(1) {
        if let Some(output) = step(words)? {
            return Ok(Err(output));
        }
    }
    Ok(Ok(Built { listing: Listing::of_build(&cell, &build.run), cell }))
}

pub(super) fn run_step(
    cell: &Cell,
    words: &[String],
    files: &[(String, Vec<u8>)],
) -> Result<Option<String>> {
    let (mut command, policy) = command(cell, words)?;
    libraries::make_findable(&mut command, files);
    let (halt, output) = compiling::run(cell, command, &policy, files)?;
    Ok(output.map(|text| if halt == Halt::Timeout { format!("error: {text}") } else { text }))
}

fn command(cell: &Cell, words: &[String]) -> Result<(Command, Policy)> {
    let (name, arguments) = words.split_first().ok_or_else(|| Error::new("there is no command"))?;
    let (program, readable) = match name.starts_with("./") {
        true => (cell.folder().join(name), Vec::new()),
        false => toolchain::find(name).map(|tool| (tool.path, tool.readable))?,
    };
    let mut command = cell.command(&program);
    let path = program.parent().into_iter().chain(["/usr/bin", "/bin"].map(Path::new));
    let path: Vec<PathBuf> = path.map(Path::to_owned).collect();
    command.args(arguments).env("PATH", std::env::join_paths(path).unwrap_or_default());
    Ok((command, Policy { readable, memory: BUILD_MEMORY, forks: Forks::Limited }))
}
