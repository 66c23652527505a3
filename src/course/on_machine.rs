//! `grader course`: the machine grades what the store lacks, and the outputs go to a folder.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::sync::OnceLock;

use super::judging::{Exam, Examiner, Found, Job, Setting};
use super::outputs;
use super::run::{Options, Run};
use super::spec::Course;
use super::store::Store;
use super::term::{State, Term};
use crate::base::{Error, Result};
use crate::disk::output_folder::OutputFolder;
use crate::disk::{files, output_file};
use crate::judge::results::{Graded, Standing};
use crate::machine::{Grader, Python};

/// A full disk fails every file alike.
const MOST_ERRORS: usize = 10;

/// How the machine grades.
pub struct Grading<'a> {
    pub python: Python,
    pub jobs: usize,
    /// Whether to grade again what is in the store.
    pub fresh: bool,
    pub hints: bool,
    /// Is told how many submissions are about to be graded, and returns what to call after each.
    pub progress: &'a (dyn Fn(usize) -> Box<dyn Fn() + Sync> + Sync),
}

pub struct Outcome {
    pub term: Term,
    /// What was graded and written, a line for each.
    pub news: Vec<String>,
    /// What kept grades from being given, or files from being written.
    pub errors: Vec<Error>,
    /// Whether every submission that counts passes its checks.
    pub passed: bool,
}

/// Grades what has changed, and writes the outputs.
pub fn run(course: &Course, options: &Options, grading: &Grading) -> Result<Outcome, Vec<Error>> {
    let store = Store::of(course.file.folder());
    let waiting = || (options.warn)("another run is grading this course; waiting for it to end");
    let _lock = lock(&store.folder, waiting).map_err(|error| vec![error])?;
    let examiner = OnMachine { grading, store, warn: options.warn, counts: Cell::default() };
    let run = Run::open(course, options, &examiner)?;
    let (weeks, mut term, mut errors) = run.grade().map_err(|error| vec![error])?;
    let (fresh, stored) = examiner.counts.get();
    let mut news = vec![format!("results: {fresh} graded now, {stored} from the store")];
    let mut out = OutputFolder::open(&run.out);
    outputs::write(&run, &weeks, &mut term, &errors, &mut news, &mut out);
    let (report, folder) = (out.close(), run.out.display());
    news.push(format!("wrote {} of the {} files in {folder}", report.written, report.files));
    news.extend(report.edited.iter().map(|name| format!("{name} keeps your changes")));
    errors.extend(report.errors.into_iter().take(MOST_ERRORS));
    let mut counted = weeks.iter().flat_map(|week| &week.results).flat_map(|all| &all.submissions);
    let is_sure = weeks.iter().flat_map(|week| &week.entries).all(|e| e.status != State::Unclear);
    let passed = is_sure && counted.all(|graded| graded.status == Standing::Pass);
    Ok(Outcome { term, news, errors, passed })
}

/// Keeps other runs from the store while the file is open. If one has it, calls `waiting` and waits.
fn lock(folder: &Path, waiting: impl FnOnce()) -> Result<File> {
    let failed = |error| Error::io("open the store of results", folder, &error);
    if !folder.is_dir() {
        let _ = output_file::back_up(folder);
        fs::create_dir_all(folder).map_err(failed)?;
    }
    let path = folder.join("lock");
    let _ = fs::remove_dir_all(&path);
    // A lock needs no right to write, except on a network drive.
    let lock = File::options().create(true).append(true).open(&path);
    let lock = lock.or_else(|error| File::open(&path).map_err(|_| error)).map_err(failed)?;
    match lock.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => {
            waiting();
            lock.lock().map_err(failed)?;
        }
        // Where a drive has no locks, two runs do double work, and the checksums do the rest.
        Err(TryLockError::Error(_)) => {}
    }
    let ignore = folder.join(".gitignore");
    if !ignore.exists() {
        files::write(&ignore, "*\n")?;
    }
    Ok(lock)
}

struct OnMachine<'a> {
    grading: &'a Grading<'a>,
    store: Store,
    warn: &'a (dyn Fn(&str) + Sync),
    /// How many results were graded now, and how many came from the store.
    counts: Cell<(usize, usize)>,
}

impl Examiner for OnMachine<'_> {
    fn python(&self) -> &str {
        self.grading.python.version()
    }

    fn results(&self, exam: &Exam, jobs: &[Job]) -> Result<Found> {
        let Self { grading: Grading { python, hints, progress, .. }, store, warn, counts } = self;
        let (grader, shortcuts) = (env!("CARGO_PKG_VERSION"), python.shortcuts);
        let setting = Setting { grader, python: python.version(), hints: *hints, shortcuts };
        let settings = exam.key(setting, &exam.digest);
        let mut all = self.stored(exam, &settings, jobs);
        // Equal submissions, such as those of a group, are graded once.
        let mut missing: BTreeMap<Result<&str, usize>, Vec<usize>> = BTreeMap::new();
        for at in (0..jobs.len()).filter(|&at| all[at].is_none()) {
            missing.entry(jobs[at].1.as_deref().ok_or(at)).or_default().push(at);
        }
        let missing: Vec<Vec<usize>> = missing.into_values().collect();
        let ((fresh, stored), found) = (counts.get(), all.iter().flatten().count());
        counts.set((fresh + jobs.len() - found, stored + found));
        let full = OnceLock::new();
        let grade_missing = || -> Result<Vec<Option<Graded>>> {
            let mut grader = Grader::new(exam.context()?, python)?;
            grader.wanted = exam.wanted.clone();
            grader.warnings().iter().for_each(|warning| warn(warning));
            let grader = if *hints { grader.with_hints() } else { grader };
            let step = progress(missing.len());
            grader.in_parallel(&missing, self.grading.jobs, |runner, places| {
                let (submission, digest) = full.get().is_none().then(|| &jobs[places[0]])?;
                let mut graded = grader.grade_submission(runner, submission);
                (graded.name, graded.id, graded.late) = (String::new(), None, false);
                graded.source.iter_mut().for_each(|source| source.path = None);
                // A file that changed meanwhile must not leave its result under the old one's key.
                if let Some(digest) = digest.as_ref().filter(|_| submission.digest() == *digest)
                    && let name = Store::name(&settings, &exam.key_of(submission, digest))
                    && let Err(error) = store.put(&name, &graded)
                {
                    full.get_or_init(|| error);
                }
                step();
                Some(graded)
            })
        };
        let graded = if missing.is_empty() { Ok(Vec::new()) } else { grade_missing() };
        if let Some(error) = full.into_inner() {
            return Err(error);
        }
        for (places, graded) in missing.iter().zip(graded.iter().flatten()) {
            places.iter().for_each(|&at| all[at].clone_from(graded));
        }
        Ok(Found { graded: all, fault: graded.err() })
    }
}

impl OnMachine<'_> {
    /// What the store has for each job. What is damaged is removed.
    fn stored(&self, exam: &Exam, settings: &str, jobs: &[Job]) -> Vec<Option<Graded>> {
        let mut is_damaged = false;
        let stored = |(submission, digest): &Job| {
            let digest = digest.as_ref().filter(|_| !self.grading.fresh)?;
            let name = Store::name(settings, &exam.key_of(submission, digest));
            self.store.get(&name).unwrap_or_else(|_| {
                let path = self.store.folder.join(name);
                let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
                is_damaged = true;
                None
            })
        };
        let all = jobs.iter().map(stored).collect();
        if is_damaged {
            let name = &exam.exercise.name;
            (self.warn)(&format!("stored results of `{name}` were damaged, and are graded again"));
        }
        all
    }
}
