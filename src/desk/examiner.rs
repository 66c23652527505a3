//! The results that a page has, and the submissions that are still to be graded.
//!
//! A result comes from one of its cells, from the store of a course that was opened, or from a file
//! that `grader grade` wrote.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use itertools::iproduct;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::wordings::{self, Lists};
use crate::base::words::{Words, say};
use crate::base::{Error, MIB, Result};
use crate::class::grading::{GRADER_FAULT, core_points};
use crate::class::intake::{Answer, NO_ANSWER, Opened, Refusal, source_in_use};
use crate::course::judging::{Exam, Examiner, Found, Job, Setting};
use crate::course::outputs::GRADES;
use crate::course::store::Store;
use crate::course::{Term, key};
use crate::disk::{built_in, contents, files, system};
use crate::judge::Context;
use crate::judge::results::{Graded, Problem, Results, Standing};
use crate::report::json;
use crate::spec::{CheckKind, Exercise, Parcel, SOLUTION, TEST_PACKAGES};

/// Results of `grader grade` that still lack their exercise or their download.
pub const GIVEN: &str = ".desk/given.json";
const RESULTS: &str = ".desk/results";

const PYTHON: &str = "page";
const IN_PAGE: Setting =
    Setting { grader: env!("CARGO_PKG_VERSION"), python: PYTHON, hints: true, shortcuts: false };
/// Those results cannot be made again here, so they outlast a new version of the desk.
const AS_GIVEN: Setting = Setting { grader: "", python: "", hints: false, shortcuts: false };

/// A student's answers, or why there are none.
type Opening = Result<Opened, Refusal>;

/// A result, with the wordings that had been decided when it was made.
#[derive(Serialize, Deserialize)]
struct Kept {
    lists: Lists,
    graded: Graded,
}

/// What came of a submission in a cell.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Graded(Box<Graded>),
    /// The end of a key of the catalogue, and a detail for its message.
    Ungraded(String, String),
}

#[derive(Default)]
pub struct Lacking {
    exams: Vec<(Context, Lists)>,
    pub jobs: Vec<Waiting>,
    /// How many submissions only the command can grade, by the reason.
    pub beyond: BTreeMap<String, usize>,
    /// The results that are a fault of the grader's.
    pub faults: Vec<PathBuf>,
    /// How many given results bear the name of a submission, and are for other work.
    pub for_other_work: usize,
}

pub struct Waiting {
    exam: usize,
    /// Where its result goes. The page knows the job by this.
    pub file: PathBuf,
    student: String,
    opened: Opening,
}

pub struct InPage {
    given: Vec<Results>,
    /// The last run of the command in a course that was opened.
    last_run: Option<Term>,
    lacking: RefCell<Lacking>,
}

pub fn given() -> Result<Vec<Results>> {
    let text = files::read_text(Path::new(GIVEN), 1024 * MIB).ok();
    text.map_or(Ok(Vec::new()), |text| json::read(&text))
}

impl InPage {
    pub fn new() -> Result<Self> {
        let grades = system::get(&Path::new("results").join(GRADES));
        let last_run = grades.and_then(|json| serde_json::from_slice(&json).ok());
        Ok(Self { given: given()?, last_run, lacking: RefCell::default() })
    }

    /// What the run has lacked. Given results are by now tied to the work, and not to names, so
    /// that a later download does not get them.
    pub fn finish(&self, words: &Words) -> Result<Lacking> {
        let lacking = self.lacking.take();
        let is_used = |name: &str| lacking.exams.iter().any(|exam| exam.0.exercise.name == name);
        if let Some(Results { exercise, .. }) = self.given.iter().find(|it| !is_used(&it.exercise))
        {
            return Err(Error::new(say!(words, "desk.refused.other-exercise", exercise)));
        }
        system::remove(Path::new(GIVEN));
        Ok(lacking)
    }

