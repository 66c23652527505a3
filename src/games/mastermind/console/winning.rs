//! Games that are won, which takes knowing the secret: from an earlier game, or from the hints.

use super::game::{Aim, Game, OFF, ON, Setup};
use super::reading::Four;
use super::witness::Witness;
use super::{Judge, VALID_ROUNDS};
use crate::base::Result;

/// The games to win: the rounds that are asked for, and the round of the winning guess.
const WINS: [(usize, usize); 8] =
    [(2, 1), (2, 2), (4, 2), (4, 4), (6, 1), (8, 5), (12, 11), (12, 12)];

/// Replays that must all show the same secret before a seed is trusted to give it again.
const REPLAYS: usize = 4;

/// Games that may be spent on one win, while the secret stays in doubt.
const ATTEMPTS: usize = 8;

impl Judge<'_> {
    pub(super) fn won_games(&mut self) -> Result<Vec<Game>> {
        if let Some(won) = &self.won {
            return Ok(won.clone());
        }
        let won = match self.recalled()? {
            Some(won) => won,
            None => self.solved()?,
        };
        Ok(self.won.insert(won).clone())
    }

    /// Wins with the secrets of lost games, if the same seed gives the same secret again.
    fn recalled(&mut self) -> Result<Option<Vec<Game>>> {
        let witness = self.witness()?;
        let (mut won, mut trusted) = (Vec::new(), false);
        for (index, (rounds, round)) in WINS.into_iter().enumerate() {
            let Some((setup, secret)) = self.known_game(witness, rounds, [ON, OFF][index % 2])?
            else {
                continue;
            };
            let game = self.play(&setup, Aim::Recall(round, secret))?;
            if !game.is_sound() && !trusted {
                for _ in 0..REPLAYS {
                    if witness.secret(&self.play(&setup, Aim::Lose)?) != Some(secret) {
                        return Ok(None);
                    }
                }
                trusted = true;
            }
            let stuck = game.talk.is_stuck();
            won.push(game);
            if stuck {
                break;
            }
        }
        Ok(Some(won))
    }

    /// A game of this kind and its secret.
    fn known_game(
        &mut self,
        witness: Witness,
        rounds: usize,
        duplicates: &str,
    ) -> Result<Option<(Setup, Four)>> {
        let fits =
            |game: &&Game| game.setup.rounds == rounds && game.setup.duplicates == duplicates;
        let Some(mut game) = self.whole().find(fits).cloned() else { return Ok(None) };
        for _ in 0..ATTEMPTS {
            if let Some(secret) = witness.secret(&game) {
                return Ok(Some((game.setup, secret)));
            } else if game.talk.is_stuck() {
                break;
            }
            game = self.lose_anew(game.setup)?;
        }
        Ok(None)
    }

    /// Wins by working the secret out from the hints: as soon as possible, and on the last round.
    fn solved(&mut self) -> Result<Vec<Game>> {
        let is_taken = |&rounds: &usize| self.whole().any(|game| game.setup.rounds == rounds);
        let (rounds, mut won) =
            (VALID_ROUNDS.into_iter().rfind(is_taken).unwrap_or_default(), Vec::new());
        for (duplicates, round) in [(ON, 1), (OFF, 1), (ON, rounds), (OFF, rounds)] {
            for _ in 0..ATTEMPTS {
                let setup = Setup { seed: self.seed(), rounds, duplicates, ..Setup::default() };
                let game = self.play(&setup, Aim::Solve(round))?;
                // A last guess that the hints left in doubt may simply have been wrong.
                if game.is_broken() || (game.won && game.suspects(usize::MAX).certain().is_some()) {
                    won.push(game);
                    break;
                }
            }
        }
        Ok(won)
    }
}
