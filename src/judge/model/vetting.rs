//! Takes the model solution's answers only once it, and the check, have proved sound.

use super::accidents::{Accidents, Fate};
use super::answers::{Outcome, Table, outcomes};
use super::{Model, Row, cases, chance};
use crate::base::{Result, Value, plain};
use crate::judge::calls::Caller;
use crate::judge::calls::expect::{Expect, first_flaw};
use crate::judge::instructor::referee::{self, answered};
use crate::judge::instructor::{NOBODY, in_english};
use crate::judge::language::Language;
use crate::judge::program::Stop;
use crate::judge::program::calls::{Case, MOST_ROOM, Replies, Reply, Step, Target};
use crate::judge::stops;
use crate::spec::check::Mutation;

/// What the model's answers to one check may take. A student's get more.
const ROOM: usize = MOST_ROOM / 3;

/// Wrong answers that `accept` is tried on.
const PROBES: usize = 200;

/// Calls in which a model that draws is sure to show it.
const DRAWS: usize = 64;

/// Cases that hang on the rounding of a half are left out, unless more than one in this many do.
const RAREST_HALVES: usize = 5;

/// The steps of `case` up to `step`, on one line.
fn written(language: &dyn Language, case: &Case, step: usize) -> String {
    plain::shorten(&cases::written(language, case, step).join("; "), 300)
}

/// The model solution's answers to `rows`, with their cases and its replies.
fn ask(model: &Model, rows: Vec<Row>, caller: &mut Caller) -> Result<(Table, Vec<Case>, Replies)> {
    let (context, solution, check) = (caller.context, caller.program, &model.check);
    let fault = |what: String| context.model_fault(check, &what);
    let stopped = |stop: &Stop| {
        let line = stops::location(stop, solution).map(|at| format!(" (line {})", at.line));
        format!("{}{}", in_english(stop), line.unwrap_or_default())
    };
    let cases: Vec<Case> = rows.iter().map(|row| cases::steps(&model.keys, row)).collect();
    let call = |case: usize, step: usize| written(context.language(solution), &cases[case], step);
    caller.room = Some(ROOM);
    let run = caller.try_with(cases.clone(), &[], 0)?;
    let name = model.keys.callee.name();
    let unread = run.syntax_error.map(Stop::Raised);
    let raised = run.skipped.iter().find(|stop| matches!(stop, Stop::Raised(_)));
    if let Some(stop) = unread.as_ref().or(raised).or(run.halted.as_ref()) {
        return Err(fault(format!("{} when it is loaded", stopped(stop))));
    } else if !run.defined.iter().any(|own| own == name) {
        return Err(fault(format!("does not define `{name}`")));
    }
    let replies = run.replies.into_iter().next().unwrap_or_default();
    let mut table = Table::new();
    for (case, row) in rows.into_iter().enumerate() {
        let reply = replies.get(case);
        let Some(reply) = reply.filter(|reply| reply.stop != Some(Stop::Slow)) else {
            let limit = "the time of a check, which is 30 times `limits.seconds`,";
            return Err(fault(format!("is too slow: it used up {limit} in {case} cases")));
        };
        let stop_fault = |(step, stop)| match stop {
            Stop::Oversized => fault(format!(
                "gives more than the limit of {} MiB of answers to one check",
                ROOM >> 20
            )),
            _ => fault(format!("{} on {}", stopped(&stop), call(case, step))),
        };
        let outcomes = outcomes(reply, model.keys.may_raise()).map_err(stop_fault)?;
        for (step, outcome) in outcomes.iter().enumerate() {
            if let Some(what) = outcome.value().and_then(uncomparable) {
                return Err(fault(format!("answers {} with {what}", call(case, step))));
            }
        }
        accepted(model, &cases[case], reply, caller)?;
        table.push((row, outcomes));
    }
    Ok((table, cases, replies))
}

