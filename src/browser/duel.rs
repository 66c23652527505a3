//! A student's game against their own function.

use serde::Serialize;

use super::Work;
use super::tryout::Mishap;
use crate::base::boards::game::{Ending, Game};
use crate::base::boards::{Mark, Point};
use crate::base::words::say;
use crate::base::{Error, Result, Value, plain};
use crate::games;
use crate::judge::program::calls::{Batch, Job, Request, Step, Target};
use crate::judge::program::{Runner, Stop};

/// A search from the empty board may take this many times the limit of one case.
const PATIENCE: u32 = 30;

#[derive(Serialize)]
pub struct Duel {
    board: Vec<String>,
    moves: Vec<[i32; 2]>,
    marked: Vec<[i32; 2]>,
    /// For the student.
    state: &'static str,
    mishap: Option<Mishap>,
}

/// The game after `moves`, and after the function's reply if it is its turn.
pub fn play(work: Work, moves: &[[i32; 2]], student_is_first: bool) -> Result<Duel> {
    work.runner.python.reset();
    let exercise = &work.context.exercise;
    let variant = games::of(exercise).and_then(|game| game.variant());
    let chooser = exercise.move_chooser().map(String::from);
    let (Some(function), Some(variant)) = (chooser, variant) else {
        return Err(Error::new("nothing here plays a game"));
    };
    let mut game = variant.shape.start();
    let mut moves = moves.to_vec();
    moves.retain(|&[row, column]| game.play(Point { row, column }).is_ok());
    let (student, mut mishap) = (if student_is_first { Mark::X } else { Mark::O }, None);
    if game.ending().is_none() && game.turn() != student {
        match reply(work, &function, &game)? {
            Ok(point) => moves.extend(game.play(point).map(|()| [point.row, point.column])),
            Err(why) => mishap = Some(why),
        }
    }
    let state = match game.ending() {
        None if mishap.is_some() => "broken",
        None => "yours",
        Some(Ending::Draw) => "drawn",
        Some(_) if game.winner() == Some(student) => "won",
        Some(_) => "lost",
    };
    let marked = game.winning_line().iter().map(|point| [point.row, point.column]).collect();
    Ok(Duel { board: game.grid().sketch(), moves, marked, state, mishap })
}

/// The legal move that `function` makes, or why there is none.
fn reply(work: Work, function: &str, game: &Game) -> Result<Result<Point, Mishap>> {
    let Work { ref context, runner, ref program } = work;
    let (spec, words, grid) = (&context.exercise.spec, &context.words, game.grid());
    let arguments = vec![spec.board.board(grid)];
    let call = Step { target: Target::Function, name: function.into(), arguments };
    let batch = Batch::once(vec![vec![call]]);
    let limit = spec.limits.time() * PATIENCE;
    let jobs = [Job { batch: &batch, each: limit, all: limit }];
    let (seed, loading) = (context.seed, spec.limits.time());
    let run = runner.run(Request::new(program, &jobs, seed, loading))?;
    let reply = run.replies.first().and_then(|replies| replies.get(0));
    let remark = |message| Mishap { message, line: None };
    let stop = match reply.map(|reply| (reply.steps.first(), &reply.stop)) {
        Some((Some(Ok(answer)), _)) => {
            let is_meant =
                |point: &Point| same(&spec.board.action(*point, grid.columns()), &answer.value);
            let point = grid.points().find(is_meant).filter(|&point| game.check(point).is_ok());
            let value = plain::shorten(&answer.value.to_string(), 80);
            let why = || remark(say!(words, "site.duel.no-move", name = function, value = value));
            return Ok(point.ok_or_else(why));
        }
        Some((Some(Err(raised)), _)) => Some(Stop::Raised(raised.clone())),
        Some((None, stop)) => stop.clone(),
        None => run.syntax_error.clone().map(Stop::Raised).or(run.halted.clone()),
    };
    Ok(Err(match stop {
        Some(stop) => Mishap::of(&stop, context, program),
        None => remark(say!(words, "site.duel.missing", name = function)),
    }))
}

/// A move may be a tuple or a list.
fn same(action: &Value, answer: &Value) -> bool {
    action == answer || action.sequence().is_some_and(|pair| Some(pair) == answer.sequence())
}
