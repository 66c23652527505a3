//! One assignment, graded for every student of the roster.

use super::account::{Account, Work};
use super::attempts::{Stamp, Terms};
use super::handins::Handins;
use super::judging::{Exam, Found, Job};
use super::overrides::{Action, Override};
use super::points::Points;
use super::run::Run;
use super::spec::Assignment;
use super::term::{Edition, Entry, Flag, State};
use super::{download, key};
use crate::base::{Error, Result};
use crate::class::suspicion::suspect_exercise;
use crate::judge::results::{Graded, Results, Standing};

pub struct Week<'a> {
    pub assignment: &'a Assignment,
    /// Empty while there is no download.
    pub handins: Handins,
    /// For each student.
    pub entries: Vec<Entry>,
    /// For each exercise, the results of the attempts that count.
    pub results: Vec<Results>,
    /// For each student, their place in those results and the time of their attempt.
    pub counted: Vec<Option<(usize, Stamp)>>,
    /// For each student, which of their attempts counts.
    pub attempts: Vec<Option<usize>>,
    pub editions: Vec<Edition>,
    /// What kept the whole assignment, or one of its exercises, from being graded.
    pub faults: Vec<Error>,
}

/// An attempt that may count.
#[derive(Clone)]
struct Candidate {
    /// Among the student's attempts.
    place: usize,
    version: Option<String>,
    /// One for each exercise.
    graded: Vec<Graded>,
}

impl<'a> Week<'a> {
    pub fn grade(run: &'a Run, at: usize) -> Result<Self> {
        let (assignment, mut absent) = (&run.course.assignments[at], state_without_work(run, at));
        let mut week = Self {
            assignment,
            handins: Handins { wanted: run.course.wanted(assignment), ..Handins::default() },
            entries: Vec::new(),
            results: Vec::new(),
            counted: Vec::new(),
            attempts: Vec::new(),
            editions: Vec::new(),
            faults: Vec::new(),
        };
        if absent == State::Missing {
            match Handins::collect(run, at) {
                Ok(handins) => week.handins = handins,
                Err(error) => (absent, week.faults) = (State::Ungraded, vec![error]),
            }
        }
        let records = week.handins.lms_records(run, assignment).into_iter().enumerate();
        let from_lms = records.map(|(student, record)| {
            let has_work = absent != State::Missing || !week.handins.attempts[student].is_empty();
            record.rows(assignment, has_work, &run.course.download_clock)
        });
        let from_lms: Vec<Vec<Override>> = from_lms.collect();
        let terms = from_lms.iter().enumerate().map(|(student, from_lms)| {
            // The LMS goes before a row for everyone, and the student's own row before the LMS.
            let mut rows = run.overrides.of(student, at);
            let own = rows.partition_point(|row| row.student.is_none());
            rows.splice(own..own, from_lms);
            Terms::new(assignment, rows, &run.course.clock)
        });
        let terms: Vec<Terms> = terms.collect();
        if week.handins.has_strays {
            // The work that is nobody's may be that of anyone who would get a zero.
            absent = State::Unclear;
        }
        for (own, terms) in week.judge(run, &terms)?.into_iter().zip(&terms) {
            let has_time_left = absent == State::Missing && terms.is_extended_past(run.options.now);
            week.add(run, own, terms, if has_time_left { State::Pending } else { absent });
        }
        week.flag(&terms);
        Ok(week)
    }

    /// For each student, the attempts that may count, with their results.
    fn judge(&mut self, run: &Run, terms: &[Terms]) -> Result<Vec<Vec<Candidate>>> {
        let (mut candidates, mut jobs) = (vec![Vec::new(); terms.len()], Vec::<Job>::new());
        let Handins { attempts, doubted, .. } = &self.handins;
        for (student, attempts) in attempts.iter().enumerate().filter(|(at, _)| !doubted[*at]) {
            let stamps: Vec<Stamp> = attempts.iter().map(|attempt| attempt.stamp).collect();
            for place in terms[student].candidates(self.assignment.counts, &stamps) {
                let submission = &attempts[place].submission;
                let digest = submission.digest();
                let version = digest.as_deref().map(key::version);
                candidates[student].push(Candidate { place, version, graded: Vec::new() });
                jobs.push((submission, digest));
            }
        }
        for (exercise, wanted) in self.assignment.exercises.iter().zip(&self.handins.wanted) {
            let exam = Exam::new(run, exercise, wanted)?;
            let Found { graded, fault } = run.examiner.results(&exam, &jobs)?;
            let ungraded = || Graded { status: Standing::Ungraded, ..Graded::default() };
            let mut all = Vec::from_iter(graded.into_iter().map(|it| it.unwrap_or_else(ungraded)));
            suspect_exercise(&mut all, &run.words);
            for (candidate, graded) in candidates.iter_mut().flatten().zip(all) {
                candidate.graded.push(graded);
            }
            let (name, version) = (exercise.name.clone(), key::version(&exam.digest));
            self.editions.push(Edition { name, version });
            self.results.push(exam.blank_results());
            self.faults.extend(fault);
        }
        Ok(candidates)
    }

