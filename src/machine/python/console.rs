//! A Python console program, which says by itself when it waits for a line.

use std::time::Duration;

use super::Python;
use super::child::{Child, Heard};
use super::worker::machine_fault;
use crate::base::Result;
use crate::judge::program::Stop;
use crate::judge::program::console::{Console, State, Turn};
use crate::languages::python::protocol::spent::Spent;
use crate::languages::python::protocol::tidy::Tidy;
use crate::languages::python::protocol::turn;
use crate::machine::sandbox::Cell;

/// Begins the message of `keep_compiled` in `inside/server.py`.
const CODE: u8 = b'C';

pub struct PythonConsole<'a> {
    pub child: Child<'a>,
    pub cell: &'a Cell,
    pub python: &'a Python,
    pub limit: Duration,
    pub state: State,
    /// Where to keep the program's code. Only the first message can hold that, since it is sent
    /// before the program runs.
    pub code: Option<&'a mut Vec<u8>>,
}

impl PythonConsole<'_> {
    /// No bytes are the end of the input.
    fn after(&mut self, typed: &[u8]) -> Result<Turn> {
        if self.state != State::Waiting {
            return Ok(Turn { output: String::new(), state: self.state.clone() });
        }
        self.child.send(typed);
        self.turn()
    }

    fn turn(&mut self) -> Result<Turn> {
        let tidy = Tidy { folder: &self.cell.folder().to_string_lossy(), python: self.python };
        let turn = loop {
            match self.child.listen() {
                Heard::Message(message) => match (self.code.take(), message.split_first()) {
                    (Some(kept), Some((&CODE, code))) => *kept = code.to_vec(),
                    _ => break turn::read(&message, tidy),
                },
                Heard::Nothing if !self.child.spent.is_past(Spent::default(), self.limit) => {}
                Heard::Nothing => break turn::stopped(Stop::Timeout(None), tidy),
                Heard::Closed => break turn::stopped(self.child.cause_of_death()?, tidy),
                Heard::Stop(stop) => break turn::stopped(stop, tidy),
            }
        };
        self.state = turn.state.clone();
        if self.state != State::Waiting {
            self.child.end();
        }
        if let State::Stopped(Stop::Raised(raised)) = &self.state {
            machine_fault(self.cell, [raised])?;
        }
        Ok(turn)
    }
}

impl Console for PythonConsole<'_> {
    fn start(&mut self) -> Result<Turn> {
        self.turn()
    }

    fn answer(&mut self, line: &str) -> Result<Turn> {
        self.after(format!("{line}\n").as_bytes())
    }

    fn finish(&mut self) -> Result<Turn> {
        self.after(b"")
    }

    fn file(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        self.cell.read(name)
    }
}
