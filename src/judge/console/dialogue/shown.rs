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

/// For a program that does the wrong thing.
pub fn ending(
    fault: Fault,
    case: &Case,
    held: &Conversation,
    sides: &Sides,
    words: &Words,
) -> Texts {
    let say = |key: &str| say!(words, format!("console.dialogue.{key}"));
    let got = match held.last {
        State::Ended(0) => say("ends"),
        State::Ended(status) => say!(words, "console.dialogue.ends-with", status = status),
        _ if fault == Fault::AtEndOfInput => say("asks-for-ever"),
        _ => say("asks-again"),
    };
    let after_answer = |key: &str| match needed(sides).next() {
        Some(_) => {
            expected(sides, words) + "\n" + &say!(words, "console.dialogue.then", what = say(key))
        }
        None => say(key),
    };
    let expected = match (fault, case.ending) {
        (Fault::Stops | Fault::KeepsAsking, Ending::Exits(1..)) => after_answer("should-fail"),
        (Fault::NoFailureStatus, _) => after_answer("should-fail"),
        (Fault::Stops, _) => expected(sides, words),
        (Fault::StopsInsteadOfAsking | Fault::EndsInsteadOfAsking, _) => say("should-ask"),
        (Fault::NeverAsks, _) => say("should-ask-first"),
        (Fault::KeepsAsking, _) => after_answer("should-end"),
        (Fault::AtEndOfInput, _) => after_answer("should-end-with-input"),
        (Fault::OtherStatus, ending) => {
            say!(words, "console.dialogue.should-end-with", status = ending.status().unwrap_or(0))
        }
    };
    (expected, got)
}

fn needed<'a>(sides: &'a Sides) -> impl Iterator<Item = &'a str> {
    sides.expected.iter().filter(|answer| answer.is_needed()).map(|answer| answer.text.as_str())
}

pub fn wanted(sides: &Sides) -> Vec<String> {
    items(sides, needed(sides))
}

/// What must be printed, without prompts.
pub fn expected(sides: &Sides, words: &Words) -> String {
    qualified(sides, describe(sides, &wanted(sides), &[], words), words)
}

/// What is compared of `lines`: the lines themselves, or their numbers and listed words.
pub fn items<'a>(sides: &Sides, lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let of_line = |line: &str| match sides.comparison.in_numbers() {
        true => [Numbers::numbers(line, true), sides.comparison.numbers.listed(line)].concat(),
        false => vec![line.to_owned()],
    };
    lines.flat_map(of_line).collect()
}

/// For a wrong answer. `at` has the first lines that differ.
pub fn difference(sides: &Sides, at: (usize, usize), words: &Words) -> Texts {
    let (mut expected, mut got) = (wanted(sides), items(sides, sides.answers()));
    let mut left = sides.expected[..at.0].iter().filter(|answer| answer.is_needed()).count();
    let mut right = sides.printed[..at.1].iter().filter(|line| !line.is_free).count();
    if sides.comparison.in_numbers() {
        let is_near = |(a, b): &(&String, &String)| sides.comparison.numbers.is_near(a, b);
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
    let is_long = |items: &[String]| items.iter().map(|own| own.len() + 1).sum::<usize>() > LONGEST;
    let is_cut = (is_long(&expected) || is_long(&got))
        && sides.comparison.compare != Some(Compare::Unordered);
    let show = |items: &[String], place: usize, wanted: &[String]| {
        let skipped = if is_cut { place.saturating_sub(2) } else { 0 };
        let text = describe(sides, &items[skipped..], wanted, words);
        match skipped {
            0 => text,
            _ => say!(words, "console.dialogue.after", count = skipped, text = text),
        }
    };
    (qualified(sides, show(&expected, left, &[]), words), show(&got, right, &expected))
}

pub fn in_file(file: &str, exists: bool, (expected, got): Texts, words: &Words) -> Texts {
    let inside = |text| say!(words, "console.dialogue.in-file", file = file, text = text);
    let got =
        if exists { inside(got) } else { say!(words, "console.dialogue.no-file", file = file) };
    (inside(expected), got)
}

fn qualified(sides: &Sides, value: String, words: &Words) -> String {
    match (sides.comparison.compare, sides.comparison.numbers.tolerance) {
        (Some(Compare::Unordered), _) => say!(words, "expected.any-order", value = value),
        (_, tolerance) if tolerance > 0.0 => {
            say!(words, "expected.near", value = value, tolerance = tolerance)
        }
        _ => value,
    }
}

/// It says so if `items` has no listed word where `wanted` has one.
fn describe(sides: &Sides, items: &[String], wanted: &[String], words: &Words) -> String {
    let listed = &sides.comparison.numbers.words;
    let list = |items: &[&str], between| plain::shorten(&items.join(between), LONGEST);
    let (own, rest): (Vec<&str>, Vec<&str>) =
        items.iter().map(|item| &**item).partition(|item| listed.iter().any(|word| word == item));
    let numbers = match (sides.comparison.compare, rest.len()) {
        (Some(Compare::Numbers), 0) => say!(words, "console.dialogue.no-numbers"),
        (Some(Compare::Numbers), count) => {
            say!(words, "console.dialogue.numbers", count = count, numbers = list(&rest, ", "))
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
    say!(words, "console.dialogue.both", numbers = numbers, words = text)
}

/// What stopped a program. Output past the limit need not be endless.
pub fn stop(talk: &Talk, stop: &Stop, words: &Words) -> String {
    let is_long = |text: &String| text.len() > OUTPUT_LIMIT / 2;
    match stop {
        Stop::Flooded(_) if talk.said.last().is_some_and(is_long) => {
            say!(words, "console.dialogue.output-limit", limit = OUTPUT_LIMIT >> 20)
        }
        Stop::Flooded(None) => say!(words, "console.dialogue.file-limit"),
        _ => stops::describe(stop, words),
    }
}
