//! Every wrong guess gets its hint.

use std::array::from_fn;

use itertools::{Itertools, iproduct};

use super::Judge;
use super::game::{Aim, Game, OFF, Round, Setup};
use super::reading::{Four, spaced};
use super::solver::hint;
use crate::base::words::say;
use crate::base::{Result, plain};
use crate::judge::console::finding::{Failure, Finding};

/// A guess in the middle, whose hint differs between most secrets.
const MIDDLE: Four = [4, 5, 3, 6];

type Mistake = fn(Four) -> Four;

/// What known mistakes make of the right hint.
const MISTAKES: [(&str, Mistake); 5] = [
    ("high-and-low-swapped", |hint| hint.map(|sign| -sign)),
    ("right-digit-is-not-zero", |hint| hint.map(|sign| if sign == 0 { 1 } else { sign })),
    ("right-digit-is-not-zero", |hint| hint.map(|sign| if sign == 0 { -1 } else { sign })),
    ("hint-out-of-order", |[a, b, c, d]| [d, c, b, a]),
    ("hint-out-of-order", |mut hint| {
        hint.sort_unstable();
        hint
    }),
];

impl Judge<'_> {
    pub(super) fn hints(&mut self) -> Result<Finding> {
        if let Some(finding) = &self.wrong_hints {
            return Ok(finding.clone());
        }
        // Hints that always agree with some secret are right, and then it is the reveal that errs.
        let is_impossible =
            |game: &Game| game.secrets().is_empty() && game.suspects(usize::MAX).is_empty();
        let at_fault = self.whole().any(is_impossible);
        let mut finding: Finding =
            self.lost.iter().map(|game| self.hint_failure(game, at_fault)).collect();
        if let Some(failure) = finding.failure.take_if(|failure| failure.talk.stop().is_none()) {
            finding.failure = Some(self.explained(failure, at_fault)?);
        }
        Ok(self.wrong_hints.insert(finding).clone())
    }

    /// `failure` with its diagnosis or a doubt, or a failure that shows the mistake better.
    fn explained(&mut self, failure: Failure, at_fault: bool) -> Result<Failure> {
        let diagnosis = self.known_mistake();
        let changing = if at_fault && diagnosis.is_none() { self.changing_secret()? } else { None };
        if matches!(diagnosis, None | Some("no-hints")) && self.has_unread_hints() {
            let example =
                plain::shorten(failure.talk.said.get(3).unwrap_or(&failure.got).trim(), 300);
            let doubt = say!(self.words, "console.mastermind.unread", example);
            return Ok(Failure { doubt: Some(doubt), ..failure });
        } else if let Some(changing) = changing {
            return Ok(changing);
        }
        let shorter = self.shorter(failure.talk.typed.len(), at_fault)?;
        Ok(shorter.unwrap_or(failure).diagnosed(diagnosis))
    }

    fn hint_failure(&self, game: &Game, at_fault: bool) -> Option<Failure> {
        if game.is_broken() {
            return Some(self.broken(game));
        }
        let words = self.words;
        let (index, secret) = wrong_round(game, at_fault)?;
        // A program that takes near misses for wins does so in the last round too.
        if index + 1 == game.rounds.len()
            && game.is_unhinted(&game.rounds[index])
            && self.whole().any(Game::is_cut_short)
        {
            return None;
        }
        let guess = game.rounds[index].guess;
        let expected = match secret {
            Some(secret) => {
                let [hint, guess, secret] = [hint(secret, guess), guess, secret].map(spaced);
                say!(words, "console.mastermind.hint", hint, guess, secret)
            }
            None => say!(words, "console.mastermind.fitting-hint", guess = spaced(guess)),
        };
        let got = match game.hint_in(index) {
            Some(given) => say!(words, "console.mastermind.other-hint", hint = spaced(given)),
            None if game.talk.is_held() => say!(words, "console.mastermind.not-this-hint"),
            None => say!(words, "console.mastermind.no-hint"),
        };
        let mut failure = game.failure(expected, got);
        if secret.is_none() && !game.talk.is_held() {
            failure.talk.truncate(game.rounds[index].typed);
        }
        Some(failure)
    }

    /// A game of two rounds, made of the guesses at which a longer game goes wrong.
    fn shorter(&mut self, lines: usize, at_fault: bool) -> Result<Option<Failure>> {
        let culprits = self.whole().filter(|_| lines > 4).filter_map(|game| {
            let (index, _) = wrong_round(game, at_fault)?;
            let rounds = &game.rounds[index.saturating_sub(1)..=index];
            let script = rounds.iter().map(|round| round.guess).collect();
            Some(Setup { rounds: 2, script, ..game.setup.clone() })
        });
        for setup in culprits.take(3).collect::<Vec<_>>() {
            let game = self.play(&setup, Aim::Lose)?;
            let failure = self.hint_failure(&game, at_fault);
            if failure.is_some() && !game.is_broken() {
                return Ok(failure);
            }
        }
        Ok(None)
    }

    /// The mistake that explains every hint of every game.
    fn known_mistake(&self) -> Option<&'static str> {
        let all = |test: &dyn Fn(&Game) -> bool| self.whole().all(test);
        let but_last = |game: &Game| game.rounds.len() - 1;
        let is_silent = |game: &Game| {
            game.rounds[..but_last(game)].iter().all(|round| !game.is_news(&round.answer))
        };
        let errs_last =
            |game: &Game| wrong_round(game, true).is_none_or(|it| it.0 == but_last(game));
        let unhinted = self.whole().filter(|game| game.is_unhinted(&game.rounds[but_last(game)]));
        if all(&|game| but_last(game) < 2) {
            return None;
        } else if all(&|game| game.rounds[1..].iter().all(|round| round.answer.piled)) {
            return Some("hints-pile-up");
        } else if all(&is_silent) {
            return Some("no-hints");
        } else if all(&errs_last) && unhinted.count() * 2 > self.lost.len() {
            return Some("no-last-hint");
        }
        let revealed: Vec<_> =
            self.whole().filter_map(|game| Some((game, game.reveal()?))).collect();
        let explains = |make: &dyn Fn(Four) -> Four| {
            let fits = |secret, it: &Round| it.answer.has(make(hint(secret, it.guess)));
            let all_fit =
                |&(game, secret): &(&Game, _)| game.rounds.iter().all(|it| fits(secret, it));
            revealed.len() * 2 > self.lost.len() && revealed.iter().all(all_fit)
        };
        let by_table = MISTAKES.iter().find(|(_, make)| explains(make));
        // One place keeps the same value, and the other three are right.
        let frozen = |(place, value)| {
            explains(&|hint| from_fn(|at| if at == place { value } else { hint[at] }))
        };
        let mut places = iproduct!(0..4, -1..=1);
        by_table.map(|(id, _)| *id).or_else(|| places.any(frozen).then_some("skips-a-position"))
    }

    /// A game in which one guess gets two different hints.
    fn changing_secret(&mut self) -> Result<Option<Failure>> {
        for _ in 0..3 {
            let script = vec![MIDDLE; 12];
            let setup = Setup { rounds: 12, duplicates: OFF, script, ..Setup::default() };
            let mut game = self.lose_anew(setup)?;
            let given: Option<Vec<Four>> =
                (0..game.rounds.len()).map(|index| game.hint_in(index)).collect();
            // A program that is one guess behind differs only in its first hint.
            let Some(given) = given.filter(|all| !all.iter().skip(1).all_equal()) else { continue };
            let index = given.iter().position(|hint| *hint != given[0]).unwrap_or_default();
            game.end_at(index);
            let [first, other] = [given[0], given[index]].map(spaced);
            let expected = say!(self.words, "console.mastermind.same-hint", hint = first);
            let got = say!(self.words, "console.mastermind.other-hint", hint = other);
            return Ok(Some(game.failure(expected, got).diagnosed("secret-changes")));
        }
        Ok(None)
    }
}

/// The first round whose hint is missing or wrong, and the secret if the program revealed one.
fn wrong_round(game: &Game, at_fault: bool) -> Option<(usize, Option<Four>)> {
    if !game.secrets().is_empty() {
        return None;
    }
    // A game that ends early has taken its last guess for a win, which is another check's matter.
    let count = game.rounds.len() - usize::from(game.rounds.len() < game.setup.rounds);
    let rounds = &game.rounds[..count];
    let missing = rounds.iter().position(|round| !round.answer.has_hints());
    match game.reveal().filter(|_| at_fault || missing.is_some()) {
        Some(secret) => {
            let index =
                rounds.iter().position(|round| !round.answer.has(hint(secret, round.guess)));
            Some((index?, Some(secret)))
        }
        None => {
            let impossible = || (0..count).find(|index| game.suspects(index + 1).is_empty());
            Some((missing.or_else(|| at_fault.then(impossible).flatten())?, None))
        }
    }
}
