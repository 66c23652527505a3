//! Judges a console Mastermind program by playing it.
//!
//! A set of lost games is played first, and most scenarios are different questions about those
//! same games. Each looks only at its own part of them, so that one mistake fails one check.

mod bad_guesses;
mod doubt;
mod game;
mod hints;
mod loss;
mod play;
mod reading;
mod refusals;
mod reveal;
mod secrets;
mod slips;
mod solver;
mod variety;
mod win;
mod winning;
mod witness;
mod wording;

use self::game::{Aim, Game, OFF, ON, Setup};
use self::reading::spaced;
use self::slips::Manner;
use crate::base::Result;
use crate::base::draws::Draws;
use crate::base::words::{Words, say};
use crate::games::game::Console;
use crate::games::mastermind::rules::{Codes, has_repeat};
use crate::judge::Context;
use crate::judge::console::Findings;
use crate::judge::console::finding::{Failure, Finding};
use crate::judge::console::launch::Launcher;
use crate::judge::console::slips::{Obliged, charge};
use crate::judge::console::talk::Launch;
use crate::judge::settings::choose;
use crate::spec::console::Phrases;

const VALID_ROUNDS: [usize; 6] = [2, 4, 6, 8, 10, 12];

/// Further lost games without duplicates, in which a rare repeat or a rare wrong hint can show.
const MORE_GAMES: usize = 28;

/// Rounds that are enough for the hints to leave little doubt about the secret.
const SURVEY_ROUNDS: usize = 6;

type Scenario = fn(&mut Judge) -> Result<Finding>;

/// What a check's `play` can ask for.
const SCENARIOS: &[(&str, Scenario)] = &[
    ("rounds", |judge| judge.rounds()),
    ("hints", |judge| judge.hints()),
    ("win", |judge| judge.win()),
    ("loss", |judge| judge.loss()),
    ("reveal", |judge| judge.reveal()),
    ("secret", |judge| judge.secret()),
    ("duplicates", |judge| judge.duplicates()),
    ("short-guess", |judge| judge.bad_guess("3 5 7")),
    ("long-guess", |judge| judge.bad_guess("3 5 7 2 8")),
    ("non-numeric-guess", |judge| judge.bad_guess("3 5 x 2")),
];

pub const CONSOLE: Console =
    Console { scenarios: || SCENARIOS.iter().map(|(name, _)| *name).collect(), judge };

/// Plays each of the `wanted` scenarios with the student's program.
fn judge(context: &Context, student: &mut Launcher, wanted: &[&str]) -> Result<Findings> {
    let mut judge = Judge::new(student, context)?;
    let each = charge(wanted, &judge.slips.clone(), |place, name| {
        let scenario = choose(name, SCENARIOS, "there is no scenario")?;
        let finding =
            judge.obstacle().map_or_else(|| scenario(&mut judge), |why| Ok(why.into()))?;
        judge.program.finished(place, finding.failure.is_none());
        Ok(finding)
    })?;
    let own = judge.has_own_secrets().then(|| say!(judge.words, "console.mastermind.own-secrets"));
    Ok(Findings { each, notes: own.into_iter().collect() })
}

struct Judge<'a> {
    program: Obliged<'a>,
    manner: Manner,
    /// Each with the name of the scenario that it fails.
    slips: Vec<(&'static str, Failure)>,
    words: &'a Words,
    phrases: &'a Phrases,
    seeds: Draws,
    lost: Vec<Game>,
    /// Games in which a valid number of rounds was asked again.
    turned_down: Vec<Game>,
    won: Option<Vec<Game>>,
    wrong_hints: Option<Finding>,
}

