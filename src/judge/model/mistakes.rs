//! The mistakes that only a model solution's answers can show.

use super::Row;
use crate::base::Value;
use crate::judge::calls::expect::{Expect, FlawKind};
use crate::judge::calls::topic::{Evidence, Fits, Observed};
use crate::judge::program::calls::Target;

pub fn diagnose(evidence: &Evidence<Row>, fits: &mut Fits) {
    let all = |holds: &dyn Fn(&Observed<Row>, usize, FlawKind) -> bool| {
        evidence.failing.iter().all(|seen| seen.flaw.is_some_and(|f| holds(seen, f.step, f.kind)))
    };
    let instead_of_raising = |wrong: FlawKind| {
        all(&|seen, step, kind| kind == wrong && matches!(seen.expects[step], Expect::Raises(_)))
    };
    fits.likely("missing-raise", instead_of_raising(FlawKind::Value));
    fits.likely("wrong-exception", instead_of_raising(FlawKind::Raised));
    fits.likely("argument-ends-up-wrong", all(&|_, _, kind| kind == FlawKind::Arguments));
    let returns_it = |seen: &Observed<Row>, step: usize, _| {
        let is_printed =
            seen.steps.get(step + 1).is_some_and(|next| next.target == Target::Printed);
        let printed = seen.reply.steps.get(step + 1).and_then(|outcome| outcome.as_ref().ok());
        is_printed
            && seen.expects[step].example() == Some(&Value::None)
            && seen.wrong_value().is_some()
            && printed.is_some_and(|printed| printed.value == "".into())
    };
    fits.likely("returns-instead-of-printing", all(&returns_it));
    let has_no_file = |seen: &Observed<Row>, step: usize, _| {
        seen.steps[step].target == Target::Written && seen.wrong_value() == Some(&Value::None)
    };
    fits.likely("file-not-written", all(&has_no_file));
}
