//! One run of a compiler, whose failure may be the student's or the machine's.

use std::process::Command;

use super::BUILD_TIME;
use super::process::{Halt, Process};
use crate::base::{Error, Result};
use crate::machine::sandbox::{Cell, Policy};

const EINTR: &str = "Interrupted system call";

/// Runs a command on `files`, with no input. Unless it succeeds, what it printed comes back too.
pub fn run(
    cell: &Cell,
    mut command: Command,
    policy: &Policy,
    files: &[(String, Vec<u8>)],
) -> Result<(Halt, Option<String>)> {
    command.env("TERM", "dumb").env("NO_COLOR", "1");
    let mut process = Process::start(cell, command, policy, BUILD_TIME)?;
    process.end_input();
    let halt = process.run()?;
    let output = process.take_errors() + &process.take_output();
    if ["No space left on device", "quota exceeded"].iter().any(|it| output.contains(it)) {
        cell.has_room()?;
    }
    // A signal can cut the sandbox's question about a fork short. A compiler also quotes the
    // student's lines, which must not pass for that.
    let is_quoted = |(_, bytes): &(String, Vec<u8>)| String::from_utf8_lossy(bytes).contains(EINTR);
    let output = match halt {
        Halt::Exited(0) => return Ok((halt, None)),
        _ if output.contains(EINTR) && !files.iter().any(is_quoted) => {
            return Err(Error::new(format!("the build was interrupted:\n{output}")));
        }
        Halt::Timeout => format!("the build took more than {} seconds", BUILD_TIME.as_secs()),
        _ => output.replace(&format!("{}/", cell.folder().display()), ""),
    };
    Ok((halt, Some(output)))
}
