//! A game in progress drawn as text, with its cells named as its log names them.

use crate::base::boards::{Mark, Point};
use crate::games::record::BoardRecord;
use crate::games::replay::wording::Naming;
use crate::report::style::{BAD, FAINT, GOOD, STRONG, paint};

/// The board after `moves` legal moves. The winning line shows as `[X]`, the last move as `(X)` and
/// the `faulty` cell as `>X<`, so that colour is never needed.
pub fn draw(record: &BoardRecord, moves: usize, faulty: Option<Point>) -> Vec<String> {
    let (game, last) = (record.after(moves), record.moves().take(moves).last().flatten());
    let (rows, columns) = (0..record.rows as i32, 0..record.columns as i32);
    let naming = Naming::of(record);
    let margin = rows.clone().map(|row| naming.row(row).len()).max().unwrap_or(0);
    let heading: String =
        columns.clone().map(|column| format!("{:>2} ", naming.column(column))).collect();
    let cell = |point: Point| {
        let letter = game.grid().get(point).map_or(".", Mark::letter);
        if faulty == Some(point) {
            paint(BAD, format!(">{letter}<"))
        } else if game.winning_line().contains(&point) {
            paint(GOOD, format!("[{letter}]"))
        } else if last == Some(point) {
            paint(STRONG, format!("({letter})"))
        } else {
            format!(" {letter} ")
        }
    };
    let row = |row: i32| {
        let cells: String = columns.clone().map(|column| cell(Point::new(row, column))).collect();
        paint(FAINT, format!("{:>margin$} ", naming.row(row))) + cells.trim_end()
    };
    let heading = paint(FAINT, format!("{:margin$} {}", "", heading.trim_end()));
    std::iter::once(heading).chain(rows.map(row)).collect()
}
