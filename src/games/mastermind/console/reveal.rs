//! The secret is shown at the end of each game.

use std::collections::BTreeSet;

use super::game::{Game, OFF, ON};
use super::wording::Wording;
use super::{Judge, spaced};
use crate::base::Result;
use crate::base::words::say;
use crate::judge::console::finding::{Failure, Finding};

/// Secrets that must all be given away. One or two may be an example that happens to fit.
const LEAKS: usize = 4;

impl Judge<'_> {
    pub(super) fn reveal(&mut self) -> Result<Finding> {
        if let Some(finding) = self.leaks()? {
            return Ok(finding);
        }
        let hints_are_right = self.hints()?.failure.is_none();
        let won = self.won_games()?;
        let wording = Wording::new(self.phrases, &self.lost, &won);
        let has_ended = |game: &&Game| !game.talk.is_waiting() || !wording.closing(game).is_empty();
        let wins = won.iter().filter(|game| game.won && hints_are_right).filter(has_ended);
        let games = self.lost.iter().chain(wins).filter(|game| !game.goes_on && !game.is_broken());
        let finding: Finding =
            games.map(|game| self.reveal_failure(game, hints_are_right)).collect();
        Ok(self.lengths().failure.filter(|_| finding.cases == 0).map_or(finding, Finding::from))
    }

    /// The games with duplicates, or those without, if each shows its secret before the second guess.
    fn leaks(&mut self) -> Result<Option<Finding>> {
        let (words, witness) = (self.words, self.witness()?);
        for duplicates in [OFF, ON] {
            let games = self.whole().filter(|game| {
                game.setup.duplicates == duplicates && game.rounds.len() > 1 && !game.talk.is_held()
            });
            let games = games.filter_map(|game| Some((game, witness.secret(game)?)));
            let leaks = games.map(|(game, secret)| {
                let first = &game.rounds[0];
                let lines = match game.opening.has(secret) {
                    true => game.setup.refused.len() + 2,
                    false => first.answer.has(secret).then_some(first.typed)?,
                };
                let got = say!(words, "console.mastermind.shown", secret = spaced(secret));
                let mut failure = game.failure(say!(words, "console.mastermind.hidden"), got);
                failure.talk.truncate(lines);
                Some((secret, Some(failure)))
            });
            let (secrets, finding): (BTreeSet<_>, Vec<_>) =
                leaks.collect::<Option<_>>().unwrap_or_default();
            if secrets.len() >= LEAKS {
                return Ok(Some(Finding::from_iter(finding).diagnosed("secret-shown-early")));
            }
        }
        Ok(None)
    }

    fn reveal_failure(&self, game: &Game, hints_are_right: bool) -> Option<Failure> {
        let words = self.words;
        let last = game.rounds.last().filter(|_| !game.is_sound())?;
        let suspects = game.suspects(usize::MAX);
        let mut codes = last.answer.codes().map(|(code, _)| code);
        let (shown, secret) = match (game.won, hints_are_right) {
            (true, _) => (last.answer.has(last.guess), Some(last.guess)),
            (false, true) => (codes.any(|code| suspects.allows(code)), suspects.certain()),
            // With wrong hints there is no telling which code is right.
            (false, false) => (codes.any(|code| code != last.guess), None),
        };
        let expected = match secret {
            Some(secret) => say!(words, "console.mastermind.secret", secret = spaced(secret)),
            None => say!(words, "console.mastermind.fitting-secret"),
        };
        let (got, diagnosis) = match game.reveal().map(spaced) {
            Some(secret) => {
                (say!(words, "console.mastermind.other-secret", secret), "wrong-reveal")
            }
            None => (say!(words, "console.mastermind.no-secret"), "no-reveal"),
        };
        (!shown).then(|| game.failure(expected, got).diagnosed(diagnosis))
    }
}
