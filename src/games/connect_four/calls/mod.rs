//! The five functions of Connect Four.

mod boards;
mod mistakes;

use super::SHAPE;
use crate::base::Result;
use crate::base::boards::{DIRECTIONS, Grid, Mark, Point, samples};
use crate::base::words::{Words, say};
use crate::games::board_functions::{Argument, BOARD, Function, Question, Role, Task};
use crate::judge::calls::topic::{Evidence, Feature, Fits, Observed, Script, Topic};
use crate::judge::calls::{AnySuite, Caller, Suite};
use crate::judge::results::Counterexample;
use crate::spec::Check;
use crate::spec::check::EngineCalls;

static TASK: Task = Task {
    shape: SHAPE,
    lacks: &[Role::InitialState, Role::Utility, Role::Minimax],
    cases: "positions",
    result_forms: &[&[BOARD, ("column", Argument::Column)]],
    boards: |role, seed| match role {
        Role::Winner | Role::Terminal => boards::with_lines(seed),
        _ => boards::in_play(seed),
    },
    illegal_moves,
    needs: "`player`, `actions` and `result` need boards on which the game goes on",
};

/// Columns that are not on the board. Python takes the negative ones for others, down to -7.
const OFF_BOARD: [i32; 5] = [-1, 7, -7, -8, 8];

pub fn suite(check: &Check, keys: &EngineCalls, caller: &mut Caller) -> Result<Box<dyn AnySuite>> {
    let (function, questions) = TASK.read(check, keys, caller.context)?;
    let suite = Suite::new(ConnectFour(function), keys.fixtures.is_empty());
    Ok(Box::new(suite.with(questions, 1, caller)?))
}

/// The full columns, and in the opening those off the board.
fn illegal_moves(_: &Function, grid: &Grid) -> Vec<Point> {
    let own = (0..SHAPE.columns as i32).filter(|&c| grid.marks() == 0 || grid.landing(c).row < 0);
    let off = OFF_BOARD.into_iter().filter(|_| grid.marks() <= 2);
    own.chain(off).map(|column| grid.landing(column)).collect()
}

struct ConnectFour(Function);

impl ConnectFour {
    /// The lowest cell in which a returned board is wrong, with the right mark and the one it has.
    fn wrong_cell(&self, seen: &Observed<Question>) -> Option<(Point, [Option<Mark>; 2])> {
        let read = |board| self.0.writes.read_board(board, SHAPE.rows, SHAPE.columns);
        let (right, got) = (read(seen.expects.first()?.example()?)?, read(seen.wrong_value()?)?);
        let point = right.points().rfind(|&point| right.get(point) != got.get(point))?;
        Some((point, [right.get(point), got.get(point)]))
    }
}

impl Topic for ConnectFour {
    type Subject = Question;

    const FEATURES: &'static [Feature<Question>] = &[
        ("won-in-row", |q| q.winner_along(&DIRECTIONS[..1]).is_some()),
        ("won-in-column", |q| q.winner_along(&DIRECTIONS[1..2]).is_some()),
        ("won-on-diagonal", |q| q.winner_along(&DIRECTIONS[2..]).is_some()),
        ("won-by-x", |q| q.winner() == Some(Mark::X)),
        ("won-by-o", |q| q.winner() == Some(Mark::O)),
        ("full", |q| q.grid.is_full()),
        ("full-column", |q| SHAPE.moves_on(&q.grid).len() < SHAPE.columns),
        ("x-to-move", |q| q.is_turn_of(Mark::X)),
        ("o-to-move", |q| q.is_turn_of(Mark::O)),
    ];

    fn unit(&self) -> &'static str {
        if self.0.role == Role::Result { "case" } else { "board" }
    }

    fn scripts(&self, questions: &[Question], _: &mut Caller) -> Result<Vec<Option<Script>>> {
        Ok(questions.iter().map(|q| Some(self.0.script(q, self.0.expect(q)))).collect())
    }

    fn own_lists(&self) -> bool {
        self.0.role == Role::Result
    }

    fn size(&self, question: &Question) -> u64 {
        question.grid.marks() as u64
    }

    fn smaller(&self, Question { grid, action, .. }: &Question) -> Vec<Question> {
        let all = samples::smaller(SHAPE, grid).into_iter().flat_map(|grid| self.0.questions(grid));
        all.filter(|question| question.action.column == action.column).collect()
    }

    fn diagnose(&self, evidence: &Evidence<Question>, fits: &mut Fits) {
        mistakes::diagnose(&self.0, evidence, fits);
    }

    fn illustrate(&self, seen: &Observed<Question>, words: &Words, to: &mut Counterexample) {
        let (Function { role, writes, .. }, Question { grid, action, lines }) =
            (&self.0, seen.subject);
        // Of a full column, the top is marked.
        let played = Point::new(action.row.max(0), action.column);
        let line = lines.iter().take(1).flat_map(|&(start, way)| start.ray(way, SHAPE.line));
        // Two whole boards are too long to compare by eye.
        if let Some((Point { row, column }, marks)) = self.wrong_cell(seen) {
            let at = |mark| say!(words, "expected.cell", value = writes.cell(mark), row, column);
            [to.expected, to.got] = marks.map(at);
        }
        to.draw(grid, line.chain((*role == Role::Result).then_some(played)));
    }
}
