//! The secrets that explain a game so far, and guesses that tell them apart without winning.

use std::collections::BTreeMap;
use std::iter::zip;

use itertools::{Itertools, iproduct};

use super::reading::{Four, HIGHEST, Readings, is_hint};
use crate::base::draws::Draws;
use crate::games::mastermind::rules::has_repeat;

/// Guesses that are weighed for each round, and secrets that each is weighed against.
const TRIES: usize = 12;
const SAMPLE: usize = 48;

/// What it adds to a reading's weight that the output before did not have it.
const FRESH: u32 = 3;

/// The hint of the rules, with nothing allocated.
pub fn hint(secret: Four, guess: Four) -> Four {
    std::array::from_fn(|place| guess[place].cmp(&secret[place]) as i8)
}

pub fn is_digits(code: Four) -> bool {
    code.iter().all(|digit| (0..HIGHEST).contains(digit))
}

/// Each secret that is still possible, with how plainly the outputs speak for it. None means all.
#[derive(Clone, Debug, Default)]
pub struct Suspects(Option<BTreeMap<Four, u32>>);

impl Suspects {
    pub fn only(secret: Four) -> Self {
        Self(Some([(secret, 0)].into()))
    }

    /// Keeps the secrets whose hint for `guess` is in `now`. `before` is the previous output.
    pub fn hear(&mut self, guess: Four, now: &Readings, before: &Readings) {
        let mut kept = BTreeMap::new();
        for (given, seen) in now.hints() {
            let fresh =
                before.get(given).is_none_or(|old| (old.fit, old.times) < (seen.fit, seen.times));
            let weight = seen.fit as u32 + if fresh { FRESH } else { 0 };
            let allowed = [0, 1, 2, 3].map(|place| match given[place] {
                1 => 0..guess[place],
                0 => guess[place]..guess[place] + 1,
                _ => guess[place] + 1..HIGHEST + 1,
            });
            if let Some(old) = &self.0 {
                let fits = |code: &Four| zip(&allowed, code).all(|(range, it)| range.contains(it));
                let fitting = old.iter().filter(|(code, _)| fits(code));
                kept.extend(fitting.map(|(code, sum)| (*code, sum + weight)));
            } else {
                let [a, b, c, d] = allowed;
                kept.extend(iproduct!(a, b, c, d).map(|code| (code.into(), weight)));
            }
        }
        kept.remove(&guess);
        self.0 = Some(kept);
    }

    pub fn allows(&self, code: Four) -> bool {
        self.0.as_ref().is_none_or(|suspects| suspects.contains_key(&code))
    }

    pub fn is_empty(&self) -> bool {
        self.0.as_ref().is_some_and(BTreeMap::is_empty)
    }

    /// The secret, if only one is left.
    pub fn certain(&self) -> Option<Four> {
        self.0.as_ref().filter(|suspects| suspects.len() == 1)?.keys().next().copied()
    }

    /// The secrets with the most weight.
    pub fn likeliest(&self) -> Vec<Four> {
        let best = self.0.iter().flatten().max_set_by_key(|&(_, weight)| weight);
        best.into_iter().map(|(code, _)| *code).collect()
    }

    /// A guess that is none of the suspects, once there are any. It narrows them down, or else is
    /// nearly right. It repeats a digit only if `repeats`, and never looks like a hint.
    pub fn miss(&self, repeats: bool, draws: &mut Draws) -> Four {
        let likeliest = self.likeliest();
        let mut guesses = Vec::new();
        for attempt in 0.. {
            // Now and then every near miss is ruled out, so the later attempts are drawn freely.
            let guess = if likeliest.is_empty() || attempt > 20 * TRIES {
                [0; 4].map(|_| draws.below(10) as i8)
            } else {
                near(likeliest[draws.below(likeliest.len())], draws).map(|it| it.clamp(0, 9))
            };
            let may_win = self.0.is_some() && self.allows(guess) && attempt < 100 * TRIES;
            if !may_win && !is_hint(guess) && (repeats || !has_repeat(&guess)) {
                guesses.push(guess);
            }
            if guesses.len() == if likeliest.len() > 1 { TRIES } else { 1 } {
                break;
            }
        }
        let largest_share = |guess: &Four| {
            let sample = likeliest.iter().step_by(likeliest.len() / SAMPLE + 1);
            let shares = sample.counts_by(|secret| hint(*secret, *guess));
            shares.into_values().map(|share| share * share).sum::<usize>()
        };
        guesses.into_iter().min_by_key(largest_share).unwrap_or_default()
    }
}

/// `code` with a slip that a careless test for a win would let through.
fn near(mut code: Four, draws: &mut Draws) -> Four {
    let place = draws.below(4);
    let other = (place + 1 + draws.below(3)) % 4;
    match draws.below(5) {
        0 => code.swap(place, other),
        1 => (code[place], code[other]) = (code[place] + 1, code[other] - 1),
        _ => code[place] = draws.below(10) as i8,
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_secret_is_found_in_time_without_being_guessed() {
        let mut draws = Draws::new(1);
        for game in 0..200 {
            let secret = [0; 4].map(|_| draws.below(10) as i8);
            let mut suspects = Suspects::default();
            for round in 0..11 {
                let guess = suspects.miss(game % 2 == 0 || has_repeat(&secret), &mut draws);
                assert!(guess != secret || round == 0);
                let output = Readings::of(&format!("{guess:?} gives {:?}", hint(secret, guess)));
                suspects.hear(guess, &output, &Readings::default());
            }
            assert_eq!(suspects.certain(), Some(secret));
        }
    }
}
