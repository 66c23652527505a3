//! `grader init`: the built-in exercises written out, to read and to edit.

use std::path::PathBuf;

use itertools::Itertools;

use super::{Exit, output};
use crate::author::export::destination;
use crate::base::{Error, Result};
use crate::disk::{contents, exercises};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  grader init
  grader init course --only tictactoe/05-winner --only mastermind")]
pub struct Args {
    /// Where to make the folders `exercises` and `fixtures`
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Write only this exercise or group; may be repeated
    #[arg(long, value_name = "EXERCISE")]
    only: Vec<String>,
    /// Replace files that have been changed
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let mut all = exercises::built_in()?;
    let names: Vec<String> = all.iter().map(|exercise| exercise.name.clone()).collect();
    let is_known = |only: &str| names.iter().any(|name| exercises::is_in(name, only));
    if let Some(unknown) = args.only.iter().find(|only| !is_known(only)) {
        let error = Error::new(format!("there is no built-in exercise `{unknown}`"));
        return Err(error.suggest(unknown, &names));
    }
    all.retain(|one| {
        args.only.is_empty() || args.only.iter().any(|only| exercises::is_in(&one.name, only))
    });
    let files: Vec<_> = all.iter().map(contents::for_editing).flatten_ok().try_collect()?;
    destination::write_for_editing(&args.folder, &files, args.force)?;
    let folder = args.folder.join("exercises");
    let folder = folder.strip_prefix(".").unwrap_or(&folder).display();
    let noun = if all.len() == 1 { "exercise" } else { "exercises" };
    output::tell(format_args!("wrote {} {noun} to {folder}", all.len()));
    output::tell(format_args!("after a change, run: grader check {folder}"));
    Ok(Exit::Passed)
}
