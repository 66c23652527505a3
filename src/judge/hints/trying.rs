//! The search for a repair where edits cannot be sifted inside one process: each is really run.
//!
//! It serves console programs, test files, and functions in languages with no sifter of their own.
//! The budget is counted in runs, so a slow machine finds the same.

use super::edit::{self, Edit};
use super::search::{MOST_PROOFS, Outcome, Search};
use crate::judge::calls::Caller;
use crate::judge::probe::{Probe, Retried};
use crate::judge::program::{Program, Runner};
use crate::judge::results::{Graded, Verdict};

/// A search ends after this many runs that meet a limit.
const MOST_STUCK: usize = 12;
/// A run of a test file counts as this many.
const SUITE: usize = 24;
/// Times that the edits of a line that does not compile are dropped.
const MOST_DROPS: usize = 4;
/// An edit must mend this many cases, and half of those that fail, to point at its line.
const FEWEST_MENDED: usize = 3;
/// Among fewer cases than this, many a wrong edit mends one or two by luck and breaks no other.
const MANY_CASES: usize = 20;

struct Trying<'a> {
    search: &'a Search<'a>,
    edits: Vec<Edit>,
    /// One program that holds all the edits, where compiling is what a version costs.
    together: Option<Program>,
    probes: Vec<(Verdict, Probe)>,
    runs_left: usize,
    cost_of_a_hang: usize,
    proofs_left: usize,
}

/// What some edits do to the probes.
struct Effect {
    chosen: Vec<usize>,
    /// The probes that failed before, and now pass.
    mended: Vec<usize>,
}

pub fn run(search: &Search, runner: &mut dyn Runner, mut edits: Vec<Edit>) -> Option<Outcome> {
    let count = |of: fn(&Verdict) -> usize| search.own(search.graded).map(of).sum::<usize>();
    let (cases, failed) = (count(|check| check.cases), count(|check| check.failed));
    // So few failures tell only of a limit that is on the wrong side.
    if cases < MANY_CASES && failed < FEWEST_MENDED && failed * 2 < cases {
        edits.retain(|edit| edit.moves_limit(&search.program.source));
    }
    let shown = search.own(search.graded).find_map(|check| check.counterexample.as_ref());
    let crashed_at = shown.and_then(|shown| Some(shown.location.as_ref()?.line));
    let traced = search.own(search.graded).flat_map(|check| &check.trace);
    let traced = Vec::from_iter(traced.filter_map(|row| Some(row.place.as_ref()?.line)));
    edits.sort_by_key(|Edit { size, line, .. }| {
        size + usize::from(Some(*line) != crashed_at) + usize::from(!traced.contains(line))
    });
    let is_suite = search.own(search.graded).any(|check| !check.tests.is_empty());
    // In other languages, a test file is compiled anew for each run.
    let runs_left = Some(search.editor.runs(search.program))
        .filter(|runs| *runs > 0 && (!is_suite || search.editor.sifts()))?;
    let runs_left = runs_left / if is_suite { SUITE } else { 1 };
    edits.truncate(runs_left);
    let mut trying = Trying {
        search,
        edits,
        together: None,
        probes: Vec::new(),
        runs_left,
        cost_of_a_hang: runs_left.div_ceil(MOST_STUCK),
        proofs_left: MOST_PROOFS,
    };
    trying.add_probes(search.graded, true);
    trying.compile(runner)?;
    let failing = Vec::from_iter((0..trying.probes.len()).filter(|&at| trying.probes[at].1.fails));
    // A third of the runs is kept for a second edit.
    let effects = match trying.round(runner, &[], *failing.first()?, runs_left / 3) {
        Ok(repair) => return Some(repair),
        Err(effects) => effects,
    };
    let best = effects.iter().rev().max_by_key(|effect| effect.mended.len())?;
    let left = failing.iter().find(|at| !best.mended.contains(at));
    if let Some(Ok(repair)) = left.map(|left| trying.round(runner, &best.chosen, *left, 0)) {
        return Some(repair);
    }
    let line = |effect: &Effect| trying.edits[effect.chosen[0]].line;
    let has_rival =
        effects.iter().any(|it| line(it) != line(best) && it.mended.len() * 2 > best.mended.len());
    let is_telling = best.mended.len() >= FEWEST_MENDED.max(failing.len().div_ceil(2));
    (is_telling && !has_rival).then(|| Outcome::Suspect(line(best)))
}

