//! What a program uses, read from its source by Python's own parser.

use super::protocol::modules;
use super::tool::{self, Tool};
use crate::base::{Result, Value};
use crate::judge::calls::Caller;
use crate::judge::language::{Breach, Host};
use crate::judge::program::{Program, Stop};
use crate::spec::{Check, SOLUTION};

const USAGE: Tool = Tool(&modules!("tools/uses" "tools/usage"));

pub fn breaches(
    student: &mut Caller,
    checks: &[&Check],
) -> Result<Result<Vec<Option<Breach>>, Stop>> {
    let (program, provided) = (student.program, &student.context.exercise.spec.provides);
    let words = |words: &[String]| words.iter().map(String::as_str).collect();
    let rules = checks.iter().map(|it| {
        Value::Tuple(vec![it.subject().into(), words(&it.usage.forbid), words(&it.usage.require)])
    });
    let helpers = program.helpers.iter().filter(|(name, _)| name.ends_with(".py"));
    // A provided model solution counts as a library, which a check can forbid.
    let helpers = helpers.filter(|(name, _)| name != SOLUTION || !provided.contains(name));
    let helpers = helpers.map(|(name, bytes)| {
        let own = if provided.contains(name) { &[] } else { &bytes[..] };
        (name.as_str().into(), (*String::from_utf8_lossy(own)).into())
    });
    let arguments = vec![
        (*program.source).into(),
        program.cells.iter().map(|cell| cell.line).collect(),
        Value::Dict(helpers.collect()),
        rules.collect(),
    ];
    let found = USAGE.ask(Host::new(student.runner, &Program::default()), "breaches", arguments)?;
    Ok(found.and_then(|found| tool::read(&found).ok_or(Stop::Oversized)))
}
