//! What an instructor writes in Python: preconditions, examples and generators.

use super::Python;
use super::protocol::modules;
use super::tool::{self, Tool};
use crate::base::{Error, Result, Value, plain};
use crate::judge::language::{
    Declaration, Evaluated, ExampleCall, Host, SpecFault, SpecLanguage, Stated,
};
use crate::judge::program::Stop;

const INSTRUCTOR: Tool = Tool(&modules!("tools/instructor"));
const REFEREE: Tool = Tool(&modules!("tools/referee"));

impl SpecLanguage for Python {
    fn meets(
        &self,
        host: Host,
        model: &str,
        callee: &str,
        text: &str,
        rows: &[&[Value]],
    ) -> Evaluated<Vec<Result<bool, String>>> {
        let rows = rows.iter().map(|row| written(row)).collect();
        ask(host, "meets", vec![model.into(), callee.into(), text.into(), rows], |answer| {
            let (marks, error): (String, String) = tool::read(answer)
                .ok_or_else(|| Error::new("the precondition could not be tried"))?;
            let outcome = |mark| if mark == 'x' { Err(error.clone()) } else { Ok(mark == '1') };
            Ok(marks.chars().map(outcome).collect())
        })
    }

    fn stub(&self, callee: &str, declared: &Declaration) -> String {
        super::declarations::stub(callee, declared)
    }

    fn outline(&self, declared: &[Declaration], may_raise: bool) -> String {
        super::declarations::annotated(declared, may_raise)
    }

    fn examples(&self, host: Host, texts: &[&str]) -> Evaluated<Vec<Result<Vec<ExampleCall>>>> {
        let read = |example: &Value| match example {
            Value::Str(problem) => Err(mistake(problem)),
            calls => calls.sequence().unwrap_or_default().iter().map(call).collect(),
        };
        ask(host, "examples", vec![texts.iter().copied().collect()], |answer| {
            let all = answer.sequence().map(|all| all.iter().map(read).collect());
            all.ok_or_else(|| Error::new(format!("the examples hold {answer}")))
        })
    }

    fn generate(&self, host: Host, name: &str, count: usize) -> Evaluated<Vec<Vec<Value>>> {
        ask(host, "generate", vec![name.into(), count.into()], |answer| {
            let too_much = || Error::new(format!("the cases hold {answer} together"));
            let rows = answer.sequence().ok_or_else(|| too_much().help("lower `samples`"))?;
            rows.iter().map(arguments).collect()
        })
    }

    fn referee(&self, host: Host, question: &str, arguments: Vec<Value>) -> Evaluated<Value> {
        Ok(REFEREE.ask(host, question, arguments)?.map_err(SpecFault::Stopped))
    }
}

fn ask<T>(
    host: Host,
    function: &str,
    arguments: Vec<Value>,
    read: impl FnOnce(&Value) -> Result<T>,
) -> Evaluated<T> {
    Ok(match INSTRUCTOR.ask(host, function, arguments)? {
        Ok(answer) => read(&answer).map_err(SpecFault::Mistake),
        Err(Stop::Raised(it)) if it.is("Mistake") => Err(SpecFault::Mistake(mistake(&it.message))),
        Err(stop) => Err(SpecFault::Stopped(stop)),
    })
}

/// A cause with its help on a second line.
fn mistake(text: &str) -> Error {
    match text.split_once('\n') {
        Some((cause, help)) => Error::new(cause).help(help),
        None => Error::new(text),
    }
}

fn call(written: &Value) -> Result<ExampleCall> {
    let Some([Value::Str(name), given, stated]) = written.sequence() else {
        return Err(Error::new("this example is not a call"));
    };
    let stated = match stated.sequence() {
        Some([Value::Str(how), Value::Str(kind)]) if how == "raises" => {
            Some(Stated::Raises(kind.clone()))
        }
        Some([_, value]) => Some(Stated::Is(value.clone())),
        _ => None,
    };
    Ok(ExampleCall { name: name.clone(), arguments: arguments(given)?, stated })
}

/// A row as `Arguments` in instructor.py.
fn written(row: &[Value]) -> Value {
    Value::Tuple(vec![Value::List(row.into()), row.iter().filter_map(Value::keyword).collect()])
}

/// The row that an `Arguments` of instructor.py stands for.
fn arguments(written: &Value) -> Result<Vec<Value>> {
    let Some([Value::List(values), Value::List(keywords)]) = written.sequence() else {
        return Err(Error::new("these are no arguments"));
    };
    let is_odd = |v: &Value| matches!(v, Value::Object(_) | Value::Exact(_) | Value::Oversized(_));
    if let Some(value) = values.iter().find(|value| value.any(&mut |v| is_odd(v))) {
        let cause = format!("{} cannot be an input", plain::shorten(&value.to_string(), 80));
        let help = "use None, booleans, ints, floats, strings, lists, tuples, sets and dicts";
        return Err(Error::new(cause).help(help));
    }
    let mut row = values.clone();
    for (value, keyword) in row.iter_mut().rev().zip(keywords.iter().rev()) {
        let Value::Str(keyword) = keyword else { continue };
        *value = Value::Named(keyword.as_str().into(), Box::new(std::mem::take(value)));
    }
    Ok(row)
}
