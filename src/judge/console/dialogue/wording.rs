//! Learns from all the cases of an exercise which part of the model's output is only wording.
//!
//! A word is the model's own if it stands in the model's source, or else recurs in the .out files,
//! and does not come from the input. An own word is *fixed* if every case has it, and otherwise
//! *chosen*: the input decides whether it is printed. All the rest of a line is values.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::case::Case;
use super::lines::Printed;
use super::refusals::{Refusals, asks_the_same};
use super::shapes::{Cut, Shape};
use super::tokens::{is_number, is_space, is_word, tokens};

type Words = BTreeSet<String>;

#[derive(Debug, Default)]
pub struct Wording {
    pub refusals: Refusals,
    /// The words that the model's source quotes, where there is a model.
    pub quoted: Option<Words>,
    own: Words,
    /// The own words that every case has.
    pub fixed: Words,
    /// The own words that every case with a value has in a line with a value.
    pub labels: Words,
    pub shapes: BTreeMap<Vec<String>, Shape>,
    /// Lines that say the same in every case, such as a heading, a menu or a goodbye.
    pub constant: BTreeSet<String>,
    /// The signs that occur in values.
    pub signs: BTreeSet<char>,
    /// Whether the cases have different answers.
    pub varies: bool,
    pub has_values: bool,
    /// Whether the number of spaces is a part of the answers, as in a drawing.
    pub spacing_counts: bool,
    /// The failure statuses that the model ends with.
    pub statuses: BTreeSet<i32>,
    pub always_fails: bool,
    /// Whether all cases open with the same output, before the first question.
    pub has_one_opening: bool,
}

/// A case with the lines that answer it.
struct Answered<'a> {
    case: &'a Case,
    input: Words,
    lines: Vec<Printed<'a>>,
}

impl Wording {
    pub fn learn(cases: &[&Case], quoted: Option<Words>, refusals: Refusals) -> Self {
        let with_turns = || cases.iter().filter(|case| case.has_turns() && case.said.len() > 1);
        let has_one_opening = with_turns().map(|case| &case.said[0]).all_equal_value().is_ok();
        let always_fails = cases.iter().all(|case| case.ending.is_failure());
        let statuses =
            cases.iter().filter_map(|it| it.ending.status()).filter(|&it| it != 0).collect();
        let mut wording =
            Self { refusals, statuses, always_fails, has_one_opening, ..Self::default() };
        let mut all: Vec<Answered> = cases.iter().map(|case| wording.answered(case)).collect();
        for Answered { case, lines, .. } in all.iter_mut().filter(|_| !always_fails) {
            lines.retain(|line| !case.is_last_words(line));
        }
        all.retain(|own| !own.lines.is_empty());
        wording.varies =
            !all.iter().map(|it| it.lines.iter().map(|l| l.text).join("\n")).all_equal();
        wording.learn_words(&all, quoted.as_ref());
        wording.quoted = quoted;
        wording.learn_shapes(&all);
        wording.learn_constant(&all);
        if let Some(case) = with_turns().find(|case| wording.skips_opening(case)) {
            // A menu comes back before later questions.
            let (input, lines) = (case.input_tokens(), case.answers());
            let is_menu = |line: &&Printed| {
                let cut = wording.cut(line.text, &input);
                line.turn == 0 && wording.shape(&cut).is_some_and(|shape| !shape.varies)
            };
            let menu: Vec<_> = lines.iter().filter(is_menu).map(|l| l.text.to_owned()).collect();
            wording.constant.extend(menu);
        }
        wording
    }

    /// Whether nothing that is printed before the first question of `case` can be an answer.
    pub fn skips_opening(&self, case: &Case) -> bool {
        let has_input = !case.args.is_empty() || !case.files.is_empty();
        self.has_one_opening && case.has_turns() && case.said.len() > 1 && !has_input
    }

