//! What the properties of a game tree say.

use super::scan::{self, Property};
use super::tt_is_a_pass;
use crate::base::boards::{Mark, Point, Rule};
use crate::base::{Error, Result};
use crate::games::gomoku::formats::tournament;
use crate::games::gomoku::rules::{RENJU, STANDARD, USUAL_SIDE};
use crate::games::record::{BoardRecord, Claim, Event, Placed, board_side};

/// Names of renju and of its opening rules.
const RENJU_NAMES: [&str; 7] =
    ["renju", "rif", "yamaguchi", "soosyrv", "taraguchi", "tarannikov", "sakata"];

const GO_RULES: [&str; 6] = ["japanese", "chinese", "korean", "aga", "nz", "goe"];

/// The games from byte `at` on. A board with no `SZ` has `side` rows and columns.
pub fn games(text: &str, mut at: usize, side: usize) -> impl Iterator<Item = Result<BoardRecord>> {
    let mut properties = Vec::new();
    std::iter::from_fn(move || {
        at = next_tree(text, at)?;
        properties.clear();
        let scanned = scan::main_line(text, &mut at, &mut properties);
        Some(scanned.and_then(|()| game(text, &properties, side)))
    })
}

/// Text between games means nothing, and may have brackets of its own.
fn next_tree(text: &str, from: usize) -> Option<usize> {
    text[from..].match_indices('(').map(|(at, _)| from + at).find(|&at| {
        let rest = text.as_bytes()[at + 1..].trim_ascii_start();
        matches!(rest, [] | [b';', ..] | [_, _, b'[', ..])
    })
}

fn game(text: &str, properties: &[Property], side: usize) -> Result<BoardRecord> {
    let blame = |property: &Property| {
        let span = property.at..crate::base::json::span(text, property.value).end + 1;
        move |error: Error| error.at(text, span)
    };
    let [columns, rows] = match properties.iter().find(|property| &property.name == b"SZ") {
        Some(property) => size(property.value).map_err(blame(property))?,
        None => [side; 2],
    };
    let mut record = tournament(rows, columns);
    let gomoku = properties.iter().any(|p| &p.name == b"GM" && p.value.trim() == "4");
    for property in properties {
        if !gomoku && rows != USUAL_SIDE && is_of_go(property) {
            let error = Error::new("this is a game of Go").help("a Gomoku record says GM[4]");
            return Err(blame(property)(error));
        }
        apply(&mut record, property).map_err(|error| blame(property)(error))?;
    }
    Ok(record)
}

/// Programs for Go save Gomoku as `GM[1]` too, so only komi or Go's own rules tell them apart.
fn is_of_go(property: &Property) -> bool {
    match &property.name {
        b"KM" => property.value.trim().parse::<f32>().is_ok_and(|komi| komi > 0.0),
        b"RU" => GO_RULES.iter().any(|rules| property.value.trim().eq_ignore_ascii_case(rules)),
        _ => false,
    }
}

fn apply(record: &mut BoardRecord, property: &Property) -> Result<()> {
    let (at, value) = (property.at, property.value.trim_ascii());
    let colour = |letter: u8| if letter == b'B' { Mark::X } else { Mark::O };
    match property.name {
        [letter @ (b'B' | b'W'), b' '] => {
            if record.events.is_empty() && !record.setup.is_empty() {
                record.opener = colour(letter);
            }
            let value = Event::Move { point: played(record, value)?, by: Some(colour(letter)) };
            record.events.push(Placed { at, value });
        }
        [b'A', letter @ (b'B' | b'W')] => set_up(record, value, Some(colour(letter)))?,
        [b'A', b'E'] => set_up(record, value, None)?,
        [b'P', b'L'] if record.events.is_empty() => {
            record.opener = if value.starts_with(['W', 'w', '2']) { Mark::O } else { Mark::X };
        }
        [b'P', letter @ (b'B' | b'W')] if !value.is_empty() => {
            let names = record.players.get_or_insert_with(|| ["?", "?"].map(String::from));
            names[usize::from(letter == b'W')] = property.text();
        }
        [b'R', b'U'] => record.rule = rule(&value.to_ascii_lowercase()),
        [b'R', b'E'] => record.result = claim(value).map(|value| Placed { at, value }),
        [b'G', b'M'] if !["", "1", "4", "5"].contains(&value) => {
            return Err(Error::new("this is a record of another game than Gomoku")
                .help("a Gomoku record says GM[4]"));
        }
        _ => {}
    }
    Ok(())
}

/// Columns, then rows.
fn size(value: &str) -> Result<[usize; 2]> {
    let side = |text: &str| match text.trim().parse() {
        Ok(side) => board_side(side),
        Err(_) => Err(Error::new("this is not a board size").help("write it as SZ[15]")),
    };
    let (columns, rows) = value.split_once(':').unwrap_or((value, value));
    Ok([side(columns)?, side(rows)?])
}

fn point(record: &BoardRecord, value: &str) -> Result<Point> {
    // Capitals go on from `z`, so on a smaller board they can only be a change of case.
    let capitals = if record.rows.max(record.columns) > 26 { 26 } else { 0 };
    let index = |letter: u8| match letter {
        b'a'..=b'z' => i32::from(letter - b'a'),
        _ => i32::from(letter - b'A') + capitals,
    };
    match *value.as_bytes() {
        [column, row] if column.is_ascii_alphabetic() && row.is_ascii_alphabetic() => {
            Ok(Point::new(index(row), index(column)))
        }
        _ => Err(Error::new("this is not a cell").help("write two letters, such as [hh]")),
    }
}

fn played(record: &BoardRecord, value: &str) -> Result<Option<Point>> {
    let tt = value.eq_ignore_ascii_case("tt") && tt_is_a_pass(record.rows.max(record.columns));
    if tt || value.is_empty() { Ok(None) } else { point(record, value).map(Some) }
}

/// Fills or empties a cell, or a rectangle such as `aa:cc`.
fn set_up(record: &mut BoardRecord, value: &str, mark: Option<Mark>) -> Result<()> {
    if value.is_empty() {
        return Ok(());
    } else if !record.events.is_empty() {
        return Err(Error::new("the board is edited after the first move")
            .help("save the position as a game of its own"));
    }
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let (from, to) = (point(record, from)?, point(record, to)?);
    let (rows, columns) = (from.row..=to.row, from.column..=to.column);
    record.setup.retain(|(at, _)| !rows.contains(&at.row) || !columns.contains(&at.column));
    let mut cells = rows.flat_map(|row| columns.clone().map(move |column| Point::new(row, column)));
    mark.map_or(Ok(()), |mark| cells.try_for_each(|cell| record.set_up(cell, mark)))
}

/// A name, or the number that the Gomocup protocol has for the rule.
fn rule(name: &str) -> &'static Rule {
    if name.contains("free") {
        &Rule::FREESTYLE
    } else if name == "4" || RENJU_NAMES.iter().any(|word| name.contains(word)) {
        &RENJU
    } else if name == "1" || name.contains("standard") || name.contains("exact") {
        &STANDARD
    } else {
        &Rule::FREESTYLE
    }
}

fn claim(value: &str) -> Option<Claim> {
    match value.split('+').next()?.to_ascii_lowercase().as_str() {
        "b" | "black" | "1-0" => Some(Claim::First),
        "w" | "white" | "0-1" => Some(Claim::Second),
        "0" | "draw" | "jigo" => Some(Claim::Draw),
        _ => None,
    }
}
