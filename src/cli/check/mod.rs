//! `grader check`: an instructor's exercises are verified, and a student's copy is graded.

mod student;

use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::formats::{self, Format};
use super::reports::Reports;
use super::setup::Setup;
use super::watch::{Stamps, Watch};
use super::{Exit, output};
use crate::author::audit::{Audit, Options, Snapshots};
use crate::base::words::Words;
use crate::base::{Error, Result};
use crate::disk::exercises;
use crate::games;
use crate::judge::results::{Results, Standing};
use crate::machine::Python;
use crate::spec::{Folder, SOLUTION, SPEC};

const USUAL_FOLDER: &str = "exercises";
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  grader check                      every exercise in exercises/, or the one in this folder
  grader check --update             the same, and store the reports as snapshots
  grader check --strength my/task   list the mistakes that its checks would let through
  grader check --watch              in a student's copy: grade again at every save")]
pub struct Args {
    /// Exercises, or folders that hold them [default: exercises]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Rewrite the snapshots
    #[arg(long, conflicts_with_all = ["seed", "lang", "watch"])]
    update: bool,
    /// Change the model solution in every small way, and list the changes that no check catches
    #[arg(long)]
    strength: bool,
    /// Check again whenever a file changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    reports: Reports,
    #[command(flatten)]
    setup: Setup,
}

/// What came of one exercise.
struct Checked {
    results: Results,
    words: Words,
    /// An instructor's exercise has one; a student's copy has none.
    audit: Option<Audit>,
}

/// By folder, what has come of each exercise, and the state of its files then.
type Known = BTreeMap<PathBuf, (Stamps, Rc<Checked>)>;

impl Checked {
    fn standing(&self) -> Standing {
        self.results.submissions.first().map_or(Standing::Fail, |graded| graded.status)
    }
}

impl Args {
    pub(super) fn run(mut self) -> Result<Exit> {
        if self.paths.is_empty() {
            let is_here = !Path::new(USUAL_FOLDER).is_dir();
            self.paths.push(if is_here { "." } else { USUAL_FOLDER }.into());
        }
        self.folders()?;
        self.reports.each(Format::Text)?;
        self.reports.make_folders()?;
        let python = self.setup.python()?;
        if !self.watch {
            return self.once(&python, &mut Known::new());
        }
        let mut known = Known::new();
        loop {
            Watch { paths: &self.paths, ignored: &self.reports.out }.after(|| {
                output::print(if std::io::stdout().is_terminal() { CLEAR_SCREEN } else { "" })?;
                self.once(&python, &mut known).err().iter().for_each(output::error);
                output::tell("\nWatching for changes. Ctrl-C stops.");
                Ok(())
            })?;
        }
    }

    fn folders(&self) -> Result<Vec<Folder>> {
        let mut all = Vec::new();
        for path in &self.paths {
            let found = exercises::below(path)?;
            if found.is_empty() {
                let error =
                    Error::new(format!("there is no exercise here: no folder holds an {SPEC}"));
                return Err(error
                    .in_file(path)
                    .help("`grader new` and `grader init` write exercises"));
            }
            all.extend(found);
        }
        Ok(all)
    }

    fn once(&self, python: &Python, known: &mut Known) -> Result<Exit> {
        let reports = self.reports.each(Format::Text)?;
        let is_live = reports == [(Format::Text, None)];
        let (mut all, mut text, mut unable) = (Vec::new(), String::new(), 0);
        for folder in self.folders()? {
            // One broken exercise does not keep the others from being checked.
            let Ok(checked) = self.unless_known(folder, python, known).inspect_err(output::error)
            else {
                unable += 1;
                continue;
            };
            text.extend(checked.audit.iter().map(|audit| audit.to_text(&checked.results.exercise)));
            if is_live {
                output::print(&std::mem::take(&mut text))?;
            }
            all.push(checked);
        }
        let (audited, copies): (Vec<&Checked>, Vec<&Checked>) =
            all.iter().map(Rc::as_ref).partition(|c| c.audit.is_some());
        let sound = audited.iter().filter(|checked| checked.standing() == Standing::Pass).count();
        if !audited.is_empty() {
            text += &format!("\n{sound} passed, {} failed\n", audited.len() - sound + unable);
        }
        text += &student::report(&Vec::from_iter(
            copies.iter().map(|copy| (&copy.results, &copy.words)),
        ));
        let exits = all.iter().map(|checked| match checked.standing() {
            Standing::Pass => Exit::Passed,
            Standing::Fail => Exit::Failed,
            Standing::Ungraded => Exit::Unable,
        });
        let exit = exits.chain((unable > 0).then_some(Exit::Unable)).max().unwrap_or(Exit::Unable);
        let results: Vec<Results> = all.iter().map(|checked| checked.results.clone()).collect();
        for (format, out) in reports {
            if format == Format::Text {
                output::deliver(&text, out)?;
            } else if let Some(first) = all.first() {
                formats::deliver(format, &results, &first.words, out)?;
            }
        }
        Ok(exit)
    }

    fn unless_known(
        &self,
        folder: Folder,
        python: &Python,
        known: &mut Known,
    ) -> Result<Rc<Checked>> {
        if !self.watch {
            return self.check(folder, python).map(Rc::new);
        }
        let paths = [folder.path("")];
        let stamps = Watch { paths: &paths, ignored: &self.reports.out }.stamps();
        if let Some((_, checked)) = known.get(&paths[0]).filter(|(then, _)| *then == stamps) {
            return Ok(checked.clone());
        }
        let checked = Rc::new(self.check(folder, python)?);
        // What the machine has kept from being graded is tried again.
        if checked.standing() != Standing::Ungraded {
            known.insert(paths[0].clone(), (stamps, checked.clone()));
        }
        Ok(checked)
    }

    fn check(&self, folder: Folder, python: &Python) -> Result<Checked> {
        let exercise = games::open(folder.clone())?;
        let is_copy = exercise.is_copy();
        if is_copy && (self.update || self.strength) {
            let error =
                Error::new(format!("this needs the model solution, and there is no {SOLUTION}"));
            return Err(error.in_file(folder.path("")).help("run `grader check` without options"));
        }
        let plan = self.setup.plan(exercise, python)?;
        let words = plan.context.words.clone();
        if is_copy {
            return Ok(Checked {
                results: student::grade(&plan.with_hints())?,
                words,
                audit: None,
            });
        }
        let snapshots = match (self.update, self.setup.seed(), &self.setup.lang) {
            (true, ..) => Snapshots::Update,
            (_, 0, None) => Snapshots::Compare,
            _ => Snapshots::Skip,
        };
        let options = Options { jobs: self.setup.jobs(), snapshots, strength: self.strength };
        let audit = Audit::of(&plan, options)?;
        Ok(Checked { results: audit.to_results(&plan), words, audit: Some(audit) })
    }
}
