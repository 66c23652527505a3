//! The cases of a check: its declared inputs and generated ones, as far as they meet `where`.

use std::collections::BTreeSet;

use super::{Row, cases};
use crate::base::draws::Draws;
use crate::base::{Error, Result, Value};
use crate::judge::inputs::Space;
use crate::judge::instructor::Instructor;
use crate::spec::Exercise;
use crate::spec::check::ModelCalls;
use crate::spec::inputs::Input;

/// A space of at most this many cases is run in full.
const MOST_IN_FULL: usize = 20_000;
/// With a precondition, a space of this many is searched for all the cases that meet it.
const MOST_SEARCHED: usize = 200_000;
const SAMPLES: usize = 2000;
const STEPS: usize = 8;

/// A precondition must be met by one input in this many, or by `ENOUGH` different ones.
const RAREST: usize = 100;
const ENOUGH: usize = 50;

/// Samples that are drawn, at most, to find enough that meet a precondition.
const MOST_ROUNDS: usize = 25;

/// The arguments, then the files, and for a class then the list of calls.
pub fn space(exercise: &Exercise, keys: &ModelCalls) -> Space {
    let mut inputs = keys.inputs.clone().unwrap_or_default();
    let file =
        |(name, input): (&String, &Input)| Input::Named(name.as_str().into(), input.clone().into());
    inputs.extend(keys.files.iter().map(file));
    if !keys.object.methods.is_empty() {
        let call = |(name, inputs): (&String, &Vec<Input>)| {
            Input::Tuple([&[Input::Choice(vec![name.as_str().into()])], &inputs[..]].concat())
        };
        let any = Input::Either(keys.object.methods.iter().map(call).collect());
        inputs.push(Input::List(Box::new(any), 0..=keys.object.steps.unwrap_or(STEPS)));
    }
    Space { inputs, board: exercise.spec.board.clone() }
}

/// `examples`, and then the other cases from small to large.
pub fn all(
    keys: &ModelCalls,
    space: &Space,
    examples: Vec<Row>,
    instructor: &mut Instructor,
) -> Result<Vec<Row>> {
    let (samples, mut more) = (keys.samples.unwrap_or(SAMPLES), Vec::new());
    if keys.inputs.is_some() || !space.inputs.is_empty() {
        more = match keys.precondition {
            Some(_) => declared(keys, space, instructor)?,
            None => space.cases(MOST_IN_FULL, samples, instructor.context.seed),
        };
    }
    if let Some(name) = &keys.generate {
        let mut rows = instructor.generated(name, samples)?;
        rows.iter_mut().for_each(|row| row.sort_by_key(|value| cases::file(value).is_some()));
        let tried = rows.len();
        let met = meeting(keys, rows, true, instructor)?;
        refuse_rare(met.len(), met.len(), tried, instructor)?;
        let known: BTreeSet<&Row> = more.iter().collect();
        let fresh: Vec<Row> = met.into_iter().filter(|row| !known.contains(row)).collect();
        more.extend(fresh);
    }
    let known: BTreeSet<Row> = examples.iter().cloned().collect();
    Ok(examples.into_iter().chain(more.into_iter().filter(|row| !known.contains(row))).collect())
}

/// Those of `rows` that meet the precondition.
pub fn meeting(
    keys: &ModelCalls,
    rows: Vec<Row>,
    is_strict: bool,
    instructor: &mut Instructor,
) -> Result<Vec<Row>> {
    let Some(text) = &keys.precondition else { return Ok(rows) };
    let arguments: Vec<&[Value]> = rows.iter().map(|row| cases::arguments(keys, row)).collect();
    let met = instructor.meets(text, &arguments, is_strict)?;
    Ok(rows.into_iter().zip(met).filter_map(|(row, is_met)| is_met.then_some(row)).collect())
}

fn declared(keys: &ModelCalls, space: &Space, instructor: &mut Instructor) -> Result<Vec<Row>> {
    let samples = keys.samples.unwrap_or(SAMPLES);
    let draws = &mut Draws::new(instructor.context.seed);
    if let Some(all) = space.every(MOST_SEARCHED) {
        let tried = all.len();
        let mut met = space.in_order(meeting(keys, all, true, instructor)?);
        refuse_rare(met.len(), met.len(), tried, instructor)?;
        if met.len() > MOST_IN_FULL.max(samples) {
            // Half are the smallest there are, and the rest come from all the others.
            for place in samples / 2..samples {
                let other = place + draws.below(met.len() - place);
                met.swap(place, other);
            }
            met.truncate(samples);
        }
        return Ok(space.in_order(met));
    }
    let (mut met, mut tried) = (Vec::new(), 0);
    for _ in 0..MOST_ROUNDS {
        let drawn = space.drawn(samples.max(SAMPLES), draws);
        let wanted = drawn.len().saturating_sub(samples.max(SAMPLES)) + samples;
        let is_heavy = drawn.len() < samples.max(SAMPLES) / 2;
        tried += drawn.len();
        met.extend(meeting(keys, drawn, true, instructor)?);
        if met.len() >= wanted || is_heavy {
            let count = met.len();
            met.truncate(wanted);
            tried = tried * met.len() / count.max(1);
            break;
        }
    }
    let count = met.len();
    let different = space.in_order(met);
    refuse_rare(count, different.len(), tried, instructor)?;
    Ok(different)
}

fn refuse_rare(met: usize, different: usize, tried: usize, instructor: &Instructor) -> Result<()> {
    if met > 0 && (met * RAREST >= tried || different >= ENOUGH) {
        return Ok(());
    }
    let error = Error::new(format!("almost nothing meets this: {met} of {tried} inputs")).help(
        "narrow the inputs, say it there with `sorted` or `distinct`, or write a `generate` function",
    );
    Err(instructor.blame("where", error))
}
