//! One case of a check, tried again on another version of a program.

use std::time::Duration;

use crate::judge::program::Place;

/// CPU time for a probe. A beginner's program takes far less, or for ever.
pub const HURRIED: Duration = Duration::from_millis(100);
const MOST_OF_EACH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    /// Which case, or which group of cases, as its part counts them.
    pub place: usize,
    /// Whether the student's own version fails it.
    pub fails: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Retried {
    Right,
    Wrong,
    /// It ran into a limit.
    Stuck,
    /// It does not compile, because of this line.
    Unbuilt(Option<Place>),
}

impl Probe {
    /// A few of the places that fail and a few that pass, from all over each list.
    pub fn spread(failing: &[usize], passing: &[usize]) -> Vec<Self> {
        let some = |places: &[usize], fails| {
            let step = places.len().div_ceil(MOST_OF_EACH).max(1);
            Vec::from_iter(places.iter().step_by(step).map(|&place| Self { place, fails }))
        };
        if failing.is_empty() {
            Vec::new()
        } else {
            [some(failing, true), some(passing, false)].concat()
        }
    }
}
