//! What sets one built-in game apart from the others.

use itertools::Itertools;

use super::Point;
use super::game::{Game, Rule};
use super::positions::Shape;
use super::remarks::Remark;
use crate::base::draws::Draws;

/// The root of all that a game offers to the layers above.
pub trait BuiltIn: Sync {
    /// The value of `game` in every file, and its name on the command line.
    fn name(&self) -> &'static str;

    /// A k-in-a-row game gets its transcripts, replay and play from this alone.
    fn variant(&self) -> Option<&'static Variant>;
}

/// A member of the k-in-a-row family.
#[derive(Debug)]
pub struct Variant {
    pub name: &'static str,
    /// The board, unless a log or a player chooses another size.
    pub shape: Shape,
    pub any_size: bool,
    /// The rules to choose from, the usual one first; none if it is always freestyle.
    pub rules: &'static [Rule],
    /// A player may give the turn away.
    pub passes: bool,
    /// Stones stand on the crossings of lines, and not in squares.
    pub on_crossings: bool,
    /// What there is to say of these legal moves from this start.
    pub remarks: fn(Game, &[Option<Point>]) -> Vec<Remark>,
    /// The engine's move against a person; none if there is no legal one.
    pub opponent: fn(&Game, &mut Draws) -> Option<Point>,
}

impl Variant {
    pub fn rule(&self, name: &str) -> Option<&'static Rule> {
        self.rules.iter().find(|rule| rule.name.eq_ignore_ascii_case(name))
    }
}

/// One of the moves with the highest score, by lot.
pub fn best_move<S: Ord + Copy>(
    scored: impl Iterator<Item = (Point, S)>,
    draws: &mut Draws,
) -> Option<Point> {
    let best = scored.max_set_by_key(|&(_, score)| score);
    (!best.is_empty()).then(|| best[draws.below(best.len())].0)
}
