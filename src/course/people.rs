//! The students of the roster, and who among them a name means.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::spec::Course;
use crate::base::{Error, Result, plain};
use crate::class::gradebook::{Lms, Match, Person, Roster};
use crate::disk::files;

pub struct People {
    pub roster: Roster,
    /// What each is called in the results. Namesakes have their id after it.
    pub names: Vec<String>,
}

impl People {
    pub fn read(course: &Course) -> Result<Self> {
        if !files::is_file(&course.roster) {
            let help = "export the gradebook from the LMS, or list the students under `name`";
            let error = Error::new("there is no such file").help(help);
            return Err(course.file.blame("roster", error));
        }
        let roster = files::roster(&course.roster)?;
        let all = &roster.people.all;
        if all.is_empty() {
            let error = Error::new("there are no students in it").in_file(&course.roster);
            return Err(error.help("give each student a row below the headings"));
        }
        let counts = all.iter().map(|person| &person.label).counts();
        let name = |Person { label, id, .. }: &Person| match id {
            Some(id) if counts[label] > 1 => format!("{label} ({id})"),
            _ => label.clone(),
        };
        let names = all.iter().map(name).collect();
        Ok(Self { names, roster })
    }

    pub fn id(&self, student: usize) -> Option<String> {
        self.roster.people.all[student].id.clone()
    }

    /// The one student that a typed name, id or e-mail address means.
    pub fn find(&self, text: &str) -> Result<usize> {
        let shown = || (0..self.names.len()).filter(|&at| self.names[at] == text).collect();
        let found: Vec<usize> = match self.roster.people.find(text) {
            Match::People(found) | Match::Unclear(found) => found,
            Match::Nobody => shown(),
        };
        match found[..] {
            [one] => Ok(one),
            [] if text.is_empty() => Err(Error::new("this row names no student")
                .help("write a name or an id, or `*` for everyone")),
            [] => {
                let error = Error::new(format!("nobody in the roster is called `{text}`"));
                let nearest = self.nearest(text, 0..self.names.len());
                Err(error.help(match nearest.first().map(|(at, near)| (near, &self.names[*at])) {
                    Some((near, name)) if near == name => format!("did you mean `{name}`?"),
                    Some((id, name)) => format!("did you mean `{id}`, who is {name}?"),
                    None => "write a name or an id as the roster has it".to_owned(),
                }))
            }
            _ => Err(Error::new(format!("`{text}` could be any of: {}", self.list(found)))
                .help("write the student's id")),
        }
    }

    /// Those `among` the students of whom `text` may be a misspelling, the likeliest first, each
    /// with the name or id that it resembles. This only ever raises a doubt.
    pub fn nearest(&self, text: &str, among: impl Iterator<Item = usize>) -> Vec<(usize, String)> {
        let ours = words(&plain::shorten(text, 100));
        let near = |at: usize| {
            let person = &self.roster.people.all[at];
            let by_name = distance(&ours, &words(&person.label)).map(|far| (far, &self.names[at]));
            let by_id = person.ids.iter().filter_map(|id| {
                let far = strsim::damerau_levenshtein(&ours.concat(), &words(id).concat());
                (far <= 1 && id.len() > 2).then_some((far, id))
            });
            let (far, known) = by_name.into_iter().chain(by_id).min_by_key(|found| found.0)?;
            Some((far, at, known.clone()))
        };
        among.filter_map(near).sorted().map(|(_, at, known)| (at, known)).collect()
    }

    /// Who each row of an assignment's own `sheet` is. Moodle numbers its participants anew for
    /// each assignment, so that number is of no use here.
    pub fn of_rows(&self, sheet: &Roster) -> Vec<Option<usize>> {
        let one = |text: &str| self.roster.people.find(text).people().first().copied();
        let claim = |row: &Person| {
            let mut ids: Vec<&String> =
                row.ids.iter().skip(usize::from(sheet.lms() == Lms::Moodle)).collect();
            ids.sort_by_key(|id| !id.contains('@'));
            let by_id = ids.into_iter().find_map(|id| one(id)).map(|at| (at, false));
            by_id.or_else(|| Some((one(&row.name)?, true)))
        };
        let claims: Vec<Option<(usize, bool)>> = sheet.people.all.iter().map(claim).collect();
        let mut rivals = vec![Vec::new(); self.names.len()];
        claims.iter().flatten().for_each(|&(at, by_name)| rivals[at].push(by_name));
        let is_surest = |&(at, by_name): &(usize, bool)| {
            rivals[at].iter().filter(|&&other| other <= by_name).count() == 1
        };
        claims.into_iter().map(|claim| Some(claim.filter(is_surest)?.0)).collect()
    }

    pub fn list(&self, students: impl IntoIterator<Item = usize>) -> String {
        students.into_iter().map(|at| self.names[at].as_str()).join("; ")
    }
}

/// In lower case and without accents.
fn words(name: &str) -> Vec<String> {
    let bare = name.nfkd().filter(|c| !is_combining_mark(*c)).collect::<String>().to_lowercase();
    bare.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).map(String::from).collect()
}

/// How many slips lie between two names, whichever word comes first, unless that is too many.
fn distance(ours: &[String], theirs: &[String]) -> Option<usize> {
    let (typed, most) = (ours.concat(), theirs.concat().chars().count() / 4);
    let turned = |at: usize| [&theirs[at..], &theirs[..at]].concat().concat();
    let slips = (0..theirs.len().min(8)).map(|at| strsim::damerau_levenshtein(&typed, &turned(at)));
    let within =
        |some: &[String], all: &[String]| !some.is_empty() && some.iter().all(|w| all.contains(w));
    let is_part = within(ours, theirs) || within(theirs, ours);
    slips.min().filter(|slips| *slips <= most).or(is_part.then_some(most + 1))
}
