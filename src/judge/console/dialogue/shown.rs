//! A case that went wrong, in the student's terms.

use super::case::{Case, Ending};
use super::compare::Sides;
use super::conversation::Conversation;
use super::numbers::Numbers;
use super::trial::{Fault, Miss};
use crate::base::plain;
use crate::base::words::{Words, say};
use crate::judge::console::finding::Failure;
use crate::judge::console::talk::Talk;
use crate::judge::program::Stop;
use crate::judge::program::console::{OUTPUT_LIMIT, State};
use crate::judge::stops;
use crate::spec::Compare;

/// Characters that are shown of the expected and the printed output, and of a file.
pub const LONGEST: usize = 1000;

/// Characters that are shown of a typed line, and the most such lines.
const LONGEST_TYPED: usize = 20_000;
const MOST_TYPED: usize = 200;

/// What follows "Expected:" and "Got:".
type Texts = (String, String);

pub fn failure(Miss { mut talk, expected, got, diagnosis, .. }: Miss) -> Failure {
    if talk.typed.len() > MOST_TYPED {
        let middle = MOST_TYPED / 2..talk.typed.len() - MOST_TYPED / 2;
        talk.typed.splice(middle.clone(), ["…".to_owned()]);
        talk.said.splice(middle, [String::new()]);
    }
    for line in &mut talk.typed {
        let first = plain::shorten(line.split('\n').next().unwrap_or_default(), LONGEST_TYPED);
        *line = if line.contains('\n') { first + " …" } else { first };
    }
    Failure::new(talk, expected, got).diagnosed(diagnosis)
}

