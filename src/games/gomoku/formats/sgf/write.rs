//! A Gomoku game as an FF[4] game tree.

use super::{LETTERS, tt_is_a_pass};
use crate::base::boards::{Mark, Point};
use crate::base::{Error, Result};
use crate::games::record::{BoardRecord, Claim};

const MOVES_A_LINE: usize = 10;

pub fn write(record: &BoardRecord) -> Result<String> {
    let (rows, columns) = (record.rows, record.columns);
    if rows.max(columns) > LETTERS.len() {
        let cause = format!("SGF cannot hold a board of more than {} lines", LETTERS.len());
        return Err(Error::new(cause).help("use JSON"));
    }
    let size = if rows == columns { rows.to_string() } else { format!("{columns}:{rows}") };
    let mut text = format!("(;FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{}]", record.rule.name);
    for (key, name) in ["PB", "PW"].into_iter().zip(record.players.iter().flatten()) {
        text += &format!("{key}[{}]", name.replace('\\', "\\\\").replace(']', "\\]"));
    }
    text += match record.result.map(|claim| claim.value) {
        Some(Claim::First) => "RE[B+]",
        Some(Claim::Second) => "RE[W+]",
        Some(Claim::Draw) => "RE[0]",
        Some(Claim::Unfinished) | None => "",
    };
    text += &setup(record)?;
    for (index, (point, by)) in record.turns().enumerate() {
        let cell = point.map(|point| cell(record, point)).transpose()?;
        text.extend((index % MOVES_A_LINE == 0).then_some('\n'));
        text += &format!(";{}[{}]", colour(by), cell.unwrap_or_default());
    }
    Ok(text + ")\n")
}

fn setup(record: &BoardRecord) -> Result<String> {
    let mut text = String::new();
    for mark in [Mark::X, Mark::O] {
        let stones = record.setup.iter().filter(|stone| stone.1 == mark);
        let cells: Vec<String> =
            stones.map(|stone| cell(record, stone.0)).collect::<Result<_>>()?;
        if !cells.is_empty() {
            text += &format!("A{}[{}]", colour(mark), cells.join("]["));
        }
    }
    Ok(if record.opener == Mark::O { text + "PL[W]" } else { text })
}

fn colour(mark: Mark) -> char {
    if mark == Mark::X { 'B' } else { 'W' }
}

/// A move off the board is kept where letters can say it and it cannot be read as another move.
fn cell(record: &BoardRecord, Point { row, column }: Point) -> Result<String> {
    let side = record.rows.max(record.columns);
    let letters = if side > 26 { &LETTERS[..] } else { &LETTERS[..26] };
    let letter = |at: i32| letters.get(usize::try_from(at).ok()?).map(|&c| char::from(c));
    let cell: Option<String> = [letter(column), letter(row)].into_iter().collect();
    cell.filter(|cell| cell != "tt" || !tt_is_a_pass(side)).ok_or_else(|| {
        Error::new(format!("SGF cannot hold the move at row {row}, column {column}"))
            .help("use JSON")
    })
}
