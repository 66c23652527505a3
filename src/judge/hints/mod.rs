//! Where a failing student should look: a proved repair, a suspected line, and a trace.
//!
//! Hints are added to a result that is complete, and change nothing else in it.

pub mod edit;
pub mod found;
pub mod marked;
mod search;
mod trace;
mod trying;
mod wording;

use self::found::{Hint, HintKind};
use self::search::{Outcome, Search};
use super::calls::Caller;
use super::language::Editor;
use super::results::{Graded, Standing, Status, Verdict};
use super::{Plan, usage};
use crate::judge::program::{Program, Runner};

/// The lines that the search may run for one function, and for all those of a program.
const WORK_A_FUNCTION: usize = 2_000_000;
const WORK_A_PROGRAM: usize = 4_000_000;
const LONGEST_SOURCE: usize = 100_000;

pub fn add(plan: &Plan, runner: &mut dyn Runner, program: &Program, graded: &mut Graded) {
    let Some(editor) = plan.context.language(program).editor() else { return };
    if graded.status != Standing::Fail || program.source.len() > LONGEST_SOURCE {
        return;
    }
    let student = &mut Caller::new(&plan.context, runner, program);
    for check in &mut graded.checks {
        if let Some(name) = failing(check) {
            check.trace = trace::of(plan, student, editor, name, check).unwrap_or_default();
        }
    }
    // No small edit mends a program that is built on something forbidden.
    if usage::uses_forbidden(student).unwrap_or(true) {
        return;
    }
    let (hints, repaired) = find(plan, editor, runner, program, graded.clone());
    for check in &mut graded.checks {
        let Some((_, hint)) = hints.iter().find(|(name, _)| failing(check) == Some(name)) else {
            continue;
        };
        let kind = if repaired.is_some() { hint.kind } else { HintKind::Suspect };
        check.hint = Some(Hint { kind, ..hint.clone() });
        check.repaired.clone_from(&repaired);
    }
}

/// The hint for each function that gets one, and the mended file if that passes.
fn find(
    plan: &Plan,
    editor: &dyn Editor,
    runner: &mut dyn Runner,
    program: &Program,
    mut graded: Graded,
) -> (Vec<(String, Hint)>, Option<String>) {
    let context = &plan.context;
    let (mut hints, mut mended, mut tried) = (Vec::new(), Vec::new(), Vec::<String>::new());
    let (mut left, mut is_sound) = (WORK_A_PROGRAM, true);
    while left > 0 {
        let mut names = graded.checks.iter().filter_map(failing).map(str::to_owned);
        let Some(name) = names.find(|name| !tried.contains(name)) else { break };
        let given = left.min(WORK_A_FUNCTION);
        let mut work = given;
        let search =
            Search { plan, editor, program, subject: &name, mended: &mended, graded: &graded };
        let hint = match search.run(runner, &mut work) {
            Some(Outcome::Repair(edits, after)) => {
                let hint = wording::repair(context, editor.keywords(), program, &name, &edits);
                mended.extend(edits);
                graded = *after;
                hint
            }
            // After a function that stays wrong, the evidence may be about that one.
            Some(Outcome::Suspect(line)) if std::mem::take(&mut is_sound) => {
                wording::suspect(&context.words, program, line)
            }
            _ => {
                is_sound = false;
                None
            }
        };
        left -= given.saturating_sub(work);
        hints.extend(hint.map(|hint| (name.clone(), hint)));
        tried.push(name);
    }
    let repaired = edit::apply(program, &mended).filter(|_| graded.status == Standing::Pass);
    (hints, repaired.map(|program| program.source))
}

/// The function or class of a core check that students may see. It is empty for a whole program.
fn subject(check: &Verdict) -> Option<&str> {
    (!check.hidden && !check.bonus).then(|| check.function.as_deref().unwrap_or_default())
}

/// The same, if it is written and fails on cases through a mistake of its own.
fn failing(check: &Verdict) -> Option<&str> {
    let is_own = check.status != Status::Pass && check.caused_by.is_empty();
    let is_written = check.diagnosis.as_deref() != Some("not-implemented");
    subject(check).filter(|_| is_own && is_written && !check.probes.is_empty())
}

impl Graded {
    /// Takes out of the hints what only an instructor may see.
    pub fn conceal_repairs(&mut self) {
        for check in &mut self.checks {
            if let Some(hint) = check.hint.as_mut().filter(|hint| !hint.revealed) {
                (hint.change, hint.diff, check.repaired) = (None, None, None);
            }
        }
    }

    pub fn drop_hints(&mut self) {
        for check in &mut self.checks {
            (check.hint, check.repaired, check.trace) = (None, None, Vec::new());
        }
    }
}
