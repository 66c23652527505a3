//! Values, calls, prototypes and starters as C. A call has the student's own types, so that it
//! compiles when it is pasted into their `main`.

use itertools::Itertools;

use super::binding::{Binding, Input, Output, RESULT};
use super::calling::{self, Sink};
use super::reading::{Function, Source, Variable};
use super::types::{self, Field, Number, Type};
use crate::base::value::{Form, Shape, listed};
use crate::base::{Value, spelling};
use crate::judge::calls::expect::FlawKind;
use crate::judge::language::Failure;
use crate::judge::program::calls::Step;
use crate::judge::program::signature::{Signature, Signatures};
use crate::languages::harness::{char_literal, string_literal};

const SCREEN: Sink = Sink {
    number: |code, kind, form| match (kind, form) {
        (Number::Double | Number::Single, _) => format!("printf(\"%g\", {code});"),
        (_, Form::Text) => format!("printf(\"%c\", {code});"),
        (Number::Whole(64), _) => format!("printf(\"%lld\", (long long) {code});"),
        (Number::Unsigned(_), _) => format!("printf(\"%llu\", (unsigned long long) {code});"),
        _ => format!("printf(\"%d\", {code});"),
    },
    text: |code| format!("printf(\"%s\", {code});"),
    nothing: "printf(\"NULL\");",
    open: |_, _| "printf(\"{\");".to_owned(),
    between: "printf(\", \");",
    close: "printf(\"}\");",
    key: |_| String::new(),
};

pub fn shown(value: &Value) -> String {
    match &*value.unnamed().unpacked() {
        Value::None => "NULL".to_owned(),
        Value::Bool(truth) => truth.to_string(),
        Value::Float(number) => {
            format!("{:?}", number.get()).replace("inf", "INFINITY").replace("NaN", "NAN")
        }
        Value::Str(text) => string_literal(text),
        Value::List(items) | Value::Tuple(items) | Value::Set(items) => {
            format!("{{{}}}", items.iter().map(shown).join(", "))
        }
        Value::Dict(entries) => {
            let field = |(key, value): &(Value, Value)| {
                format!(".{} = {}", shown(key).trim_matches('"'), shown(value))
            };
            format!("{{{}}}", entries.iter().map(field).join(", "))
        }
        other => other.to_string(),
    }
}

pub fn step(step: &Step) -> String {
    format!("{}({})", step.name, step.arguments.iter().map(shown).join(", "))
}

pub fn failure(failure: &Failure) -> String {
    let functions = Source::of(failure.program).functions();
    let steps = failure.earlier.iter().map(|(step, _)| *step).chain([failure.step]);
    let steps = Vec::from_iter(steps.filter(|step| step.is_call()));
    let block = |(place, call): (usize, &&Step)| {
        let mut own = Signatures::default();
        own.add(call, &[]);
        let task = failure.signatures.and_then(|all| all.of(call, &[])).or(own.0.first())?;
        let usual = usual(task);
        let mut candidates =
            functions.iter().filter(|it| spelling::fits(&call.name, &it.name)).chain([&usual]);
        let binding = candidates.find_map(|function| Binding::new(function, task))?;
        let is_last = place + 1 == steps.len() && failure.step.is_call();
        let lines = statements(&binding, call, is_last.then_some(failure));
        Some(if steps.len() > 1 { format!("{{ {} }}", lines.join(" ")) } else { lines.join("\n") })
    };
    steps.iter().enumerate().map(|it| block(it).unwrap_or_else(|| step(it.1) + ";")).join("\n")
}

/// The code for one call, which shows what `failure` is about.
fn statements(binding: &Binding, call: &Step, failure: Option<&Failure>) -> Vec<String> {
    let values =
        Vec::from_iter(call.arguments.iter().map(|it| it.unnamed().unpacked().into_owned()));
    let (mut lines, pairs) = (Vec::new(), binding.inputs.iter().zip(&values));
    lines.extend(pairs.clone().flat_map(|(input, value)| input.set_lengths(&lengths(value))));
    lines.extend(pairs.clone().map(|(input, value)| declaration(input, value)));
    for (Variable { name, kind, .. }, output) in &binding.outputs {
        let item = kind.item().unwrap_or(kind);
        lines.push(match output {
            Output::One => format!("{};", item.declare(name)),
            Output::Many(room) => format!("{};", item.declare(&format!("{name}[{room}]"))),
            Output::Room(room) => format!("{} = {room};", item.declare(name)),
        });
    }
    lines.push(match &binding.function.answer {
        Type::Void => format!("{};", binding.call("")),
        kind => format!("{} = {};", kind.declare(RESULT), binding.call("")),
    });
    let shown = failure.and_then(|it| match (it.kind, pairs.clone().nth(it.argument)) {
        (FlawKind::Arguments, Some((input, value))) => {
            Some(calling::put(&SCREEN, &input.part(lengths(value)), None, 0))
        }
        _ => (!binding.answer.is_empty()).then(|| calling::answer(&SCREEN, binding)),
    });
    lines.extend(shown.map(|code| format!("{} printf(\"\\n\");", code.trim_end())));
    lines
}

