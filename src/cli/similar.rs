//! `grader similar`: which submissions are alike.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::slice;

use super::formats::PageFormat;
use super::progress::Progress;
use super::setup::Setup;
use super::{Exit, formats, output};
use crate::base::{Error, Result, plain};
use crate::class::grading;
use crate::class::intake::{self, Submission};
use crate::class::similar::{self, Answers, Class, Comparison, Ranking};
use crate::disk::{exercises, submissions, words};
use crate::machine::{Grader, Pool};
use crate::report::json;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  grader similar tictactoe/complete download.zip
  grader similar tictactoe/complete download.zip --previous last-year.zip --out similar.html

Likeness is evidence for a person to weigh. It changes no grade.

Exit status:
  0  the submissions were compared, whatever was found
  2  the command could not do its job")]
pub struct Args {
    /// An exercise's folder or built-in name
    exercise: PathBuf,
    /// A source file or notebook, a student's folder, a class folder, or an archive of those
    #[arg(required = true, value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    /// Compare with this earlier class too; may be repeated
    #[arg(long, value_name = "CLASS")]
    previous: Vec<PathBuf>,
    /// Count for nothing the code in this file, like the starter; may be repeated
    #[arg(long, value_name = "FILE")]
    ignore: Vec<PathBuf>,
    /// Run at most this many programs to compare their wrong answers; 0 compares only the code
    #[arg(long, value_name = "N", default_value_t = 200)]
    run: usize,
    /// How many pairs to list [default: 20 as text, 200 on the page, 1000 as JSON]
    #[arg(long, value_name = "N")]
    top: Option<NonZeroUsize>,
    /// The kind of report [default: by the extension of --out, or else text]
    #[arg(long, value_enum, value_name = "FORMAT")]
    format: Option<PageFormat>,
    /// Write the report to this file
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let out = self.out.as_deref().filter(|path| *path != "-");
        let format = self.format.map_or_else(|| implied(out), Ok)?;
        output::protect_inputs(&self.out, self.submissions.iter().chain(&self.ignore))?;
        let pool = Pool::new(self.setup.jobs())?;
        let class = self.class(&pool)?;
        let ranking = Ranking::of(&class, &pool)?;
        let answers = self.answers(&ranking, &pool)?;
        let most = |usual| self.top.map_or(usual, Into::into);
        let top = |usual| Comparison::new(&ranking, &answers, most(usual), &pool);
        let report = match format {
            PageFormat::Text => similar::text::render(&top(20).worth_a_look(), &class.words),
            PageFormat::Json => json::pretty(&top(1000))?,
            PageFormat::Html => similar::page::render(&top(200).worth_a_look(), &class)?,
        };
        output::deliver(&report, out)?;
        if let Some(path) = out {
            output::tell(plain::line(&format!("wrote {}", path.display())));
        }
        Ok(Exit::Passed)
    }

    fn class(&self, pool: &Pool) -> Result<Class> {
        let exercise = exercises::load(&self.exercise)?;
        let words = words::of(&exercise, self.setup.lang.as_deref())?;
        let mut class = Class::new(exercise, words)?;
        for path in &self.ignore {
            let inputs = submissions::inputs(slice::from_ref(path))?;
            for given in intake::find_students(inputs).submissions {
                let program = given.answer(&class.wanted, &class.words);
                class.ignore(&program.map_err(|why| Error::new(why.message).in_file(path))?);
            }
        }
        class.add(&self.find(&self.submissions, &class)?, None, pool);
        if class.works.is_empty() {
            let error = Error::new("there are no programs to compare");
            return Err(error.help("check the paths after the exercise"));
        }
        for path in &self.previous {
            let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
            class.add(&self.find(slice::from_ref(path), &class)?, Some(&name), pool);
        }
        Ok(class)
    }

    fn find(&self, paths: &[PathBuf], class: &Class) -> Result<Vec<Submission>> {
        let mut found = intake::find(submissions::inputs(paths)?, slice::from_ref(&class.wanted))?;
        intake::join_groups(&mut found.submissions);
        found.warnings.iter().for_each(output::warn);
        let ours = self.out.iter().chain(&self.previous).chain(&self.ignore);
        submissions::leave_out(&mut found.submissions, ours.filter(|our| !paths.contains(our)));
        Ok(found.submissions)
    }

    fn answers(&self, ranking: &Ranking, pool: &Pool) -> Result<Answers> {
        let (class, chosen) = (ranking.class, ranking.closest(self.run, pool));
        if chosen.len() < 2 {
            return Ok(Answers::default());
        }
        let python = self.setup.python_for_class()?;
        let context = |exercise| grading::context(exercise, class.words.clone(), self.setup.seed());
        let grader = |exercise| Grader::new(context(exercise), &python);
        // The model solution may need all its time.
        let grader = grader(similar::with_short_limit(&class.exercise))
            .or_else(|_| grader(class.exercise.clone()))?;
        let progress = Progress::new(chosen.len());
        grader.wrong_answers(class, &chosen, self.setup.jobs(), &|| progress.step())
    }
}

fn implied(out: Option<&Path>) -> Result<PageFormat> {
    let Some(path) = out.filter(|path| formats::Format::of(path).is_some()) else {
        return Ok(PageFormat::Text);
    };
    let error = || Error::new("`similar` writes no file of this kind").in_file(path);
    PageFormat::of(path).ok_or_else(|| error().help("end the name in .txt, .json or .html"))
}
