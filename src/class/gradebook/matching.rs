//! Finds each submission's row in a sheet.
//!
//! A grade in the wrong row is worse than none. So ids come before names, a name must be the
//! only one of its kind, and a row that two submissions claim goes to neither.

use std::collections::BTreeSet;

use super::names::{ascii, given_first, id, joined, letters, spellings, words};
use super::people::{Key, People, Person};
use super::structure::Lms;

/// A student as a download has them.
#[derive(Clone, Copy, Debug)]
pub struct Who<'a> {
    pub name: &'a str,
    pub id: Option<&'a str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Match {
    /// Indices of people: one, or the members of a group.
    People(Vec<usize>),
    Nobody,
    /// The people who could be meant.
    Unclear(Vec<usize>),
}

impl Match {
    /// The people who are surely meant.
    pub fn people(&self) -> &[usize] {
        if let Self::People(people) = self { people } else { &[] }
    }
}

/// Puts the words of a name in the order in which two names are compared.
type WordOrder = fn(&str) -> Vec<String>;

impl People {
    /// Who is meant by one id, e-mail address or name that someone typed.
    pub fn find(&self, text: &str) -> Match {
        let by_id = Some(self.with(Key::AnyId, id(text.trim()))).filter(|found| !found.is_empty());
        let as_typed = |name: &str| name.split(',').map(|part| words(part).join(" ")).collect();
        let found = Vec::from_iter(by_id.unwrap_or_else(|| self.called_exactly(text, as_typed)));
        match found.len() {
            0 => Match::Nobody,
            1 => Match::People(found),
            _ => Match::Unclear(found),
        }
    }

    /// For each of the `students` of one download, who they are.
    pub fn pair(&self, students: &[Who]) -> Vec<Match> {
        let claims = self.claims(students);
        let mut claimants = vec![Vec::new(); self.all.len()];
        for (key, found) in &claims {
            found.iter().for_each(|&at| claimants[at].push(*key));
        }
        let settle = |(key, found): &(Key, BTreeSet<usize>)| {
            let is_contested =
                |&at: &usize| claimants[at].iter().filter(|other| *other <= key).count() > 1;
            let people = found.iter().copied().collect();
            match found.len() {
                0 => Match::Nobody,
                2.. if *key != Key::Group => Match::Unclear(people),
                _ if found.iter().any(is_contested) => Match::Unclear(people),
                _ => Match::People(people),
            }
        };
        claims.iter().map(settle).collect()
    }

    /// The rows that each student could have, and what they are found by.
    fn claims(&self, students: &[Who]) -> Vec<(Key, BTreeSet<usize>)> {
        let shares_ids = matches!(self.lms, Lms::Canvas | Lms::Moodle);
        let is_anonymous = self.is_anonymous(students);
        let by_id = |student: &Who| self.with_id_of(student, is_anonymous);
        // Where ids do match, a student whose id is absent is not a namesake of someone present.
        let ids_decide =
            shares_ids && students.iter().any(|s| s.id.is_some() && !by_id(s).is_empty());
        let order = self.word_order(students);
        let claim = |student: &Who| {
            let name = bare_name(student);
            let group = self.with(Key::Group, joined(name));
            let by_name = self.called_exactly(name, order);
            match by_id(student) {
                _ if self.lms == Lms::Moodle && !group.is_empty() && by_name.is_empty() => {
                    (Key::Group, group)
                }
                found if !found.is_empty() => (Key::AnyId, found),
                found if ids_decide && student.id.is_some() => (Key::AnyId, found),
                _ => (Key::Name, by_name),
            }
        };
        students.iter().map(claim).collect()
    }

    /// Of those called `name` in any word order, the ones whose words are in its own `order`, or
    /// all if there are none. This tells `Li Wang` from `Wang Li`.
    fn called_exactly(&self, name: &str, order: WordOrder) -> BTreeSet<usize> {
        let all = self.called(name);
        let is_exact = |at: &usize| order(&self.all[*at].name) == order(name);
        let exact: BTreeSet<usize> = all.iter().copied().filter(is_exact).collect();
        if exact.is_empty() { all } else { exact }
    }

    /// Whether a download writes the sheet's `Wang, Li` as `Li Wang` or as `Wang Li`, judging by
    /// the names that fit only one row.
    fn word_order(&self, students: &[Who]) -> WordOrder {
        let sure = students.iter().map(bare_name).filter_map(|name| {
            let found = Some(self.called(name)).filter(|found| found.len() == 1)?;
            Some((name, self.all[*found.first()?].name.as_str()))
        });
        let sure: Vec<(&str, &str)> = sure.collect();
        let fits = |order: WordOrder| sure.iter().filter(|(a, b)| order(a) == order(b)).count();
        if fits(words) > fits(given_first) { words } else { given_first }
    }

    fn with_id_of(&self, student: &Who, is_anonymous: bool) -> BTreeSet<usize> {
        let (name, text) = (bare_name(student), id(student.id.unwrap_or(student.name)));
        let Some(number) = student.id.filter(|id| id.parse::<u64>().is_ok()) else {
            return self.with(Key::AnyId, text);
        };
        // A number may be another system's, and so someone else's here. Only Canvas's own download,
        // whose names have no spaces or capitals, is known to number students as its sheet does.
        let is_canvas =
            self.lms == Lms::Canvas && !name.contains(|c: char| c == ' ' || c.is_uppercase());
        if is_canvas || is_anonymous {
            let glued = self.with(Key::NameAndId, joined(name) + number);
            let is_quiz = is_canvas && glued.len() == 1;
            return if is_quiz { glued } else { self.with(Key::OwnId, text) };
        }
        // A student number is too long to be equal by chance, so a nickname is no doubt.
        let shares_a_word = |person: &Person| {
            text.len() >= 6 && words(name).iter().any(|word| words(&person.name).contains(word))
        };
        let mut found = self.with(Key::AnyId, text.clone());
        found.retain(|&at| could_be(student, &self.all[at]) || shares_a_word(&self.all[at]));
        found
    }

    /// Whether Moodle called everyone `Participant`, in the language of whoever downloaded them.
    fn is_anonymous(&self, students: &[Who]) -> bool {
        let numbered = || students.iter().filter(|student| student.id.is_some());
        let Some(name) = numbered().map(bare_name).next() else { return false };
        let word = letters(name);
        let is_title = word == "participant" || self.all.iter().any(|person| person.title == word);
        self.lms == Lms::Moodle
            && numbered().all(|student| bare_name(student) == name)
            && (is_title || numbered().count() > 1 && self.called(name).is_empty())
    }
}

/// The name without the id that was added to tell namesakes apart.
fn bare_name<'a>(student: &Who<'a>) -> &'a str {
    let bare = student.id.and_then(|id| student.name.strip_suffix(&format!(" ({id})")));
    bare.unwrap_or(student.name)
}

/// Whether the names leave it open that an equal number means the same person.
fn could_be(student: &Who, person: &Person) -> bool {
    let name = bare_name(student);
    let (ours, theirs) = (words(&ascii(name)), words(&ascii(&person.name)));
    let within = |some: &[String], all: &[String]| some.iter().all(|word| all.contains(word));
    within(&ours, &theirs)
        || within(&theirs, &ours)
        || student.id == Some(name)
        || !spellings(name).is_disjoint(&spellings(&person.name))
}
