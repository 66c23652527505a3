//! `grader export`: a student handout, a site, a desk or an autograder, as a folder or a zip.

use std::fs;
use std::path::{Path, PathBuf};

use super::formats::Hidden;
use super::setup::Setup;
use super::{Exit, output, serve};
use crate::author::export::destination::Export;
use crate::author::export::{self, File, wheel};
use crate::author::site::{self, Kit};
use crate::base::{Error, Result};
use crate::disk::exercises;
use crate::machine::Grader;
use crate::report::handback::file_stem;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  grader export tictactoe/05-winner --out week-5/
  grader export tictactoe/05-winner --out week-5.zip --lang en
  grader export tictactoe/05-winner --out week-5/ --in java
  grader export tictactoe --format site --out site/
  grader export tictactoe --format desk --out desk/
  grader export exercises/week-5 --format gradescope --out autograder.zip")]
pub struct Args {
    /// An exercise's folder or built-in name; for a site or a desk, also a folder or a group of them.
    /// A desk with none holds the built-in ones
    #[arg(required_unless_present = "format")]
    exercise: Option<PathBuf>,
    /// What to make
    #[arg(long, value_enum, default_value = "handout")]
    format: Format,
    /// A folder, or a file that ends in .zip [default: named after the exercise]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// The programming language of a handout or a site, such as java or js [default: that of `file`]
    #[arg(long = "in", value_name = "EXTENSION")]
    extension: Option<String>,
    /// A wheel of the grader for a handout to carry; may be repeated [default: the one it came from]
    #[arg(long, value_name = "PATH")]
    wheel: Vec<PathBuf>,
    /// A GitHub repository from which a handout's workflow builds the grader, in place of a wheel
    #[arg(long, value_name = "OWNER/NAME[@REF]", value_parser = repository)]
    repository: Option<String>,
    /// The Linux build of the grader that an autograder carries [default: this one]
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
    #[command(flatten)]
    gradescope: Hidden,
    /// Replace files in the folder that have been changed
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    setup: Setup,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    /// A student's copy: task, starter, visible checks and a CI workflow
    Handout,
    /// A lesson site, in which students write Python and have it checked in their browser
    Site,
    /// A page in which an instructor grades and reviews a class in their browser, with every check
    Desk,
    /// An autograder for Gradescope, with every check
    Gradescope,
    /// An autograder for Classroom 50, which is public and so has the visible checks only
    Classroom50,
}

fn repository(text: &str) -> Result<String, &'static str> {
    let is_plain = text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./@".contains(c));
    let parts: Vec<&str> = text.split('@').next().unwrap_or_default().split('/').collect();
    match parts[..] {
        [owner, name] if is_plain && !owner.is_empty() && !name.is_empty() => Ok(text.to_owned()),
        _ => Err("write OWNER/NAME, or OWNER/NAME@TAG"),
    }
}

pub fn run(args: &Args) -> Result<Exit> {
    let unnamed = || Error::new("no exercise is given").help("name one; `grader list` shows them");
    match (args.format, args.exercise.as_deref()) {
        (Format::Desk, path) => desk(path, args)?,
        (_, None) => return Err(unnamed()),
        (Format::Site, Some(path)) => site(path, args)?,
        (_, Some(path)) => one_exercise(path, args)?,
    }
    Ok(Exit::Passed)
}

fn site(path: &Path, args: &Args) -> Result<()> {
    let (all, kit, setup) = (exercises::all(path)?, Kit::find()?, &args.setup);
    let units = serve::units(all, args.extension.as_deref(), setup, &setup.python()?)?;
    let files = site::build(&units, &kit, setup.lang.as_deref(), None)?;
    let out = args.out.as_deref().unwrap_or(Path::new("site"));
    let sources = units.iter().map(|unit| &unit.exercise).collect();
    let unlisted = site::exported_files(out, args.force).unwrap_or_default();
    let advice = format!(
        "; put them on any web server, or look at them with `grader serve {}`",
        path.display()
    );
    write(&Export { files, sources, is_public: true, unlisted }, out, args.force, &advice)
}

fn desk(path: Option<&Path>, args: &Args) -> Result<()> {
    let all = path.map_or_else(exercises::built_in, exercises::all)?;
    let (kit, python) = (Kit::find()?, args.setup.python()?);
    let files = site::desk::build(&all, (&kit, &python), args.setup.lang.as_deref(), None)?;
    let desk = Export { files, sources: all.iter().collect(), ..Export::default() };
    write(
        &desk,
        args.out.as_deref().unwrap_or(Path::new("desk")),
        args.force,
        "; open index.html",
    )?;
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
    Ok(())
}

/// A handout or an autograder.
fn one_exercise(path: &Path, args: &Args) -> Result<()> {
    let plan = args.setup.plan(exercises::load(path)?, &args.setup.python()?)?;
    let (exercise, hidden) =
        (&plan.context.exercise, args.gradescope.visibility.unwrap_or_default());
    let (files, ending) = match args.format {
        Format::Gradescope => (export::gradescope(&plan, binary(args)?, hidden)?, "gradescope.zip"),
        Format::Classroom50 => (export::classroom50(&plan, binary(args)?)?, "classroom50"),
        _ => (handout(&plan, args)?, "handout"),
    };
    let name = file_stem(&exercise.name.replace('/', "-"));
    let out = args.out.clone().unwrap_or_else(|| format!("{name}-{ending}").into());
    let is_public = !matches!(args.format, Format::Gradescope);
    let export = Export { files, sources: vec![exercise], is_public, ..Export::default() };
    write(&export, &out, args.force, "")?;
    let is_served = args.repository.is_some() || export.files.iter().any(wheel::suits_a_workflow);
    if matches!(args.format, Format::Handout) && !is_served {
        output::tell(
            "its workflow needs the grader's wheel for Linux: export with --wheel, or with a \
             grader that pip has installed on Linux",
        );
    }
    Ok(())
}

fn handout(plan: &Grader, args: &Args) -> Result<Vec<File>> {
    let mut files = export::handout(plan, args.repository.as_deref(), args.extension.as_deref())?;
    for path in &args.wheel {
        files.push(wheel::given(path)?);
    }
    if let Ok(program) = std::env::current_exe().and_then(fs::canonicalize)
        && args.wheel.is_empty()
    {
        files.extend(wheel::installed(&program)?);
    }
    Ok(files)
}

fn binary(args: &Args) -> Result<Vec<u8>> {
    let own = || std::env::current_exe().map_err(|e| Error::io("find", Path::new("grader"), &e));
    let (binary, doubt) = export::binary::read(&args.binary.clone().map_or_else(own, Ok)?)?;
    doubt.iter().for_each(output::warn);
    Ok(binary)
}

/// Writes `export` as a zip or as a folder, by the name of `out`, and says so with `advice`.
fn write(export: &Export, out: &Path, force: bool, advice: &str) -> Result<()> {
    match out.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip")) {
        true => output::save(out, &export::zip(&export.files)?[..])?,
        false => export.write_folder(out, force)?,
    }
    output::tell(format_args!("wrote {} files to {}{advice}", export.files.len(), out.display()));
    Ok(())
}
