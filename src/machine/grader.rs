//! An exercise made ready on this machine, and a class graded by it on every core.

use std::ops::Deref;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::{Machine, Python};
use crate::base::{Error, Result};
use crate::class::intake::Submission;
use crate::class::similar::{Answers, Class};
use crate::class::{Threads, grading};
use crate::games;
use crate::judge::results::{Graded, Results};
use crate::judge::{Context, Plan};
use crate::spec::Wanted;

/// A plan, with the Python that runs its programs.
pub struct Grader {
    plan: Plan,
    /// How the answer is found among a student's files.
    pub wanted: Wanted,
    python: Python,
    /// The runner that has prepared the plan, whose Python has started already.
    spare: Mutex<Option<Machine>>,
}

impl Deref for Grader {
    type Target = Plan;

    fn deref(&self) -> &Plan {
        &self.plan
    }
}

impl Grader {
    pub fn new(context: Context, python: &Python) -> Result<Self> {
        let mut runner = Machine::new(python, &context.exercise)?;
        let wanted = context.exercise.wanted();
        let plan = games::plan(context, &mut runner)?;
        Ok(Self {
            plan,
            wanted,
            python: python.clone(),
            spare: Mutex::new(Some(runner.cleared()?)),
        })
    }

    pub fn with_hints(self) -> Self {
        Self { plan: self.plan.with_hints(), ..self }
    }

    /// Ends its Python, for a plan that has to wait among many.
    pub fn idle(self) -> Self {
        Self { spare: Mutex::default(), ..self }
    }

    pub fn python(&self) -> &Python {
        &self.python
    }

    /// A place to run programs, for one thread.
    pub fn runner(&self) -> Result<Machine> {
        let spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner).take();
        spare.map_or_else(|| Machine::new(&self.python, &self.context.exercise), Ok)
    }

    /// Grades `submissions` on `jobs` threads, and calls `graded` after each. The results hold the
    /// students' source.
    pub fn grade_class(
        &self,
        submissions: &[Submission],
        jobs: usize,
        graded: &(dyn Fn() + Sync),
    ) -> Result<Results> {
        let all = self.in_parallel(submissions, jobs, |runner, one| {
            let result = grading::grade(self, &self.wanted, runner, one);
            graded();
            result
        })?;
        Ok(self.results(all))
    }

    /// The result of one student, with their source.
    pub fn grade_submission(&self, runner: &mut Machine, submission: &Submission) -> Graded {
        grading::grade(self, &self.wanted, runner, submission)
    }

    /// Runs the `chosen` programs of `class` for their wrong answers, and calls `step` after each.
    pub fn wrong_answers(
        &self,
        class: &Class,
        chosen: &[usize],
        jobs: usize,
        step: &(dyn Fn() + Sync),
    ) -> Result<Answers> {
        let results = self.in_parallel(chosen, jobs, |runner, place| {
            let program = class.works[*place].submission.answer(&class.wanted, &class.words).ok();
            let graded = program.and_then(|program| self.grade(runner, &program).ok());
            step();
            graded
        })?;
        let starter = class
            .exercise
            .starter()
            .map(|file| self.grade(&mut self.runner()?, &self.context.program(&file)?));
        Ok(Answers::of(chosen, &results, starter.transpose()?.as_ref()))
    }

    /// `work` done on each of `items` by at most `jobs` runners, in the order of `items`.
    pub fn in_parallel<T: Sync, R: Send>(
        &self,
        items: &[T],
        jobs: usize,
        work: impl Fn(&mut Machine, &T) -> R + Sync,
    ) -> Result<Vec<R>> {
        let threads = jobs.min(items.len()).max(1);
        let pool = Pool::new(threads)?;
        let runners = (0..threads).map(|_| self.runner().map(Mutex::new));
        let runners = runners.collect::<Result<Vec<_>>>()?;
        let one = |item: &T| {
            let own = &runners[pool.0.current_thread_index().unwrap_or(0)];
            work(&mut own.lock().unwrap_or_else(PoisonError::into_inner), item)
        };
        Ok(pool.map(items, one))
    }
}

/// Threads of this machine.
pub struct Pool(rayon::ThreadPool);

impl Pool {
    pub fn new(threads: usize) -> Result<Self> {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().map(Self).map_err(|error| {
            Error::new(format!("cannot start {threads} threads: {error}")).help("use fewer --jobs")
        })
    }
}

impl Threads for Pool {
    fn map<T: Sync, R: Send>(&self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        self.0.install(|| items.par_iter().with_max_len(1).map(&work).collect())
    }
}
