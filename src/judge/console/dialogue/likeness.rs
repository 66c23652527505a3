//! What all the wrong runs of a check have in common: in what they print, and in what was typed.
//!
//! Each of these only describes the failures, so it is true whatever the mistake in the code is.

use itertools::{Itertools, chain};

use super::case::Case;
use super::trial::Miss;
use crate::base::Pattern;
use crate::base::words::{Words, say};
use crate::judge::program::ErrorKind;
use crate::judge::stops;

/// Fewer wrong runs than this are alike by chance.
const FEWEST: usize = 3;
/// Larger numbers may differ where their floats do not.
const MOST_EXACT: f64 = 1e15;

static NUMBER: Pattern = Pattern::new(r"(?:\B-)?\d+(?:\.\d+)?");

/// The lines of one run, without their labels.
struct Run<'a> {
    case: &'a Case,
    right: Vec<&'a str>,
    got: Vec<&'a str>,
    has_same_labels: bool,
}

/// An id, the fewest runs that must show it, and whether one run does.
type Relation = (&'static str, usize, fn(&Run) -> bool);

/// The first that holds in every wrong run counts.
const EXACT: [Relation; 12] = [
    ("prints-no-answer", 1, |run| run.got.is_empty()),
    ("answers-unasked", 1, |run| run.right.is_empty()),
    ("wrong-letter-case", 1, |run| run.agrees_in(|text| text.to_lowercase())),
    ("spaces-differ", 1, |run| run.agrees_in(|text| text.split_whitespace().collect())),
    ("lines-missing", 1, |run| is_within(&run.got, &run.right)),
    ("extra-lines", 1, |run| is_within(&run.right, &run.got)),
    ("output-out-of-order", 1, |run| {
        run.agrees_in(|text| text.split_whitespace().sorted().join(" "))
    }),
    ("number-written-otherwise", 1, |run| {
        run.numbers_differ(|right, got| right.0 == got.0 && got.0.abs() < MOST_EXACT)
    }),
    ("opposite-sign", 1, |run| run.numbers_differ(|right, got| right.0 == -got.0)),
    ("one-too-high", FEWEST, |run| run.numbers_differ(|right, got| got.0 - right.0 == 1.0)),
    ("one-too-low", FEWEST, |run| run.numbers_differ(|right, got| right.0 - got.0 == 1.0)),
    ("rounds-otherwise", 1, |run| {
        run.numbers_differ(|(right, a), (got, b)| {
            a.min(b) < 1.0 && (right - got).abs() <= a.max(b) * 1.001
        })
    }),
];

/// These say less, so an answer that belongs to another case is looked for before them.
const LOOSE: [Relation; 5] = [
    ("number-too-high", FEWEST, |run| run.numbers_differ(|right, got| got.0 > right.0)),
    ("number-too-low", FEWEST, |run| run.numbers_differ(|right, got| got.0 < right.0)),
    ("signs-differ", 1, |run| {
        run.right.concat().contains(char::is_alphanumeric)
            && run.agrees_in(|text| text.chars().filter(|c| c.is_alphanumeric()).collect())
    }),
    ("text-missing", 1, |run| {
        run.has_same_frame() && is_within(&letters(&run.got), &letters(&run.right))
    }),
    ("extra-text", 1, |run| {
        run.has_same_frame() && is_within(&letters(&run.right), &letters(&run.got))
    }),
];

const SAME_OUTPUT: &str = "same-output-every-time";
const AT_BOUNDARY: &str = "wrong-side-of-boundary";
const OTHER_CHOICE: &str = "answer-of-another-case";
const OTHER_INPUT: &str = "picks-wrong-number";
const NEVER_GIVEN: &str = "answer-never-given";

/// Whether what is typed in a case has it.
type Trait = (&'static str, fn(&Case) -> bool);

const TRAITS: [Trait; 8] = [
    ("fails-on-empty-input", |case| typed(case).any(|line| line.trim().is_empty())),
    ("fails-on-outer-spaces", |case| typed(case).any(|line| line.trim() != line)),
    ("fails-on-capitals", |case| typed(case).any(|line| line.contains(char::is_uppercase))),
    ("fails-on-equal-numbers", |case| {
        !typed_numbers(case).iter().map(|it| it.to_bits()).all_unique()
    }),
    ("fails-on-negative-input", |case| typed_numbers(case).iter().any(|it| *it < 0.0)),
    ("fails-on-zero-input", |case| typed_numbers(case).contains(&0.0)),
    ("fails-on-decimal-input", |case| typed_numbers(case).iter().any(|it| it.fract() != 0.0)),
    ("fails-on-inner-spaces", |case| typed(case).any(|line| line.trim().contains(' '))),
];

pub const CRASHES_ON_REFUSED: &str = "crashes-instead-of-asking";
pub const AT_END_OF_INPUT: &str = "end-of-input-not-handled";
pub const WRONG_STATUS: &str = "wrong-exit-status";
pub const WRONG_FILE: &str = "writes-wrong-file";

pub fn is_known(id: &str) -> bool {
    let single = [SAME_OUTPUT, AT_BOUNDARY, OTHER_CHOICE, OTHER_INPUT, NEVER_GIVEN];
    let endings = [CRASHES_ON_REFUSED, AT_END_OF_INPUT, WRONG_STATUS, WRONG_FILE];
    let relations = EXACT.iter().chain(&LOOSE).map(|it| it.0);
    chain!(relations, TRAITS.map(|it| it.0), single, endings).any(|known| known == id)
}

/// A diagnosis, and what is to be said before its advice.
type Description = (Option<&'static str>, Option<String>);

/// The cases of a check, by how a program has done on them.
pub struct Evidence<'a> {
    pub failing: Vec<(&'a Case, &'a Miss)>,
    /// Each with the model's lines.
    pub passing: Vec<(&'a Case, Vec<String>)>,
}

impl Evidence<'_> {
    /// `shown` is the counterexample.
    pub fn describe(&self, shown: (&Case, &Miss), words: &Words) -> Description {
        let (all, input) = (self.relation(&self.failing), self.shared_trait());
        if let Some(id) = all.or(shown.1.diagnosis) {
            return (Some(id), input.map(|id| say!(words, format!("diagnosis.{id}.advice"))));
        }
        // Such a stop becomes the diagnosis by itself, and its advice would come twice.
        if input.is_none() && shown.1.talk.stop().and_then(stops::diagnosis).is_some() {
            return (None, None);
        }
        (input, self.relation(&[shown]).map(|id| stops::in_this_case(id, words)))
    }

    fn relation(&self, misses: &[(&Case, &Miss)]) -> Option<&'static str> {
        if misses.iter().any(|(_, miss)| miss.diagnosis.is_some() || miss.talk.stop().is_some()) {
            return misses.iter().map(|(_, miss)| own_name(miss)).all_equal_value().ok()?;
        }
        let runs = Vec::from_iter(misses.iter().map(|(case, miss)| Run::new(case, miss)));
        if runs.iter().any(|run| run.right == run.got) {
            return None;
        }
        let first = |relations: &[Relation]| {
            let is_shared =
                |(_, fewest, holds): &&Relation| runs.len() >= *fewest && runs.iter().all(holds);
            relations.iter().find(is_shared).map(|(id, ..)| *id)
        };
        first(&EXACT)
            .or_else(|| self.borrowed_answer(&runs))
            .or_else(|| self.picks_other_input(&runs).then_some(OTHER_INPUT))
            .or_else(|| first(&LOOSE))
            .or_else(|| self.lacks_answer(&runs).then_some(NEVER_GIVEN))
    }

    /// Whether the answer is always one of the typed numbers, and each wrong run gives another.
    fn picks_other_input(&self, runs: &[Run]) -> bool {
        let picked = |case: &Case, lines: &[&str]| {
            let number: f64 = numbers(lines.to_vec()).exactly_one().ok()?.parse().ok()?;
            typed_numbers(case).contains(&number).then_some(number)
        };
        let is_other = |run: &Run| {
            let both = picked(run.case, &run.right).zip(picked(run.case, &run.got));
            both.is_some_and(|(right, got)| right != got)
        };
        self.failing.len() + self.passing.len() > FEWEST
            && runs.iter().all(is_other)
            && self.passing.iter().all(|(case, lines)| picked(case, &unlabelled(lines)).is_some())
    }

    /// Whether the task has a few fixed answers, and the program gives one of them in no case.
    fn lacks_answer(&self, runs: &[Run]) -> bool {
        let given = self.passing.iter().map(|(_, lines)| unlabelled(lines)).collect_vec();
        let Ok(wanted) = runs.iter().map(|run| &run.right).all_equal_value() else { return false };
        runs.len() == self.failing.len()
            && given.len() >= FEWEST
            && given.iter().unique().count() * 2 <= given.len()
            && !given.contains(wanted)
            && !NUMBER.is_match(&wanted.concat())
    }

    /// Whether the wrong runs all give one answer, or each the answer of another case.
    fn borrowed_answer(&self, runs: &[Run]) -> Option<&'static str> {
        let others = || self.passing.iter().map(|(case, lines)| (*case, unlabelled(lines)));
        let is_constant =
            |run: &Run| run.got == runs[0].got && others().all(|(_, own)| own == run.got);
        let has_one_text = self.failing.iter().map(|(_, miss)| &miss.answers).all_equal();
        if runs.len() >= FEWEST && has_one_text && runs.iter().all(is_constant) {
            return Some(SAME_OUTPUT);
        }
        let wanted = self.failing.iter().map(|(_, miss)| unlabelled(&miss.wanted));
        let answers = wanted.chain(others().map(|(_, lines)| lines)).counts();
        // Where most cases have an answer of their own, one that is another's is so by chance.
        let are_few = answers.len() * 2 <= answers.values().sum();
        let is_other_word =
            |run: &Run| answers.contains_key(&run.got) && !NUMBER.is_match(&run.right.concat());
        if runs.is_empty() || !are_few || !runs.iter().all(is_other_word) {
            return None;
        }
        let is_at_edge = |run: &Run| {
            others().any(|(case, own)| own == run.got && are_neighbours(case, run.case))
        };
        let is_boundary = runs.iter().all(is_at_edge) && answers.len() * 2 >= runs.len();
        Some(if is_boundary { AT_BOUNDARY } else { OTHER_CHOICE })
    }

    /// What every failing case has, and few of the passing ones.
    fn shared_trait(&self) -> Option<&'static str> {
        let is_telling = |(id, has): &&Trait| {
            let also = self.passing.iter().filter(|(case, _)| has(case)).count();
            let most = if self.failing.len() < FEWEST { 0 } else { self.passing.len() / 2 };
            self.failing.iter().all(|(case, _)| has(case))
                && also <= most
                && self.passing.len() - also >= FEWEST
                && self.passing.iter().any(|(case, _)| !has(case) && self.could_have(id, case))
        };
        TRAITS.iter().find(is_telling).map(|(id, _)| *id)
    }

    /// A passing case with no letters, or with fewer numbers, lacks a trait for another reason.
    fn could_have(&self, id: &str, case: &Case) -> bool {
        let has_as_many = |own: &Case| typed_numbers(own).len() == typed_numbers(case).len();
        match id {
            "fails-on-capitals" => typed(case).any(|line| line.contains(char::is_alphabetic)),
            "fails-on-equal-numbers" => self.failing.iter().all(|(own, _)| has_as_many(own)),
            _ => true,
        }
    }
}

