//! The message catalogues: one folder of TOML files per language, under `locales/`.
//!
//! They are not Fluent files, since courses have catalogues of their own in this form, and all that
//! Fluent would add here is its plural rules, which are taken from the same library.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;

use include_dir::{Dir, include_dir};
use intl_pluralrules::{PluralRuleType, PluralRules};
use regex::Captures;
use unic_langid::LanguageIdentifier;

use crate::base::{Error, Pattern, Result};

/// The built-in catalogues, by language code.
pub static LOCALES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/locales");

/// The language that supplies any message that another lacks.
pub const FALLBACK: &str = "en";

static PLACEHOLDER: Pattern = Pattern::new(r"\{([^{}]*)\}");

/// A message by key, with its placeholders filled: `say!(words, "class.passed", count = 3)`.
/// As in a struct literal, `count` alone stands for `count = count`.
macro_rules! say {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($words:expr, $key:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $words.fill(&$key, &[$((stringify!($name), &say!(@value $name $($value)?) as &dyn std::fmt::Display)),*])
    };
}
pub(crate) use say;

/// The messages of one language.
#[derive(Clone, Debug)]
pub struct Words {
    language: String,
    messages: BTreeMap<String, String>,
}

impl Words {
    /// The catalogue for `language`. A course's `own` files, as paths with their text, add a
    /// language or reword a built-in one.
    pub fn new(language: &str, own: &[(PathBuf, String)]) -> Result<Self> {
        let code = code(language);
        if own.is_empty() && LOCALES.get_dir(&code).is_none() {
            let known: Vec<_> = LOCALES.dirs().map(|d| d.path().to_string_lossy()).collect();
            return Err(Error::new(format!("there are no messages in `{language}`"))
                .help(format!("use one of {}, or add a folder locales/{code}", known.join(", "))));
        }
        let mut messages = built_in(FALLBACK)?;
        if code != FALLBACK {
            messages.extend(built_in(&code)?);
        }
        for (path, text) in own {
            parse(text, &mut messages).map_err(|error| error.in_file(path))?;
        }
        Ok(Self { language: code, messages })
    }

    pub fn language(&self) -> &str {
        &self.language
    }

    pub fn has(&self, key: &str) -> bool {
        self.messages.contains_key(key) || self.messages.contains_key(&format!("{key}.other"))
    }

    /// The messages whose keys start with `prefix`, by the rest of their keys.
    pub fn under(&self, prefix: &str) -> BTreeMap<String, String> {
        let own = |(key, text): (&String, &String)| {
            Some((key.strip_prefix(prefix)?.to_owned(), text.clone()))
        };
        self.messages.iter().filter_map(own).collect()
    }

    /// The same, with the messages under `in.NAME` for each of `names` in place of the usual ones.
    pub fn reworded(&self, names: &[&str]) -> Self {
        let mut words = self.clone();
        names.iter().for_each(|name| words.messages.extend(self.under(&format!("in.{name}."))));
        words
    }

    /// The form of a message for `count`. One that has only `one` and `other` may spell out "1",
    /// so the rules of the language hold only for a message with more forms.
    fn form(&self, key: &str, count: &str) -> Option<&String> {
        let form = |name: &str| self.messages.get(&format!("{key}.{name}"));
        let by_rules = || {
            ["zero", "two", "few", "many"].into_iter().find_map(form)?;
            let language: LanguageIdentifier = self.language.split('-').next()?.parse().ok()?;
            let rules = PluralRules::create(language, PluralRuleType::CARDINAL).ok()?;
            Some(format!("{:?}", rules.select(count).ok()?).to_lowercase())
        };
        let name = by_rules().unwrap_or_else(|| if count == "1" { "one" } else { "other" }.into());
        form(&name).or_else(|| form("other"))
    }

    /// Use [`say!`]. A message with plural forms is chosen by its `count`.
    pub fn fill(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let value = |name: &str| values.iter().find(|(n, _)| *n == name).map(|v| v.1.to_string());
        let template =
            self.messages.get(key).or_else(|| self.form(key, &value("count").unwrap_or_default()));
        debug_assert!(template.is_some(), "no message has the key {key}");
        // One pass, so that braces in a student's text are never read as a placeholder.
        let filled = |found: &Captures| value(&found[1]).unwrap_or_else(|| found[0].to_owned());
        PLACEHOLDER.replace_all(template.map_or(key, String::as_str), filled).into_owned()
    }

    #[cfg(test)]
    pub fn english() -> Self {
        Self { language: FALLBACK.to_owned(), messages: built_in(FALLBACK).unwrap() }
    }
}

/// The folder name of a language that may be written as a locale, such as `nl_NL.UTF-8`.
pub fn code(language: &str) -> String {
    language.split(['_', '.']).next().unwrap_or_default().to_lowercase()
}

fn built_in(language: &str) -> Result<BTreeMap<String, String>> {
    let mut messages = BTreeMap::new();
    for file in LOCALES.get_dir(language).into_iter().flat_map(Dir::files) {
        let text = String::from_utf8_lossy(file.contents());
        parse(&text, &mut messages).map_err(|error| error.in_file(file.path()))?;
    }
    Ok(messages)
}

fn parse(text: &str, messages: &mut BTreeMap<String, String>) -> Result<()> {
    let table: toml::Table = toml::from_str(text)
        .map_err(|error| Error::new(error.message()).at(text, error.span().unwrap_or(0..0)))?;
    let mut pending: Vec<(String, toml::Value)> = table.into_iter().collect();
    while let Some((key, value)) = pending.pop() {
        match value {
            toml::Value::String(message) => drop(messages.insert(key, message)),
            toml::Value::Table(table) => {
                pending.extend(table.into_iter().map(|(name, v)| (format!("{key}.{name}"), v)));
            }
            _ => {
                return Err(Error::new(format!("the message `{key}` is not text"))
                    .help("put it in double quotes"));
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
