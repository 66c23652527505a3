//! `grader grade`: from submissions to reports.

use std::path::PathBuf;

use super::delivery::Delivery;
use super::hints::Hints;
use super::progress::Progress;
use super::setup::Setup;
use super::{Exit, output};
use crate::base::{Error, Result, text};
use crate::class::intake::{self, Submission};
use crate::disk::{contents, exercises, submissions};
use crate::judge::results::{Results, Shard};
use crate::judge::shard::{self, Share};
use crate::machine::Grader;
use crate::spec::{Exercise, Wanted};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  grader grade tictactoe/05-winner tictactoe.py
  grader grade tictactoe/05-winner download.zip --out class.html --feedback feedback/
  grader grade tictactoe/05-winner download.zip --roster sheet.csv --out import.csv
  grader grade tictactoe/03-actions class/ --also tictactoe/04-result --format csv
  grader grade exercises/week-5 class/ --shard 2/4 --out shard-2.json

Exit status:
  0  every submission passed
  1  a submission failed
  2  the command could not do its job, or a submission could not be graded")]
pub struct Args {
    /// An exercise's folder or built-in name, or a folder or built-in group of exercises
    exercise: PathBuf,
    /// A source file or notebook, a student's folder, a class folder, or an archive of those
    #[arg(required = true, value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    /// Grade this exercise too, into the same reports; may be repeated
    #[arg(long, value_name = "EXERCISE")]
    also: Vec<PathBuf>,
    /// Take each SUBMISSION for one student's work, even if it looks like a class
    #[arg(long)]
    one_student: bool,
    /// Take FILE, or `none`, for this student's answer to one exercise; may be repeated
    #[arg(long, value_name = "STUDENT=[EXERCISE=]FILE", value_parser = choice)]
    choose: Vec<(String, String)>,
    /// Grade only share I of N, counted from 1; `grader merge` joins their JSON results
    #[arg(long, value_name = "I/N", conflicts_with = "roster")]
    shard: Option<Share>,
    #[command(flatten)]
    delivery: Delivery,
    #[command(flatten)]
    hints: Hints,
    #[command(flatten)]
    setup: Setup,
}

fn choice(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').map(|(student, file)| (student.into(), file.into()));
    parts.ok_or("write the student and the file, such as student-07=final.py")
}

pub fn run(args: &Args) -> Result<Exit> {
    let mut plans = plans(args)?;
    let blank: Vec<Results> = plans.iter().map(|plan| plan.results(Vec::new())).collect();
    let mut delivery = args.delivery.prepare(&blank, &args.submissions)?;
    let mut class = class(args, &mut plans)?;
    let stamp = |plan: &Grader| -> Result<_> {
        let Some(share) = args.shard else { return Ok(None) };
        let names = class.iter().map(|submission| submission.name.as_str());
        let stamp = share.stamp(digest(&plan.context.exercise)?, names);
        Ok(Some(Shard { hints: args.hints.choice(), ..stamp }))
    };
    let stamps = plans.iter().map(stamp).collect::<Result<Vec<_>>>()?;
    class.retain(|submission| args.shard.is_none_or(|share| share.holds(&submission.name)));
    // Any report may be made from a shard.
    let is_for_merge = args.shard.is_some() && args.hints.choice().is_none();
    if delivery.settle_hints(&args.hints, class.len(), is_for_merge) {
        plans = plans.into_iter().map(Grader::with_hints).collect();
    }

    let progress = Progress::new(class.len() * plans.len());
    let mut all = Vec::new();
    for (plan, shard) in plans.iter().zip(stamps) {
        let results = plan.grade_class(&class, args.setup.jobs(), &|| progress.step())?;
        all.push(Results { shard, ..results });
    }
    drop(progress);
    // The process is about to end, so there is no need to free every case.
    let plans = plans.leak();
    delivery.deliver(all, &class, &plans[0].context.words)
}

fn plans(args: &Args) -> Result<Vec<Grader>> {
    let mut exercises: Vec<Exercise> = Vec::new();
    for path in [&args.exercise].into_iter().chain(&args.also) {
        for exercise in exercises::all(path)? {
            if exercises.iter().any(|known| known.name == exercise.name) {
                let error = Error::new(format!("the exercise `{}` is given twice", exercise.name));
                return Err(error.help("leave one out, or give it another `name` in its spec"));
            }
            exercises.push(exercise);
        }
    }
    let python = match is_own_file(&args.submissions) {
        true => args.setup.python()?,
        false => args.setup.python_for_class()?,
    };
    // One report has one language, which is the first exercise's unless another is asked for.
    let mut language = args.setup.lang.clone();
    let is_only = exercises.len() == 1;
    let plan = |exercise: Exercise| {
        let grader = args.setup.plan_in(language.as_deref(), exercise, &python)?;
        language = Some(grader.context.words.language().to_owned());
        Ok(if is_only { grader } else { grader.idle() })
    };
    exercises.into_iter().map(plan).collect()
}

/// Whether `paths` are one source file, which is how students check their own work.
fn is_own_file(paths: &[PathBuf]) -> bool {
    let is_plain_file =
        |path: &PathBuf| !path.is_dir() && !intake::names::is_archive(&path.to_string_lossy());
    matches!(paths, [only] if is_plain_file(only))
}

fn class(args: &Args, plans: &mut [Grader]) -> Result<Vec<Submission>> {
    let mut wanted = Wanted::together(plans.iter().map(|plan| &plan.context.exercise), []);
    let inputs = submissions::inputs(&args.submissions)?;
    let mut class = match args.one_student {
        true => intake::find_students(inputs),
        false => intake::find(inputs, &wanted)?,
    };
    class.warnings.iter().for_each(output::warn);
    submissions::leave_out(&mut class.submissions, args.delivery.paths());
    if class.submissions.is_empty() {
        let error = Error::new("there are no submissions");
        return Err(error.help("check the paths after the exercise"));
    }
    for (student, file) in &args.choose {
        intake::pick(&mut class.submissions, student, file, &wanted)?;
    }
    intake::learn_names(&class.submissions, &mut wanted);
    plans.iter_mut().zip(wanted).for_each(|(plan, wanted)| plan.wanted = wanted);
    Ok(class.submissions)
}

/// Changes with anything of the exercise or the grader that could change a result.
fn digest(exercise: &Exercise) -> Result<u64> {
    // As text, so that a checkout's line ends make no difference.
    let files = contents::for_grading(exercise)?;
    let texts: Vec<String> = files.iter().map(|file| text::decode(&file.bytes)).collect();
    let parts = texts.iter().map(String::as_str).chain([env!("CARGO_PKG_VERSION")]);
    Ok(shard::digest(parts.map(str::as_bytes)))
}
