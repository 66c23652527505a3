//! `grader replay`.

use std::path::{Path, PathBuf};

use super::logs::Logs;
use super::sink::Sink;
use super::step;
use crate::base::Result;
use crate::base::words::{FALLBACK, Words};
use crate::cli::Exit;
use crate::cli::formats::PageFormat;
use crate::games::replay::Totals;
use crate::report::games::{Detail, Json, Page, Report, Text};

const EXAMPLES: &str = "\
A log is a JSON transcript, a pasted terminal session, or a game record: .psq, SGF, RIF or a list
of moves. Its content tells which. The exit code is 1 if a game has a fault or cannot be read.

Examples:
  grader replay session.txt               Show the game, its notes and its first fault
  grader replay logs/                     One line for each game, and totals
  grader replay game.sgf --rule renju     Apply other rules than the record's own
  grader replay game.psq --step           Walk through it with the arrow keys
  grader replay logs/ --out games.html    One page that works offline
  echo h8 i9 g7 | grader replay -";

/// Replay game logs, and show where they first depart from the rules
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    logs: Logs,

    /// The form of the report [default: by the ending of --out, or text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<PageFormat>,

    /// Write the report to this file
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,

    /// Walk through the games with the arrow keys
    #[arg(long, conflicts_with_all = ["format", "out", "full", "brief"])]
    step: bool,

    /// Show every game in full; in JSON, add the notes on its moves
    #[arg(long)]
    full: bool,

    /// Show one line for each game, as is done for a folder or more than ten games
    #[arg(long, conflicts_with = "full")]
    brief: bool,

    /// The language of the report
    #[arg(long, value_name = "L", default_value = FALLBACK)]
    lang: String,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Exit> {
        let words = crate::disk::words::load(&self.lang, Path::new("."))?;
        let totals = if self.step { self.step(&words)? } else { self.write(&words)? };
        Ok(if totals.failed == 0 { Exit::Passed } else { Exit::Failed })
    }

    fn step(&self, words: &Words) -> Result<Totals> {
        step::check_terminal()?;
        let mut entries = Vec::new();
        let totals = self.logs.each(|entry| {
            entries.push(entry);
            Ok(())
        })?;
        if totals.unreadable < totals.games {
            step::show(words, &entries)?;
        }
        Ok(totals)
    }

    fn write(&self, words: &Words) -> Result<Totals> {
        self.logs.protect(self.out.as_deref())?;
        let mut report = self.report(words);
        let mut sink = Sink::new(self.out.as_deref());
        let totals = self.logs.each(|entry| {
            report.add(entry, &mut sink.text);
            sink.drain()
        })?;
        report.finish(&totals, &mut sink.text)?;
        sink.finish()?;
        Ok(totals)
    }

    fn report<'a>(&self, words: &'a Words) -> Box<dyn Report + 'a> {
        let detail = match (self.full, self.brief || self.logs.has_folder()) {
            (true, _) => Detail::Full,
            (_, true) => Detail::Brief,
            _ => Detail::ByCount,
        };
        match self.format.or_else(|| PageFormat::of(self.out.as_deref()?)) {
            None | Some(PageFormat::Text) => Box::new(Text::new(words, detail)),
            Some(PageFormat::Html) => Box::new(Page::new(words)),
            Some(PageFormat::Json) => Box::new(Json::new(words, self.full)),
        }
    }
}
