//! What is not valid is asked again, and changes nothing.
//!
//! A refusal is never read from its wording. The same game is played with and without the line
//! that must be refused, and has to go the same way.

use super::game::{Aim, Game, ON, Setup, WORD};
use super::reading::Readings;
use super::{Judge, VALID_ROUNDS};
use crate::base::Result;
use crate::base::words::say;
use crate::judge::console::finding::{Failure, Finding};
use crate::judge::console::talk::Live;

const INVALID_ROUNDS: [&str; 12] =
    ["3", "0", "14", WORD, "1", "5", "7", "9", "11", "13", "-2", "100"];

impl Judge<'_> {
    /// Keeps the games of a valid number that the program refuses from failing every other check.
    pub(super) fn set_aside_turned_down(&mut self) -> Result<()> {
        let Some(usual) = self.whole().find(|game| game.starts() && !game.goes_on).cloned() else {
            return Ok(());
        };
        for rounds in VALID_ROUNDS {
            let has_rounds = |game: &Game| game.setup.rounds == rounds;
            let is_dead = |game: &Game| !game.starts() && !game.is_sound();
            if self.lost.iter().any(has_rounds)
                && self.lost.iter().filter(|game| has_rounds(game)).all(is_dead)
                && self.upset_by(&usual, &[&rounds.to_string()])?.is_none()
            {
                self.turned_down.extend(self.lost.extract_if(.., |game| has_rounds(game)));
            }
        }
        Ok(())
    }

    pub(super) fn rounds(&mut self) -> Result<Finding> {
        let words = self.words;
        let turned_down = |rounds| {
            let mut talk =
                self.turned_down.iter().find(|it| it.setup.rounds == rounds)?.talk.clone();
            talk.truncate(1);
            let expected = say!(words, "console.mastermind.accept", rounds);
            let got = say!(words, "console.mastermind.asked-again");
            Some(Failure::new(talk, expected, got).diagnosed("refuses-valid-rounds"))
        };
        let mut finding: Finding = VALID_ROUNDS.into_iter().map(turned_down).collect();
        // Two lengths, since a program may turn an invalid number into one of them.
        let mut usual: Vec<Game> =
            self.whole().filter(|game| game.setup.duplicates == ON).take(2).cloned().collect();
        usual.extend(self.whole().take(usize::from(usual.is_empty())).cloned().collect::<Vec<_>>());
        let mut together = None;
        for game in &usual {
            if let Some(failed) = self.upset_by(game, &INVALID_ROUNDS)? {
                together = Some((game, failed));
                break;
            }
        }
        let Some((usual, together)) = together else {
            finding.cases += INVALID_ROUNDS.len();
            return Ok(finding);
        };
        let before = finding.failed;
        for (index, line) in INVALID_ROUNDS.into_iter().enumerate() {
            let failed = self.upset_by(usual, &[line])?;
            let stuck = failed.as_ref().is_some_and(|game| game.talk.is_stuck());
            finding.add(failed.map(|game| self.not_refused(&game, line)).transpose()?);
            if stuck {
                finding.not_run = INVALID_ROUNDS.len() - index - 1;
                finding.cases += finding.not_run;
                break;
            }
        }
        if finding.failed == before {
            let twice = self.upset_by(usual, &INVALID_ROUNDS[..2])?;
            let diagnosis = twice.is_some().then_some("asks-rounds-once-more");
            let expected = say!(words, "console.mastermind.ask-until-valid");
            let (talk, got) =
                (twice.unwrap_or(together).talk, say!(words, "console.mastermind.no-game"));
            finding.add(Some(Failure::new(talk, expected, got).diagnosed(diagnosis)));
        }
        Ok(finding)
    }

    /// The game that `usual` becomes with `lines` typed first, if it goes differently.
    fn upset_by(&mut self, usual: &Game, lines: &[&str]) -> Result<Option<Game>> {
        let refused = lines.iter().map(|&line| line.to_owned()).collect();
        let game = self.play(&Setup { refused, ..usual.setup.clone() }, Aim::Lose)?;
        Ok((!self.goes_like(&game, usual)).then_some(game))
    }

    pub(super) fn goes_like(&self, game: &Game, usual: &Game) -> bool {
        let hinted =
            |game: &Game| Vec::from_iter(game.rounds.iter().map(|it| game.is_news(&it.answer)));
        let same_course = game.goes_on == usual.goes_on && hinted(game) == hinted(usual);
        let mut as_long = self.whole().filter(|other| other.setup.rounds == usual.setup.rounds);
        let is_usually_sound =
            as_long.all(Game::is_sound) && self.whole().all(|other| !other.secrets().is_empty());
        game.is_sound() || (!is_usually_sound && !game.is_broken() && same_course)
    }

    /// The shortest dialogue that shows what the program does with `line` for its rounds.
    fn not_refused(&mut self, game: &Game, line: &str) -> Result<Failure> {
        let words = self.words;
        let expected = say!(words, "console.mastermind.refuse", rounds = line);
        if game.talk.typed.len() == 1 {
            let diagnosis = match line == WORD && game.talk.stop().is_some() {
                true => Some("word-for-rounds"),
                false => game.talk.stop().is_none().then_some("quits-on-invalid-rounds"),
            };
            return Ok(Failure::new(game.talk.clone(), expected, say!(words, "console.ended"))
                .diagnosed(diagnosis));
        }
        let mut live = Live::start(&mut self.program, game.setup.seed)?;
        for line in [line, ON] {
            live.type_line(line)?;
        }
        self.manner.type_guess(&mut live, [4, 5, 3, 6])?;
        let talk = live.close()?;
        let hinted = talk.typed.len() > 2 && game.is_news(&Readings::of(talk.last()));
        // With no rounds to play, the game is lost as soon as it starts.
        let number: Option<i64> = line.parse().ok();
        let over = number.is_some_and(|number| number <= 0) && talk.typed.len() == 2;
        Ok(if talk.stop().is_none() && (hinted || over) {
            let diagnosis = match number {
                Some(2..=12) => "allows-odd-rounds",
                Some(_) => "allows-rounds-out-of-range",
                None => "word-for-rounds",
            };
            Failure::new(talk, expected, say!(words, "console.mastermind.starts"))
                .diagnosed(diagnosis)
        } else {
            Failure::new(game.talk.clone(), expected, say!(words, "console.mastermind.no-game"))
        })
    }
}
