//! A k-in-a-row game as a log tells it. Nothing here has been held against the rules.

use super::{Claim, Placed};
use crate::base::boards::{Game, Grid, Mark, Point, Rule, Shape, Variant};
use crate::base::{Error, Result};

/// The most rows or columns of a board.
pub const LONGEST_SIDE: usize = 100;

#[derive(Clone, Debug)]
pub struct BoardRecord {
    pub variant: &'static Variant,
    pub rows: usize,
    pub columns: usize,
    pub rule: &'static Rule,
    pub players: Option<[String; 2]>,
    /// Stones that stand on the board before the first move.
    pub setup: Vec<(Point, Mark)>,
    pub opener: Mark,
    pub events: Vec<Placed<Event>>,
    pub result: Option<Placed<Claim>>,
    /// The result may come from resignation, time or agreement, and so need not be on the board.
    pub may_end_early: bool,
    /// The log's readers know a cell as `h8`, not by row and column.
    pub lettered: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A move, or with no point a pass. Some logs say whose it is.
    Move { point: Option<Point>, by: Option<Mark> },
    /// The program asked this player for a move.
    Asked(Mark),
    /// The program turned this move down.
    Refused(Point),
    /// The program drew the board.
    Shown(Box<Drawing>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    pub grid: Grid,
    /// Where each row stands in the log.
    pub rows_at: Vec<usize>,
}

impl BoardRecord {
    /// A game on its usual board, before the first move.
    pub fn new(variant: &'static Variant) -> Self {
        Self {
            variant,
            rows: variant.shape.rows,
            columns: variant.shape.columns,
            rule: variant.rules.first().unwrap_or(&Rule::FREESTYLE),
            players: None,
            setup: Vec::new(),
            opener: Mark::X,
            events: Vec::new(),
            result: None,
            may_end_early: false,
            lettered: false,
        }
    }

    /// Adds a move by the player whose turn it is.
    pub fn push(&mut self, at: usize, point: Option<Point>) {
        self.events.push(Placed { at, value: Event::Move { point, by: None } });
    }

    /// Every move, legal or not, and whose it is. A pass has no point.
    pub fn turns(&self) -> impl Iterator<Item = (Option<Point>, Mark)> {
        let moves = self.events.iter().filter_map(|event| match event.value {
            Event::Move { point, by } => Some((point, by)),
            _ => None,
        });
        let in_turn = [self.opener, self.opener.other()].into_iter().cycle();
        moves.zip(in_turn).map(|((point, by), turn)| (point, by.unwrap_or(turn)))
    }

    pub fn moves(&self) -> impl Iterator<Item = Option<Point>> {
        self.turns().map(|(point, _)| point)
    }

    /// The game before its first move.
    pub fn start(&self) -> Game {
        let Self { rows, columns, .. } = *self;
        let game = Shape { rows, columns, ..self.variant.shape }.start().with_rule(self.rule);
        let bare = self.setup.is_empty() && self.opener == Mark::X;
        if bare { game } else { game.set_up(&self.setup, self.opener) }
    }

    /// The game after its first `moves` moves, which a replay has found to be legal.
    pub fn after(&self, moves: usize) -> Game {
        let mut game = self.start();
        let played = self.moves().take(moves).try_for_each(|point| game.take_turn(point));
        debug_assert_eq!(played, Ok(()));
        game
    }

    /// Puts a stone down before the first move.
    pub fn set_up(&mut self, point: Point, mark: Mark) -> Result<()> {
        let inside = |at: i32, side: usize| usize::try_from(at).is_ok_and(|at| at < side);
        if !inside(point.row, self.rows) || !inside(point.column, self.columns) {
            return Err(Error::new("a stone is set up off the board").help("check the size"));
        } else if self.setup.iter().any(|&(other, _)| other == point) {
            return Err(Error::new("two stones are set up on one cell").help("remove one"));
        }
        self.setup.push((point, mark));
        Ok(())
    }
}

/// `side` as the number of rows or columns of a board.
pub fn board_side(side: usize) -> Result<usize> {
    if (1..=LONGEST_SIDE).contains(&side) {
        return Ok(side);
    }
    Err(Error::new(format!("a board cannot have {side} rows or columns"))
        .help(format!("use a size from 1 to {LONGEST_SIDE}")))
}
