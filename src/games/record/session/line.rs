//! The lines of a session as they looked on the screen, cut into runs of one program each.

use crate::base::Pattern;
use crate::games::record::lines;

/// No prompt or row of a board is longer than this many characters.
const LONGEST: usize = 1000;

/// What a prompt ends with.
const PROMPT_ENDS: [char; 9] = [':', '?', '>', ')', ']', '=', '»', '→', '›'];

static SHELL: Pattern = Pattern::new(concat!(
    r"(?i)^\s*(\([\w.-]+\) ?)?(\[?[\w.-]+@[\w.-]+[: ].*[$#%]( |$)|(ps )?[a-z]:\\[^>]*>|ps /[^>]*>",
    r"|[$%❯➜]( +[^\s0-9-]|\s*$)|(ba|z)?sh-[0-9.]+[$#]|~[\w/.-]* ?[$%#])",
    r"|(^|[\s/\\>$%#])(python[0-9.]*|py)(\.exe)?.? .*\.py|^script (started|done)|^=+ restart",
));

static CRASH: Pattern =
    Pattern::new(r"(?i)traceback \(most recent call last\)|^exception in thread");

#[derive(Clone, Debug)]
pub struct Line {
    /// The byte of the log where the line starts.
    pub at: usize,
    pub text: String,
}

impl Line {
    /// The prompt and what was typed after it, if the line has that form.
    pub fn question(&self) -> Option<(&str, &str)> {
        let (at, end) = self.text.char_indices().rfind(|(_, c)| PROMPT_ENDS.contains(c))?;
        let (prompt, answer) = self.text.split_at(at + end.len_utf8());
        Some((prompt, answer.trim()))
    }

    /// The text, and the numbers that end it, as a person types them.
    pub fn typed(&self) -> (&str, Vec<i64>) {
        last_numbers(self.text.trim_end(), &[' ', ','])
    }
}

/// The numbers that `text` ends with, which have `gaps` between them, and the text before them.
pub fn last_numbers<'a>(mut text: &'a str, gaps: &[char]) -> (&'a str, Vec<i64>) {
    let mut numbers = Vec::new();
    while let Some((before, number)) = last_number(text) {
        numbers.push(number);
        text = before.trim_end_matches(gaps);
    }
    numbers.reverse();
    (text, numbers)
}

/// The whole number that `text` ends with, and the text before it.
fn last_number(text: &str) -> Option<(&str, i64)> {
    let digits = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let before = digits.strip_suffix(['-', '+']).unwrap_or(digits);
    // `0-9`, `1/8`, `2.5` and `h8` do not end in a number of their own.
    let attached = before.ends_with(|c: char| c.is_ascii_alphanumeric() || "/.#_".contains(c));
    let huge = if text[before.len()..].starts_with('-') { i64::MIN } else { i64::MAX };
    (digits.len() < text.len() && !attached)
        .then(|| (before, text[before.len()..].parse().unwrap_or(huge)))
}

/// `prompt` without what changes from turn to turn.
pub fn label(prompt: &str) -> String {
    let kept = prompt.chars().filter(|c| !c.is_ascii_digit() && !c.is_whitespace());
    kept.flat_map(char::to_lowercase).collect()
}

/// The lines of each program that ran, without blank ones, the shell's and tracebacks.
pub fn runs(text: &str) -> Vec<Vec<Line>> {
    let (mut runs, mut run, mut crashed) = (Vec::new(), Vec::<Line>::new(), false);
    for raw in lines(text) {
        let mut text = on_screen(raw.value);
        if text.trim().is_empty() || (crashed && text.starts_with(' ')) {
            continue;
        }
        // Most lines are rows of boards, which need no searching.
        let wordy = !text.bytes().all(|byte| b" XO.|+-0123456789".contains(&byte));
        let crash = wordy.then(|| CRASH.find(&text)).flatten();
        let after_crash = std::mem::replace(&mut crashed, crash.is_some());
        let shell = wordy && SHELL.is_match(&text);
        if let Some(interrupt) = text.find("^C").or(crash.map(|found| found.start())) {
            // What was typed before Ctrl-C never reached the program.
            text.truncate(interrupt);
            let end = text.rfind(|c| PROMPT_ENDS.contains(&c) && c.is_ascii());
            text.truncate(end.map_or(0, |at| at + 1));
        }
        if shell || after_crash {
            runs.extend((!run.is_empty()).then(|| std::mem::take(&mut run)));
        } else if !text.is_empty() {
            run.push(Line { at: raw.at, text });
        }
    }
    runs.push(run);
    runs.into_iter().map(join_answers).collect()
}

/// Puts what was typed under a prompt on the line of that prompt.
fn join_answers(lines: Vec<Line>) -> Vec<Line> {
    let (mut joined, mut rest) = (Vec::with_capacity(lines.len()), lines.into_iter());
    while let Some(line) = rest.next() {
        let answer = joint(&line, rest.as_slice()).and_then(|joint| Some((joint, rest.next()?)));
        joined.push(match answer {
            Some((joint, Line { at, text })) => {
                Line { at, text: format!("{}{joint}{text}", line.text.trim_end()) }
            }
            None => line,
        });
    }
    joined
}

/// What to put between `line` and the first line `after` it, if that one answers it.
fn joint(line: &Line, after: &[Line]) -> Option<&'static str> {
    let ("", numbers) = after.first().filter(|next| !next.text.starts_with(' '))?.typed() else {
        return None;
    };
    let is_open = line.question().is_some_and(|(_, answer)| answer.is_empty())
        || line.text.trim_end().ends_with('.');
    // With no sign to end a prompt, the numbers must not be a code, or the first of a column.
    let next_word = after.get(1).and_then(|next| next.text.split_whitespace().next());
    let is_alone = numbers.len() == 2 || next_word.is_none_or(|word| word.parse::<i64>().is_err());
    match numbers.len() {
        _ if !has_words(line) => None,
        1..=4 if is_open => Some(" "),
        1..=2 if line.question().is_none() && is_alone => Some(": "),
        _ => None,
    }
}

fn has_words(line: &Line) -> bool {
    line.text.chars().filter(|c| c.is_alphabetic() && !"XOxo".contains(*c)).count() > 1
}

/// What a terminal shows of `raw`: no escape codes, and nothing that was rubbed out.
fn on_screen(raw: &str) -> String {
    let raw = raw.trim_end_matches('\r').rsplit('\r').next().unwrap_or_default();
    let mut shown = String::new();
    for (index, part) in raw.split(['\x08', '\x7f']).enumerate() {
        if index > 0 {
            shown.pop();
        }
        let characters = anstream::adapter::strip_str(part).flat_map(str::chars);
        shown.extend(characters.filter_map(plain_form));
    }
    if shown.chars().nth(LONGEST).is_some() { String::new() } else { shown }
}

/// Wide letters, digits and signs count as the plain ones, as they do for Python's `int`.
fn plain_form(character: char) -> Option<char> {
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - 0xfee0),
        '−' => Some('-'),
        '\u{feff}' | '\u{fe0f}' | '\u{200b}' => None,
        space if space.is_whitespace() => Some(' '),
        other => Some(other),
    }
}
