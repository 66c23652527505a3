//! A model solution, rewritten so that what it leaves to chance falls out another way.

use super::protocol::modules;
use super::tool::{self, Tool};
use crate::base::Result;
use crate::judge::language::{Host, Variation};
use crate::judge::program::Program;

const VARIANTS: Tool = Tool(&modules!("tools/variants"));

/// Each with its function in `varied.py`.
const VARIATIONS: [(Variation, &str); 7] = [
    (Variation::SetOrder, "sets_forward"),
    (Variation::SetOrder, "sets_backward"),
    (Variation::Jitter, "jitter"),
    (Variation::Halves, "halves_up"),
    (Variation::Halves, "halves_down"),
    (Variation::SortOrder, "sorts_backward"),
    (Variation::SortTies, "sorts_ties_backward"),
];

pub fn of(
    Host { runner, files: model, .. }: Host,
    is_given_sets: bool,
) -> Result<Vec<(Variation, Program)>> {
    let functions = VARIATIONS.iter().map(|(_, function)| *function).collect();
    let arguments = vec![(*model.source).into(), functions, is_given_sets.into()];
    let host = Host { runner, files: &Program::default(), seed: 0 };
    let answer = VARIANTS.ask(host, "variants", arguments)?.ok();
    let sources: Vec<Option<String>> = answer.and_then(|it| tool::read(&it)).unwrap_or_default();
    let mut model = model.clone();
    model.helpers.push(("_varied.py".into(), include_str!("inside/tools/varied.py").into()));
    let variant = |((variation, _), source): (&(Variation, &str), Option<String>)| {
        Some((*variation, Program { source: source?, ..model.clone() }))
    };
    Ok(VARIATIONS.iter().zip(sources).filter_map(variant).collect())
}
