//! A transcript read into a record, with its settings checked.

use super::CodeTranscript;
use crate::base::{Error, Result};
use crate::games::game::Recorded;
use crate::games::mastermind::record::{CodeRecord, Turn};
use crate::games::mastermind::rules::{Codes, LONGEST_CODE};
use crate::games::record::Placed;
use crate::games::record::transcript::Source;

/// The most secrets that a replay will search through.
const MOST_SECRETS: u64 = 1_000_000;

pub fn read(source: &Source) -> Recorded {
    let transcript: CodeTranscript = source.parse()?;
    let setting = if transcript.length.is_some() { "length" } else { "colours" };
    let codes = codes(&transcript).map_err(source.blame(setting))?;
    let secret = secret(&transcript, codes).map_err(source.blame("secret"))?;
    let starts = source.starts("guesses", |byte| byte == b'{');
    let turns = transcript.guesses.into_iter().zip(starts).map(|(turn, at)| Turn {
        guess: Placed { at, value: turn.guess },
        hint: turn.hint.map(|value| Placed { at: source.key_in(at, "hint"), value }),
    });
    Ok(Box::new(CodeRecord {
        scoring: transcript.scoring.unwrap_or_default(),
        rounds: source.placed("rounds", transcript.rounds),
        seed: transcript.seed,
        secret,
        turns: turns.collect(),
        result: source.placed("result", transcript.result),
        revealed: source.placed("revealed", transcript.revealed),
        codes,
        ..CodeRecord::default()
    }))
}

fn codes(transcript: &CodeTranscript) -> Result<Codes> {
    let usual = transcript.scoring.unwrap_or_default().usual_colours();
    let (length, colours) = (transcript.length.unwrap_or(4), transcript.colours.unwrap_or(usual));
    let codes = Codes { length, colours, duplicates: transcript.duplicates };
    if !(1..=LONGEST_CODE).contains(&length) {
        Err(Error::new(format!("a code cannot have {length} digits"))
            .help(format!("use a length from 1 to {LONGEST_CODE}")))
    } else if u64::from(colours).saturating_pow(length as u32) > MOST_SECRETS {
        Err(Error::new(format!("these settings give more than {MOST_SECRETS} codes"))
            .help("use a shorter code or fewer colours"))
    } else if usize::from(colours) < if codes.duplicates { 1 } else { length } {
        Err(Error::new(format!("no secret of {length} digits can be made of {colours} colours"))
            .help("add colours, or allow duplicates"))
    } else {
        Ok(codes)
    }
}

fn secret(transcript: &CodeTranscript, codes: Codes) -> Result<Option<Vec<u8>>> {
    let drawn = transcript.seed.and_then(|seed| codes.secret(seed));
    match (&transcript.secret, drawn) {
        (Some(given), Some(drawn)) if *given != drawn => {
            Err(Error::new(format!("the seed gives another secret: {drawn:?}"))
                .help("remove `seed` or `secret`"))
        }
        (Some(given), _) if !codes.allows(given) => {
            let which = if codes.duplicates { "" } else { "different " };
            let (length, last) = (codes.length, codes.colours - 1);
            Err(Error::new("the settings do not allow this secret")
                .help(format!("write {length} {which}digits from 0 to {last}")))
        }
        (given, drawn) => Ok(drawn.or_else(|| given.clone())),
    }
}
