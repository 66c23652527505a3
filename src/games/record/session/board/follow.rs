//! One game of a board session turned into events: who was asked, what was played, what was shown.

use std::collections::BTreeSet;
use std::ops::Range;

use super::drawing::Stone;
use super::layout::{Frame, Layout};
use super::typed;
use crate::base::Result;
use crate::base::boards::{Grid, Mark, Point};
use crate::games::record::session::line::Line;
use crate::games::record::session::{blame, phrases};
use crate::games::record::{BoardRecord, Claim, Drawing, Event, Placed};

/// What holds for all the games of one program.
pub struct Habits {
    pub layout: Layout,
    pub prompts: BTreeSet<[String; 2]>,
    /// The symbol of X's stones.
    first: char,
    /// The prompts name each player in turn.
    names_players: bool,
    /// For X and for O: the moves are not typed, or not in a way that we can read, and so are
    /// taken from the boards.
    inferred: [bool; 2],
}

impl Habits {
    pub fn learn(lines: &[Line], frames: &[Frame], layout: Layout, first: char) -> Self {
        let prompts = layout.move_prompts(frames);
        let asked = lines.iter().map(typed::asked);
        let asked = asked.filter(|(label, _)| prompts.iter().any(|[first, _]| first == label));
        let names_players = asked.filter_map(|(_, mark)| mark).collect::<BTreeSet<_>>().len() == 2;
        let mut habits = Self { layout, prompts, first, names_players, inferred: [false; 2] };
        let mut balance = [0; 2];
        for frame in frames.iter().filter(|frame| frame.previous.is_some()) {
            let attempts = frame.attempts.iter().filter(|a| habits.prompts.contains(&a.prompts));
            let typed: Vec<_> =
                attempts.map(|a| Some(layout.target(a, frame.sketch.side()))).collect();
            for stone in frame.fresh() {
                let explained = typed.contains(&layout.cell(frame.sketch, stone));
                balance[habits.mark(stone) as usize] += if explained { 1 } else { -1 };
            }
        }
        habits.inferred = balance.map(|balance| balance < 0 && (!names_players || balance < -2));
        habits
    }

    pub fn mark(&self, stone: Stone) -> Mark {
        if stone.symbol == self.first { Mark::X } else { Mark::O }
    }

    pub fn is_inferred(&self, mark: Mark) -> bool {
        self.inferred[mark as usize]
    }

    /// Whether the line asks for a move, and whom if it says so.
    fn asks(&self, line: &Line) -> Option<Option<Mark>> {
        let (label, mark) = typed::asked(line);
        // `Computer plays: 3 4` gives a move too, but asks for none.
        let asks = self.prompts.iter().any(|[first, _]| *first == label)
            && (self.names_players && mark.is_some() || line.typed().1.is_empty());
        asks.then_some(mark.filter(|_| self.names_players))
    }
}

/// Some lines, and the board that follows them.
pub struct Scene {
    pub lines: Range<usize>,
    pub drawing: Option<Drawing>,
}

struct Follower<'a> {
    lines: &'a [Line],
    habits: &'a Habits,
    record: BoardRecord,
    /// The stones that have been played.
    grid: Grid,
    turn: Mark,
}

pub fn follow(
    text: &str,
    lines: &[Line],
    scenes: &[Scene],
    habits: &Habits,
    empty: &dyn Fn(usize) -> BoardRecord,
) -> Result<BoardRecord> {
    let side = grid(scenes).map_or(0, Grid::rows);
    let record = empty(side);
    let mut follower =
        Follower { lines, habits, record, grid: Grid::new(side, side), turn: Mark::X };
    let skipped = follower.join_late(scenes);
    for (index, scene) in scenes.iter().enumerate().skip(skipped) {
        if scene.drawing.as_ref().is_some_and(|drawing| follower.cannot_order(&drawing.grid)) {
            let error =
                blame(text, lines[scene.lines.end].at, "the moves up to this board do not show");
            return Err(error.help("print the board after every move"));
        }
        follower.scene(&scenes[index..]);
    }
    follower.result(scenes);
    Ok(follower.record)
}

fn grid(scenes: &[Scene]) -> Option<&Grid> {
    Some(&scenes.first()?.drawing.as_ref()?.grid)
}

/// The stones of the first board of `scenes` that the next one still has.
fn lasting(scenes: &[Scene]) -> Vec<(Point, Mark)> {
    let Some(now) = grid(scenes) else { return Vec::new() };
    let next = grid(&scenes[1..]).unwrap_or(now);
    let stones = now.points().filter_map(|point| Some((point, now.get(point)?)));
    stones.filter(|&(point, mark)| next.get(point) == Some(mark)).collect()
}

