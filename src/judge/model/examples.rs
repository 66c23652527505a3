//! A check's examples as rows, and what they state held against the model.

use super::answers::Outcome;
use super::{Model, Row, cases, rows};
use crate::base::{Error, Result, Value, plain};
use crate::judge::instructor::{Instructor, MEND_ONE, referee};
use crate::judge::language::{ExampleCall, Stated};
use crate::spec::Literal;
use crate::spec::check::{Example, ModelCalls};

pub struct Known {
    pub row: Row,
    /// For each call in turn.
    stated: Vec<Option<Stated>>,
}

pub fn read(keys: &ModelCalls, instructor: &mut Instructor) -> Result<Vec<Known>> {
    let texts = keys.examples.iter().filter_map(|example| match example {
        Example::Written(text) => Some(text.as_str()),
        Example::Listed(_) => None,
    });
    let mut written = instructor.examples(&texts.collect::<Vec<_>>())?.into_iter();
    let mut all = Vec::new();
    for (number, example) in keys.examples.iter().enumerate() {
        let calls = match example {
            Example::Written(_) => written.next().unwrap_or(Ok(Vec::new())),
            Example::Listed(listed) => listed_calls(keys, Literal::values(listed)),
        };
        let known = calls.and_then(|calls| known(keys, calls));
        all.push(known.map_err(|error| blame(instructor, number, error))?);
    }
    let met = rows::meeting(keys, all.iter().map(|it| it.row.clone()).collect(), true, instructor)?;
    if let Some(number) = all.iter().position(|example| !met.contains(&example.row)) {
        let error = Error::new("this example does not meet the check's `where`");
        return Err(blame(instructor, number, error.help("mend one of the two")));
    }
    Ok(all)
}

fn blame(instructor: &Instructor, number: usize, error: Error) -> Error {
    instructor.blame(&format!("examples.{number}"), error)
}

/// A call of which nothing is stated.
fn call(name: &str, arguments: &[Value]) -> ExampleCall {
    ExampleCall { name: name.to_owned(), arguments: arguments.into(), stated: None }
}

fn listed_calls(keys: &ModelCalls, listed: Vec<Value>) -> Result<Vec<ExampleCall>> {
    if keys.callee.is_class() {
        let method = |written: &Value| match written.sequence() {
            Some([Value::Str(name), arguments @ ..]) => Ok(call(name, arguments)),
            _ => Err(Error::new(format!("{written} is not a call"))
                .help(r#"write an example as [["push", 1], ["pop"]]"#)),
        };
        return listed.iter().map(method).collect();
    }
    let given = listed.len();
    if let Some(declared) = keys.inputs.as_ref().map(Vec::len).filter(|count| *count != given) {
        let cause = format!("this example has {given} arguments, and `inputs` has {declared}");
        let help = "an example is a list of arguments, so a list as the only argument is [[1, 2]]";
        return Err(Error::new(cause).help(help));
    }
    Ok(vec![call(keys.callee.name(), &listed)])
}

/// For a class, the first call may be the class itself, with its arguments.
fn known(keys: &ModelCalls, mut calls: Vec<ExampleCall>) -> Result<Known> {
    let name = keys.callee.name();
    if keys.callee.is_class() && calls.first().is_none_or(|first| first.name != name) {
        calls.insert(0, call(name, &[]));
    }
    let stated = calls.iter().map(|call| call.stated.clone()).collect();
    let method = |call: &ExampleCall| {
        Value::Tuple([&[call.name.as_str().into()], &call.arguments[..]].concat())
    };
    let row = match &calls[..] {
        [first, rest @ ..] if keys.callee.is_class() => {
            [&first.arguments[..], &[Value::List(rest.iter().map(method).collect())]].concat()
        }
        [only] if only.name == name => only.arguments.clone(),
        _ => {
            return Err(Error::new(format!("this example is not one call of `{name}`"))
                .help("give each call an example of its own, and each function a check"));
        }
    };
    Ok(Known { row, stated })
}

/// Fails if the model contradicts what an example states.
pub fn confirm(model: &Model, examples: &[Known], instructor: &mut Instructor) -> Result<()> {
    let context = instructor.context;
    for (number, Known { row, stated }) in examples.iter().enumerate() {
        let steps = cases::steps(&model.keys, row);
        let outcomes = steps.iter().zip(model.answered.of(row).unwrap_or_default());
        let calls = outcomes.filter(|(step, _)| step.is_call());
        for ((step, outcome), stated) in calls.zip(stated) {
            let agrees = match (stated, outcome.value(), &model.keys.accept) {
                (None, ..) => true,
                (Some(Stated::Raises(kind)), ..) => {
                    matches!(outcome, Outcome::Raises(own) if kind.rsplit('.').next() == Some(own))
                }
                (Some(Stated::Is(value)), Some(_), Some(accept)) => {
                    let question = vec![(&step.arguments[..], value.clone())];
                    referee::rulings(context, instructor.runner, accept, question)? == [Ok(true)]
                }
                (Some(Stated::Is(value)), own, _) => {
                    own.is_some_and(|own| model.likeness(row).holds(own, value))
                }
            };
            if !agrees {
                let does = match outcome {
                    Outcome::Raises(kind) => format!("raises {kind}"),
                    _ => format!("gives {}", outcome.value().unwrap_or(&Value::None)),
                };
                let step = context.languages.of_specs.write_step(step);
                let cause = format!("the model solution contradicts this example: {step} {does}");
                let error = Error::new(plain::shorten(&cause, 400)).help(MEND_ONE);
                return Err(blame(instructor, number, error));
            }
        }
    }
    Ok(())
}
