//! Other words beside a right answer: harmless, or `never: even`. The instructor decides, once for
//! each wording.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::words::{Words, say};
use crate::base::{Error, plain};
use crate::judge::results::{Graded, Problem, Results};
use crate::spec::check::{OtherWording, Reading};

pub const OTHER_WORDING: &str = "other-wording";

/// Characters that are kept of a wording, and the wordings that are named for one student.
const LONGEST: usize = 120;
pub const MOST: usize = 8;

/// What the spec has decided about wordings. A list in one check holds for all.
#[derive(Default)]
pub struct Decisions {
    right: BTreeSet<String>,
    wrong: BTreeSet<String>,
}

impl Decisions {
    pub fn add(&mut self, keys: &Reading) {
        self.right.extend(keys.right_wording.iter().map(|wording| normal(wording)));
        self.wrong.extend(keys.wrong_wording.iter().map(|wording| normal(wording)));
    }

    /// None if one of `wordings` is wrong, and else those that nobody has decided.
    pub fn open(&self, keys: &Reading, mut wordings: BTreeSet<String>) -> Option<BTreeSet<String>> {
        wordings.retain(|wording| !self.right.contains(&normal(wording)));
        if wordings.iter().any(|wording| self.wrong.contains(&normal(wording))) {
            return None;
        }
        // `wording` is about words, and not about what a program does.
        wordings.retain(|own| keys.wording != Some(OtherWording::Free) || is_conduct(own));
        let is_wrong =
            keys.wording == Some(OtherWording::Fixed) && !wordings.iter().all(|w| is_conduct(w));
        (!is_wrong).then_some(wordings)
    }
}

fn is_conduct(wording: &str) -> bool {
    [super::chance::OWN_DRAWS, super::trial::OTHER_STATUS].contains(&wording)
}

/// A wording as it is compared: capitals and spaces do not count, and `...` is `…`.
pub fn normal(wording: &str) -> String {
    let short = plain::shorten(wording, LONGEST).replace("...", "…");
    short.to_lowercase().split_whitespace().collect()
}

/// `example` is the model's answer, which is sure to pass.
pub fn problem(wordings: &BTreeSet<String>, example: Option<String>, words: &Words) -> Problem {
    let quoted = |wording: &String| {
        format!("  {}", serde_json::Value::from(plain::shorten(wording, LONGEST)))
    };
    let listed: Vec<String> = wordings.iter().take(MOST).map(quoted).collect();
    let mut message = say!(words, "console.dialogue.other-wording", wordings = listed.join("\n"));
    if let Some(example) = example {
        let example = format!("  │ {}", plain::shorten(&example, 300).replace('\n', "\n  │ "));
        message += &format!("\n{}", say!(words, "console.dialogue.sure-to-pass", example));
    }
    Problem { id: OTHER_WORDING.to_owned(), message, location: None }
}

/// The wordings that keep a student from a grade.
pub fn wordings(graded: &Graded) -> impl Iterator<Item = String> {
    let problem = graded.problem.iter().filter(|problem| problem.id == OTHER_WORDING);
    let lines = problem.flat_map(|problem| problem.message.lines());
    lines.filter_map(|line| serde_json::from_str(line.trim()).ok())
}

/// Tells the instructor which students have which wording, and how to decide.
pub fn open_wordings(results: &Results) -> Option<Error> {
    let mut groups: BTreeMap<String, (String, Vec<&str>)> = BTreeMap::new();
    for graded in &results.submissions {
        for wording in wordings(graded) {
            let quoted = serde_json::Value::from(&*wording).to_string();
            groups.entry(normal(&wording)).or_insert((quoted, Vec::new())).1.push(&graded.name);
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|(_, names)| std::cmp::Reverse(names.len()));
    let row = |(wording, names): &(String, Vec<&str>)| {
        let names = plain::shorten(&plain::line(&names.join(", ")), 60);
        format!("    {},  # {names}\n", plain::line(wording))
    };
    let rows: String = groups.iter().map(row).collect();
    (!rows.is_empty()).then(|| {
        let cause = format!(
            "{}: some students have no grade, since they give the right answers in other words \
             than the model. To pass them, add this to a console check:\n  right_wording = [\n{rows}  ]",
            plain::line(&results.exercise)
        );
        Error::new(cause).help(
            "move a wording that is wrong to a list `wrong_wording`; or add wording = \"free\" to \
             pass every wording, or wording = \"fixed\" to fail them all",
        )
    })
}
