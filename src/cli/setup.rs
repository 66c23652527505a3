//! The options of every command that runs programs.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::FalseyValueParser;

use super::output;
use crate::base::{Error, Result};
use crate::class::grading;
use crate::disk::words;
use crate::machine::{Grader, Python, sandbox};
use crate::spec::Exercise;

pub const HOW_TO_GRADE_SAFELY: &str = "grade on Linux 5.13 or later, which may be a virtual machine or a \
    CI job; or add --allow-unsandboxed if you trust these programs, or can throw this machine away";

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Running")]
pub struct Setup {
    /// The seed for secrets and sampled cases [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many programs run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The language of the feedback, such as en or nl [default: the exercise's own]
    #[arg(long, value_name = "LANGUAGE")]
    pub lang: Option<String>,
    /// The Python that runs the programs [default: python3]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
    /// Run students' programs with your own rights on a machine that has no complete sandbox
    #[arg(long, env = "GRADER_ALLOW_UNSANDBOXED", value_parser = FalseyValueParser::new())]
    allow_unsandboxed: bool,
    /// Run no program without a complete sandbox, not even your own
    #[arg(long)]
    require_sandbox: bool,
    /// Make every call and every copy, also those that can change no answer
    #[arg(long)]
    no_shortcuts: bool,
}

impl Setup {
    /// The defaults, for a command that has no other option than the Python.
    pub fn plain(python: Option<PathBuf>) -> Self {
        Self { python, ..Self::default() }
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_default()
    }

    pub fn jobs(&self) -> usize {
        self.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }

    /// The Python for programs that the user did not write, which need the sandbox.
    pub fn python_for_class(&self) -> Result<Python> {
        self.find_python(!self.allow_unsandboxed)
    }

    /// The Python for the user's own programs: an author's solutions, or a student's own file.
    pub fn python(&self) -> Result<Python> {
        self.find_python(false)
    }

    fn find_python(&self, needs_sandbox: bool) -> Result<Python> {
        let gaps = sandbox::gaps();
        if !gaps.is_empty() {
            let cause = format!("the sandbox is not complete here:\n  - {}", gaps.join("\n  - "));
            if needs_sandbox || self.require_sandbox {
                return Err(Error::new(cause + "\nso no program was run").help(HOW_TO_GRADE_SAFELY));
            }
            output::warn(cause);
        }
        let mut python = Python::find(self.python.as_deref())?;
        python.shortcuts = !self.no_shortcuts;
        Ok(python)
    }

    pub fn plan(&self, exercise: Exercise, python: &Python) -> Result<Grader> {
        self.plan_in(self.lang.as_deref(), exercise, python)
    }

    /// Without a `language`, it is the exercise's own.
    pub fn plan_in(
        &self,
        language: Option<&str>,
        exercise: Exercise,
        python: &Python,
    ) -> Result<Grader> {
        let words = words::of(&exercise, language)?;
        let grader = Grader::new(grading::context(exercise, words, self.seed()), python)?;
        grader.warnings().iter().for_each(output::warn);
        Ok(grader)
    }
}
