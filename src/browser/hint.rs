//! Where to look for a mistake. The search takes a while, so a page does it only when asked.

use serde_json::{Value, json};

use super::Work;
use crate::base::Result;
use crate::games;

/// The hint for the function that `check` judges, which may be null.
pub fn find(Work { context, runner, program }: Work, check: &str) -> Result<Value> {
    let checks = games::plan(context, runner)?.with_hints().grade(runner, &program)?.checks;
    let function = checks.iter().find(|own| own.id == check).and_then(|own| own.function.clone());
    let hint = checks.into_iter().filter(|own| own.function == function).find_map(|own| own.hint);
    let hint = hint.map(|hint| {
        let own = hint.places.iter().filter(|place| place.file == program.file);
        let lines = Vec::from_iter(own.map(|place| place.line));
        json!({ "text": hint.text, "lines": lines, "diff": hint.diff.filter(|_| hint.revealed) })
    });
    Ok(json!({ "hint": hint }))
}
