//! The cases of one check, made ready once, and the verdict on a program's replies to them.

use std::time::Duration;

use super::caller::{BATCH_LIMIT, Caller};
use super::expect::{Expect, first_flaw};
use super::topic::{Evidence, Fit, Fits, Observed, Script, Topic};
use super::{common, excuses, explanation, foreign, share, smallest};
use crate::base::{Result, Value};
use crate::judge::program::calls::{Batch, Case, Job, Replies, Step, Target};
use crate::judge::program::signature::Signatures;
use crate::judge::results::{Problem, Status, Verdict};

/// The failing cases that a verdict keeps for the search for a hint.
const KEPT_FAILURES: usize = 12;

/// A suite, whatever its topic. `replies` are those to its jobs.
pub trait AnySuite: Send + Sync {
    fn jobs(&self) -> Vec<Job<'_>>;

    /// Whether all its cases ran and are right by themselves.
    fn passes(&self, replies: &[Replies]) -> bool;

    /// The smallest of the cases that fail.
    fn failures(&self, replies: &[Replies], most: usize) -> Vec<Script>;

    /// About `most` of its cases, from small to large.
    fn sample(&self, most: usize) -> Vec<Script>;

    fn own_lists(&self) -> bool;

    /// Adds what its cases pass and expect.
    fn describe(&self, signatures: &mut Signatures);

    /// Lets calls do to their arguments what they like.
    fn ignore_changes(&mut self);

    /// The arguments of each single call that has a fixed right answer, with that answer.
    fn table(&self) -> Vec<(Vec<Value>, Value)>;

    /// Whether it has cases enough to tell one mistake from another.
    fn is_thorough(&self) -> bool;

    /// Fills in `verdict`, which comes as a pass.
    fn judge(&self, trial: Trial, caller: &mut Caller, verdict: &mut Verdict) -> Result<Tried>;
}

/// How far a suite could judge.
pub enum Tried {
    /// With the known mistake that the verdict names.
    Fully(Option<Fit>),
    /// No case failed, but some did not run.
    Partly,
    /// No case failed, but only the instructor can say whether the answers are right.
    Doubted(Problem),
}

/// What a suite's verdict is made from.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub replies: &'a [Replies],
    /// The jobs that ran before its own in the same process.
    pub earlier: &'a [Job<'a>],
    /// The mistakes that thorough suites have found in the same function.
    pub confirmed: &'a [Fit],
    /// Whether a part of the points can be earned.
    pub shares: bool,
}

pub struct Suite<T: Topic> {
    topic: T,
    stages: Vec<Stage<T::Subject>>,
    thorough: bool,
}

struct Stage<Subject> {
    subjects: Vec<Subject>,
    expects: Vec<Vec<Expect>>,
    batch: Batch,
    each: Duration,
    all: Duration,
}

impl<T: Topic> Suite<T> {
    pub fn new(topic: T, thorough: bool) -> Self {
        Self { topic, stages: Vec::new(), thorough }
    }

    /// Adds cases that may each take `slack` times the exercise's limit.
    pub fn with(
        mut self,
        subjects: Vec<T::Subject>,
        slack: u32,
        caller: &mut Caller,
    ) -> Result<Self> {
        let scripts = self.topic.scripts(&subjects, caller)?;
        let known = subjects.into_iter().zip(scripts).filter_map(|(s, script)| Some((s, script?)));
        let (subjects, (cases, expects)) = known.map(|(s, it)| (s, (it.steps, it.expects))).unzip();
        let limit = caller.context.exercise.spec.limits.time().max(self.topic.least_time());
        let (each, all) = (limit * slack, limit * BATCH_LIMIT * slack.min(5));
        let batch = Batch::kept(cases).with_room(self.topic.room());
        self.stages.push(Stage { subjects, expects, batch, each, all });
        Ok(self)
    }

    fn len(&self) -> usize {
        self.stages.iter().map(|stage| stage.subjects.len()).sum()
    }