/// What a run's ending or its exception says by itself.
fn own_name(miss: &Miss) -> Option<&'static str> {
    miss.diagnosis.or_else(|| match miss.talk.stop()?.raised().map(|it| it.meaning) {
        Some(ErrorKind::Explained(id)) => Some(id),
        _ => stops::diagnosis(miss.talk.stop()?),
    })
}

impl<'a> Run<'a> {
    fn new(case: &'a Case, miss: &'a Miss) -> Self {
        let labels = |lines: &'a [String]| lines.iter().map(|line| Some(line.split_once(": ")?.0));
        let has_same_labels = labels(&miss.wanted).eq(labels(&miss.answers));
        let (right, got) = (unlabelled(&miss.wanted), unlabelled(&miss.answers));
        Self { case, right, got, has_same_labels }
    }

    /// Whether only its text can differ. `$20` is another number than `$0`, and no longer text.
    fn has_same_frame(&self) -> bool {
        self.has_same_labels && !self.numbers_differ(|_, _| true)
    }

    fn agrees_in(&self, reduced: fn(&str) -> String) -> bool {
        reduced(&self.right.join("\n")) == reduced(&self.got.join("\n"))
    }

    /// Whether both have as many numbers, some differ, and `holds` for each pair of those. A number
    /// comes with what its last digit is worth.
    fn numbers_differ(&self, holds: fn((f64, f64), (f64, f64)) -> bool) -> bool {
        let [right, got] = [&self.right, &self.got].map(|it| numbers(it.clone()).collect_vec());
        let read = |text: &str| {
            let decimals = text.split_once('.').map_or(0, |(_, digits)| digits.len() as i32);
            (text.parse().unwrap_or(f64::NAN), 0.1f64.powi(decimals))
        };
        right != got
            && right.len() == got.len()
            && right.iter().zip(&got).all(|(a, b)| a == b || holds(read(a), read(b)))
    }
}

