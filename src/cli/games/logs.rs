//! The logs that `replay` and `convert` are given.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::choices;
use crate::base::{Error, Result, plain};
use crate::cli::output;
use crate::disk::logs::{self, Found};
use crate::games::replay::{Entry, Settings, Totals};

#[derive(Debug, clap::Args)]
pub struct Logs {
    /// Files or folders of logs; `-` is standard input
    #[arg(value_name = "LOG", required = true)]
    paths: Vec<PathBuf>,

    #[arg(long, help = format!("{}: the rule to apply instead of the log's own", choices::titles(choices::has_rules)))]
    #[arg(value_parser = choices::rule_parser(), ignore_case = true)]
    rule: Option<&'static str>,

    #[arg(help = choices::size_help("the size of a board whose log gives none"))]
    #[arg(long, value_name = "N", value_parser = choices::side_parser())]
    size: Option<usize>,

    /// Take only this game of each file, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
}

impl Logs {
    pub fn has_folder(&self) -> bool {
        self.paths.iter().any(|path| path.is_dir())
    }

    /// Refuses to write over a log that is being read.
    pub fn protect(&self, out: Option<&Path>) -> Result<()> {
        let Some(target) = out.and_then(|out| out.canonicalize().ok()) else { return Ok(()) };
        let covers =
            |path: &PathBuf| path.canonicalize().is_ok_and(|path| target.starts_with(path));
        let is_log = || logs::open(&target).is_ok_and(|log| !log.is_foreign());
        if target.is_file() && self.paths.iter().any(covers) && is_log() {
            let error = Error::new("`--out` would replace one of the logs that are being read");
            return Err(error.in_file(out.unwrap_or(&target)).help("write it somewhere else"));
        }
        Ok(())
    }

    /// Hands each game to `take`, and tells on standard error what cannot be read.
    pub fn each(&self, mut take: impl FnMut(Entry) -> Result<()>) -> Result<Totals> {
        self.check_paths()?;
        let mut totals = Totals::default();
        let settings = Settings { rule: self.rule, side: self.size };
        logs::walk(&self.paths, settings, &mut |found| match found {
            Found::Skipped(path) => {
                let path = plain::line(&path.to_string_lossy());
                output::warn(format_args!("{path}: skipped, because it is not a game log"));
                Ok(())
            }
            Found::Game(entry) if !self.wants(&entry) => Ok(()),
            Found::Game(entry) => {
                entry.replay.as_ref().err().into_iter().for_each(output::error);
                totals.add(&entry);
                take(*entry)
            }
        })?;
        match (totals.games, self.game) {
            (0, Some(number)) => Err(Error::new(format!("no log has a game {number}"))
                .help("leave out `--game` to see which games there are")),
            (0, None) => Err(Error::new("no game log was found")
                .help("give a transcript, a pasted session or a game record, or their folder")),
            _ => Ok(totals),
        }
    }

    fn wants(&self, entry: &Entry) -> bool {
        let lost_file = entry.alone && entry.replay.is_err();
        lost_file || self.game.is_none_or(|number| number.get() == entry.number)
    }

    /// One missing file is one unreadable log, but with all of them missing there is no job.
    fn check_paths(&self) -> Result<()> {
        let missing = |path: &PathBuf| path.metadata().err().filter(|_| path.as_os_str() != "-");
        let errors: Option<Vec<_>> = self.paths.iter().map(missing).collect();
        match errors.as_deref() {
            Some([error, ..]) => Err(Error::io("read the file", &self.paths[0], error)),
            _ => Ok(()),
        }
    }
}
