//! A record held against its secret, or else against every secret there could be.

use itertools::Itertools;

use super::describe_hint;
use super::secrets::{Secrets, answer, is_same, test};
use crate::base::words::say;
use crate::games::mastermind::record::{CodeRecord, Scoring, Turn};
use crate::games::mastermind::rules::{digits, valid_rounds};
use crate::games::record::{Claim, Placed};
use crate::games::replay::{Fault, Run, Stage};

pub fn run(record: &CodeRecord) -> Run {
    let secrets =
        trusted_secret(record).map_or_else(|| Secrets::all(record.codes), |it| Secrets::only(&it));
    let known = secrets.count() == 1;
    let mut walk = Walk { record, secrets, known, state: Claim::Unfinished, turns: 0 };
    let fault = walk.all().err();
    Run { state: walk.state, moves: walk.turns, fault }
}

/// The revealed secret, if the settings allow it.
pub fn revealed_secret(record: &CodeRecord) -> Option<Vec<u8>> {
    digits(&record.revealed.as_ref()?.value).filter(|secret| record.codes.allows(secret))
}

/// The last guess, if the log treats it as the winning one.
fn winning_guess(record: &CodeRecord) -> Option<&[i64]> {
    let last = record.turns.last().filter(|turn| turn.hint.is_none())?;
    record.result.is_some_and(|claim| claim.value == Claim::First).then_some(&last.guess.value)
}

/// The secret to hold the hints against. A revealed secret finds a wrong hint at its own line,
/// long before the hints contradict each other. But where everything else in the log agrees on
/// another secret, it is the reveal that is wrong, unless a single hint is all that it disputes.
fn trusted_secret(record: &CodeRecord) -> Option<Vec<u8>> {
    if record.secret.is_some() {
        return record.secret.clone();
    }
    let (revealed, won) = (revealed_secret(record)?, winning_guess(record));
    let misfits = record.turns.iter().filter(|turn| !test(record.scoring, turn)(&revealed));
    let plausible = won.is_none_or(|guess| is_same(&revealed, guess)) && misfits.count() <= 1;
    let another_explains_all = || {
        let mut secrets = Secrets::all(record.codes);
        record.turns.iter().all(|turn| secrets.narrow(record.scoring, turn))
            && won.is_none_or(|guess| secrets.has(guess))
    };
    (plausible || !another_explains_all()).then_some(revealed)
}

struct Walk<'a> {
    record: &'a CodeRecord,
    /// The secrets that explain the game so far; never empty.
    secrets: Secrets,
    /// There was one secret from the start.
    known: bool,
    state: Claim,
    turns: usize,
}

impl Walk<'_> {
    fn all(&mut self) -> Result<(), Fault> {
        let record = self.record;
        let (is_allowed, key): (fn(i64) -> bool, _) = match record.scoring {
            Scoring::Pegs => (|rounds| rounds > 0, "replay.fault.no-rounds"),
            Scoring::Position => (valid_rounds, "replay.fault.bad-rounds"),
        };
        if let Some(Placed { at, value: rounds }) = record.rounds
            && !is_allowed(rounds)
        {
            return Err(Fault::new("bad-rounds", Stage::Play, at, move |words| {
                say!(words, key, rounds)
            }));
        }
        record.turns.iter().try_for_each(|turn| self.turn(turn))?;
        self.result()?;
        self.reveal()
    }

    fn some_secret(&self) -> Vec<u8> {
        self.secrets.iter().next().unwrap_or_default().to_vec()
    }

    fn turn(&mut self, turn: &Turn) -> Result<(), Fault> {
        let Placed { at, value: guess } = &turn.guess;
        let (codes, number) = (self.record.codes, self.turns + 1);
        let digits = guess.iter().all(|n| (0..codes.colours.into()).contains(n));
        if self.state != Claim::Unfinished {
            return Err(Fault::new("game-over", Stage::Move, *at, move |words| {
                say!(words, "replay.fault.guess-after-end", number)
            }));
        } else if guess.len() != codes.length || !(digits || self.record.verbatim) {
            let (guess, length, last) = (guess.iter().join(" "), codes.length, codes.colours - 1);
            return Err(Fault::new("bad-guess", Stage::Move, *at, move |words| {
                say!(words, "replay.fault.bad-guess", number, guess, length, last)
            }));
        }
        match &turn.hint {
            Some(hint) => self.hinted(turn, hint)?,
            None => self.unhinted(&turn.guess)?,
        }
        self.turns += 1;
        if self.secrets.is_just(guess) {
            self.state = Claim::First;
        } else if self.record.rounds.is_some_and(|rounds| rounds.value == self.turns as i64) {
            self.state = Claim::Second;
        }
        Ok(())
    }

    fn hinted(&mut self, turn: &Turn, hint: &Placed<Vec<i64>>) -> Result<(), Fault> {
        let scoring = self.record.scoring;
        if self.secrets.narrow(scoring, turn) {
            return Ok(());
        }
        let (given, secret) = (hint.value.clone(), self.some_secret());
        let expected = answer(scoring, &secret, &turn.guess.value);
        let (number, secret, known) = (self.turns + 1, secret.iter().join(" "), self.known);
        let id = if known { "wrong-hint" } else { "impossible-hint" };
        Err(Fault::new(id, Stage::Move, hint.at, move |words| {
            let [given, expected] = [&given, &expected].map(|it| describe_hint(words, scoring, it));
            match known {
                true => say!(words, "replay.fault.wrong-hint", number, given, expected, secret),
                false => say!(words, "replay.fault.impossible-hint", count = number, given),
            }
        }))
    }

    /// With no hint, what comes next in the log tells whether the guess was taken to be right.
    fn unhinted(&mut self, guess: &Placed<Vec<i64>>) -> Result<(), Fault> {
        let (record, number) = (self.record, self.turns + 1);
        let last = number == record.turns.len();
        if last && winning_guess(record).is_some() {
            self.secrets.settle_on(&guess.value);
        } else if self.secrets.rule_out(&guess.value) && record.verbatim && !last {
            return Err(Fault::new("missing-hint", Stage::Move, guess.at, move |words| {
                say!(words, "replay.fault.missing-hint", number)
            }));
        }
        Ok(())
    }

    fn result(&mut self) -> Result<(), Fault> {
        // With no limit on record, only the log can tell when the rounds ran out.
        let unlimited = self.record.rounds.is_none() && self.state == Claim::Unfinished;
        if unlimited && self.record.result.is_some_and(|claimed| claimed.value == Claim::Second) {
            self.state = Claim::Second;
        }
        Fault::of_result(self.record, self.state).map_or(Ok(()), Err)
    }

    fn reveal(&self) -> Result<(), Fault> {
        let record = self.record;
        let Some(Placed { at, value }) = &record.revealed else { return Ok(()) };
        let (mut number, secret) = (self.turns, self.some_secret().iter().join(" "));
        let key = match revealed_secret(record) {
            _ if self.secrets.has(value) => return Ok(()),
            _ if self.secrets.count() == 1 => "replay.fault.wrong-secret",
            None => "replay.fault.bad-secret",
            Some(shown) => {
                let is_denied = |turn| !test(record.scoring, turn)(&shown);
                number = record.turns.iter().position(is_denied).map_or(number, |index| index + 1);
                "replay.fault.unfit-secret"
            }
        };
        let revealed = value.iter().join(" ");
        Err(Fault::new("wrong-secret", Stage::End, *at, move |words| {
            say!(words, key, revealed, secret, number)
        }))
    }
}
