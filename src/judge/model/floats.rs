//! How near to zero counts as zero in one check, and the model's own leftovers of rounding.

use itertools::Itertools;

use crate::base::Value;
use crate::base::rounding::{RESIDUE, Rounding};

/// Whatever the size of the inputs, more than this is zero only beside far larger answers.
const LARGEST_ZERO: f64 = 1e-6;
/// Jitter makes a leftover of rounding at least this many times larger, and a true number not.
const GROWTH: f64 = 10.0;
/// A jittered float that is more than this part of the terms has jumped for another reason.
const JUMP: f64 = 1e-3;

/// The sizes of the floats in a check's answers, apart from zero.
#[derive(Clone, Copy, Default)]
pub struct Scale {
    smallest: f64,
    largest: f64,
}

impl Scale {
    pub fn of<'a>(answers: impl Iterator<Item = &'a Value>) -> Self {
        let sizes = answers.flat_map(|answer| sizes(answer, false));
        let (smallest, largest) = sizes.minmax().into_option().unwrap_or_default();
        Self { smallest, largest }
    }

    /// The size of the terms that may have cancelled in the case with these inputs.
    pub fn terms(self, inputs: &[Value]) -> f64 {
        let largest = inputs.iter().flat_map(|input| sizes(input, true)).reduce(f64::max);
        largest.unwrap_or(1.0).max(self.largest)
    }

    pub fn rounding(self, inputs: &[Value]) -> Rounding {
        let zero = (RESIDUE * self.terms(inputs)).min(LARGEST_ZERO);
        Rounding { zero: zero.max(RESIDUE * self.smallest) }
    }

    /// Whether `answer` holds a float that is small enough to be a leftover.
    pub fn may_have_residue(self, inputs: &[Value], answer: &Value) -> bool {
        let sizes = sizes(answer, false);
        !sizes.is_empty() && sizes.iter().any(|size| *size <= RESIDUE * self.terms(inputs))
    }
}

/// `answer` with 0.0 for each float that the `jittered` answer shows to be a leftover of `terms`.
pub fn without_residue(answer: &Value, jittered: &Value, terms: f64) -> Value {
    let within = |ours: &Value, theirs: &Value| without_residue(ours, theirs, terms);
    let each = |a: &[Value], b: &[Value]| a.iter().zip(b).map(|(a, b)| within(a, b)).collect();
    match (&*answer.unpacked(), &*jittered.unpacked()) {
        (Value::Float(a), Value::Float(b)) => {
            let (a, b) = (a.get().abs(), b.get().abs());
            let is_residue = a <= RESIDUE * terms && (GROWTH * a..JUMP * terms).contains(&b);
            if is_residue { 0.0.into() } else { answer.clone() }
        }
        (Value::List(a), Value::List(b)) if a.len() == b.len() => Value::List(each(a, b)),
        (Value::Tuple(a), Value::Tuple(b)) if a.len() == b.len() => Value::Tuple(each(a, b)),
        (Value::Dict(a), Value::Dict(b)) if a.len() == b.len() => {
            let entries = a.iter().zip(b).map(|(a, b)| (a.0.clone(), within(&a.1, &b.1)));
            Value::Dict(entries.collect())
        }
        _ => answer.clone(),
    }
}

/// The sizes of the floats in `value` that are neither zero nor infinite.
fn sizes(value: &Value, with_whole_numbers: bool) -> Vec<f64> {
    let mut sizes = Vec::new();
    let has_floats = |json: &str| [".", "e-", "e+", "float"].iter().any(|it| json.contains(it));
    if !matches!(value, Value::Packed(json) if !has_floats(json)) {
        value.unpacked().any(&mut |part| {
            let counts = with_whole_numbers || matches!(part, Value::Float(_));
            sizes.extend(part.number().filter(|it| counts && it.is_normal()).map(f64::abs));
            false
        });
    }
    sizes
}
