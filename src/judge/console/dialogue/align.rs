//! Pairs the expected lines with the printed ones, where some of each may go without a partner.

use std::collections::{BTreeMap, BTreeSet};

use super::compare::Agreement;
use super::fit::Fit;

/// The most partial pairings that are followed at once.
const WIDTH: usize = 64;

/// What each step costs, by the places of the lines.
pub struct Steps<'a> {
    /// Pairing an expected line with a printed one.
    pub fit: &'a dyn Fn(usize, usize) -> Fit,
    /// Passing over a printed line.
    pub skip: &'a dyn Fn(usize) -> Fit,
    /// Doing without an expected line.
    pub omit: &'a dyn Fn(usize) -> Fit,
}

/// By the number of expected lines that are accounted for: the fewest other wordings it takes.
#[derive(Default)]
struct Reached(BTreeMap<usize, BTreeSet<String>>);

impl Reached {
    fn offer(&mut self, count: usize, before: &BTreeSet<String>, fit: Fit) {
        let mut wordings = before.clone();
        if take(&mut wordings, fit)
            && self.0.get(&count).is_none_or(|old| wordings.len() < old.len())
        {
            self.0.insert(count, wordings);
        }
    }

    fn omit_lines(&mut self, expected: usize, steps: &Steps) {
        let mut from = 0;
        while let Some((&count, wordings)) = self.0.range(from..expected).next() {
            self.offer(count + 1, &wordings.clone(), (steps.omit)(count));
            from = count + 1;
        }
    }
}

/// Adds the wording that `fit` needs, and tells whether it can be right.
fn take(wordings: &mut BTreeSet<String>, fit: Fit) -> bool {
    if let Fit::Reworded(wording) = &fit {
        wordings.insert(wording.clone());
    }
    fit != Fit::Wrong
}

pub fn align((expected, printed): (usize, usize), steps: Steps) -> Agreement {
    let mut reached = Reached([(0, BTreeSet::new())].into());
    let furthest = |reached: &Reached| reached.0.keys().next_back().copied().unwrap_or_default();
    for line in 0..printed {
        reached.omit_lines(expected, &steps);
        let (mut next, skipped) = (Reached::default(), (steps.skip)(line));
        for (&count, wordings) in &reached.0 {
            if count < expected {
                next.offer(count + 1, wordings, (steps.fit)(count, line));
            }
            next.offer(count, wordings, skipped.clone());
        }
        if next.0.is_empty() {
            return Err((furthest(&reached), line));
        }
        // A prompt that happens to look like the answers makes many; keep the ends of the range.
        while let Some(&middle) = next.0.keys().nth(WIDTH / 2).filter(|_| next.0.len() > WIDTH) {
            next.0.remove(&middle);
        }
        reached = next;
    }
    reached.omit_lines(expected, &steps);
    reached.0.remove(&expected).ok_or((furthest(&reached), printed))
}

/// `equal` gives an expected line that is the same as a printed one, and each only once.
pub fn align_unordered(
    (expected, printed): (usize, usize),
    mut equal: impl FnMut(usize) -> Option<usize>,
    steps: Steps,
) -> Agreement {
    let mut left: BTreeSet<usize> = (0..expected).collect();
    let (free, sure): (Vec<_>, Vec<_>) = (0..printed).partition(|&l| (steps.skip)(l) == Fit::Right);
    let mut lines = [sure, free].concat();
    lines.retain(|&line| equal(line).is_none_or(|place| !left.remove(&place)));
    let mut wordings = BTreeSet::new();
    for line in lines {
        let best = left.iter().map(|&place| ((steps.fit)(place, line), place)).min();
        let fit = match best {
            Some((fit, place)) if fit != Fit::Wrong => {
                left.remove(&place);
                fit
            }
            _ => (steps.skip)(line),
        };
        if !take(&mut wordings, fit) {
            return Err((expected, line));
        }
    }
    match left.into_iter().find(|&place| !take(&mut wordings, (steps.omit)(place))) {
        Some(place) => Err((place, printed)),
        None => Ok(wordings),
    }
}