/// Whether the model solution gives other answers with other random numbers.
fn draws(model: &Model, cases: &[Case], caller: &mut Caller) -> Result<bool> {
    let source = caller.program.source.to_lowercase();
    if model.keys.accept.is_some() || !["rand", "secrets"].iter().any(|w| source.contains(w)) {
        return Ok(false);
    }
    let some = || cases.iter().cycle().take(cases.len().max(DRAWS)).cloned().collect();
    let (one, other) = (caller.try_cases(some(), 0)?, caller.try_cases(some(), 1)?);
    Ok((0..one.order.len()).any(|case| one.get(case) != other.get(case)))
}

/// Gives `model` many answers to some of `rows`, if the solution's own next ones are like those.
fn vet_draws(model: &mut Model, rows: &[Row], caller: &mut Caller) -> Result<()> {
    let (table, cases, _) = ask(model, chance::repeated(rows), caller)?;
    let raises = |(_, all): &(Row, Vec<Outcome>)| all.iter().position(|o| o.value().is_none());
    let is_steady = table.is_sorted_by(|a, b| a.0 != b.0 || raises(a) == raises(b));
    model.take(table);
    let again = caller.try_cases(cases.clone(), 1)?;
    let replies = (0..cases.len()).map_while(|case| again.get(case));
    if is_steady && model.bias(replies).is_none() {
        return Ok(());
    }
    let what = "gives answers that change from run to run in a way that cannot be compared";
    Err(caller.context.model_fault(&model.check, what).help("judge them with `accept`"))
}

/// Gives `model` its answers to `rows`, of which the first are the spec's `examples`. The solution
/// is asked twice, in another order and with other random numbers. One that draws has no accidents.
pub(super) fn vet(
    model: &mut Model,
    rows: Vec<Row>,
    examples: usize,
    caller: &mut Caller,
) -> Result<Option<Accidents>> {
    let (context, solution, check) = (caller.context, caller.program, &model.check.clone());
    let fault = |what: String| context.model_fault(check, &what);
    let (mut table, cases, replies) = ask(model, rows.clone(), caller)?;
    let call = |case: usize, step: usize| written(context.language(solution), &cases[case], step);
    if draws(model, &cases, caller)? {
        return vet_draws(model, &rows, caller).map(|()| None);
    }
    model.take(table.clone());
    let again = caller.try_cases(cases.iter().rev().cloned().collect(), 1)?;
    for (case, (row, outcomes)) in table.iter().enumerate() {
        let mut expects = model.script(row, outcomes).expects;
        if check.mutation == Some(Mutation::Forbidden) {
            expects = expects.into_iter().map(Expect::ignoring_changes).collect();
        }
        let flaw =
            |reply: Option<&Reply>| Some(call(case, first_flaw(&expects, reply?, false)?.step));
        if let Some(call) = flaw(replies.get(case)) {
            let what = "leaves an object that cannot be compared";
            return Err(fault(format!("{what} in an argument of {call}")));
        } else if let Some(call) = flaw(again.get(cases.len() - 1 - case)) {
            return Err(fault(format!("gives different answers each time to {call}")));
        }
    }
    never_done(model, &cases, &table).map_or(Ok(()), |what| Err(fault(what)))?;
    refuse_lenient(model, &cases, &replies, caller)?;
    let accidents = Accidents::find(&model.keys, &table, caller)?;
    let fates = accidents.remove(&mut table, model.scale, caller)?;
    for (case, fate) in fates.iter().enumerate() {
        if let Fate::SetOrder(step) = fate {
            let cause =
                format!("answers {} by the order of a set, which is chance", call(case, *step));
            return Err(fault(cause).help(
                "sort the set if the task fixes the answer; if several answers are right, judge \
                 them with `accept`, or rule such inputs out with `where`",
            ));
        }
    }
    if fates.iter().filter(|fate| **fate == Fate::Halfway).count() * RAREST_HALVES <= table.len() {
        let mut fates = fates.into_iter().enumerate();
        table.retain(|_| fates.next().is_some_and(|(at, it)| at < examples || it == Fate::Settled));
    }
    model.take(table);
    Ok(Some(accidents))
}

