//! What must hold for any bytes at all. The fuzzer and the property tests share it.

use std::path::Path;
use std::sync::LazyLock;

use super::ALL;
use crate::base::words::{FALLBACK, Words};
use crate::games::record::{BoardRecord, Event, Placed, encoding, transcript};
use crate::games::replay::{Replay, Settings};

static WORDS: LazyLock<Option<Words>> = LazyLock::new(|| Words::new(FALLBACK, &[]).ok());

/// Replays `bytes`, and panics if reading a game again after writing it gives another game.
pub fn replay(bytes: &[u8]) {
    let log = super::log(Path::new("log"), bytes.to_vec());
    let is_transcript = transcript::recognises(encoding::decode(bytes.to_vec()).trim_start());
    let replays: Vec<_> = log.replays(Settings::default()).take(20).collect();
    assert!(!replays.is_empty(), "a file gives a game or an error");
    for replay in replays {
        match replay {
            Ok(replay) => check(&replay, is_transcript),
            Err(error) => assert!(error.to_string().starts_with("log:")),
        }
    }
}

fn check(replay: &Replay, is_transcript: bool) {
    let (record, words) = (&replay.record, WORDS.as_ref().expect("the built-in messages load"));
    assert!(replay.notes(words).iter().all(|note| (1..=replay.moves).contains(&note.number)));
    assert!(
        record.board().is_none_or(|board| board.after(replay.moves).grid().rows() == board.rows)
    );
    // A transcript keeps only moves: not whose they are, nor what else a session shows.
    let is_bare = |event: &Placed<_>| matches!(event.value, Event::Move { by: None, .. });
    let is_kept = |board: &BoardRecord| replay.fault.is_none() || board.events.iter().all(is_bare);
    if !record.board().map_or(is_transcript, is_kept) {
        return;
    }
    let formats = ALL.iter().filter(|game| game.name == record.game()).filter_map(|g| g.formats);
    let exported =
        formats.flat_map(|own| own.exports).filter_map(|to| (to.write)(record.board()?).ok());
    for text in exported.chain([transcript::to_json(&record.transcript())]) {
        let again = super::replay(&text);
        let same =
            again.as_ref().is_some_and(|a| (a.outcome, a.moves) == (replay.outcome, replay.moves));
        assert!(same, "{replay:?}\nwas written as\n{text}\nand read as\n{again:?}");
    }
}
