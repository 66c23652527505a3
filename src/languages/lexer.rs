//! Source as words, numbers, strings and signs, without its comments.
//!
//! Python has ruff's lexer. The libraries that know the other languages need a C compiler for the
//! browser, so those are cut up by their comments and strings alone.

use std::ops::Range;
use std::sync::OnceLock;

use regex::Regex;

use super::python;
use crate::base::{Pattern, pattern};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Python,
    C,
    Java,
    JavaScript,
    Rust,
    /// A course's own language, by how its comments start.
    Slashes,
    Hash,
    Dashes,
}

/// A word, number, string or sign of the source.
#[derive(Clone, Copy)]
pub struct Lexeme<'a> {
    pub text: &'a str,
    /// Counted from 1.
    pub line: usize,
    /// For the first on its line, how far it is indented.
    pub indent: Option<usize>,
}

const PYTHON: &str = "False None True and as assert async await break class continue def del elif \
    else except finally for from global if import in is lambda nonlocal not or pass raise return \
    try while with yield";
const BRACES: &str = "break case const continue default do else enum false for if return static \
    switch true while";
const C: &str =
    "NULL bool char double float goto int long short sizeof struct typedef unsigned void";
const JAVA: &str = "boolean catch char class double extends final finally float implements import \
    instanceof int interface long new null package private protected public this throw throws try void";
const JAVASCRIPT: &str = "async await catch class extends finally function import in instanceof let \
    new null of this throw try typeof undefined var yield";
const RUST: &str = "as bool char f64 fn i32 i64 impl in let loop match mod mut pub self struct trait \
    u32 u64 u8 use usize Err None Ok Some";
const OTHERS: &str = "and begin class def elsif end fn fun func function in int let local nil not \
    null or then until val var void";

// What is never closed runs to the end, or a file of openings would take quadratic time.
const QUOTED: &str = r#""(?:\\(?s:.)|[^"\\\n])*"?|'(?:\\(?s:.)|[^'\\\n])*'?"#;
const TRIPLE: &str = r#""""(?s:\\.|.)*?(?:"""|\z)|'''(?s:\\.|.)*?(?:'''|\z)"#;
const RAW: &str = r##"r#+"(?s:.*?)(?:"#+|\z)|r"[^"]*"?"##;
const SLASHES: &str = r"//.*|/\*(?s:.*?)(?:\*/|\z)";
const REST: &str = r"[[:word:]$[^[:ascii:]\s]]+|[-+*/%&|^<>=!]=|&&|\|\||\+\+|--|->|=>|::|\S";

const LONGEST_EXPRESSION: usize = 200;
const BEFORE_VALUE: [&str; 10] = ["(", "[", ",", "=", "=>", ":", "!", "&&", "||", "return"];
static EXPRESSION: Pattern = Pattern::new(r"/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\[\n])+/[a-z]*|/");

/// For each syntax, made when a program in it is first read.
static PATTERNS: [OnceLock<Regex>; 8] = [const { OnceLock::new() }; 8];

impl Syntax {
    pub fn of(extension: &str) -> Self {
        match extension {
            "py" => Self::Python,
            "c" | "cc" | "cpp" => Self::C,
            "java" | "cs" => Self::Java,
            "js" | "mjs" | "ts" => Self::JavaScript,
            "rs" => Self::Rust,
            "rb" | "sh" | "pl" | "r" | "jl" | "ex" | "exs" | "nim" | "tcl" => Self::Hash,
            "lua" | "hs" | "sql" | "adb" => Self::Dashes,
            _ => Self::Slashes,
        }
    }

    pub fn keywords(self) -> impl Iterator<Item = &'static str> {
        let lists = match self {
            Self::Python => [PYTHON, ""],
            Self::C => [BRACES, C],
            Self::Java => [BRACES, JAVA],
            Self::JavaScript => [BRACES, JAVASCRIPT],
            Self::Rust => [BRACES, RUST],
            Self::Slashes | Self::Hash | Self::Dashes => [BRACES, OTHERS],
        };
        lists.into_iter().flat_map(str::split_whitespace)
    }

    fn regex(self) -> Regex {
        let own = match self {
            Self::C => format!(r"{SLASHES}|{QUOTED}"),
            Self::Java | Self::Slashes => format!(r"{SLASHES}|{TRIPLE}|{QUOTED}"),
            Self::JavaScript => format!(r"{SLASHES}|{QUOTED}|`(?:\\(?s:.)|[^`\\])*`?"),
            // A quote that does not close at once starts a lifetime.
            Self::Rust => {
                format!(r##"{SLASHES}|{RAW}|"(?:\\(?s:.)|[^"\\])*"?|'(?:\\.[^'\n]*|.)'"##)
            }
            Self::Python | Self::Hash => format!(r"#.*|{QUOTED}"),
            Self::Dashes => format!(r"--.*|{QUOTED}"),
        };
        pattern(&format!("{own}|{REST}"))
    }

    /// The lexemes of `source` without its comments. It need not be a valid program.
    pub fn lexemes(self, source: &str) -> Vec<Lexeme<'_>> {
        let ranges = (self == Self::Python).then(|| python::outline::token_ranges(source));
        let (mut line, mut last) = (1, 0..0);
        let lexeme = |range: Range<usize>| {
            line += source[last.start..range.start].matches('\n').count();
            let gap = &source[last.end..range.start];
            let margin = gap.rsplit_once('\n').map(|(_, margin)| margin);
            let margin = margin.filter(|_| !gap.trim().ends_with('\\') || gap.contains(['#', '/']));
            let indent = margin.or((last.end == 0).then_some(gap)).map(str::len);
            last = range.clone();
            Lexeme { text: &source[range], line, indent }
        };
        ranges.flatten().unwrap_or_else(|| self.ranges(source)).into_iter().map(lexeme).collect()
    }

    fn ranges(self, source: &str) -> Vec<Range<usize>> {
        let comments: &[&str] = match self {
            Self::Python | Self::Hash => &["#"],
            Self::Dashes => &["--"],
            _ => &["//", "/*"],
        };
        let regex = PATTERNS[self as usize].get_or_init(|| self.regex());
        let (mut all, mut at) = (Vec::new(), 0);
        while let Some(mut found) = regex.find_at(source, at) {
            // Where no value precedes it, a slash opens a regular expression and does not divide.
            let divides = |last: &Range<usize>| !BEFORE_VALUE.contains(&&source[last.clone()]);
            if self == Self::JavaScript && found.as_str() == "/" && !all.last().is_some_and(divides)
            {
                let ahead = source[found.start()..].char_indices().nth(LONGEST_EXPRESSION);
                let end = ahead.map_or(source.len(), |(length, _)| found.start() + length);
                found = EXPRESSION.find_at(&source[..end], found.start()).unwrap_or(found);
            }
            at = found.end();
            // A backslash only joins two lines.
            if found.as_str() != "\\" && !comments.iter().any(|it| found.as_str().starts_with(it)) {
                all.push(found.range());
            }
        }
        all
    }
}

impl Lexeme<'_> {
    pub fn is_word(&self) -> bool {
        self.text.starts_with(|c: char| c.is_alphabetic() || "_$".contains(c)) && !self.is_string()
    }

    pub fn is_string(&self) -> bool {
        self.text.len() > 1 && self.text.ends_with(['"', '\'', '`', '#'])
    }
}
