//! A console program in a page, where nothing can wait: each turn that is not yet known runs the
//! program again from its start.

use super::interpreter::{FOLDER, Files, browser_fault};
use super::runner::Pyodide;
use crate::base::Result;
use crate::judge::program::console::{Console, Play, State, Turn};
use crate::judge::program::{Program, Stop};
use crate::languages::python::protocol::marshal::Marshal;
use crate::languages::python::protocol::{tidy, turn, wire};

/// Characters that are kept of each turn of a finished dialogue.
const REMEMBERED: usize = 400;
/// Lines of the last dialogue that are tried in the next before the judge has typed them.
const OPENING: usize = 2;

/// One run of a program on some lines.
#[derive(Clone, Default)]
pub struct Played {
    pub seed: u64,
    pub aligns_draws: bool,
    pub args: Vec<String>,
    pub files: Vec<(String, String)>,
    /// Each with its line end; an empty one is the end of input.
    pub lines: Vec<String>,
    /// Before the first line, and after each that the program has read.
    pub turns: Vec<Turn>,
}

pub struct Replayed<'a> {
    runner: &'a mut Pyodide,
    /// The kind of order that page.py gets.
    kind: &'static str,
    files: Files,
    request: Vec<u8>,
    played: Played,
    /// What has been typed, and then what is foreseen.
    lines: Vec<String>,
    typed: usize,
    state: State,
}

/// Writes lines as `Script` in page.py takes them.
pub fn script<'a>(out: &'a mut Marshal, lines: &[String]) -> &'a mut Marshal {
    out.list(lines, |out, line| out.bytes(line.as_bytes()))
}

/// The program's own files, and those that stand beside it in one run.
pub fn with_files(program: &Program, given: &[(String, String)]) -> Files {
    let given = given.iter().map(|(name, text)| (name.clone(), text.clone().into_bytes()));
    tidy::files(program).into_iter().chain(given).collect()
}

impl<'a> Replayed<'a> {
    pub fn new(runner: &'a mut Pyodide, play: Play) -> Self {
        let (files, request) = (with_files(play.program, play.files), wire::console(play, &[]));
        let played = Played {
            seed: play.seed,
            aligns_draws: play.aligns_draws,
            args: play.args.to_vec(),
            files: play.files.to_vec(),
            ..Played::default()
        };
        // Games mostly open alike, and a wrong guess costs nothing.
        let last = runner.played.last().into_iter().flat_map(|last| &last.lines);
        let lines = last.take(OPENING).cloned().collect();
        let (kind, state) = ("console", State::Waiting);
        Self { runner, kind, files, request, played, lines, typed: 0, state }
    }

    /// A student's own run, which shows standard error too, and lists the files that it writes.
    pub fn for_student(runner: &'a mut Pyodide, play: Play) -> Self {
        let mut own = Self::new(runner, play);
        own.kind = "run";
        own
    }

    fn run(&mut self) {
        let (python, lines) = (&mut self.runner.python, &self.lines);
        let order = (self.kind, &self.request[..]);
        let remains = python.process(&self.files, order, |out| script(out, lines).none());
        let messages = remains.journal.split(|&byte| byte == b'\n').filter(|line| !line.is_empty());
        let mut turns: Vec<Turn> = messages.map(|said| turn::read(said, python.tidy())).collect();
        if turns.len() <= lines.len() && turns.last().is_none_or(|t| t.state == State::Waiting) {
            turns.push(turn::stopped(remains.crash.unwrap_or(Stop::Exited(None)), python.tidy()));
        }
        (self.played.lines, self.played.turns) = (lines.clone(), turns);
    }

    fn turn(&mut self) -> Result<Turn> {
        let Played { lines, turns, .. } = &self.played;
        if turns.is_empty() || !lines.starts_with(&self.lines[..self.typed]) {
            self.run();
        }
        let turns = &self.played.turns;
        // A program that is close to its limit may get less far than it did before.
        let cut_short = || {
            let state = turns.last().map_or(State::Ended(0), |last| last.state.clone());
            Turn { output: String::new(), state }
        };
        let turn = turns.get(self.typed).cloned().unwrap_or_else(cut_short);
        if let State::Stopped(Stop::Raised(raised)) = &turn.state {
            browser_fault([raised])?;
        }
        self.state = turn.state.clone();
        Ok(turn)
    }

    fn send(&mut self, line: String) -> Result<Turn> {
        if self.state != State::Waiting {
            return Ok(Turn { output: String::new(), state: self.state.clone() });
        }
        if self.lines.get(self.typed) != Some(&line) {
            self.lines.splice(self.typed.., [line]);
        }
        self.typed += 1;
        self.turn()
    }
}

impl Console for Replayed<'_> {
    fn start(&mut self) -> Result<Turn> {
        self.turn()
    }

    fn answer(&mut self, line: &str) -> Result<Turn> {
        self.send(format!("{line}\n"))
    }

    fn foresee(&mut self, lines: &[String]) {
        self.lines.splice(self.typed.., lines.iter().map(|line| format!("{line}\n")));
    }

    fn finish(&mut self) -> Result<Turn> {
        self.send(String::new())
    }

    fn file(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.runner.python.host.read(&format!("{FOLDER}/{name}")))
    }
}

impl Drop for Replayed<'_> {
    fn drop(&mut self) {
        // Only enough to know the dialogue again, since a flood makes a turn large.
        let mut played = std::mem::take(&mut self.played);
        for Turn { output, .. } in &mut played.turns {
            *output = output.chars().take(REMEMBERED).collect();
        }
        self.runner.played.extend((self.kind == "console").then_some(played));
    }
}
