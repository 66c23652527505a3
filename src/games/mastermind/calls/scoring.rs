//! The answer to a guess: a hint per position, or black and white pegs.

use std::sync::Arc;

use itertools::iproduct;

use super::Role;
use crate::base::draws::Draws;
use crate::base::{Result, Value};
use crate::games::mastermind::rules::{self as mastermind, Codes, has_repeat};
use crate::judge::calls::Caller;
use crate::judge::calls::expect::Expect;
use crate::judge::calls::topic::{Evidence, Feature, Fits, Script, Topic};

/// Pairs of codes that are drawn at random, besides the structured ones.
const DRAWN_PAIRS: usize = 2000;

/// The most structured pairs.
const MOST_PATTERNS: usize = 25_000;

/// A secret and a guess.
type Pair = [Vec<u8>; 2];

/// For the hint, every two digits in every position and every hint there is. For pegs, every
/// pattern of equal and unequal digits. For both, seeded pairs.
pub(super) fn pairs(role: Role, codes: Codes, seed: u64) -> Vec<Pair> {
    let Codes { length, colours, .. } = codes;
    let split = |both: Vec<u8>| [both[..length].to_vec(), both[length..].to_vec()];
    let mut all: Vec<Vec<u8>> = Vec::new();
    if role == Role::Hint {
        for (place, one, other) in iproduct!(0..length, 0..colours, 0..colours) {
            let mut both = vec![0; 2 * length];
            (both[place], both[length + place]) = (one, other);
            all.push(both);
        }
        let guesses = Codes { colours: colours.min(3), ..codes }.all().take(MOST_PATTERNS);
        all.extend(guesses.map(|guess| [vec![1; length], guess].concat()));
    } else {
        all.push(Vec::new());
        for _ in 0..2 * length {
            let longer = all.iter().flat_map(|start: &Vec<u8>| {
                let fresh = start.iter().max().map_or(0, |highest| highest + 1);
                (0..=fresh.min(colours - 1)).map(move |digit| [start, &[digit][..]].concat())
            });
            all = longer.take(MOST_PATTERNS).collect();
        }
    }
    let mut draws = Draws::new(seed);
    let mut draw = |_| (0..2 * length).map(|_| draws.below(colours.into()) as u8).collect();
    all.extend((0..DRAWN_PAIRS).map(&mut draw));
    all.sort_by_cached_key(|both| (both.iter().map(|&d| u32::from(d)).sum::<u32>(), both.clone()));
    all.dedup();
    all.into_iter().map(split).collect()
}

pub(super) struct Scoring {
    pub role: Role,
    pub function: Arc<str>,
    /// For each argument, its place in a [`Pair`].
    pub order: Vec<usize>,
}

fn pegs(counts: [i64; 2]) -> Expect {
    Expect::Is(Value::Tuple(counts.map(Value::Int).into()))
}

impl Topic for Scoring {
    type Subject = Pair;

    const FEATURES: &'static [Feature<Pair>] = &[
        ("right-guess", |[secret, guess]| secret == guess),
        ("repeats", |[secret, guess]| has_repeat(secret) || has_repeat(guess)),
    ];

    fn scripts(&self, pairs: &[Pair], _: &mut Caller) -> Result<Vec<Option<Script>>> {
        let script = |pair @ [secret, guess]: &Pair| {
            let expect = match self.role {
                Role::Pegs => pegs(mastermind::pegs(secret, guess)),
                _ => Expect::Is(Value::ints(mastermind::hint(secret, guess))),
            };
            let arguments =
                self.order.iter().map(|&place| Value::ints(pair[place].iter().copied()));
            Some(Script::call(&self.function, arguments.collect(), expect))
        };
        Ok(pairs.iter().map(script).collect())
    }

    fn diagnose(&self, evidence: &Evidence<Pair>, fits: &mut Fits) {
        if self.role == Role::Pegs {
            return peg_mistakes(evidence, fits);
        }
        let gives = |change: &dyn Fn(Vec<i8>) -> Vec<i8>| {
            evidence.answers_like(|[s, g]| Expect::Is(Value::ints(change(mastermind::hint(s, g)))))
        };
        let each = |change: fn(i8) -> i8| gives(&|hint| hint.into_iter().map(change).collect());
        fits.exact("high-and-low-swapped", each(|sign| -sign));
        let never_zero = each(|sign| if sign < 0 { -1 } else { 1 })
            || each(|sign| if sign > 0 { 1 } else { -1 });
        fits.exact("right-digit-is-not-zero", never_zero);
        fits.exact("returns-inside-the-loop", gives(&|hint| hint[..1].to_vec()));
        let one_short = gives(&|hint| hint[1..].to_vec()) || gives(&|h| h[..h.len() - 1].to_vec());
        fits.exact("skips-a-position", one_short);
        let difference = |[secret, guess]: &Pair| {
            let each = guess.iter().zip(secret).map(|(&g, &s)| i64::from(g) - i64::from(s));
            Expect::Is(Value::ints(each))
        };
        fits.exact("difference-instead-of-sign", evidence.answers_like(difference));
    }
}

fn peg_mistakes(evidence: &Evidence<Pair>, fits: &mut Fits) {
    let right = |[secret, guess]: &Pair| mastermind::pegs(secret, guess);
    let like = |change: fn([i64; 2]) -> [i64; 2]| evidence.answers_like(|p| pegs(change(right(p))));
    fits.exact("black-and-white-swapped", like(|[black, white]| [white, black]));
    fits.exact("black-also-counted-white", like(|[black, white]| [black, white + black]));
    // However the repeats are miscounted, black is right, and so is all of a code without them.
    let white_is = |wrong: fn(f64, f64) -> bool| {
        evidence.all_wrong(|pair @ [secret, guess], got| {
            let repeats = has_repeat(secret) || has_repeat(guess);
            matches!(got.sequence(), Some([black, white]) if repeats
                && black.number() == Some(right(pair)[0] as f64)
                && white.number().is_some_and(|white| wrong(white, right(pair)[1] as f64)))
        })
    };
    fits.likely("repeat-counted-twice", white_is(|got, right| got > right));
    fits.likely("repeat-counted-once", white_is(|got, right| got < right));
    fits.likely("repeats-miscounted", white_is(|_, _| true));
}
