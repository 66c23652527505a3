//! X moves first, and a program that says whose turn it is names the right player.
//!
//! It need name nobody. An X may also be a coordinate, a legend or a key, so it counts only where
//! nothing speaks for that.

use std::collections::BTreeSet;

use super::Judge;
use super::played::rows;
use crate::base::Pattern;
use crate::base::words::say;
use crate::games::record::session::phrases::lone_marks;
use crate::judge::console::finding::Failure;
use crate::judge::console::talk::last_line;

/// Turns whose questions are compared.
const TURNS: usize = 4;

static TURN: Pattern =
    Pattern::new(r"(?i)\b(turn|to (move|play)|beurt|aan zet|am zug|tour|turno)\b|回合|轮到|차례");

/// What gives an X another meaning on its line.
static ASIDE: Pattern = Pattern::new(concat!(
    r"(?i)\b(first|starts?|begins?|next|then|quit|exit|stop(pen)?|begint|beginnt|eerst|daarna)\b",
    r"|\bx.?(axis|as|coord|coörd|pos|val)|\(x\)\s*:?\s*$|\d\s*x\s*\d|先",
));

static FIRST: Pattern = Pattern::new(r"X\b|(?i:(player|speler|spieler|joueur|jugador|玩家) ?1\b)");

/// The second player, or the second coordinate.
static SECOND: Pattern = Pattern::new(
    r"(^|[^A-Za-z])[OYy]($|[^A-Za-z])|(?i:(player|speler|spieler|joueur|jugador|玩家) ?2\b)",
);

impl Judge<'_> {
    /// Whether the first stone is drawn as O, and the second as X.
    pub(super) fn o_starts(&self) -> bool {
        let count = |text| {
            let cells = rows(text).concat().to_uppercase();
            ['X', 'O'].map(|mark| cells.matches(mark).count())
        };
        let counts: Vec<_> = self.quiet.screens().take(3).map(count).collect();
        matches!(counts[..], [[x, o], first, second] if first == [x, o + 1] && second == [x + 1, o + 1])
    }

    pub(super) fn wrong_turn(&self) -> Option<Failure> {
        let words = self.words;
        let names =
            |turn: usize, test: &dyn Fn(&str) -> bool| self.asking(turn).into_iter().any(test);
        let has = |line: &str, mark: char| lone_marks(line).any(|(_, own)| own == mark);
        let only = |turn: usize, own: char, other: char| {
            names(turn, &|line| has(line, own)) && !self.spoken(turn).any(|line| has(line, other))
        };
        let always_x = (1..=TURNS).all(|turn| {
            names(turn, &|line| has(line, 'X') || (!line.contains('X') && FIRST.is_match(line)))
                && !self.spoken(turn).any(|line| SECOND.is_match(line))
        }) && self.names().iter().all(BTreeSet::is_empty);
        let swapped = (0..TURNS).step_by(2).all(|at| only(at, 'O', 'X') && only(at + 1, 'X', 'O'));
        let (moves, mark, got, diagnosis) = if self.o_starts() {
            (1, "X", say!(words, "console.gomoku.o-starts"), "o-starts")
        } else if always_x {
            (1, "O", say!(words, "console.gomoku.asks", mark = "X"), "asks-wrong-player")
        } else if swapped {
            (0, "X", say!(words, "console.gomoku.asks", mark = "O"), "asks-wrong-player")
        } else {
            return None;
        };
        let expected = say!(words, "console.gomoku.turn", mark);
        Some(self.quiet.clone().until(moves).failure(expected, got).diagnosed(diagnosis))
    }

    /// What the program calls X and O: the words of all its turns for one, and of none for the other.
    pub(super) fn names(&self) -> [BTreeSet<&str>; 2] {
        let turns: Vec<BTreeSet<&str>> =
            (0..=TURNS).map(|turn| self.spoken(turn).flat_map(tokens).collect()).collect();
        [0, 1].map(|own| {
            let is_own = |word: &&str| {
                let mut later = turns.iter().enumerate().skip(1);
                turns[own].contains(word)
                    && later.all(|(turn, said)| said.contains(word) == (turn % 2 == own))
            };
            turns[own + 2].iter().copied().filter(is_own).collect()
        })
    }

    /// What is printed in a turn of the quiet game, from the board up to the last question.
    fn outputs(&self, turn: usize) -> &[String] {
        let start = turn.checked_sub(1).map_or(0, |before| self.quiet.ends[before]);
        &self.quiet.talk.said[start..self.quiet.ends[turn]]
    }

    /// The lines of a turn that are not its board.
    fn spoken(&self, turn: usize) -> impl Iterator<Item = &str> {
        let lines = self.outputs(turn).iter().flat_map(|text| text.lines());
        lines.filter(|line| rows(line).is_empty())
    }

    /// The questions of a turn, and the lines that say whose it is.
    fn asking(&self, turn: usize) -> Vec<&str> {
        let questions: Vec<&str> = self.outputs(turn).iter().map(|text| last_line(text)).collect();
        let asks = |line: &&str| questions.contains(&line.trim()) || TURN.is_match(line);
        self.spoken(turn).filter(asks).filter(|line| !ASIDE.is_match(line)).collect()
    }
}

/// The words, numbers and pictures of a line.
pub fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation()).filter(|w| !w.is_empty())
}
