//! The terminal as the table of a game.

use std::path::Path;

use super::keyboard::Keyboard;
use crate::base::Result;
use crate::cli::output;
use crate::disk::files;
use crate::games::record::{BoardRecord, transcript};
use crate::games::replay::Record;
use crate::games::replay::play::Table;
use crate::report::games::board;

pub struct Terminal<'a> {
    pub keyboard: Keyboard,
    pub save: Option<&'a Path>,
    /// Whether the file at `save` is this game's.
    pub has_saved: bool,
}

impl Table for Terminal<'_> {
    fn say(&mut self, line: &str) -> Result<()> {
        output::print(&format!("{line}\n"))
    }

    fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        self.keyboard.ask(prompt)
    }

    fn show(&mut self, record: &BoardRecord) -> Result<()> {
        self.say(&format!("\n{}\n", board::draw(record, usize::MAX, None).join("\n")))
    }

    /// Saving at every move shows a bad path at once, and a crash loses nothing. A pipe cannot be
    /// written over, and so gets only the whole game.
    fn keep(&mut self, record: &dyn Record) -> Result<()> {
        let is_pipe = |path: &&Path| path.metadata().is_ok_and(|m| !m.is_file() && !m.is_dir());
        self.save.filter(|path| !is_pipe(path)).map_or(Ok(()), |path| self.save(path, record))
    }
}

impl Terminal<'_> {
    pub fn save(&mut self, path: &Path, record: &dyn Record) -> Result<()> {
        let json = transcript::to_json(&record.transcript());
        match std::mem::replace(&mut self.has_saved, true) {
            true => files::write(path, json),
            false => output::save(path, json.as_bytes()),
        }
    }
}
