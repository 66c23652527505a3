//! The known mistakes in a Gomoku class.

use super::{Gomoku, Match, moment};
use crate::base::Value;
use crate::base::boards::{DIRECTIONS, Direction, Game, Grid, Illegal, Mark, Point};
use crate::games::gomoku::rules::{self, FIVE, USUAL_SIDE, touches_edge};
use crate::judge::calls::expect::same;
use crate::judge::calls::topic::{Evidence, Fits, Observed};

/// Whether the stone at a point wins, to a program with a mistake.
type Wins = fn(&Grid, Point, Mark) -> bool;

fn five_along(grid: &Grid, point: Point, mark: Mark, directions: &[Direction]) -> bool {
    directions.iter().any(|&way| grid.run(point, way, mark).1 >= FIVE)
}

/// Whether the stone has four more after it in a direction with one of these `signs`.
fn five_from(grid: &Grid, point: Point, mark: Mark, signs: &[i32]) -> bool {
    let reaches =
        |way, sign| (1..FIVE as i32).all(|n| grid.get(point.step(way, sign * n)) == Some(mark));
    DIRECTIONS.iter().any(|&way| signs.iter().any(|&sign| reaches(way, sign)))
}

fn lengths(grid: &Grid, point: Point, mark: Mark) -> [usize; 4] {
    DIRECTIONS.map(|way| grid.run(point, way, mark).1)
}

const WRONG_RULES: [(&str, Wins); 13] = [
    // Among sixes alone this looks like the next one, so it goes first.
    ("exactly-five", |g, p, m| lengths(g, p, m).contains(&FIVE)),
    ("never-finds-a-winner", |_, _, _| false),
    ("misses-rows", |g, p, m| five_along(g, p, m, &DIRECTIONS[1..])),
    ("misses-columns", |g, p, m| five_along(g, p, m, &[(0, 1), (1, 1), (1, -1)])),
    ("misses-diagonals", |g, p, m| five_along(g, p, m, &DIRECTIONS[..2])),
    ("misses-main-diagonal", |g, p, m| five_along(g, p, m, &[(0, 1), (1, 0), (1, -1)])),
    ("misses-anti-diagonal", |g, p, m| five_along(g, p, m, &DIRECTIONS[..3])),
    ("only-x-wins", |g, p, m| m == Mark::X && five_along(g, p, m, &DIRECTIONS)),
    ("only-o-wins", |g, p, m| m == Mark::O && five_along(g, p, m, &DIRECTIONS)),
    ("counts-one-way", |g, p, m| five_from(g, p, m, &[1])),
    ("counts-one-way", |g, p, m| five_from(g, p, m, &[-1])),
    ("counts-one-way", |g, p, m| five_from(g, p, m, &[1, -1])),
    ("four-wins", |g, p, m| lengths(g, p, m).iter().any(|&length| length >= FIVE - 1)),
];

/// Whether a program that goes by `wins` would name a wrong winner at some point of `played`.
fn departs(played: &Match, wins: Wins) -> bool {
    let mut games: Vec<Game> =
        (0..).zip(&played.sizes).map(|(n, _)| rules::start(played.side(n))).collect();
    played.moves.iter().any(|&(number, point)| {
        let game = &mut games[usize::from(number)];
        let mark = game.turn();
        game.play(point).is_ok() && wins(game.grid(), point, mark) != game.winner().is_some()
    })
}

/// A failure, seen from the engine's side.
struct Slip<'a> {
    seen: &'a Observed<'a, Match>,
    /// The member whose answer is wrong.
    name: &'a str,
    game: Game,
    /// The last move that was tried, and what the rules say of it.
    last: Option<(Point, Result<(), Illegal>)>,
}

impl<'a> Slip<'a> {
    fn new(seen: &'a Observed<Match>) -> Self {
        let (number, tried) = moment(seen);
        let mut game = seen.subject.after(number, tried.saturating_sub(1)).0;
        let last =
            tried.checked_sub(1).map(|last| seen.subject.moves[last]).filter(|m| m.0 == number);
        let last = last.map(|(_, point)| (point, game.play(point)));
        Self { seen, name: &seen.steps[seen.flaw.map_or(0, |flaw| flaw.step)].name, game, last }
    }

    /// The rows of a wrong board, or the items of any other wrong list.
    fn rows(&self) -> &[Value] {
        self.seen.wrong_value().and_then(Value::sequence).unwrap_or_default()
    }

    fn refused(&self, why: Illegal) -> bool {
        self.last.is_some_and(|(_, verdict)| verdict == Err(why))
    }

    fn says(&self, name: &str, value: &Value) -> bool {
        self.name == name && self.seen.wrong_value().is_some_and(|got| same(value, got))
    }
}