    fn seen<'a>(
        &'a self,
        replies: &'a [Replies],
    ) -> impl Iterator<Item = Observed<'a, T::Subject>> {
        let own_lists = self.topic.own_lists();
        self.stages.iter().zip(replies).flat_map(move |(stage, replies)| {
            let cases = stage.subjects.iter().zip(stage.batch.cases()).zip(&stage.expects);
            cases.enumerate().map_while(move |(number, ((subject, steps), expects))| {
                let reply = replies.get(number)?;
                let flaw = first_flaw(expects, reply, own_lists);
                Some(Observed { number, subject, steps, expects, reply, flaw })
            })
        })
    }

    fn best_fit(&self, evidence: &Evidence<T::Subject>, confirmed: &[Fit]) -> Option<Fit> {
        let (mut plain, mut own) = (Fits::default(), Fits::default());
        common::plain_mistakes(evidence, &mut plain);
        let plain = plain.0.first().copied();
        // An exception's class says less than the game's own account of it.
        match plain.map(|fit| fit.id) {
            None | Some("index-out-of-range") => self.topic.diagnose(evidence, &mut own),
            Some("unknown-name" | "endless-recursion") => {
                self.topic.diagnose(evidence, &mut own);
                own.0.retain(|fit| fit.exact);
            }
            Some(_) => return plain,
        }
        let is_confirmed = |fit: &&Fit| confirmed.iter().any(|other| other.id == fit.id);
        own.0
            .iter()
            .find(is_confirmed)
            .or(own.0.first().filter(|_| self.thorough))
            .copied()
            .or(plain)
    }

    /// The cases that ran before `target`, in their order.
    fn history(&self, trial: Trial, target: &[Step]) -> Vec<Case> {
        let own = self.stages.iter().map(|stage| &stage.batch);
        let cases = trial.earlier.iter().map(|job| job.batch).chain(own).flat_map(Batch::cases);
        cases.take_while(|case| !std::ptr::eq(case.as_slice(), target)).cloned().collect()
    }
}

