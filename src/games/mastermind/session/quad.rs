//! The lines of a Mastermind session that end in four numbers, and which of them are guesses.
//!
//! `1 0 0 1` can be a guess, a hint or a secret. What tells them apart is the form of their lines,
//! which is learned from the whole run: hints follow guesses, and hold only -1, 0 and 1.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::phrases::{HINT, SECRET};
use crate::games::record::session::line::{Line, label, last_numbers};

const LENGTH: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Form {
    pub label: String,
    /// The numbers are bare and end the line, as they would if a person typed them.
    pub typed: bool,
}

#[derive(Clone, Debug)]
pub struct Quad {
    pub form: Form,
    pub numbers: Vec<i64>,
    /// The guess that the line repeats before its own numbers, as in `1 2 3 4 -> [0, 1, 1, 0]`.
    pub about: Option<Vec<i64>>,
    /// The digits are run together, as in a year.
    pub compact: bool,
}

impl Quad {
    pub fn of(line: &Line) -> Option<Self> {
        let (mut quad, before) = Self::ending(&line.text)?;
        quad.about = quad.about.or_else(|| Some(Self::ending(before)?.0.numbers));
        if quad.about.is_some() {
            // Signs and commas would make the label of each line another one.
            quad.form.label.retain(char::is_alphabetic);
        }
        Some(quad)
    }

    /// The last four numbers in `text`, and the text before them.
    fn ending(text: &str) -> Option<(Self, &str)> {
        let text = text.trim_end();
        let mut end = text;
        // What follows may hold a number or two of its own: `[0, 1, 1, 0] (3 rounds left)`.
        for _ in 0..3 {
            end = end.trim_end_matches(|c: char| !c.is_ascii_digit());
            let (before, mut numbers) = last_numbers(end, &[' ', ',', '\'', '"', '|']);
            let digits = end.bytes().rev().take_while(u8::is_ascii_digit).count();
            let compact = numbers.len() == 1 && digits == LENGTH;
            if compact {
                numbers = end[end.len() - LENGTH..].bytes().map(|d| i64::from(d - b'0')).collect();
            }
            if let Some(row) = Self::row(before, &numbers) {
                return Some((row, before));
            } else if numbers.len() >= LENGTH {
                // After a prompt all were typed and the first four count. Else the prompt has some.
                let extra =
                    if before.ends_with(char::is_alphabetic) { numbers.len() - LENGTH } else { 0 };
                let numbers = numbers[extra..extra + LENGTH].to_vec();
                let form = Form { label: label(before), typed: end.len() == text.len() };
                return Some((Self { form, numbers, about: None, compact }, before));
            }
            end = before.trim_end_matches(|c: char| c.is_ascii_digit());
        }
        None
    }

    /// A row of a table: perhaps the round, then a guess and its hint, with nothing but bars between.
    fn row(before: &str, all: &[i64]) -> Option<Self> {
        let (about, numbers) = all[all.len().checked_sub(2 * LENGTH)?..].split_at(LENGTH);
        let (form, about) = (Form { label: label(before), typed: false }, Some(about.to_vec()));
        (non_signs(numbers) <= 1).then(|| Self {
            form,
            numbers: numbers.to_vec(),
            about,
            compact: false,
        })
    }

    /// Whether it is a guess with its hint.
    pub fn is_row(&self) -> bool {
        self.about.is_some() && self.is_hint_like()
    }

    pub fn is_hint_like(&self) -> bool {
        !self.compact && non_signs(&self.numbers) == 0
    }
}

/// How many of `numbers` cannot be part of a hint.
pub fn non_signs(numbers: &[i64]) -> usize {
    numbers.iter().filter(|number| !(-1..=1).contains(*number)).count()
}

pub struct Forms {
    pub guesses: BTreeSet<Form>,
    pub hint: Form,
}

impl Forms {
    /// None when no line answers another with a hint.
    pub fn learn(quads: &[&Quad]) -> Option<Self> {
        let answered: Vec<(&Quad, &Quad)> = (1..quads.len())
            .filter(|&index| quads[index].is_hint_like())
            .filter_map(|index| Some((guess_before(quads, index)?, quads[index])))
            .collect();
        let mut scores: BTreeMap<[&Form; 2], i64> = BTreeMap::new();
        for (guess, hint) in &answered {
            // Nothing is typed without a prompt, or within brackets.
            let printed = !hint.form.typed || hint.form.label.is_empty();
            let repeats = hint.about.as_ref() == Some(&guess.numbers);
            let signs =
                [hint.numbers.contains(&-1), printed, HINT.is_match(&hint.form.label), repeats];
            let score = 2 + 3 * signs.into_iter().filter(|&sign| sign).count() as i64;
            *scores.entry([&guess.form, &hint.form]).or_default() += score;
        }
        let typed = quads.iter().filter(|quad| quad.form.typed && !quad.is_hint_like());
        let doubts = typed.counts_by(|quad| &quad.form);
        let score = |(guess, hint): &&(&Quad, &Quad)| {
            scores[&[&guess.form, &hint.form]] - 3 * *doubts.get(&hint.form).unwrap_or(&0) as i64
        };
        // Where two forms answer each other equally well, the guess comes first.
        let hint = &answered.iter().rev().max_by_key(score)?.1.form;
        let guesses = answered.iter().filter(|(_, answer)| answer.form == *hint);
        let guesses = guesses.map(|(guess, _)| guess.form.clone()).collect();
        Some(Self { guesses, hint: hint.clone() })
    }
}

/// The typed line that the one at `index` may answer. A program may first repeat the guess.
fn guess_before<'a>(quads: &[&'a Quad], index: usize) -> Option<&'a Quad> {
    let (answer, last) = (quads[index], quads[index - 1]);
    let repeated = index.checked_sub(2).map(|earlier| quads[earlier]).filter(|earlier| {
        earlier.numbers == last.numbers && earlier.form.typed && earlier.form != answer.form
    });
    let guess = repeated.unwrap_or(last);
    let unprompted = guess.form.label.is_empty() && answer.form.typed;
    let is_hint = guess.is_hint_like()
        && (unprompted || guess.numbers.contains(&-1) || HINT.is_match(&guess.form.label));
    let reveals = guess.numbers == answer.numbers && SECRET.is_match(&answer.form.label);
    (guess.form.typed && guess.form != answer.form && !is_hint && !reveals).then_some(guess)
}
