//! The lines that run in a counterexample, and the values that they change.

use super::found::TraceLine;
use crate::base::plain;
use crate::judge::calls::Caller;
use crate::judge::language::{Editor, Host};
use crate::judge::program::Place;
use crate::judge::program::calls::Step;
use crate::judge::results::Verdict;
use crate::judge::{Plan, stops};

/// A call and one line say nothing that the counterexample does not.
const FEWEST_LINES: usize = 3;
const MOST_LINES: usize = 13;
const LONGEST: usize = 120;

pub fn of(
    plan: &Plan,
    student: &mut Caller,
    editor: &dyn Editor,
    subject: &str,
    verdict: &Verdict,
) -> Option<Vec<TraceLine>> {
    let program = student.program;
    let rows = match verdict.failures.first() {
        Some(shown) => {
            let last = shown.steps.iter().rposition(Step::is_call).filter(|_| shown.is_light())?;
            let steps = &shown.steps[..=last];
            match editor.marked(program, false) {
                Some(marked) => marked.trace(student, plan.signatures(), steps)?,
                None => editor.trace(Host::new(student.runner, program), subject, steps)?,
            }
        }
        None => {
            let shown = verdict.counterexample.as_ref().filter(|it| !it.dialogue.is_empty())?;
            let typed = Vec::from_iter(shown.dialogue.iter().filter_map(|it| it.input.as_deref()));
            // A report has only the start of a long line or a long file.
            let is_whole = shown.files.is_empty() && typed.iter().all(|line| !line.ends_with('…'));
            match is_whole.then(|| editor.marked(program, true))? {
                Some(marked) => marked.trace_dialogue(student, &shown.args, &typed)?,
                None => editor.trace_dialogue(
                    Host::new(student.runner, program),
                    &shown.args,
                    &typed,
                )?,
            }
        }
    };
    let line = |(line, changed): (usize, Vec<String>)| TraceLine {
        place: stops::locate(&Place { file: None, line }, program),
        changed: plain::shorten(&changed.join(", "), LONGEST),
    };
    (FEWEST_LINES..=MOST_LINES).contains(&rows.len()).then(|| rows.into_iter().map(line).collect())
}
