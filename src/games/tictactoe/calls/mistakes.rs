//! The known mistakes in each function, as what a program that has them would answer.

use super::lines::SEARCHES;
use super::{board, minimax};
use crate::base::Value;
use crate::base::boards::{Mark, Point};
use crate::games::board_functions::mistakes::{self, Evidence};
use crate::games::board_functions::{Function, Question, Role};
use crate::games::tictactoe::rules::{Board, LINES, point};
use crate::judge::calls::expect::{Expect, same};
use crate::judge::calls::topic::Fits;

pub(super) fn diagnose(function: &Function, evidence: &Evidence, fits: &mut Fits) {
    match function.role {
        Role::InitialState => initial_state(function, evidence, fits),
        Role::Player => function.player_mistakes(evidence, fits),
        Role::Actions => actions(function, evidence, fits),
        Role::Result => result(function, evidence, fits),
        Role::Winner => winner(function, evidence, fits),
        Role::Terminal => terminal(evidence, fits),
        Role::Utility => utility(function, evidence, fits),
        Role::Minimax => minimax::diagnose(function, evidence, fits),
    }
    if matches!(function.role, Role::Winner | Role::Terminal | Role::Utility) {
        line_search(function, evidence, fits);
    }
}

pub fn transposed(cell: usize) -> usize {
    cell % 3 * 3 + cell / 3
}

fn initial_state(function: &Function, evidence: &Evidence, fits: &mut Fits) {
    let empty = function.writes.cell(None);
    let cells = |board: &Value| -> Option<Vec<Value>> {
        let cells = |part: &Value| part.sequence().unwrap_or(std::slice::from_ref(part)).to_vec();
        Some(board.sequence()?.iter().flat_map(cells).collect())
    };
    let all_empty = |board: &Value| cells(board).map(|c| c.iter().all(|cell| same(&empty, cell)));
    fits.exact("wrong-board-shape", evidence.all_wrong(|_, got| all_empty(got) == Some(true)));
    fits.exact("wrong-empty-cell", evidence.all_wrong(|_, got| all_empty(got) == Some(false)));
}

fn actions(function: &Function, evidence: &Evidence, fits: &mut Fits) {
    let gives = |cells: &dyn Fn(Board) -> Vec<usize>| {
        evidence.answers_like(|q| function.actions(cells(board(q)).into_iter().map(point)))
    };
    let without =
        |lost: &dyn Fn(usize) -> bool| gives(&|b| b.empty_cells().filter(|&c| !lost(c)).collect());
    fits.exact("row-and-column-swapped", gives(&|b| b.empty_cells().map(transposed).collect()));
    fits.exact("lists-taken-cells", gives(&|b| (0..9).filter(|&c| b.0[c].is_some()).collect()));
    let or_taken_by =
        |m| gives(&|b| (0..9).filter(|&c| b.0[c].is_none_or(|own| own == m)).collect());
    let all_cells = gives(&|_| (0..9).collect());
    fits.exact("lists-taken-cells", all_cells || or_taken_by(Mark::X) || or_taken_by(Mark::O));
    let first_only = gives(&|b| b.empty_cells().take(1).collect());
    fits.exact("returns-inside-the-loop", first_only || without(&|cell| cell > 2));
    let skips = |edge: usize| {
        let (in_row, in_column) = (|c: usize| c / 3 == edge, |c: usize| c % 3 == edge);
        without(&in_row) || without(&in_column) || without(&|c| in_row(c) || in_column(c))
    };
    fits.exact("skips-a-row-or-column", skips(0) || skips(2));
}

