//! Programs that play the game, but ask for it in another way than the task says.

use super::Judge;
use super::game::{Aim, Game, OFF, ON, Setup};
use super::reading::{Four, spaced};
use crate::base::Result;
use crate::base::words::say;
use crate::games::mastermind::rules::has_repeat;
use crate::judge::console::finding::Failure;
use crate::judge::console::slips::{Obliged, questions};
use crate::judge::console::talk::Live;

/// What a name, a menu, "Press Enter" or "Ready?" may take.
const ANSWERS: [&str; 4] = ["1", "y", "yes", "ja"];

/// Games in which a repeat shows, if there can be one, in all but one case out of 50,000.
const FOR_A_REPEAT: u64 = 16;

/// How the player's answers are typed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Manner {
    #[default]
    AsTheTaskSays,
    /// This stands between the digits of a guess, in place of a space.
    Between(&'static str),
    DuplicatesFirst,
}

/// Each with the scenario that it fails, and its diagnosis.
const MANNERS: [(Manner, &str, &str); 4] = [
    (Manner::Between(""), "hints", "guess-without-spaces"),
    (Manner::Between(","), "hints", "guess-with-commas"),
    (Manner::Between("\n"), "hints", "guess-digit-by-digit"),
    (Manner::DuplicatesFirst, "rounds", "duplicates-asked-first"),
];

impl Manner {
    /// Types a guess, unless the program stops asking before it is all in.
    pub fn type_guess(self, live: &mut Live, guess: Four) -> Result<bool> {
        let between = if let Self::Between(between) = self { between } else { " " };
        let text = spaced(guess).replace(' ', between);
        text.lines().try_fold(true, |_, line| live.type_line(line))
    }
}

impl Judge<'_> {
    /// Gives way to a slip, if the program has one. `seed` is for games that are not judged.
    pub(super) fn find_slip(&mut self, seed: u64) -> Result<()> {
        let plain = Manner::AsTheTaskSays;
        let first = trial(&mut self.program, seed, plain, false)?;
        let is_plain = |game: &Game| game.is_sound() || game.talk.is_stuck() || is_hinted(game);
        if is_plain(&first) || is_plain(&trial(&mut self.program, seed, plain, true)?) {
            return Ok(());
        }
        let words = self.words;
        for (manner, scenario, diagnosis) in MANNERS {
            let (works, game) = plays(&mut self.program, seed, manner)?;
            if game.talk.is_stuck() {
                return Ok(());
            } else if !works {
                continue;
            }
            let mut failure = self.unanswered(&first);
            if manner == Manner::DuplicatesFirst {
                failure.talk.truncate(0);
                let expected = say!(words, "console.mastermind.ask-rounds");
                let got = say!(words, "console.mastermind.ask-duplicates");
                failure = Failure::new(failure.talk, expected, got);
            }
            self.manner = manner;
            self.slips.push((scenario, failure.diagnosed(diagnosis)));
            return Ok(());
        }
        // "Duplicates?" and a question beside it take each other's answers, so the secrets have to
        // tell which is the extra one. If they cannot, they are wrong too.
        let (mut extra, mut may_work) = (None, true);
        for strict in [true, false] {
            if extra.is_none() && std::mem::take(&mut may_work) {
                extra =
                    self.program.find_extras(first.talk.clone(), &ANSWERS, words, |program| {
                        let (works, game) = plays(program, seed, plain)?;
                        // A question that only the task's own answers fail at is not an extra one.
                        let asked = questions(&game.talk);
                        let works = works && asked[0] != asked[1] && asked[1] != asked[2];
                        may_work |= works;
                        Ok((works && (!strict || heeds_duplicates(program, seed)?), game.talk))
                    })?;
            }
        }
        self.slips.extend(extra.map(|failure| ("rounds", failure)));
        Ok(())
    }

    /// The failure of a game that does not get past its first guess.
    pub(super) fn unanswered(&self, game: &Game) -> Failure {
        let mut game = game.clone();
        game.rounds.truncate(1);
        game.talk.truncate(game.rounds.first().map_or(usize::MAX, |round| round.typed));
        let failure = self.broken(&game);
        match game.talk.is_waiting() {
            true => Failure { got: say!(self.words, "console.mastermind.no-hint"), ..failure },
            false => failure,
        }
    }
}

fn trial(program: &mut Obliged, seed: u64, manner: Manner, long: bool) -> Result<Game> {
    let (rounds, duplicates) = if long { (6, ON) } else { (4, OFF) };
    let script = vec![[4, 5, 3, 6], [7, 2, 8, 1]];
    let setup = Setup { seed, rounds, duplicates, script, manner, ..Setup::default() };
    Game::play(program, &setup, Aim::Lose)
}

fn is_hinted(game: &Game) -> bool {
    game.rounds.len() > 1 && game.rounds[..2].iter().all(|round| game.is_news(&round.answer))
}

/// Whether guesses get hints in this manner, and more rounds make a longer game.
fn plays(program: &mut Obliged, seed: u64, manner: Manner) -> Result<(bool, Game)> {
    let short = trial(program, seed, manner, false)?;
    let works = is_hinted(&short) && {
        let long = trial(program, seed, manner, true)?;
        is_hinted(&long) && long.rounds.len() == short.rounds.len() + 2
    };
    Ok((works, short))
}

/// Whether secrets repeat a digit when that is allowed, and only then.
fn heeds_duplicates(program: &mut Obliged, seed: u64) -> Result<bool> {
    let mut repeats = |allowed: bool| -> Result<bool> {
        for seed in (0..FOR_A_REPEAT).map(|index| seed ^ index) {
            let game = trial(program, seed, Manner::default(), allowed)?;
            if game.secrets().first().is_some_and(|secret| has_repeat(secret)) {
                return Ok(true);
            }
        }
        Ok(false)
    };
    Ok(repeats(true)? && !repeats(false)?)
}
