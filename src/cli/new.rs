//! `grader new`: a small exercise or course that works, to be edited into one's own.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::setup::Setup;
use super::{Exit, output};
use crate::author::audit::{Audit, Options, Snapshots};
use crate::author::draft::{self, Run, Samples};
use crate::base::{Error, Result, plain};
use crate::disk::{built_in, exercises, files};
use crate::games;

static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  grader new exercises/runs                 students write a function
  grader new exercises/stack --kind class   students write a class
  grader new exercises/mean --from mean.py  a spec drafted from your own solution
  grader new --from fuel.py --run 3/4 --run 'cat\\n1/2'   the same, from sample runs
  grader new my-course --kind course        a term, for `grader course`")]
pub struct Args {
    /// The folder to make, such as exercises/runs [default with --from: that file's name]
    #[arg(required_unless_present = "from")]
    folder: Option<PathBuf>,
    /// Draft the exercise from this model solution's signatures, annotations and doctests
    #[arg(long, value_name = "FILE", conflicts_with = "kind")]
    from: Option<PathBuf>,
    /// A sample run: the lines to type, with \n between them, and first `$ ARGUMENTS` if it has any
    #[arg(long, value_name = "LINES", requires = "from", allow_hyphen_values = true)]
    run: Vec<String>,
    /// Take a sample run from each NAME.in and NAME.args in this folder
    #[arg(long, value_name = "FOLDER", requires = "from")]
    runs: Option<PathBuf>,
    /// A sample call of one of its functions, such as 'area(2, 3)'
    #[arg(long, value_name = "CODE", requires = "from")]
    call: Vec<String>,
    /// What students write, or a whole course
    #[arg(long, value_enum, default_value_t)]
    kind: Kind,
    /// The Python that runs the model solution [default: python3]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Kind {
    /// A function, called on every input
    #[default]
    Function,
    /// A class, put through sequences of calls
    Class,
    /// A program that reads and prints, in Python, C, Java, JavaScript or Rust
    Console,
    /// A course.toml with an exercise, a roster, overrides and a first week to grade
    Course,
}

pub fn run(args: Args) -> Result<Exit> {
    let stem = args.from.as_deref().and_then(Path::file_stem).map(PathBuf::from);
    let top = args.folder.or(stem).unwrap_or_default();
    if top.exists() && !files::list(&top).is_ok_and(|all| all.is_empty()) {
        let error = Error::new("this already exists, and nothing in it is overwritten");
        return Err(error.in_file(&top).help("name a new or empty folder"));
    }
    let setup = Setup::plain(args.python);
    let python = setup.python()?;
    match &args.from {
        Some(model) => {
            let name = files::name(&top);
            let written = args.run.iter().map(|text| Run::written(text));
            let mut runs = written.collect::<Result<Vec<_>>>()?;
            if let Some(folder) = &args.runs {
                runs.extend(Run::in_folder(folder)?);
            }
            let samples = Samples { runs, calls: args.call };
            let draft = draft::from_model(model, &name, &samples, &python)?;
            draft.warnings.iter().for_each(output::warn);
            draft.files.iter().try_for_each(|(name, text)| files::write(&top.join(name), text))?;
        }
        None => write_template(args.kind, &top)?,
    }
    let mut exercise = top.clone();
    if let Kind::Course = args.kind {
        exercise.push("exercises/runs");
        write_template(Kind::Function, &exercise)?;
    }
    let plan = setup.plan(games::open(exercises::folder(&exercise))?, &python)?;
    let options = Options { jobs: setup.jobs(), snapshots: Snapshots::Update, strength: false };
    Audit::of(&plan, options)?;
    let folder = plain::line(&top.display().to_string());
    if let Kind::Course = args.kind {
        return output::print(&course_tour(&folder)).map(|()| Exit::Passed);
    }
    let what = match args.from {
        Some(_) => "a draft, whose cases are only as good as its guesses and your samples,",
        None => "a working exercise",
    };
    let solution = plan.context.exercise.solution().unwrap_or_default();
    let starter = plan.context.exercise.starter().unwrap_or_default();
    output::print(&format!(
        "Wrote {what} to {folder}:\n\n  \
         exercise.toml   the checks and their inputs\n  \
         {solution:16}the model solution, which gives the expected answers\n  \
         {starter:16}what students begin with\n  \
         task.en.md      what students read\n  \
         wrong/          the place for known mistakes, each with a sentence of advice\n  \
         snapshots/      the report that each of those gets\n\n\
         Make them your own, and then run:\n\n  grader check --update --strength {folder}\n"
    ))?;
    Ok(Exit::Passed)
}

fn write_template(kind: Kind, folder: &Path) -> Result<()> {
    let template = TEMPLATES.get_dir(format!("{kind:?}").to_lowercase());
    let mut all = template.into_iter().flat_map(built_in::within);
    all.try_for_each(|(path, bytes)| files::write(&folder.join(path), bytes))
}

fn course_tour(folder: &str) -> String {
    format!(
        "Wrote a working course to {folder}:\n\n  \
         course.toml     the assignments, deadlines, weights and late rules\n  \
         roster.csv      the students; the gradebook that your LMS exports will do\n  \
         overrides.csv   extensions, comments and points given by hand\n  \
         exercises/      your own exercises\n  \
         downloads/      each assignment's submissions\n\n\
         Grade it, and then open results/term.html in it:\n\n  grader course {folder}\n"
    )
}
