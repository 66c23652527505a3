//! A guess that is not four digits is asked again, and costs no round.

use super::Judge;
use super::game::{Aim, Setup};
use super::reading::{Fit, Readings, Seen};
use super::slips::Manner;
use crate::base::Result;
use crate::base::words::say;
use crate::judge::console::finding::Finding;

impl Judge<'_> {
    pub(super) fn bad_guess(&mut self, line: &'static str) -> Result<Finding> {
        let words = self.words;
        // A program that cannot read a good guess earns nothing for what it does with a bad one.
        if let (Manner::Between(_), [(_, slip)]) = (self.manner, &self.slips[..]) {
            return Ok(slip.clone().into());
        }
        let Some(usual) = self.whole().find(|game| game.rounds.len() > 1).cloned() else {
            return Ok(self.lengths());
        };
        let mut game = self.play(&Setup { slip: Some(line), ..usual.setup.clone() }, Aim::Lose)?;
        let Some(index) = game.talk.typed.iter().position(|typed| typed == line) else {
            return Ok(self.loss()?.failure.unwrap_or_else(|| self.broken(&game)).into());
        };
        if self.goes_like(&game, &usual) {
            return Ok([None].into_iter().collect());
        }
        let answer = Readings::of(&game.talk.said[index + 1]);
        let is_reveal =
            |(code, seen): (_, Seen)| seen.fit == Fit::Exact && usual.secrets().contains(&code);
        let is_last = game.talk.typed.len() == index + 1;
        let (got, diagnosis) = if is_last && game.talk.stop().is_some() {
            (String::new(), (!game.talk.is_stuck()).then_some("bad-guess-crashes"))
        } else if game.is_news(&answer) && !game.talk.is_held() {
            game.talk.truncate(index + 1);
            (say!(words, "console.mastermind.hinted"), Some("bad-guess-accepted"))
        } else if answer.codes().any(is_reveal) {
            game.talk.truncate(index + 1);
            (say!(words, "console.mastermind.round-lost"), Some("bad-guess-costs-round"))
        } else {
            (say!(words, "console.mastermind.upset"), None)
        };
        let expected = say!(words, "console.mastermind.refuse-guess", guess = line);
        Ok(game.failure(expected, got).diagnosed(diagnosis).into())
    }
}
