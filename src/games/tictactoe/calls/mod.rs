//! The eight functions of tic-tac-toe, on every board that the task speaks of.

mod lines;
mod minimax;
mod mistakes;

use std::time::Duration;

use itertools::iproduct;

use super::rules::{Board, REACHABLE, SHAPE, point};
use crate::base::Result;
use crate::base::boards::{DIRECTIONS, Grid, Mark, Point};
use crate::base::words::Words;
use crate::games::board_functions::{Argument, BOARD, Function, Question, Role, Task};
use crate::judge::calls::expect::Expect;
use crate::judge::calls::topic::{Evidence, Feature, Fits, Observed, Script, Topic};
use crate::judge::calls::{AnySuite, Caller, Suite};
use crate::judge::results::Counterexample;
use crate::spec::check::EngineCalls;
use crate::spec::{Check, Limits};

static TASK: Task = Task {
    shape: SHAPE,
    lacks: &[],
    cases: "reachable",
    result_forms: &[
        &[BOARD, ("action", Argument::Action)],
        &[BOARD, ("row", Argument::Row), ("column", Argument::Column)],
    ],
    boards: |_, _| REACHABLE.iter().map(|board| board.grid()).collect(),
    illegal_moves,
    needs: "`utility` needs finished boards; `player`, `actions` and `result` open ones",
};

pub fn suite(check: &Check, keys: &EngineCalls, caller: &mut Caller) -> Result<Box<dyn AnySuite>> {
    let (function, questions) = TASK.read(check, keys, caller.context)?;
    let role = function.role;
    let mut suite = Suite::new(TicTacToe(function), keys.fixtures.is_empty());
    if role != Role::Minimax {
        return Ok(Box::new(suite.with(questions, 1, caller)?));
    }
    // Endgames show a hang quickly. The rest go from the opening down, as in a game, because a
    // cache that is filled from the bottom up hides a wrong one.
    for (marks, patience) in [(6..=9, 1), (0..=2, 30), (3..=5, 5)] {
        let stage = questions.iter().filter(|q| marks.contains(&q.grid.marks()));
        suite = suite.with(stage.cloned().collect(), patience, caller)?;
    }
    Ok(Box::new(suite))
}

/// The taken cells, and in the opening cells off the board.
fn illegal_moves(function: &Function, grid: &Grid) -> Vec<Point> {
    let is_index = function.writes.moves_are_indices() && function.arguments.len() == 2;
    let near = [0, 1, 2, -1, 3, -2, -3, -4, 4];
    let around = iproduct!(near, near).map(|(row, column)| Point::new(row, column));
    let off = around.filter(|&p| !grid.contains(p) && (!is_index || (0..3).contains(&p.column)));
    let own = grid.points().filter(|&point| grid.marks() == 0 || !grid.is_free(point));
    own.chain(off.take_while(|_| grid.marks() <= 2)).collect()
}

fn board(question: &Question) -> Board {
    Board::from_grid(&question.grid)
}

struct TicTacToe(Function);

impl Topic for TicTacToe {
    type Subject = Question;

    const FEATURES: &'static [Feature<Question>] = &[
        ("won-in-row", |q| q.winner_along(&DIRECTIONS[..1]).is_some()),
        ("won-in-column", |q| q.winner_along(&DIRECTIONS[1..2]).is_some()),
        ("won-on-diagonal", |q| q.winner_along(&DIRECTIONS[2..]).is_some()),
        ("won-by-x", |q| q.winner() == Some(Mark::X)),
        ("won-by-o", |q| q.winner() == Some(Mark::O)),
        ("not-won", |q| q.winner().is_none()),
        ("full", |q| q.grid.is_full()),
        ("opening", |q| q.grid.marks() <= 2),
        ("x-to-move", |q| q.is_turn_of(Mark::X)),
        ("o-to-move", |q| q.is_turn_of(Mark::O)),
    ];

    fn unit(&self) -> &'static str {
        if self.0.role == Role::Result { "case" } else { "board" }
    }

    fn scripts(&self, questions: &[Question], _: &mut Caller) -> Result<Vec<Option<Script>>> {
        let best = |q| board(q).best_cells().map(|cell| self.0.action(point(cell))).collect();
        let expect = |q| match self.0.role {
            Role::Minimax if !Question::is_over(q) => Expect::OneOf(best(q)),
            _ => self.0.expect(q),
        };
        Ok(questions.iter().map(|q| Some(self.0.script(q, expect(q)))).collect())
    }

    /// A plain search is a right answer, also where the runner cannot spare it any calls.
    fn least_time(&self) -> Duration {
        if self.0.role == Role::Minimax { Limits::default().time() } else { Duration::ZERO }
    }

    fn own_lists(&self) -> bool {
        matches!(self.0.role, Role::InitialState | Role::Result)
    }

    /// For `minimax`, small means few moves to think through.
    fn size(&self, question: &Question) -> u64 {
        let marks = question.grid.marks() as u64;
        if self.0.role == Role::Minimax && !question.is_over() { 18 - marks } else { marks }
    }

    fn diagnose(&self, evidence: &Evidence<Question>, fits: &mut Fits) {
        mistakes::diagnose(&self.0, evidence, fits);
    }

    fn illustrate(&self, seen: &Observed<Question>, words: &Words, to: &mut Counterexample) {
        let board = board(seen.subject);
        let marked: Vec<Point> = match (self.0.role, board.winning_line()) {
            (Role::InitialState, _) => return,
            (_, Some(line)) => line.map(point).into(),
            (Role::Result, _) => vec![seen.subject.action],
            (Role::Minimax, _) => {
                let choice = minimax::Choice::of(&self.0, seen);
                to.got.extend(choice.and_then(|choice| minimax::cost(&self.0, choice, words)));
                choice.iter().map(|choice| point(choice.cell)).collect()
            }
            _ => Vec::new(),
        };
        to.draw(&seen.subject.grid, marked);
    }
}
