//! What a wrong move costs: the win that the other player now has, or the one that was missed.

use super::{Choice, prospect};
use crate::base::boards::Mark;
use crate::base::words::{Words, say};
use crate::games::board_functions::Function;
use crate::games::tictactoe::rules::{Board, point};

/// The words that follow a move on an open board, with the game played out and its end drawn.
pub fn cost(function: &Function, choice: Choice, words: &Words) -> Option<String> {
    let Choice { board, cell } = choice;
    if board.0[cell].is_some() || choice.is_right() {
        return None;
    }
    let starts = [("cost.missed", board), ("cost.loses", board.after(cell))].into_iter();
    let won = starts.filter(|&(_, start)| !start.is_over() && prospect(start) == 1);
    let (key, start, cells) =
        won.map(|(key, start)| (key, start, line(start))).min_by_key(|(.., cells)| cells.len())?;
    let (mut end, mut moves) = (start, Vec::new());
    for cell in cells {
        moves.push(format!("{} {}", end.turn().letter(), function.action(point(cell))));
        end = end.after(cell);
    }
    let sentence = say!(words, key, player = start.turn().letter(), moves = moves.join(", "));
    Some(format!("{sentence}\n{}", drawing(end)))
}

/// The quickest win for the player to move against the longest defence.
fn line(board: Board) -> Vec<usize> {
    let lines = board.best_cells().map(|cell| [vec![cell], line(board.after(cell))].concat());
    let line =
        if prospect(board) == 1 { lines.min_by_key(Vec::len) } else { lines.max_by_key(Vec::len) };
    line.unwrap_or_default()
}

fn drawing(board: Board) -> String {
    let cell = |cell: usize| {
        let letter = board.0[cell].map_or(".", Mark::letter);
        let wins = board.winning_line().is_some_and(|line| line.contains(&cell));
        if wins { format!("[{letter}]") } else { format!(" {letter} ") }
    };
    let row = |start: usize| (start..start + 3).map(cell).collect::<String>().trim_end().to_owned();
    [0, 3, 6].map(row).join("\n")
}
