use std::collections::BTreeSet;
use std::path::Path;

use regex::Regex;

use super::*;
use crate::disk::files;

fn placeholders(message: &str) -> BTreeSet<String> {
    let pattern = Regex::new(r"\{([a-z_]+)\}").unwrap();
    pattern.captures_iter(message).map(|found| found[1].to_owned()).collect()
}

#[test]
fn every_language_has_the_same_keys_and_placeholders() {
    let english = built_in(FALLBACK).unwrap();
    for folder in LOCALES.dirs() {
        let other = built_in(folder.path().to_str().unwrap()).unwrap();
        let lonely = |key: &&String| !english.contains_key(*key) || !other.contains_key(*key);
        let lonely: Vec<_> = english.keys().chain(other.keys()).filter(lonely).collect();
        assert!(lonely.is_empty(), "{lonely:?} differ in {}", folder.path().display());
        for (key, message) in english.iter().filter(|(_, message)| message.contains('{')) {
            assert_eq!(placeholders(message), placeholders(&other[key]), "{key}");
        }
    }
}

#[test]
fn every_key_in_the_source_has_a_message() {
    let words = Words::english();
    let pattern = Regex::new(r#"say!\(\s*[\w.&()]+,\s*"([a-z0-9._-]+)""#).unwrap();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut pending = files::list(&source).unwrap();
    while let Some(path) = pending.pop() {
        if path.ends_with("base/words") {
            continue;
        } else if path.is_dir() {
            pending.extend(files::list(&path).unwrap());
            continue;
        }
        for found in pattern.captures_iter(&files::read_text(&path, crate::base::MIB).unwrap()) {
            assert!(words.has(&found[1]), "{}: no message {}", path.display(), &found[1]);
        }
    }
}

#[test]
fn a_language_can_have_more_plural_forms_than_english() {
    let polish = "n = { one = 'a', few = 'b', other = 'c' }\nplain = { one = '1', other = 'n' }";
    let words = Words::new("pl", &[("pl.toml".into(), polish.into())]).unwrap();
    let said = |key: &str| [1, 2, 5, 12, 22].map(|count| say!(words, key, count = count)).concat();
    assert_eq!([said("n"), said("plain")], ["abccb", "1nnnn"]);
}
