//! Writes the code that gives a function its arguments and reads its answer.
//!
//! The names that begin with `grader_` are declared in `inside/harness.h`.

use itertools::Itertools;

use super::binding::{Binding, Output, Part, RESULT};
use super::reading::{Function, Variable};
use super::types::{self, Field, Number, Type};
use crate::base::spelling;
use crate::base::value::{Form, Shape};
use crate::judge::program::signature::Signatures;
use crate::languages::harness::quoted;

/// How the pieces of a value are put out: to the journal, or by code that a student pastes.
pub struct Sink {
    /// From the code for a number, its type, and what it stands for.
    pub number: fn(&str, Number, Form) -> String,
    pub text: fn(&str) -> String,
    pub nothing: &'static str,
    /// From the mark of a group on the wire, and the code for its length.
    pub open: fn(char, &str) -> String,
    pub between: &'static str,
    pub close: &'static str,
    /// From the name of a field.
    pub key: fn(&str) -> String,
}

const JOURNAL: Sink = Sink {
    number: |code, kind, form| match (kind, form) {
        (Number::Double, _) => format!("grader_put_real('d', {code});"),
        (Number::Single, _) => format!("grader_put_real('g', {code});"),
        (_, Form::Bool) => format!("grader_put_truth({code} != 0);"),
        (_, Form::Text) => format!("grader_put_letter({code});"),
        _ => format!("grader_put_whole({code} < 0, {code});"),
    },
    // Read here, so that the sanitizer sees a string that does not end.
    text: |code| {
        let count = format!("long grader_n = 0; while ({code}[grader_n]) grader_n++;");
        format!("{{ {count} grader_put_text((char *) {code}, grader_n); }}")
    },
    nothing: "grader_put_nothing();",
    open: |mark, length| format!("grader_put_group('{mark}', {length});"),
    between: "",
    close: "",
    key: |name| format!("grader_put_text({name:?}, {});", name.len()),
};

/// The table of all the functions, with code for those that the task calls.
pub fn table(functions: &[Function], task: &Signatures) -> String {
    let (mut code, mut rows) = (String::new(), String::new());
    for (number, function) in functions.iter().unique_by(|it| &it.name).enumerate() {
        let asked = task.0.iter().find(|it| spelling::fits(&it.name, &function.name));
        let binding = asked.and_then(|asked| Binding::new(function, asked));
        let mut caller = "0".to_owned();
        if let Some(body) = binding.as_ref().map(body) {
            caller = format!("grader_call_{number}");
            code +=
                &format!("static void {caller}(struct grader_value *grader_given) {{\n{body}}}\n");
        }
        let prototype = quoted(&function.prototype(), |_| " ".to_owned());
        let count = asked.map_or(0, |it| it.parameters.len());
        rows += &format!("{{\"{}\", {prototype}, {count}, {caller}}},\n", function.name);
    }
    format!("{code}struct grader_function grader_functions[] = {{\n{rows}{{0}}}};\n")
}

fn body(binding: &Binding) -> String {
    let (mut lines, inputs) = (Vec::new(), binding.inputs.iter().enumerate());
    let given = |place: usize| format!("grader_item(grader_given, {place})");
    for (place, input) in inputs.clone() {
        let counts = [given(place), format!("grader_item({}, 0)", given(place))];
        lines.extend(input.set_lengths(&counts.map(|value| value + "->count")));
    }
    for (place, input) in inputs.clone() {
        let (Variable { name, kind, .. }, value) = (input.variable, given(place));
        let room = match kind {
            Type::Array(_, size) if !size.is_empty() => size.clone(),
            _ => input.room.unwrap_or(0).to_string(),
        };
        lines.push(format!("{};", kind.decayed().declare(name)));
        lines.push(match kind.is_text() && input.shape.form() == Form::Text {
            true => format!("{name} = grader_text({value}, {room});"),
            false => fill(name, &kind.decayed(), input.shape, &value, 0),
        });
    }
    for (Variable { name, kind, .. }, output) in &binding.outputs {
        let item = kind.item().unwrap_or(kind).declare(name);
        let whole = kind.decayed().declare(name);
        lines.push(match output {
            Output::One => format!("{item}; grader_spoil(&{name}, sizeof {name});"),
            Output::Many(room) => format!("{whole} = grader_memory({room} * sizeof *{name});"),
            Output::Room(room) => format!("{item} = {room};"),
        });
    }
    // Side 0 is before the call, and side 1 after it.
    let arguments = |side: usize| {
        let pointers = inputs.clone().filter(|(_, input)| input.variable.kind.item().is_some());
        pointers.map(move |(place, input)| {
            let code = put(&JOURNAL, &input.part(Vec::new()), Some(&given(place)), 0);
            format!("grader_choose({}); {code}", 1 + 2 * place + side)
        })
    };
    lines.extend(arguments(0));
    lines.push(match binding.function.answer {
        Type::Void => format!("{};", binding.call("(void *) ")),
        _ => format!("__auto_type {RESULT} = {};", binding.call("(void *) ")),
    });
    let answer = answer(&JOURNAL, binding);
    lines.extend([format!("grader_returned({});", u8::from(answer.contains(RESULT))), answer]);
    lines.extend(arguments(1));
    lines.join("\n") + "\n"
}

