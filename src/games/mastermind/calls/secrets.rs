//! A function that draws secrets: each must be allowed, and together they must cover the game.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use crate::base::words::{Words, say};
use crate::base::{Result, Value};
use crate::games::mastermind::rules::{Codes, has_repeat};
use crate::judge::calls::Caller;
use crate::judge::calls::expect::{Condition, Expect};
use crate::judge::calls::topic::{Evidence, Fits, Observed, Overall, Script, Topic};
use crate::judge::results::Counterexample;

/// Draws per colour and setting. A fair function then leaves a digit out of some position with
/// a chance below 400 / e^60, which is under 10^-23.
const DRAWS_A_COLOUR: usize = 60;

/// Draws that a second process must not repeat. Each of them has at least two outcomes.
const COMPARED: usize = 80;

type Lack = (&'static str, String);

pub(super) struct Secrets {
    pub function: Arc<str>,
    pub codes: Codes,
}

/// The digits of a list or a tuple of small whole numbers.
fn digits(value: &Value) -> Option<Vec<u8>> {
    let digit = |item: &Value| if let Value::Int(n) = item { (*n).try_into().ok() } else { None };
    value.sequence()?.iter().map(digit).collect()
}

impl Condition for Codes {
    fn holds(&self, got: &Value) -> bool {
        digits(got).is_some_and(|secret| self.allows(&secret))
    }

    fn example(&self) -> Option<Value> {
        Some(Value::ints([0]))
    }

    fn describe(&self, words: &Words) -> String {
        let key = if self.duplicates { "expected.secret" } else { "expected.unique-secret" };
        say!(words, key, length = self.length, last = self.colours - 1)
    }
}

impl Secrets {
    /// For each draw, whether repeats are allowed.
    pub fn draws(&self) -> Vec<bool> {
        (0..2 * DRAWS_A_COLOUR * usize::from(self.codes.colours)).map(|n| n % 2 == 0).collect()
    }

    /// The diagnosis, and what was seen, if a kind of secret never turns up with this setting.
    fn lack(&self, all: &[Observed<bool>], duplicates: bool, words: &Words) -> Option<Lack> {
        let drawn = all.iter().filter(|seen| *seen.subject == duplicates);
        let secrets: Vec<Vec<u8>> = drawn.filter_map(|seen| digits(seen.value()?)).collect();
        let (count, Codes { length, colours, .. }) = (secrets.len(), self.codes);
        let is_absent = |&(digit, place): &(u8, usize)| secrets.iter().all(|it| it[place] != digit);
        let is_left_out = |digit: &u8| !secrets.iter().flatten().contains(digit);
        if secrets.iter().all_equal() {
            let secret = Value::ints(secrets[0].iter().copied());
            Some(("fixed-secret", say!(words, "secrets.got.always", count, secret)))
        } else if let Some(digit) = (0..colours).find(is_left_out) {
            Some(("digit-left-out", say!(words, "secrets.got.no-digit", count, digit)))
        } else if let Some((digit, place)) = iproduct!(0..colours, 0..length).find(is_absent) {
            let got = say!(words, "secrets.got.no-digit-at", count, digit, place);
            Some(("digits-in-fixed-order", got))
        } else {
            let never = duplicates && !secrets.iter().any(|secret| has_repeat(secret));
            never.then(|| ("secret-never-repeats", say!(words, "secrets.got.no-repeat", count)))
        }
    }
}

impl Topic for Secrets {
    type Subject = bool;

    fn scripts(&self, draws: &[bool], _: &mut Caller) -> Result<Vec<Option<Script>>> {
        let script = |&duplicates: &bool| {
            let expect = Expect::Meets(Arc::new(Codes { duplicates, ..self.codes }));
            Some(Script::call(&self.function, vec![duplicates.into()], expect))
        };
        Ok(draws.iter().map(script).collect())
    }

    fn diagnose(&self, evidence: &Evidence<bool>, fits: &mut Fits) {
        let all = |holds: &dyn Fn(Vec<u8>) -> bool| {
            evidence.all_wrong(|_, got| digits(got).is_some_and(holds))
        };
        fits.likely("secret-has-repeats", all(&|secret| self.codes.allows(&secret)));
        fits.likely("secret-of-wrong-length", all(&|secret| secret.len() != self.codes.length));
        fits.likely("digit-out-of-range", all(&|s| s.iter().any(|&d| d >= self.codes.colours)));
    }

    fn overall(&self, all: &[Observed<bool>], caller: &mut Caller) -> Result<Option<Overall>> {
        let (words, first) = (&caller.context.words, all.iter().take(COMPARED));
        let again = caller.try_cases(first.clone().map(|seen| seen.steps.to_vec()).collect(), 1)?;
        let repeated = |(case, seen): (usize, &Observed<bool>)| {
            again.get(case).is_some_and(|reply| reply.steps == seen.reply.steps)
        };
        let shortfall = if first.enumerate().all(repeated) {
            let secret = all[0].value().cloned().unwrap_or_default();
            Some((true, ("fixed-secret", say!(words, "secrets.got.same-every-run", secret))))
        } else {
            [true, false].into_iter().find_map(|it| Some((it, self.lack(all, it, words)?)))
        };
        Ok(shortfall.map(|(duplicates, (diagnosis, got))| {
            let argument = Value::from(duplicates);
            let call = Some(format!("for _ in range(20): print({}({argument}))", self.function));
            let expected = say!(words, format!("secrets.expected.{diagnosis}"));
            let counterexample =
                Counterexample { call, expected, got, ..Counterexample::default() };
            Overall { diagnosis, failed: self.draws().len() / 2, counterexample }
        }))
    }
}
