//! A k-in-a-row game.

use super::{Setting, Table, numbers};
use crate::base::Result;
use crate::base::boards::{Ending, Game, Point, Variant};
use crate::base::draws::Draws;
use crate::base::words::{Words, say};
use crate::games::game::Recorded;
use crate::games::record::{BoardRecord, Claim, Placed};
use crate::games::replay::Record;
use crate::games::replay::wording::{self, Naming};

pub fn play(table: &mut dyn Table, variant: &'static Variant, setting: &Setting) -> Recorded {
    let mut record = BoardRecord::new(variant);
    if let Some(side) = setting.side {
        (record.rows, record.columns) = (side, side);
    }
    setting.rule.into_iter().for_each(|rule| record.overrule(rule));
    let (mut game, mut draws, words) = (record.start(), Draws::new(setting.seed), setting.words);
    loop {
        table.keep(&record)?;
        let is_engine = setting.engine.contains(&game.turn());
        if game.ending().is_some() || !is_engine {
            table.show(&record)?;
        }
        if let Some(ending) = game.ending() {
            record.result = Some(Placed { at: 0, value: Claim::of(Some(ending)) });
            table.say(&match ending {
                Ending::Won(mark) => say!(words, "play.wins", player = mark.letter()),
                Ending::Draw => say!(words, "play.draw"),
            })?;
            return Ok(Box::new(record));
        }
        // A rule can forbid every empty cell, and then the turn is given away.
        let point = if is_engine || game.legal_moves().next().is_none() {
            let point = (variant.opponent)(&game, &mut draws);
            let cell = Naming::of(&record).short_cell(words, point);
            table.say(&say!(words, "play.engine", player = game.turn().letter(), cell))?;
            point
        } else {
            let Some(point) = ask(table, words, &game)? else { return Ok(Box::new(record)) };
            Some(point)
        };
        if game.take_turn(point).is_ok() {
            record.push(0, point);
        }
    }
}

/// A legal move: a row and a column on one line or on a line each, or a column where marks fall.
fn ask(table: &mut dyn Table, words: &Words, game: &Game) -> Result<Option<Point>> {
    let (grid, gravity) = (game.grid(), game.shape().gravity);
    let [prompt, reminder] =
        if gravity { ["play.drop", "play.not-a-drop"] } else { ["play.move", "play.not-a-move"] };
    while let Some(answer) = table.ask(&say!(words, prompt, player = game.turn().letter()))? {
        let mut typed = numbers(&answer).unwrap_or_default();
        if let ([row], false) = (&typed[..], gravity) {
            let Some(answer) = table.ask(&say!(words, "play.column"))? else { break };
            typed = numbers(&answer).map_or(Vec::new(), |column| [vec![*row], column].concat());
        }
        let near = |number: i64| number.clamp(-1, i16::MAX.into()) as i32;
        let point = match (&typed[..], gravity) {
            (&[column], true) => grid.landing(near(column)),
            (&[row, column], false) => Point::new(near(row), near(column)),
            _ => {
                table.say(&say!(words, reminder, last = grid.columns() - 1))?;
                continue;
            }
        };
        match game.check(point) {
            Ok(()) => return Ok(Some(point)),
            Err(why) => {
                table.say(&say!(words, "play.illegal", why = wording::illegal(words, why)))?
            }
        }
    }
    Ok(None)
}
