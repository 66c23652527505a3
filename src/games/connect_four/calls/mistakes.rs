//! The known mistakes in each function, as what a program that has them would answer.

use crate::base::Value;
use crate::base::boards::{DIRECTIONS, Direction, Grid, Mark, Point};
use crate::games::board_functions::mistakes::{Evidence, terminal};
use crate::games::board_functions::{Function, Question, Role};
use crate::games::connect_four::SHAPE;
use crate::judge::calls::expect::same;
use crate::judge::calls::topic::Fits;

const ROW: Direction = DIRECTIONS[0];
const COLUMN: Direction = DIRECTIONS[1];
const DIAGONAL: Direction = DIRECTIONS[2];
const ANTI_DIAGONAL: Direction = DIRECTIONS[3];

/// Searches by the directions in which they do look.
const SEARCHES: [(&str, &[Direction]); 7] = [
    ("never-finds-a-winner", &[]),
    ("rows-only", &[ROW]),
    ("misses-diagonals", &[ROW, COLUMN]),
    ("misses-main-diagonal", &[ROW, COLUMN, ANTI_DIAGONAL]),
    ("misses-anti-diagonal", &[ROW, COLUMN, DIAGONAL]),
    ("misses-rows", &[COLUMN, DIAGONAL, ANTI_DIAGONAL]),
    ("misses-columns", &[ROW, DIAGONAL, ANTI_DIAGONAL]),
];

const BOTTOM: i32 = SHAPE.rows as i32 - 1;
const RIGHT: i32 = SHAPE.columns as i32 - 1;

pub(super) fn diagnose(function: &Function, evidence: &Evidence, fits: &mut Fits) {
    match function.role {
        Role::Player => function.player_mistakes(evidence, fits),
        Role::Actions => actions(function, evidence, fits),
        Role::Result if function.illegal => refusals(function, evidence, fits),
        Role::Result => result(function, evidence, fits),
        _ => {
            ending(function, evidence, fits);
            missed_lines(function, evidence, fits);
            false_lines(function, evidence, fits);
        }
    }
}

fn actions(function: &Function, evidence: &Evidence, fits: &mut Fits) {
    let top_row = || Point::new(0, 0).ray(ROW, SHAPE.columns);
    let gives = |holds: &dyn Fn(&Question, i32) -> bool| {
        evidence.answers_like(|q| function.actions(top_row().filter(|cell| holds(q, cell.column))))
    };
    let is_empty = |q: &Question, row, column| q.grid.get(Point::new(row, column)).is_none();
    fits.exact("lists-full-columns", gives(&|_, _| true));
    fits.exact("looks-at-the-bottom-row", gives(&|q, column| is_empty(q, BOTTOM, column)));
    let without = |lost| gives(&|q, column| column != lost && is_empty(q, 0, column));
    fits.exact("leaves-out-a-column", without(0) || without(RIGHT));
    let first = |q: &Question| function.actions(SHAPE.moves_on(&q.grid).into_iter().take(1));
    fits.exact("returns-inside-the-loop", evidence.answers_like(first));
}

fn result(function: &Function, evidence: &Evidence, fits: &mut Fits) {
    function.mark_mistakes(evidence, fits);
    let fills = |cells: &dyn Fn(Point) -> Vec<Point>| {
        function.plays_like(evidence, |q| q.grid.with(q.turn(), cells(q.action)))
    };
    fits.exact("mark-does-not-fall", fills(&|cell| vec![Point { row: 0, ..cell }]));
    fits.exact("mark-falls-through", fills(&|cell| vec![Point { row: BOTTOM, ..cell }]));
    fits.exact("fills-the-column", fills(&|cell| cell.ray((-1, 0), SHAPE.rows).collect()));
    fits.exact("top-row-never-filled", evidence.fails_just(|q| q.action.row == 0));
}

fn refusals(function: &Function, evidence: &Evidence, fits: &mut Fits) {
    let accepts = |kind: fn(i32) -> bool| evidence.all_wrong(|q, _| kind(q.action.column));
    fits.exact("accepts-negative-index", accepts(|column| column < 0));
    fits.exact("accepts-full-column", accepts(|column| (0..=RIGHT).contains(&column)));
    let declines = evidence.all_wrong(|q, got| function.declines(q, got));
    fits.exact("returns-instead-of-raising", declines);
    fits.exact("accepts-illegal-moves", accepts(|_| true));
}

fn ending(function: &Function, evidence: &Evidence, fits: &mut Fits) {
    if function.role == Role::Terminal {
        return terminal("four-does-not-end-the-game", evidence, fits);
    }
    let is_true = |q: &Question, got: &Value| *got == q.winner().is_some().into();
    let finds = evidence.failing.iter().any(|seen| seen.subject.winner().is_some());
    fits.exact("true-instead-of-player", finds && evidence.all_wrong(is_true));
    fits.exact("players-swapped", function.finds(evidence, |q| q.winner().map(Mark::other)));
}

fn missed_lines(function: &Function, evidence: &Evidence, fits: &mut Fits) {
    for (id, directions) in SEARCHES {
        fits.exact(id, function.finds(evidence, |q| q.winner_along(directions)));
    }
    function.ignored_wins(evidence, fits);
    let at_edge =
        |cell: Point| [0, BOTTOM].contains(&cell.row) || [0, RIGHT].contains(&cell.column);
    let missed_at_edge = evidence.all_wrong(|q, got| {
        same(&function.answer(q, None), got)
            && q.lines.iter().all(|&(start, way)| start.ray(way, SHAPE.line).any(at_edge))
    });
    fits.likely("misses-four-at-edge", missed_at_edge);
}

/// A winner on a board that has none. Boards that are won are left aside, since such a program
/// may come upon its false line first.
fn false_lines(function: &Function, evidence: &Evidence, fits: &mut Fits) {
    let only_where = |holds: &dyn Fn(&Grid) -> bool| {
        let invents = |q: &Question, got: &Value| {
            let names = |mark| same(&function.answer(q, Some(mark)), got);
            (names(Mark::X) || names(Mark::O)) && (q.winner().is_some() || holds(&q.grid))
        };
        evidence.all_wrong(invents) && evidence.failing.iter().any(|s| s.subject.winner().is_none())
    };
    fits.likely("wraps-round-edge", only_where(&|grid| SHAPE.has_wrapped_line(grid)));
    fits.likely("four-with-a-gap", only_where(&|grid| grid.has_within(4, SHAPE.columns)));
    fits.likely("three-wins", only_where(&|grid| grid.has_within(3, 3)));
}
