//! The secrets are drawn as the task says.

use super::game::{Aim, Game, OFF, ON, Setup, WORD};
use super::reading::{Four, spaced};
use super::solver::is_digits;
use super::variety::{FOR_A_SECOND_SECRET, FOR_EVERY_DIGIT};
use super::{Judge, SURVEY_ROUNDS};
use crate::base::Result;
use crate::base::words::say;
use crate::games::mastermind::rules::has_repeat;
use crate::judge::console::finding::{Failure, Finding};

/// Games in which the question about duplicates gets a word. Half would show a repeat.
const WITH_A_WORD: usize = 12;

/// A game, and the secrets that it may have had. Doubt counts in the program's favour.
pub type Known = (Game, Vec<Four>);

impl Judge<'_> {
    pub(super) fn secret(&mut self) -> Result<Finding> {
        let (words, mut cases) = (self.words, 0);
        for duplicates in [OFF, ON] {
            let mut games = self.known(duplicates)?;
            if games.is_empty() {
                return self.without_secrets();
            }
            let is_beyond = |(_, secrets): &Known| !secrets.iter().copied().any(is_digits);
            let fault = match games.iter().position(is_beyond) {
                Some(index) => {
                    games.swap(0, index);
                    let secret = spaced(games[0].1[0]);
                    let got = say!(words, "console.mastermind.other-secret", secret);
                    Some(("digit-out-of-range", got))
                }
                None => self.lack_of_variety(&mut games)?,
            };
            cases += games.len();
            if let Some((diagnosis, got)) = fault {
                let failure = games[0].0.failure(say!(words, "console.mastermind.any-secret"), got);
                let finding = Finding::from(failure.diagnosed(diagnosis));
                return Ok(Finding { cases, failed: games.len(), ..finding });
            }
        }
        Ok(Finding { cases, ..Finding::default() })
    }

    pub(super) fn duplicates(&mut self) -> Result<Finding> {
        let words = self.words;
        let (off, mut on) = (self.known(OFF)?, self.known(ON)?);
        if off.is_empty() || on.is_empty() {
            return self.without_secrets();
        }
        let repeat = |game: &Game, secrets: &[Four]| {
            let secret =
                secrets.first().filter(|_| secrets.iter().all(|secret| has_repeat(secret)))?;
            let got = say!(words, "console.mastermind.other-secret", secret = spaced(*secret));
            Some(game.failure(say!(words, "console.mastermind.no-repeat"), got))
        };
        let mut finding: Finding =
            off.iter().map(|(game, secrets)| repeat(game, secrets)).collect();
        // One fixed secret shows nothing about duplicates being on, and has failed its own check.
        let fixed =
            on.len() > FOR_A_SECOND_SECRET && on.iter().all(|(_, secrets)| *secrets == on[0].1);
        let any_repeat = |seen: &[Four]| seen.iter().any(|secret| has_repeat(secret));
        let repeats = fixed || self.until(&mut on, FOR_EVERY_DIGIT, &any_repeat)?;
        finding.cases += on.len();
        if finding.failure.is_some() {
            let diagnosis = if repeats { "secret-has-repeats" } else { "duplicates-swapped" };
            return Ok(finding.diagnosed(diagnosis));
        } else if !repeats {
            let got = say!(words, "console.mastermind.never-repeat", count = on.len());
            let failure = on[0].0.failure(say!(words, "console.mastermind.some-repeat"), got);
            let failure = Some(failure.diagnosed("secret-never-repeats"));
            return Ok(Finding { failed: on.len(), failure, ..finding });
        }
        let usual = self.whole().find(|game| game.setup.rounds == SURVEY_ROUNDS);
        let usual = usual.unwrap_or(&off[0].0).setup.clone();
        let witness = self.witness()?;
        let all_sound = self.lost.iter().all(Game::is_sound);
        for _ in 0..WITH_A_WORD {
            let setup = Setup { seed: self.tempting_seed(), duplicates: WORD, ..usual.clone() };
            let game = self.play(&setup, Aim::Lose)?;
            if game.rounds.is_empty() || (all_sound && !game.is_sound()) {
                let expected = say!(words, "console.mastermind.word-is-no");
                let failure = game.failure(expected, say!(words, "console.mastermind.no-game"));
                let diagnosis = (!game.starts()).then_some("word-for-duplicates");
                finding.add(Some(failure.diagnosed(diagnosis)));
                break;
            }
            let failure = repeat(&game, &witness.possible(&game));
            finding.add(failure.map(|failure| failure.diagnosed("word-for-duplicates")));
        }
        Ok(finding)
    }

    /// The lost games with this answer about duplicates, if their secret can be told.
    fn known(&mut self, duplicates: &str) -> Result<Vec<Known>> {
        let witness = self.witness()?;
        let games = self.whole().filter(|game| game.setup.duplicates == duplicates);
        let games = games.map(|game| (game.clone(), witness.possible(game)));
        Ok(games.filter(|(_, secrets)| !secrets.is_empty()).collect())
    }

    /// Adds up to `most` games like the last of `games`, until their secrets pass `test`.
    pub(super) fn until(
        &mut self,
        games: &mut Vec<Known>,
        most: usize,
        test: &dyn Fn(&[Four]) -> bool,
    ) -> Result<bool> {
        let like = games.iter().min_by_key(|(game, _)| game.setup.rounds.abs_diff(SURVEY_ROUNDS));
        let like = like.map(|(game, _)| game.setup.clone()).unwrap_or_default();
        let (mut seen, witness) = (all_of(games), self.witness()?);
        let goal = games.len() + most;
        // Only a program that fails another check has games whose secret cannot be told.
        for _ in 0..2 * most {
            if test(&seen) || games.len() == goal {
                break;
            }
            let game = self.lose_anew(like.clone())?;
            let (secrets, stuck) = (witness.possible(&game), game.talk.is_stuck());
            seen.extend(&secrets);
            games.extend((!secrets.is_empty()).then_some((game, secrets)));
            if stuck {
                break;
            }
        }
        Ok(test(&seen))
    }

    /// Why no game gave its secret away.
    fn without_secrets(&mut self) -> Result<Finding> {
        let cause: Option<Failure> = self.hints()?.failure.or(self.reveal()?.failure);
        Ok(cause.map(Finding::from).unwrap_or_default())
    }
}

pub fn all_of(games: &[Known]) -> Vec<Four> {
    games.iter().flat_map(|(_, secrets)| secrets).copied().collect()
}
