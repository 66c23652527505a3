//! Finds out from its content what kind of log a text is, and reads its games.

use crate::base::boards::BuiltIn;
use crate::base::{Error, Result};
use crate::games::ALL;
use crate::games::game::{Family, Game, Recorded};
use crate::games::record::BoardRecord;
use crate::games::record::session;
use crate::games::record::session::line::Line;
use crate::games::record::transcript::{self, BoardTranscript, Source};

pub type Boards<'a> = Box<dyn Iterator<Item = Result<BoardRecord>> + 'a>;

type Records<'a> = Box<dyn Iterator<Item = Recorded> + 'a>;

/// The formats in which other programs save a game.
pub struct Formats {
    /// What they are called, after the word "give".
    pub description: &'static str,
    /// A file with one of these endings is meant as a log, whatever is in it.
    pub endings: &'static [&'static str],
    /// The games of a text in one of them, given the side of a board whose log has none.
    pub read: fn(&str, Option<usize>) -> Option<Boards>,
    /// Like `read`, for a text that opens with something else and is no session.
    pub find: fn(&str, Option<usize>) -> Option<Boards>,
    pub exports: &'static [Export],
}

#[derive(Debug)]
pub struct Export {
    pub ending: &'static str,
    pub title: &'static str,
    /// Games may follow each other in one file.
    pub holds_many: bool,
    pub write: fn(&BoardRecord) -> Result<String>,
}

/// The games in `text`, of which there is at least one, or why it is no log at all.
pub fn records(text: &str, side: Option<usize>) -> Result<Records<'_>> {
    let start = text.trim_start();
    let formats = || ALL.iter().filter_map(|game| game.formats);
    let foreign = |cause: &str| {
        let others: String = formats().map(|own| format!("{}, ", own.description)).collect();
        Error::new(cause).at(text, text.len() - start.len()..text.len()).help(format!(
            "give a JSON transcript, {others}or a terminal session that shows what was typed"
        ))
    };
    let records: Records = if start.is_empty() {
        return Err(Error::new("the file is empty").help("save the log again"));
    } else if start.as_bytes()[..start.len().min(256)].contains(&0) {
        return Err(Error::new("this is not a text file").help("unpack or export the log first"));
    } else if transcript::recognises(start) {
        transcripts(text)
    } else if let Some(boards) = formats().find_map(|own| (own.read)(text, side)) {
        Box::new(boards.map(boxed))
    } else if let Some(records) = Some(sessions(text)).filter(|all| !all.is_empty()) {
        Box::new(records.into_iter())
    } else if let Some(boards) = formats().find_map(|own| (own.find)(text, side)) {
        Box::new(boards.map(boxed))
    } else if start.starts_with(['`', '/']) && text.contains("\"format\"") {
        let error = foreign("JSON cannot hold a comment or a code fence");
        return Err(error.help("remove all that is outside the transcript's brackets"));
    } else {
        return Err(foreign("this is not a game log that grader knows"));
    };
    let mut records = records.peekable();
    match records.peek() {
        Some(_) => Ok(Box::new(records)),
        None => Err(foreign("the file holds no game")),
    }
}

fn boxed(record: Result<BoardRecord>) -> Recorded {
    Ok(Box::new(record?))
}

fn transcripts(text: &str) -> Records<'_> {
    let quick = move |source: &Source, transcript: BoardTranscript| {
        let variant = ALL.iter().find(|game| game.name == transcript.game)?.variant();
        boxed(source.placed_on(variant.filter(|own| !own.shape.gravity)?, transcript)).ok()
    };
    let read = move |source: &Source| {
        let names: Vec<&str> = ALL.iter().map(|game| game.name).collect();
        match ALL[source.game(&names)?].family {
            Family::KInARow(variant) => boxed(source.board(variant)),
            Family::CodeBreaking { transcript, .. } => transcript(source),
        }
    };
    Box::new(transcript::games(text, quick, read))
}

/// The games of every program that was run in `text`.
fn sessions(text: &str) -> Vec<Recorded> {
    // A session shows its game only by the size of its board.
    let variants = || ALL.iter().filter_map(|game| game.variant());
    let Some(any_size) = variants().find(|variant| variant.any_size) else { return Vec::new() };
    let empty = |side: usize| {
        let own = variants().find(|own| (own.shape.rows, own.shape.columns) == (side, side));
        BoardRecord { rows: side, columns: side, ..BoardRecord::new(own.unwrap_or(any_size)) }
    };
    let of_run = |lines: Vec<Line>| {
        let boards = session::board::games(text, &lines, &empty);
        if boards.is_empty() {
            let own = |game: &&Game| match game.family {
                Family::KInARow(_) => Vec::new(),
                Family::CodeBreaking { sessions, .. } => sessions(text, &lines),
            };
            return ALL.iter().flat_map(own).collect();
        }
        boards.into_iter().map(boxed).collect::<Vec<_>>()
    };
    session::line::runs(text).into_iter().flat_map(of_run).collect()
}
