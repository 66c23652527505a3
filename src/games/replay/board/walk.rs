//! A k-in-a-row game, held against the engine event by event.

use crate::base::boards::{Game, Mark, Point};
use crate::base::words::{Words, say};
use crate::games::record::{BoardRecord, Claim, Drawing, Event, Placed};
use crate::games::replay::wording::{Naming, illegal};
use crate::games::replay::{Fault, Run, Stage};

struct Walk {
    game: Game,
    naming: Naming,
    moves: usize,
}

pub fn run(record: &BoardRecord) -> Run {
    let mut walk = Walk { game: record.start(), naming: Naming::of(record), moves: 0 };
    let played = record.events.iter().try_for_each(|event| walk.follow(event));
    let state = Claim::of(walk.game.ending());
    let is_excused = record.may_end_early && state == Claim::Unfinished;
    let wrong_result = || Fault::of_result(record, state).filter(|_| !is_excused);
    Run { state, moves: walk.moves, fault: played.err().or_else(wrong_result) }
}

impl Walk {
    fn follow(&mut self, &Placed { at, ref value }: &Placed<Event>) -> Result<(), Fault> {
        let (game, naming) = (&self.game, self.naming);
        match *value {
            Event::Move { point, by } => self.play(at, point, by.unwrap_or(game.turn())),
            Event::Shown(ref drawing) => self.compare(drawing),
            Event::Asked(_) if game.ending().is_some() => {
                let sentence = |words: &Words| say!(words, "replay.fault.plays-on");
                Err(Fault::new("plays-on", Stage::End, at, sentence))
            }
            Event::Asked(mark) if mark != game.turn() => {
                let (player, other) = (mark.letter(), mark.other().letter());
                Err(Fault::new("wrong-turn", Stage::Play, at, move |words| {
                    say!(words, "replay.fault.wrong-turn", player, other)
                }))
            }
            Event::Refused(point) if game.check(point).is_ok() => {
                let fault = Fault::new("refused", Stage::Play, at, move |words| {
                    say!(words, "replay.fault.refused", cell = naming.cell(words, Some(point)))
                });
                Err(fault.on(Some(point)))
            }
            Event::Asked(_) | Event::Refused(_) => Ok(()),
        }
    }

    fn play(&mut self, at: usize, point: Option<Point>, by: Mark) -> Result<(), Fault> {
        let in_turn = by == self.game.turn() || self.game.ending().is_some();
        let why = in_turn.then(|| self.game.take_turn(point).err()).flatten();
        if in_turn && why.is_none() {
            self.moves += 1;
            return Ok(());
        }
        let id = why.map_or("out-of-turn", Into::into);
        let (number, naming) = (self.moves + 1, self.naming);
        let fault = Fault::new(id, Stage::Move, at, move |words| {
            let turn = || say!(words, "replay.illegal.turn", other = by.other().letter());
            let why = why.map_or_else(turn, |why| illegal(words, why));
            let (cell, player) = (naming.cell(words, point), by.letter());
            say!(words, "replay.fault.move", number, player, cell, why)
        });
        Err(fault.on(point))
    }

    fn compare(&self, drawing: &Drawing) -> Result<(), Fault> {
        let (grid, drawn, naming) = (self.game.grid(), &drawing.grid, self.naming);
        let Some(point) = grid.points().find(|&point| grid.get(point) != drawn.get(point)) else {
            return Ok(());
        };
        let (marks, at) =
            ([drawn.get(point), grid.get(point)], drawing.rows_at[point.row as usize]);
        let fault = Fault::new("wrong-cell", Stage::Play, at, move |words| {
            let empty = say!(words, "replay.empty");
            let [shown, expected] = marks.map(|mark| mark.map_or(&*empty, |it| it.letter()));
            let cell = naming.cell(words, Some(point));
            say!(words, "replay.fault.wrong-cell", cell, shown, expected)
        });
        Err(fault.on(Some(point)))
    }
}