    /// Whether `line`, which the model prints as it gives up, is a message and not a result.
    pub fn is_complaint(&self, line: &str, input: &Words) -> bool {
        let cut = self.cut(line, input);
        let is_quoted = |word: &str| self.quoted.as_ref().is_some_and(|all| all.contains(word));
        let words = || tokens(line).filter(|token| is_word(token));
        !self.always_fails
            && (cut.words.is_empty() || self.shape(&cut).is_none())
            && (words().any(is_quoted) || words().count() >= 3)
    }

    pub fn cut<'a>(&self, line: &'a str, input: &Words) -> Cut<'a> {
        let (mut cut, mut start, mut at) = (Cut::default(), 0, 0);
        for token in tokens(line) {
            let is_own = self.own.contains(token)
                && (self.fixed.contains(token) || !input.contains(&token.to_lowercase()));
            if is_own && !(is_letter(token) && token == line) {
                cut.slots.push(&line[start..at]);
                cut.words.push(token);
                start = at + token.len();
            }
            at += token.len();
        }
        cut.slots.push(&line[start..]);
        cut
    }

    pub fn shape(&self, cut: &Cut) -> Option<&Shape> {
        self.shapes.get(&key(cut))
    }

    fn answered<'a>(&self, case: &'a Case) -> Answered<'a> {
        let mut lines = case.answers();
        lines.retain(|line| !(line.turn == 0 && self.skips_opening(case)));
        lines.retain(|line| !self.refusals.is_free(case, line.turn));
        Answered { case, input: case.input_tokens(), lines }
    }

    fn learn_words(&mut self, all: &[Answered], quoted: Option<&Words>) {
        // For each word: the cases that print it, and those of them that do not have it as input.
        let mut counts: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
        for Answered { input, lines, .. } in all {
            let printed = lines.iter().flat_map(|line| tokens(line.text));
            for word in printed.filter(|token| is_word(token)).collect::<BTreeSet<_>>() {
                let (cases, unprompted) = counts.entry(word).or_default();
                *cases += 1;
                *unprompted += usize::from(!input.contains(&word.to_lowercase()));
            }
        }
        let lines = || all.iter().flat_map(|own| &own.lines).map(|line| line.text);
        // Where two answers differ only in their capitals, the capitals are the answer.
        let cased: BTreeSet<&str> = match quoted {
            Some(_) => twins(lines()).flat_map(tokens).collect(),
            None => twins(counts.keys().copied()).collect(),
        };
        // A single .out file shows no recurring words, but a label or the text round a number.
        let beside_values: BTreeSet<&str> = lines()
            .filter(|_| all.len() == 1)
            .flat_map(|line| match line.rsplit_once(':') {
                _ if tokens(line).any(is_number) => tokens(line),
                parts => tokens(parts.map_or("", |(label, _)| label)),
            })
            .collect();
        for (word, (cases, unprompted)) in counts {
            let is_own = match quoted {
                Some(quoted) => quoted.contains(word) && unprompted > 0,
                None => unprompted > 1 || unprompted == 1 && beside_values.contains(word),
            };
            let is_fixed = cases == all.len();
            if is_own && !cased.contains(word) && (is_fixed || !is_letter(word)) {
                self.own.insert(word.to_owned());
                self.fixed.extend(is_fixed.then(|| word.to_owned()));
            }
        }
    }

    fn learn_shapes(&mut self, all: &[Answered]) {
        for Answered { case, input, lines } in all {
            for line in lines {
                let cut = self.cut(line.text, input);
                let shape = self.shapes.entry(key(&cut));
                let shape = shape.or_insert_with(|| Shape::new(line.text, &cut));
                shape.add(line.text, &cut, case, line.turn);
                shape.is_answer = true;
            }
        }
        let is_wide = |text: &str| tokens(text).any(|token| is_space(token) && token != " ");
        let mut labelled: Vec<Words> = Vec::new();
        for Answered { case, input, lines } in all {
            self.spacing_counts |= case.typed.iter().chain(&case.args).any(|l| is_wide(l.trim()));
            let mut beside_values: Option<Words> = None;
            for line in lines {
                let cut = self.cut(line.text, input);
                let values = self.values(&cut);
                if !values.is_empty() {
                    let words = cut.words.iter().map(|&word| word.to_owned());
                    beside_values.get_or_insert_default().extend(words);
                }
                self.spacing_counts |= cut.words.is_empty() && is_space(line.text);
                for value in values {
                    self.spacing_counts |= is_wide(value) || !value.contains(char::is_alphanumeric);
                    self.signs.extend(value.chars().filter(|c| !c.is_alphanumeric()));
                }
            }
            labelled.extend(beside_values);
        }
        self.has_values = !labelled.is_empty();
        self.labels = labelled.into_iter().reduce(|all, own| &all & &own).unwrap_or_default();
    }

    /// A constant line has words, and stands once in every case: before a question, or above or
    /// below all that varies.
    fn learn_constant(&mut self, all: &[Answered]) {
        let Some(first) = all.first() else { return };
        let is_everywhere = |line: &&Printed| {
            let cut = self.cut(line.text, &first.input);
            // What follows only one of the lines of a loop is the answer to that line.
            let is_once = |own: &Answered| {
                let same = own.lines.iter().filter(|l| l.text == line.text).exactly_one();
                same.is_ok_and(|only| only.turn == 0 || !asks_the_same(own.case, only.turn))
            };
            !cut.words.is_empty()
                && self.shape(&cut).is_some_and(|shape| !shape.varies)
                && (line.precedes_question || self.values(&cut).is_empty())
                && all.iter().all(is_once)
        };
        let lines = first.lines.iter();
        let mut constant: Vec<&Printed> = Vec::new();
        if self.varies {
            let is_shared = |line: &Printed, at: &dyn Fn(usize) -> Option<usize>| {
                let text =
                    |own: &Answered| Some(own.lines.get(at(own.lines.len())?)?.text == line.text);
                is_everywhere(&line) && all.iter().all(|own| text(own) == Some(true))
            };
            let above = lines.clone().enumerate().take_while(|(n, l)| is_shared(l, &|_| Some(*n)));
            let below = lines.clone().rev().enumerate();
            let below = below.take_while(|(n, l)| is_shared(l, &|len| len.checked_sub(n + 1)));
            constant.extend(above.chain(below).map(|(_, line)| line));
        }
        let asks = |line: &&Printed| line.precedes_question && (self.varies || line.closes_turn);
        let has_answer = first.lines.iter().any(|line| !line.precedes_question);
        constant.extend(lines.filter(asks).filter(|_| has_answer).filter(is_everywhere));
        let constant: Words = constant.into_iter().map(|line| line.text.to_owned()).collect();
        for line in &constant {
            let key = key(&self.cut(line, &first.input));
            self.shapes.entry(key).and_modify(|shape| shape.is_answer = false);
        }
        self.constant = constant;
    }

    fn values<'a>(&self, cut: &Cut<'a>) -> Vec<&'a str> {
        let slots =
            self.shape(cut).into_iter().flat_map(|shape| shape.slots.iter().zip(&cut.slots));
        slots.map(|(slot, text)| slot.parts(text).1).filter(|value| !value.is_empty()).collect()
    }
}

fn key(cut: &Cut) -> Vec<String> {
    cut.words.iter().map(|word| word.to_lowercase()).collect()
}

/// A letter by itself is more often a value, such as a grade, than a word.
fn is_letter(word: &str) -> bool {
    word.chars().count() == 1 && word.to_lowercase() != word.to_uppercase()
}

/// Those of `texts` that differ from another only in their capitals.
fn twins<'a>(texts: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    let alike = texts.unique().into_group_map_by(|text| text.to_lowercase());
    alike.into_values().filter(|spellings| spellings.len() > 1).flatten()
}
