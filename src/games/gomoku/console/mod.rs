//! Judges a console Gomoku program by playing whole games.
//!
//! The board is never parsed and no word is assumed. What counts is after which move a game ends:
//! the program exits, or says what it says in no ordinary turn.

mod board;
mod draw;
mod faults;
mod games;
mod lines;
mod played;
mod refusals;
mod results;
mod slips;
mod turns;
mod ways;

use itertools::Itertools;

use self::games::Script;
use self::played::{Lines, Played, Step, Style, learn_style, wordings};
use crate::base::Result;
use crate::base::boards::{Mark, Point};
use crate::base::words::{Words, say};
use crate::games::game::Console;
use crate::judge::Context;
use crate::judge::console::Findings;
use crate::judge::console::finding::{Failure, Finding};
use crate::judge::console::launch::Launcher;
use crate::judge::console::slips::{Obliged, charge};
use crate::judge::console::talk::Launch;
use crate::judge::settings::choose;
use crate::spec::console::Phrases;

type Scenario = fn(&mut Judge) -> Result<Finding>;

/// What a check's `play` can ask for.
const SCENARIOS: &[(&str, Scenario)] = &[
    ("board", |judge| judge.board()),
    ("fives", |judge| judge.fives()),
    ("near-misses", |judge| judge.near_misses()),
    ("winner", |judge| judge.winner()),
    ("refusals", |judge| judge.refusals()),
    ("draw", |judge| judge.draw()),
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
    Ok(Findings { each, notes: Vec::new() })
}

struct Judge<'a> {
    program: Obliged<'a>,
    words: &'a Words,
    phrases: &'a Phrases,
    seed: u64,
    style: Style,
    /// A game in which nothing happens, and what is said in it.
    quiet: Played,
    ordinary: Lines,
    plain_wins: Vec<Played>,
    /// What a program that does not exit says when a player has won.
    closing: Lines,
    /// Each with the name of the scenario that it fails.
    slips: Vec<(&'static str, Failure)>,
    /// The number that the program gives the first row and column.
    base: i32,
    /// The players whose wins it sees a move late.
    late: Vec<Mark>,
    /// A cell of each edge on which it refuses moves.
    refused: Vec<Point>,
    /// Why no check can be played, if its board is too small.
    too_small: Option<Failure>,
}

impl<'a> Judge<'a> {
    fn new(program: &'a mut dyn Launch, context: &'a Context) -> Result<Self> {
        let (words, phrases, seed) = (&context.words, &context.exercise.spec.phrases, context.seed);
        let (style, quiet) = learn_style(program, seed)?;
        let mut judge = Self {
            program: Obliged::new(program),
            words,
            phrases,
            seed,
            style,
            quiet,
            ordinary: Lines::new(),
            plain_wins: Vec::new(),
            closing: Lines::new(),
            slips: Vec::new(),
            base: 0,
            late: Vec::new(),
            refused: Vec::new(),
            too_small: None,
        };
        if judge.find_extras()? {
            (judge.style, judge.quiet) = learn_style(&mut judge.program, seed)?;
        }
        if !judge.quiet.talk.is_held() {
            judge.ordinary = wordings(&judge.quiet.talk.said.join("\n"));
        }
        if judge.is_playable() {
            judge.learn_wins()?;
            if !judge.plain_wins.iter().any(|played| played.talk.is_stuck()) {
                judge.find_late_wins()?;
                judge.find_base()?;
                judge.find_refused_edges()?;
            }
        }
        if !judge.quiet.talk.is_stuck() && !judge.quiet.talk.typed.is_empty() {
            judge.too_small = judge.find_small_board()?;
        }
        Ok(judge)
    }

    /// Why no scenario can be played, if that is so.
    fn obstacle(&self) -> Option<Failure> {
        if self.too_small.is_some() || self.is_playable() {
            return self.too_small.clone();
        }
        let silent = self.quiet.talk.typed.is_empty() && self.quiet.talk.stop().is_none();
        let expected = say!(self.words, "console.gomoku.goes-on");
        let failure = self.quiet.failure(expected, say!(self.words, "console.ended"));
        Some(failure.diagnosed(silent.then_some("asks-nothing")))
    }

    /// Whether it gets through the first few moves of a game in which nothing happens.
    fn is_playable(&self) -> bool {
        self.quiet.ends.len() > 4 && !self.quiet.talk.is_stuck()
    }

    fn play(&mut self, script: &Script) -> Result<Played> {
        self.play_steps(script, &self.steps(&script.moves))
    }

    fn steps(&self, moves: &[Point]) -> Vec<Step> {
        self.style.steps(moves, self.base)
    }

    /// Types `steps` for `script`. The move that a late win takes counts as part of the last step.
    fn play_steps(&mut self, script: &Script, steps: &[Step]) -> Result<Played> {
        let is_late =
            self.late.contains(&script.mover()) && script.game(usize::MAX).winner().is_some();
        let spare = self.steps(games::far_from(&script.moves).filter(|_| is_late).as_slice());
        let all = [steps, &spare].concat();
        let mut played = Played::new(&mut self.program, self.seed, script, &all)?;
        if is_late && played.ends.len() >= steps.len() {
            played.ends.splice(steps.len() - 1.., [played.talk.typed.len()]);
        }
        Ok(played)
    }

    /// A game that the program gets right.
    fn won_script(&self) -> Option<Script> {
        let is_won = |game: &&Played| self.is_won_in_time(game, game.script.moves.len());
        Some(self.plain_wins.iter().find(is_won)?.script.clone())
    }

    /// What `text` says that no ordinary turn does.
    fn news(&self, text: &str) -> Lines {
        &wordings(text) - &self.ordinary
    }

    /// Plays the plain wins, to learn how a game ends.
    fn learn_wins(&mut self) -> Result<()> {
        self.plain_wins =
            games::plain_wins().iter().map(|script| self.play(script)).try_collect()?;
        self.closing.clear();
        let earlier = self.plain_wins.iter().flat_map(|played| played.replies().rev().skip(1));
        let earlier: Lines = earlier.flat_map(wordings).collect();
        let last = |index: usize| &self.news(self.plain_wins[index].talk.last()) - &earlier;
        if self.plain_wins.iter().all(|played| played.talk.is_waiting() && !played.talk.is_held()) {
            self.closing = &(&last(0) & &last(2)) | &(&last(1) & &last(3));
        }
        Ok(())
    }

    /// The number of steps after which the game is over. Where it is `due`, anything will do
    /// that was not said before, since a program may choose its congratulations at random.
    fn end_of(&self, played: &Played, due: Option<usize>) -> Option<usize> {
        let exits = self.plain_wins.iter().any(|played| played.talk.has_ended());
        let closes = |(index, reply): &(usize, &str)| {
            let news = if exits || played.talk.is_held() { Lines::new() } else { self.news(reply) };
            let earlier = || played.replies().take(*index).flat_map(wordings).collect();
            !news.is_disjoint(&self.closing)
                || (due == Some(index + 1) && !news.is_empty() && !news.is_subset(&earlier()))
        };
        let announced = played.replies().enumerate().find(closes).map(|(index, _)| index + 1);
        announced.or(played.talk.has_ended().then_some(played.ends.len()))
    }
}
