//! The parts of Mastermind as functions: valid rounds, the secret, the hint and classic pegs.

mod scoring;
mod secrets;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use self::scoring::{Scoring, pairs};
use super::fixture::CodeCase;
use crate::base::{Error, Result, Value};
use crate::games::mastermind::rules::{Codes, valid_rounds};
use crate::judge::calls::expect::{Expect, same};
use crate::judge::calls::topic::{Evidence, Fits, Script, Topic};
use crate::judge::calls::{AnySuite, Caller, Suite};
use crate::judge::settings;
use crate::spec::Check;
use crate::spec::check::EngineCalls;
use crate::spec::fixture;

#[derive(Deserialize, JsonSchema)]
pub struct Keys {
    /// Mastermind: the length of a code. The default is 4.
    length: Option<usize>,
    /// Mastermind: digits run from 0 to one less than this. The default is 10, or 6 with pegs.
    colours: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
enum Role {
    ValidRounds,
    MakeSecret,
    Hint,
    Pegs,
}

pub fn suite(check: &Check, keys: &EngineCalls, caller: &mut Caller) -> Result<Box<dyn AnySuite>> {
    let exercise = &caller.context.exercise;
    let roles = Vec::from_iter(Role::iter().map(|role| (role.into(), role)));
    let role = settings::role(exercise, check, keys, &roles)?;
    settings::cases(exercise, check, keys, &[("all", ())])?;
    let function: Arc<str> = check.subject().unwrap_or_default().into();
    let Keys { length, colours } = exercise.own_keys(check)?;
    let colours = colours.unwrap_or(if role == Role::Pegs { 6 } else { 10 });
    let codes = Codes { length: length.unwrap_or(4), colours, duplicates: true };
    let refuse = |key, cause: &str, help: &str| {
        Err(exercise.blame_check(check, key, Error::new(cause).help(help)))
    };
    if !(1..=10).contains(&codes.length) {
        return refuse("length", "a code cannot be this long", "use a length from 1 to 10");
    } else if !(2..=20).contains(&colours) {
        return refuse("colours", "there cannot be this many colours", "use 2 to 20");
    } else if matches!(role, Role::ValidRounds | Role::MakeSecret) && !keys.fixtures.is_empty() {
        return refuse("fixtures", "fixtures are for `hint` and `pegs`", "remove this line");
    } else if role == Role::MakeSecret && !(2..=colours.into()).contains(&codes.length) {
        let help = "use more colours, and a length of 2 or more";
        return refuse("length", "such secrets cannot both repeat and not", help);
    }
    Ok(match role {
        Role::ValidRounds => {
            settings::arguments(exercise, check, keys, &[&[("rounds", ())]])?;
            let numbers = (0..=30).chain((-14..0).rev()).chain([100, 101, 1000]);
            Box::new(Suite::new(Rounds(function), true).with(numbers.collect(), 1, caller)?)
        }
        Role::MakeSecret => {
            settings::arguments(exercise, check, keys, &[&[("duplicates", ())]])?;
            let topic = secrets::Secrets { function, codes };
            let draws = topic.draws();
            Box::new(Suite::new(topic, true).with(draws, 1, caller)?)
        }
        Role::Hint | Role::Pegs => {
            let form = [("secret", 0), ("guess", 1)];
            let order = settings::arguments(exercise, check, keys, &[&form])?;
            let listed = fixture::cases(&exercise.fixtures(check)?, CodeCase::pair)?;
            let thorough = keys.fixtures.is_empty();
            let pairs = if thorough { pairs(role, codes, caller.context.seed) } else { listed };
            let topic = Scoring { role, function, order };
            Box::new(Suite::new(topic, thorough).with(pairs, 1, caller)?)
        }
    })
}

struct Rounds(Arc<str>);

impl Topic for Rounds {
    type Subject = i64;

    fn scripts(&self, numbers: &[i64], _: &mut Caller) -> Result<Vec<Option<Script>>> {
        let script =
            |n| Script::call(&self.0, vec![Value::Int(n)], Expect::Is(valid_rounds(n).into()));
        Ok(numbers.iter().copied().map(script).map(Some).collect())
    }

    fn diagnose(&self, evidence: &Evidence<i64>, fits: &mut Fits) {
        let allows =
            |holds: fn(i64) -> bool| evidence.answers_like(|&n| Expect::Is(holds(n).into()));
        let only = |holds: fn(i64) -> bool| {
            evidence.all_wrong(|&n, got| holds(n) && same(&(!valid_rounds(n)).into(), got))
        };
        fits.exact("true-and-false-swapped", allows(|n| !valid_rounds(n)));
        fits.exact("allows-odd-rounds", allows(|n| (2..=12).contains(&n)));
        fits.exact("leaves-out-a-limit", only(|n| n == 2 || n == 12));
        fits.exact("allows-rounds-out-of-range", only(|n| n % 2 == 0 && !valid_rounds(n)));
        let says_none = evidence.all_wrong(|&n, got| !valid_rounds(n) && *got == Value::None);
        fits.exact("not-true-or-false", says_none);
    }
}
