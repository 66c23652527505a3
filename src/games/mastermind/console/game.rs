//! One game of Mastermind, and what its hints and its last output tell about the secret.

use super::reading::{Fit, Four, Readings, is_hint};
use super::slips::Manner;
use super::solver::{Suspects, hint};
use crate::games::mastermind::transcript::{CodeTranscript, Guess};
use crate::games::record::Claim;
use crate::judge::console::finding::Failure;
use crate::judge::console::talk::Talk;

/// The answers to the question about duplicates.
pub const ON: &str = "1";
pub const OFF: &str = "0";

/// What is typed where a number is asked and none is given. It means nothing in any language.
pub const WORD: &str = "abc";

#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub seed: u64,
    /// Lines for the first question that come before `rounds`.
    pub refused: Vec<String>,
    pub rounds: usize,
    pub duplicates: &'static str,
    /// A line that is no guess, typed before the second guess.
    pub slip: Option<&'static str>,
    /// The guesses to start with.
    pub script: Vec<Four>,
    pub manner: Manner,
}

#[derive(Clone, Copy, Debug)]
pub enum Aim {
    Lose,
    /// In this round, with the secret that an earlier game of the same seed has shown.
    Recall(usize, Four),
    /// In this round or, if the hints do not give the secret by then, a later one.
    Solve(usize),
}

#[derive(Clone, Debug)]
pub struct Round {
    pub guess: Four,
    /// The number of lines typed up to and with this guess.
    pub typed: usize,
    pub answer: Readings,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub setup: Setup,
    pub talk: Talk,
    /// All that was printed before the first guess.
    pub opening: Readings,
    pub rounds: Vec<Round>,
    /// The last guess was meant to win.
    pub won: bool,
    /// It went on giving hints where it should have ended.
    pub goes_on: bool,
}

impl Game {
    /// Whether `answer` holds a hint that is not an example from the opening.
    pub fn is_news(&self, answer: &Readings) -> bool {
        let is_new = |hint, fit| self.opening.get(hint).is_none_or(|old| old.fit != fit);
        answer.piled || answer.hints().any(|(hint, seen)| is_new(hint, seen.fit))
    }

    /// Whether the first guess gets a hint.
    pub fn starts(&self) -> bool {
        self.rounds.first().is_some_and(|round| self.is_news(&round.answer))
    }

    /// Keeps the rounds up to and with the one at `index`.
    pub fn end_at(&mut self, index: usize) {
        self.talk.truncate(self.rounds[index].typed);
        self.rounds.truncate(index + 1);
    }

    /// Whether it crashed, or ended before its first guess.
    pub fn is_broken(&self) -> bool {
        self.talk.stop().is_some() || self.rounds.is_empty()
    }

    /// Whether it keeps asking, with no hint and no end, as if it took no guess for one.
    pub fn never_starts(&self) -> bool {
        let asks_again = self.talk.said[..self.talk.typed.len()].contains(&self.talk.last().into());
        self.talk.is_waiting()
            && asks_again
            && !self.rounds.iter().any(|round| self.is_news(&round.answer))
    }

    /// Whether it took a wrong guess for a win: it gave no hint, and ended with rounds to go.
    pub fn is_cut_short(&self) -> bool {
        let unhinted = self.rounds.last().is_some_and(|last| self.is_unhinted(last));
        self.rounds.len() < self.setup.rounds && unhinted
    }

    /// Whether the answer has no list that could be its hint.
    pub fn is_unhinted(&self, round: &Round) -> bool {
        let is_old = |hint| self.opening.has(hint);
        round.answer.hints().all(|(hint, seen)| seen.fit == Fit::Loose || is_old(hint))
    }

    /// The rounds that call for a hint.
    pub fn missed(&self) -> &[Round] {
        &self.rounds[..self.rounds.len() - usize::from(self.won)]
    }

