//! The instructor's `accept` functions, asked about answers in a process of their own.

use std::collections::BTreeSet;

use super::{NOBODY, at_line, beside, in_english};
use crate::base::{Error, Result, Value, plain};
use crate::judge::program::calls::{
    BATCH_LIMIT, Batch, Case, Job, Replies, Reply, Request, Run, Step, Target,
};
use crate::judge::program::{Program, Runner, Stop};
use crate::judge::{Context, stops};
use crate::spec::check::AnswerSource;
use crate::spec::{CheckKind, JUDGE, SOLUTION};

/// Gives each reply to a function that has an `accept` that function's ruling.
pub fn rule(context: &Context, runner: &mut dyn Runner, jobs: &[Job], run: &mut Run) -> Result<()> {
    let named = context.exercise.spec.checks.iter().filter_map(|check| {
        let CheckKind::Calls(AnswerSource::Model(keys)) = &check.kind else { return None };
        Some((keys.callee.name(), keys.accept.as_deref()?))
    });
    for (function, accept) in named.collect::<BTreeSet<_>>() {
        let all = jobs.iter().zip(&mut run.replies);
        for (job, replies) in all.filter(|(job, _)| job.batch.needs().contains(function)) {
            // A ruling is about the arguments too, so equal replies can no longer be held once.
            let mut each: Vec<Reply> = (0..).map_while(|case| replies.get(case).cloned()).collect();
            let pairs = job.batch.cases().iter().zip(&mut each);
            let asked = pairs.filter_map(|(case, reply)| Some((question(case, reply)?, reply)));
            let (questions, asked): (Vec<_>, Vec<&mut Reply>) = asked.unzip();
            for (reply, ruling) in
                asked.into_iter().zip(rulings(context, runner, accept, questions)?)
            {
                reply.rulings.push((accept.into(), ruling));
            }
            *replies = Replies { order: (0..each.len() as u32).collect(), distinct: each };
        }
    }
    Ok(())
}

/// The arguments of a case with the answer to them, if that is plain data.
fn question<'c>(case: &'c Case, reply: &Reply) -> Option<(&'c [Value], Value)> {
    let (call, answer) = answered(case, reply)?;
    let answer = answer.unpacked().into_owned();
    let is_data = !answer.any(&mut |v| matches!(v, Value::Object(_) | Value::Oversized(_)));
    is_data.then_some((&call.arguments, answer))
}

/// The function call of a case, with the answer to it.
pub fn answered<'c, 'r>(case: &'c [Step], reply: &'r Reply) -> Option<(&'c Step, &'r Value)> {
    let mut steps = case.iter().zip(&reply.steps);
    let (step, outcome) = steps.find(|(step, _)| step.target == Target::Function)?;
    Some((step, &outcome.as_ref().ok()?.value))
}

/// Whether `accept` takes each answer to its arguments for right, or what kept it from saying.
pub fn rulings(
    context: &Context,
    runner: &mut dyn Runner,
    accept: &str,
    questions: Vec<(&[Value], Value)>,
) -> Result<Vec<Result<bool, Stop>>> {
    let case = |(arguments, answer): (&[Value], Value)| {
        let arguments = arguments.iter().map(Value::unnamed).cloned().chain([answer]).collect();
        vec![Step::call(accept, arguments)]
    };
    let batch = Batch::once(questions.into_iter().map(case).collect());
    if batch.cases().is_empty() {
        return Ok(Vec::new());
    }
    let (program, limit) = (&judge(context)?, context.exercise.spec.limits.time());
    let jobs = [Job { batch: &batch, each: limit, all: limit * BATCH_LIMIT }];
    let request = Request::new(program, &jobs, context.seed, limit);
    let run = context.language(program).call(runner, request)?;
    let unread = run.syntax_error.clone().map(Stop::Raised);
    if let Some(stop) = unread.as_ref().or(run.skipped.first()).or(run.halted.as_ref()) {
        let cause = format!("this file {} when it is loaded", in_english(stop));
        return Err(fault(context, stop, &cause).help(NOBODY));
    } else if !run.defined.iter().any(|name| name == accept) {
        let error = Error::new(format!("there is no function `{accept}`, which `accept` names"));
        let path = context.exercise.folder.path(JUDGE);
        return Err(error.suggest(accept, &run.defined).in_file(path));
    }
    let ruling = |case: usize| Ok(is_true(&run.reply(case).ok_or(Stop::Slow)?.outcome(0)?.value));
    Ok((0..batch.cases().len()).map(ruling).collect())
}

/// The error of an `accept` that was stopped on `answer` to `call`.
pub fn stopped(context: &Context, accept: &str, stop: &Stop, call: &Step, answer: &Value) -> Error {
    let call = context.languages.of_specs.write_step(call);
    let [call, answer] = [call, answer.to_string()].map(|t| plain::shorten(&t, 200));
    let cause = format!("`{accept}` {} on the answer {answer} to {call}", in_english(stop));
    let help = "it gets the call's arguments and then the answer, and must return True or False";
    fault(context, stop, &cause).help(help)
}

fn fault(context: &Context, stop: &Stop, cause: &str) -> Error {
    match judge(context).ok().and_then(|program| stops::location(stop, &program)) {
        Some(place) => at_line(context, &place.file, place.line, Error::new(cause)),
        None => Error::new(cause).in_file(context.exercise.folder.path(JUDGE)),
    }
}

fn judge(context: &Context) -> Result<Program> {
    let source = context.exercise.folder.text(JUDGE)?;
    Ok(Program { helpers: beside(context, &[SOLUTION])?, ..Program::single(JUDGE, source) })
}

/// Whether `accept` has said yes: anything but nothing, zero or an empty value.
fn is_true(value: &Value) -> bool {
    match value {
        Value::None => false,
        Value::Str(text) => !text.is_empty(),
        Value::Dict(entries) => !entries.is_empty(),
        _ => value.number() != Some(0.0) && value.items().is_none_or(|items| !items.is_empty()),
    }
}
