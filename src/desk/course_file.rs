//! `course.toml` as the desk reads and changes it. What a person wrote in it stays as it is.

use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item, Table, TableLike, value};

use crate::base::words::Words;
use crate::base::{Error, MIB, Result};
use crate::class::gradebook::sheet::csv_line;
use crate::class::gradebook::{Roster, Subject};
use crate::class::intake;
use crate::course::Written;
use crate::disk::submissions::inputs;
use crate::disk::{exercises, files};
use crate::spec::{Exercise, Wanted, source};

pub const COURSE: &str = "course.toml";
/// It marks a course that the desk began, whose one assignment is the desk's to set up.
const OWN: &str = ".desk/own";
/// It marks the column as the instructor's choice.
const CHOSEN: &str = ".desk/column-chosen";
/// The roster while there is no sheet, which the desk makes of the names in the download.
pub const NAMES: &str = "students.csv";
pub const EXERCISES: &str = "exercises";

pub struct CourseFile {
    document: DocumentMut,
    /// The place of the assignment in hand.
    pub at: usize,
    pub written: Written,
    pub is_own: bool,
}

impl CourseFile {
    pub fn open(at: usize, words: &Words) -> Result<Self> {
        let is_new = !files::exists(Path::new(COURSE));
        let text = match is_new {
            true => format!(
                "format = 1\ntitle = \"\"\nlanguage = \"{}\"\nroster = \"{NAMES}\"\n\
                 missing = \"unchanged\"\n\n[[assignment]]\nid = \"assignment\"\n",
                words.language()
            ),
            false => files::read_text(Path::new(COURSE), MIB)?,
        };
        let written: Written = source::parse(&text, 1).map_err(|error| error.in_file(COURSE))?;
        let unreadable = |cause: String| Error::new(cause).in_file(COURSE);
        let document =
            text.parse::<DocumentMut>().map_err(|error| unreadable(error.to_string()))?;
        let last = written.assignments.len().checked_sub(1);
        let at = at.min(last.ok_or_else(|| unreadable("it has no assignment".into()))?);
        let is_as_begun = matches!(&written.assignments[..], [only]
            if only.exercises.all().iter().all(|path| path == EXERCISES) && only.download.all().len() < 2);
        let is_own = is_new || files::exists(Path::new(OWN)) && is_as_begun;
        Ok(Self { document, at, written, is_own })
    }

    pub fn is_ready(&self) -> bool {
        !self.is_own || self.has_exercise() && self.download().is_some()
    }

    fn has_exercise(&self) -> bool {
        !self.written.assignments[self.at].exercises.all().is_empty()
    }

    /// Those of a course that the desk began.
    pub fn exercises(&self) -> Result<Vec<Exercise>> {
        let is_chosen = self.is_own && self.has_exercise();
        if is_chosen { exercises::all(Path::new(EXERCISES)) } else { Ok(Vec::new()) }
    }

    pub fn download(&self) -> Option<PathBuf> {
        self.written.assignments[self.at].download.all().first().map(PathBuf::from)
    }

    /// The LMS's sheet that takes the assignment's grades.
    pub fn sheet(&self) -> Option<PathBuf> {
        let roster = Some(&self.written.roster).filter(|roster| *roster != NAMES || !self.is_own);
        self.written.assignments[self.at].sheet.as_ref().or(roster).map(PathBuf::from)
    }

    /// Sets a key of the course, or with `Item::None` removes it.
    pub fn with(mut self, key: &str, item: Item) -> Self {
        set(self.document.as_table_mut(), key, item);
        self
    }

    /// The same for the assignment.
    pub fn with_own(mut self, key: &str, item: Item) -> Self {
        if let Some(assignment) = nth(&mut self.document, "assignment", self.at) {
            set(assignment, key, item);
        }
        self
    }

    /// The first download is replaced, and those that add attempts stay.
    pub fn with_download(self, path: &str) -> Self {
        let later = self.written.assignments[self.at].download.all().iter().skip(1);
        let all = toml_edit::Array::from_iter([path].into_iter().chain(later.map(String::as_str)));
        let item = if all.len() == 1 { value(path) } else { value(all) };
        self.with_own("download", item)
    }

