//! Which checks fail only because another function is wrong.
//!
//! The wrong functions are replaced by tables of right answers, in a process of its own whose
//! output is never shown. A function that then passes in full has no mistake of its own.

use super::caller::Caller;
use super::expect::first_flaw;
use super::topic::Script;
use super::{CallChecks, Entry};
use crate::base::Result;
use crate::judge::program::calls::{Replies, StandIn};

/// Failing cases that are tried first, to spare most full runs.
const PROBES: usize = 40;

/// A function that fails a check.
struct Suspect<'a> {
    name: &'a str,
    /// Its failing checks, each with some of the cases that fail.
    checks: Vec<(&'a Entry, Vec<Script>)>,
}

/// The ids of the checks that fail through no mistake of their own, each with the functions that
/// are to blame. `replies` has an item for each of the plan's entries.
pub fn find(
    plan: &CallChecks,
    replies: &[&[Replies]],
    caller: &mut Caller,
) -> Result<Vec<(String, Vec<String>)>> {
    let mut suspects: Vec<Suspect> = Vec::new();
    let is_several = plan.stand_ins.len() > 1 && caller.language().takes_stand_ins();
    for (entry, replies) in plan.entries.iter().zip(replies) {
        if is_several && entry.is_function && !entry.suite.passes(replies) {
            let check = (entry, entry.suite.failures(replies, PROBES));
            match suspects.iter_mut().find(|suspect| suspect.name == entry.name) {
                Some(suspect) => suspect.checks.push(check),
                None => suspects.push(Suspect { name: &entry.name, checks: vec![check] }),
            }
        }
    }
    if suspects.len() < 2 {
        return Ok(Vec::new());
    }
    let names: Vec<&str> = suspects.iter().map(|suspect| suspect.name).collect();
    // Two functions that lean on each other both pass with a stand-in, so only a function that
    // stays wrong with all the help there is can take the blame.
    let (mut guilty, mut others) = (Vec::new(), Vec::new());
    for suspect in &suspects {
        if suspect.probes_pass(plan, &without(&names, suspect.name), caller)? {
            others.push(suspect);
        } else {
            guilty.push(suspect.name);
        }
    }
    let mut causes = Vec::new();
    for suspect in others {
        let mut needed = guilty.clone();
        if !suspect.probes_pass(plan, &needed, caller)? {
            continue;
        }
        for name in &guilty {
            if suspect.probes_pass(plan, &without(&needed, name), caller)? {
                needed = without(&needed, name);
            }
        }
        let mut has_own_mistake = false;
        for (entry, _) in suspect.checks.iter().filter(|_| !needed.is_empty()) {
            let mut passes_with = |replaced: &[&str]| -> Result<bool> {
                let run = caller.run(&entry.suite.jobs(), &stand_ins(plan, replaced))?;
                Ok(entry.suite.passes(&run.replies))
            };
            // The probes can miss a cause that only shows in larger cases.
            let needed = if needed == guilty || passes_with(&needed)? { &needed } else { &guilty };
            if *needed != guilty || passes_with(&guilty)? {
                causes
                    .push((entry.check.id.clone(), needed.iter().map(|&n| n.to_owned()).collect()));
            } else {
                has_own_mistake |= !passes_with(&without(&names, suspect.name))?;
            }
        }
        // Its smallest failures hid a mistake of its own, which later functions may suffer from.
        guilty.extend(has_own_mistake.then_some(suspect.name));
    }
    Ok(causes)
}

fn without<'a>(names: &[&'a str], name: &str) -> Vec<&'a str> {
    names.iter().copied().filter(|other| *other != name).collect()
}

fn stand_ins<'a>(plan: &'a CallChecks, names: &[&str]) -> Vec<&'a StandIn> {
    names.iter().filter_map(|name| plan.stand_in(name)).collect()
}

impl Suspect<'_> {
    fn probes_pass(
        &self,
        plan: &CallChecks,
        replaced: &[&str],
        caller: &mut Caller,
    ) -> Result<bool> {
        for (entry, probes) in self.checks.iter().filter(|(_, probes)| !probes.is_empty()) {
            let cases = probes.iter().map(|probe| probe.steps.clone()).collect();
            // The probes are the smallest cases, so the ordinary limit will do for them.
            let mut caller = plan.plain_caller(caller);
            let run = caller.try_with(cases, &stand_ins(plan, replaced), 0)?;
            let passes = |(case, probe): (usize, &Script)| {
                let reply = run.replies.first().and_then(|replies| replies.get(case));
                reply.is_some_and(|r| {
                    first_flaw(&probe.expects, r, entry.suite.own_lists()).is_none()
                })
            };
            if !probes.iter().enumerate().all(passes) {
                return Ok(false);
            }
        }
        Ok(self.checks.iter().any(|(_, probes)| !probes.is_empty()))
    }
}
