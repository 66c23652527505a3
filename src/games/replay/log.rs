//! A file's games, replayed one at a time.

use std::path::Path;

use super::{Replay, read};
use crate::base::{Error, Result, plain};
use crate::games::record::encoding;

/// Unreadable games after which the rest of a file is given up.
const MOST_ERRORS: usize = 100;

/// Characters that are quoted of the line with a fault.
const QUOTED: usize = 100;

/// What the reader knows that a log may not say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// Overrides the rule of each game that has one of this name.
    pub rule: Option<&'static str>,
    /// The rows and columns of a board whose log gives none.
    pub side: Option<usize>,
}

pub struct Log<'a> {
    path: &'a Path,
    text: String,
}

/// The bytes of the file at `path` as a log of any built-in game.
pub fn log(path: &Path, bytes: Vec<u8>) -> Log<'_> {
    Log { path, text: encoding::decode(bytes) }
}

impl Log<'_> {
    /// Whether the text is of no kind that holds games.
    pub fn is_foreign(&self) -> bool {
        read::records(&self.text, None).is_err()
    }

    /// The games in order; there is at least one entry.
    pub fn replays(&self, settings: Settings) -> impl Iterator<Item = Result<Replay>> {
        let Settings { rule, side } = settings;
        let games = read::records(&self.text, side);
        let mut games = games.unwrap_or_else(|error| Box::new(std::iter::once(Err(error))));
        let mut lines = Lines { text: &self.text, at: 0, number: 1 };
        let mut errors = 0;
        std::iter::from_fn(move || {
            let game = (errors <= MOST_ERRORS).then(|| games.next())??;
            errors += usize::from(game.is_err());
            let game = if errors > MOST_ERRORS { Err(too_many()) } else { game };
            Some(game.map_err(|error| error.in_file(self.path)).map(|mut record| {
                rule.into_iter().for_each(|rule| record.overrule(rule));
                let mut replay = Replay::of(record);
                if let Some(fault) = &mut replay.fault {
                    fault.line = Some(lines.find(fault.at));
                }
                replay
            }))
        })
    }
}

fn too_many() -> Error {
    Error::new(format!("more than {MOST_ERRORS} games are unreadable, so the rest is skipped"))
        .help("mend the errors above, then try again")
}

/// Counts lines on from the last fault, so that a large file is walked only once.
struct Lines<'a> {
    text: &'a str,
    at: usize,
    number: usize,
}

impl Lines<'_> {
    fn find(&mut self, at: usize) -> (usize, String) {
        if at < self.at {
            (self.at, self.number) = (0, 1);
        }
        let (before, after) = self.text.split_at_checked(at).unwrap_or((self.text, ""));
        self.number += before.as_bytes()[self.at..].iter().filter(|&&byte| byte == b'\n').count();
        self.at = before.len();
        let head = before.chars().rev().take(QUOTED).take_while(|&c| c != '\n');
        let head: Vec<char> = head.collect();
        // A line that starts far before the fault is quoted from the fault on.
        let head = if head.len() == QUOTED { vec!['…'] } else { head };
        let tail = after.chars().take(2 * QUOTED).take_while(|&c| c != '\n');
        let line: String = head.into_iter().rev().chain(tail).collect();
        let line = anstream::adapter::strip_str(&line).to_string();
        (self.number, plain::line(&plain::shorten(line.trim_end(), QUOTED)))
    }
}
