//! `grader merge`: the shards of a run joined into the report that one run would have given.

use std::path::{Path, PathBuf};

use super::Exit;
use super::delivery::Delivery;
use super::hints::Hints;
use crate::base::words::FALLBACK;
use crate::base::{MIB, Result};
use crate::disk::files;
use crate::judge::shard;
use crate::report::json;

const LARGEST: u64 = 1024 * MIB;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  grader merge shard-*.json
  grader merge shard-*.json --roster sheet.csv --out grades.csv --out class.html")]
pub struct Args {
    /// The JSON results of every shard, in any order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    delivery: Delivery,
}

pub fn run(args: &Args) -> Result<Exit> {
    let read = |path: &PathBuf| {
        let all = json::read(&files::read_text(path, LARGEST)?).map_err(|e| e.in_file(path))?;
        Ok((path.clone(), all))
    };
    let shards: Vec<_> = args.files.iter().map(read).collect::<Result<_>>()?;
    let stamps = shards.iter().flat_map(|(_, all)| all).filter_map(|one| one.shard.as_ref());
    let hints = Hints::chosen(stamps.filter_map(|stamp| stamp.hints).max());
    let all = shard::join(shards)?;
    let students = all.first().map_or(0, |results| results.submissions.len());
    let language = all.first().map_or(FALLBACK, |results| &results.language);
    let words = crate::disk::words::load(language, Path::new("."))?;
    let mut delivery = args.delivery.prepare(&all, &args.files)?;
    delivery.settle_hints(&hints, students, false);
    delivery.deliver(all, &[], &words)
}
