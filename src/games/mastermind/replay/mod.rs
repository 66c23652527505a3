//! A record of Mastermind, replayed and told.

mod secrets;
mod walk;

use itertools::Itertools;

use self::secrets::{Secrets, test};
pub use self::secrets::{answer, is_same};
use super::record::{CodeRecord, Scoring};
use super::rules::{NAME, digits};
use super::transcript::CodeTranscript;
use crate::base::words::{Words, say};
use crate::games::record::{Claim, Placed};
use crate::games::replay::{Note, Record, Run, Step, Terms};

impl Record for CodeRecord {
    fn game(&self) -> &'static str {
        NAME
    }

    fn terms(&self) -> Terms {
        Terms { outcomes: "replay.code", after: "replay.after-guesses" }
    }

    fn result(&self) -> Option<Placed<Claim>> {
        self.result
    }

    fn run(&self) -> Run {
        walk::run(self)
    }

    fn settings(&self, words: &Words) -> Vec<String> {
        let (codes, pegs) = (self.codes, self.scoring == Scoring::Pegs);
        let duplicates =
            if codes.duplicates { "replay.duplicates" } else { "replay.no-duplicates" };
        let settings = [
            pegs.then(|| say!(words, "replay.with-pegs", count = codes.colours)),
            self.rounds.map(|rounds| say!(words, "replay.rounds", count = rounds.value)),
            Some(say!(words, duplicates)),
            self.seed.map(|seed| say!(words, "replay.seed", seed)),
        ];
        settings.into_iter().flatten().collect()
    }

    fn told(&self, words: &Words, count: usize) -> Vec<Step> {
        let moves = self.turns.iter().take(count).map(|turn| Step {
            played: turn.guess.value.iter().join(" "),
            hint: turn.hint.as_ref().map(|hint| describe_hint(words, self.scoring, &hint.value)),
            ..Step::default()
        });
        moves.collect()
    }

    /// Which guesses ignore an earlier hint, and how many secrets each one leaves.
    fn notes(&self, words: &Words, count: usize) -> Vec<Note> {
        let (mut secrets, mut notes) = (Secrets::all(self.codes), Vec::new());
        let tests: Vec<_> = self.turns.iter().map(|turn| test(self.scoring, turn)).collect();
        for (turn, number) in self.turns.iter().take(count).zip(1..) {
            let note =
                |id, message, figure| Note { number, id, message, cells: Vec::new(), figure };
            let guess = digits(&turn.guess.value);
            let ruled_out =
                |guess: Vec<u8>| tests[..number - 1].iter().position(|fits| !fits(&guess));
            if let Some(index) = guess.and_then(ruled_out) {
                let message = say!(words, "replay.note.ignored-hint", number = index + 1);
                notes.push(note("ignored-hint", message, None));
            }
            secrets.narrow(self.scoring, turn);
            if turn.hint.is_some() && !secrets.is_just(&turn.guess.value) {
                let message = say!(words, "replay.note.secrets-left", count = secrets.count());
                notes.push(note("secrets-left", message, Some(("secrets", secrets.count()))));
            }
        }
        notes
    }

    fn legend(&self, words: &Words) -> String {
        let is_pegs = self.scoring == Scoring::Pegs;
        say!(words, if is_pegs { "replay-page.pegs" } else { "replay-page.hints" })
    }

    fn afterword(&self, words: &Words, sound: bool) -> Option<String> {
        let secret =
            self.secret.clone().or_else(|| walk::revealed_secret(self).filter(|_| sound))?;
        Some(say!(words, "replay.secret", secret = secret.iter().join(" ")))
    }

    fn transcript(&self) -> serde_json::Value {
        serde_json::to_value(CodeTranscript::from(self)).unwrap_or_default()
    }
}

pub fn describe_hint(words: &Words, scoring: Scoring, hint: &[i64]) -> String {
    match (scoring, hint) {
        (Scoring::Pegs, [black, white]) => say!(words, "replay.pegs", black, white),
        _ => format!("{hint:?}"),
    }
}
