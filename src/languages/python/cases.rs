//! Cases with their right answers, in the form that `inside/hints/cases.py` reads.

use crate::base::Value;
use crate::judge::calls::expect::Expect;
use crate::judge::calls::script::Script;
use crate::judge::program::calls::Step;

pub fn case(script: &Script, own_lists: bool) -> Value {
    let expects = script.steps.iter().zip(&script.expects).map(|(s, e)| expect(s, e, own_lists));
    Value::Tuple(vec![steps(&script.steps), Value::List(expects.collect())])
}

pub fn steps(steps: &[Step]) -> Value {
    Value::List(steps.iter().map(step).collect())
}

fn step(step: &Step) -> Value {
    let [target, slot] = step.target.numbers();
    Value::Tuple(vec![
        target.into(),
        slot.into(),
        (*step.name).into(),
        Value::List(step.arguments.clone()),
        step.arguments.iter().filter_map(Value::keyword).collect(),
    ])
}

fn expect(step: &Step, expect: &Expect, own_lists: bool) -> Value {
    let answer = expect.answer();
    let (kind, name) = match answer {
        Expect::Returns | Expect::Meets(_) => ("returns", None),
        Expect::Raises(kind) => ("raises", kind.as_deref()),
        Expect::Accepted(accept, _) => ("accepted", Some(&**accept)),
        _ => ("is", None),
    };
    let values = match answer {
        Expect::OneOf(values) => values.clone(),
        _ => answer.example().cloned().into_iter().collect(),
    };
    let like = expect.likeness();
    let is_grouped = matches!(answer.example(), Some(Value::Grouped(_, sizes)) if sizes.len() == 1);
    let after = match expect {
        Expect::Changes(both) => both.0.clone(),
        Expect::Unwatched(_) | Expect::Returns => Value::None,
        _ => Value::List(step.arguments.clone()),
    };
    Value::Tuple(vec![
        kind.into(),
        Value::List(values),
        name.into(),
        like.strict.into(),
        (like.unordered || is_grouped).into(),
        like.tolerance.max(like.rounding.map_or(0.0, |it| it.zero)).into(),
        after,
        own_lists.into(),
    ])
}
