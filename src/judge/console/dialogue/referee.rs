//! The instructor's functions in `judge.py`: `accept` rules on an output, and `player` holds the
//! conversation itself.
//!
//! A runner has one program at a time, so a player and a program take turns: each is run again
//! from its start with the game so far.

use super::case::Case;
use super::chance;
use super::conversation::{self, Conversation};
use super::lines::printed;
use crate::base::words::say;
use crate::base::{Result, Value, plain};
use crate::judge::console::finding::{Failure, Finding};
use crate::judge::console::launch::Launcher;
use crate::judge::console::talk::{Talk, last_line};
use crate::judge::context::Context;
use crate::judge::instructor::Instructor;
use crate::judge::program::console::{SPREAD, State};
use crate::spec::Check;

const GAMES: usize = 12;
/// The most lines that a player may type in one game.
const MOST_LINES: usize = 200;

/// Whether the check's `accept` takes what the program has printed, without prompts, for right.
pub fn accepts(mut judge: Instructor, case: &Case, held: &Conversation) -> Result<bool> {
    if held.talk.stop().is_some() {
        return Ok(false);
    }
    let lines = printed(&held.said).into_iter().filter(|line| !line.is_open).map(|line| line.text);
    let output = Value::Str(lines.collect::<Vec<_>>().join("\n"));
    let arguments =
        vec![judge.check.accept().into(), texts(&case.typed), output, texts(&case.args)];
    let ruling = judge.ask("accept", |own, host| own.referee(host, "accept", arguments))?;
    Ok(ruling == Value::Bool(true))
}

/// Lets the check's `player` play its games against a program.
pub fn play(context: &Context, student: &mut Launcher, check: &Check) -> Result<Finding> {
    let count = check.dialogue().and_then(|keys| keys.samples).unwrap_or(GAMES);
    let run = |student: &mut Launcher, game: usize, lines: &[String]| -> Result<Talk> {
        // The games take the lowest and the highest first draws in turn, and work inwards.
        let (round, place) = (game as u64 / SPREAD, game as u64 % SPREAD);
        let place = if place % 2 == 0 { place } else { SPREAD - place };
        let seed = chance::seed(context.seed, round * SPREAD + place);
        Ok(conversation::start(student, &Case { seed: Some(seed), ..Case::default() }, lines)?.talk)
    };
    let (mut finding, words) = (Finding::default(), &context.words);
    let mut games = vec![(0, run(student, 0, &[])?)];
    for game in 1..count {
        if !games[0].1.is_stuck() {
            games.push((game, run(student, game, &[])?));
        }
    }
    while !games.is_empty() {
        for (_, talk) in games.extract_if(.., |(_, talk)| talk.stop().is_some()) {
            let expected = say!(words, "console.dialogue.plays-on");
            finding.add(Some(Failure::new(talk, expected, String::new())));
        }
        let numbers = games.iter().map(|(game, _)| *game).collect();
        let known = games.iter().map(|(_, talk)| match talk.state {
            State::Ended(status) => {
                Value::Tuple(vec![texts(&talk.said), Value::Int(status.into())])
            }
            _ => Value::Tuple(vec![texts(&talk.said), Value::None]),
        });
        let arguments = vec![check.player().into(), numbers, known.collect()];
        let moves = Instructor { context, check, runner: student.runner }
            .ask("player", |own, host| own.referee(host, "next_moves", arguments))?;
        let moves = moves.sequence().unwrap_or_default();
        for ((game, talk), step) in std::mem::take(&mut games).into_iter().zip(moves) {
            let Some([Value::Str(step), Value::Str(text)]) = step.sequence() else { continue };
            let expected = match step.as_str() {
                "type" if talk.typed.len() < MOST_LINES => {
                    let lines = [&talk.typed[..], std::slice::from_ref(text)].concat();
                    let next = run(student, game, &lines)?;
                    if next.stop().is_none() && !next.said.starts_with(&talk.said) {
                        let mut failure = Failure::new(next, String::new(), String::new());
                        failure.doubt = Some(say!(words, "console.dialogue.not-repeatable"));
                        return Ok(failure.into());
                    }
                    let is_stuck = next.is_stuck();
                    games.push((game, next));
                    if is_stuck {
                        games.drain(..games.len() - 1);
                        break;
                    }
                    continue;
                }
                "pass" => {
                    finding.add(None);
                    continue;
                }
                "type" => say!(words, "console.dialogue.ends-within", count = MOST_LINES),
                "ended" => say!(words, "console.dialogue.should-ask"),
                _ if text.is_empty() => say!(words, "console.dialogue.as-task"),
                _ => plain::shorten(text, 300),
            };
            let got = match (step.as_str(), last_line(talk.last())) {
                ("ended", _) => say!(words, "console.dialogue.ends"),
                (_, "") => say!(words, "console.dialogue.nothing"),
                _ => plain::shorten(talk.last().trim(), 300),
            };
            finding.add(Some(Failure::new(talk, expected, got)));
        }
    }
    Ok(Finding { not_run: count - finding.cases, cases: count, ..finding })
}

fn texts(texts: &[String]) -> Value {
    Value::List(texts.iter().cloned().map(Value::Str).collect())
}
