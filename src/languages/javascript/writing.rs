//! Values, calls, headers and starters as JavaScript.

use itertools::Itertools;

use super::reading;
use crate::base::Value;
use crate::base::spelling::{self, camel_case};
use crate::judge::calls::expect::FlawKind;
use crate::judge::language::Failure;
use crate::judge::program::calls::{Sharing, Step, Target};
use crate::judge::program::signature::{Role, Signature, Signatures};
use crate::languages::harness::{self, variable};
use crate::languages::syntax::words;

const UNWRITTEN: &str = "throw new Error(\"not written yet\");";
const LARGEST_SAFE: u64 = (1 << 53) - 1;

fn quoted(text: &str) -> String {
    harness::quoted(text, |code| format!("\\x{code:02x}"))
}

/// As the harness passes it.
pub fn value(given: &Value) -> String {
    match &*given.unnamed().unpacked() {
        Value::None => "null".to_owned(),
        Value::Bool(truth) => truth.to_string(),
        Value::Int(number) if number.unsigned_abs() > LARGEST_SAFE => format!("{number}n"),
        Value::Long(digits) => format!("{digits}n"),
        Value::Float(number) => {
            format!("{:?}", number.get()).trim_end_matches(".0").replace("inf", "Infinity")
        }
        Value::Str(text) => quoted(text),
        Value::List(items) | Value::Tuple(items) => {
            format!("[{}]", items.iter().map(value).join(", "))
        }
        Value::Set(items) => format!("new Set([{}])", items.iter().map(value).join(", ")),
        Value::Dict(entries) => {
            let pairs = entries.iter().map(|(key, item)| (value(key), value(item)));
            if entries.iter().any(|(key, _)| key.items().is_some()) {
                let all = pairs.map(|(key, item)| format!("[{key}, {item}]")).join(", ");
                return format!("new Map([{all}])");
            }
            let name = |key: String| if key.starts_with('-') { quoted(&key) } else { key };
            format!("{{{}}}", pairs.map(|(key, item)| format!("{}: {item}", name(key))).join(", "))
        }
        other => other.to_string(),
    }
}

/// `own` are the student's names. The argument `kept` is in the variable `given`.
pub fn step(step: &Step, own: &[String], kept: Option<usize>) -> String {
    let name = own.iter().find(|own| spelling::fits(&step.name, own));
    let name = name.cloned().unwrap_or_else(|| camel_case(&step.name));
    let written = |(place, it)| if kept == Some(place) { "given".to_owned() } else { value(it) };
    let arguments = step.arguments.iter().enumerate().map(written).join(", ");
    let file = quoted(&step.name);
    match step.target {
        Target::Function => format!("{name}({arguments})"),
        Target::New(object) => format!("const {} = new {name}({arguments})", variable(object)),
        Target::Method(object) => format!("{}.{name}({arguments})", variable(object)),
        Target::Attribute(object) => format!("{}.{name}", variable(object)),
        Target::Put => format!("require(\"fs\").writeFileSync({file}, {arguments})"),
        Target::Written => format!("require(\"fs\").readFileSync({file}, \"utf8\")"),
        Target::Printed => String::new(),
    }
}

pub fn failure(failure: &Failure) -> String {
    let source = &failure.program.source;
    let mut own = reading::names(source);
    own.extend(words(source).unique().map(str::to_owned));
    let mut lines = Vec::from_iter(failure.earlier.iter().map(|(earlier, raised)| match raised {
        Some(_) => format!("try {{ {}; }} catch {{}}", step(earlier, &own, None)),
        None => format!("{};", step(earlier, &own, None)),
    }));
    let call = step(failure.step, &own, None);
    let with_given = step(failure.step, &own, Some(failure.argument));
    let given = failure.step.arguments.get(failure.argument);
    let given = given.map(|it| format!("const given = {};", value(it)));
    let rows = |same: String| format!("console.log({same}); // true: one and the same row");
    match (failure.kind, &failure.step.target, given) {
        (_, Target::Printed, _) => {}
        (FlawKind::Arguments, _, Some(given)) => {
            lines.extend([given, format!("{with_given};"), "console.log(given);".to_owned()]);
        }
        (FlawKind::Shares(Sharing::Argument), _, Some(given)) => {
            lines.extend([given, rows(format!("{with_given}.some((row) => given.includes(row))"))]);
        }
        (FlawKind::Shares(sharing), ..) => {
            lines.push(format!("const result = {call};"));
            let other = if sharing == Sharing::Itself { "result[1]".into() } else { call + "[0]" };
            lines.push(rows(format!("result[0] === {other}")));
        }
        (_, Target::New(_), _) => lines.push(format!("{call};")),
        _ => lines.push(format!("console.log({call});")),
    }
    lines.join("\n")
}

pub fn header(signature: &Signature) -> String {
    let parameters = signature.parameters.iter().map(|it| camel_case(&it.name)).join(", ");
    let name = camel_case(&signature.name);
    match signature.role {
        Role::Function => format!("function {name}({parameters})"),
        Role::Constructor => format!("constructor({parameters})"),
        Role::Method(_) => format!("{name}({parameters})"),
        Role::Attribute(_) => format!("this.{name}"),
    }
}

pub fn starter(signatures: &Signatures) -> String {
    let whole = |signature: &Signature| match signature.role {
        Role::Function => Some(format!("{} {{\n  {UNWRITTEN}\n}}\n", header(signature))),
        Role::Constructor => {
            let is_method = |it: &&Signature| !matches!(it.role, Role::Attribute(_));
            let method = |it| format!("  {} {{\n    {UNWRITTEN}\n  }}\n", header(it));
            let body = signatures.about(&signature.name).filter(is_method).map(method).join("\n");
            Some(format!("class {} {{\n{body}}}\n", signature.name))
        }
        Role::Method(_) | Role::Attribute(_) => None,
    };
    signatures.0.iter().filter_map(whole).join("\n")
}
