//! The case of a fixture that is a secret and a guess.

use schemars::JsonSchema;
use serde::Deserialize;

use super::rules::{LONGEST_CODE, hint, pegs};
use crate::base::{Error, Result};
use crate::spec::fixture::Claimed;

/// Mastermind: a secret and a guess. The other keys are claims that `grader check` verifies.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = r#"a case such as {"secret": [1, 2], "guess": [2, 2]}"#)]
pub struct CodeCase {
    /// What the case shows, for people.
    #[serde(rename = "name")]
    _name: Option<String>,
    secret: Vec<u8>,
    guess: Vec<u8>,
    /// 1, 0 or -1 for each position.
    hint: Option<Vec<i8>>,
    /// [black, white].
    pegs: Option<[usize; 2]>,
}

impl CodeCase {
    /// The secret and the guess.
    pub fn pair(self) -> Result<[Vec<u8>; 2]> {
        let Self { secret, guess, .. } = self;
        if secret.len() != guess.len() || !(1..=LONGEST_CODE).contains(&secret.len()) {
            return Err(Error::new("the secret and the guess do not go together")
                .help(format!("make them equally long, from 1 to {LONGEST_CODE} digits")));
        }
        Ok([secret, guess])
    }

    pub fn claims(mut self) -> Result<Vec<Claimed>> {
        let (given_hint, given_pegs) = (self.hint.take(), self.pegs);
        let [secret, guess] = self.pair()?;
        let found = pegs(&secret, &guess).map(|count| count as usize);
        let hint = given_hint.map(|given| Claimed::new("hint", given, hint(&secret, &guess)));
        let pegs = given_pegs.map(|given| Claimed::new("pegs", given, found));
        Ok(hint.into_iter().chain(pegs).collect())
    }
}
