//! A TOML file read into a type, and the places of its keys for later errors.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::{Error, Result, json};

/// Keys whose values are words of ours, which may be written in any letter case.
const WORDS: [&str; 12] = [
    "opening",
    "mutation",
    "credit",
    "sorted",
    "game",
    "role",
    "cases",
    "arguments",
    "compare",
    "layout",
    "moves",
    "play",
];

/// Keys whose values are the instructor's own, down to the letter case of the keys in them.
const VERBATIM: [&str; 5] = ["files", "examples", "dialogues", "choice", "methods"];

/// Reads a file that has a `format` of at most `newest`.
pub fn parse<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T> {
    let root = table(text)?;
    // The format comes first: a newer file is bound to have keys that are unknown here.
    if let Some(format) = root.get_ref().get("format")
        && let Some(number) = format.get_ref().as_integer().and_then(|n| n.as_str().parse().ok())
    {
        json::check_format(number, newest).map_err(|error| error.at(text, format.span()))?;
    }
    read(text, root)
}

/// A table of `text` as a type.
pub fn read<T: DeserializeOwned>(text: &str, table: Spanned<DeTable>) -> Result<T> {
    T::deserialize(toml::de::Deserializer::from(table))
        .map_err(|error| Error::from_serde(error.message()).at(text, error.span().unwrap_or(0..0)))
}

/// The tables of the list at the top-level `key`.
pub fn tables<'a>(text: &'a str, key: &str) -> Result<Vec<Spanned<DeTable<'a>>>> {
    let root = table(text)?;
    let items = root.get_ref().get(key).and_then(|list| list.get_ref().as_array());
    let own = |item: &Spanned<DeValue<'a>>| match item.get_ref().as_table() {
        Some(table) => Ok(Spanned::new(item.span(), table.clone())),
        None => Err(Error::new("this is not a table")
            .at(text, item.span())
            .help(format!("write [[{key}]] above its keys"))),
    };
    items.into_iter().flat_map(|items| items.iter()).map(own).collect()
}

pub fn is_empty(value: &DeValue) -> bool {
    value.as_array().is_some_and(|items| items.is_empty())
        || value.as_table().is_some_and(|table| table.is_empty())
}

/// Where the value at a dotted `path` such as `check.0.call` stands, or else the nearest one
/// around it.
pub fn span(text: &str, path: &str) -> Range<usize> {
    let Ok(root) = table(text) else { return 0..0 };
    let root = Spanned::new(0..0, DeValue::Table(root.into_inner()));
    let mut value = &root;
    for part in path.split('.') {
        let inner = match part.parse::<usize>() {
            Ok(index) => value.get_ref().get(index),
            Err(_) => value.get_ref().get(part),
        };
        let Some(inner) = inner else { break };
        value = inner;
    }
    value.span()
}

fn table(text: &str) -> Result<Spanned<DeTable<'_>>> {
    let mut root = DeTable::parse(text).map_err(|error| {
        let error = Error::new(format!("this is not valid TOML: {}", error.message()))
            .at(text, error.span().unwrap_or(0..0));
        let line = error.line().and_then(|line| text.lines().nth(line - 1)).unwrap_or_default();
        error.help(match line.contains('\u{a0}') {
            true => "this line holds a no-break space, as text from a web page may; type it anew",
            false => "write `key = value`, with text in straight double quotes",
        })
    })?;
    fold_keys(root.get_mut());
    Ok(root)
}

fn fold_keys(table: &mut DeTable) {
    let entries = std::mem::take(table);
    let spelled: Vec<String> = entries.keys().map(|key| key.get_ref().to_string()).collect();
    for (mut key, mut value) in entries {
        let lower = key.get_ref().to_lowercase();
        if !VERBATIM.contains(&lower.as_str()) {
            fold_value(value.get_mut(), WORDS.contains(&lower.as_str()));
        }
        // Of two keys that differ only in case, one stays unknown and is reported.
        if !spelled.contains(&lower) && !table.contains_key(lower.as_str()) {
            *key.get_mut() = lower.into();
        }
        table.insert(key, value);
    }
}

fn fold_value(value: &mut DeValue, is_word: bool) {
    match value {
        DeValue::String(text) if is_word => *text = text.trim().to_lowercase().into(),
        DeValue::Array(items) => items.iter_mut().for_each(|v| fold_value(v.get_mut(), is_word)),
        DeValue::Table(table) => fold_keys(table),
        _ => {}
    }
}