/// Code that gives `place` the contents of the harness's `value`.
fn fill(place: &str, kind: &Type, shape: &Shape, value: &str, depth: usize) -> String {
    match kind {
        Type::Number(_, Number::Double | Number::Single) => format!("{place} = {value}->real;"),
        Type::Number(..) => {
            format!("{place} = {value}->whole; if ({place} != {value}->whole) grader_unfit();")
        }
        Type::Pointer(_) if shape.form() == Form::Text => {
            format!("*(void **) &{place} = grader_text({value}, 0);")
        }
        Type::Array(..) if shape.form() == Form::Text => {
            format!("grader_copy((char *) {place}, sizeof {place}, {value});")
        }
        Type::Struct(_, own) => {
            let fields = types::fields(shape, own).unwrap_or_default();
            let each = |it: &Field| {
                fill(&format!("{place}.{}", it.name), it.kind, it.shape, &member(value, it), depth)
            };
            fields.iter().map(each).collect()
        }
        Type::Pointer(item) if kind.is_record(shape) => {
            let fields = fill(&format!("(*{place})"), item, shape, value, depth);
            let room = format!("{place} = grader_memory(sizeof *{place});");
            format!("{place} = 0; if ({value}->mark != 'n') {{ {room} {fields} }}")
        }
        Type::Pointer(item) | Type::Array(item, _) => {
            let (at, bytes) =
                (format!("grader_{depth}"), format!("{value}->count * sizeof *{place}"));
            let room = match kind {
                Type::Pointer(_) => {
                    format!("{place} = {value}->mark == 'n' ? 0 : grader_memory({bytes});")
                }
                _ => format!("if ({bytes} > sizeof {place}) grader_unfit();"),
            };
            let (cell, given) = (format!("{place}[{at}]"), format!("grader_item({value}, {at})"));
            let each =
                fill(&cell, item, &shape.items.clone().unwrap_or_default(), &given, depth + 1);
            format!("{room} for (long {at} = 0; {at} < {value}->count; {at}++) {{ {each} }}")
        }
        Type::Void | Type::Other(_) => String::new(),
    }
}

/// Code for the part of the harness's `value` that `field` takes.
fn member(value: &str, field: &Field) -> String {
    match field.key {
        Some(key) => format!("grader_field({value}, {})", quoted(key, |_| " ".to_owned())),
        None => format!("grader_item({value}, {})", field.place),
    }
}

/// Code that puts out the answer of a call that has been made.
pub fn answer(sink: &Sink, binding: &Binding) -> String {
    let parts = Vec::from_iter(binding.answer.iter().map(|part| put(sink, part, None, 0)));
    let whole = match &parts[..] {
        [] => sink.nothing.to_owned(),
        [only] => only.clone(),
        all => group(sink, '(', all),
    };
    match binding.is_optional {
        true => format!("if ({RESULT}) {{ {whole} }} else {}", sink.nothing),
        false => whole,
    }
}

fn group(sink: &Sink, mark: char, parts: &[String]) -> String {
    let parts_code = parts.join(&format!(" {} ", sink.between));
    format!("{} {parts_code} {}", (sink.open)(mark, &parts.len().to_string()), sink.close)
}

/// Code that puts out `part`. Its lists are as long as those of the harness's value `like`.
pub fn put(sink: &Sink, part: &Part, like: Option<&str>, depth: usize) -> String {
    let Part { code, kind, shape, lengths } = part;
    let inner = |code: &str, kind: &Type, shape: &Shape, like: Option<String>| {
        let part = Part::new(code, kind, shape, lengths.get(1).cloned());
        put(sink, &part, like.as_deref(), depth + 1)
    };
    // The journal tells a group's length at its start, so only it has nothing to close.
    let is_journal = sink.close.is_empty();
    let or_nothing = |own: String, may_be_null: bool| match kind {
        Type::Pointer(_) if may_be_null => format!("if ({code}) {{ {own} }} else {}", sink.nothing),
        _ => own,
    };
    match kind {
        Type::Number(_, number) => (sink.number)(code, *number, shape.form()),
        Type::Void | Type::Other(_) => sink.nothing.to_owned(),
        Type::Struct(_, own) => {
            let fields = types::fields(shape, own).unwrap_or_default();
            let mark = if fields.iter().any(|it| it.key.is_some()) { '<' } else { '(' };
            let each = fields.iter().map(|it| {
                let like = like.map(|like| member(like, it));
                let value = inner(&format!("{code}.{}", it.name), it.kind, it.shape, like);
                it.key.map(sink.key).unwrap_or_default() + &value
            });
            group(sink, mark, &Vec::from_iter(each))
        }
        _ if shape.form() == Form::Text => or_nothing((sink.text)(code), shape.none || is_journal),
        Type::Pointer(item) | Type::Array(item, _) if kind.is_record(shape) => {
            let record = inner(&format!("(*{code})"), item, shape, like.map(str::to_owned));
            or_nothing(record, shape.none || is_journal)
        }
        Type::Pointer(item) | Type::Array(item, _) => {
            let known = like.map(|like| format!("{like}->count")).or(lengths.first().cloned());
            let size = if let Type::Array(_, size) = kind { size.as_str() } else { "" };
            let length =
                known.or(shape.length().map(|it| it.to_string())).unwrap_or(format!("{size} + 0"));
            let at = if is_journal { format!("grader_{depth}") } else { "i".repeat(depth + 1) };
            let items = shape.items.as_deref().cloned().unwrap_or_default();
            let like = like.map(|like| format!("grader_item({like}, {at})"));
            let each = inner(&format!("{code}[{at}]"), item, &items, like);
            let body = if is_journal { each } else { format!("if ({at}) {} {each}", sink.between) };
            let all = format!("for (int {at} = 0; {at} < {length}; {at}++) {{ {body} }}");
            // An empty list needs no memory, so a null pointer is one too.
            or_nothing(format!("{} {all} {}", (sink.open)('[', &length), sink.close), shape.none)
        }
    }
}
