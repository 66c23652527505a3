//! The site's pages in one language. Their text is all there before any script has run.

use minijinja::value::{Serde, Value};
use minijinja::{Environment, context};
use serde_json::json;

use super::task::Task;
use super::unit::Unit;
use crate::author::export::File;
use crate::base::words::{Words, say};
use crate::base::{Error, Result};
use crate::languages;
use crate::report::html::ticks;

pub struct Pages<'a> {
    pub units: &'a [Unit],
    /// Of every language of the site, with the main one first.
    pub catalogues: &'a [Words],
    pub words: &'a Words,
    pub kit: &'a str,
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

    fn link(&self, unit: &Unit) -> serde_json::Value {
        let title = unit.exercise.spec.title.get(self.words.language());
        json!({ "href": self.address(Some(unit), self.words), "title": title, "name": unit.storage_name() })
    }

    pub fn index(&self) -> Result<File> {
        let group = |units: &[Unit]| {
            let (name, links) = (units[0].group(), units.iter().map(|unit| self.link(unit)));
            let key = format!("site.group.{name}");
            let title = if self.words.has(&key) {
                say!(self.words, key)
            } else {
                name.replace(['-', '_'], " ")
            };
            json!({ "title": title, "links": links.collect::<Vec<_>>() })
        };
        let groups: Vec<_> =
            self.units.chunk_by(|a, b| a.group() == b.group()).map(group).collect();
        self.render(None, include_str!("index.html"), &json!({ "groups": groups }), json!(null))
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
        let check = |check: &crate::spec::Check| {
            let title =
                check.title.as_ref().map_or(&*check.id, |title| title.get(words.language()));
            let title = if check.bonus {
                say!(words, "text.bonus", title = title)
            } else {
                title.to_owned()
            };
            json!({ "id": check.id, "title": title })
        };
        let earlier =
            self.units[..place].iter().filter(|earlier| unit.builds_on(earlier)).map(|earlier| {
                let defines: Vec<_> =
                    earlier.checks().filter_map(|check| check.subject()).collect();
                let (name, parcel) = (&earlier.exercise.name, earlier.parcel_name());
                json!({ "name": name, "parcel": parcel, "defines": defines })
            });
        let lesson = json!({
            "name": unit.storage_name(),
            "file": unit.file,
            "starter": unit.starter,
            "python": unit.is_python(),
            "parcel": unit.parcel_name(),
            "hints": exercise.spec.hints != crate::spec::Hints::Off,
            "checks": unit.checks().map(check).collect::<Vec<_>>(),
            "defines": unit.checks().filter_map(|check| check.subject()).collect::<Vec<_>>(),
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
        files.push(self.render(Some(unit), include_str!("lesson.html"), &page, lesson)?);
        Ok(files)
    }

    fn render(
        &self,
        unit: Option<&Unit>,
        template: &str,
        page: &serde_json::Value,
        lesson: serde_json::Value,
    ) -> Result<File> {
        let words = &*languages::words_for(unit.map(|unit| &*unit.file), self.words);
        let language = words.language();
        let other = |other: &Words| json!({ "code": other.language(), "href": self.address(unit, other), "name": name(other) });
        let others = self.catalogues.iter().filter(|other| other.language() != language);
        let mut messages = words.under("site.");
        messages.insert("try".to_owned(), say!(words, "text.try"));
        let data = json!({
            "language": language, "kit": self.kit, "words": messages, "lesson": lesson, "edition": self.edition,
        });
        let values = context! {
            language,
            kit => Value::from_safe_string(self.kit.to_owned()),
            page => Serde(page),
            data => Serde(&data),
            home => (self.units.len() > 1).then(|| self.address(None, words)),
            languages => Serde(others.map(other).collect::<Vec<_>>()),
        };
        let mut templates = Environment::new();
        let catalogue = words.clone();
        templates.add_function("say", move |key: &str| say!(catalogue, format!("site.{key}")));
        templates.add_filter("ticks", |text: &str| Value::from_safe_string(ticks(text)));
        // A name's extension is what turns escaping on.
        let html = templates
            .add_template("layout.html", include_str!("layout.html"))
            .and_then(|()| templates.render_named_str("page.html", template, values))
            .map_err(|error| Error::new(format!("cannot make the page: {error}")))?;
        Ok(File::data(self.address(unit, words), html + "\n"))
    }
}

/// What a language calls itself, or else its code.
pub fn name(words: &Words) -> String {
    let key = format!("site.language.{}", words.language());
    if words.has(&key) { say!(words, key) } else { words.language().to_uppercase() }
}