impl Trying<'_> {
    /// Of a mended version, only the failing probes are new. They must pass like any other.
    fn add_probes(&mut self, graded: &Graded, is_own: bool) {
        for check in self.search.own(graded) {
            let new = check.probes.iter().filter(|probe| is_own || probe.fails);
            self.probes.extend(
                new.map(|probe| (check.clone(), Probe { fails: is_own && probe.fails, ..*probe })),
            );
        }
        self.probes.sort_by_key(|(_, probe)| !probe.fails);
    }

    fn compile(&mut self, runner: &mut dyn Runner) -> Option<()> {
        let Search { editor, program, mended, .. } = *self.search;
        for _ in 0..=MOST_DROPS {
            let Some(source) = editor.together(program, mended, &self.edits) else {
                return Some(());
            };
            let together = Program { source, ..program.clone() };
            let Retried::Unbuilt(place) = self.retry(runner, &together, 0)? else {
                self.together = Some(together);
                return Some(());
            };
            let (line, before) = (place?.line, self.edits.len());
            self.edits.retain(|edit| !edit.touches(&program.source, line));
            (self.edits.len() < before).then_some(())?;
        }
        None
    }

    /// Adds each edit to `base`. One that mends the probe `first` is tried on all the others.
    fn round(
        &mut self,
        runner: &mut dyn Runner,
        base: &[usize],
        first: usize,
        spare: usize,
    ) -> Result<Outcome, Vec<Effect>> {
        let mut effects = Vec::new();
        for number in (0..self.edits.len()).filter(|number| !base.contains(number)) {
            if self.runs_left <= spare || self.proofs_left == 0 {
                break;
            }
            let Some(effect) = self.effect(runner, [base, &[number]].concat(), first) else {
                continue;
            };
            if effect.mended.len() == self.probes.iter().filter(|(_, probe)| probe.fails).count()
                && let Some(repair) = self.prove(runner, &effect.chosen)
            {
                return Ok(repair);
            }
            effects.push(effect);
        }
        Err(effects)
    }

    /// None if the edits leave the probe `first` wrong, or break a probe that was right.
    fn effect(
        &mut self,
        runner: &mut dyn Runner,
        chosen: Vec<usize>,
        first: usize,
    ) -> Option<Effect> {
        let program = match &self.together {
            Some(together) => Program { switched_on: chosen.clone(), ..together.clone() },
            None => self.applied(&chosen)?,
        };
        let mut mended = Vec::new();
        // An edit that mends one case mostly breaks others, so those that were right come next.
        for at in [first].into_iter().chain((0..self.probes.len()).rev().filter(|at| *at != first))
        {
            let (is_right, fails) =
                (self.retry(runner, &program, at)? == Retried::Right, self.probes[at].1.fails);
            (is_right || fails && at != first).then_some(())?;
            mended.extend((is_right && fails).then_some(at));
        }
        Some(Effect { chosen, mended })
    }

    fn prove(&mut self, runner: &mut dyn Runner, chosen: &[usize]) -> Option<Outcome> {
        self.proofs_left -= 1;
        let graded = self.search.plan.examine(runner, &self.applied(chosen)?).ok()?;
        if !self.search.is_proof(&graded) {
            self.add_probes(&graded, false);
            return None;
        }
        let edits = chosen.iter().map(|&number| self.edits[number].clone());
        Some(Outcome::Repair(edits.collect(), Box::new(graded)))
    }

    fn applied(&self, chosen: &[usize]) -> Option<Program> {
        let own = chosen.iter().map(|&number| &self.edits[number]);
        edit::apply(self.search.program, self.search.mended.iter().chain(own))
    }

    fn retry(&mut self, runner: &mut dyn Runner, program: &Program, at: usize) -> Option<Retried> {
        let ((verdict, probe), plan) = (self.probes.get(at)?, self.search.plan);
        let version = &mut Caller::new(&plan.context, runner, program);
        let retried =
            plan.parts.iter().find_map(|part| part.retry(version, verdict, *probe).ok()?)?;
        let cost = if retried == Retried::Stuck { self.cost_of_a_hang } else { 1 };
        self.runs_left = self.runs_left.saturating_sub(cost);
        Some(retried)
    }
}
