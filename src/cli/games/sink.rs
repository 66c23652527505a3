//! Output of any length, passed on in pieces. A file still appears whole or not at all.

use std::io::{IsTerminal, Seek, Write};
use std::path::Path;

use tempfile::SpooledTempFile;

use crate::base::{Error, Result};
use crate::cli::output;
use crate::report::style;

/// Bytes that are gathered before they are passed on.
const PIECE: usize = 64 * 1024;

pub struct Sink<'a> {
    pub text: String,
    /// The file to write, with its pieces so far.
    out: Option<(&'a Path, SpooledTempFile)>,
    /// A person is watching, so nothing should wait.
    live: bool,
}

impl<'a> Sink<'a> {
    pub fn new(out: Option<&'a Path>) -> Self {
        let live = out.is_none() && std::io::stdout().is_terminal();
        Self { text: String::new(), out: out.map(|path| (path, SpooledTempFile::new(PIECE))), live }
    }

    /// Passes the text on, if there is enough of it.
    pub fn drain(&mut self) -> Result<()> {
        if self.live || self.text.len() >= PIECE { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        let text = std::mem::take(&mut self.text);
        let Some((_, spool)) = &mut self.out else { return output::print(&text) };
        spool.write_all(style::unpainted(&text).as_bytes()).map_err(unspooled)
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        let Some((path, mut spool)) = self.out else { return Ok(()) };
        spool.rewind().map_err(unspooled)?;
        output::save(path, spool)
    }
}

fn unspooled(error: std::io::Error) -> Error {
    Error::io("write a temporary file", &std::env::temp_dir(), &error)
}
