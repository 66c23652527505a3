//! The site's pages in one language. Their text is all there before any script has run.

use minijinja::context;
use minijinja::value::Serde;
use serde_json::{Value, json};

use super::Kit;
use super::task::Task;
use super::unit::Unit;
use crate::author::export::File;
use crate::base::Result;
use crate::base::words::{Words, say};
use crate::languages;
use crate::report::html;
use crate::spec::{Check, Hints};

pub struct Pages<'a> {
    pub units: &'a [Unit],
    /// Of every language of the site, with the main one first.
    pub catalogues: &'a [Words],
    pub words: &'a Words,
    pub kit: &'a Kit,
    /// Under `grader serve`, what tells this site from the next.
    pub edition: Option<&'a str>,
}

impl Pages<'_> {
    /// The page of `unit`, or the list. A site of one exercise has only that one's.
    fn address(&self, unit: Option<&Unit>, words: &Words) -> String {
        let stem = unit.filter(|_| self.units.len() > 1).map_or("index", |unit| &unit.stem);
        match words.language() {
            main if stem == "index" && main == self.catalogues[0].language() => "index.html".into(),
            language => format!("{stem}.{language}.html"),
        }
    }

    fn link(&self, unit: &Unit) -> Value {
        let title = unit.exercise.spec.title.get(self.words.language());
        json!({ "href": self.address(Some(unit), self.words), "title": title, "name": unit.storage_name() })
    }

    pub fn index(&self) -> Result<File> {
        let group = |units: &[Unit]| {
            let (name, links) = (units[0].group(), units.iter().map(|unit| self.link(unit)));
            let key = format!("site.group.{name}");
            let title = self.words.has(&key).then(|| say!(self.words, key));
            let title = title.unwrap_or_else(|| name.replace(['-', '_'], " "));
            json!({ "title": title, "links": links.collect::<Vec<_>>() })
        };
        let groups: Vec<_> =
            self.units.chunk_by(|a, b| a.group() == b.group()).map(group).collect();
        self.for_students(
            None,
            include_str!("index.html"),
            json!({ "groups": groups }),
            json!(null),
        )
    }

    /// The page of the unit at `place`, and the pictures in it.
    pub fn lesson(&self, place: usize) -> Result<Vec<File>> {
        let (unit, words) = (&self.units[place], self.words);
        let exercise = &unit.exercise;
        let mut files = Vec::new();
        let task = Task::of(unit, words, &mut |name| {
            files.push(unit.picture(name)?);
            files.last().map(|file| file.path.clone())
        });
        let check = |check: &Check| {
            let title =
                check.title.as_ref().map_or(&*check.id, |title| title.get(words.language()));
            let title = if check.bonus { say!(words, "text.bonus", title) } else { title.into() };
            json!({ "id": check.id, "title": title })
        };
        let defines = |unit: &Unit| Value::from_iter(unit.checks().filter_map(Check::subject));
        let earlier = self.units[..place].iter().filter(|earlier| unit.builds_on(earlier));
        let earlier = earlier.map(|it| {
            json!({ "name": it.exercise.name, "parcel": it.parcel_name(), "defines": defines(it) })
        });
        let lesson = json!({
            "name": unit.storage_name(),
            "file": unit.file,
            "starter": unit.starter,
            "python": unit.is_python(),
            "parcel": unit.parcel_name(),
            "hints": exercise.spec.hints != Hints::Off,
            "checks": unit.checks().map(check).collect::<Vec<_>>(),
            "defines": defines(unit),
            "earlier": earlier.collect::<Vec<_>>(),
        });
        let siblings = self.units.iter().filter(|other| other.group() == unit.group());
        let page = json!({
            "own": self.link(unit),
            "lesson": lesson,
            "task": task,
            "args": shlex::try_join(unit.surroundings.args.iter().map(String::as_str)).ok(),
            "files": unit.surroundings.files,
            "can_be_checked": unit.can_be_checked(),
            "command": unit.needs_command().then(|| say!(words, "site.needs-command", file = exercise.file())),
            "solution": unit.published_solution()?,
            "duel": exercise.move_chooser().filter(|_| unit.is_python()).map(|name| say!(words, "site.duel.open", name = name)),
            "siblings": siblings.map(|unit| self.link(unit)).collect::<Vec<_>>(),
            "previous": place.checked_sub(1).map(|place| self.link(&self.units[place])),
            "next": self.units.get(place + 1).map(|unit| self.link(unit)),
        });
        let lesson = if unit.needs_command() { json!(null) } else { lesson };
        files.push(self.for_students(Some(unit), include_str!("lesson.html"), page, lesson)?);
        Ok(files)
    }

    /// The instructor's page.
    pub fn desk(&self) -> Result<File> {
        let Self { words, kit, edition, .. } = *self;
        let data = json!({
            "language": words.language(), "kit": kit.folder, "words": words.under("desk.page."), "edition": edition,
        });
        let cell = minijinja::Value::from_safe_string(kit.text("desk-cell.txt")?);
        let own = context! { app => "desk", cell, data => Serde(data) };
        self.render(None, include_str!("desk.html"), own)
    }

    /// A page of the lessons. Its template gets `page`, and its script `lesson`.
    fn for_students(
        &self,
        unit: Option<&Unit>,
        template: &str,
        page: Value,
        lesson: Value,
    ) -> Result<File> {
        let words = &*languages::words_for(unit.map(|unit| &*unit.file), self.words);
        let mut messages = words.under("site.");
        messages.insert("try".to_owned(), say!(words, "text.try"));
        let data = json!({
            "language": words.language(), "kit": self.kit.folder, "words": messages, "lesson": lesson, "edition": self.edition,
        });
        let own = context! { app => "page", page => Serde(page), data => Serde(data) };
        Pages { words, ..*self }.render(unit, template, own)
    }

    /// `template` in the layout that all pages share, with its `own` values.
    fn render(&self, unit: Option<&Unit>, template: &str, own: minijinja::Value) -> Result<File> {
        let (words, language) = (self.words, self.words.language());
        let other = |other: &Words| json!({ "code": other.language(), "href": self.address(unit, other), "name": name(other) });
        let others = self.catalogues.iter().filter(|other| other.language() != language);
        let values = context! {
            language,
            kit => minijinja::Value::from_safe_string(self.kit.folder.clone()),
            home => (self.units.len() > 1).then(|| self.address(None, words)),
            languages => Serde(Vec::from_iter(others.map(other))),
            ..own
        };
        let html = html::fill(template, include_str!("layout.html"), values, words)?;
        Ok(File::data(self.address(unit, words), html))
    }
}

/// What a language calls itself, or else its code.
fn name(words: &Words) -> String {
    let key = format!("site.language.{}", words.language());
    if words.has(&key) { say!(words, key) } else { words.language().to_uppercase() }
}
