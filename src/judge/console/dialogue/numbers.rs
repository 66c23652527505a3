//! `compare = "numbers"`: a line read as its numbers and the words that the spec lists.

use regex::{Captures, Regex};

use super::case::Case;
use super::tokens::is_number;
use crate::base::Pattern;
use crate::base::rounding::Rounding;
use crate::spec::check::Reading;

#[derive(Clone, Debug, Default)]
pub struct Numbers {
    pub tolerance: f64,
    /// The longest first, so that "not prime" is never read as "prime".
    pub words: Vec<String>,
    /// Has a group for each word.
    finder: Option<Regex>,
}

impl Numbers {
    /// A word is found in any letter case, unless its capitals are the answer: it is a single
    /// letter, the list has it in two ways, or the model prints it otherwise than it was typed.
    pub fn new(keys: &Reading, cases: &[Case]) -> Self {
        let mut words: Vec<String> = keys.words.iter().map(|word| word.trim().to_owned()).collect();
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let is_cased = |word: &String| {
            let lower = word.to_lowercase();
            let is_recased = |case: &Case| {
                let typed = case.typed.join("\n");
                typed.to_lowercase().contains(&lower)
                    && !typed.contains(word)
                    && case.said.iter().any(|text| text.contains(word))
            };
            word.chars().count() == 1
                || words.iter().any(|other| other != word && other.to_lowercase() == lower)
                || cases.iter().any(is_recased)
        };
        // Scripts from Thai on put no spaces between their words.
        let edge = |c: Option<char>| match c {
            Some(c) if c.is_alphanumeric() && c < '\u{e00}' => r"\b",
            _ => "",
        };
        let group = |word: &String| {
            let parts: Vec<String> = word.split_whitespace().map(regex::escape).collect();
            let flag = if is_cased(word) { "" } else { "(?i)" };
            let (start, end) = (edge(word.chars().next()), edge(word.chars().last()));
            format!("({flag}{start}{}{end})", parts.join(r"\s+"))
        };
        let all = words.iter().map(group).reduce(|all, next| format!("{all}|{next}"));
        let finder = all.and_then(|all| Regex::new(&all).ok());
        Self { tolerance: keys.tolerance.unwrap_or(0.0), words, finder }
    }

    /// The numbers in `line`. With `joins_groups`, `90,000` is one number.
    pub fn numbers(line: &str, joins_groups: bool) -> Vec<String> {
        static NUMBER: Pattern = Pattern::new(r"(?:\B-)?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?");
        let line = if joins_groups { ungrouped(line) } else { line.to_owned() }.replace('−', "-");
        NUMBER.find_iter(&line).map(|found| found.as_str().to_owned()).collect()
    }

    /// The listed words in `line`.
    pub fn listed(&self, line: &str) -> Vec<String> {
        let found = self.finder.iter().flat_map(|finder| finder.captures_iter(line));
        let word = |found: Captures| {
            self.words.get(found.iter().skip(1).position(|group| group.is_some())?).cloned()
        };
        found.filter_map(word).collect()
    }

    pub fn is_near(&self, expected: &str, got: &str) -> bool {
        let is_whole = |text: &str| !text.contains(['.', 'e', 'E']);
        // A float cannot tell two long whole numbers apart.
        let is_long =
            expected.len() > 15 && self.tolerance == 0.0 && is_whole(expected) && is_whole(got);
        // The zero in `09` is there on purpose, as in a date or a time.
        let is_padded = expected.len() > 1 && expected.starts_with('0') && is_whole(expected);
        match (expected.parse::<f64>(), got.parse::<f64>()) {
            _ if expected == got || same_number(expected, got) => true,
            (Ok(expected), Ok(got)) if !is_long && !is_padded && expected.is_finite() => {
                (expected - got).abs() <= self.tolerance
            }
            _ => false,
        }
    }
}

/// `line` without the commas that group thousands.
pub fn ungrouped(line: &str) -> String {
    static DIGITS: Pattern = Pattern::new(r"[0-9]+(?:,[0-9]+)+");
    let join = |found: &Captures| {
        let groups: Vec<&str> = found[0].split(',').collect();
        let is_grouped = groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
        groups.join(if is_grouped { "" } else { "," })
    };
    DIGITS.replace_all(line, join).into_owned()
}

/// Whether two printed floats differ only by rounding error.
pub fn same_number(expected: &str, got: &str) -> bool {
    is_number(expected) && Rounding::default().same_text(expected, got)
}