fn uncomparable(value: &Value) -> Option<String> {
    match value {
        Value::Oversized(limit) => Some(format!("{limit}, which is the limit for one answer")),
        Value::Packed(json) if !json.contains("{\"object\"") => None,
        _ => (value.unpacked().any(&mut |inner| matches!(inner, Value::Object(_))))
            .then(|| "an object that cannot be compared".to_owned()),
    }
}

/// Fails unless `accept` takes the model's own answer.
fn accepted(model: &Model, case: &Case, reply: &Reply, caller: &Caller) -> Result<()> {
    let Some(accept) = &model.keys.accept else { return Ok(()) };
    let Some((call, answer)) = answered(case, reply) else { return Ok(()) };
    let exercise = &caller.context.exercise;
    match reply.ruling(accept) {
        Some(Ok(true)) => Ok(()),
        Some(Err(stop)) => Err(referee::stopped(caller.context, accept, stop, call, answer)),
        _ => {
            let call = caller.language().write_step(call);
            let cause =
                format!("`{accept}` refuses the model solution's own answer {answer} to {call}");
            exercise.refuse(&model.check, "accept", &plain::shorten(&cause, 400), NOBODY)
        }
    }
}

/// Fails if `accept` takes `None` and other cases' answers too: then no program could fail.
fn refuse_lenient(model: &Model, cases: &[Case], all: &Replies, caller: &mut Caller) -> Result<()> {
    let Some(accept) = &model.keys.accept else { return Ok(()) };
    let spread = cases.iter().enumerate().step_by(cases.len().div_ceil(PROBES).max(1));
    let calls: Vec<_> = spread.filter_map(|(at, case)| answered(case, all.get(at)?)).collect();
    let pairs = calls.iter().zip(calls.iter().rev());
    let questions = pairs.flat_map(|((call, _), (_, other))| {
        [Value::None, (*other).clone()].map(|answer| (&call.arguments[..], answer))
    });
    let rulings = referee::rulings(caller.context, caller.runner, accept, questions.collect())?;
    if rulings.iter().all(|ruling| *ruling == Ok(true)) {
        let cause = format!("`{accept}` takes every answer for right, even None");
        return caller.context.exercise.refuse(&model.check, "accept", &cause, NOBODY);
    }
    Ok(())
}

/// What the model never does, though a key of the check asks for it.
fn never_done(model: &Model, cases: &[Case], table: &Table) -> Option<String> {
    let all =
        || cases.iter().zip(table).flat_map(|(case, (_, outcomes))| case.iter().zip(outcomes));
    let says = |outcome: &Outcome| outcome.value().is_none_or(|value| *value != Value::None);
    let is_written = |name: &&String| {
        all().any(|(step, o)| step.target == Target::Written && *step.name == ***name && says(o))
    };
    let has_printed = |(step, o): (&Step, &Outcome)| {
        step.target == Target::Printed && o.value() != Some(&"".into())
    };
    let is_unwatched =
        matches!(model.check.mutation, Some(Mutation::Ignored | Mutation::Forbidden));
    if model.keys.may_raise() && !all().any(|(_, outcome)| outcome.value().is_none()) {
        Some("raises on none of the cases, though `compare` is \"raises\"".to_owned())
    } else if model.keys.prints && !all().any(has_printed) {
        Some("prints nothing, though `prints` is true".to_owned())
    } else if let Some(name) = model.keys.writes.iter().find(|name| !is_written(name)) {
        Some(format!("never writes `{name}`, which `writes` names"))
    } else if is_unwatched
        && !all().any(|(_, o)| says(o))
        && all().any(|(_, o)| matches!(o, Outcome::Changes(..)))
    {
        Some("does nothing but change its argument, so `mutation` must be \"as-model\"".to_owned())
    } else {
        None
    }
}