    /// The codes in the last output that explain every hint. A right program's secret is one.
    pub fn secrets(&self) -> Vec<Four> {
        let Some(last) = self.rounds.last() else { return Vec::new() };
        let explains = |&secret: &Four| {
            self.missed()
                .iter()
                .all(|round| round.guess != secret && round.answer.has(hint(secret, round.guess)))
        };
        let mut codes: Vec<_> =
            last.answer.codes().filter(|(code, _)| !self.won || *code == last.guess).collect();
        codes.sort_by_key(|(_, seen)| std::cmp::Reverse(seen.fit));
        codes.into_iter().map(|(code, _)| code).filter(explains).collect()
    }

    /// The secrets that explain the hints of the first `rounds` rounds, whatever was revealed.
    pub fn suspects(&self, rounds: usize) -> Suspects {
        let (mut suspects, mut before) = (Suspects::default(), &self.opening);
        for round in self.missed().iter().take(rounds).filter(|round| round.answer.has_hints()) {
            suspects.hear(round.guess, &round.answer, before);
            before = &round.answer;
        }
        suspects
    }

    /// Whether the hints, the length and the reveal are all as the rules say.
    pub fn is_sound(&self) -> bool {
        let in_time = self.won || self.rounds.len() == self.setup.rounds;
        in_time && !self.goes_on && self.talk.stop().is_none() && !self.secrets().is_empty()
    }

    /// What the last output plainly shows as the secret, rightly or not.
    pub fn reveal(&self) -> Option<Four> {
        self.reveal_in(self.rounds.len().checked_sub(1)?)
    }

    pub fn reveal_in(&self, index: usize) -> Option<Four> {
        let (earlier, round) = (&self.rounds[..index], &self.rounds[index]);
        // A test print of the secret comes after the first question, and an example with it.
        let banner = Readings::of(if self.talk.is_held() { "" } else { &self.talk.said[0] });
        let was_listed = |code| earlier.iter().any(|round| round.answer.listed(code) > 0);
        let is_old = |code: Four| {
            self.missed().iter().take(index + 1).any(|round| round.guess == code)
                || banner.has(code)
                || (!self.talk.is_held() && was_listed(code))
        };
        let plain = round.answer.codes().filter(|(_, seen)| seen.fit == Fit::Exact);
        let fresh = plain.filter(|&(code, _)| !is_hint(code) && !is_old(code));
        fresh.min_by_key(|(_, seen)| seen.at).map(|(code, _)| code)
    }

    /// The likeliest reading of the hint in a round.
    pub fn hint_in(&self, index: usize) -> Option<Four> {
        let before = index.checked_sub(1).map_or(&self.opening, |index| &self.rounds[index].answer);
        let hints = self.rounds[index].answer.hints().filter(|_| !self.talk.is_held());
        hints
            .max_by_key(|&(hint, seen)| (seen.fit, seen.times > before.listed(hint), seen.at))
            .map(|(hint, _)| hint)
    }

    pub fn failure(&self, expected: String, got: String) -> Failure {
        self.claiming(None, expected, got)
    }

    /// A failure in which the program announced `result`.
    pub fn claiming(&self, result: Option<Claim>, expected: String, got: String) -> Failure {
        let wide = |four: Four| four.map(i64::from).to_vec();
        let secret = self.secrets().first().copied().or_else(|| self.reveal());
        let guess = |(index, round): (usize, &Round)| {
            let right = secret.map(|secret| hint(secret, round.guess));
            let given =
                right.filter(|&hint| round.answer.has(hint)).or_else(|| self.hint_in(index));
            let hint = given.filter(|_| index < self.missed().len()).map(wide);
            Guess { guess: wide(round.guess), hint }
        };
        let transcript = CodeTranscript {
            guesses: self.rounds.iter().enumerate().map(guess).collect(),
            result,
            revealed: secret.map(wide),
            ..CodeTranscript::new(Some(self.setup.rounds as i64), self.setup.duplicates == ON)
        };
        let transcript = serde_json::to_value(transcript).ok();
        Failure { transcript, ..Failure::new(self.talk.clone(), expected, got) }
    }
}
