//! Cells and illegal moves in the reader's language.

use crate::base::boards::{Illegal, Point};
use crate::base::words::{Words, say};
use crate::games::record::BoardRecord;

/// How the readers of a log know its cells.
#[derive(Clone, Copy, Debug)]
pub enum Naming {
    RowAndColumn,
    /// As `h8`, counted up from the bottom of so many rows.
    Lettered {
        rows: usize,
    },
    /// Marks fall, so a column says it all.
    Column,
}

impl Naming {
    pub fn of(record: &BoardRecord) -> Self {
        if record.variant.shape.gravity {
            Self::Column
        } else if record.lettered && record.columns <= 26 {
            Self::Lettered { rows: record.rows }
        } else {
            Self::RowAndColumn
        }
    }

    /// A cell in a sentence: `h8` or `row 7, column 7`. With no point, the move is a pass.
    pub fn cell(self, words: &Words, point: Option<Point>) -> String {
        self.name(words, point, |at| say!(words, "replay.cell", row = at.row, column = at.column))
    }

    /// A cell in a list of moves: `h8` or `(7, 7)`.
    pub fn short_cell(self, words: &Words, point: Option<Point>) -> String {
        self.name(words, point, |at| format!("({}, {})", at.row, at.column))
    }

    fn name(self, words: &Words, point: Option<Point>, pair: impl Fn(Point) -> String) -> String {
        let Some(point) = point else { return say!(words, "replay.pass") };
        match self {
            Self::Column => say!(words, "replay.column", column = point.column),
            Self::Lettered { .. } if (0..26).contains(&point.column) => {
                self.column(point.column) + &self.row(point.row)
            }
            _ => pair(point),
        }
    }

    pub fn column(self, column: i32) -> String {
        let letter =
            ('a'..='z').nth(column as usize).filter(|_| matches!(self, Self::Lettered { .. }));
        letter.map_or_else(|| column.to_string(), String::from)
    }

    pub fn row(self, row: i32) -> String {
        let row = i64::from(row);
        if let Self::Lettered { rows } = self { rows as i64 - row } else { row }.to_string()
    }
}

/// Why a move is not allowed, to follow a colon.
pub fn illegal(words: &Words, why: Illegal) -> String {
    say!(words, format!("replay.illegal.{}", <&str>::from(why)))
}
