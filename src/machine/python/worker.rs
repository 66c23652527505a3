//! One thread's Python: a scratch folder, and a server that is started when it is needed.

use std::fs::File;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use super::child::Child;
use super::console::PythonConsole;
use super::server::{Server, killed};
use super::{Python, launch};
use crate::base::{Error, Result};
use crate::judge::program::calls::{Request, Run};
use crate::judge::program::console::{Console, Play, State};
use crate::judge::program::{Program, Raised};
use crate::languages::python::protocol::progress::Progress;
use crate::languages::python::protocol::reading::Reading;
use crate::languages::python::protocol::tidy::{self, Tidy};
use crate::languages::python::protocol::wire;
use crate::languages::python::testing;
use crate::machine::sandbox::Cell;
use crate::spec::Version;

#[derive(Debug)]
pub struct Worker {
    python: Python,
    memory: u64,
    tables: wire::Tables,
    compiled: Compiled,
    /// Further modules for its server.
    warm: Vec<(&'static str, &'static str)>,
    // Declared before the cell, so that it has ended before its folder goes.
    server: Option<Server>,
    cell: Cell,
}

/// The last console program, whose code spares each further game the compiling.
#[derive(Debug, Default)]
struct Compiled {
    file: String,
    source: String,
    code: Vec<u8>,
}

impl Worker {
    /// `memory` is the limit for each program, in bytes.
    pub fn new(python: &Python, memory: u64) -> Result<Self> {
        let (python, cell) = (python.clone(), Cell::new()?);
        let (tables, compiled, warm) = Default::default();
        Ok(Self { python, memory, tables, compiled, warm, server: None, cell })
    }

    /// Has the test runners loaded before each fork, pytest among them if that is asked for.
    pub fn warm_up_for_tests(&mut self, with_pytest: bool) {
        const WARM_UP: (&str, &str) = ("testing/warm", "from . import session\nsession.warm_up()");
        let with_pytest = with_pytest && self.python.has_module("pytest");
        let pytest = if with_pytest { testing::WITH_PYTEST } else { &[] };
        let warm = [testing::MODULES, testing::WITH_DOCTEST, pytest, &[WARM_UP]].concat();
        if warm.len() > self.warm.len() {
            (self.warm, self.server) = (warm, None);
        }
    }

    pub fn run(&mut self, request: Request) -> Result<Run> {
        self.run_beside(request, None)
    }

    /// `other` runs the subject of a test session, if the request has one.
    pub fn run_beside(&mut self, request: Request, mut other: Option<&mut Self>) -> Result<Run> {
        self.try_run(request, other.as_deref_mut()).or_else(|_| {
            self.server = None;
            self.try_run(request, other)
        })
    }

    /// Starts `program` as `__main__`.
    pub fn console(&mut self, play: Play) -> Result<Box<dyn Console + '_>> {
        let Program { file, source, cells, .. } = play.program;
        if (&self.compiled.file, &self.compiled.source) != (file, source) || !cells.is_empty() {
            self.compiled = Compiled { file: file.clone(), source: source.clone(), code: vec![] };
        }
        self.ready(play.program)?;
        let Self { server: Some(server), cell, python, compiled, .. } = self else {
            return Err(killed());
        };
        let child = Child::start(server, cell, &wire::console(play, &compiled.code), &[])?;
        let code = Some(&mut compiled.code).filter(|code| code.is_empty() && cells.is_empty());
        let (limit, state) = (play.limit, State::Waiting);
        Ok(Box::new(PythonConsole { child, cell, python, limit, state, code }))
    }

    /// Removes the last program's files.
    pub fn clear(&self) -> Result<()> {
        self.cell.furnish(&[])
    }

    pub fn version(&self) -> Option<Version> {
        Version::parse(self.python.version())
    }

    /// Fails if the scratch disk is nearly full.
    pub fn has_room(&self) -> Result<()> {
        self.cell.has_some_room()
    }

    fn try_run(&mut self, request: Request, mut other: Option<&mut Self>) -> Result<Run> {
        let mut progress = Progress::new(request);
        while !progress.is_over {
            let subject = request.tests.and_then(|session| session.subject);
            let subject = other.as_deref_mut().zip(subject).map(|(it, own)| it.start_subject(own));
            let (_subject, socket) = subject.transpose()?.unzip();
            let message = wire::calls(&request, &progress, &mut self.tables);
            let (server, cell, python) = self.ready(request.program)?;
            request.jobs.iter().try_for_each(|job| server.keep(job.batch))?;
            let journal = journal_file()?;
            let files = [Some(journal.as_fd()), socket.as_ref().map(AsFd::as_fd)];
            let files: Vec<_> = files.into_iter().flatten().collect();
            let child = Child::start(server, cell, &message, &files)?;
            let tidy = Tidy { folder: &cell.folder().to_string_lossy(), python };
            launch::follow(Reading::new(&mut progress, tidy), child, &journal)?;
        }
        let run = progress.into_run();
        machine_fault(&self.cell, run.raised())?;
        Ok(run)
    }

    /// Starts a program that answers tests at the other end of the socket, until it is dropped.
    fn start_subject(&mut self, request: Request) -> Result<(Child<'_>, UnixStream)> {
        let failed = |error| Error::new(format!("cannot talk to Python: {error}"));
        let (theirs, own) = UnixStream::pair().map_err(failed)?;
        let message = wire::calls(&request, &Progress::new(request), &mut self.tables);
        let ((server, cell, _), journal) = (self.ready(request.program)?, journal_file()?);
        Ok((Child::start(server, cell, &message, &[journal.as_fd(), own.as_fd()])?, theirs))
    }

    /// A live server, and a folder that holds the program's files and nothing else.
    fn ready(&mut self, program: &Program) -> Result<(&mut Server, &Cell, &Python)> {
        let server = match self.server.take().filter(Server::is_alive) {
            Some(server) => server,
            None => {
                // The interpreter must not find a student's module while it starts.
                self.cell.furnish(&[])?;
                Server::start(&self.python, &self.cell, self.memory, &self.warm)?
            }
        };
        self.cell.furnish(&tidy::files(program))?;
        Ok((self.server.insert(server), &self.cell, &self.python))
    }
}

fn journal_file() -> Result<File> {
    launch::journal_file()
        .map_err(|error| Error::new(format!("cannot make room for answers: {error}")))
}

/// Fails if a program met a full disk. Anyone can raise that error, so the disk itself is asked.
pub fn machine_fault<'a>(cell: &Cell, raised: impl IntoIterator<Item = &'a Raised>) -> Result<()> {
    let marks = [libc::ENOSPC, libc::EDQUOT].map(|number| format!("[Errno {number}]"));
    let is_full = |raised: &Raised| marks.iter().any(|mark| raised.message.starts_with(mark));
    if raised.into_iter().any(is_full) { cell.has_room() } else { Ok(()) }
}
