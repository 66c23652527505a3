//! A Gomoku class, driven move by move beside the engine.

mod games;
mod mistakes;

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::rules::{self, USUAL_SIDE};
use crate::base::boards::{Game, Mark, Point};
use crate::base::words::{Words, say};
use crate::base::{Result, Value};
use crate::games::record::Claim;
use crate::judge::calls::expect::{Expect, FlawKind, same};
use crate::judge::calls::topic::{Evidence, Feature, Fits, Observed, Script, Topic};
use crate::judge::calls::{AnySuite, Caller, Suite};
use crate::judge::program::calls::{Step, Target};
use crate::judge::results::Counterexample;
use crate::judge::settings;
use crate::spec::check::EngineCalls;
use crate::spec::{Check, Conventions};

#[derive(Deserialize, JsonSchema)]
pub struct Keys {
    /// Gomoku: the course's names for `make_move`, `board`, `current_player` and `winner`.
    #[serde(default)]
    names: BTreeMap<String, String>,
}

/// One or two games, and the moves that are tried in them, legal or not.
#[derive(Clone, Debug)]
pub struct Match {
    /// The size of each board; none to leave the argument out.
    sizes: Vec<Option<usize>>,
    /// The game that each move goes to, and its cell.
    moves: Vec<(u8, Point)>,
    watch: Watch,
}

/// How closely a match is followed. Reading the board after every move of thousands of games
/// would take most of the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Watch {
    /// `winner`, before and after the last move.
    End,
    /// `winner` and `current_player` after every move, and the board at the end.
    Turns,
    /// Everything in every game, after every move.
    All,
}

struct Gomoku {
    class: Arc<str>,
    make_move: Arc<str>,
    board: Arc<str>,
    current_player: Arc<str>,
    winner: Arc<str>,
    column_first: bool,
    writes: Conventions,
}

pub fn suite(check: &Check, keys: &EngineCalls, caller: &mut Caller) -> Result<Box<dyn AnySuite>> {
    let exercise = &caller.context.exercise;
    let Keys { names } = exercise.own_keys(check)?;
    let members = ["make_move", "board", "current_player", "winner"];
    for name in names.keys() {
        settings::choose(name, &members.map(|member| (member, ())), "the class has no member")
            .map_err(|error| exercise.blame_check(check, &format!("names.{name}"), error))?;
    }
    let [make_move, board, current_player, winner] =
        members.map(|member| names.get(member).map_or(member, String::as_str).into());
    let order = settings::arguments(exercise, check, keys, &[&[("row", false), ("column", true)]])?;
    let (class, writes) = (check.subject().unwrap_or_default().into(), exercise.spec.board.clone());
    let topic =
        Gomoku { class, make_move, board, current_player, winner, column_first: order[0], writes };
    let (matches, thorough) = match exercise.fixtures(check)?.as_slice() {
        [] => settings::cases(exercise, check, keys, &games::SETS)
            .map(|(set, all)| (set(caller.context.seed), all))?,
        fixtures => (games::listed(fixtures)?, false),
    };
    Ok(Box::new(Suite::new(topic, thorough).with(matches, 1, caller)?))
}

impl Match {
    fn side(&self, game: u8) -> usize {
        self.sizes[usize::from(game)].unwrap_or(USUAL_SIDE)
    }

    /// One of its games after the first `moves` moves of the match, and the moves that it took.
    fn after(&self, game: u8, moves: usize) -> (Game, Vec<Point>) {
        let mut engine = rules::start(self.side(game));
        let own = self.moves.iter().take(moves).filter(|(to, _)| *to == game);
        let legal =
            own.map(|(_, point)| *point).filter(|&point| engine.play(point).is_ok()).collect();
        (engine, legal)
    }

    fn winning_line(&self) -> Vec<Point> {
        self.after(0, usize::MAX).0.winning_line().to_vec()
    }

    /// Whether it is won by a line that goes along rows, along columns, or both at once.
    fn is_won_along(&self, rows: bool, columns: bool) -> bool {
        matches!(self.winning_line()[..], [a, b, ..] if (a.row != b.row, a.column != b.column) == (rows, columns))
    }
}

/// The game that a flawed step is about, and how many moves had been tried by its end.
fn moment(seen: &Observed<Match>) -> (u8, usize) {
    let steps = &seen.steps[..=seen.flaw.map_or(0, |flaw| flaw.step)];
    let moves = steps.iter().filter(|step| matches!(step.target, Target::Method(_))).count();
    match steps[steps.len() - 1].target {
        Target::New(game) | Target::Method(game) | Target::Attribute(game) => (game, moves),
        _ => (0, moves),
    }
}