pub(super) fn diagnose(class: &Gomoku, evidence: &Evidence<Match>, fits: &mut Fits) {
    let slips: Vec<Slip> = evidence.failing.iter().map(Slip::new).collect();
    let all = |holds: &dyn Fn(&Slip) -> bool| slips.iter().all(holds);
    let is_pair = |played: &Match| played.sizes.len() > 1;
    fits.exact("games-share-state", all(&|slip| is_pair(slip.seen.subject)));
    winners(class, evidence, &slips, fits);

    let accepts = |slip: &Slip| slip.says(&class.make_move, &true.into());
    let is_negative = |slip: &Slip| slip.last.is_some_and(|(p, _)| p.row < 0 || p.column < 0);
    let off_board = all(&|slip| slip.refused(Illegal::OffBoard) && slip.name == &*class.make_move);
    let accepts_negative = slips.iter().any(|slip| accepts(slip) && is_negative(slip));
    fits.exact("accepts-negative-index", off_board && accepts_negative);
    fits.exact("crashes-off-the-board", off_board && all(&|slip| slip.seen.value().is_none()));
    fits.exact("plays-on-after-win", all(&|slip| slip.refused(Illegal::GameOver) && accepts(slip)));
    fits.exact("overwrites-stone", all(&|slip| slip.refused(Illegal::Taken) && accepts(slip)));
    let wrong_turn = |slip: &Slip| {
        slip.says(&class.current_player, &class.writes.mark(slip.game.turn().other()))
    };
    let after =
        |legal: Option<bool>| all(&|s| wrong_turn(s) && s.last.map(|(_, v)| v.is_ok()) == legal);
    fits.exact("refused-move-costs-turn", after(Some(false)));
    fits.likely("turn-does-not-pass", after(Some(true)));
    let wrong_at_start = slips.iter().any(|slip| wrong_turn(slip) && slip.last.is_none());
    fits.exact("o-starts", wrong_at_start && evidence.passing.is_empty());
    let has_x =
        |row: &Value| row.sequence().is_some_and(|row| row.contains(&class.writes.mark(Mark::X)));
    let is_one_row = |rows: &[Value]| {
        rows.len() > 1 && has_x(&rows[0]) && rows.iter().all(|row| *row == rows[0])
    };
    let mut boards = slips.iter().filter(|slip| slip.name == &*class.board && slip.last.is_some());
    fits.exact("one-row-many-times", boards.any(|slip| is_one_row(slip.rows())));
    let mut cases = evidence.failing.iter().chain(&evidence.passing);
    let unusual_only = cases.all(|seen| seen.subject.side(0) != USUAL_SIDE);
    let has_usual_rows = slips.iter().any(|slip| slip.rows().len() == USUAL_SIDE);
    fits.exact("ignores-board-size", unusual_only && has_usual_rows);
}

/// Mistakes in telling who has won.
fn winners(class: &Gomoku, evidence: &Evidence<Match>, slips: &[Slip], fits: &mut Fits) {
    let all = |holds: &dyn Fn(&Slip) -> bool| slips.iter().all(holds);
    let says =
        |slip: &Slip, mark: Option<Mark>| slip.says(&class.winner, &class.writes.winner(mark));
    let missed = |slip: &Slip| says(slip, None);
    let invented = |slip: &Slip| {
        // A class that stops at its own win refuses the next move before `winner` is read.
        let stopped = slip.says(&class.make_move, &false.into());
        let names_one = Mark::BOTH.into_iter().any(|mark| says(slip, Some(mark)));
        stopped || (slip.game.winner().is_none() && names_one)
    };
    let names_other = all(&|slip| slip.game.winner().is_some_and(|m| says(slip, Some(m.other()))));
    let is_won = |played: &Match| !played.winning_line().is_empty();
    fits.exact("players-swapped", names_other && evidence.fails_just(is_won));
    let (all_missed, all_invented) = (all(&missed), all(&invented));
    for (id, wins) in WRONG_RULES {
        let right_way = if id == "four-wins" { all_invented } else { all_missed };
        let sees_win =
            |grid: &Grid| grid.points().any(|p| grid.get(p).is_some_and(|m| wins(grid, p, m)));
        let explains = right_way && (all_missed || all(&|slip| sees_win(slip.game.grid())));
        fits.exact(id, explains && evidence.fails_just(|played| departs(played, wins)));
    }
    let at_edge = all(&|slip| touches_edge(slip.game.winning_line(), slip.game.grid().rows()));
    // Every case of the set with other sizes touches an edge, so there this says nothing.
    let spared = evidence.passing.iter().any(|seen| {
        let line = seen.subject.winning_line();
        !line.is_empty() && !touches_edge(&line, seen.subject.side(0))
    });
    fits.likely("misses-five-at-edge", all_missed && at_edge && spared);
    let invented_on = |is_near: fn(&Game) -> bool| all_invented && all(&|slip| is_near(&slip.game));
    fits.likely("wraps-round-edge", invented_on(|it| it.shape().has_wrapped_line(it.grid())));
    fits.likely("counts-past-a-gap", invented_on(|it| it.grid().has_within(FIVE, FIVE + 1)));
}