/// A label is only wording, and may be left out.
fn unlabelled(lines: &[String]) -> Vec<&str> {
    lines.iter().map(|line| line.split_once(": ").map_or(&**line, |(_, rest)| rest)).collect()
}

fn letters(lines: &[&str]) -> Vec<char> {
    lines.concat().chars().collect()
}

/// Whether `part` is `whole` with something left out.
fn is_within<T: PartialEq>(part: &[T], whole: &[T]) -> bool {
    let mut rest = whole.iter();
    part.len() < whole.len() && part.iter().all(|item| rest.any(|other| other == item))
}

fn typed(case: &Case) -> impl Iterator<Item = &str> {
    case.args.iter().chain(&case.typed).map(String::as_str)
}

fn typed_numbers(case: &Case) -> Vec<f64> {
    numbers(typed(case)).filter_map(|it| it.parse().ok()).collect()
}

fn numbers<'a>(lines: impl IntoIterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    lines.into_iter().flat_map(|line| NUMBER.find_iter(line)).map(|it| it.as_str())
}

/// Whether they differ in one number only, and by 1 at most.
fn are_neighbours(one: &Case, other: &Case) -> bool {
    let (one, other) = (typed_numbers(one), typed_numbers(other));
    let gaps = one.iter().zip(&other).map(|(a, b)| (a - b).abs()).filter(|gap| *gap > 0.0);
    one.len() == other.len() && gaps.exactly_one().is_ok_and(|gap| gap <= 1.0)
}
