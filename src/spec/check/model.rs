//! Checks that call a function or a class, and take the answers from the model solution.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Callee, Keys};
use crate::base::Result;
use crate::spec::Literal;
use crate::spec::inputs::Input;

const MOST_SAMPLES: usize = 100_000;
const MOST_STEPS: usize = 200;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct ModelCalls {
    #[serde(skip)]
    pub callee: Callee,
    /// Model solution: one input for each argument of `call` or `class`.
    pub inputs: Option<Vec<Input>>,
    /// Model solution: calls such as "f([1, 2]) == 3", or lists of arguments.
    #[serde(default)]
    pub examples: Vec<Example>,
    /// Model solution: a function of `judge.py` that returns a case, for what `inputs` cannot say.
    pub generate: Option<String>,
    /// Model solution: a Python expression over the model's parameters that every case must meet.
    #[serde(rename = "where")]
    pub precondition: Option<String>,
    /// Model solution: a function of `judge.py` that gets the arguments and then an answer, and
    /// says whether that is a right one.
    pub accept: Option<String>,
    /// Model solution: what each call prints must be what the model prints.
    #[serde(default)]
    pub prints: bool,
    /// Files that are put beside the program for each case, by name.
    #[serde(default)]
    pub files: BTreeMap<String, Input>,
    /// The names of files that must end up as the model leaves them.
    #[serde(default)]
    pub writes: Vec<String>,
    /// Model solution: how many cases are drawn when there are too many to run all. The default
    /// is 2000, or 100 for a dialogue.
    pub samples: Option<usize>,
    /// Model solution: how answers are compared. The default is `exact`.
    pub compare: Option<Compare>,
    /// Model solution: how far a number may lie from the model's. By default a float may differ
    /// by rounding error, and with 0 not at all.
    pub tolerance: Option<f64>,
    /// Model solution: whether the order of a dict that is returned counts. By default it does
    /// where the model shows that it is the task.
    pub dict_order: Option<bool>,
    /// Empty for a function.
    #[serde(skip)]
    pub object: Object,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = r#"write an example as a call in quotes, such as "f(1, 2) == 3""#)]
pub enum Example {
    /// Python: a call, or for a class several, each with or without its value.
    Written(String),
    /// The arguments; for a class, calls such as ["push", 1].
    Listed(Vec<Literal>),
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct Object {
    /// Model solution: the methods that are called on the object, with their inputs.
    #[serde(default)]
    pub methods: BTreeMap<String, Vec<Input>>,
    /// Model solution: the attributes that are read after each call.
    #[serde(default)]
    pub attributes: Vec<String>,
    /// Model solution: the most calls on one object. The default is 8.
    pub steps: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    /// As Python's `==`; in a dialogue, the same lines.
    #[default]
    Exact,
    /// The same items in any order, in a list, a tuple or a set.
    Unordered,
    /// Where the model raises, the same kind of exception; elsewhere as `exact`.
    Raises,
    /// In a dialogue: the same numbers, in any wording.
    Numbers,
}

impl ModelCalls {
    pub fn may_raise(&self) -> bool {
        self.compare == Some(Compare::Raises)
    }

    pub(super) fn read(keys: &mut Keys) -> Result<Self> {
        let callee = Callee::read(keys)?;
        let object = if callee.is_class() { keys.take()? } else { Object::default() };
        let calls = Self { callee, object, ..keys.take()? };
        keys.give_back(if calls.callee.is_class() { &["call", "accept"] } else { &["class"] });
        refuse_numbers(keys, calls.samples, calls.tolerance)?;
        keys.refuse_outside("steps", calls.object.steps, 1..=MOST_STEPS)?;
        if calls.compare == Some(Compare::Numbers) {
            let help = "use exact, unordered or raises";
            return keys.refuse("compare", "`numbers` is for a dialogue", help);
        } else if calls.accept.is_some() && calls.compare == Some(Compare::Unordered) {
            return keys.refuse("compare", "`accept` does the comparing here", "remove this line");
        }
        let is_named = |input: &Input| matches!(input, Input::Named(..));
        let is_mixed = |inputs: &Vec<Input>| !inputs.iter().map(is_named).is_sorted();
        let cause = "a plain argument follows a `keyword` one";
        if calls.inputs.iter().any(is_mixed) {
            return keys.refuse("inputs", cause, "put those last");
        } else if calls.object.methods.values().any(is_mixed) {
            return keys.refuse("methods", cause, "put those last");
        }
        let is_odd = |name: &&String| {
            !name.contains('.') || name.starts_with('.') || name.contains(['/', '\\', '\0'])
        };
        let help = "write a name with an extension and no folder, such as \"marks.txt\"";
        keys.refuse_name("files", calls.files.keys().find(is_odd), help)?;
        keys.refuse_name("writes", calls.writes.iter().find(is_odd), help)?;
        Ok(calls)
    }
}

/// Refuses a `samples`, or a `tolerance` of this `gap`, that is out of range.
pub(super) fn refuse_numbers(keys: &Keys, samples: Option<usize>, gap: Option<f64>) -> Result<()> {
    if gap.is_some_and(|gap| !gap.is_finite() || gap < 0.0) {
        let help = "use a small number such as 1e-6";
        return keys.refuse("tolerance", "this is not a distance", help);
    }
    keys.refuse_outside("samples", samples, 1..=MOST_SAMPLES)
}
