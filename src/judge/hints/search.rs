//! The search for the repair of one function, and its proof.
//!
//! The language sifts thousands of edits on a sample of the visible cases. An edit that is
//! left is graded afresh like any program. If it fails, the cases that sank it join the sample.

use std::cmp::Reverse;

use itertools::Itertools;

use super::edit::{self, Edit};
use super::trying;
use crate::judge::Plan;
use crate::judge::calls::script::Script;
use crate::judge::language::{EditQuery, Editor, SiftQuery};
use crate::judge::program::{Program, Runner};
use crate::judge::results::{Graded, Standing, Status, Verdict};
use crate::spec::{JUDGE, SOLUTION};

/// The cases of a function that edits are sifted on, besides those that are known to fail.
const SAMPLE: usize = 120;
pub const MOST_PROOFS: usize = 3;

pub enum Outcome {
    /// With the result of the program after these edits.
    Repair(Vec<Edit>, Box<Graded>),
    Suspect(usize),
}

pub struct Search<'a> {
    pub plan: &'a Plan,
    pub editor: &'a dyn Editor,
    pub program: &'a Program,
    /// The function or class to mend, which is empty for the whole program.
    pub subject: &'a str,
    /// The repairs of other functions, and the program's result after those.
    pub mended: &'a [Edit],
    pub graded: &'a Graded,
}

impl Search<'_> {
    /// `work` is counted in executed lines, and is left with what is not used.
    pub fn run(&self, runner: &mut dyn Runner, work: &mut usize) -> Option<Outcome> {
        let checks: Vec<&Verdict> = self.own(self.graded).collect();
        let samples = checks.iter().filter_map(|c| self.plan.sample(&c.id, SAMPLE / checks.len()));
        let samples: Vec<(Vec<Script>, bool)> = samples.collect();
        let own_lists = samples.iter().any(|(_, own_lists)| *own_lists);
        let sample: Vec<Script> = samples.into_iter().flat_map(|(scripts, _)| scripts).collect();
        let edits = self.edits(runner, &sample)?;
        if self.subject.is_empty() || !self.editor.sifts() {
            *work = 0;
            return trying::run(self, runner, edits);
        }
        let failures = |graded: &Graded| -> Vec<Script> {
            self.own(graded).flat_map(|check| check.failures.clone()).collect()
        };
        let mut query = SiftQuery {
            program: self.program,
            subject: self.subject,
            applied: self.mended,
            edits: &edits,
            refuted: Vec::new(),
            failing: failures(self.graded),
            sample,
            own_lists,
            judge: &self.file(JUDGE),
            work: 0,
        };
        for _ in 0..MOST_PROOFS {
            query.work = std::mem::take(work);
            let sifted = self.editor.sift(runner, &query)?;
            *work = sifted.work_left;
            let repair = sifted.chosen.iter().map(|&number| edits.get(number).cloned());
            let repair: Vec<Edit> = repair.collect::<Option<_>>()?;
            if !(1..=2).contains(&repair.len()) {
                return (sifted.suspect > 0).then_some(Outcome::Suspect(sifted.suspect));
            }
            let program = edit::apply(self.program, self.mended.iter().chain(&repair))?;
            let graded = self.plan.examine(runner, &program).ok()?;
            if self.is_proof(&graded) {
                return Some(Outcome::Repair(repair, Box::new(graded)));
            }
            query.sample.splice(0..0, failures(&graded));
            query.refuted.push(sifted.chosen);
        }
        None
    }

    /// The checks that the search may learn from. The largest comes first, since its cases grow in
    /// small steps, where a few examples jump to one that is too heavy to sift on.
    pub fn own<'a>(&'a self, graded: &'a Graded) -> impl Iterator<Item = &'a Verdict> {
        let own = graded.checks.iter().filter(|check| super::subject(check) == Some(self.subject));
        own.sorted_by_key(|check| Reverse(check.cases))
    }

    /// Whether the function passes all its core checks, hidden ones too, and nothing has broken.
    pub fn is_proof(&self, mended: &Graded) -> bool {
        let is_sound = |(before, after): (&Verdict, &Verdict)| {
            let is_own =
                !before.bonus && before.function.as_deref().unwrap_or_default() == self.subject;
            after.status == Status::Pass || (!is_own && before.status != Status::Pass)
        };
        mended.status != Standing::Ungraded
            && self.graded.checks.iter().zip(&mended.checks).all(is_sound)
    }

    fn edits(&self, runner: &mut dyn Runner, sample: &[Script]) -> Option<Vec<Edit>> {
        let exercise = &self.plan.context.exercise;
        let defines = exercise.defines();
        let others =
            defines.iter().filter(|name| *name != self.subject && !self.subject.is_empty());
        let own = exercise.spec.checks.iter();
        let own = own.filter(|check| check.subject().is_none_or(|name| name == self.subject));
        let answers = sample.iter().flat_map(|script| &script.expects);
        let answers = answers.filter_map(|expect| expect.answer().example());
        let query = EditQuery {
            program: self.program,
            model: &self.file(SOLUTION),
            subject: self.subject,
            others: others.map(String::as_str).collect(),
            forbidden: own.flat_map(|check| &check.usage.forbid).map(String::as_str).collect(),
            answers: answers.filter(|answer| answer.weight() <= 1).cloned().collect(),
        };
        self.editor.edits(runner, &query)
    }

    /// The text of a file of the exercise, which is empty if there is no such file.
    fn file(&self, name: &str) -> String {
        self.plan.context.exercise.folder.text(name).unwrap_or_default()
    }
}