fn lengths(value: &Value) -> Vec<String> {
    let length = |value: &Value| match value {
        Value::Str(text) => text.len(),
        other => other.items().map_or(0, <[_]>::len),
    };
    let row = value.items().and_then(<[_]>::first).map_or(0, length);
    vec![length(value).to_string(), row.to_string()]
}

fn declaration(input: &Input, value: &Value) -> String {
    let Variable { name, kind, is_constant } = input.variable;
    let constant = if *is_constant && kind.item().is_some() { "const " } else { "" };
    let room = input.room.map_or(String::new(), |room| room.to_string());
    let kind = match kind.item().filter(|_| *value != Value::None && !kind.is_record(input.shape)) {
        // An array whose size is a variable cannot be given its items in braces.
        Some(Type::Array(cell, size)) if size.starts_with(char::is_lowercase) => {
            Type::Array(Box::new(Type::Array(cell.clone(), lengths(value).remove(1))), room)
        }
        Some(item) => Type::Array(Box::new(item.clone()), room),
        None => kind.decayed(),
    };
    format!("{constant}{} = {};", kind.declare(name), literal(value, &kind, input.shape))
}

fn literal(value: &Value, kind: &Type, shape: &Shape) -> String {
    let braces = |items: Vec<String>| {
        format!("{{{}}}", if items.is_empty() { "0".to_owned() } else { listed(&items) })
    };
    let items = |item: &Type| {
        let inner = shape.items.as_deref().cloned().unwrap_or_default();
        braces(value.items().into_iter().flatten().map(|it| literal(it, item, &inner)).collect())
    };
    let field = |Field { kind, place, key, shape, .. }| {
        let key = key.map(Value::from);
        let own = match value {
            Value::Dict(entries) => &entries.iter().find(|it| Some(&it.0) == key.as_ref())?.1,
            _ => value.items()?.get(place)?,
        };
        Some(literal(own, kind, shape))
    };
    match (value, kind) {
        (Value::Bool(truth), _) => u8::from(*truth).to_string(),
        (Value::Str(text), Type::Number(..)) => char_literal(text),
        (Value::None | Value::Str(_), _) => shown(value),
        (_, Type::Struct(_, own)) => {
            braces(types::fields(shape, own).into_iter().flatten().filter_map(field).collect())
        }
        (_, Type::Pointer(item)) if kind.is_record(shape) => {
            format!("&({}){}", item.declare("").trim(), literal(value, item, shape))
        }
        (_, Type::Pointer(item)) => format!("({}){}", item.declare("[]"), items(item)),
        (_, Type::Array(item, _)) => items(item),
        _ => shown(value),
    }
}

/// The prototype that a beginner would give a function of the task.
pub fn usual(signature: &Signature) -> Function {
    let variable = |name: &str, kind| Variable { name: name.to_owned(), kind, is_constant: false };
    let (mut parameters, whole) = (Vec::new(), || Type::named("int"));
    for parameter in &signature.parameters {
        let (name, shape) = (spelling::snake_case(&parameter.name), &parameter.shape);
        parameters.push(variable(&name, Type::of(shape, &name)));
        let lengths: &[&str] = match shape.form() {
            Form::List(rows) | Form::Set(rows) if rows.is_collection() => &["rows", "columns"],
            Form::List(_) | Form::Set(_) => &["length"],
            _ => &[],
        };
        parameters.extend(lengths.iter().map(|it| variable(&format!("{name}_{it}"), whole())));
    }
    let (shape, own) = (&signature.answer, Type::of(&signature.answer, "answer"));
    let (answer, outputs) = match shape.form() {
        Form::Unknown => (Type::Void, Vec::new()),
        Form::List(_) | Form::Set(_) => (whole(), vec![variable("answer", own)]),
        Form::Text if !shape.none => (Type::Void, vec![variable("answer", own)]),
        Form::Int | Form::Float if shape.none => {
            (Type::named("bool"), vec![variable("answer", own.pointer())])
        }
        Form::Tuple(places) => {
            let output =
                |(at, shape)| variable(&format!("answer{at}"), Type::of(shape, "part").pointer());
            (Type::Void, (1..).zip(places).map(output).collect())
        }
        _ => (own, Vec::new()),
    };
    parameters.extend(outputs);
    Function { name: spelling::snake_case(&signature.name), parameters, answer }
}

pub fn starter(signatures: &Signatures) -> String {
    let functions = Vec::from_iter(signatures.0.iter().map(usual));
    let kinds =
        functions.iter().flat_map(|it| it.parameters.iter().map(|it| &it.kind).chain([&it.answer]));
    let mut parts =
        vec!["#include <stdbool.h>\n#include <stdio.h>\n#include <stdlib.h>\n".to_owned()];
    kinds.for_each(|kind| add_structs(kind, &mut parts));
    let body = "\n{\n    abort(); // Replace this line with your own code.\n}\n";
    parts.into_iter().unique().chain(functions.iter().map(|it| it.prototype() + body)).join("\n")
}

fn add_structs(kind: &Type, all: &mut Vec<String>) {
    kind.item().inspect(|item| add_structs(item, all));
    if let Type::Struct(name, fields) = kind {
        fields.iter().for_each(|(_, field)| add_structs(field, all));
        let fields = fields.iter().map(|(name, kind)| format!("    {};\n", kind.declare(name)));
        all.push(format!("{name} {{\n{}}};\n", fields.collect::<String>()));
    }
}
