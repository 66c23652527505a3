//! A game is lost after exactly the rounds that were asked for, and says so.

use super::Judge;
use super::game::Game;
use super::wording::Wording;
use crate::base::Result;
use crate::base::words::say;
use crate::games::record::Claim;
use crate::judge::console::finding::Finding;

/// A known mistake, and what it makes of every lost game.
type Mistake<'a> = (&'static str, &'a dyn Fn(&Game) -> bool);

impl Judge<'_> {
    pub(super) fn loss(&mut self) -> Result<Finding> {
        let finding = self.lengths();
        if finding.failure.is_some() {
            return Ok(finding);
        }
        let (won, words) = (self.won_games()?, self.words);
        let wording = Wording::new(self.phrases, &self.lost, &won);
        let failure = |game: &Game| {
            let (result, got, diagnosis) = if wording.is_swapped() {
                (Some(Claim::First), say!(words, "console.mastermind.says-win"), "result-swapped")
            } else if !wording.announces(game, Claim::Second) {
                (None, say!(words, "console.mastermind.no-own-words"), "result-not-announced")
            } else if wording.says_both(game, Claim::Second) {
                (Some(Claim::First), say!(words, "console.mastermind.says-both"), "won-and-lost")
            } else {
                return None;
            };
            let expected = say!(words, "console.mastermind.loss");
            Some(game.claiming(result, expected, got).diagnosed(diagnosis))
        };
        Ok(self.whole().map(failure).collect())
    }

    /// Whether each lost game takes as many guesses as it has rounds.
    pub(super) fn lengths(&self) -> Finding {
        let words = self.words;
        let failure = |game: &Game| {
            let (asked, taken) = (game.setup.rounds, game.rounds.len());
            let ends_after = |count| say!(words, "console.mastermind.ends-after", count);
            let (result, got) = match taken < asked {
                true => (Some(Claim::Second), ends_after(taken)),
                false => (None, say!(words, "console.mastermind.goes-on")),
            };
            (game.goes_on || taken != asked).then(|| game.claiming(result, ends_after(asked), got))
        };
        self.whole().map(failure).collect::<Finding>().diagnosed(self.wrong_length())
    }

    fn wrong_length(&self) -> Option<&'static str> {
        let longest = self.whole().map(|game| game.rounds.len()).max()?;
        let ends_after = |game: &Game, rounds| game.rounds.len() == rounds && !game.goes_on;
        let mistakes: [Mistake; 5] = [
            ("round-too-many", &|game| ends_after(game, game.setup.rounds + 1)),
            ("round-too-few", &|game| game.rounds.len() + 1 == game.setup.rounds),
            ("never-loses", &|game| game.goes_on),
            ("rounds-ignored", &|game| game.rounds.len() == longest || game.goes_on),
            ("wins-too-soon", &|game| ends_after(game, game.setup.rounds) || game.is_cut_short()),
        ];
        mistakes.into_iter().find(|(_, test)| self.whole().all(test)).map(|(id, _)| id)
    }
}
