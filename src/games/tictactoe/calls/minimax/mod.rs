//! The known mistakes in `minimax`, and what a wrong move costs.

mod cost;
mod policies;
mod pruning;
mod set_order;

pub(super) use self::cost::cost;
use self::policies::Policy;
use super::board;
use super::mistakes::transposed;
use crate::base::Value;
use crate::base::boards::Mark;
use crate::games::board_functions::mistakes::Evidence;
use crate::games::board_functions::{Function, Question};
use crate::games::tictactoe::rules::{Board, point};
use crate::judge::calls::expect::{FlawKind, same};
use crate::judge::calls::topic::{Fits, Observed};

/// Failures that have something in common are no accident from this many on.
const FEWEST_ALIKE: usize = 20;

/// A board on which the game goes on, and the cell that the program chose.
#[derive(Clone, Copy)]
pub struct Choice {
    board: Board,
    pub cell: usize,
}

impl Choice {
    pub fn of(function: &Function, seen: &Observed<Question>) -> Option<Self> {
        let got = seen.value()?;
        let cell = (0..9).find(|&cell| same(&function.action(point(cell)), got))?;
        Some(Self { board: board(seen.subject), cell })
    }

    fn is_right(self) -> bool {
        self.board.best_cells().any(|best| best == self.cell)
    }
}

/// What the player to move gets from perfect play: 1, 0 or -1.
fn prospect(board: Board) -> i8 {
    board.turn().sign() * board.value()
}

fn crashed(seen: &Observed<Question>) -> bool {
    seen.flaw.is_some_and(|flaw| flaw.kind == FlawKind::Raised)
}

pub(super) fn diagnose(function: &Function, evidence: &Evidence, fits: &mut Fits) {
    let (finished, open): (Vec<_>, Vec<_>) =
        evidence.failing.iter().partition(|seen| seen.subject.is_over());
    let choice = |seen: &Observed<Question>| Choice::of(function, seen);
    let right: Vec<Choice> = evidence.passing.iter().filter_map(choice).collect();

    // A finished board is the counterexample if one fails, so its mistake is named before others.
    if !finished.is_empty() && !right.is_empty() {
        let moves = |seen: &&Observed<_>| seen.wrong_value().is_some() || crashed(seen);
        fits.exact("crashes-on-finished-board", finished.iter().all(|seen| crashed(seen)));
        fits.exact("moves-on-finished-board", finished.iter().all(moves));
    }
    if open.is_empty() {
        return;
    }
    let gives_up = |seen: &Observed<Question>| {
        crashed(seen) || (seen.wrong_value().is_some() && choice(seen).is_none())
    };
    let gives_up_at =
        |best: i8| open.iter().all(|seen| gives_up(seen) && prospect(board(seen.subject)) <= best);
    fits.exact("no-move-when-losing", gives_up_at(-1));
    let draws = |mark| right.iter().any(|c| c.board.turn() == mark && prospect(c.board) == 0);
    let never_draws = !right.is_empty() && !Mark::BOTH.into_iter().all(draws);
    fits.exact("no-move-unless-winning", gives_up_at(0) && never_draws);
    fits.exact("score-instead-of-move", open.iter().all(|seen| gives_score(seen)));
    let wrong = open.iter().map(|seen| choice(seen).filter(|choice| !choice.is_right()));
    let Some(wrong) = wrong.collect::<Option<Vec<_>>>() else { return };
    let all = |holds: &dyn Fn(Choice) -> bool| wrong.iter().copied().all(holds);
    let many = wrong.len() >= FEWEST_ALIKE;
    let swapped = all(&|choice| Choice { cell: transposed(choice.cell), ..choice }.is_right());
    fits.exact("row-and-column-swapped", many && swapped);
    fits.likely("plays-taken-cell", all(&|Choice { board, cell }| board.0[cell].is_some()));
    if many && all(&|Choice { board, cell }| board.0[cell].is_none()) {
        let favourite = wrong[0].cell;
        let takes_it =
            |choice: &Choice| choice.cell == favourite || choice.board.0[favourite].is_some();
        let always = all(&|choice| choice.cell == favourite) && right.iter().all(takes_it);
        fits.likely("always-takes-one-cell", always);
        searches(&wrong, &right, fits);
    }
}

/// A score, alone or in a pair with something else.
fn gives_score(seen: &Observed<Question>) -> bool {
    let is_score = |got: &Value| got.number() == Some(board(seen.subject).value().into());
    let is_pair = |parts: &[Value]| match parts {
        [a, b] if a.sequence().is_some() || b.sequence().is_some() => {
            a.number().or(b.number()).is_some()
        }
        _ => parts.iter().any(is_score) && parts.iter().any(|part| part.number().is_none()),
    };
    seen.wrong_value().is_some_and(|got| is_score(got) || got.sequence().is_some_and(is_pair))
}

/// Mistakes in the search itself, of a program whose moves are all legal.
fn searches(wrong: &[Choice], right: &[Choice], fits: &mut Fits) {
    let fails = |mark| wrong.iter().any(|choice| choice.board.turn() == mark);
    // The two players' halves of a program can each have a fault of their own.
    let each = |explains: &dyn Fn(&[Choice]) -> bool| {
        Mark::BOTH.into_iter().filter(|&mark| fails(mark)).all(|mark| {
            let own = wrong.iter().chain(right).filter(|choice| choice.board.turn() == mark);
            explains(&own.copied().collect::<Vec<_>>())
        })
    };
    let follows =
        |policies: &[Policy]| each(&|own| policies.iter().any(|policy| policy.explains(own)));
    let mixed_up = follows(&policies::MIXED_UP);
    fits.likely("wrong-pruning", !mixed_up && each(&pruning::explains));
    fits.likely("right-only-for-x", !fails(Mark::X));
    fits.likely("right-only-for-o", !fails(Mark::O));
    let is_forced = |choice: &Choice| choice.board.best_cells().count() == 9 - choice.board.marks();
    fits.exact("picks-the-worst-move", right.iter().all(is_forced));
    fits.likely("roles-mixed-up", mixed_up);
    fits.likely("looks-too-little-ahead", follows(&policies::SHORT_SIGHTED));
}
