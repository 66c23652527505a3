//! What there is to tell of a game, in words that the terminal and the page share.

use itertools::Itertools;

use crate::base::plain;
use crate::base::words::{Words, say};
use crate::games::replay::{Entry, Note, Record, Replay, Stage, Step, Totals};

/// The file, and which of its games this is.
pub fn title(words: &Words, entry: &Entry) -> String {
    let file = plain::line(&entry.file);
    if entry.alone { file } else { say!(words, "replay.title", file, number = entry.number) }
}

/// The game, its settings and its players.
pub fn setting(words: &Words, record: &dyn Record) -> String {
    let game = say!(words, format!("replay.game.{}", record.game()));
    [vec![game], record.settings(words)].concat().join(", ")
}

/// The outcome and the length of the game: `X wins after 7 moves`.
fn on_the_board(words: &Words, replay: &Replay) -> String {
    let terms = replay.record.terms();
    let outcome = match replay.result_off_the_board() {
        Some(_) => say!(words, "replay.stopped"),
        None => terms.describe(words, replay.outcome),
    };
    say!(words, terms.after, outcome, count = replay.moves)
}

fn claimed(words: &Words, replay: &Replay) -> Option<String> {
    Some(replay.record.terms().describe(words, replay.result_off_the_board()?))
}

/// How the game ended, or why it cannot be read, for a list.
pub fn outcome(words: &Words, entry: &Entry) -> String {
    let replay = match &entry.replay {
        Ok(replay) => replay,
        Err(error) => return say!(words, "replay.unreadable", cause = plain::line(error.cause())),
    };
    let outcome = on_the_board(words, replay);
    match claimed(words, replay) {
        Some(claimed) => say!(words, "replay.by-the-log", outcome, claimed),
        None => outcome,
    }
}

/// The fault as a sentence, after the number of its line.
pub fn fault(words: &Words, replay: &Replay) -> Option<String> {
    let (line, fault) = replay.fault.as_ref().map(|it| (&it.line, it.describe(words)))?;
    Some(match line {
        Some((line, _)) => say!(words, "replay.at-line", line, fault),
        None => fault,
    })
}

/// The sentences that close a game: its outcome, a result off the board, and its own last word.
pub fn ending(words: &Words, replay: &Replay) -> Vec<String> {
    let mut sentences = vec![sentence(&on_the_board(words, replay))];
    let early = |claimed| say!(words, "replay.ended-early", claimed);
    sentences.extend(claimed(words, replay).map(early));
    sentences.extend(replay.record.afterword(words, replay.fault.is_none()));
    sentences
}

fn sentence(clause: &str) -> String {
    let mut characters = clause.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).chain(['.']).collect()
}

/// The legal moves, and then the faulty one if there is one.
pub fn steps(words: &Words, replay: &Replay, notes: &[Note]) -> Vec<Step> {
    let faulty = replay.fault.as_ref().is_some_and(|fault| fault.stage == Stage::Move);
    let mut steps = replay.record.told(words, replay.moves + usize::from(faulty));
    for note in notes {
        steps[note.number - 1].notes.push(note.message.clone());
    }
    if let Some(step) = steps.get_mut(replay.moves) {
        step.faulty = true;
    }
    steps
}

/// How the games ended, and whether any failed.
pub fn totals(words: &Words, totals: &Totals) -> [String; 2] {
    let counts = [
        ("first", totals.first),
        ("second", totals.second),
        ("draw", totals.draw),
        ("stopped", totals.stopped),
        ("unfinished", totals.unfinished - totals.stopped),
        ("illegal", totals.illegal),
        ("unreadable", totals.unreadable),
    ];
    let part = |(key, count)| say!(words, format!("replay.total.{key}"), count);
    let parts = counts.into_iter().filter(|&(_, count)| count > 0).map(part).join(", ");
    let verdict = if totals.failed == 0 { "replay.total.clean" } else { "replay.total.failed" };
    let summary = say!(words, "replay.total.games", count = totals.games, parts);
    [summary, say!(words, verdict, count = totals.failed)]
}
