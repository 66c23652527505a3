//! A k-in-a-row game in progress.

use super::grid::{DIRECTIONS, Grid, Mark, Point};
use super::positions::Shape;

/// Which lines win, and which moves are forbidden besides.
#[derive(Debug)]
pub struct Rule {
    pub name: &'static str,
    /// For X and for O: whether a line that is longer than it need be wins too.
    pub long_lines_win: [bool; 2],
    /// The id of the foul that a mark on this empty cell would be.
    pub foul: fn(&Grid, Point, Mark) -> Option<&'static str>,
}

impl Rule {
    /// Every line that is long enough wins, and no move is forbidden.
    pub const FREESTYLE: Self =
        Self { name: "freestyle", long_lines_win: [true; 2], foul: |_, _, _| None };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won(Mark),
    Draw,
}

/// As a string, each is a name that scripts may rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Illegal {
    OffBoard,
    Taken,
    GameOver,
    /// Under gravity: the cell is above the top of its column.
    FullColumn,
    /// Under gravity: the cell below is empty.
    Floating,
    /// A foul under the game's [`Rule`].
    #[strum(transparent)]
    Forbidden(&'static str),
}

#[derive(Clone, Debug)]
pub struct Game {
    grid: Grid,
    shape: Shape,
    rule: &'static Rule,
    turn: Mark,

    ending: Option<Ending>,
    line: Vec<Point>,
}

impl Shape {
    /// A game on an empty board.
    pub fn start(self) -> Game {
        let (grid, rule) = (Grid::new(self.rows, self.columns), &Rule::FREESTYLE);
        Game { grid, shape: self, rule, turn: Mark::X, ending: None, line: Vec::new() }
    }
}

impl Game {
    pub fn with_rule(self, rule: &'static Rule) -> Self {
        Self { rule, ..self }
    }

    /// The game with `stones` put down outside the order of play, and `turn` to move.
    pub fn set_up(mut self, stones: &[(Point, Mark)], turn: Mark) -> Self {
        for &(point, mark) in stones {
            self.grid.set(point, Some(mark));
        }
        for &(point, mark) in stones {
            if self.ending.is_none_or(|ending| ending == Ending::Draw) {
                self.settle(point, mark);
            }
        }
        Self { turn, ..self }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn turn(&self) -> Mark {
        self.turn
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn winner(&self) -> Option<Mark> {
        if let Some(Ending::Won(mark)) = self.ending { Some(mark) } else { None }
    }

    /// The cells of the winning line; empty while nobody has won.
    pub fn winning_line(&self) -> &[Point] {
        &self.line
    }

    /// Whether the player whose turn it is may play at `point`.
    pub fn check(&self, point: Point) -> Result<(), Illegal> {
        let (grid, gravity) = (&self.grid, self.shape.gravity);
        if self.ending.is_some() {
            Err(Illegal::GameOver)
        } else if !grid.contains(point) {
            let above = gravity && point.row < 0 && grid.contains(Point::new(0, point.column));
            Err(if above { Illegal::FullColumn } else { Illegal::OffBoard })
        } else if grid.get(point).is_some() {
            Err(Illegal::Taken)
        } else if gravity && point != grid.landing(point.column) {
            Err(Illegal::Floating)
        } else {
            (self.rule.foul)(grid, point, self.turn)
                .map_or(Ok(()), |id| Err(Illegal::Forbidden(id)))
        }
    }

    /// The cells where the player whose turn it is may play, row by row.
    pub fn legal_moves(&self) -> impl Iterator<Item = Point> {
        self.grid.points().filter(|&point| self.check(point).is_ok())
    }

    /// Plays for the player whose turn it is. An illegal move changes nothing.
    pub fn play(&mut self, point: Point) -> Result<(), Illegal> {
        self.check(point)?;
        self.grid.set(point, Some(self.turn));
        self.settle(point, self.turn);
        self.turn = self.turn.other();
        Ok(())
    }

    /// Plays at `point`, or with none gives the turn away, as some records do.
    pub fn take_turn(&mut self, point: Option<Point>) -> Result<(), Illegal> {
        match point {
            Some(point) => return self.play(point),
            None if self.ending.is_some() => return Err(Illegal::GameOver),
            None => self.turn = self.turn.other(),
        }
        Ok(())
    }

    /// Ends the game if the stone at `point` wins it or fills the board.
    fn settle(&mut self, point: Point, mark: Mark) {
        if let Some(line) = self.line_through(point, mark) {
            self.line = line;
            self.ending = Some(Ending::Won(mark));
        } else if self.grid.is_full() {
            self.ending = Some(Ending::Draw);
        }
    }

    /// The winning line that `mark` has, or would have, at `point`.
    pub fn line_through(&self, point: Point, mark: Mark) -> Option<Vec<Point>> {
        DIRECTIONS.into_iter().find_map(|direction| {
            let (start, length) = self.grid.run(point, direction, mark);
            let needed = self.shape.line;
            (length == needed || (length > needed && self.rule.long_lines_win[mark as usize]))
                .then(|| start.ray(direction, length).collect())
        })
    }
}
