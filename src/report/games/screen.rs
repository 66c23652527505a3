//! A game at any one of its moves, for stepping through it in a terminal.

use super::{board, story, text};
use crate::base::words::{Words, say};
use crate::games::replay::{Entry, Step};
use crate::report::style::{BAD, FAINT, STRONG, paint};

pub struct Screens<'a> {
    words: &'a Words,
    entry: &'a Entry,
    steps: Vec<Step>,
}

/// What a small terminal needs most comes apart from the picture, which it can scroll.
pub struct Screen {
    pub heading: Vec<String>,
    pub picture: Vec<String>,
    /// The line of the picture where the last move is.
    pub focus: usize,
    pub remarks: Vec<String>,
}

impl<'a> Screens<'a> {
    pub fn new(words: &'a Words, entry: &'a Entry) -> Self {
        let steps = entry.replay.as_ref().map(|it| story::steps(words, it, &it.notes(words)));
        Self { words, entry, steps: steps.unwrap_or_default() }
    }

    /// The number of the last move; move 0 is the start.
    pub fn last(&self) -> usize {
        self.steps.len()
    }

    pub fn at(&self, number: usize) -> Screen {
        let words = self.words;
        let title = paint(STRONG, story::title(words, self.entry));
        let replay = match &self.entry.replay {
            Ok(replay) => replay,
            Err(error) => {
                let remarks = error.to_string().lines().map(|line| paint(BAD, line)).collect();
                return Screen { heading: vec![title], picture: Vec::new(), focus: 0, remarks };
            }
        };
        let (played, ended) = (&self.steps[..number], number == self.last());
        let counter = say!(words, "replay.step.counter", number, count = self.last());
        let mut remarks = vec![counter];
        let (picture, focus) = match replay.record.board() {
            Some(record) => {
                let legal = number.min(replay.moves);
                let last = record.moves().take(legal).last().flatten();
                let faulty = replay.faulty_cell().filter(|_| ended);
                if let Some(step) = played.last() {
                    remarks[0] += &format!(": {}", step.played);
                    remarks.extend(step.notes.iter().cloned());
                }
                let row = faulty.or(last).map_or(0, |point| point.row.max(0) as usize + 1);
                (board::draw(record, legal, faulty), row)
            }
            None => (text::answer_list(played), number),
        };
        remarks.extend(ended.then(|| text::closing(words, replay)).into_iter().flatten());
        let heading = vec![title, paint(FAINT, story::setting(words, &*replay.record))];
        Screen { heading, picture, focus, remarks }
    }
}

impl Screen {
    /// The lines that fit in `height`, with `keys` at the end. Each remark takes `rows(remark)`.
    pub fn fit(self, keys: &str, height: usize, rows: impl Fn(&str) -> usize) -> Vec<String> {
        let text = self.heading.iter().chain(&self.remarks).map(|line| rows(line)).sum::<usize>();
        let room = height.saturating_sub(text + rows(keys)).max(1);
        let gap = (room >= self.picture.len() + 3).then(String::new);
        let top = self.focus.saturating_sub(room / 2).min(self.picture.len().saturating_sub(room));
        let picture = self.picture.into_iter().skip(top).take(room);
        let upper = self.heading.into_iter().chain(gap.clone()).chain(picture).chain(gap.clone());
        upper.chain(self.remarks).chain(gap).chain([paint(FAINT, keys)]).collect()
    }
}
