//! The secrets that a game still allows. There may be a million, so none has memory of its own.

use std::collections::BTreeSet;

use crate::games::mastermind::record::{Scoring, Turn};
use crate::games::mastermind::rules::{Codes, LONGEST_CODE, digits, pegs};

/// A secret, with zeros after its last digit.
type Padded = [u8; LONGEST_CODE];

pub struct Secrets {
    length: usize,
    /// In counting order.
    all: Vec<Padded>,
    /// The guesses and hints that every one of them is known to fit.
    fitted: BTreeSet<[Vec<i64>; 2]>,
}

impl Secrets {
    pub fn all(codes: Codes) -> Self {
        let all = codes.all().filter_map(|code| padded(&code)).collect();
        Self { length: codes.length, all, fitted: BTreeSet::new() }
    }

    pub fn only(secret: &[u8]) -> Self {
        Self { length: secret.len(), all: Vec::from_iter(padded(secret)), fitted: BTreeSet::new() }
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.all.iter().map(|code| &code[..self.length])
    }

    pub fn has(&self, numbers: &[i64]) -> bool {
        self.place(numbers).is_some()
    }

    pub fn is_just(&self, numbers: &[i64]) -> bool {
        self.count() == 1 && self.has(numbers)
    }

    /// Keeps the secrets that give the hint of `turn`, unless none does.
    pub fn narrow(&mut self, scoring: Scoring, turn: &Turn) -> bool {
        let Some(hint) = &turn.hint else { return true };
        let (clue, fits) = ([turn.guess.value.clone(), hint.value.clone()], test(scoring, turn));
        if !self.fitted.contains(&clue) {
            if !self.iter().any(&fits) {
                return false;
            }
            self.all.retain(|code| fits(&code[..self.length]));
            self.fitted.insert(clue);
        }
        true
    }

    /// Keeps only `numbers`, if that is one of them.
    pub fn settle_on(&mut self, numbers: &[i64]) {
        if let Some(place) = self.place(numbers) {
            self.all = vec![self.all[place]];
        }
    }

    /// Takes `numbers` out, unless it is the only one.
    pub fn rule_out(&mut self, numbers: &[i64]) -> bool {
        let is_last = self.is_just(numbers);
        if let Some(place) = self.place(numbers).filter(|_| !is_last) {
            self.all.remove(place);
        }
        !is_last
    }

    fn place(&self, numbers: &[i64]) -> Option<usize> {
        let code = digits(numbers).filter(|code| code.len() == self.length)?;
        self.all.binary_search(&padded(&code)?).ok()
    }
}

fn padded(code: &[u8]) -> Option<Padded> {
    let mut padded = [0; LONGEST_CODE];
    padded.get_mut(..code.len())?.copy_from_slice(code);
    Some(padded)
}

/// A guess as colours, of which one that is no digit matches nothing.
fn colours(guess: &[i64]) -> Vec<u8> {
    guess.iter().map(|&number| number.try_into().unwrap_or(u8::MAX)).collect()
}

fn by_position(secret: &[u8], guess: &[i64]) -> impl Iterator<Item = i64> {
    guess.iter().zip(secret).map(|(guess, &digit)| guess.cmp(&digit.into()) as i64)
}

/// The answer that `guess` gets. The guess need not consist of digits.
pub fn answer(scoring: Scoring, secret: &[u8], guess: &[i64]) -> Vec<i64> {
    match scoring {
        Scoring::Position => by_position(secret, guess).collect(),
        Scoring::Pegs => pegs(secret, &colours(guess)).into(),
    }
}

/// Tells of a secret whether it gives the hint of `turn`.
pub fn test(scoring: Scoring, turn: &Turn) -> impl Fn(&[u8]) -> bool {
    let (guess, colours) = (&turn.guess.value, colours(&turn.guess.value));
    move |secret| {
        turn.hint.as_ref().is_none_or(|hint| match scoring {
            Scoring::Position => by_position(secret, guess).eq(hint.value.iter().copied()),
            Scoring::Pegs => hint.value == pegs(secret, &colours),
        })
    }
}

pub fn is_same(secret: &[u8], numbers: &[i64]) -> bool {
    secret.iter().map(|&digit| i64::from(digit)).eq(numbers.iter().copied())
}
