//! The command line: arguments, progress and exit codes.
//!
//! [`run`] parses the arguments and calls one command, which has a file of its own. [`setup`] has
//! the options of those that run programs, and only [`output`] writes to the terminal.

mod check;
mod course;
mod delivery;
mod diff;
mod doctor;
mod export;
mod formats;
mod games;
mod grade;
mod hints;
mod init;
mod list;
mod merge;
mod new;
mod output;
mod progress;
mod reports;
mod schema;
mod serve;
mod setup;
mod shell;
mod similar;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::output::Exit;
use crate::base::Result;

/// Grades programming coursework against the rules of the game, and replays game logs.
#[derive(Debug, Parser)]
#[command(name = "grader", version, max_term_width = 100)]
#[command(after_help = "\
Examples:
  grader list
  grader grade tictactoe/05-winner tictactoe.py
  grader grade tictactoe/05-winner download.zip --out grades.csv --out class.html
  grader replay game.sgf

Exit status:
  0  everything passed
  1  a submission, check or log failed
  2  the command could not do its job")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Grade one submission or a class
    Grade(grade::Args),
    /// Grade a term from its course.toml, with late rules and overrides
    Course(course::Args),
    /// Tell whose grade changed between two JSON results, and why
    Diff(diff::Args),
    /// Verify exercises, or grade the file in a student's copy of one
    Check(check::Args),
    /// Join the JSON results of shards into the report of one run
    Merge(merge::Args),
    /// Rank pairs of submissions by how alike they are
    Similar(similar::Args),
    /// List the built-in exercises, or those in a folder
    List(list::Args),
    /// Write the built-in exercises out, to read and to edit
    Init(init::Args),
    /// Write a small exercise or course that works, to edit into your own
    New(new::Args),
    /// Make a student handout, a lesson site, or an autograder for Gradescope or Classroom 50
    Export(export::Args),
    /// Show the lesson site on this machine, and reload it when an exercise is saved
    Serve(serve::Args),
    #[command(flatten)]
    Games(games::Command),
    /// Show which Python grades here, and which protections are in force
    Doctor(doctor::Arguments),
    /// Print the JSON Schema of a kind of file, for an editor
    Schema(schema::Args),
    /// Print a script that completes commands and flags in a shell
    Completions(shell::Completions),
    /// Print the manual page
    Man(shell::Manual),
}

impl Command {
    fn run(self) -> Result<Exit> {
        match self {
            Self::Grade(args) => grade::run(&args),
            Self::Course(args) => course::run(&args),
            Self::Diff(args) => diff::run(&args),
            Self::Check(args) => args.run(),
            Self::New(args) => new::run(args),
            Self::Schema(args) => schema::run(&args),
            Self::Merge(args) => merge::run(&args),
            Self::Similar(args) => args.run(),
            Self::List(args) => list::run(&args),
            Self::Init(args) => init::run(&args),
            Self::Export(args) => export::run(&args),
            Self::Serve(args) => serve::run(&args),
            Self::Completions(args) => shell::completions(&args, Cli::command()),
            Self::Man(args) => shell::manual(&args, Cli::command()),
            Self::Games(command) => command.run(),
            Self::Doctor(arguments) => doctor::run(&arguments),
        }
    }
}

/// Runs the `grader` command with the arguments of this process.
pub fn run() -> ExitCode {
    let exit = Cli::parse().command.run().unwrap_or_else(|error| {
        output::error(&error);
        Exit::Unable
    });
    ExitCode::from(exit as u8)
}