    /// Adds the next student, with the best of their `own` attempts or else as `absent`.
    fn add(&mut self, run: &Run, own: Vec<Candidate>, terms: &Terms, absent: State) {
        let account = || Account::new(terms, &run.words);
        let student = self.entries.len();
        let attempts = self.handins.attempts.get(student).map_or(&[][..], Vec::as_slice);
        let settled = own.into_iter().map(|one| {
            let (place, stamp) = ((one.place + 1, attempts.len()), attempts[one.place].stamp);
            (account().settle(Ok(Work { place, stamp, graded: &one.graded })), one)
        });
        let Some((entry, best)) = settled.max_by_key(|(entry, _)| rank(entry)) else {
            let is_doubted = self.handins.doubted.get(student) == Some(&true);
            let state = if is_doubted { State::Unclear } else { absent };
            self.entries.push(account().settle(Err(state)));
            self.counted.push(None);
            self.attempts.push(None);
            return;
        };
        let place = self.results.first().map_or(0, |results| results.submissions.len());
        self.counted.push(Some((place, attempts[best.place].stamp)));
        self.attempts.push(Some(best.place));
        for (results, graded) in self.results.iter_mut().zip(best.graded) {
            let (name, id) = (run.people.names[student].clone(), run.people.id(student));
            results.submissions.push(Graded { name, id, late: entry.late, ..graded });
        }
        self.entries.push(Entry { version: best.version, ..entry });
    }

    /// Adds the flags that depend on the rest of the class.
    fn flag(&mut self, terms: &[Terms]) {
        let of = self.assignment;
        let mut class = self.handins.downloads.iter().flat_map(|download| &download.class);
        let has_times = of.sheet.is_some() || class.any(|one| one.time.is_some());
        let needs_time = has_times && of.deadline.is_some() && of.late.can_cost();
        for ((entry, counted), terms) in self.entries.iter_mut().zip(&self.counted).zip(terms) {
            let is_undated = matches!(counted, Some((_, Stamp::Unknown))) && terms.waiver.is_none();
            let flags = [
                (Flag::NoTime, needs_time && is_undated && entry.status == State::Graded),
                (Flag::MaybeUnmatched, entry.status == State::Unclear && self.handins.has_strays),
                (Flag::AboveMaximum, !of.bonus && entry.score > Some(of.most)),
            ];
            entry.flags.extend(flags.into_iter().filter_map(|(flag, holds)| holds.then_some(flag)));
        }
    }

    /// For each exercise, the result of the student's attempt that counts.
    pub fn graded(&self, student: usize) -> impl Iterator<Item = &Graded> {
        let place = self.counted[student].map(|(place, _)| place);
        self.results.iter().filter_map(move |results| Some(&results.submissions[place?]))
    }

    /// Whether it has a download or marks yet.
    pub fn has_begun(&self) -> bool {
        self.entries.iter().any(|entry| !matches!(entry.status, State::Pending | State::Excused))
    }
}

fn state_without_work(run: &Run, at: usize) -> State {
    let assignment = &run.course.assignments[at];
    let mut rows = run.overrides.rows.iter().filter(|row| row.assignment == Some(at));
    let is_marked = rows.any(|row| matches!(row.action, Action::ByHand(_, Some(_))));
    match assignment.downloads.first() {
        Some(first) if download::has_arrived(first) => State::Missing,
        None if assignment.exercises.is_empty() && is_marked => State::Graded,
        _ => State::Pending,
    }
}

/// Which of a student's attempts is the best. While one has no grade, that cannot be told.
fn rank(entry: &Entry) -> (bool, Points, Points, bool) {
    let sum = entry.steps.iter().filter_map(|step| step.points).sum();
    let checks = entry.checks.iter().map(|check| check.score).sum();
    (entry.status == State::Ungraded, sum, checks, !entry.late)
}