impl Follower<'_> {
    /// A paste may begin in the middle of a game. Then its first board is where play starts, and
    /// the first scene is skipped.
    fn join_late(&mut self, scenes: &[Scene]) -> usize {
        let stones = lasting(scenes);
        let typed = scenes.first().map_or(0, |scene| self.attempts(scene).len());
        let opened = stones.len() == 1 && self.habits.is_inferred(Mark::X);
        let asked = self.next_asked(scenes.first().map_or(0, |scene| scene.lines.end), scenes);
        let count = |mark| stones.iter().filter(|stone| stone.1 == mark).count();
        let turn = if count(Mark::X) > count(Mark::O) { Mark::O } else { Mark::X };
        // One stone too many on the empty board is a fault, and not a game that was under way.
        let stray = match stones[..] {
            [(point, Mark::X)] => asked == Some(Mark::X) || self.is_played_next(point, scenes),
            _ => stones.len() == 1,
        };
        if stones.len() <= typed || opened || stray {
            return 0;
        }
        stones.iter().for_each(|&(point, mark)| self.grid.set(point, Some(mark)));
        (self.record.setup, self.record.opener, self.turn) = (stones, turn, turn);
        1
    }

    /// Whether the second scene ends with a move on `point`, and no complaint.
    fn is_played_next(&self, point: Point, scenes: &[Scene]) -> bool {
        let [_, scene @ Scene { drawing: Some(_), .. }, ..] = scenes else { return false };
        self.attempts(scene).last().is_some_and(|attempt| {
            let rest = &self.lines[attempt.line + 1..scene.lines.end];
            self.habits.layout.target(attempt, self.grid.rows()) == point
                && !rest.iter().any(|line| line.text.contains(char::is_alphabetic))
        })
    }

    fn attempts(&self, scene: &Scene) -> Vec<typed::Attempt> {
        let mut attempts = typed::attempts(self.lines, scene.lines.clone(), self.grid.rows());
        attempts.retain(|attempt| self.habits.prompts.contains(&attempt.prompts));
        attempts
    }

    /// Who is asked first from line `from` on.
    fn next_asked(&self, from: usize, scenes: &[Scene]) -> Option<Mark> {
        let lines =
            scenes.iter().take(2).flat_map(|scene| scene.lines.start.max(from)..scene.lines.end);
        lines.into_iter().find_map(|at| self.habits.asks(&self.lines[at])).flatten()
    }

    /// Whether several moves of one player would have to be guessed from one board.
    fn cannot_order(&self, shown: &Grid) -> bool {
        let added = |mark| shown.count(mark).saturating_sub(self.grid.count(mark));
        Mark::BOTH.into_iter().all(|mark| self.habits.is_inferred(mark) && added(mark) > 1)
    }

    fn push(&mut self, at: usize, value: Event) {
        self.record.events.push(Placed { at, value });
    }

    fn play(&mut self, at: usize, point: Point) {
        self.grid.set(point, Some(self.turn));
        self.turn = self.turn.other();
        self.record.push(at, Some(point));
    }

    /// Follows the first of `scenes`.
    fn scene(&mut self, scenes: &[Scene]) {
        let mut attempts = self.attempts(&scenes[0]).into_iter().peekable();
        for index in scenes[0].lines.clone() {
            let line = &self.lines[index];
            if let Some(named) = self.habits.asks(line) {
                self.catch_up(scenes);
                self.push(line.at, Event::Asked(named.unwrap_or(self.turn)));
            }
            while let Some(attempt) = attempts.next_if(|attempt| attempt.line == index) {
                self.attempt(&attempt, scenes);
            }
        }
        self.catch_up(scenes);
        if let Some(drawing) = &scenes[0].drawing {
            self.push(drawing.rows_at[0], Event::Shown(Box::new(drawing.clone())));
        }
    }

    fn attempt(&mut self, attempt: &typed::Attempt, scenes: &[Scene]) {
        let point = self.habits.layout.target(attempt, self.grid.rows());
        if !self.grid.is_free(point) {
            return;
        }
        self.catch_up(scenes);
        let absent = grid(scenes).is_none_or(|shown| shown.get(point).is_none());
        let refused = absent && self.next_asked(attempt.line + 1, scenes) == Some(self.turn);
        let at = self.lines[attempt.line].at;
        match self.grid.get(point) {
            // A move that was not typed has taken the cell in the meantime.
            Some(_) => {}
            None if refused => self.push(at, Event::Refused(point)),
            // After the last board, a move of the computer may have gone unseen.
            None if self.habits.is_inferred(self.turn) && absent => {}
            None => self.play(at, point),
        }
    }

    /// Takes from the next board the moves that nobody types.
    fn catch_up(&mut self, scenes: &[Scene]) {
        let Some(drawing) = &scenes[0].drawing else { return };
        while self.habits.is_inferred(self.turn) {
            let is_next = |&(point, mark): &(Point, Mark)| {
                mark == self.turn && self.grid.get(point).is_none()
            };
            let Some((point, _)) = lasting(scenes).into_iter().find(is_next) else { return };
            self.play(drawing.rows_at[point.row as usize], point);
        }
    }

    /// The first claim after the last move, unless the program said the same while play went on.
    fn result(&mut self, scenes: &[Scene]) {
        let is_move = |event: &&Placed<Event>| matches!(event.value, Event::Move { .. });
        let mut moves = self.record.events.iter().filter(is_move).map(|event| event.at);
        let Some(last) = moves.next_back() else { return };
        let lines = scenes.iter().flat_map(|scene| &self.lines[scene.lines.clone()]);
        let label = |line: &Line| typed::prompt(&line.text).0;
        let routine: BTreeSet<_> = lines.clone().take_while(|it| it.at < last).map(label).collect();
        let mut news = lines.filter(|line| line.at > last && !routine.contains(&label(line)));
        let claim =
            |line: &Line| Some(Placed { at: line.at, value: phrases::board_claim(&line.text)? });
        self.record.result = news.find_map(claim);
        // Of two results, the one to hold against the game is the one that its board denies.
        let mut game = self.record.start();
        let _ = self.record.moves().flatten().try_for_each(|point| game.play(point));
        let found = Claim::of(game.ending());
        if self.record.result.is_some_and(|result| result.value == found) {
            let outright = news.take(2).filter(|line| phrases::is_outright(&line.text));
            let other = outright.filter_map(claim).find(|other| other.value != found);
            self.record.result = other.or(self.record.result);
        }
        // A prompt after the result opens a next game.
        let end = self.record.result.map_or(usize::MAX, |result| result.at);
        self.record.events.retain(|event| event.at < end || matches!(event.value, Event::Shown(_)));
    }
}
