//! Programs that play the game, but out of step with what the task says.

use super::Judge;
use super::faults::Fault;
use super::games::{self, SIDE, Script};
use super::played::{Played, Style, has_room_for_a_board, wordings};
use crate::base::Result;
use crate::base::boards::{DIRECTIONS, Mark, Point};
use crate::base::words::say;
use crate::games::record::Claim;
use crate::judge::console::finding::Failure;
use crate::judge::console::talk::{Launch, Talk};

/// What a name, a menu, "Press Enter", "Size?" or "Who starts?" may take.
const ANSWERS: [&str; 4] = ["1", "15", "y", "X"];

impl Judge<'_> {
    /// Answers the questions that the task does not name, if it takes that to finish a game.
    pub(super) fn find_extras(&mut self) -> Result<bool> {
        let (talk, seed) = (self.quiet.talk.clone(), self.seed);
        let in_step = has_room_for_a_board(&talk.said[0])
            && self.quiet.changes() == self.quiet.script.moves.len();
        if in_step || talk.is_stuck() || talk.is_held() || trial(&mut self.program, seed)?.0 {
            return Ok(false);
        }
        let extra =
            self.program.find_extras(talk, &ANSWERS, self.words, |program| trial(program, seed))?;
        self.slips.extend(extra.map(|failure| ("board", failure)));
        Ok(!self.slips.is_empty())
    }

    /// Types one more move after a five, for each player whose win is seen only then.
    pub(super) fn find_late_wins(&mut self) -> Result<()> {
        for mark in Mark::BOTH {
            let faults = |judge: &Self| -> Vec<_> {
                let own = judge.plain_wins.iter().filter(|played| played.script.mover() == mark);
                own.map(|played| judge.fault(played)).collect()
            };
            if faults(self).iter().all(|fault| *fault == Some(Fault::NotOver)) {
                self.late.push(mark);
                self.learn_wins()?;
                if faults(self).iter().all(Option::is_some) {
                    self.late.pop();
                    self.learn_wins()?;
                }
            }
        }
        let mut late = self.plain_wins.iter().filter(|it| self.late.contains(&it.script.mover()));
        if let Some(played) = late.find(|played| self.fault(played).is_none()) {
            let expected =
                say!(self.words, "console.gomoku.wins", mark = played.script.mover().letter());
            let got = say!(self.words, "console.gomoku.late");
            let failure = played.claiming(Some(Claim::Unfinished), expected, got);
            self.slips.push(("winner", failure.diagnosed("win-announced-late")));
        }
        Ok(())
    }

    /// Adds one to what is typed, if the first and the last cell can be played only then.
    pub(super) fn find_base(&mut self) -> Result<()> {
        for direction in &DIRECTIONS[..2] {
            let corners = games::corners(*direction);
            let plain = self.play(&corners[0])?;
            if plain.talk.is_stuck() || self.fault(&plain).is_none() {
                return Ok(());
            }
            self.base = 1;
            // A program for which four win can end the far game on time by chance, but not both.
            let near = self.play(&corners[0])?;
            let is_early = self.end_of(&near, None).is_some_and(|end| end < corners[0].moves.len());
            if !is_early && self.wins(&corners[1])? {
                let got = say!(self.words, "console.gomoku.from-one");
                let failure = self.first_move(Point::new(0, 0), got)?;
                self.slips.push(("refusals", failure.diagnosed("counts-from-one")));
                return Ok(());
            }
            self.base = 0;
        }
        Ok(())
    }

    /// The failure of a program that plays only on a part of the board.
    pub(super) fn find_small_board(&mut self) -> Result<Option<Failure>> {
        let cells = (1..=5).flat_map(|column| [Point::new(1, column), Point::new(3, column)]);
        let mut script = Script::plain(cells.take(9).collect());
        if self.won_script().is_some() || !self.wins(&script)? {
            return Ok(None);
        }
        let far = Point::new(SIDE - 2, SIDE - 2);
        script.moves[1] = far;
        if self.wins(&script)? {
            return Ok(None);
        }
        let failure = self.first_move(far, say!(self.words, "console.gomoku.refused"))?;
        Ok(Some(failure.diagnosed("board-too-small")))
    }

    /// Keeps off each edge of the board on which a move is refused.
    pub(super) fn find_refused_edges(&mut self) -> Result<()> {
        let Some(script) = self.won_script() else { return Ok(()) };
        // The game is won as usual only if a move that is put in costs no turn.
        let is_refused = |judge: &mut Self, cell: Point| -> Result<bool> {
            let mut steps = judge.steps(&script.moves);
            steps.insert(1, judge.steps(&[cell]).concat());
            Ok(judge.spoiled(&script, &steps)?.is_none())
        };
        for (row, column) in [(0, 9), (9, 0), (SIDE - 1, 9), (9, SIDE - 1)] {
            let edge = Point::new(row, column);
            if is_refused(self, edge)? && !is_refused(self, Point::new(12, 12))? {
                self.refused.push(edge);
            }
        }
        if let Some(&edge) = self.refused.first() {
            let failure = self.first_move(edge, say!(self.words, "console.gomoku.refused"))?;
            self.slips.push(("refusals", failure.diagnosed("refuses-the-edge")));
        }
        Ok(())
    }

    /// Whether the program takes all the moves of `script`, as far as is known.
    pub(super) fn can_play(&self, script: &Script) -> bool {
        let shares = |edge: i32, own: i32| edge == own && [0, SIDE - 1].contains(&edge);
        let is_refused = |point: &Point| {
            self.refused.iter().any(|e| shares(e.row, point.row) || shares(e.column, point.column))
        };
        !script.moves.iter().any(is_refused)
    }

    /// The slip with this diagnosis, for a check that cannot be played around it.
    pub(super) fn slip(&self, diagnosis: &str) -> Option<Failure> {
        let mut slips = self.slips.iter().map(|(_, failure)| failure);
        slips.find(|failure| failure.diagnosis == Some(diagnosis)).cloned()
    }

    fn wins(&mut self, script: &Script) -> Result<bool> {
        let played = self.play(script)?;
        Ok(self.fault(&played).is_none())
    }

    /// The failure of a game that opens on `cell`, typed as the task says.
    fn first_move(&mut self, cell: Point, got: String) -> Result<Failure> {
        let script = Script { stones: vec![cell], ..Script::plain(vec![cell]) };
        let played = self.style.play(&mut self.program, self.seed, &script)?;
        let expected =
            say!(self.words, "console.gomoku.stone", row = cell.row, column = cell.column);
        Ok(played.failure(expected, got))
    }
}

/// Whether, in some way of typing, a win of each player ends the game at its last move.
fn trial(program: &mut dyn Launch, seed: u64) -> Result<(bool, Talk)> {
    let mut ends = |style: Style, script: &Script| -> Result<_> {
        let Played { talk, ends, .. } = style.play(program, seed, script)?;
        let earlier = wordings(&talk.said[..talk.typed.len()].join("\n"));
        let is_news = talk.is_waiting() && !wordings(talk.last()).is_subset(&earlier);
        Ok((ends.len() == script.moves.len() && (talk.has_ended() || is_news), talk))
    };
    let [by_x, by_o, ..] = games::plain_wins();
    let first = ends(Style::TWO_LINES, &by_x)?;
    for style in Style::ALL.into_iter().filter(|_| !first.1.is_stuck()) {
        let x_wins = if style == Style::TWO_LINES { first.0 } else { ends(style, &by_x)?.0 };
        if x_wins && ends(style, &by_o)?.0 {
            return Ok((true, first.1));
        }
    }
    Ok((false, first.1))
}
