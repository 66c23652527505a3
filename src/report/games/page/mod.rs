//! Replays as one web page that needs nothing else. It shows each game's end without its script.

mod picture;

use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde_json::{Value, json};

use super::Report;
use super::story;
use crate::base::words::{Words, say};
use crate::base::{Error, Result};
use crate::games::replay::{Entry, Totals};

/// More boards than this make a page slow to open, so later games are only listed.
const MOST_DRAWN: usize = 200;

pub struct Page<'a> {
    words: &'a Words,
    games: Vec<Value>,
}

impl<'a> Page<'a> {
    pub fn new(words: &'a Words) -> Self {
        Self { words, games: Vec::new() }
    }

    /// What the template knows of a game. Its `quote` is the line of the log with the fault, or the
    /// whole message for an unreadable game.
    fn game(&self, entry: &Entry) -> Value {
        let (words, drawn) = (self.words, self.games.len() < MOST_DRAWN);
        let replay = entry.replay.as_ref().ok();
        let mut game = json!({
            "title": story::title(words, entry),
            "outcome": story::outcome(words, entry),
            "failed": entry.failed(),
            "drawn": drawn,
            "fault": replay.and_then(|replay| story::fault(words, replay)),
            "quote": entry.replay.as_ref().err().map(Error::to_string),
            "setting": "",
            "steps": [],
        });
        if let Some(replay) = replay.filter(|_| drawn) {
            let (record, notes) = (&*replay.record, replay.notes(words));
            let steps = story::steps(words, replay, &notes);
            let line = replay.fault.as_ref().and_then(|fault| fault.line.as_ref());
            game["setting"] = story::setting(words, record).into();
            game["legend"] = record.legend(words).into();
            game["quote"] = line.map(|(number, text)| format!("{number} | {text}")).into();
            game["ending"] = story::ending(words, replay).into();
            game["picture"] =
                record.board().map(|it| picture::of(it, replay, &notes, steps.len())).into();
            game["steps"] = json!(steps);
        }
        game
    }

    fn render(&self, totals: &Totals) -> Result<String, minijinja::Error> {
        let mut pages = Environment::new();
        pages.add_template("page.html", include_str!("page.html"))?;
        pages.add_template("board.html", include_str!("board.html"))?;
        let words = self.words.clone();
        pages.add_function("say", move |key: &str| say!(words, key, count = MOST_DRAWN));
        let [summary, verdict] = story::totals(self.words, totals);
        pages.get_template("page.html")?.render(context! {
            language => self.words.language(),
            games => Serde(&self.games),
            counter => say!(self.words, "replay.step.counter"),
            style => include_str!("page.css"),
            script => include_str!("page.js"),
            summary,
            verdict,
        })
    }
}

impl Report for Page<'_> {
    fn add(&mut self, entry: Entry, _: &mut String) {
        self.games.push(self.game(&entry));
    }

    fn finish(&mut self, totals: &Totals, out: &mut String) -> Result<()> {
        let page = self.render(totals);
        out.push_str(&page.map_err(|error| Error::new(format!("cannot make the page: {error}")))?);
        out.push('\n');
        Ok(())
    }
}
