//! Wrong ways to prune. What they choose hangs on the order of the moves, so each is played out
//! in the two orders that programs have, and must give the program's own move on every board.

use itertools::iproduct;
use strum::{EnumIter, IntoEnumIterator};

use super::Choice;
use super::set_order::set_order;
use crate::games::tictactoe::rules::Board;

/// Beyond any score.
const FAR: i8 = 2;

#[derive(Clone, Copy, PartialEq, Eq, EnumIter)]
enum Slip {
    /// None below the top, where a move that was cut short can still tie with the best.
    None,
    /// The test is the wrong way round, so the search stops after one move.
    StopsAtOnce,
    /// Each player moves the other's bound.
    OtherBound,
    /// The bounds change places in the call.
    BoundsSwapped,
    /// A draw is taken for as good as it gets.
    SettlesForDraw,
}

#[derive(Clone, Copy)]
struct Search {
    slip: Slip,
    /// The moves come from a set, and not row by row.
    from_a_set: bool,
    /// Of moves that score the same, the last is taken.
    takes_last: bool,
    /// The top level prunes too, and does not search each move afresh.
    prunes_at_top: bool,
    /// A search returns its bound where that is better than all that it found.
    returns_bound: bool,
}

/// Whether one faulty search makes all of these `choices`, of which the wrong ones come first.
pub fn explains(choices: &[Choice]) -> bool {
    let mut searches = iproduct!(Slip::iter(), 0..16).map(|(slip, bits)| {
        let [from_a_set, takes_last, prunes_at_top, returns_bound] =
            [1, 2, 4, 8].map(|bit| bits & bit != 0);
        Search { slip, from_a_set, takes_last, prunes_at_top, returns_bound }
    });
    // The openings take most of the time, and add little to two thousand other boards.
    let later = || choices.iter().filter(|choice| choice.board.marks() >= 3);
    let fits =
        |search: Search| later().all(|c| search.best(c.board, -FAR, FAR, true).1 == Some(c.cell));
    later().any(|choice| !choice.is_right()) && searches.any(fits)
}

impl Search {
    /// The score for the player to move and the move, searched between `low` and `high`.
    fn best(self, board: Board, mut low: i8, mut high: i8, is_top: bool) -> (i8, Option<usize>) {
        if board.is_over() {
            return (board.turn().sign() * board.utility(), None);
        }
        let cells = if self.from_a_set {
            set_order(board.empty_cells())
        } else {
            board.empty_cells().collect()
        };
        let (mut best, mut chosen) = (-FAR, None);
        for cell in cells {
            let (own, other) =
                if self.slip == Slip::BoundsSwapped { (high, low) } else { (low, high) };
            let score = -self.best(board.after(cell), -other, -own, false).0;
            if score > best || (score == best && self.takes_last) {
                (best, chosen) = (score, Some(cell));
            }
            if is_top && !self.prunes_at_top {
                continue;
            } else if self.slip == Slip::OtherBound {
                high = high.min(score);
            } else {
                low = low.max(score);
            }
            if low >= high
                || self.slip == Slip::StopsAtOnce
                || (self.slip == Slip::SettlesForDraw && best >= 0)
            {
                break;
            }
        }
        (if self.returns_bound { best.max(low) } else { best }, chosen)
    }
}
