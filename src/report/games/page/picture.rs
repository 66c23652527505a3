//! What is drawn on a board, in units of one cell with the top left cell at 0, 0.

use serde_json::{Value, json};

use crate::base::boards::Point;
use crate::games::record::BoardRecord;
use crate::games::replay::wording::Naming;
use crate::games::replay::{Note, Replay};

/// `last` is the last step of the game, where a fault shows. Each spot has the number of the move
/// at which it appears, which is 0 for a stone that was set up.
pub fn of(record: &BoardRecord, replay: &Replay, notes: &[Note], last: usize) -> Value {
    let game = record.after(replay.moves);
    let spot = |point: Point, number: usize| {
        let mark = game.grid().get(point).map_or("", |mark| mark.letter());
        json!({ "x": point.column, "y": point.row, "number": number, "mark": mark })
    };
    let set_up = record.setup.iter().map(|&(point, _)| spot(point, 0));
    let moves = record.moves().take(replay.moves).zip(1..);
    let played = moves.filter_map(|(point, number)| Some(spot(point?, number)));
    let better = notes.iter().flat_map(|note| note.cells.iter().map(|&c| spot(c, note.number)));
    let ends = game.winning_line().first().into_iter().chain(game.winning_line().last());
    // A move off the board is marked in the margin, on its side.
    let near = |at: i32, side: usize| at.clamp(-1, side as i32);
    let margin = |p: Point| Point::new(near(p.row, record.rows), near(p.column, record.columns));
    let naming = Naming::of(record);
    json!({
        "squares": !record.variant.on_crossings,
        "rows": Value::from_iter((0..record.rows as i32).map(|row| naming.row(row))),
        "columns": Value::from_iter((0..record.columns as i32).map(|at| naming.column(at))),
        "stones": Value::from_iter(set_up.chain(played)),
        "better": Value::from_iter(better),
        "line": Value::from_iter(ends.map(|&point| spot(point, replay.moves))),
        "fault": replay.faulty_cell().map(|point| spot(margin(point), last)),
    })
}
