//! What a program may ask after a move that is not allowed, and so what is typed next.

use super::played::{Step, Style};

/// A free row or column that the games do not use, for the half of a move that is in order.
pub const FREE: &str = "12";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BadMoveKind {
    Taken,
    OffBoard,
    NoNumber,
}

/// A move that is not allowed, as its row and column.
#[derive(Clone)]
pub struct Bad {
    pub kind: BadMoveKind,
    pub cell: [String; 2],
    /// The way in which the program has been seen to refuse it.
    pub way: Option<Way>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    /// It reads both numbers, and asks for both again.
    Both,
    /// It asks for the row again without reading a column.
    AtOnce,
    /// It reads both numbers, and asks only for the bad one again.
    OnlyThat,
}

impl Bad {
    /// The likeliest comes first.
    pub fn ways(&self, style: Style) -> &'static [Way] {
        match self.kind {
            _ if style != Style::TWO_LINES => &[Way::Both],
            BadMoveKind::Taken => &[Way::Both],
            _ if self.cell[0] == FREE => &[Way::Both, Way::OnlyThat],
            // Most programs read a word as a number at once, and check both ranges together.
            BadMoveKind::NoNumber => &[Way::AtOnce, Way::Both, Way::OnlyThat],
            BadMoveKind::OffBoard => &[Way::Both, Way::AtOnce, Way::OnlyThat],
        }
    }
}

/// The lines for each of the `bad` moves and then for the `good` one, if those ways go together.
pub fn typed(style: Style, bad: &[(&Bad, Way)], good: [String; 2]) -> Option<Vec<Step>> {
    let mut steps = vec![good.map(Some)];
    for (bad, way) in bad.iter().rev() {
        let mut step = bad.cell.clone().map(Some);
        let sound = usize::from(bad.cell[0] != FREE);
        match way {
            Way::Both => {}
            Way::AtOnce => step[1] = None,
            Way::OnlyThat => step[sound] = Some(steps[0][sound].take()?),
        }
        steps.insert(0, step);
    }
    let lines = |step: [Option<String>; 2]| match step {
        [Some(row), Some(column)] => style.lines([row, column]),
        half => half.into_iter().flatten().collect(),
    };
    Some(steps.into_iter().map(lines).collect())
}
