//! A line cut into words, numbers, runs of spaces and single signs.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::base::{Pattern, pattern};

/// Punctuation that belongs to a sentence, and says nothing by itself.
pub const MARKS: &str = ":,.!?;=>：，。！？";
/// Signs beside a value that tell what it is.
pub const UNITS: &str = "$€£¥%°\"'";

/// A dash after a letter or a digit is no minus. Scripts that put no spaces between their words
/// have a token for each character.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let letters = r"[\p{L}\p{M}--\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]+";
    let number = r"(?:\B-)?[0-9]+(?:\.[0-9]+)?(?:[eE][-+][0-9]+)?";
    pattern(&format!(r"{number}|{letters}(?:['’_/-]{letters})*|\s+|."))
});

pub fn tokens(line: &str) -> impl Iterator<Item = &str> {
    TOKEN.find_iter(line).map(|token| token.as_str())
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(char::is_alphabetic)
}

pub fn is_number(token: &str) -> bool {
    token.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
        && token.parse::<f64>().is_ok()
}

pub fn is_space(token: &str) -> bool {
    token.starts_with(char::is_whitespace)
}

pub fn is_mark(token: &str) -> bool {
    token.starts_with(|c| MARKS.contains(c))
}

/// The words of `line` in lower case.
pub fn words(line: &str) -> Vec<String> {
    tokens(line).filter(|token| is_word(token)).map(str::to_lowercase).collect()
}

/// The tokens of a program's source, where an escape or a format such as `%d` parts two words.
pub fn source_tokens(source: &str) -> BTreeSet<String> {
    static CODES: Pattern = Pattern::new(r"\\[nrt]|%[-0-9.]*l*[dfisc]|\b[fr]'");
    let source = source.replace("\\'", "'");
    tokens(&CODES.replace_all(&source, " ")).map(str::to_owned).collect()
}

/// The tokens of the quoted texts in a program's source.
pub fn quoted_tokens(source: &str) -> BTreeSet<String> {
    static QUOTED: Pattern =
        Pattern::new(r#"(?s:""".*?"""|'''.*?''')|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`"#);
    QUOTED.find_iter(source).flat_map(|text| source_tokens(text.as_str())).collect()
}
