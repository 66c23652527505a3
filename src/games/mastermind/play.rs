//! A game of Mastermind: the rounds, then duplicates, then the guesses.

use super::record::{CodeRecord, Scoring, Turn};
use super::replay::{answer, describe_hint, is_same};
use super::rules::{Codes, digits, valid_rounds};
use crate::base::Result;
use crate::base::words::{Words, say};
use crate::games::game::Recorded;
use crate::games::record::{Claim, Placed};
use crate::games::replay::play::{Setting, Table, numbers};

pub fn play(table: &mut dyn Table, setting: &Setting) -> Recorded {
    let scoring = if setting.pegs { Scoring::Pegs } else { Scoring::Position };
    let codes = Codes { colours: scoring.usual_colours(), ..Codes::digits(false) };
    let mut record =
        CodeRecord { scoring, seed: Some(setting.seed), codes, ..CodeRecord::default() };
    table.keep(&record)?;
    let words = setting.words;
    let Some(rounds) = ask_rounds(table, words)? else { return Ok(Box::new(record)) };
    record.rounds = Some(placed(rounds));
    if let Some(answer) = table.ask(&say!(words, "play.duplicates"))? {
        record.codes.duplicates = answer.parse::<i64>().is_ok_and(|number| number != 0);
        take_guesses(table, setting, &mut record)?;
    }
    Ok(Box::new(record))
}

fn placed<T>(value: T) -> Placed<T> {
    Placed { at: 0, value }
}

fn ask_rounds(table: &mut dyn Table, words: &Words) -> Result<Option<i64>> {
    while let Some(answer) = table.ask(&say!(words, "play.rounds"))? {
        match answer.parse() {
            Ok(rounds) if valid_rounds(rounds) => return Ok(Some(rounds)),
            _ => table.say(&say!(words, "play.bad-rounds"))?,
        }
    }
    Ok(None)
}

fn take_guesses(table: &mut dyn Table, setting: &Setting, record: &mut CodeRecord) -> Result<()> {
    let (words, rounds) = (setting.words, record.rounds.map_or(0, |rounds| rounds.value));
    let secret = record.codes.secret(setting.seed).unwrap_or_default();
    let mut result = Claim::Second;
    let legend = if record.scoring == Scoring::Pegs { "play.pegs" } else { "play.hints" };
    table.say(&say!(words, legend))?;
    for round in 1..=rounds {
        table.keep(record)?;
        let prompt = say!(words, "play.guess", number = round, rounds);
        let Some(guess) = ask_guess(table, words, &prompt, record.codes)? else { return Ok(()) };
        let hint = (!is_same(&secret, &guess)).then(|| answer(record.scoring, &secret, &guess));
        record.turns.push(Turn { guess: placed(guess), hint: hint.clone().map(placed) });
        let Some(hint) = hint else {
            result = Claim::First;
            break;
        };
        table.say(&describe_hint(words, record.scoring, &hint))?;
    }
    record.result = Some(placed(result));
    table.say(&say!(words, if result == Claim::First { "play.won" } else { "play.lost" }))?;
    table.say(&say!(words, "play.secret", secret = format!("{secret:?}")))
}

/// A guess that cannot be used is asked again, and costs no round.
fn ask_guess(
    table: &mut dyn Table,
    words: &Words,
    prompt: &str,
    codes: Codes,
) -> Result<Option<Vec<i64>>> {
    while let Some(answer) = table.ask(prompt)? {
        let together: Option<_> = answer.chars().map(|c| c.to_digit(10).map(i64::from)).collect();
        let guess = together.or_else(|| numbers(&answer)).unwrap_or_default();
        if digits(&guess).is_some_and(|guess| Codes { duplicates: true, ..codes }.allows(&guess)) {
            return Ok(Some(guess));
        }
        table.say(&say!(words, "play.bad-guess", last = codes.colours - 1))?;
    }
    Ok(None)
}
