//! The functions that courses ask of a k-in-a-row game: how each is called, and what it must answer.

pub mod mistakes;
mod question;

use std::sync::Arc;

use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

pub use self::question::Question;
use crate::base::boards::{Grid, Mark, Point, Shape};
use crate::base::{Error, Result, Value};
use crate::judge::calls::expect::{Expect, Likeness};
use crate::judge::calls::topic::Script;
use crate::judge::{Context, settings};
use crate::spec::check::EngineCalls;
use crate::spec::fixture::{self, BoardCase};
use crate::spec::{Check, Conventions};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    InitialState,
    Player,
    Actions,
    Result,
    Winner,
    Terminal,
    Utility,
    Minimax,
}

#[derive(Clone, Copy)]
pub enum Argument {
    Board,
    Action,
    Row,
    Column,
}

pub const BOARD: (&str, Argument) = ("board", Argument::Board);

/// What sets the functions of one game apart.
pub struct Task {
    pub shape: Shape,
    /// The functions that the game does not have.
    pub lacks: &'static [Role],
    /// The name of the usual set of cases.
    pub cases: &'static str,
    /// The arguments that `result` may have.
    pub result_forms: &'static [&'static [(&'static str, Argument)]],
    /// The boards to try where no fixture lists any, for a seed.
    pub boards: fn(Role, u64) -> Vec<Grid>,
    /// The moves that `result` must refuse on a board. With them come the legal first moves, so
    /// that refusing everything does not pass.
    pub illegal_moves: fn(&Function, &Grid) -> Vec<Point>,
    /// The help for a fixture on whose boards nothing can be asked.
    pub needs: &'static str,
}

pub struct Function {
    task: &'static Task,
    pub role: Role,
    /// Only refusals are judged, so that a mistake in making a move costs its points once.
    pub illegal: bool,
    name: Arc<str>,
    pub arguments: Vec<Argument>,
    pub writes: Conventions,
}

impl Task {
    /// The function that `check` calls, and what it is asked.
    pub fn read(
        &'static self,
        check: &Check,
        keys: &EngineCalls,
        Context { exercise, seed, .. }: &Context,
    ) -> Result<(Function, Vec<Question>)> {
        let roles =
            Role::iter().filter(|role| !self.lacks.contains(role)).map(|it| (it.into(), it));
        let role = settings::role(exercise, check, keys, &Vec::from_iter(roles))?;
        let sets = [(self.cases, false), ("illegal", true)];
        let (sets, forms): (&[_], &[&[_]]) = match role {
            Role::InitialState => (&sets[..1], &[&[]]),
            Role::Result => (&sets, self.result_forms),
            _ => (&sets[..1], &[&[BOARD]]),
        };
        let function = Function {
            task: self,
            role,
            illegal: settings::cases(exercise, check, keys, sets)?,
            name: check.subject().unwrap_or_default().into(),
            arguments: settings::arguments(exercise, check, keys, forms)?,
            writes: exercise.spec.board.clone(),
        };
        let listed =
            |case: BoardCase| Ok(self.shape.after(&case.moves(self.shape)?).grid().clone());
        let mut boards = fixture::cases(&exercise.fixtures(check)?, listed)?;
        // Where marks do not fall, the illegal moves are always those of every board.
        if keys.fixtures.is_empty() || (function.illegal && !self.shape.gravity) {
            boards = (self.boards)(role, *seed);
        }
        let questions: Vec<_> =
            boards.into_iter().flat_map(|grid| function.questions(grid)).collect();
        if questions.is_empty() {
            let cause = "the task says nothing about this function on any of these boards";
            let error = Error::new(cause).help(self.needs);
            return Err(exercise.blame_check(check, "fixtures", error));
        }
        Ok((function, questions))
    }
}

impl Function {
    /// Only what the task settles is asked: not whose turn it is on a finished board.
    pub fn questions(&self, grid: Grid) -> Vec<Question> {
        let question = Question::new(self.task.shape, grid);
        let actions = match (self.role, question.is_over()) {
            (Role::InitialState, _) if question.grid.marks() > 0 => Vec::new(),
            (Role::Player | Role::Actions | Role::Result, true) | (Role::Utility, false) => {
                Vec::new()
            }
            (Role::Result, _) if self.illegal => (self.task.illegal_moves)(self, &question.grid),
            (Role::Result, _) => self.task.shape.moves_on(&question.grid),
            _ => return vec![question],
        };
        actions.into_iter().map(|action| Question { action, ..question.clone() }).collect()
    }

    pub fn action(&self, point: Point) -> Value {
        self.writes.action(point, self.task.shape.columns)
    }

    /// These moves in any order: a set of cells, or where marks fall a list of columns.
    pub fn actions(&self, moves: impl IntoIterator<Item = Point>) -> Expect {
        let actions = match self.task.shape.gravity {
            true => Value::List(moves.into_iter().map(|p| self.writes.number(p.column)).collect()),
            false => Value::Set(moves.into_iter().map(|point| self.action(point)).collect()),
        };
        Expect::Like(actions, Likeness { unordered: true, ..Likeness::default() })
    }

    pub fn board(&self, grid: &Grid) -> Expect {
        Expect::Is(self.writes.board(grid))
    }

    /// What `winner`, `terminal` or `utility` says when it takes `winner` to have won.
    pub fn answer(&self, question: &Question, winner: Option<Mark>) -> Value {
        match self.role {
            Role::Terminal => Value::Bool(winner.is_some() || question.grid.is_full()),
            Role::Utility => Value::Int(winner.map_or(0, Mark::sign).into()),
            _ => self.writes.winner(winner),
        }
    }

    /// The right answer. The moves of `minimax` are left to a game that is solved.
    pub fn expect(&self, question @ Question { grid, action, .. }: &Question) -> Expect {
        match self.role {
            Role::InitialState => self.board(grid),
            Role::Player => Expect::Is(self.writes.mark(question.turn())),
            Role::Actions => self.actions(self.task.shape.moves_on(grid)),
            Role::Result if !question.is_legal() => Expect::Raises(None),
            Role::Result if self.illegal => Expect::Returns,
            Role::Result => self.board(&grid.with(question.turn(), [*action])),
            Role::Minimax => Expect::Is(Value::None),
            _ => Expect::Is(self.answer(question, question.winner())),
        }
    }

    pub fn script(&self, Question { grid, action, .. }: &Question, expect: Expect) -> Script {
        let arguments = self.arguments.iter().map(|argument| match argument {
            Argument::Board => self.writes.board(grid),
            Argument::Action => self.action(*action),
            Argument::Row => self.writes.number(action.row),
            Argument::Column => self.writes.number(action.column),
        });
        let mut script = Script::call(&self.name, arguments.collect(), expect);
        if self.role == Role::InitialState {
            script.push(script.steps[0].clone(), script.expects[0].clone());
        }
        script
    }
}
