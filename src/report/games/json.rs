//! Replays for scripts: one JSON document, with a line for each game.

use serde_json::{Value, json};

use super::Report;
use crate::base::Result;
use crate::base::words::Words;
use crate::games::replay::{Entry, Note, Record, Replay, Totals};

const OPENING: &str = "{\n  \"format\": 1,\n  \"games\": [";

pub struct Json<'a> {
    words: &'a Words,
    with_notes: bool,
    started: bool,
}

impl<'a> Json<'a> {
    pub fn new(words: &'a Words, with_notes: bool) -> Self {
        Self { words, with_notes, started: false }
    }

    fn fault(&self, replay: &Result<Replay>) -> Option<Value> {
        let (id, line, message) = match replay {
            Ok(replay) => {
                let fault = replay.fault.as_ref()?;
                (fault.id, fault.line.as_ref().map(|line| line.0), fault.describe(self.words))
            }
            Err(error) => ("unreadable", error.line(), error.cause().to_owned()),
        };
        Some(json!({ "id": id, "line": line, "message": message }))
    }

    fn notes(&self, replay: &Replay) -> Vec<Value> {
        let fields = |Note { number, id, message, cells, figure }| {
            let mut note = json!({ "id": id, "move": number, "message": message });
            if !cells.is_empty() {
                note["cells"] = cells.iter().map(|cell| json!([cell.row, cell.column])).collect();
            }
            figure.into_iter().for_each(|(name, value)| note[name] = value.into());
            note
        };
        replay.notes(self.words).into_iter().map(fields).collect()
    }
}

impl Report for Json<'_> {
    fn add(&mut self, entry: Entry, out: &mut String) {
        let replay = entry.replay.as_ref().ok();
        let record = replay.map(|replay| &*replay.record);
        let board = record.and_then(Record::board);
        let mut game = json!({
            "file": entry.file,
            "number": entry.number,
            "game": record.map(Record::game),
            "rule": board.filter(|board| !board.variant.rules.is_empty()).map(|it| it.rule.name),
            "outcome": replay.map_or("unreadable".into(), |replay| replay.outcome.to_string()),
            "moves": replay.map_or(0, |replay| replay.moves),
            "claimed": record.and_then(Record::result).map(|claim| claim.value),
            "fault": self.fault(&entry.replay),
        });
        if self.with_notes {
            game["notes"] = replay.into_iter().flat_map(|replay| self.notes(replay)).collect();
        }
        let before = if std::mem::replace(&mut self.started, true) { "," } else { OPENING };
        out.push_str(&format!("{before}\n    {game}"));
    }

    fn finish(&mut self, totals: &Totals, out: &mut String) -> Result<()> {
        out.push_str(&format!("\n  ],\n  \"totals\": {}\n}}\n", json!(totals)));
        Ok(())
    }
}
