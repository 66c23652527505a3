//! The record of any k-in-a-row game, replayed and told.

mod walk;

use itertools::Itertools;

use super::wording::Naming;
use super::{Note, Record, Run, Step, Terms};
use crate::base::boards::Remark;
use crate::base::plain;
use crate::base::words::{Words, say};
use crate::games::record::transcript::BoardTranscript;
use crate::games::record::{BoardRecord, Claim, Placed};

/// The longest name of a player that is shown.
const NAME: usize = 40;

impl Record for BoardRecord {
    fn game(&self) -> &'static str {
        self.variant.name
    }

    fn terms(&self) -> Terms {
        Terms { outcomes: "replay.board", after: "replay.after-moves" }
    }

    fn result(&self) -> Option<Placed<Claim>> {
        self.result
    }

    fn run(&self) -> Run {
        walk::run(self)
    }

    fn settings(&self, words: &Words) -> Vec<String> {
        let size = self.variant.any_size.then(|| format!("{}×{}", self.rows, self.columns));
        let rule = (!self.variant.rules.is_empty())
            .then(|| say!(words, format!("replay.rule.{}", self.rule.name)));
        let players = self.players.as_ref().map(|names| {
            let [x, o] = names.each_ref().map(|name| plain::line(&plain::shorten(name, NAME)));
            say!(words, "replay.players", first = x, second = o)
        });
        [size, rule, players].into_iter().flatten().collect()
    }

    fn told(&self, words: &Words, count: usize) -> Vec<Step> {
        let cell = |point| Naming::of(self).short_cell(words, point);
        let moves = self.turns().map(|(point, by)| format!("{} {}", by.letter(), cell(point)));
        moves.take(count).map(|played| Step { played, ..Step::default() }).collect()
    }

    fn notes(&self, words: &Words, count: usize) -> Vec<Note> {
        let note = |Remark { number, id, key, by, cells }| {
            let mut names = cells.iter().map(|&at| Naming::of(self).short_cell(words, Some(at)));
            let names = names.join(&format!(" {} ", say!(words, "replay.note.or")));
            let (player, other) = (by.letter(), by.other().letter());
            let message = say!(words, format!("replay.note.{key}"), player, other, cells = names);
            Note { number, id, message, cells, figure: None }
        };
        let moves: Vec<_> = self.moves().take(count).collect();
        (self.variant.remarks)(self.start(), &moves).into_iter().map(note).collect()
    }

    fn transcript(&self) -> serde_json::Value {
        serde_json::to_value(BoardTranscript::from(self)).unwrap_or_default()
    }

    fn board(&self) -> Option<&BoardRecord> {
        Some(self)
    }

    fn overrule(&mut self, rule: &str) {
        self.rule = self.variant.rule(rule).unwrap_or(self.rule);
    }
}