    /// The keys under which the command may have stored results.
    fn commands_keys(&self, exam: &Exam) -> Vec<String> {
        let all = iproduct!(&self.last_run, [true, false], [true, false]);
        let setting = |(Term { grader, python, .. }, hints, shortcuts): (&Term, _, _)| {
            exam.key(Setting { grader, python, hints, shortcuts }, &exam.digest)
        };
        all.map(setting).collect()
    }
}

impl Examiner for InPage {
    fn python(&self) -> &str {
        PYTHON
    }

    fn results(&self, exam: &Exam, jobs: &[Job]) -> Result<Found> {
        let (context, lists) = (exam.context()?, Lists::of(exam.exercise));
        let digest = wordings::digest_without_lists(exam.exercise)?;
        let [in_page, as_given] = [IN_PAGE, AS_GIVEN].map(|setting| exam.key(setting, &digest));
        let (store, commands_keys) = (Store::of(Path::new("")), self.commands_keys(exam));
        let given = self.given.iter().filter(|results| results.exercise == exam.exercise.name);
        let given = given.flat_map(|results| &results.submissions);
        let given: BTreeMap<&str, &Graded> = given.map(|one| (&*one.name, one)).collect();
        let (mut lacking, mut seen) = (self.lacking.borrow_mut(), BTreeSet::new());
        let mut found = Found::default();
        for (submission, digest) in jobs {
            let digest = &exam.key_of(submission, digest.as_ref().unwrap_or(&submission.name));
            let file = |key: &str| Path::new(RESULTS).join(key::of([key, digest]));
            let open = || submission.open(exam.wanted, &context.words);
            let stored = |key: &String| store.get(&Store::name(key, digest)).ok()?;
            let named = given.get(&*submission.name).map(|&graded| for_work(graded, &open()));
            lacking.for_other_work += usize::from(matches!(named, Some(None)));
            if let Some(graded) = named.flatten().or_else(|| commands_keys.iter().find_map(stored))
            {
                keep(&file(&as_given), &lists, graded)?;
            }
            let kept = |key: &str| {
                let kept: Kept = serde_json::from_slice(&system::get(&file(key))?).ok()?;
                lists.leave_standing(&kept.lists, &kept.graded).then_some(kept.graded)
            };
            let mut graded = kept(&as_given).or_else(|| kept(&in_page));
            let problem = graded.as_ref().and_then(|graded| graded.problem.as_ref());
            if problem.is_some_and(|problem| problem.id == GRADER_FAULT) {
                lacking.faults.extend([file(&as_given), file(&in_page)]);
            } else if graded.is_none() {
                let opened = open();
                if let Some(what) = beyond_a_page(exam.exercise, &opened, &context.words) {
                    let message = say!(context.words, "desk.ungraded.needs-command", what);
                    graded = Some(ungraded(exam.exercise, "needs-command", message, &opened));
                    *lacking.beyond.entry(what).or_default() += 1;
                } else if seen.insert(digest.clone()) {
                    let (exam, student) = (lacking.exams.len(), submission.name.clone());
                    lacking.jobs.push(Waiting { exam, file: file(&in_page), student, opened });
                }
            }
            found.graded.push(graded);
        }
        lacking.exams.push((context, lists));
        Ok(found)
    }
}

impl Lacking {
    fn waiting(&self, id: &str) -> Option<&Waiting> {
        self.jobs.iter().find(|job| job.file == Path::new(id))
    }

    pub fn job(&self, id: &str) -> Value {
        let Some(Waiting { exam, student, opened, .. }) = self.waiting(id) else {
            return Value::Null;
        };
        json!({ "exercise": exam, "work": { "student": student, "opened": opened } })
    }

