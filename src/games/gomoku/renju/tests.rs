//! The engine against the definitions in the RIF rules, written out with no thought for speed.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::base::draws::Draws;

type Stones = BTreeSet<Point>;

/// The black stones that are joined to `point` along `way`, with no gap.
fn unbroken_row(grid: &Grid, point: Point, way: Direction) -> Stones {
    let side = |sign: i32| {
        (0..).map(move |n| point.step(way, sign * n)).take_while(|&p| grid.get(p) == Some(Mark::X))
    };
    side(1).chain(side(-1)).collect()
}

fn has_row(grid: &Grid, point: Point, length: impl Fn(usize) -> bool) -> bool {
    DIRECTIONS.iter().any(|&way| length(unbroken_row(grid, point, way).len()))
}

/// Each stone that can be added to get an unbroken row of `length` through `point`, with the
/// stones of that row that were there before.
fn additions(grid: &Grid, point: Point, way: Direction, length: usize) -> Vec<(Point, Stones)> {
    let free = (-5..=5).map(|n| point.step(way, n)).filter(|&p| grid.is_free(p));
    free.filter_map(|added| {
        let mut row = unbroken_row(&grid.with(Mark::X, [added]), point, way);
        (row.len() == length && row.remove(&added)).then_some((added, row))
    })
    .collect()
}

/// Four stones to which one can be added to make five.
fn fours(grid: &Grid, point: Point) -> BTreeSet<Stones> {
    DIRECTIONS.iter().flat_map(|&way| additions(grid, point, way, 5)).map(|(_, row)| row).collect()
}

/// Three stones to which one can be added, with no five, to make a straight four: four unbroken
/// stones that become five in two ways. Each comes with the stones that do that.
fn threes(grid: &Grid, point: Point) -> BTreeMap<Stones, Vec<Point>> {
    let mut threes: BTreeMap<Stones, Vec<Point>> = BTreeMap::new();
    for way in DIRECTIONS {
        for (added, row) in additions(grid, point, way, 4) {
            let after = grid.with(Mark::X, [added]);
            if additions(&after, point, way, 5).len() == 2 && !has_row(&after, added, |n| n == 5) {
                threes.entry(row).or_default().push(added);
            }
        }
    }
    threes
}

/// Rules 9.2 and 9.3.
fn naive_foul(grid: &Grid, point: Point) -> Option<&'static str> {
    let after = grid.with(Mark::X, [point]);
    let is_real = |added: &&Vec<Point>| added.iter().any(|&p| naive_foul(&after, p).is_none());
    if has_row(&after, point, |length| length == 5) {
        None
    } else if has_row(&after, point, |length| length > 5) {
        Some("overline")
    } else if fours(&after, point).len() > 1 {
        Some("double-four")
    } else {
        let threes = threes(&after, point);
        (threes.len() > 1 && threes.values().filter(is_real).count() > 1).then_some("double-three")
    }
}

#[test]
fn both_agree_on_thousands_of_crowded_positions() {
    let mut draws = Draws::new(0);
    let mut seen: BTreeMap<Option<&str>, usize> = BTreeMap::new();
    for _ in 0..3000 {
        let side = 8 + draws.below(4);
        let (mut grid, black, white) =
            (Grid::new(side, side), 20 + draws.below(20), draws.below(12));
        for point in grid.points() {
            let roll = draws.below(100);
            let mark = if roll < black { Mark::X } else { Mark::O };
            grid.set(point, (roll < black + white).then_some(mark));
        }
        let mut empty: Vec<Point> =
            grid.points().filter(|&point| grid.get(point).is_none()).collect();
        draws.shuffle(&mut empty);
        for point in empty.into_iter().take(6) {
            let found = foul(&grid, point);
            assert_eq!(found, naive_foul(&grid, point), "{point:?} on {:#?}", grid.sketch());
            let excused = found.is_none() && {
                let after = grid.with(Mark::X, [point]);
                !has_row(&after, point, |length| length == 5) && threes(&after, point).len() > 1
            };
            *seen.entry(if excused { Some("recursive") } else { found }).or_default() += 1;
        }
    }
    assert!(seen.len() == 5 && seen.values().all(|&count| count >= 100), "{seen:?}");
}

/// The foul at `?` in a picture whose rows are parted by spaces, with two empty cells around it.
fn judged(picture: &str) -> Option<&'static str> {
    let (mut grid, mut asked) = (Grid::new(15, 15), None);
    for (cells, row) in picture.split(' ').zip(2..) {
        for (cell, point) in cells.chars().zip((2..).map(|column| Point::new(row, column))) {
            asked = asked.or((cell == '?').then_some(point));
            grid.set(point, Mark::BOTH.into_iter().find(|mark| mark.letter().starts_with(cell)));
        }
    }
    assert_eq!(foul(&grid, asked.unwrap()), naive_foul(&grid, asked.unwrap()));
    foul(&grid, asked.unwrap())
}

#[test]
fn overlines_and_double_fours() {
    assert_eq!(judged("XXX?XX"), Some("overline"));
    assert_eq!(judged("XXX?XX ...X ...X ...X ...X"), None, "a five wins whatever else it makes");
    assert_eq!(judged("?XXX X X X"), Some("double-four"));
    for one_line in ["X.X?X.X", "XX.?X.XX", "XXX.?.XXX"] {
        assert_eq!(judged(one_line), Some("double-four"));
    }
    assert_eq!(judged("XX?X"), None, "a straight four is one four");
    assert_eq!(judged("?XXX X X"), None, "a four and a three are allowed");
}

#[test]
fn a_three_counts_only_if_it_can_become_a_straight_four() {
    assert_eq!(judged("?XX X X"), Some("double-three"));
    assert_eq!(judged("?.XX X . X"), Some("double-three"));
    assert_eq!(judged("?XXO X X"), None, "blocked");
    assert_eq!(judged("O.?XX.O ..X ..X"), None, "no room");
    assert_eq!(
        judged("X..?XX..X ...X ...X"),
        None,
        "either four would have an overline at one end"
    );
    // The three along the row needs a stone in its gap, which the column beside it forbids.
    assert_eq!(judged("...X ...X X..X ?X.X X"), Some("double-three"));
    assert_eq!(judged("..X ..X X.X ?X.X X.X ..X"), None, "an overline");
    assert_eq!(judged("..X ..X X.X ?X.X X"), None, "a double four");
}
