//! `grader serve`: a lesson site or a desk, shown on this machine.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::setup::Setup;
use super::watch::Watch;
use super::{Exit, output};
use crate::author::export::File;
use crate::author::site::server::Server;
use crate::author::site::{self, Kit, Unit};
use crate::base::{MIB, Result};
use crate::disk::{exercises, files};
use crate::machine::Python;
use crate::spec::{Exercise, SPEC};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  grader serve tictactoe
  grader serve --desk
  grader serve exercises/week-5 --port 8080")]
pub struct Args {
    /// An exercise, a folder of them, a built-in group or an export [default: ./exercises, or else the built-in ones]
    exercises: Option<PathBuf>,
    /// Show the desk, in which you grade and review a class, in place of the lessons
    #[arg(long)]
    desk: bool,
    /// The port on 127.0.0.1, or 0 for any [default: the first free one from 8000]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The programming language, py or js, for the exercises that take it [default: py]
    #[arg(long = "in", value_name = "EXTENSION")]
    extension: Option<String>,
    #[command(flatten)]
    setup: Setup,
}

/// The lessons of a site, with a warning for each that a page cannot do in full.
pub fn units(
    exercises: Vec<Exercise>,
    extension: Option<&str>,
    setup: &Setup,
    python: &Python,
) -> Result<Vec<Unit>> {
    let mut units = Vec::new();
    for exercise in exercises {
        let name = exercise.name.clone();
        let unit = Unit::new(&setup.plan(exercise, python)?, extension)?;
        if unit.needs_command() {
            output::warn(format_args!("a page cannot run {name}, so its page has only the task"));
        } else if !unit.can_be_checked() {
            output::warn(format_args!(
                "every core check of {name} is hidden, so its page can only run code"
            ));
        }
        if let Some(wanted) = extension.filter(|it| !it.ends_with(unit.extension())) {
            output::warn(format_args!("the page of {name} cannot be in `{wanted}`"));
        }
        units.push(unit);
    }
    Ok(units)
}

/// Shows a site or a desk as it was exported.
fn exported(args: &Args, folder: &Path, names: Vec<String>) -> Result<Exit> {
    let read = |name: String| Ok(File::data(&name, files::read(&folder.join(&name), 256 * MIB)?));
    let mut server = Server::default();
    server.show((names.into_iter().map(read).collect::<Result<_>>()?, String::new()));
    output::print(&format!("http://127.0.0.1:{}/\n", server.listen(args.port)?))?;
    loop {
        std::thread::park();
    }
}

pub fn run(args: &Args) -> Result<Exit> {
    let here = ["exercises", SPEC].map(PathBuf::from).into_iter().find(|path| path.exists());
    let path = args.exercises.clone().or(here);
    if let Some(folder) = &args.exercises
        && let Some(names) = site::exported_files(folder, true)
    {
        return exported(args, folder, names);
    }
    let exercises = || path.as_deref().map_or_else(exercises::built_in, exercises::all);
    let (first, kit, python) = (exercises()?, Kit::find()?, args.setup.python()?);
    let build = |exercises: Vec<Exercise>| -> Result<(Vec<File>, String)> {
        let edition = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis().to_string();
        let (language, own) = (args.setup.lang.as_deref(), Some(edition.as_str()));
        let files = match args.desk {
            true => site::desk::build(&exercises, (&kit, &python), language, own)?,
            false => {
                let units = units(exercises, args.extension.as_deref(), &args.setup, &python)?;
                site::build(&units, &kit, language, own)?
            }
        };
        Ok((files, edition))
    };
    let (watch, mut server) = (Watch { paths: path.as_slice(), ignored: &[] }, Server::default());
    watch.after(|| {
        server.show(build(first)?);
        output::print(&format!("http://127.0.0.1:{}/\n", server.listen(args.port)?))?;
        output::tell("Open pages reload when an exercise is saved. Ctrl-C stops.");
        Ok(())
    })?;
    loop {
        watch.after(|| {
            match exercises().and_then(build) {
                Ok(site) => {
                    server.show(site);
                    output::tell("reloaded");
                }
                Err(error) => {
                    server.announce(Some(&error));
                    output::error(&error);
                }
            }
            Ok(())
        })?;
    }
}
