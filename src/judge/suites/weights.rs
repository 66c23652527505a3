//! What each test is worth, where Gradescope's decorators or the spec's `weights` say so.

use super::outcome::{End, Listed, Outcome};
use crate::base::{Error, Result};
use crate::judge::Context;
use crate::spec::Check;
use crate::spec::check::{Credit, Tests};

/// Gives every test a weight if any has one, and returns the check as it is then scored.
pub fn settle(
    context: &Context,
    check: &Check,
    keys: &Tests,
    tests: &mut [Listed],
) -> Result<Check> {
    let refuse = |name: &str, error: Error| {
        Err(context.exercise.blame_check(check, &format!("weights.{name}"), error))
    };
    // On Gradescope, a test with no weight counts for nothing.
    let usual = if tests.iter().any(|test| test.weight.is_some()) { 0.0 } else { 1.0 };
    for name in keys.weights.keys() {
        if !tests.iter().any(|test| names(test).contains(&name.as_str())) {
            let known: Vec<&str> = tests.iter().map(|test| test.name.as_str()).collect();
            let error = Error::new(format!("there is no test `{name}`"));
            return refuse(name, error.suggest(name, &known));
        }
    }
    if usual == 1.0 && keys.weights.is_empty() {
        return Ok(check.clone());
    }
    for test in &mut *tests {
        let given = names(test).into_iter().find_map(|name| keys.weights.get(name).copied());
        test.weight = Some(given.or(test.weight).unwrap_or(usual));
    }
    let total = total(&*tests);
    if !(total > 0.0 && total.is_finite()) || tests.iter().any(|test| test.weight < Some(0.0)) {
        let error = Error::new("the weights of these tests cannot be shared out");
        return refuse("", error.help("give each test a weight of 0 or more, and one more than 0"));
    }
    Ok(Check { points: keys.points.unwrap_or(total), credit: Credit::Weights, ..check.clone() })
}

/// What `weights` may call a test, the most exact name first.
fn names(test: &Listed) -> Vec<&str> {
    let function = test.name.split('[').next().unwrap_or_default();
    let (class, method) = function.rsplit_once('.').unwrap_or((function, function));
    vec![&test.name, function, method, class, &test.file]
}

pub fn total<'a>(tests: impl IntoIterator<Item = &'a Listed>) -> f64 {
    tests.into_iter().map(|test| test.weight.unwrap_or(1.0)).sum()
}

pub fn earned(test: &Listed, outcome: &Outcome) -> f64 {
    let weight = test.weight.unwrap_or(1.0);
    match (&outcome.end, outcome.score) {
        (End::Wildcard, _) => 0.0,
        (_, Some(score)) if score < weight => score,
        (End::Passed, _) | (_, Some(_)) => weight,
        _ => 0.0,
    }
}
