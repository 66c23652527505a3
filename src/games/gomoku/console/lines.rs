//! Five in a line ends a game, and nothing less does.

use std::convert::identity;

use super::Judge;
use super::faults::{Fault, Outcome};
use super::games::{self, Script, Shape};
use super::played::Played;
use crate::base::Result;
use crate::base::boards::{DIRECTIONS, Mark};
use crate::judge::console::finding::Finding;

/// Tells the games that a known mistake fails.
type Mistake<'a> = (&'static str, &'a dyn Fn(&Script) -> bool);

impl Judge<'_> {
    pub(super) fn fives(&mut self) -> Result<Finding> {
        let scripts = games::wins().into_iter().chain(games::crowded(self.seed));
        // A game that ends too soon fails the other check, and shows nothing about this one.
        let (finding, mut outcomes) =
            self.play_all(scripts.collect(), |fault| !matches!(fault, Fault::Early(_)))?;
        outcomes.retain(|(script, fault)| {
            script.shape != Shape::Other && !matches!(fault, Some(Fault::Early(_)))
        });
        let (failed, passed): (Vec<_>, Vec<_>) = outcomes.iter().partition(|it| it.1.is_some());
        // Whether wins are missed, and only those that `test` holds for.
        let only = |test: &dyn Fn(&Script) -> bool| {
            let is_missed =
                |(script, fault): &&Outcome| test(script) && *fault == Some(Fault::NotOver);
            !failed.is_empty() && failed.iter().all(is_missed)
        };
        let exactly =
            |test: &dyn Fn(&Script) -> bool| only(test) && !passed.iter().any(|it| test(&it.0));
        let [row, column, diagonal, anti] = DIRECTIONS;
        let mut replies = self.plain_wins.iter().flat_map(Played::replies);
        let says_more = replies.any(|reply| !self.news(reply).is_empty());
        let mistakes: [Mistake; 12] = [
            ("never-finds-a-winner", &|_| !says_more),
            ("five-needs-six", &|script| script.shape != Shape::Six),
            ("misses-rows", &|script| script.direction == row),
            ("misses-columns", &|script| script.direction == column),
            ("misses-main-diagonal", &|script| script.direction == diagonal),
            ("misses-anti-diagonal", &|script| script.direction == anti),
            ("misses-diagonals", &|script| [diagonal, anti].contains(&script.direction)),
            ("only-x-wins", &|script| script.mover() == Mark::O),
            ("exactly-five", &|script| script.shape == Shape::Six),
            ("counts-one-way", &|script| !matches!(script.shape, Shape::Five { last: 0 | 4, .. })),
            ("counts-one-way", &|script| !matches!(script.shape, Shape::Five { last: 0, .. })),
            ("counts-one-way", &|script| !matches!(script.shape, Shape::Five { last: 4, .. })),
        ];
        let diagnosis = mistakes.iter().find(|(_, test)| exactly(test)).map(|(id, _)| *id);
        let at_edges = only(&|script| matches!(script.shape, Shape::Five { at_edge: true, .. }));
        Ok(finding.diagnosed(diagnosis.or(at_edges.then_some("misses-five-at-edge"))))
    }

    pub(super) fn near_misses(&mut self) -> Result<Finding> {
        // The games of the other check, up to the move that wins them.
        let mut ended = games::wins();
        ended.retain(|script| script.shape == Shape::Five { at_edge: true, last: 4 });
        ended.extend(games::crowded(self.seed).chain([games::full(false)]));
        let scripts =
            games::near_misses().into_iter().chain(ended.into_iter().map(Script::but_last));
        let (finding, outcomes) = self.play_all(scripts.collect(), |_| true)?;
        let early = |shape: Shape| {
            let games = outcomes.iter().filter(move |(script, _)| script.shape == shape);
            games.map(|(script, fault)| *fault == Some(Fault::Early(script.moves.len())))
        };
        let passes = |&shape: &Shape| {
            outcomes.iter().all(|(script, fault)| script.shape != shape || fault.is_none())
        };
        let all_early = |shape| early(shape).all(identity);
        let some_early =
            |shape, sound: &[Shape]| early(shape).any(identity) && sound.iter().all(passes);
        let straight = [Shape::Four, Shape::Broken, Shape::Blocked];
        let mistakes = [
            ("five-of-either-player", all_early(Shape::Mixed) && passes(&Shape::Four)),
            ("four-wins", all_early(Shape::Four)),
            ("counts-past-a-gap", some_early(Shape::Broken, &[Shape::Four, Shape::Mixed])),
            ("wraps-round-edge", some_early(Shape::Wrapped, &straight)),
        ];
        let mistake = mistakes.into_iter().find(|&(_, fits)| fits && finding.not_run == 0);
        Ok(finding.diagnosed(mistake.map(|(id, _)| id)))
    }
}
