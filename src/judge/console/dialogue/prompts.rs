//! Tells a prompt that comes late from a label that does not belong.
//!
//! Where a prompt shows before its question, all that follows the question is
//! an answer. A program that keeps its output in a buffer prints `Number: even` at once, and only
//! its source can tell that from `never: even`.

use super::lines::{PROMPT_ENDS, ends_like_prompt};
use crate::base::Pattern;

/// What puts a buffer of the program's own before its output, or reads past the library's.
static BUFFERS: Pattern = Pattern::new(
    r"PrintWriter|BufferedWriter|OutputStreamWriter|BufferedOutputStream|BufWriter|sync_with_stdio|unsafe_code|set(v?buf)\s*\(\s*stdin|\bread\s*\(\s*(0|STDIN)",
);
static READS: Pattern =
    Pattern::new(r"(?i)read|next|scan|gets|getc|getline|input|\bcin\b|\blines\b");
/// A text that ends as a prompt does, and is passed on by itself.
static PROMPT: Pattern = Pattern::new(r#"(?m)"[^"\n]*[:?>：？]\s*(\\n)?"\s*(\)|;|$)"#);

/// The part of a source that late prompts can come from; none if no prompt is late.
#[derive(Clone, Debug, Default)]
pub struct LatePrompts(pub Option<String>);

impl LatePrompts {
    /// `language_holds` if the program's language may keep a prompt in its buffer by itself.
    pub fn of(language_holds: bool, sources: &[&str]) -> Self {
        if !language_holds && !sources.iter().any(|own| BUFFERS.is_match(own)) {
            return Self(None);
        }
        let parts = sources.iter().flat_map(|source| {
            let last_read = READS.find_iter(source).last().map_or(source.len(), |it| it.start());
            PROMPT.find_iter(source).map(|text| text.as_str()).chain([&source[..last_read]])
        });
        Self(Some(parts.collect::<Vec<_>>().join("\n")))
    }

    pub fn is_possible(&self) -> bool {
        self.0.is_some()
    }

    /// Whether the program can have printed `text` before a question.
    pub fn stands_before_a_read(&self, text: &str) -> bool {
        let mut words = text.split(|c: char| !c.is_alphabetic());
        self.0.as_ref().is_some_and(|source| words.all(|word| source.contains(word)))
    }

    pub fn is_prompt(&self, text: &str) -> bool {
        ends_like_prompt(text) && self.stands_before_a_read(text)
    }

    /// Where each late prompt that `line` may start with ends.
    pub fn ends_in<'a>(&'a self, line: &'a str) -> impl Iterator<Item = usize> {
        let ends = line.match_indices(PROMPT_ENDS).map(|(at, end)| at + end.len());
        ends.take_while(move |&at| self.is_prompt(&line[..at]))
    }
}