    pub fn exercise(&self, exam: usize) -> Result<Value> {
        let (Context { exercise, words, seed, .. }, _) =
            self.exams.get(exam).ok_or_else(|| Error::new("there is no such exercise"))?;
        let own = contents::self_contained(exercise, &[words.language().to_owned()])?;
        let mut files = BTreeMap::from_iter(own.into_iter().map(|it| (it.path, it.bytes.into())));
        let packages = system::get(&Path::new(built_in::FOLDER).join(TEST_PACKAGES));
        let has_tests =
            exercise.spec.checks.iter().any(|it| matches!(it.kind, CheckKind::Tests(_)));
        if let Some(packages) = packages.filter(|_| has_tests) {
            files.insert(TEST_PACKAGES.to_owned(), packages.to_vec().into());
        }
        let parcel = Parcel { name: exercise.name.clone(), seed: *seed, files };
        Ok(json!({ "parcel": parcel, "language": words.language() }))
    }

    pub fn keep(&self, id: &str, outcome: Outcome) -> Result<()> {
        let Some(Waiting { exam, file, opened, .. }) = self.waiting(id) else { return Ok(()) };
        let (context, lists) = &self.exams[*exam];
        let graded = match outcome {
            Outcome::Graded(graded) => *graded,
            Outcome::Ungraded(why, detail) => {
                let message = say!(context.words, format!("desk.ungraded.{why}"), detail);
                ungraded(&context.exercise, GRADER_FAULT, message, opened)
            }
        };
        keep(file, lists, graded)
    }

    pub fn forget_faults(&self) {
        self.faults.iter().for_each(|file| system::remove(file));
    }
}

fn keep(file: &Path, lists: &Lists, graded: Graded) -> Result<()> {
    let json = json!(Kept { lists: lists.clone(), graded }).to_string();
    files::write_if_changed(file, json.as_bytes()).map(drop)
}

/// What keeps a page from grading this work, if anything.
fn beyond_a_page(exercise: &Exercise, opened: &Opening, words: &Words) -> Option<String> {
    let programs = candidates(opened).map(|answer| answer.program.extension.clone());
    let model = exercise.solution().filter(|file| file != SOLUTION);
    let model = model.and_then(|file| Some(file.rsplit_once('.')?.1.to_owned()));
    if let Some(extension) = programs.chain(model).find(|extension| extension != "py") {
        return Some(say!(words, "desk.beyond.language", extension));
    }
    exercise.spec.checks.iter().find_map(|check| match &check.kind {
        CheckKind::Tests(tests) if !tests.command.is_empty() => {
            Some(say!(words, "desk.beyond.command"))
        }
        CheckKind::StudentTests(_) => Some(say!(words, "desk.beyond.student-tests")),
        _ => None,
    })
}

/// The files that may be the answer.
pub fn candidates(opened: &Opening) -> impl Iterator<Item = &Answer> {
    opened.iter().flat_map(|opened| opened.answers.iter().chain(&opened.guesses))
}

/// A given result with its source, if it was made for this work.
fn for_work(given: &Graded, opened: &Opening) -> Option<Graded> {
    let graded = with_source(given.clone(), opened);
    let is_for_it = match (&given.source_digest, &given.problem, opened) {
        (Some(digest), ..) => graded.source.as_ref().is_some_and(|own| own.digest() == *digest),
        (None, Some(problem), Err(refusal)) => problem.id == refusal.id,
        (None, Some(problem), Ok(opened)) => {
            given.status == Standing::Ungraded
                || problem.id == NO_ANSWER && opened.answers.is_empty()
        }
        (None, None, _) => false,
    };
    is_for_it.then_some(graded)
}

fn with_source(graded: Graded, opened: &Opening) -> Graded {
    let is_it = |answer: &&Answer| graded.path.as_ref().is_none_or(|path| *path == answer.path);
    let Some(Answer { program, .. }) = candidates(opened).find(is_it) else { return graded };
    Graded { file: Some(program.file.clone()), source: Some(source_in_use(program)), ..graded }
}

/// No grade for the work that is `opened`, with its source.
fn ungraded(exercise: &Exercise, id: &str, message: String, opened: &Opening) -> Graded {
    let problem = Some(Problem { id: id.to_owned(), message, location: None });
    let (status, max_score) = (Standing::Ungraded, core_points(exercise));
    with_source(Graded { status, problem, max_score, ..Graded::default() }, opened)
}
