//! Runs of tokens as digests: what two programs can have in common.

use std::collections::HashSet;

use super::tokens::Token;

/// The lengths of the runs. Short ones survive edits, and long ones seldom meet by chance.
const LENGTHS: [usize; 3] = [4, 8, 16];

/// A run this long that the starter has too was taken from it.
const GIVEN: usize = 8;

#[derive(Clone, Copy)]
pub struct Gram {
    pub digest: u64,
    /// Its first token, counted through the whole program.
    pub start: usize,
    pub length: usize,
}

/// The code that everyone was given.
#[derive(Default)]
pub struct StarterCode(HashSet<u64>);

impl StarterCode {
    pub fn add(&mut self, units: &[Vec<Token>]) {
        for unit in units {
            self.0.extend(unit.windows(GIVEN).map(digest));
            self.0.extend((1..=unit.len().min(GIVEN)).map(|length| opening(&unit[..length])));
        }
    }

    /// For each token of `unit`, whether it is given.
    fn mask(&self, unit: &[Token]) -> Vec<bool> {
        let mut mask = vec![false; unit.len()];
        if !self.0.is_empty() {
            let is_given = |length: &usize| self.0.contains(&opening(&unit[..*length]));
            mask[..(1..=unit.len().min(GIVEN)).take_while(is_given).count()].fill(true);
            for (start, run) in unit.windows(GIVEN).enumerate() {
                if self.0.contains(&digest(run)) {
                    mask[start..start + GIVEN].fill(true);
                }
            }
        }
        mask
    }

    /// The runs of `units` that hold nothing given, and how many tokens are not given.
    pub fn grams(&self, units: &[Vec<Token>]) -> (Vec<Gram>, usize) {
        let (mut grams, mut offset, mut own) = (Vec::new(), 0, 0);
        for unit in units {
            let mask = self.mask(unit);
            own += mask.iter().filter(|is_given| !**is_given).count();
            for length in LENGTHS {
                let runs = unit.windows(length).zip(mask.windows(length)).zip(offset..);
                let free = runs.filter(|((_, given), _)| !given.contains(&true));
                let gram = |((run, _), start)| Gram { digest: digest(run), start, length };
                grams.extend(free.map(gram));
            }
            offset += unit.len();
        }
        (grams, own)
    }
}

/// Stands for a run at the start of a unit, such as the `def` line of a function to fill in.
fn opening(run: &[Token]) -> u64 {
    !digest(run)
}

/// A student's own name counts as the place in the run where it first stands, so that `a + a`
/// equals `b + b` and not `a + b`.
fn digest(run: &[Token]) -> u64 {
    run.iter().fold(run.len() as u64, |digest, token| {
        let is_same = |other: &Token| other.is_own && other.code == token.code;
        let first = || run.iter().position(is_same).unwrap_or(0) as u64;
        let mixed = digest ^ if token.is_own { first() } else { token.code };
        let mixed = mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ mixed >> 29
    })
}