impl Gomoku {
    fn script(&self, played: &Match) -> Script {
        let (mut script, mut engines) = (Script::default(), Vec::new());
        let step =
            |target, name: &Arc<str>, arguments| Step { target, name: name.clone(), arguments };
        for (game, size) in (0..).zip(&played.sizes) {
            let arguments = size.iter().map(|&size| Value::Int(size as i64)).collect();
            script.push(step(Target::New(game), &self.class, arguments), Expect::Returns);
            engines.push(rules::start(played.side(game)));
        }
        let look = |script: &mut Script, engines: &[Game], turn: bool, board: bool| {
            for (game, engine) in (0..).zip(engines) {
                let mut read = |name, value| {
                    script.push(step(Target::Attribute(game), name, Vec::new()), Expect::Is(value));
                };
                if board {
                    read(&self.board, self.writes.board(engine.grid()));
                }
                read(&self.winner, self.writes.winner(engine.winner()));
                // Whose turn it is once the game is over is left open.
                if turn && engine.ending().is_none() {
                    read(&self.current_player, self.writes.mark(engine.turn()));
                }
            }
        };
        if played.watch == Watch::All {
            look(&mut script, &engines, true, true);
        }
        for (left, &(game, point)) in (0..played.moves.len()).rev().zip(&played.moves) {
            let legal = engines[usize::from(game)].play(point).is_ok();
            let mut cell = vec![self.writes.number(point.row), self.writes.number(point.column)];
            cell.rotate_left(self.column_first.into());
            script
                .push(step(Target::Method(game), &self.make_move, cell), Expect::Is(legal.into()));
            match played.watch {
                Watch::End if left > 1 => {}
                Watch::End => look(&mut script, &engines, false, false),
                Watch::Turns => look(&mut script, &engines, true, left == 0),
                Watch::All => look(&mut script, &engines, true, true),
            }
        }
        script
    }

    /// The first cell at which a board of the right size differs from the engine's.
    fn wrong_cell<'a>(&self, game: &Game, got: &'a Value) -> Option<(Point, &'a Value)> {
        let (grid, rows) = (game.grid(), got.sequence()?);
        let cells: Vec<&Value> = rows.iter().filter_map(Value::sequence).flatten().collect();
        let is_whole = rows.len() == grid.rows() && cells.len() == grid.points().count();
        let mut pairs = grid.points().zip(cells).filter(|_| is_whole);
        pairs.find(|(point, cell)| !same(&self.writes.cell(grid.get(*point)), cell))
    }
}

impl Topic for Gomoku {
    type Subject = Match;

    const FEATURES: &'static [Feature<Match>] = &[
        ("no-five", |played| played.winning_line().is_empty()),
        ("five-in-row", |played| played.is_won_along(false, true)),
        ("five-in-column", |played| played.is_won_along(true, false)),
        ("five-on-diagonal", |played| played.is_won_along(true, true)),
    ];

    fn unit(&self) -> &'static str {
        "game"
    }

    fn scripts(&self, matches: &[Match], _: &mut Caller) -> Result<Vec<Option<Script>>> {
        Ok(matches.iter().map(|played| Some(self.script(played))).collect())
    }

    fn size(&self, played: &Match) -> u64 {
        played.moves.len() as u64
    }

    fn smaller(&self, played: &Match) -> Vec<Match> {
        games::shorter(played)
    }

    fn diagnose(&self, evidence: &Evidence<Match>, fits: &mut Fits) {
        mistakes::diagnose(self, evidence, fits);
    }

    fn illustrate(&self, seen: &Observed<Match>, words: &Words, to: &mut Counterexample) {
        let (number, tried) = moment(seen);
        let (game, mut moves) = seen.subject.after(number, tried);
        let name =
            seen.flaw.filter(|flaw| flaw.kind == FlawKind::Value).map(|f| &seen.steps[f.step].name);
        let last = tried.checked_sub(1).map(|last| seen.subject.moves[last].1);
        let mut marked = game.winning_line().to_vec();
        if marked.is_empty() || name != Some(&self.winner) {
            marked = last.into_iter().collect();
        }
        if let Some(got) = seen.value().filter(|_| name == Some(&self.board)) {
            if let Some((point @ Point { row, column }, cell)) = self.wrong_cell(&game, got) {
                let at = |value| say!(words, "expected.cell", value, row, column);
                (to.expected, to.got) = (at(&self.writes.cell(game.grid().get(point))), at(cell));
                marked = vec![point];
            } else if let Some(rows) = got.sequence() {
                let columns = rows.first().and_then(Value::sequence).map_or(0, <[Value]>::len);
                let size = |rows, columns| say!(words, "expected.size", rows, columns);
                (to.expected, to.got) =
                    (size(game.grid().rows(), game.grid().rows()), size(rows.len(), columns));
            }
        }
        if tried == 0 {
            return;
        }
        // An empty board says nothing.
        if !moves.is_empty() {
            to.draw(game.grid(), marked);
        }
        // The transcript claims what the class said, so that a replay stops at the same place.
        let says = |mark| seen.value().is_some_and(|got| same(&self.writes.winner(mark), got));
        let named = [None, Some(Mark::X), Some(Mark::O)].into_iter().find(|&mark| says(mark));
        let claim = named
            .filter(|_| name == Some(&self.winner))
            .map(|mark| mark.map_or(Claim::Unfinished, Claim::won_by));
        let accepted =
            last.filter(|_| name == Some(&self.make_move) && seen.value() == Some(&true.into()));
        let result = claim.or(accepted.is_none().then(|| Claim::of(game.ending())));
        moves.extend(accepted);
        to.transcript = Some(rules::transcript(&moves, Some(game.grid().rows()), result));
    }
}
