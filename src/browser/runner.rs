//! The [`Runner`] of a web page.

use std::collections::BTreeMap;

use super::dialogue::{Played, Replayed};
use super::harness::Harnesses;
use super::interpreter::{Interpreter, Remains, browser_fault};
use super::{Host, Told};
use crate::base::{Error, Result};
use crate::judge::program::calls::{Request, Run};
use crate::judge::program::console::{Console, Play};
use crate::judge::program::harness::{Build, Order, Served};
use crate::judge::program::{Program, Raised, Runner, Stop};
use crate::languages::python::protocol::journal::{self, Journal, Pages};
use crate::languages::python::protocol::progress::Progress;
use crate::languages::python::protocol::reading::{End, Reading};
use crate::languages::python::protocol::{tidy, wire};

pub struct Pyodide {
    pub python: Interpreter,
    /// The dialogues of the program in hand.
    pub played: Vec<Played>,
    pub harnesses: Harnesses,
    tables: wire::Tables,
    /// Kept batches, each encoded once.
    batches: BTreeMap<u64, Vec<u8>>,
}

/// The start of a finished journal, as it was at some moment.
struct Sofar<'a> {
    journal: &'a [u8],
    size: std::cell::Cell<usize>,
}

impl Pages for Sofar<'_> {
    fn copy(&self, offset: usize, buffer: &mut [u8]) -> bool {
        let written = self.journal.get(offset..self.size.get()).unwrap_or_default();
        let (known, rest) = buffer.split_at_mut(written.len().min(buffer.len()));
        known.copy_from_slice(&written[..known.len()]);
        rest.fill(0);
        true
    }
}

impl Pyodide {
    pub fn new(host: Box<dyn Host>) -> Self {
        let (harnesses, tables, batches) = Default::default();
        Self { python: Interpreter::new(host), played: Vec::new(), harnesses, tables, batches }
    }

    /// Makes ready for another program.
    pub fn reset(&mut self) {
        self.python.reset();
        self.played.clear();
    }

    fn launch(&mut self, request: &Request, progress: &Progress) -> Remains {
        let message = wire::calls(request, progress, &mut self.tables);
        let mut kept = BTreeMap::new();
        for batch in progress.left().iter().map(|left| request.jobs[left.job].batch) {
            kept.extend(batch.tag().map(|tag| (**tag, batch)));
        }
        for (&tag, batch) in &kept {
            self.batches.entry(tag).or_insert_with(|| wire::batch(batch));
        }
        self.python.process(&tidy::files(request.program), ("calls", &message), |out| {
            let out = out.index(journal::SIZE);
            out.list(kept.keys(), |out, tag| out.tuple(2).int(*tag).bytes(&self.batches[tag]))
        })
    }
}

/// Reads the journal in the portions that a grader on a machine would have seen come.
fn follow(mut reading: Reading, Remains { journal, looks, crash }: Remains) {
    let sofar = Sofar { journal: &journal, size: 0.into() };
    let mut pages = Journal::new(&sofar);
    let end = looks.iter().find_map(|&(size, now)| {
        sofar.size.set(size);
        reading.read(&mut pages, now, size == journal.len())
    });
    reading.settle(end.unwrap_or(End::Stopped(crash.unwrap_or(Stop::Exited(None)), false)));
}

impl Runner for Pyodide {
    fn run(&mut self, request: Request) -> Result<Run> {
        let mut progress = Progress::new(request);
        while !progress.is_over {
            let remains = self.launch(&request, &progress);
            follow(Reading::new(&mut progress, self.python.tidy()), remains);
        }
        let run = progress.into_run();
        browser_fault(run.raised())?;
        Ok(run)
    }

    fn build(&mut self, program: &Program) -> Result<Option<Raised>> {
        self.verify_toolchain(program).map(|()| None)
    }

    fn play(&mut self, play: Play) -> Result<Box<dyn Console + '_>> {
        self.verify_toolchain(play.program)?;
        Ok(Box::new(Replayed::new(self, play)))
    }

    fn verify_toolchain(&mut self, program: &Program) -> Result<()> {
        match program.extension.as_str() {
            "py" => Ok(()),
            _ => Err(Error::new("a page runs only Python")),
        }
    }

    fn serve(&mut self, build: &Build, order: &Order) -> Result<Served> {
        self.harnesses.serve(build, order)
    }

    fn finished(&mut self, check: &str, passed: bool) {
        if self.harnesses.wanted.is_none() {
            self.python.host.tell(&Told::Finished { check: check.to_owned(), passed });
        }
    }
}
