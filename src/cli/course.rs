//! `grader course`: a whole term, from `course.toml` to the final grades.

use std::path::PathBuf;

use super::progress::Progress;
use super::setup::Setup;
use super::{Exit, output};
use crate::base::{Result, plain};
use crate::course::on_machine::{self, Grading};
use crate::course::{self, Course, Options};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  grader new my-course --kind course   write a small course to start from
  grader course my-course              grade what has changed, into my-course/results

Exit status:
  0  every submission that counts passed
  1  a submission failed, or it is in doubt whose it is
  2  the command could not do its job, or a submission could not be graded")]
pub struct Args {
    /// The course's folder, or its course.toml
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Write the outputs to this folder [default: results, beside course.toml]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Grade everything again, as after installing another compiler or Python package
    #[arg(long)]
    fresh: bool,
    /// Spend no time on hints for the feedback and the class reports
    #[arg(long)]
    no_hints: bool,
    /// Go on although rows of the overrides are gone since the last run
    #[arg(long)]
    forget_rows: bool,
    #[command(flatten)]
    setup: Setup,
}

pub fn run(args: &Args) -> Result<Exit> {
    let course = Course::load(&args.path)?;
    let options = Options {
        language: args.setup.lang.as_deref(),
        seed: args.setup.seed,
        out: args.out.as_deref(),
        now: jiff::Timestamp::now(),
        forget_rows: args.forget_rows,
        warn: &|warning| output::warn(plain::block(warning)),
    };
    let grading = Grading {
        python: args.setup.python_for_class()?,
        jobs: args.setup.jobs(),
        fresh: args.fresh,
        hints: !args.no_hints,
        progress: &|steps| {
            let progress = Progress::new(steps);
            Box::new(move || progress.step())
        },
    };
    let errors = match on_machine::run(&course, &options, &grading) {
        Ok(outcome) => {
            outcome.news.iter().for_each(|line| output::tell(plain::line(line)));
            outcome.term.warnings.iter().for_each(output::warn);
            output::print(&course::summary(&outcome.term))?;
            if outcome.errors.is_empty() {
                return Ok(if outcome.passed { Exit::Passed } else { Exit::Failed });
            }
            outcome.errors
        }
        Err(errors) => errors,
    };
    errors.iter().for_each(output::error);
    Ok(Exit::Unable)
}
