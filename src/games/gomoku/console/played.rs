//! A list of moves typed into a program, and what can be read from its answers in any language.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::games::{self, SIDE, Script};
use crate::base::Result;
use crate::base::boards::Point;
use crate::games::gomoku::rules::transcript;
use crate::games::record::Claim;
use crate::judge::console::finding::Failure;
use crate::judge::console::talk::{Launch, Live, Talk, is_void};

pub type Lines = BTreeSet<String>;

/// The lines that are typed for one move.
pub type Step = Vec<String>;

/// How a program wants a move typed: what stands between the row and the column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style(&'static str);

impl Style {
    pub const TWO_LINES: Self = Self("\n");
    pub const ALL: [Self; 3] = [Self::TWO_LINES, Self(" "), Self(",")];

    pub fn lines(self, parts: [String; 2]) -> Step {
        parts.join(self.0).lines().map(String::from).collect()
    }

    /// The lines for each move.
    pub fn steps(self, moves: &[Point], base: i32) -> Vec<Step> {
        moves.iter().map(|point| self.lines(numerals(*point, base))).collect()
    }

    /// Plays `script` with rows and columns counted as the task says.
    pub fn play(self, program: &mut dyn Launch, seed: u64, script: &Script) -> Result<Played> {
        Played::new(program, seed, script, &self.steps(&script.moves, 0))
    }
}

/// The row and the column as they are typed, where the first has the number `base`.
pub fn numerals(point: Point, base: i32) -> [String; 2] {
    [point.row, point.column].map(|number| (number + base).to_string())
}

#[derive(Clone, Debug)]
pub struct Played {
    pub script: Script,
    pub talk: Talk,
    /// For each step that was typed in full, the number of lines up to and with it.
    pub ends: Vec<usize>,
}

impl Played {
    pub fn new(
        program: &mut dyn Launch,
        seed: u64,
        script: &Script,
        steps: &[Step],
    ) -> Result<Self> {
        let (mut live, mut ends) = (Live::start(program, seed)?, Vec::new());
        live.foresee(&steps.concat());
        for step in steps {
            if !step.iter().try_fold(true, |_, line| live.type_line(line))? {
                break;
            }
            ends.push(live.talk.typed.len());
        }
        Ok(Self { script: script.clone(), talk: live.close()?, ends })
    }

    /// What it printed after each step.
    pub fn replies(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        self.ends.iter().map(|&end| self.talk.said[end].as_str())
    }

    /// What it printed first, and then its replies.
    pub fn screens(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.talk.said[0].as_str()).chain(self.replies())
    }

    /// How many different boards follow the steps.
    pub fn changes(&self) -> usize {
        self.replies().filter(|reply| has_room_for_a_board(reply)).collect::<BTreeSet<_>>().len()
    }

    /// The game up to the end of its first `steps` steps.
    pub fn until(mut self, steps: usize) -> Self {
        if steps < self.ends.len() {
            self.ends.truncate(steps);
            self.talk.truncate(self.ends.last().copied().unwrap_or(0));
        }
        self
    }

    pub fn failure(&self, expected: String, got: String) -> Failure {
        self.claiming(None, expected, got)
    }

    /// A failure in which the program announced `result`.
    pub fn claiming(&self, result: Option<Claim>, expected: String, got: String) -> Failure {
        let Self { script, talk, ends } = self;
        // A move at which the program crashed counts, though it may be half typed.
        let is_half_typed = ends.last().copied().unwrap_or(0) < talk.typed.len();
        let count = (ends.len() + usize::from(is_half_typed)).min(script.moves.len());
        let (game, moves) = (script.game(count), &script.moves[..count]);
        let mut marked = game.winning_line().to_vec();
        if marked.is_empty() {
            marked = script.stones.iter().filter(|stone| moves.contains(stone)).copied().collect();
        }
        Failure {
            transcript: Some(transcript(moves, None, result)),
            board: (count > 0).then(|| (game.grid().clone(), marked)),
            ..Failure::new(without_earlier_boards(talk.clone()), expected, got)
        }
    }
}

/// The way of typing in which most moves change the board, with a quiet game played in it.
pub fn learn_style(program: &mut dyn Launch, seed: u64) -> Result<(Style, Played)> {
    let (script, [win, ..]) = (games::scattered(), games::plain_wins());
    let mut best = (Style::TWO_LINES, Style::TWO_LINES.play(program, seed, &script)?);
    if best.1.changes() == script.moves.len() || best.1.talk.typed.is_empty() {
        return Ok(best);
    }
    for style in Style::ALL {
        let quiet =
            if style == best.0 { best.1.clone() } else { style.play(program, seed, &script)? };
        // A program that shows no boards gives its style away by ending at the right move.
        let ends = !quiet.talk.is_stuck() && {
            let won = style.play(program, seed, &win)?;
            won.talk.has_ended() && won.ends.len() == win.moves.len()
        };
        if ends {
            return Ok((style, quiet));
        } else if quiet.changes() > best.1.changes().max(2) {
            best = (style, quiet);
        }
    }
    Ok(best)
}

/// The words and signs of a line, without its numbers and marks; none for a line of a board.
pub fn wording(line: &str) -> Option<String> {
    // Cells may be letters of any script, with nothing between them.
    let letters = line.chars().filter(|c| c.is_alphabetic());
    if letters.clone().count() >= SIDE as usize && letters.unique().count() <= 3 {
        return None;
    }
    let is_word = |word: &&str| !word.chars().filter(|c| !"XOxo".contains(*c)).all_equal();
    let words: Vec<&str> = line.split(|c: char| !c.is_alphabetic()).filter(is_word).collect();
    if words.is_empty() && line.chars().count() < SIDE as usize {
        return Some(line.chars().filter(|c| !c.is_ascii()).collect())
            .filter(|signs: &String| !signs.is_empty());
    }
    // The signs tell "X wins!" from a score such as "X wins: 0".
    let signs: BTreeSet<char> = line.chars().filter(|c| !c.is_alphanumeric()).collect();
    (!words.is_empty() && !is_void(line)).then(|| words.join(" ") + &String::from_iter(signs))
}

pub fn wordings(text: &str) -> Lines {
    text.lines().filter_map(wording).collect()
}

/// The lines of `text` that may be rows of a board.
pub fn rows(text: &str) -> Vec<&str> {
    let is_row = |line: &&str| wording(line).is_none() && line.chars().count() >= SIDE as usize;
    text.lines().filter(is_row).collect()
}

pub fn has_room_for_a_board(text: &str) -> bool {
    text.lines().count() >= SIDE as usize
}

/// The output with each board left out but the last, so that a whole game fits on a screen.
fn without_earlier_boards(mut talk: Talk) -> Talk {
    let last = talk.said.iter().rposition(|text| has_room_for_a_board(text)).unwrap_or(0);
    for text in talk.said[..last].iter_mut().filter(|text| has_room_for_a_board(text)) {
        *text = text.split_inclusive('\n').filter(|line| wording(line).is_some()).collect();
    }
    talk
}
