//! The cells that were typed into a board game: two numbers on a line, or on a line each.

use crate::base::boards::Mark;
use crate::games::record::moves;
use crate::games::record::session::line::{Line, label};
use crate::games::record::session::phrases;

/// Something that may be a move. Whether it is shows only when its prompt is held against the
/// boards, since `Score: 1 0` looks just the same.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// The line of the last number.
    pub line: usize,
    /// The label of each prompt.
    pub prompts: [String; 2],
    pub entry: Entry,
    pub row_first: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Entry {
    Pair([i64; 2]),
    /// A cell of a three by three board by its number.
    Numbered(i64),
    /// A letter for the column, counted from 0, and the number of the row as it was typed.
    Lettered([i64; 2]),
}

/// The label of a prompt whoever's turn it is, and the player that it names.
pub fn prompt(text: &str) -> (String, Option<Mark>) {
    let player = phrases::player(text);
    let mut blanked = text.to_owned();
    for (at, letter) in phrases::lone_marks(text) {
        if player.is_some_and(|mark| mark.letter().starts_with(letter.to_ascii_uppercase())) {
            blanked.replace_range(at..=at, "_");
        }
    }
    (label(&blanked), player)
}

/// The prompt of a line, whether or not it was answered well.
pub fn asked(line: &Line) -> (String, Option<Mark>) {
    let (text, numbers) = line.typed();
    prompt(line.question().filter(|_| numbers.is_empty()).map_or(text, |(text, _)| text))
}

/// The attempts in the lines at `indices`, which lie between two boards of `side` rows.
pub fn attempts(lines: &[Line], indices: std::ops::Range<usize>, side: usize) -> Vec<Attempt> {
    let mut attempts = Vec::new();
    // The last lines with one number, each under another prompt.
    let mut singles: Vec<(usize, i64)> = Vec::new();
    for index in indices {
        let line = &lines[index];
        let mut add = |first: usize, entry| {
            let prompts = [first, index].map(|at| asked(&lines[at]).0);
            let wording = format!("{} {}", lines[first].text, line.text);
            let row_first = phrases::asks_row_first(&wording);
            attempts.push(Attempt { line: index, prompts, entry, row_first });
        };
        match line.typed() {
            ("", _) => {}
            (_, numbers) if numbers.len() == 2 => add(index, Entry::Pair([numbers[0], numbers[1]])),
            (_, numbers) if numbers.len() == 1 => {
                // `x:` and `y:` differ, but `X:` and `O:` do not.
                singles.retain(|&(at, _)| asked(&lines[at]).0 != asked(line).0);
                if let Some(&(first, row)) = singles.last() {
                    add(first, Entry::Pair([row, numbers[0]]));
                }
                if side == 3 {
                    add(index, Entry::Numbered(numbers[0]));
                }
                singles =
                    singles.last().copied().into_iter().chain([(index, numbers[0])]).collect();
            }
            _ => lettered(line).into_iter().for_each(|entry| add(index, entry)),
        }
    }
    attempts
}

fn lettered(line: &Line) -> Option<Entry> {
    let (_, answer) = line.question()?;
    let (point, _) = moves::cell(answer, 0).filter(|&(_, length)| length == answer.len())?;
    Some(Entry::Lettered([point.column.into(), (-point.row).into()]))
}
