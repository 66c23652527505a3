//! A row of inputs as the steps of a case.

use super::answers::Row;
use crate::base::Value;
use crate::base::rounding::Rounding;
use crate::judge::calls::expect::Likeness;
use crate::judge::language::Language;
use crate::judge::program::calls::{Case, Step, Target};
use crate::spec::check::{Compare, ModelCalls};

/// The name and the content of the file that `value` stands for, if it does. No keyword has a dot.
pub fn file(value: &Value) -> Option<(&str, &Value)> {
    match value {
        Value::Named(name, content) if name.contains('.') => Some((name, content)),
        _ => None,
    }
}

/// What is passed to the function or the class.
pub fn arguments<'a>(keys: &ModelCalls, row: &'a Row) -> &'a [Value] {
    let own = &row[..row.len().saturating_sub(keys.callee.is_class().into())];
    &own[..own.iter().position(|value| file(value).is_some()).unwrap_or(own.len())]
}

pub fn steps(keys: &ModelCalls, row: &Row) -> Case {
    let step = |target, name: &str, all: &[Value]| Step { target, ..Step::call(name, all.into()) };
    let mut steps: Case =
        keys.writes.iter().map(|name| step(Target::Put, name, &[Value::None])).collect();
    let files = row.iter().filter_map(file);
    steps
        .extend(files.map(|(name, content)| step(Target::Put, name, &[Value::Str(text(content))])));
    let mut call = |target, name: &str, arguments: &[Value]| {
        steps.push(step(target, name, arguments));
        steps.extend(keys.prints.then(|| step(Target::Printed, "", &[])));
        let attributes = keys.object.attributes.iter();
        steps.extend(attributes.map(|name| step(Target::Attribute(0), name, &[])));
    };
    let first = if keys.callee.is_class() { Target::New(0) } else { Target::Function };
    call(first, keys.callee.name(), arguments(keys, row));
    let methods = row.last().filter(|_| keys.callee.is_class()).and_then(Value::sequence);
    for method in methods.unwrap_or_default() {
        if let Some([Value::Str(name), arguments @ ..]) = method.sequence() {
            call(Target::Method(0), name, arguments);
        }
    }
    steps.extend(keys.writes.iter().map(|name| step(Target::Written, name, &[])));
    steps
}

/// The code for each step up to `last` that someone who repeats the case must take.
pub fn written(language: &dyn Language, steps: &[Step], last: usize) -> Vec<String> {
    let shown = steps.iter().take(last + 1).filter(|step| step.is_shown());
    shown.map(|step| language.write_step(step)).collect()
}

/// A string is a file's whole text. A list has a line for each item, with spaces between its parts.
fn text(content: &Value) -> String {
    fn line(value: &Value) -> String {
        match (value, value.items()) {
            (Value::Str(text), _) => text.clone(),
            (_, Some(parts)) => parts.iter().map(line).collect::<Vec<_>>().join(" "),
            _ => value.to_string(),
        }
    }
    match content.items() {
        Some(lines) => lines.iter().map(|item| line(item) + "\n").collect(),
        None => line(content),
    }
}

/// How the check compares answers. With `tolerance = 0`, floats must be exactly equal.
pub fn likeness(keys: &ModelCalls, rounding: Rounding) -> Likeness {
    Likeness {
        strict: true,
        unordered: keys.compare == Some(Compare::Unordered),
        tolerance: keys.tolerance.unwrap_or(0.0),
        rounding: (keys.tolerance != Some(0.0)).then_some(rounding),
    }
}
