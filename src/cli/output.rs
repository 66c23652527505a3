//! Results go to standard output or a file; warnings and errors go to standard error.

use std::fmt::Display;
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use crate::base::{Error, Result};
use crate::disk::output_file;
use crate::report::style::{self, BAD, WARN, paint};

/// How a command ends. Scripts rely on these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Everything passed.
    Passed = 0,
    /// A submission, check or log failed.
    Failed = 1,
    /// The command could not do its job.
    Unable = 2,
}

/// Writes to standard output, in colour only on a terminal. A reader that has left is no error.
pub fn print(text: &str) -> Result<()> {
    send(anstream::stdout().lock(), text.as_bytes())
}

fn send(mut out: impl Write, bytes: &[u8]) -> Result<()> {
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::io("write", Path::new("standard output"), &error))
        }
        _ => Ok(()),
    }
}

/// Writes a report to `out`, whole and without colour, or else to standard output.
pub fn deliver(report: &str, out: Option<&Path>) -> Result<()> {
    match out {
        Some(path) => save(path, style::unpainted(report).as_bytes()),
        None => print(report),
    }
}

/// Like [`deliver`], for a report that has no colours and must arrive byte for byte.
pub fn deliver_bytes(report: &[u8], out: Option<&Path>) -> Result<()> {
    match out {
        Some(path) => save(path, report),
        None => send(std::io::stdout().lock(), report),
    }
}

/// Writes a file that the user named, and says what became of one of theirs that was in its place.
pub fn save(path: &Path, content: impl Read) -> Result<()> {
    output_file::write(path, content).map(|remark| remark.into_iter().for_each(warn))
}

/// Refuses to write any of `outputs` over a file that the same command reads.
pub fn protect_inputs<'a>(
    outputs: impl IntoIterator<Item = &'a PathBuf>,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let inputs = Vec::from_iter(inputs.into_iter().flat_map(|path| path.canonicalize()));
    let is_input = |path: &&PathBuf| {
        path.is_file() && path.canonicalize().is_ok_and(|path| inputs.contains(&path))
    };
    outputs.into_iter().find(is_input).map_or(Ok(()), |path| {
        let error = Error::new("the command reads this file, and would replace it").in_file(path);
        Err(error.help("write the output somewhere else"))
    })
}

/// Writes a line to standard error.
pub fn tell(message: impl Display) {
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{message}");
}

pub fn warn(message: impl Display) {
    tell(format_args!("{} {message}", paint(WARN, "warning:")));
}

pub fn error(error: &Error) {
    tell(format_args!("{} {error}", paint(BAD, "error:")));
}
