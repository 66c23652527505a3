//! RenjuNet's RIF database: XML with tables of rules and players, and then the games.

use std::borrow::Cow;
use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{moves, tournament};
use crate::base::boards::Rule;
use crate::base::{Error, Result};
use crate::games::gomoku::rules::{RENJU, STANDARD, USUAL_SIDE};
use crate::games::record::{BoardRecord, Claim, Placed};

pub fn recognises(text: &str) -> bool {
    let has = |tag: &[u8]| text.as_bytes().windows(tag.len()).any(|w| w.eq_ignore_ascii_case(tag));
    text.starts_with('<') && (has(b"<database") || has(b"<game"))
}

pub fn games(text: &str) -> impl Iterator<Item = Result<BoardRecord>> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().allow_dangling_amp = true;
    reader.config_mut().expand_empty_elements = true;
    let (rules, players) = (HashMap::new(), HashMap::new());
    let mut database = Some(Database { text, reader, rules, players, depth: 0 });
    std::iter::from_fn(move || {
        // Broken XML ends the file; a broken game does not.
        database.as_mut()?.next_game().unwrap_or_else(|error| {
            database = None;
            Some(Err(error))
        })
    })
}

struct Database<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    rules: HashMap<String, &'static Rule>,
    players: HashMap<String, String>,
    /// Elements that are open.
    depth: usize,
}

impl<'a> Database<'a> {
    /// The next event and where it starts; none at the proper end of the file.
    fn event(&mut self) -> Result<Option<(usize, Event<'a>)>> {
        let at = self.reader.buffer_position() as usize;
        let broken = |cause: String, at: usize| {
            Error::new(cause).at(self.text, at..at + 1).help("the file may be cut off or damaged")
        };
        let event = self.reader.read_event().map_err(|error| {
            broken(format!("this is not valid XML: {error}"), self.reader.error_position() as usize)
        })?;
        match event {
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth -= 1,
            Event::Eof if self.depth == 0 => return Ok(None),
            Event::Eof => {
                return Err(broken("the XML ends too early".into(), self.text.trim_end().len()));
            }
            _ => {}
        }
        Ok(Some((at, event)))
    }

    fn next_game(&mut self) -> Result<Option<Result<BoardRecord>>> {
        while let Some((at, event)) = self.event()? {
            let Event::Start(tag) = event else { continue };
            if is(&tag, "game") {
                return self.game(&tag, at).map(Some);
            } else if is(&tag, "rule") {
                let [id, name] = attributes(&tag, ["id", "name"]);
                self.rules.insert(id.into_owned(), rule_named(&name));
            } else if is(&tag, "player") {
                let [id, name, surname] = attributes(&tag, ["id", "name", "surname"]);
                self.players.insert(id.into_owned(), format!("{name} {surname}").trim().to_owned());
            }
        }
        Ok(None)
    }

    fn game(&mut self, tag: &BytesStart, at: usize) -> Result<Result<BoardRecord>> {
        let mut record = self.heading(tag, at);
        let (inside, mut in_moves, mut read) = (self.depth, false, Ok(()));
        while self.depth >= inside {
            let Some((at, event)) = self.event()? else { break };
            let part =
                self.text.get(at..self.reader.buffer_position() as usize).unwrap_or_default();
            let part = match event {
                Event::Start(ref tag) => {
                    in_moves = is(tag, "move") || is(tag, "moves");
                    continue;
                }
                Event::End(_) => {
                    in_moves = false;
                    continue;
                }
                Event::CData(_) => part.get("<![CDATA[".len()..part.len() - "]]>".len()),
                Event::Text(_) => Some(part),
                _ => None,
            };
            if let Some(part) = part.filter(|_| in_moves) {
                read = read.and_then(|()| moves::read_into(&mut record, self.text, part));
            }
        }
        Ok(read.map(|()| record))
    }

    fn heading(&self, tag: &BytesStart, at: usize) -> BoardRecord {
        let [rule, black, white, result] = attributes(tag, ["rule", "black", "white", "bresult"]);
        let mut record = tournament(USUAL_SIDE, USUAL_SIDE);
        record.rule = self.rules.get(&*rule).copied().unwrap_or_else(|| rule_named(&rule));
        let names = self.players.get(&*black).zip(self.players.get(&*white));
        record.players = names.map(|(black, white)| [black.clone(), white.clone()]);
        let claim = match &*result {
            "1" | "1.0" => Some(Claim::First),
            "0" | "0.0" => Some(Claim::Second),
            "0.5" => Some(Claim::Draw),
            _ => None,
        };
        record.result = claim.map(|value| Placed { at, value });
        record
    }
}

fn is(tag: &BytesStart, name: &str) -> bool {
    tag.name().0.eq_ignore_ascii_case(name)
}

/// The values of the attributes with these `names`; empty for one that is not there.
fn attributes<'a, const N: usize>(tag: &'a BytesStart, names: [&str; N]) -> [Cow<'a, str>; N] {
    let mut values = [const { Cow::Borrowed("") }; N];
    for attribute in tag.attributes().with_checks(false).map_while(Result::ok) {
        if let Some(index) = names.iter().position(|n| n.eq_ignore_ascii_case(attribute.key.0)) {
            let value = attribute.normalized_value(XmlVersion::Explicit1_0);
            values[index] = value.unwrap_or(attribute.value);
        }
    }
    values
}

/// Most rules in the database are ways to open a game of renju. Its Gomoku is exactly five.
fn rule_named(name: &str) -> &'static Rule {
    let name = name.to_ascii_lowercase();
    if name.contains("freestyle") {
        &Rule::FREESTYLE
    } else if name.contains("gomoku") || name == STANDARD.name {
        &STANDARD
    } else {
        &RENJU
    }
}
