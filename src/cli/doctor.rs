//! `grader doctor`: which Python grades here, and which protections are in force.

use std::path::PathBuf;
use std::time::Duration;

use super::setup::HOW_TO_GRADE_SAFELY;
use super::{Exit, output};
use crate::base::{Error, MIB, Result, plain};
use crate::judge::program::Program;
use crate::judge::program::console::{Play, State};
use crate::machine::{Python, Worker, sandbox};
use crate::report::style::{BAD, GOOD, WARN, paint};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  grader doctor --python .venv")]
pub struct Arguments {
    /// The Python interpreter, or virtual environment, to look at [default: python3]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,

    /// Exit with 2 unless every protection is in force
    #[arg(long)]
    require_sandbox: bool,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let python = Python::find(arguments.python.as_deref());
    let trial = python.clone().and_then(|python| try_out(&python));
    let row = |style, state: &str, name: &str, text: &str| {
        format!("{} {name:<16} {text}\n", paint(style, format!("{state:<8}")))
    };
    let mut report = match &python {
        Ok(python) => {
            let path = plain::line(&python.executable().to_string_lossy());
            let (style, state) = if trial.is_ok() { (GOOD, "ok") } else { (BAD, "broken") };
            row(style, state, "Python", &format!("{} at {path}", python.version()))
        }
        Err(error) => row(BAD, "missing", "Python", error.cause()),
    };
    let protections = sandbox::protections();
    for protection in &protections {
        report += &match &protection.gap {
            None => row(GOOD, "ok", protection.name, protection.promise),
            Some(gap) => row(WARN, "missing", protection.name, gap),
        };
    }
    let is_confined = protections.iter().all(|protection| protection.gap.is_none());
    let advice =
        format!("\nYou can check your own file here. For a class, {HOW_TO_GRADE_SAFELY}.\n");
    report += match (&trial, is_confined) {
        (Err(_), _) => "\n",
        (Ok(()), true) => "\nReady to grade, with every protection in force.\n",
        (Ok(()), false) => &advice,
    };
    output::print(&report)?;
    trial?;
    Ok(if arguments.require_sandbox && !is_confined { Exit::Unable } else { Exit::Passed })
}

/// Runs a program the way that a student's is run.
fn try_out(python: &Python) -> Result<()> {
    let program = Program::single("doctor.py", "import json, random\nprint(json.dumps(6 * 7))\n");
    let mut worker = Worker::new(python, 256 * MIB)?;
    let turn = worker.console(Play::new(&program, 0, Duration::from_secs(10)))?.start()?;
    if turn.state == State::Ended(0) && turn.output == "42\n" {
        return Ok(());
    }
    Err(Error::new(format!("a trial program does not run in the sandbox: {:?}", turn.state))
        .in_file(python.executable())
        .help("name another Python with --python"))
}
