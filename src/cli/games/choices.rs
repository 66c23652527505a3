//! The games' rules and sizes, as the values and the help of arguments.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use itertools::Itertools;

use crate::base::boards::{BuiltIn, Variant};
use crate::games::record::LONGEST_SIDE;
use crate::games::{self, Family, Game};

/// The games that `has` holds for, as a list in a sentence.
pub fn titles(has: impl Fn(&Game) -> bool) -> String {
    let titles: Vec<&str> = games::ALL.iter().filter(|&&game| has(game)).map(|g| g.title).collect();
    match titles.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => titles.concat(),
    }
}

fn variants() -> impl Iterator<Item = &'static Variant> {
    games::ALL.iter().filter_map(|game| game.variant())
}

pub fn has_rules(game: &Game) -> bool {
    game.variant().is_some_and(|variant| !variant.rules.is_empty())
}

pub fn has_sizes(game: &Game) -> bool {
    game.variant().is_some_and(|variant| variant.any_size)
}

pub fn has_pegs(game: &Game) -> bool {
    matches!(game.family, Family::CodeBreaking { .. })
}

/// The help of `--size`, with the games that take it and their usual sizes.
pub fn size_help(help: &str) -> String {
    let usual = variants().filter(|v| v.any_size).map(|v| v.shape.rows).join(", ");
    format!("{}: {help} [default: {usual}]", titles(has_sizes))
}

/// One of `values`, in any letter case, turned into what goes with it.
pub fn choice<T: Clone + Send + Sync + 'static>(
    values: Vec<(PossibleValue, T)>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|(value, _)| value.clone())).try_map(move |word| {
        let found = values.iter().find(|(value, _)| value.matches(&word, true));
        found.map(|(_, meaning)| meaning.clone()).ok_or("this is none of the possible values")
    })
}

pub fn rule_parser() -> impl TypedValueParser<Value = &'static str> {
    choice(variants().flat_map(|v| v.rules).map(|rule| (rule.name.into(), rule.name)).collect())
}

pub fn side_parser() -> impl TypedValueParser<Value = usize> {
    let shortest = variants().filter(|v| v.any_size).map(|v| v.shape.line).min().unwrap_or(1);
    clap::value_parser!(u8).range(shortest as i64..=LONGEST_SIDE as i64).map(usize::from)
}
