//! Runs a student's file as a program, just to see what it does.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Work;
use super::dialogue::Replayed;
use crate::base::Result;
use crate::base::words::say;
use crate::judge::console::talk::visible;
use crate::judge::program::console::{Console, Play, State};
use crate::judge::program::{Program, Stop};
use crate::judge::results::Exchange;
use crate::judge::{Context, stops};

/// Students try out slower things than a check asks for, and they have a button to stop them.
pub const PATIENCE: Duration = Duration::from_secs(5);

/// What a student gives their program.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Given {
    typed: Vec<String>,
    seed: u64,
    /// As they are written in a shell.
    args: String,
    files: Vec<(String, String)>,
}

#[derive(Default, Serialize)]
pub struct Ran {
    dialogue: Vec<Exchange>,
    waiting: bool,
    /// The status that it has exited with.
    status: i32,
    mishap: Option<Mishap>,
    written: Vec<Written>,
}

/// A file that a program has made or changed.
#[derive(Serialize, Deserialize)]
struct Written {
    name: String,
    /// None if it is no text.
    text: Option<String>,
    /// Whether the file goes on after that.
    cut: bool,
}

/// What has stopped a program.
#[derive(Serialize)]
pub struct Mishap {
    pub message: String,
    /// In the student's own file.
    pub line: Option<usize>,
}

impl Mishap {
    pub fn of(stop: &Stop, context: &Context, program: &Program) -> Self {
        let words = &context.words;
        let message = match stop {
            Stop::Raised(raised) => stops::exception(raised),
            _ => say!(words, "site.was-stopped", what = stops::describe(stop, words)),
        };
        let place = stops::location(stop, program).filter(|place| place.file == program.file);
        Self { message, line: place.map(|place| place.line) }
    }
}

pub fn run(Work { ref context, runner, ref program }: Work, given: &Given) -> Result<Ran> {
    runner.python.reset();
    let Some(args) = shlex::split(&given.args) else {
        let mishap = Mishap { message: say!(context.words, "site.open-quote"), line: None };
        return Ok(Ran { mishap: Some(mishap), ..Ran::default() });
    };
    let limit = context.exercise.spec.limits.time().max(PATIENCE);
    let play = Play { args: &args, files: &given.files, ..Play::new(program, given.seed, limit) };
    let mut console = Replayed::for_student(runner, play);
    console.foresee(&given.typed);
    let (mut turn, mut ran) = (console.start()?, Ran::default());
    for line in &given.typed {
        if turn.state == State::Waiting {
            ran.dialogue
                .push(Exchange { output: visible(&turn.output), input: Some(line.clone()) });
            turn = console.answer(line)?;
        }
    }
    drop(console);
    ran.dialogue.push(Exchange { output: visible(&turn.output), input: None });
    match &turn.state {
        State::Waiting => ran.waiting = true,
        State::Ended(status) => ran.status = *status,
        State::Stopped(stop) => ran.mishap = Some(Mishap::of(stop, context, program)),
    }
    let written = runner.python.host.read("/run/written").unwrap_or_default();
    Ok(Ran { written: serde_json::from_slice(&written).unwrap_or_default(), ..ran })
}
