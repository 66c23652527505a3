//! Mastermind, with a hint per position or with classic pegs.

use itertools::Itertools;

use crate::base::draws::Draws;

pub const NAME: &str = "mastermind";

/// The most digits in a code.
pub const LONGEST_CODE: usize = 10;

/// What a secret may be: `length` digits from 0 to `colours - 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Codes {
    pub length: usize,
    pub colours: u8,
    pub duplicates: bool,
}

impl Default for Codes {
    fn default() -> Self {
        Self::digits(true)
    }
}

impl Codes {
    /// Four digits from 0 to 9.
    pub const fn digits(duplicates: bool) -> Self {
        Self { length: 4, colours: 10, duplicates }
    }

    pub fn allows(self, code: &[u8]) -> bool {
        code.len() == self.length
            && code.iter().all(|&digit| digit < self.colours)
            && (self.duplicates || !has_repeat(code))
    }

    /// The secret for `seed`: digits are drawn one at a time, and a repeat that is not allowed is
    /// drawn again. None when there are too few colours for any secret.
    pub fn secret(self, seed: u64) -> Option<Vec<u8>> {
        if usize::from(self.colours) < if self.duplicates { 1 } else { self.length } {
            return None;
        }
        let mut draws = Draws::new(seed);
        let digits = std::iter::repeat_with(|| draws.below(self.colours.into()) as u8);
        Some(match self.duplicates {
            true => digits.take(self.length).collect(),
            false => digits.unique().take(self.length).collect(),
        })
    }

    /// Every allowed secret, in counting order.
    pub fn all(self) -> impl Iterator<Item = Vec<u8>> {
        let codes = (0..self.length).map(|_| 0..self.colours).multi_cartesian_product();
        codes.filter(move |code| self.allows(code))
    }
}

pub fn has_repeat<T: PartialEq>(code: &[T]) -> bool {
    (1..code.len()).any(|place| code[..place].contains(&code[place]))
}

pub fn digits(numbers: &[i64]) -> Option<Vec<u8>> {
    numbers.iter().map(|&number| number.try_into().ok()).collect()
}

/// A game has an even number of rounds, from 2 to 12.
pub fn valid_rounds(rounds: i64) -> bool {
    (2..=12).contains(&rounds) && rounds % 2 == 0
}

/// Per position: 1 when the guess is too high, 0 when it is right, -1 when it is too low.
pub fn hint(secret: &[u8], guess: &[u8]) -> Vec<i8> {
    guess.iter().zip(secret).map(|(guess, secret)| guess.cmp(secret) as i8).collect()
}

/// The black pegs, for a colour in its place, and the white ones, for a colour in another place.
/// Each peg of the secret counts once.
pub fn pegs(secret: &[u8], guess: &[u8]) -> [i64; 2] {
    let count = |code: &[u8], colour: u8| code.iter().filter(|&&peg| peg == colour).count();
    let black = secret.iter().zip(guess).filter(|(secret, guess)| secret == guess).count();
    let common = (0..guess.len())
        .filter(|&place| count(&guess[..=place], guess[place]) <= count(secret, guess[place]))
        .count();
    [black, common - black].map(|count| count as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_keeps_its_secret() {
        let secret = |duplicates, seed| Codes::digits(duplicates).secret(seed).unwrap();
        // Worked out from OpenSSL's ChaCha20 stream, by the steps in `draws`.
        assert_eq!(secret(true, 0), [4, 6, 2, 1]);
        assert_eq!(secret(false, 0), [4, 6, 2, 1]);
        assert_eq!(secret(true, 1), [7, 5, 6, 7]);
        assert_eq!(secret(false, 1), [7, 5, 6, 0]);
        assert_eq!(secret(true, 42), [1, 9, 6, 1]);
        assert_eq!(secret(false, 42), [1, 9, 6, 3]);
        assert_eq!(secret(true, u64::MAX), [5, 6, 2, 6]);
        assert_eq!(secret(false, u64::MAX), [5, 6, 2, 3]);
    }

    #[test]
    fn secrets_are_counted_right() {
        assert_eq!(Codes::digits(true).all().count(), 10_000);
        assert_eq!(Codes::digits(false).all().count(), 5040);
        assert_eq!(Codes { length: 4, colours: 3, duplicates: false }.secret(0), None);
    }

    #[test]
    fn a_hint_compares_the_guess_with_the_secret() {
        assert_eq!(hint(&[5, 5, 5, 5], &[9, 5, 0, 4]), [1, 0, -1, -1]);
    }

    #[test]
    fn knuths_opening_splits_the_codes_as_published() {
        let codes = Codes { length: 4, colours: 6, duplicates: true };
        let share = |black, white| {
            codes.all().filter(|code| pegs(code, &[0, 0, 1, 1]) == [black, white]).count()
        };
        assert_eq!([share(0, 0), share(0, 1), share(0, 2), share(1, 1)], [256, 256, 96, 208]);
    }
}
