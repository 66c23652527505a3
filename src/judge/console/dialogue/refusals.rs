//! Tells a message with which the model refuses a line from an answer after which it asks again.
//!
//! "Not a number" and "Too small" both come before the same question, and neither changes what
//! follows. So the model is tried: a refusal is what it also says to nonsense, or what it says at a
//! question that it asks only until it has a line to work with.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::case::{Case, Ending};
use super::fit::BLANK;
use super::tokens::{tokens, words};
use crate::base::Result;
use crate::judge::console::talk::last_line;

const NONSENSE: &str = "?qz#";
/// With more different messages than this, the model is giving answers.
const MOST_MESSAGES: usize = 40;

/// How freely a program may deal with a line of the model's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Leeway {
    #[default]
    Strict,
    /// Other words or none may be right, which the instructor decides.
    Unsure,
    /// Any words will do. Whether silence will is for the instructor to decide.
    AnyWords,
    /// It may be left out.
    Free,
}

/// Gives what the model does in a case when it is typed other lines.
pub trait Rerun: FnMut(&Case, Vec<String>) -> Result<Option<Case>> {}

impl<T: FnMut(&Case, Vec<String>) -> Result<Option<Case>>> Rerun for T {}

/// The model's refusals, by their text.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Refusals(pub BTreeMap<String, Leeway>);

impl Refusals {
    pub fn find(cases: &[&Case], mut retry: impl Rerun) -> Result<Self> {
        // For each message, the place with the most lines after it.
        let mut places: BTreeMap<String, (&Case, usize)> = BTreeMap::new();
        for &case in cases.iter().filter(|case| case.has_turns()) {
            for (turn, text) in (1..case.said.len()).filter_map(|t| Some((t, message(case, t)?))) {
                let place = places.entry(text).or_insert((case, turn));
                if case.typed.len() - turn > place.0.typed.len() - place.1 {
                    *place = (case, turn);
                }
            }
        }
        let count = places.len();
        let (mut to_nonsense, mut others) = (Vec::new(), Vec::new());
        let mut wordy = Vec::from_iter(places);
        wordy.retain(|(text, _)| text.contains(char::is_alphabetic));
        // Messages that differ only in their values, such as a running total, are answers.
        let alike = wordy.iter().counts_by(|(text, _)| words(text));
        wordy.retain(|(text, _)| alike[&words(text)] == 1);
        let in_words = wordy.len();
        for (text, (case, turn)) in wordy.into_iter().take(MOST_MESSAGES) {
            if !changes_nothing(case, turn, &mut retry)? {
                continue;
            }
            let lines = [&case.typed[..turn - 1], &[NONSENSE.to_owned()]].concat();
            let is_same =
                retry(case, lines)?.and_then(|tried| message(&tried, turn)) == Some(text.clone());
            if is_same { &mut to_nonsense } else { &mut others }.push(text);
        }
        let are_idle = to_nonsense.len() + others.len() == count;
        let only_validates =
            are_idle && asks_until_valid(cases) && !takes_in_silence(cases, &mut retry)?;
        // In a loop that goes on after good lines too, it may be an answer, as "Seen before" is.
        let is_only_one = others.len() == 1 && to_nonsense.len() + 1 == in_words;
        let has_answers = count > in_words || asks_until_valid(cases);
        let mut found = BTreeMap::new();
        for text in to_nonsense {
            // Beside other replies it may be one of the answers, as "no" is for a palindrome.
            let leeway = if only_validates || count == 1 { Leeway::Free } else { Leeway::AnyWords };
            if only_validates || !text.contains(BLANK) || count > 1 {
                found.insert(text, leeway);
            }
        }
        // Two further messages may be hints, such as "Too small" and "Too large".
        let leeway = if only_validates && is_only_one { Leeway::Free } else { Leeway::Unsure };
        let others = others.into_iter().filter(|_| only_validates || is_only_one && has_answers);
        found.extend(others.map(|text| (text, leeway)));
        Ok(Self(found))
    }

    /// How freely a program may reply to the line that is typed before `turn`.
    pub fn leeway(&self, case: &Case, turn: usize) -> Leeway {
        let text = (!self.0.is_empty()).then(|| message(case, turn)).flatten();
        text.and_then(|text| self.0.get(&text).copied()).unwrap_or_default()
    }

    /// Those that the model makes in `cases`.
    pub fn only_in(&self, cases: &[Case]) -> Self {
        let turns = cases.iter().flat_map(|case| (1..case.said.len()).map(move |at| (case, at)));
        let made = turns.filter_map(|(case, turn)| message(case, turn));
        Self(made.filter_map(|text| Some((text.clone(), *self.0.get(&text)?))).collect())
    }

