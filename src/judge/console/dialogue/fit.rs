//! Whether a printed line gives the answer of one of the model's lines, and in which words.

use std::collections::BTreeSet;
use std::ops::Range;

use super::answer::{Answer, Gap, Phrase, Role};
use super::numbers::{same_number, ungrouped};
use super::tokens::{is_mark, is_number, is_space, is_word, tokens, words};
use super::wording::Wording;
use crate::judge::console::talk::is_void;

/// What stands for the answer in a wording.
pub const BLANK: &str = "…";

/// Ways to find the values in one line that are tried.
const MOST_PLACINGS: usize = 64;

/// Ordered from best to worst.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Right,
    /// The answer is there, in this other wording.
    Reworded(String),
    Wrong,
}

impl Fit {
    pub fn right_if(is_right: bool) -> Self {
        if is_right { Self::Right } else { Self::Wrong }
    }
}

/// Reads one student's lines in one case.
pub struct Reader<'a> {
    pub wording: &'a Wording,
    /// The tokens of the student's source, and of the case's input, in lower case.
    pub source: &'a BTreeSet<String>,
    pub input: BTreeSet<String>,
}

impl Reader<'_> {
    pub fn fit(&self, answer: &Answer, line: &str) -> Fit {
        if answer.text == line {
            return Fit::Right;
        }
        let fit = self.fit_as_written(answer, line);
        if fit != Fit::Wrong {
            return fit;
        }
        let single_spaced = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let single_spaced = Some(single_spaced).filter(|_| !self.wording.spacing_counts);
        let tidied = [(Some(ungrouped(line)), "1,000"), (single_spaced, "more spaces")];
        let fits = tidied.into_iter().filter_map(|(tidy, how)| {
            match self.fit_as_written(answer, &tidy.filter(|tidy| tidy != line)?) {
                Fit::Right => Some(Fit::Reworded(format!("{BLANK} ({how})"))),
                Fit::Reworded(wording) => Some(Fit::Reworded(format!("{wording} ({how})"))),
                Fit::Wrong => None,
            }
        });
        fits.min().unwrap_or(Fit::Wrong)
    }

    /// How a line that answers nothing fits beside the answers.
    pub fn fit_extra(&self, line: &str) -> Fit {
        let is_fixed = |word: &str| {
            self.wording.fixed.iter().chain(&self.wording.labels).any(|w| w.to_lowercase() == word)
        };
        let is_label = line.ends_with(':')
            && tokens(line).all(|t| is_space(t) || is_mark(t) || is_fixed(&t.to_lowercase()));
        match self.fit_as_written(&Answer::whole("", Default::default()), line) {
            _ if is_label => Fit::Right,
            Fit::Right => Fit::Reworded(line.trim().to_owned()),
            fit => fit,
        }
    }

    /// Whether `line` is the program's own talk, and nothing like an answer.
    pub fn is_remark(&self, line: &str) -> bool {
        let said = words(line);
        let is_own = |word: &&String| self.source.contains(*word) && !self.input.contains(*word);
        let is_answer = |shape: &[String]| {
            !shape.is_empty()
                && shape.iter().all(|word| said.contains(word))
                && said.iter().filter(is_own).all(|word| shape.contains(word))
        };
        // The message of an exception is not in the source.
        let untyped = said.iter().filter(|word| !self.input.contains(*word)).count();
        let is_rule = !line.contains(char::is_alphanumeric)
            && !line.trim().contains(|c| self.wording.signs.contains(&c));
        is_rule
            || (said.iter().any(|word| is_own(&word)) || untyped >= 3)
                && !is_void(line)
                && !self.answer_shapes().any(is_answer)
    }

    fn answer_shapes(&self) -> impl Iterator<Item = &[String]> {
        self.wording.shapes.iter().filter(|(_, shape)| shape.is_answer).map(|(words, _)| &words[..])
    }

    fn fit_as_written(&self, answer: &Answer, line: &str) -> Fit {
        let indent = |text: &'_ str| text.len() - text.trim_start().len();
        let is_bare = answer.phrases().next().is_none() && !answer.values.is_empty();
        if is_bare && self.wording.spacing_counts && indent(&answer.text) != indent(line) {
            return Fit::Wrong;
        }
        let line: Vec<&str> = tokens(line).collect();
        let values: Vec<Vec<&str>> = answer.values.iter().map(|v| tokens(v).collect()).collect();
        let judge = |gaps: Vec<Range<usize>>| {
            self.fit_gaps(answer, &gaps.into_iter().map(|gap| &line[gap]).collect::<Vec<_>>())
        };
        placings(&values, &line).into_iter().map(judge).min().unwrap_or(Fit::Wrong)
    }

    /// `gaps` has what the student prints round the values.
    fn fit_gaps(&self, answer: &Answer, gaps: &[&[&str]]) -> Fit {
        // Punctuation beside a text may be a mistake in that text.
        let marks_count = !answer.values.iter().all(|value| is_number(value));
        let is_same = |(gap, printed): (&Gap, &&[&str])| {
            let spoken = printed.iter().filter(|token| !is_mark(token));
            let marks = printed.iter().filter(|token| is_mark(token));
            let is_wanted = |mark: &&str| {
                let wanted = gap.marks.iter().filter(|own| own == mark).count();
                marks.clone().filter(|own| *own == mark).count() <= wanted
            };
            spells(&gap.phrases, &letters(spoken)) && (!marks_count || marks.clone().all(is_wanted))
        };
        if answer.gaps.iter().zip(gaps).all(is_same) {
            return Fit::Right;
        }
        let mut missing: Vec<(&String, Role)> =
            answer.phrases().flat_map(|p| p.words.iter().map(|word| (word, p.role))).collect();
        let mut marks: Vec<&String> = answer.gaps.iter().flat_map(|gap| &gap.marks).collect();
        let mut extra = Vec::new();
        for token in gaps.concat().into_iter().filter(|token| !is_space(token)) {
            let token = token.to_lowercase();
            if let Some(place) = missing.iter().position(|(word, _)| **word == token) {
                missing.remove(place);
            } else if let Some(place) = marks.iter().position(|mark| **mark == token) {
                marks.remove(place);
            } else {
                extra.push(token);
            }
        }
        let is_new = |token: &String| {
            is_word(token) && self.source.contains(token) && !self.input.contains(token)
        };
        let has_new_words = extra.iter().any(is_new);
        let is_stray = |token: &String| match token.contains(char::is_alphanumeric) {
            true => !has_new_words || !self.source.contains(token) && !self.input.contains(token),
            false => !has_new_words && token.contains(|c| self.wording.signs.contains(&c)),
        };
        let lost = missing.iter().filter(|(_, role)| *role == Role::Chosen).count();
        let said = words(&gaps.concat().concat());
        if extra.iter().any(is_stray)
            || gaps.concat().into_iter().any(is_void)
            || self.is_other_answer(answer, &said)
            || lost > 0 && !may_lose_words(answer, lost, has_new_words)
        {
            return Fit::Wrong;
        }
        let is_answer = |token: &String| {
            let is_in = |role| answer.phrases().any(|p| p.role == role && p.words.contains(token));
            let is_echo = self.input.contains(token) && !self.source.contains(token);
            lost == 0 && is_in(Role::Chosen) || is_number(token) || is_word(token) && is_echo
        };
        let blanked = |gap: &&[&str]| -> String {
            gap.iter().map(|t| if is_answer(&t.to_lowercase()) { BLANK } else { t }).collect()
        };
        let wording = gaps.iter().map(blanked).collect::<Vec<_>>().join(BLANK);
        let mut parts: Vec<&str> = wording.split_whitespace().collect();
        parts.dedup_by(|a, b| *a == BLANK && *b == BLANK);
        Fit::Reworded(parts.join(" "))
    }

    /// Whether `said` are the words of a line that the model prints for other input.
    fn is_other_answer(&self, answer: &Answer, said: &[String]) -> bool {
        let own: Vec<&String> = answer.phrases().flat_map(|phrase| &phrase.words).collect();
        let own_words: Vec<&String> = own.iter().copied().filter(|word| is_word(word)).collect();
        self.answer_shapes().any(|other| {
            let mut telling = other.iter().filter(|word| !own.contains(word)).peekable();
            match telling.peek() {
                Some(_) => telling.all(|word| said.contains(word)),
                None => !other.is_empty() && other == said && other.len() < own_words.len(),
            }
        })
    }
}

