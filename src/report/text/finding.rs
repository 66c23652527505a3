//! One thing that is wrong: the mistake by name, and the counterexample that shows it.

use itertools::Itertools;

use super::{hint, indented, padded, paragraph, widest};
use crate::base::plain;
use crate::base::words::{Words, say};
use crate::judge::results::{Counterexample, Exchange, GivenFile, Location, Problem, Verdict};
use crate::report::board;
use crate::report::style::{BAD, FAINT, GOOD, STRONG, WARN, paint};

/// A long dialogue is shown by its first and its last lines.
const FIRST_LINES: usize = 8;
const LAST_LINES: usize = 40;

/// The name of the mistake with this id. An instructor's own has only its id.
pub fn mistake(id: &str, words: &Words) -> String {
    let key = format!("diagnosis.{id}.name");
    if words.has(&key) { say!(words, key) } else { plain::line(&id.replace(['-', '_'], " ")) }
}

pub fn problem(problem: &Problem, words: &Words) -> String {
    let place = problem.location.iter().map(|place| location(place, words));
    std::iter::once(paragraph(&problem.message)).chain(place).join("\n\n") + "\n"
}

/// All that there is to say of a check that failed.
pub fn verdict(verdict: &Verdict, words: &Words) -> String {
    let mut head = Vec::new();
    if verdict.failed > 0 {
        head.push(paragraph(&format!("{}.", count(verdict, words))));
    }
    if let Some(id) = &verdict.diagnosis {
        head.push(paint(STRONG, say!(words, "text.mistake", name = mistake(id, words))));
    }
    if !verdict.caused_by.is_empty() {
        head.push(paragraph(&say!(words, "text.caused-by", names = names(&verdict.caused_by))));
    }
    head.extend(verdict.advice.as_deref().map(paragraph));
    let mut parts = vec![head.join("\n")];
    if let Some(shown) = &verdict.counterexample {
        parts.extend(counterexample(shown, &verdict.unit, words));
    }
    parts.extend(hint::parts(verdict, words));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

/// How many cases go wrong.
pub(super) fn count(verdict: &Verdict, words: &Words) -> String {
    let cases = cases(verdict.cases, &verdict.unit, words);
    let wrong = say!(words, "text.wrong", count = verdict.failed, cases);
    match verdict.not_run {
        0 => wrong,
        count => say!(words, "text.not-run", wrong, count),
    }
}

pub(super) fn cases(count: usize, unit: &str, words: &Words) -> String {
    say!(words, format!("text.unit.{}", known(unit)), count)
}

/// Results are read from files too, so a unit can be anything.
pub(super) fn known(unit: &str) -> &str {
    if ["board", "game", "test", "wrong-program"].contains(&unit) { unit } else { "case" }
}

pub(super) fn names(functions: &[String]) -> String {
    functions.iter().map(|name| format!("`{name}`")).join(", ")
}

fn counterexample(shown: &Counterexample, unit: &str, words: &Words) -> Vec<String> {
    let mut parts = Vec::new();
    let heading = say!(words, format!("text.smallest.{}", known(unit)));
    let case = shown.case.iter().map(|file| say!(words, "console.dialogue.case", file));
    parts.extend(case.map(|text| plain::line(&text)));
    for (label, text) in given(shown, words) {
        parts.push(format!("{label}\n{}", indented(&text, 2)).trim_end().to_owned());
    }
    if !shown.exchanges().is_empty() {
        parts.push(format!("{heading}\n{}", indented(&dialogue(&shown.dialogue, words), 2)));
    } else if !shown.board.is_empty() {
        let drawing = board::draw(&shown.board, &shown.marked).join("\n");
        parts.push(format!("{heading}\n{}", indented(&drawing, 2)));
    }
    if let Some(call) = &shown.call {
        parts.push(format!("{}\n{}", say!(words, "text.try"), indented(&plain::block(call), 2)));
    }
    let mut rows = vec![
        (say!(words, "text.expected"), &shown.expected, GOOD),
        (say!(words, "text.got"), &shown.got, BAD),
    ];
    rows.extend(shown.printed.iter().map(|text| (say!(words, "text.printed"), text, WARN)));
    let width = widest(rows.iter().map(|(label, ..)| label)) + 1;
    let row = |(label, text, style): &(String, &String, _)| {
        let text = plain::block(text).replace('\n', &format!("\n{}", " ".repeat(width)));
        format!("{}{}", padded(label, width), paint(*style, text))
    };
    parts.push(rows.iter().map(row).join("\n"));
    parts.extend(shown.location.iter().map(|place| location(place, words)));
    parts
}

/// The test that failed and the files beside the program, each with its label.
pub fn given(shown: &Counterexample, words: &Words) -> Vec<(String, String)> {
    let test = shown.test.iter().map(|test| (say!(words, "text.smallest.test"), test));
    let files = shown.files.iter().map(|GivenFile { name, text }| {
        let key = if text.trim().is_empty() { "given-empty" } else { "given" };
        (say!(words, format!("console.dialogue.{key}"), file = name), text)
    });
    let command = shlex::try_join(shown.args.iter().map(String::as_str)).unwrap_or_default();
    // Where a run shows nothing else, the lack of arguments is its case.
    let is_bare = !shown.dialogue.is_empty() && shown.exchanges().is_empty();
    let key = if command.is_empty() { is_bare.then_some("no-args") } else { Some("args") };
    let args = key.map(|key| (say!(words, format!("console.dialogue.{key}")), &command));
    let all = test.chain(args).chain(files);
    all.map(|(label, text)| (plain::line(&label), plain::block(text.trim_end()))).collect()
}

/// As it looked in the terminal, with what was typed in `‹›` so that it shows without colour.
fn dialogue(exchanges: &[Exchange], words: &Words) -> String {
    let mut text = String::new();
    for Exchange { output, input } in exchanges {
        text += &plain::block(output);
        let typed = |line: &String| paint(WARN, format!("‹{}›", plain::line(line))) + "\n";
        text.extend(input.iter().map(typed));
    }
    let mut lines: Vec<String> = text.trim_end().lines().map(|line| format!("│ {line}")).collect();
    if lines.len() > FIRST_LINES + LAST_LINES + 1 {
        let left_out = FIRST_LINES..lines.len() - LAST_LINES;
        let gap = paint(FAINT, say!(words, "text.left-out", count = left_out.len()));
        lines.splice(left_out, [gap]);
    }
    lines.iter().map(|line| line.trim_end()).join("\n")
}

fn location(at: &Location, words: &Words) -> String {
    format!("{}\n  {}", place(at, words), plain::line(&at.code))
}

/// Such as `In game.py, line 4:`.
pub fn place(Location { file, cell, line, .. }: &Location, words: &Words) -> String {
    plain::line(&match cell {
        Some(cell) => say!(words, "text.in-cell", file, cell, line),
        None => say!(words, "text.at-line", file, line),
    })
}
