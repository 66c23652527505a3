//! Games played against a person, at a table that a front end supplies.

mod board;

use crate::base::Result;
use crate::base::boards::Mark;
use crate::base::words::Words;
use crate::games::game::{Family, Game, Recorded};
use crate::games::record::BoardRecord;
use crate::games::replay::Record;

/// Plays until the game ends or a player leaves.
pub fn play(game: &Game, table: &mut dyn Table, setting: &Setting) -> Recorded {
    match game.family {
        Family::KInARow(variant) => board::play(table, variant, setting),
        Family::CodeBreaking { play, .. } => play(table, setting),
    }
}

/// What the players chose beforehand.
pub struct Setting<'a> {
    pub words: &'a Words,
    pub seed: u64,
    /// The sides that are not a person.
    pub engine: &'a [Mark],
    pub rule: Option<&'a str>,
    pub side: Option<usize>,
    /// A guess at a code is answered with black and white pegs.
    pub pegs: bool,
}

pub trait Table {
    fn say(&mut self, line: &str) -> Result<()>;

    /// The answer to `prompt`, trimmed; none when the player has left.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>>;

    /// Draws the board after the last move.
    fn show(&mut self, record: &BoardRecord) -> Result<()>;

    /// Saves the game so far, if it is to be saved.
    fn keep(&mut self, record: &dyn Record) -> Result<()>;
}

/// The numbers in `answer`, if it holds nothing else but spaces, commas and brackets.
pub fn numbers(answer: &str) -> Option<Vec<i64>> {
    let words = answer.split(|c: char| c.is_whitespace() || ",()[]".contains(c));
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}