fn result(function: &Function, evidence: &Evidence, fits: &mut Fits) {
    function.mark_mistakes(evidence, fits);
    let swapped = evidence.failing.iter().all(|seen| {
        let question @ Question { grid, action, .. } = seen.subject;
        let cell = Point::new(action.column, action.row);
        let is_made = |got| function.board(&grid.with(question.turn(), [cell])).accepts(got);
        question.is_legal() && cell != *action && seen.value().map_or(!grid.is_free(cell), is_made)
    });
    fits.likely("row-and-column-swapped", swapped);
    let accepts = |kind: fn(&Question) -> bool| evidence.all_wrong(|q, _| kind(q));
    fits.exact("accepts-negative-index", accepts(|q| q.action.row < 0 || q.action.column < 0));
    let declines = evidence.all_wrong(|q, got| !q.is_legal() && function.declines(q, got));
    fits.exact("returns-instead-of-raising", declines);
    fits.exact("accepts-taken-cell", accepts(|q| q.grid.get(q.action).is_some()));
    fits.exact("accepts-illegal-moves", accepts(|q| !q.is_legal()));
}

/// Whether the draws get wrong values, and no other board fails.
fn fails_draws(evidence: &Evidence) -> bool {
    let is_draw = |q: &Question| q.grid.is_full() && q.winner().is_none();
    evidence.all_wrong(|q, _| is_draw(q)) && evidence.fails_just(is_draw)
}

fn winner(function: &Function, evidence: &Evidence, fits: &mut Fits) {
    fits.exact("players-swapped", function.finds(evidence, |q| q.winner().map(Mark::other)));
    let is_mark = |got: &Value| Mark::BOTH.iter().any(|&m| same(&function.writes.mark(m), got));
    let no_mark = evidence.all_wrong(|_, got| !is_mark(got));
    let is_won = |q: &Question| q.winner().is_some();
    let says_true = evidence.failing.iter().any(|seen| seen.value() == Some(&true.into()));
    let all_bools = evidence.all_wrong(|q, got| *got == is_won(q).into());
    fits.exact("true-instead-of-player", says_true && all_bools);
    fits.exact("wrong-value-for-nobody", no_mark && evidence.fails_just(|q| !is_won(q)));
    fits.exact("draw-has-a-winner", fails_draws(evidence));
    fits.exact("never-finds-a-winner", function.finds(evidence, |_| None));
    fits.likely("wrong-value-for-nobody", no_mark && evidence.all_wrong(|q, _| !is_won(q)));
}

fn terminal(evidence: &Evidence, fits: &mut Fits) {
    mistakes::terminal("over-only-when-full", evidence, fits);
    let is_truthy = |got: &Value| match got {
        Value::None => false,
        Value::Str(text) => !text.is_empty(),
        other => other.number() != Some(0.0) && other.items().is_none_or(|items| !items.is_empty()),
    };
    fits.exact("not-true-or-false", evidence.all_wrong(|q, got| is_truthy(got) == q.is_over()));
}

fn utility(function: &Function, evidence: &Evidence, fits: &mut Fits) {
    fits.exact("sign-swapped", function.finds(evidence, |q| q.winner().map(Mark::other)));
    fits.exact("draw-is-not-zero", fails_draws(evidence));
    let names_winner = evidence.all_wrong(|q, got| same(&function.writes.winner(q.winner()), got));
    fits.exact("player-instead-of-number", names_winner && evidence.passing.is_empty());
}

/// Mistakes in finding the winner, which show in `terminal` and `utility` too.
fn line_search(function: &Function, evidence: &Evidence, fits: &mut Fits) {
    function.ignored_wins(evidence, fits);
    let has_empty_line =
        |board: Board| LINES.iter().any(|line| line.iter().all(|&c| board.0[c].is_none()));
    let missed = evidence.all_wrong(|q, got| {
        q.winner().is_some() && has_empty_line(board(q)) && same(&function.answer(q, None), got)
    });
    fits.exact("empty-line-hides-win", missed);
    for search in SEARCHES.iter() {
        let answers = |q: &Question| {
            search.winners(board(q)).into_iter().map(|w| function.answer(q, w)).collect()
        };
        fits.exact(search.id, evidence.answers_like(|q| Expect::OneOf(answers(q))));
    }
}
