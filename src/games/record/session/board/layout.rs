//! How a program's typed numbers and printed stones map to cells.
//!
//! Counting may start at 0 or 1, the column may come first, and a board of spaces has its own
//! margins. Every such reading is tried, and the one under which most stones land where they were
//! typed is taken. A fault in one place cannot outvote the rest of a session.

use std::collections::{BTreeMap, BTreeSet};

use itertools::iproduct;

use super::drawing::{Sketch, Stone};
use super::typed::{Attempt, Entry};
use crate::base::boards::Point;

/// A board, and what was typed since the board before it.
pub struct Frame<'a> {
    pub attempts: Vec<Attempt>,
    pub sketch: &'a Sketch,
    pub previous: Option<&'a Sketch>,
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The number of the first row and column.
    base: i64,
    /// The column comes first, or with letters, rows count from the bottom.
    turned: bool,

    /// On a board of spaces: places count from the start of the line, not from the row's number.
    from_margin: bool,
    /// There, the place of the first column, and the places from one column to the next.
    offset: usize,
    pitch: usize,
}

impl Frame<'_> {
    /// The stones that the board before did not have.
    pub fn fresh(&self) -> impl Iterator<Item = Stone> {
        let old = self.previous.map_or(&[][..], |sketch| &sketch.stones);
        self.sketch.stones.iter().copied().filter(|stone| old.binary_search(stone).is_err())
    }
}

impl Layout {
    /// None when no spacing puts the stones in columns.
    pub fn learn(frames: &[Frame]) -> Option<Self> {
        let fresh: Vec<Vec<Stone>> = frames.iter().map(|frame| frame.fresh().collect()).collect();
        let fresh = || frames.iter().zip(&fresh);
        let spaced = frames.iter().any(|frame| frame.sketch.spaced.is_some());
        let fits = |layout: &Self| {
            fresh().all(|(it, stones)| stones.iter().all(|&s| layout.cell(it.sketch, s).is_some()))
        };
        let shown = frames.first()?.sketch.first_number.map(|first| first as i64);
        let bases = [shown.unwrap_or(0), shown.unwrap_or(1)];
        // The usual spacing comes first.
        let spacings = iproduct!([false, true], [2, 3, 4, 1], [1, 2, 3, 4, 5, 6, 0]);
        let spacings = spacings.take(if spaced { usize::MAX } else { 1 });
        let layout = |((from_margin, pitch, offset), turned, base)| Self {
            base,
            turned,
            from_margin,
            offset,
            pitch,
        };
        let layouts = iproduct!(spacings, [false, true], bases).map(layout).filter(fits);
        let hits = |layout: &Self| {
            let hit = |(frame, stones): &(&Frame, &Vec<Stone>)| {
                frame.attempts.iter().any(|attempt| layout.lands(attempt, frame.sketch, stones))
            };
            fresh().filter(hit).count()
        };
        layouts.min_by_key(|layout| std::cmp::Reverse(hits(layout)))
    }

    pub fn cell(self, sketch: &Sketch, stone: Stone) -> Option<Point> {
        let column = match &sketch.spaced {
            None => stone.place,
            Some(widths) => {
                let margin = if self.from_margin { widths[stone.row] } else { 0 };
                let place = (stone.place + margin).checked_sub(self.offset)?;
                place.is_multiple_of(self.pitch).then_some(place / self.pitch)?
            }
        };
        (column < sketch.side()).then(|| Point::new(stone.row as i32, column as i32))
    }

    /// The cell that was meant, which may lie off the board.
    pub fn target(self, attempt: &Attempt, side: usize) -> Point {
        let near = |number: i64| number.clamp(-1000, 1000);
        let [row, column] = match attempt.entry {
            Entry::Pair([first, second]) if self.turned && !attempt.row_first => {
                [near(second) - self.base, near(first) - self.base]
            }
            Entry::Pair(numbers) => numbers.map(|number| near(number) - self.base),
            Entry::Numbered(cell) => {
                let cell = near(cell) - self.base;
                [cell.div_euclid(3), cell.rem_euclid(3)]
            }
            Entry::Lettered([column, row]) if self.turned => [side as i64 - row, column],
            Entry::Lettered([column, row]) => [row - self.base, column],
        };
        Point::new(row as i32, column as i32)
    }

    fn lands(self, attempt: &Attempt, sketch: &Sketch, stones: &[Stone]) -> bool {
        let target = Some(self.target(attempt, sketch.side()));
        stones.iter().any(|&stone| self.cell(sketch, stone) == target)
    }

    /// The prompts that ask for moves: what is typed at them mostly shows on the next board.
    pub fn move_prompts(self, frames: &[Frame]) -> BTreeSet<[String; 2]> {
        let mut tallies: BTreeMap<&[String; 2], (usize, usize)> = BTreeMap::new();
        for frame in frames {
            let (sketch, fresh) = (frame.sketch, frame.fresh().collect::<Vec<_>>());
            for attempt in &frame.attempts {
                // A column and the next row, after a refused move, are no pair.
                let [first, second] = attempt.prompts.clone();
                if first != second && tallies.contains_key(&[second, first]) {
                    continue;
                }
                let (hits, misses) = tallies.entry(&attempt.prompts).or_default();
                let Point { row, column } = self.target(attempt, sketch.side());
                let inside = [row, column].iter().all(|at| (0..sketch.side() as i32).contains(at));
                if self.lands(attempt, sketch, &fresh) {
                    *hits += 1;
                } else if inside && !self.lands(attempt, sketch, &sketch.stones) {
                    *misses += 1;
                }
            }
        }
        let mut believed: Vec<_> =
            tallies.into_iter().filter(|(_, (hits, misses))| *hits > 0 && hits >= misses).collect();
        // A line is part of one kind of move only: the kind that explains most.
        believed.sort_by_key(|([first, second], (hits, _))| {
            (std::cmp::Reverse(*hits), first == second)
        });
        let mut prompts: BTreeSet<[String; 2]> = BTreeSet::new();
        for (pair @ [first, second], _) in believed {
            let clashes = |[row, column]: &[String; 2]| {
                (first == second || row == column) && (row == first || column == second)
                    || (row == second || column == first)
            };
            if !prompts.iter().any(clashes) {
                prompts.insert(pair.clone());
            }
        }
        prompts
    }
}
