//! C. Its functions are called by code that is written for each program, from the student's own
//! prototypes, and run under the compiler's address sanitizer.

mod binding;
mod building;
mod calling;
mod reading;
mod types;
mod watching;
mod writing;

use self::building::FINDINGS;
use self::reading::Source;
use crate::base::value::{Form, Shape};
use crate::judge::program::ErrorKind;
use crate::judge::program::signature::{Role, Signature};
use crate::languages::harness::Harnessed;

pub static C: Harnessed = Harnessed {
    extension: "c",
    name: "C",
    widest_integer: 64,
    wordings: &["braces", "c"],
    exceptions: &[],
    grammar: &reading::GRAMMAR,
    build: building::build,
    findings: &FINDINGS,
    name_error: |_| ErrorKind::Other,
    explains: |id| FINDINGS.iter().any(|it| matches!(it.1, ErrorKind::Explained(own) if own == id)),
    lacks,
    declarations: |text| {
        Source::read([text]).functions().iter().map(binding::declaration).collect()
    },
    top_level_names: |text| {
        Source::read([text]).functions().into_iter().map(|it| it.name).collect()
    },
    write_value: writing::shown,
    write_step: writing::step,
    write_failure: writing::failure,
    write_header: |signature| writing::usual(signature).prototype(),
    write_starter: |_, signatures| writing::starter(signatures),
};

fn lacks(Signature { role, raises, parameters, answer, .. }: &Signature) -> Option<&'static str> {
    if *role != Role::Function {
        return Some("a class");
    } else if !raises.is_empty() {
        return Some("a function that raises an exception");
    }
    let is_found_or_not = matches!(answer.form(), Form::Int | Form::Float);
    let answer = Shape { none: answer.none && !is_found_or_not, ..answer.clone() };
    parameters.iter().map(|it| &it.shape).chain([&answer]).find_map(lacking)
}

/// What values of this shape have that no type of C holds.
fn lacking(shape: &Shape) -> Option<&'static str> {
    match shape.form() {
        Form::Mixed => Some("values of several types in one place"),
        Form::Bool | Form::Int | Form::Float if shape.none => Some("None in the place of a number"),
        Form::List(items) | Form::Set(items) => lacking(items),
        Form::Tuple(places) => places.iter().find_map(lacking),
        Form::Dict(..) if shape.fields.is_empty() => Some("a dict whose keys are not names"),
        Form::Dict(..) => shape.fields.iter().find_map(|(_, field)| lacking(field)),
        _ => None,
    }
}
