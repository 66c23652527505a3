//! The lines that a program runs on a counterexample, as `inside/stepper.py` records them.

use serde::Serialize;

use super::Work;
use super::dialogue::{Played, script, with_files};
use super::tryout::PATIENCE;
use crate::judge::console::talk::visible;
use crate::judge::program::calls::Request;
use crate::judge::program::console::Play;
use crate::judge::results::{Counterexample, Exchange, GivenFile};
use crate::languages::python::protocol::progress::Progress;
use crate::languages::python::protocol::wire;

const MOST_STEPS: usize = 1000;

#[derive(Default, Serialize)]
pub struct Steps {
    steps: Vec<serde_json::Value>,
    /// Whether the program went on after the last.
    cut: bool,
}

/// A call is followed from its start, and a dialogue from the last line that is typed.
pub fn record(Work { context, runner, ref program }: Work, case: &Counterexample) -> Steps {
    let typed = case.dialogue.iter().filter_map(|exchange| exchange.input.as_ref());
    let lines: Vec<String> = typed.map(|line| format!("{line}\n")).collect();
    let fitting = runner.played.iter().filter(|played| is_of(played, case, &lines));
    let played = fitting.max_by_key(|played| likeness(played, &case.dialogue));
    // A counterexample holds only the start of a long file.
    let shown = || case.files.iter().map(|f| (f.name.clone(), f.text.clone())).collect();
    let given: Vec<_> = played.map_or_else(shown, |played| played.files.clone());
    let request = if case.call.is_some() {
        let seed = context.seed;
        let request = Request::new(program, &[], seed, PATIENCE);
        wire::calls(&request, &Progress::new(request), &mut wire::Tables::default())
    } else {
        let (seed, aligns_draws) =
            played.map_or((context.seed, false), |p| (p.seed, p.aligns_draws));
        wire::console(
            Play { args: &case.args, aligns_draws, ..Play::new(program, seed, PATIENCE) },
            &[],
        )
    };
    let (files, order) = (with_files(program, &given), ("steps", &request[..]));
    let remains = runner.python.process(&files, order, |out| match &case.call {
        Some(call) => script(out, &lines).text(call),
        None => script(out, &lines).none(),
    });
    // The turns of a dialogue stand between the steps, as lists.
    let written =
        remains.journal.split(|&byte| byte == b'\n').filter(|line| line.starts_with(b"{"));
    let mut steps: Vec<_> = written.filter_map(|line| serde_json::from_slice(line).ok()).collect();
    let cut = steps.len() > MOST_STEPS;
    steps.truncate(MOST_STEPS);
    Steps { steps, cut }
}

/// Whether `played` was given what `case` shows.
fn is_of(played: &Played, case: &Counterexample, lines: &[String]) -> bool {
    let is_shown = |((name, text), shown): (&(String, String), &GivenFile)| {
        let is_start = shown.text.strip_suffix('…').is_some_and(|start| text.starts_with(start));
        *name == shown.name && (*text == shown.text || is_start)
    };
    played.lines.starts_with(lines)
        && played.args == case.args
        && played.files.len() == case.files.len()
        && played.files.iter().zip(&case.files).all(is_shown)
}

/// A counterexample does not hold its seed, so that is found from what the program printed.
fn likeness(played: &Played, dialogue: &[Exchange]) -> usize {
    let shared = |(own, shown): (String, &Exchange)| {
        own.chars().zip(shown.output.chars()).take_while(|(a, b)| a == b).count()
    };
    played.turns.iter().map(|turn| visible(&turn.output)).zip(dialogue).map(shared).sum()
}