    pub fn with_column(self, heading: Option<String>) -> Self {
        self.with_own("column", heading.map_or(Item::None, value))
    }

    /// The instructor's own choice, which holds while the sheet has that column.
    pub fn choose_column(self, heading: Option<String>) -> Result<()> {
        files::write(Path::new(CHOSEN), "")?;
        self.with_column(heading).save()
    }

    pub fn with_part(self, name: &str, most: Option<f64>) -> Self {
        let mut parts = self.written.assignments[self.at].by_hand.clone();
        let name = name.trim().to_lowercase();
        match most {
            Some(most) => parts.insert(name, most),
            None => parts.remove(&name),
        };
        let table = Table::from_iter(parts.iter().map(|(name, most)| (name, value(*most))));
        let item = if parts.is_empty() { Item::None } else { value(table.into_inline_table()) };
        self.with_own("by_hand", item)
    }

    pub fn save(self) -> Result<()> {
        if self.is_own {
            files::write_if_changed(Path::new(OWN), b"")?;
        }
        files::write(Path::new(COURSE), self.document.to_string())
    }

    /// The sheet's columns that take grades, and the one that `grader grade` would fill.
    pub fn columns(&self) -> Result<(Vec<String>, Option<String>)> {
        let Some(sheet) = self.sheet().filter(|path| files::is_file(path)) else {
            return Ok(Default::default());
        };
        let (own, exercises) = (&self.written.assignments[self.at], self.exercises()?);
        let name = exercises.first().map_or(&own.id, |exercise| &exercise.name);
        let subject = Subject { title: own.title.as_ref().unwrap_or(name), name, most: None };
        Ok(files::roster(&sheet)?.grade_columns(subject))
    }

    /// Brings the column and the list of names in line with a new exercise, download or sheet.
    pub fn settle(self) -> Result<()> {
        let (columns, likeliest) = self.columns()?;
        let has_no_sheet = self.sheet().is_none() && self.is_ready();
        if let Some(download) = self.download().filter(|_| has_no_sheet) {
            add_names(&download, &self.exercises()?)?;
        }
        let own = &self.written.assignments[self.at];
        let is_there = own.column.as_ref().is_none_or(|heading| columns.contains(heading));
        let is_chosen = files::exists(Path::new(CHOSEN)) && is_there;
        let is_open = self.is_own && self.has_exercise() && own.sheet.is_none() && !is_chosen;
        if is_open { self.with_column(likeliest).save() } else { Ok(()) }
    }
}

/// The item under `key`, in whatever letter case it is written.
fn get<'a>(table: &'a mut dyn TableLike, key: &str) -> Option<&'a mut Item> {
    table.iter_mut().find(|(own, _)| own.eq_ignore_ascii_case(key)).map(|(_, item)| item)
}

/// The table at this place among those under `key`, such as the second `[[check]]`.
pub fn nth<'a>(file: &'a mut DocumentMut, key: &str, at: usize) -> Option<&'a mut dyn TableLike> {
    get(file.as_table_mut(), key)?.get_mut(at)?.as_table_like_mut()
}

pub fn set(table: &mut dyn TableLike, key: &str, item: Item) {
    match get(table, key) {
        Some(old) => *old = item,
        None => drop(table.insert(key, item)),
    }
}

/// Those who have left the download stay in the list, since a decision may name them.
fn add_names(download: &Path, exercises: &[Exercise]) -> Result<()> {
    let path = Path::new(NAMES);
    let mut text = files::read_text(path, 32 * MIB).unwrap_or_else(|_| "name,id\n".to_owned());
    let known = Roster::parse(path, text.as_bytes()).map(|roster| roster.people.all);
    let known = known.unwrap_or_default();
    let class = intake::find(inputs(&[download.to_owned()])?, &Wanted::together(exercises, []))?;
    for one in class.submissions {
        let line = csv_line([&one.name, &one.id.clone().unwrap_or_default()]);
        let has_id = one.id.is_some() && known.iter().any(|person| person.id == one.id);
        if !has_id && !text.contains(&format!("\n{line}")) {
            text += &line;
        }
    }
    files::write_if_changed(path, text.as_bytes()).map(drop)
}