impl<T: Topic> AnySuite for Suite<T> {
    fn jobs(&self) -> Vec<Job<'_>> {
        self.stages.iter().map(|s| Job { batch: &s.batch, each: s.each, all: s.all }).collect()
    }

    fn passes(&self, replies: &[Replies]) -> bool {
        self.seen(replies).take_while(|seen| seen.flaw.is_none()).count() == self.len()
    }

    fn failures(&self, replies: &[Replies], most: usize) -> Vec<Script> {
        let mut failing: Vec<_> = self.seen(replies).filter(|seen| seen.flaw.is_some()).collect();
        failing.sort_by_cached_key(|seen| self.topic.size(seen.subject));
        failing.iter().take(most).map(Observed::script).collect()
    }

    fn sample(&self, most: usize) -> Vec<Script> {
        let places = self.stages.iter().flat_map(|s| (0..s.subjects.len()).map(move |at| (s, at)));
        let mut all: Vec<_> = places.collect();
        all.sort_by_cached_key(|(stage, at)| self.topic.size(&stage.subjects[*at]));
        let script = |&(stage, at): &(&Stage<_>, usize)| Script {
            steps: stage.batch.cases()[at].clone(),
            expects: stage.expects[at].clone(),
        };
        spread(&all, most).map(script).collect()
    }

    fn own_lists(&self) -> bool {
        self.topic.own_lists()
    }

    fn describe(&self, signatures: &mut Signatures) {
        let cases = self.stages.iter().flat_map(|s| s.batch.cases().iter().zip(&s.expects));
        cases.for_each(|(steps, expects)| foreign::add_case(signatures, steps, expects));
    }

    fn ignore_changes(&mut self) {
        for expect in self.stages.iter_mut().flat_map(|stage| &mut stage.expects).flatten() {
            *expect = std::mem::replace(expect, Expect::Returns).ignoring_changes();
        }
    }

    fn table(&self) -> Vec<(Vec<Value>, Value)> {
        let cases = self.stages.iter().flat_map(|s| s.batch.cases().iter().zip(&s.expects));
        let entry = |(steps, expects): (&Case, &Vec<Expect>)| {
            let step = steps.first().filter(|step| step.target == Target::Function)?;
            Some((step.arguments.clone(), expects.first()?.example()?.clone()))
        };
        cases.filter_map(entry).collect()
    }

    fn is_thorough(&self) -> bool {
        self.thorough
    }

    fn judge(&self, trial: Trial, caller: &mut Caller, verdict: &mut Verdict) -> Result<Tried> {
        let (mut failing, mut passing) = (Vec::new(), Vec::with_capacity(self.len()));
        self.seen(trial.replies).for_each(|seen| {
            if seen.flaw.is_some() { failing.push(seen) } else { passing.push(seen) }
        });
        let answered = failing.len() + passing.len();
        if let Some(doubt) = excuses::remove(&mut failing, caller).filter(|_| failing.is_empty()) {
            return Ok(Tried::Doubted(doubt));
        }
        let evidence = Evidence { failing, passing };
        verdict.unit = self.topic.unit().to_owned();
        verdict.cases = self.len();
        verdict.failed = evidence.failing.len();
        verdict.not_run = verdict.cases - answered;
        let Some(first) = evidence.failing.iter().min_by_key(|seen| self.topic.size(seen.subject))
        else {
            if verdict.not_run > 0 {
                return Ok(Tried::Partly);
            } else if let Some(doubt) = self.topic.doubt(&evidence.passing, &caller.context.words) {
                return Ok(Tried::Doubted(doubt));
            }
            if let Some(overall) = self.topic.overall(&evidence.passing, caller)? {
                (verdict.status, verdict.failed) = (Status::Fail, overall.failed);
                verdict.counterexample = Some(overall.counterexample);
                caller.context.diagnose(verdict, overall.diagnosis);
            }
            return Ok(Tried::Fully(None));
        };
        let fit = match common::lacks_init(&evidence, caller)? {
            true => Some(Fit { id: "missing-init", exact: true }),
            false => self.best_fit(&evidence, trial.confirmed),
        };
        if trial.shares {
            let expects = self.stages.iter().flat_map(|stage| &stage.expects);
            verdict.share = Some(share::of(expects.map(Vec::as_slice), &evidence));
        }
        caller.room = self.topic.room();
        let settled = fit.is_some_and(|fit| fit.exact);
        let history = || self.history(trial, first.steps);
        let mut found = smallest::find(&self.topic, first, settled, history, caller)?;
        foreign::in_own_terms(caller.context.languages, caller.language(), &mut found.script);
        let fit = fit.filter(|_| !found.remembers);
        verdict.status = found.status();
        verdict.pattern = Some(common::pattern(&evidence));
        verdict.counterexample = Some(found.show(&self.topic, caller));
        if !found.remembers && !found.by_chance {
            let mut shown = found.script.clone();
            shown.steps.truncate(found.flaw.step + 1);
            shown.expects.truncate(found.flaw.step + 1);
            let more = spread(&evidence.failing, KEPT_FAILURES).map(Observed::script);
            verdict.failures = std::iter::once(shown).chain(more).collect();
        }
        match fit {
            Some(fit) => caller.context.diagnose(verdict, fit.id),
            None if found.remembers => caller.context.diagnose(verdict, "remembers-earlier-calls"),
            None => explanation::add::<T>(&found.observed(), &evidence, caller.context, verdict),
        }
        Ok(Tried::Fully(fit))
    }
}

/// The first few of `items`, and then others from all over, about `most` in all.
fn spread<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let (first, rest) = items.split_at(items.len().min(most / 4));
    // An odd step, because cases that are listed in full often take turns.
    let step = rest.len().div_ceil((most - most / 4).max(1)) | 1;
    first.iter().chain(rest.iter().step_by(step))
}
