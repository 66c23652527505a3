//! The right guess wins at once, in any round, and gets no hint.

use super::Judge;
use super::game::Game;
use super::reading::Fit;
use super::spaced;
use super::wording::Wording;
use crate::base::Result;
use crate::base::words::say;
use crate::games::record::Claim;
use crate::judge::console::finding::{Failure, Finding};

impl Judge<'_> {
    pub(super) fn win(&mut self) -> Result<Finding> {
        let won = self.won_games()?;
        let wording = Wording::new(self.phrases, &self.lost, &won);
        let mut finding: Finding =
            won.iter().map(|game| self.win_failure(game, &wording)).collect();
        let mut early = won.iter().filter(|game| game.rounds.len() < game.setup.rounds);
        if let Some(failure) = &mut finding.failure
            && failure.diagnosis == Some("result-not-announced")
            && early.all(|game| self.win_failure(game, &wording).is_none())
        {
            failure.diagnosis = Some("last-round-win-lost");
        }
        // Where the right guess could not be made, it is another mistake that stands in the way.
        let changing =
            self.hints()?.failure.filter(|failure| failure.diagnosis == Some("secret-changes"));
        let cause = if won.is_empty() || won.iter().any(|game| !game.won && !game.is_broken()) {
            self.lengths().failure.or(self.hints()?.failure).or(self.reveal()?.failure)
        } else {
            changing.filter(|_| finding.failure.is_some())
        };
        Ok(cause.map_or(finding, Finding::from))
    }

    fn win_failure(&self, game: &Game, wording: &Wording) -> Option<Failure> {
        let words = self.words;
        let Some(last) = game.rounds.last().filter(|_| game.won && !game.is_broken()) else {
            return Some(self.broken(game));
        };
        let earlier = game.missed().iter().map(|round| &round.answer).chain([&game.opening]);
        let zeros_before = earlier.map(|answer| answer.listed([0; 4])).max().unwrap_or(0);
        let zeros =
            last.answer.get([0; 4]).filter(|_| !game.talk.is_held() && last.guess != [0; 4]);
        let (result, got, diagnosis) = if game.goes_on
            || (game.talk.is_waiting() && wording.closing(game).is_empty())
        {
            (Some(Claim::Unfinished), say!(words, "console.mastermind.goes-on"), "win-does-not-end")
        } else if wording.is_swapped() || wording.has_a_loss(game) {
            let id = if wording.is_swapped() { "result-swapped" } else { "result-not-announced" };
            (Some(Claim::Second), say!(words, "console.mastermind.says-loss"), id)
        } else if !wording.announces(game, Claim::First) {
            (None, say!(words, "console.mastermind.no-own-words"), "result-not-announced")
        } else if wording.says_both(game, Claim::First) {
            (Some(Claim::Second), say!(words, "console.mastermind.says-both"), "won-and-lost")
        } else if zeros.is_some_and(|seen| match seen.fit {
            Fit::Exact => seen.times > zeros_before,
            // Zeros that stand apart are a hint only where hints do, and where no loss has them.
            fit => self.whole().all(|lost| {
                !lost.opening.has([0; 4])
                    && lost.rounds.iter().all(|round| !round.answer.has([0; 4]))
                    && lost.rounds[0].answer.hints().map(|(_, seen)| seen.fit).max() == Some(fit)
            }),
        }) {
            let got = say!(words, "console.mastermind.other-hint", hint = spaced([0; 4]));
            (Some(Claim::First), got, "hint-after-win")
        } else {
            return None;
        };
        let expected = say!(words, "console.mastermind.win", guess = spaced(last.guess));
        Some(game.claiming(result, expected, got).diagnosed(diagnosis))
    }
}
