//! Replays for a terminal: a few games in full, or many games on a line each.

use unicode_width::UnicodeWidthStr;

use super::story;
use super::{Report, board};
use crate::base::Result;
use crate::base::words::Words;
use crate::games::replay::{Entry, Replay, Step, Totals};
use crate::report::style::{BAD, FAINT, GOOD, STRONG, paint};

/// The most games that are shown in full without being asked.
const FEW: usize = 10;

/// Columns that a list of moves may fill.
const WIDTH: usize = 78;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Full,
    Brief,
    /// Full for a few games, and brief for more.
    ByCount,
}

pub struct Text<'a> {
    words: &'a Words,
    detail: Detail,
    /// Games that wait until it is known how many there are.
    held: Vec<Entry>,
    started: bool,
}

impl<'a> Text<'a> {
    pub fn new(words: &'a Words, detail: Detail) -> Self {
        Self { words, detail, held: Vec::new(), started: false }
    }

    fn release(&mut self, detail: Detail, out: &mut String) {
        self.detail = detail;
        for entry in self.held.drain(..) {
            if detail == Detail::Brief {
                push_lines(out, [brief(self.words, &entry)]);
            } else {
                out.extend(std::mem::replace(&mut self.started, true).then_some('\n'));
                push_lines(out, full(self.words, &entry));
            }
        }
    }
}

impl Report for Text<'_> {
    fn add(&mut self, entry: Entry, out: &mut String) {
        self.held.push(entry);
        match self.detail {
            Detail::ByCount if self.held.len() > FEW => self.release(Detail::Brief, out),
            Detail::ByCount => {}
            detail => self.release(detail, out),
        }
    }

    fn finish(&mut self, totals: &Totals, out: &mut String) -> Result<()> {
        self.release(self.detail, out);
        if totals.games > 1 || self.detail == Detail::Brief {
            let [summary, verdict] = story::totals(self.words, totals);
            let verdict = paint(if totals.failed == 0 { GOOD } else { BAD }, verdict);
            push_lines(out, [String::new(), summary, verdict]);
        }
        Ok(())
    }
}

fn push_lines(out: &mut String, lines: impl IntoIterator<Item = String>) {
    out.extend(lines.into_iter().map(|line| line + "\n"));
}

fn brief(words: &Words, entry: &Entry) -> String {
    let (title, outcome) = (story::title(words, entry), story::outcome(words, entry));
    match entry.replay.as_ref().map(|replay| story::fault(words, replay)) {
        Ok(None) => format!("{title}: {outcome}"),
        Ok(Some(fault)) => format!("{title}: {outcome}. {}", paint(BAD, fault)),
        Err(_) => format!("{title}: {}", paint(BAD, outcome)),
    }
}

fn full(words: &Words, entry: &Entry) -> Vec<String> {
    let title = paint(STRONG, story::title(words, entry));
    let Ok(replay) = &entry.replay else {
        return vec![format!("{title}: {}", paint(BAD, story::outcome(words, entry)))];
    };
    let steps = story::steps(words, replay, &replay.notes(words));
    let mut blocks = match replay.record.board() {
        Some(record) => {
            let drawing = board::draw(record, replay.moves, replay.faulty_cell());
            vec![drawing, move_list(&steps), noted_moves(&steps)]
        }
        None => vec![answer_list(&steps)],
    };
    blocks.retain(|block| !block.is_empty());
    let mut lines = vec![title, story::setting(words, &*replay.record), String::new()];
    for block in blocks {
        lines.extend(block.into_iter().map(|line| format!("  {line}")).chain([String::new()]));
    }
    lines.extend(closing(words, replay));
    lines
}

/// The fault with its line of the log, and how the game ended.
pub(super) fn closing(words: &Words, replay: &Replay) -> Vec<String> {
    let mut lines = Vec::from_iter(story::fault(words, replay).map(|fault| paint(BAD, fault)));
    if let Some((number, text)) = replay.fault.as_ref().and_then(|fault| fault.line.as_ref()) {
        lines.push(format!("  {} {text}", paint(FAINT, format!("{number} |"))));
    }
    lines.extend(story::ending(words, replay));
    lines
}

fn numbered(steps: &[Step]) -> impl Iterator<Item = (&Step, String)> {
    let digits = steps.len().to_string().len();
    steps.iter().zip(1..).map(move |(step, n)| (step, format!("{n:>digits$}. {}", step.played)))
}

fn padded(step: &Step, text: &str, width: usize) -> String {
    let gap = " ".repeat(width.saturating_sub(text.width()));
    if step.faulty { paint(BAD, text) + &gap } else { format!("{text}{gap}") }
}

/// Moves in columns, with each player's moves under each other.
fn move_list(steps: &[Step]) -> Vec<String> {
    let moves: Vec<_> = numbered(steps).collect();
    let width = moves.iter().map(|(_, text)| text.width() + 2).max().unwrap_or(1);
    let line = |moves: &[(&Step, String)]| {
        let line: String = moves.iter().map(|(step, text)| padded(step, text, width)).collect();
        line.trim_end().to_owned()
    };
    moves.chunks((WIDTH / width / 2).max(1) * 2).map(line).collect()
}

fn noted_moves(steps: &[Step]) -> Vec<String> {
    let noted = numbered(steps).filter(|(step, _)| !step.notes.is_empty());
    noted.map(|(step, text)| format!("{text}: {}", step.notes.join(" "))).collect()
}

pub(super) fn answer_list(steps: &[Step]) -> Vec<String> {
    let hints = steps.iter().filter_map(|step| step.hint.as_ref());
    let width = hints.map(|hint| hint.width()).max().unwrap_or(0);
    let line = |(step, text): (&Step, String)| {
        let hint = padded(step, step.hint.as_deref().unwrap_or_default(), width);
        let line = format!("{}   {hint}   {}", padded(step, &text, 0), step.notes.join(" "));
        line.trim_end().to_owned()
    };
    numbered(steps).map(line).collect()
}