impl Sides<'_> {
    /// For a program that does the wrong thing.
    pub fn ending(&self, fault: Fault, case: &Case, held: &Conversation) -> Texts {
        let words = self.words;
        let say = |key: &str| say!(words, format!("console.dialogue.{key}"));
        let got = match held.last {
            State::Ended(0) => say("ends"),
            State::Ended(status) => say!(words, "console.dialogue.ends-with", status),
            _ if fault == Fault::AtEndOfInput => say("asks-for-ever"),
            _ => say("asks-again"),
        };
        let after_answer = |key: &str| match self.needed().next() {
            Some(_) => {
                self.expected_text() + "\n" + &say!(words, "console.dialogue.then", what = say(key))
            }
            None => say(key),
        };
        let expected = match (fault, case.ending) {
            (Fault::Stops | Fault::KeepsAsking, Ending::Exits(1..)) => after_answer("should-fail"),
            (Fault::NoFailureStatus, _) => after_answer("should-fail"),
            (Fault::Stops, _) => self.expected_text(),
            (Fault::StopsInsteadOfAsking | Fault::EndsInsteadOfAsking, _) => say("should-ask"),
            (Fault::NeverAsks, _) => say("should-ask-first"),
            (Fault::KeepsAsking, _) => after_answer("should-end"),
            (Fault::AtEndOfInput, _) => after_answer("should-end-with-input"),
            (Fault::OtherStatus, ending) => {
                say!(
                    words,
                    "console.dialogue.should-end-with",
                    status = ending.status().unwrap_or(0)
                )
            }
        };
        (expected, got)
    }

    pub fn wanted(&self) -> Vec<String> {
        self.items(self.needed().map(|answer| answer.text.as_str()))
    }

    pub fn given(&self) -> Vec<String> {
        self.items(self.answers())
    }

    /// What must be printed, without prompts.
    pub fn expected_text(&self) -> String {
        self.qualified(self.describe(&self.wanted(), &[]))
    }

    /// What is compared of `lines`: the lines themselves, or their numbers and listed words.
    fn items<'a>(&self, lines: impl Iterator<Item = &'a str>) -> Vec<String> {
        let of_line = |line: &str| match self.dialogues.in_numbers() {
            true => [Numbers::numbers(line, true), self.dialogues.numbers.listed(line)].concat(),
            false => vec![line.to_owned()],
        };
        lines.flat_map(of_line).collect()
    }

    /// For a wrong answer. `at` has the first lines that differ.
    pub fn difference(&self, at: (usize, usize)) -> Texts {
        let (mut expected, mut got) = (self.wanted(), self.given());
        let mut left = self.expected[..at.0].iter().filter(|answer| answer.is_needed()).count();
        let mut right = self.printed[..at.1].iter().filter(|line| !line.is_free).count();
        if self.dialogues.in_numbers() {
            let is_near = |(a, b): &(&String, &String)| self.dialogues.numbers.is_near(a, b);
            left = expected.iter().zip(&got).take_while(is_near).count();
            right = left;
        } else {
            let bare = |line: &String| line.split_whitespace().collect::<String>();
            if expected.get(left).is_some_and(|line| got.get(right).map(bare) == Some(bare(line))) {
                let all = expected.iter_mut().chain(&mut got);
                all.for_each(|line| *line = line.replace(' ', "·").replace('\t', "→"));
            }
            if expected.len().max(got.len()) > 1 {
                let differing = expected.get_mut(left).into_iter().chain(got.get_mut(right));
                differing.for_each(|line| line.push_str("   ←"));
            }
        }
        // Of long ones, the start that they share is left out.
        let is_long =
            |items: &[String]| items.iter().map(|own| own.len() + 1).sum::<usize>() > LONGEST;
        let is_cut = (is_long(&expected) || is_long(&got))
            && self.dialogues.reading.compare != Some(Compare::Unordered);
        let show = |items: &[String], place: usize, wanted: &[String]| {
            let skipped = if is_cut { place.saturating_sub(2) } else { 0 };
            let text = self.describe(&items[skipped..], wanted);
            match skipped {
                0 => text,
                _ => say!(self.words, "console.dialogue.after", count = skipped, text),
            }
        };
        (self.qualified(show(&expected, left, &[])), show(&got, right, &expected))
    }

    /// The same for what a program has written to `file`.
    pub fn difference_in(&self, file: &str, exists: bool, at: (usize, usize)) -> Texts {
        let ((expected, got), words) = (self.difference(at), self.words);
        let inside = |text| say!(words, "console.dialogue.in-file", file, text);
        let got = if exists { inside(got) } else { say!(words, "console.dialogue.no-file", file) };
        (inside(expected), got)
    }

    fn qualified(&self, value: String) -> String {
        match (self.dialogues.reading.compare, self.dialogues.numbers.tolerance) {
            (Some(Compare::Unordered), _) => say!(self.words, "expected.any-order", value),
            (_, tolerance) if tolerance > 0.0 => {
                say!(self.words, "expected.near", value, tolerance)
            }
            _ => value,
        }
    }

    /// It says so if `items` has no listed word where `wanted` has one.
    fn describe(&self, items: &[String], wanted: &[String]) -> String {
        let (listed, words) = (&self.dialogues.numbers.words, self.words);
        let list = |items: &[&str], between| plain::shorten(&items.join(between), LONGEST);
        let (own, rest): (Vec<&str>, Vec<&str>) = items
            .iter()
            .map(|item| &**item)
            .partition(|item| listed.iter().any(|word| word == item));
        let numbers = match (self.dialogues.reading.compare, rest.len()) {
            (Some(Compare::Numbers), 0) => say!(words, "console.dialogue.no-numbers"),
            (Some(Compare::Numbers), count) => {
                say!(words, "console.dialogue.numbers", count, numbers = list(&rest, ", "))
            }
            (_, 0) => return say!(words, "console.dialogue.nothing"),
            _ => return list(&rest, "\n"),
        };
        let quoted = |items: &[&str]| format!("\"{}\"", list(items, "\", \""));
        let text = if !own.is_empty() {
            say!(words, "console.dialogue.words", count = own.len(), words = quoted(&own))
        } else if wanted.iter().any(|item| listed.contains(item)) {
            let all: Vec<&str> = listed.iter().map(|word| &**word).collect();
            say!(words, "console.dialogue.no-words", words = quoted(&all))
        } else {
            return numbers;
        };
        if rest.is_empty() && wanted.iter().all(|item| listed.contains(item)) {
            return text;
        }
        say!(words, "console.dialogue.both", numbers, words = text)
    }
}

/// What stopped a program, if anything did. Output past the limit need not be endless.
pub fn stop(talk: &Talk, words: &Words) -> Option<String> {
    let is_long = talk.said.last().is_some_and(|text| text.len() > OUTPUT_LIMIT / 2);
    Some(match talk.stop()? {
        Stop::Flooded(_) if is_long => {
            say!(words, "console.dialogue.output-limit", limit = OUTPUT_LIMIT >> 20)
        }
        Stop::Flooded(None) => say!(words, "console.dialogue.file-limit"),
        stop => stops::describe(stop, words),
    })
}
