//! Words for failures that no known mistake explains: what all have in common, or else what goes
//! wrong in the counterexample.

use super::topic::{Evidence, Observed, Topic};
use super::{common, resemblance};
use crate::base::Value;
use crate::base::words::say;
use crate::judge::program::{ErrorKind, Raised};
use crate::judge::results::Verdict;
use crate::judge::{Context, stops};

pub fn add<T: Topic>(
    shown: &Observed<T::Subject>,
    evidence: &Evidence<T::Subject>,
    context: &Context,
    verdict: &mut Verdict,
) {
    let words = &context.words;
    let exception = |seen| common::raised(seen).and_then(diagnosis);
    let of_all = match exception(shown) {
        Some(id) => evidence.failing.iter().all(|seen| exception(seen) == Some(id)).then_some(id),
        None if T::HAS_RULES => None,
        None => resemblance::diagnosis(evidence),
    };
    if let Some(id) = of_all {
        return context.diagnose(verdict, id);
    }
    let of_shown = exception(shown).map(|id| stops::in_this_case(id, words));
    let is_silent = !T::HAS_RULES && lacks_answer(shown, evidence);
    let of_shown = of_shown.or_else(|| is_silent.then(|| say!(words, "hint.no-answer")));
    let sentences = common::likeness::<T>(evidence, words).into_iter().chain(of_shown);
    verdict.advice = sentences.reduce(|first, next| format!("{first} {next}"));
}

/// Whether the call gives no value, and that is never the right answer to one like it.
fn lacks_answer<S>(shown: &Observed<S>, evidence: &Evidence<S>) -> bool {
    let Some(step) = shown.flaw.map(|flaw| &shown.steps[flaw.step]) else { return false };
    let all = evidence.failing.iter().chain(&evidence.passing);
    let steps = all.flat_map(|seen| seen.steps.iter().zip(seen.expects));
    let mut alike = steps.filter(|(other, _)| other.name == step.name);
    resemblance::answers(shown).is_some_and(|(_, got)| *got == Value::None)
        && !alike.any(|(_, expect)| expect.answer().example() == Some(&Value::None))
}

/// The id of the diagnosis that explains an exception from the student's own code.
fn diagnosis(raised: &Raised) -> Option<&'static str> {
    raised.place.as_ref()?;
    match raised.meaning {
        ErrorKind::Explained(id) => Some(id),
        _ => stops::diagnosis_of_exception(raised),
    }
}