    /// Whether `line` is one of them, at a turn where the model makes none.
    pub fn is_misplaced(&self, line: &str, case: &Case, turn: usize) -> bool {
        let moves_on = turn > 0 && !asks_the_same(case, turn);
        let is_it = |(text, leeway): (&String, &Leeway)| {
            text.eq_ignore_ascii_case(line.trim()) && (moves_on || *leeway == Leeway::Unsure)
        };
        case.has_turns() && message(case, turn).is_none() && self.0.iter().any(is_it)
    }

    pub fn is_free(&self, case: &Case, turn: usize) -> bool {
        matches!(self.leeway(case, turn), Leeway::Free | Leeway::AnyWords)
    }
}

/// Whether the model goes on in the same way without the line that is typed before `turn`.
fn changes_nothing(case: &Case, turn: usize, retry: &mut impl Rerun) -> Result<bool> {
    let mut lines = case.typed.clone();
    lines.remove(turn - 1);
    let rest = |case: &Case, from: usize| (case.said.get(from..).map(<[_]>::to_vec), case.ending);
    Ok(retry(case, lines)?.is_some_and(|without| rest(&without, turn) == rest(case, turn + 1)))
}

/// The turns of `cases` that have another typed line after them.
fn inner_turns<'a>(cases: &[&'a Case]) -> impl Iterator<Item = (&'a Case, usize)> {
    let played = cases.iter().filter(|case| case.has_turns());
    played.flat_map(|&case| (1..case.typed.len()).map(move |turn| (case, turn)))
}

/// Whether the model makes use of a line after which it only asks the same again.
fn takes_in_silence(cases: &[&Case], retry: &mut impl Rerun) -> Result<bool> {
    let is_silent = |(case, turn): &(&Case, usize)| {
        asks_the_same(case, *turn) && message(case, *turn).is_none()
    };
    for (case, turn) in inner_turns(cases).filter(is_silent).take(MOST_MESSAGES) {
        if !changes_nothing(case, turn, retry)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Each prompt that only asks another's question again, such as "Try again:", with that other.
pub fn second_prompts(cases: &[&Case], mut retry: impl Rerun) -> Result<BTreeMap<String, String>> {
    let prompts = |(case, turn): (&Case, usize)| {
        Some((question(case, turn)?.to_owned(), question(case, turn - 1)?.to_owned()))
    };
    let changes = inner_turns(cases).filter_map(|place| Some((prompts(place)?, place)));
    let changes =
        changes.filter(|((now, before), _)| now != before && !now.is_empty() && !before.is_empty());
    let mut found = BTreeMap::new();
    for (pair, (case, turn)) in changes.unique_by(|(pair, _)| pair.clone()).take(MOST_MESSAGES) {
        found.extend(changes_nothing(case, turn, &mut retry)?.then_some(pair));
    }
    Ok(found)
}

/// The prompt that ends `turn`, if the model then asks. It is empty where the model shows none.
fn question(case: &Case, turn: usize) -> Option<&str> {
    let text = case.said.get(turn).filter(|_| turn + 1 < case.said.len())?;
    let is_prompt = !text.ends_with('\n') || last_line(text) == last_line(&case.said[0]);
    Some(if is_prompt { last_line(text) } else { "" })
}

pub fn asks_the_same(case: &Case, turn: usize) -> bool {
    let (before, now) = (question(case, turn.wrapping_sub(1)), question(case, turn));
    // A model that prints its prompt once shows none when it reads again.
    now.is_some() && (now == before || now == Some("") && case.said[turn].ends_with('\n'))
}

/// What the model says before it asks the same again, with a blank for the line that was typed.
fn message(case: &Case, turn: usize) -> Option<String> {
    let typed = case.typed.get(turn.checked_sub(1)?).filter(|_| asks_the_same(case, turn))?.trim();
    let text = case.said[turn].trim_end().strip_suffix(question(case, turn)?)?.trim();
    let is_repeated = match tokens(typed).count() {
        0 => false,
        1 => tokens(text).any(|token| token == typed),
        _ => true,
    };
    (!text.is_empty())
        .then(|| if is_repeated { text.replace(typed, BLANK) } else { text.to_owned() })
}

/// Whether the model never comes back to a question that it has left, and its answers then vary.
fn asks_until_valid(cases: &[&Case]) -> bool {
    let moves_on = |case: &&Case| {
        let new = (0..case.said.len()).filter(|&turn| !asks_the_same(case, turn));
        new.filter_map(|turn| question(case, turn)).all_unique()
    };
    let ended = cases.iter().filter(|case| matches!(case.ending, Ending::Exits(_)));
    let answers: BTreeSet<_> = ended.filter_map(|case| case.said.last()).collect();
    let is_result = |text: &&String| text.contains(char::is_numeric);
    cases.iter().all(moves_on) && (answers.len() > 1 || answers.iter().any(is_result))
}
