//! Plays one game of Mastermind, with guesses that are known to miss or to win.

use std::collections::BTreeSet;

use super::game::{Aim, Game, ON, Round, Setup};
use super::reading::{Four, Readings};
use super::slips::Manner;
use super::solver::{Suspects, hint};
use super::wording::lines;
use crate::base::Result;
use crate::base::draws::Draws;
use crate::judge::console::talk::{Launch, Live, Talk};

/// Guesses past the last round, to tell one round too many from a game that never ends.
const EXTRA_ROUNDS: usize = 2;

/// The first guess is made blind, and wins once in 5,040 games at most. Such a game is played anew.
const ATTEMPTS: u64 = 4;

impl Game {
    pub fn play(program: &mut dyn Launch, setup: &Setup, aim: Aim) -> Result<Self> {
        for attempt in 1..ATTEMPTS {
            let game = Self::attempt(program, setup, aim, attempt)?;
            if matches!(aim, Aim::Recall(..)) || !game.may_be_a_fluke() {
                return Ok(game);
            }
        }
        Self::attempt(program, setup, aim, ATTEMPTS)
    }

    fn attempt(program: &mut dyn Launch, setup: &Setup, aim: Aim, attempt: u64) -> Result<Self> {
        let mut live = Live::start(program, setup.seed)?;
        let mut game = Self::open(&mut live, setup)?;
        // The program's generator starts from the seed itself.
        let mut draws = Draws::new(!setup.seed.wrapping_add(attempt));
        let recalled = if let Aim::Recall(_, secret) = aim { Some(secret) } else { None };
        let mut suspects = recalled.map_or_else(Suspects::default, Suspects::only);
        for round in 1..=setup.rounds + EXTRA_ROUNDS {
            if let Some(slip) = setup.slip.filter(|_| round == 2) {
                live.type_line(slip)?;
            }
            let winning = match aim {
                Aim::Recall(at, secret) if round == at => Some(secret),
                Aim::Solve(_) if round == setup.rounds => suspects.likeliest().first().copied(),
                Aim::Solve(at) if round >= at => suspects.certain(),
                _ => None,
            };
            let before = live.talk.typed.len();
            let scripted = winning.or(setup.script.get(round - 1).copied());
            let guess =
                scripted.unwrap_or_else(|| suspects.miss(setup.duplicates == ON, &mut draws));
            if !setup.manner.type_guess(&mut live, guess)? {
                break;
            }
            let (answer, typed) = (Readings::of(live.talk.last()), live.talk.typed.len());
            if round > setup.rounds && !game.is_news(&answer) {
                // It took the guess for something else, such as the answer to "play again?".
                return game.close(live, before);
            } else if recalled.is_none() && answer.has_hints() {
                let before = game.rounds.last().map_or(&game.opening, |last| &last.answer);
                suspects.hear(guess, &answer, before);
            }
            game.rounds.push(Round { guess, typed, answer });
            game.won = winning.is_some();
            if !game.won && round < setup.rounds {
                continue;
            }
            let revealed = || game.secrets().first().copied().filter(|_| says_more(&live.talk));
            if let Some(secret) = winning.or_else(revealed) {
                game.goes_on = game.asks_as_before(&live.talk)
                    && still_hints(&mut live, setup.manner, secret)?;
                return game.close(live, typed);
            } else if (game.reveal().is_some() && says_more(&live.talk)) || live.talk.is_silent() {
                break;
            }
            game.goes_on = round == setup.rounds + EXTRA_ROUNDS && live.talk.is_waiting();
        }
        game.close(live, usize::MAX)
    }

    /// Answers the questions that come before the first guess.
    fn open(live: &mut Live, setup: &Setup) -> Result<Self> {
        let mut lines = setup.refused.clone();
        lines.extend([setup.rounds.to_string(), setup.duplicates.into()]);
        if setup.manner == Manner::DuplicatesFirst {
            lines.rotate_right(1);
        }
        for line in &lines {
            live.type_line(line)?;
        }
        let (setup, talk) = (setup.clone(), live.talk.clone());
        let opening = Readings::of(&talk.said.join("\n"));
        Ok(Self { setup, talk, opening, rounds: Vec::new(), won: false, goes_on: false })
    }

    /// The game with its dialogue, of which only `lines` typed lines count.
    fn close(self, live: Live, lines: usize) -> Result<Self> {
        let mut game = Self { talk: live.close()?, ..self };
        if game.talk.is_held() {
            let all = Readings::of(game.talk.last());
            game.rounds.iter_mut().for_each(|round| round.answer = all.clone());
            return Ok(game);
        }
        game.talk.truncate(lines);
        // A program that starts over after an early end takes our next guesses for other answers.
        let ends_here = |&index: &usize| {
            game.reveal_in(index).is_some() && !game.is_news(&game.rounds[index + 1].answer)
        };
        if !game.is_sound()
            && let Some(index) = (0..game.rounds.len().saturating_sub(1)).find(ends_here)
        {
            game.end_at(index);
            (game.won, game.goes_on) = (false, false);
        }
        Ok(game)
    }

    /// Whether the last question looks like the one for a guess, as far as that can be told.
    fn asks_as_before(&self, talk: &Talk) -> bool {
        let question = |text: &String| lines(text).pop();
        let first = self.setup.refused.len() + 2;
        let asked: BTreeSet<_> = talk.said[first..talk.typed.len()].iter().map(question).collect();
        !talk.is_silent() && (asked.contains(&None) || asked.contains(&lines(talk.last()).pop()))
    }

    fn may_be_a_fluke(&self) -> bool {
        let blind = if self.talk.is_held() { self.rounds.len() } else { 1 };
        !self.is_sound()
            && self.rounds.iter().take(blind).any(|round| round.answer.has(round.guess))
    }
}

/// Whether the last output has a line that the game has not had before, as a result would be.
fn says_more(talk: &Talk) -> bool {
    let earlier: Vec<_> =
        talk.said[..talk.typed.len()].iter().flat_map(|text| lines(text)).collect();
    lines(talk.last()).iter().any(|line| !earlier.contains(line))
}

/// Whether two more guesses get the hints of `secret`, which no new game would give.
fn still_hints(live: &mut Live, manner: Manner, secret: Four) -> Result<bool> {
    for place in [0, 3] {
        let mut guess = secret;
        guess[place] = (0..10).find(|digit| !secret.contains(digit)).unwrap_or_default();
        if !manner.type_guess(live, guess)?
            || !Readings::of(live.talk.last()).has(hint(secret, guess))
        {
            return Ok(false);
        }
    }
    Ok(true)
}