impl<'a> Judge<'a> {
    fn new(program: &'a mut dyn Launch, context: &'a Context) -> Result<Self> {
        let (words, phrases, seed) = (&context.words, &context.exercise.spec.phrases, context.seed);
        let mut judge = Self {
            program: Obliged::new(program),
            manner: Manner::default(),
            slips: Vec::new(),
            words,
            phrases,
            seeds: Draws::new(seed),
            lost: Vec::new(),
            turned_down: Vec::new(),
            won: None,
            wrong_hints: None,
        };
        let every = VALID_ROUNDS.into_iter().flat_map(|rounds| [(rounds, ON), (rounds, OFF)]);
        let kinds = every.chain([(SURVEY_ROUNDS, OFF); MORE_GAMES]);
        for (index, (rounds, duplicates)) in kinds.enumerate() {
            let seed =
                if index >= 12 && index % 2 == 0 { judge.tempting_seed() } else { judge.seed() };
            let setup = Setup { seed, rounds, duplicates, ..Setup::default() };
            let mut game = judge.play(&setup, Aim::Lose)?;
            if index == 0 && !game.is_sound() && !game.talk.is_stuck() {
                judge.find_slip(seed)?;
                game = judge.play(&setup, Aim::Lose)?;
            }
            let stuck = game.talk.is_stuck();
            judge.lost.push(game);
            if stuck {
                break;
            }
        }
        judge.set_aside_turned_down()?;
        Ok(judge)
    }

    /// Why no scenario has an answer, if a limit was reached or no game was played to its end.
    fn obstacle(&self) -> Option<Failure> {
        let stuck = self.lost.iter().find(|game| game.talk.is_stuck());
        let all_broken = self.lost.first().filter(|_| self.whole().next().is_none());
        let never_starts =
            || self.whole().all(Game::never_starts).then(|| self.unanswered(&self.lost[0]));
        stuck.or(all_broken).map(|game| self.broken(game)).or_else(never_starts)
    }

    /// Whether the program made its own secrets, and not those of the engine for the same seeds.
    pub fn has_own_secrets(&self) -> bool {
        self.lost.iter().filter(|game| game.is_sound()).any(|game| {
            let ours = Codes::digits(game.setup.duplicates == ON).secret(game.setup.seed);
            !game.secrets().iter().any(|secret| Some(secret.map(i8::unsigned_abs).to_vec()) == ours)
        })
    }

    fn play(&mut self, setup: &Setup, aim: Aim) -> Result<Game> {
        Game::play(&mut self.program, &Setup { manner: self.manner, ..setup.clone() }, aim)
    }

    /// A lost game like `setup`, with a new seed.
    fn lose_anew(&mut self, setup: Setup) -> Result<Game> {
        let seed = self.seed();
        self.play(&Setup { seed, ..setup }, Aim::Lose)
    }

    fn seed(&mut self) -> u64 {
        u64::from(self.seeds.word()) << 32 | u64::from(self.seeds.word())
    }

    /// A seed whose first four digits hold a repeat, which the program has to draw again.
    fn tempting_seed(&mut self) -> u64 {
        let tempts =
            |&seed: &u64| Codes::digits(true).secret(seed).is_some_and(|it| has_repeat(&it));
        std::iter::repeat_with(|| self.seed()).find(tempts).unwrap_or_default()
    }

    /// The lost games that took a guess and did not crash.
    fn whole(&self) -> impl Iterator<Item = &Game> {
        self.lost.iter().filter(|game| !game.is_broken())
    }

    /// The failure of a game that crashed, or that ended before its first guess.
    fn broken(&self, game: &Game) -> Failure {
        let words = self.words;
        let answered = game.talk.typed.len().saturating_sub(game.setup.refused.len());
        let expected = match (answered, game.rounds.last()) {
            (_, Some(last)) => say!(words, "console.mastermind.answer", guess = spaced(last.guess)),
            (0, None) => say!(words, "console.mastermind.ask-rounds"),
            (1, None) => say!(words, "console.mastermind.ask-duplicates"),
            _ => say!(words, "console.mastermind.ask-guess"),
        };
        let silent = game.talk.typed.is_empty() && game.talk.stop().is_none();
        game.failure(expected, say!(words, "console.ended"))
            .diagnosed(silent.then_some("asks-nothing"))
    }
}
