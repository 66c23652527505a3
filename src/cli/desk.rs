//! `grader export --format desk`.

use std::path::Path;

use super::setup::Setup;
use super::{Exit, output};
use crate::author::export::destination::Export;
use crate::author::site::{Kit, desk};
use crate::base::Result;
use crate::disk::exercises;

pub fn export(path: Option<&Path>, out: Option<&Path>, force: bool, setup: &Setup) -> Result<Exit> {
    let all = path.map_or_else(exercises::built_in, exercises::all)?;
    let (kit, python) = (Kit::find()?, setup.python()?);
    let files = desk::build(&all, (&kit, &python), setup.lang.as_deref(), None)?;
    let out = out.unwrap_or(Path::new("desk"));
    let desk =
        Export { files, sources: all.iter().collect(), is_public: false, unlisted: Vec::new() };
    super::export::write(&desk, out, force)?;
    output::tell(format_args!(
        "wrote {} files to {}; open index.html",
        desk.files.len(),
        out.display()
    ));
    output::warn(match all.iter().any(|exercise| exercise.folder.on_disk().is_some()) {
        true => {
            "this desk holds the model solutions and hidden checks of your exercises, so keep it \
             from students. One that is exported with no exercise opens yours from your own disk"
        }
        false => "this desk holds the model solutions of built-in exercises, which are public",
    });
    if !python.for_tests().has_module("pytest") {
        output::warn("pytest is not installed, so this desk cannot run tests that need it");
    }
    Ok(Exit::Passed)
}
