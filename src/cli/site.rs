//! `grader export --format site`, and `grader serve`.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::setup::Setup;
use super::watch::Watch;
use super::{Exit, output};
use crate::author::export::File;
use crate::author::export::destination::Export;
use crate::author::site::server::Server;
use crate::author::site::{self, Kit, Unit};
use crate::base::Result;
use crate::machine::Python;
use crate::machine::disk::exercises;
use crate::spec::{Exercise, SPEC};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  grader serve tictactoe
  grader serve exercises/week-5 --port 8080")]
pub struct Serve {
    /// An exercise, a folder of them or a built-in group [default: ./exercises, or else the built-in ones]
    exercises: Option<PathBuf>,
    /// The port on 127.0.0.1, or 0 for any [default: the first free one from 8000]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The programming language, py or js, for the exercises that take it [default: py]
    #[arg(long = "in", value_name = "EXTENSION")]
    extension: Option<String>,
    #[command(flatten)]
    setup: Setup,
}

fn units(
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

pub fn export(path: &Path, out: Option<&Path>, force: bool, setup: &Setup) -> Result<Exit> {
    let (exercises, kit) = (exercises::all(path)?, Kit::find()?);
    let units = units(exercises, None, setup, &setup.python()?)?;
    let site = site::build(&units, &kit, setup.lang.as_deref(), None)?;
    let out = out.unwrap_or(Path::new("site"));
    let sources = units.iter().map(|unit| &unit.exercise).collect();
    let unlisted = site::exported_files(out, force).unwrap_or_default();
    let site = Export { files: site, sources, is_public: true, unlisted };
    super::export::write(&site, out, force)?;
    output::tell(format_args!(
        "wrote {} files to {}; put them on any web server, or look at them with `grader serve {}`",
        site.files.len(),
        out.display(),
        path.display()
    ));
    Ok(Exit::Passed)
}

impl Serve {
    pub fn run(&self) -> Result<Exit> {
        let here = ["exercises", SPEC].map(PathBuf::from).into_iter().find(|path| path.exists());
        let path = self.exercises.clone().or(here);
        let exercises = || path.as_deref().map_or_else(exercises::built_in, exercises::all);
        let (first, kit, python) = (exercises()?, Kit::find()?, self.setup.python()?);
        let build = |exercises| -> Result<(Vec<File>, String)> {
            let edition =
                SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis().to_string();
            let units = units(exercises, self.extension.as_deref(), &self.setup, &python)?;
            Ok((site::build(&units, &kit, self.setup.lang.as_deref(), Some(&edition))?, edition))
        };
        let (watch, mut server) =
            (Watch { paths: path.as_slice(), ignored: &[] }, Server::default());
        watch.after(|| {
            server.show(build(first)?);
            output::print(&format!("http://127.0.0.1:{}/\n", server.listen(self.port)?))?;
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
}