/// Whether a line can still be right without `lost` of its chosen words: where other words replace
/// a message or a part of a phrase, or where they are only the label of a value.
fn may_lose_words(answer: &Answer, lost: usize, has_new_words: bool) -> bool {
    let count = |gaps: &[Gap]| -> usize {
        let phrases = gaps.iter().flat_map(|gap| &gap.phrases);
        phrases.filter(|phrase| phrase.role == Role::Chosen).map(|p| p.words.len()).sum()
    };
    let is_label = !answer.values.is_empty()
        && count(&answer.gaps[1..]) == 0
        && answer.gaps[0].marks.iter().any(|mark| mark == ":" || mark == "=");
    is_label || has_new_words && (answer.is_message || lost < count(&answer.gaps))
}

/// The ways in which `values` stand in `line` in order, each as the gaps round them.
fn placings(values: &[Vec<&str>], line: &[&str]) -> Vec<Vec<Range<usize>>> {
    // The last gap of each runs to the end of the line, until the next value cuts it in two.
    let mut found = vec![Vec::from_iter(Some(0..line.len()))];
    for value in values {
        let is_at = |at: &usize| {
            let same = |(a, b): (&&str, &&str)| a == b || same_number(a, b);
            line.get(*at..at + value.len()).is_some_and(|own| value.iter().zip(own).all(same))
        };
        let further = found.iter().filter_map(|gaps| gaps.split_last()).flat_map(|(rest, gaps)| {
            let cut = move |at| [gaps, &[rest.start..at, at + value.len()..rest.end]].concat();
            rest.clone().filter(is_at).map(cut)
        });
        found = further.take(MOST_PLACINGS).collect();
    }
    found
}

/// Tokens as one text in which spacing and capitals make no difference.
fn letters(tokens: impl Iterator<Item = impl AsRef<str>>) -> String {
    let plain = |token: &str| match is_word(token) {
        true => token.to_lowercase().replace(['_', '-', '\'', '’'], ""),
        false => token.trim().to_owned(),
    };
    tokens.map(|token| plain(token.as_ref())).collect()
}

/// Whether `text` is `phrases`, with any of the fixed ones left out.
fn spells(phrases: &[Phrase], text: &str) -> bool {
    let mut rests = BTreeSet::from([text]);
    for phrase in phrases {
        let spelled = letters(phrase.words.iter());
        let after = rests.iter().filter_map(|rest| rest.strip_prefix(&spelled));
        rests = after.chain(rests.iter().copied().filter(|_| phrase.role == Role::Fixed)).collect();
    }
    rests.contains("")
}
