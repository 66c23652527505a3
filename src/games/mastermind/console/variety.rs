//! Every kind of secret turns up.
//!
//! That something never happens can only be shown by chance. So games are added until it happens,
//! and the limits are such that a right program runs out of games less than once in a billion
//! gradings.

use itertools::{Itertools, iproduct};

use super::Judge;
use super::reading::{Four, spaced};
use super::secrets::{Known, all_of};
use crate::base::Result;
use crate::base::words::say;

/// Added games in which a second secret must turn up: 0.001^4 is 1e-12.
pub const FOR_A_SECOND_SECRET: usize = 4;
/// Added games in which each digit, a repeat or a disorder must turn up: 10 × 0.9^256 is 2e-11.
pub const FOR_EVERY_DIGIT: usize = 64;
/// Added games in which each digit must turn up in each place: 40 × 0.9^260 is 5e-11.
const FOR_EVERY_PLACE: usize = 260;
/// Of this many secrets out of 5,040, more than `MOST_AGAIN` are old ones with a chance of 1e-11.
const FOR_MANY_SECRETS: usize = 30;
const MOST_AGAIN: usize = 6;

impl Judge<'_> {
    /// The diagnosis, and what was seen, if some kind of secret never turns up.
    pub(super) fn lack_of_variety(
        &mut self,
        games: &mut Vec<Known>,
    ) -> Result<Option<(&'static str, String)>> {
        let (words, first) = (self.words, games[0].1.clone());
        let varies = |seen: &[Four]| seen.iter().any(|secret| !first.contains(secret));
        let mixed = |seen: &[Four]| seen.iter().any(|secret| *secret != [secret[0]; 4]);
        let absent =
            |seen: &[Four]| (0..10).find(|digit| !seen.iter().any(|secret| secret.contains(digit)));
        let unsorted = |seen: &[Four]| {
            seen.iter().any(|secret| !secret.is_sorted() && !secret.iter().rev().is_sorted())
        };
        Ok(Some(if !self.until(games, FOR_A_SECOND_SECRET, &varies)? {
            let (secret, count) = (spaced(first[0]), games.len());
            ("fixed-secret", say!(words, "console.mastermind.always", secret, count))
        } else if !self.until(games, FOR_A_SECOND_SECRET, &mixed)? {
            ("one-digit-secret", say!(words, "console.mastermind.one-digit", count = games.len()))
        } else if !self.until(games, FOR_EVERY_DIGIT, &|seen| absent(seen).is_none())? {
            let (digit, count) = (absent(&all_of(games)).unwrap_or_default(), games.len());
            ("digit-left-out", say!(words, "console.mastermind.never-digit", digit, count))
        } else if !self.until(games, FOR_EVERY_DIGIT, &unsorted)? {
            let got = say!(words, "console.mastermind.in-order", count = games.len());
            ("digits-in-fixed-order", got)
        } else if let Some(count) = few(games) {
            let all = FOR_MANY_SECRETS;
            ("few-secrets", say!(words, "console.mastermind.few", count, games = all))
        } else if !self.until(games, FOR_EVERY_PLACE, &|seen| gaps(seen).is_empty())? {
            let (gaps, count) = (gaps(&all_of(games)), games.len());
            let (digit, place) = (gaps[0].1, gaps[0].0 + 1);
            if gaps == [(0, 0)] {
                let got = say!(words, "console.mastermind.never-first", count);
                return Ok(Some(("never-starts-with-zero", got)));
            }
            let got = say!(words, "console.mastermind.never-there", count, digit, place);
            ("digits-in-fixed-order", got)
        } else {
            return Ok(None);
        }))
    }
}

/// The places and digits that no secret has together.
fn gaps(seen: &[Four]) -> Vec<(usize, i8)> {
    let all = iproduct!(0..4_usize, 0..10);
    all.filter(|&(place, digit)| seen.iter().all(|secret| secret[place] != digit)).collect()
}

/// How many secrets the first games have between them, if that is too few for chance.
fn few(games: &[Known]) -> Option<usize> {
    let count = all_of(games.get(..FOR_MANY_SECRETS)?).into_iter().unique().count();
    (count + MOST_AGAIN < FOR_MANY_SECRETS).then_some(count)
}
