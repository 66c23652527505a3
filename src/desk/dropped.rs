//! Gives the files that are dropped on the page their place in the course folder.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use toml_edit::{Item, value};
use zip::ZipArchive;

use super::course_file::{COURSE, CourseFile, EXERCISES};
use super::examiner::GIVEN;
use super::wordings;
use crate::base::words::{Words, say};
use crate::base::{Error, MIB, Result};
use crate::class::gradebook::Lms;
use crate::class::intake::names;
use crate::disk::files::name;
use crate::disk::{built_in, contents, exercises, files, system};
use crate::report::handback::file_stem;
use crate::report::json;
use crate::spec::Exercise;

/// Where the page puts them. Like the export's own files, they are no part of the course.
pub const FOLDER: &str = "/dropped";

/// What a zip of an exercise or a course may hold, unpacked.
const LARGEST: u64 = 1024 * MIB;

/// Takes a course, or else any of a download, a sheet and the results of `grader grade`.
pub fn work(assignment: usize, words: &Words) -> Result<()> {
    let all = system::list(Path::new(FOLDER))?;
    if let Some(course) = course_among(&all)? {
        if files::exists(Path::new(COURSE)) {
            return Err(Error::new(say!(words, "desk.refused.course")));
        }
        system::copy(&course, Path::new(""));
        return Ok(());
    }
    let ending = |path: &PathBuf| {
        let ending = path.extension().filter(|_| files::is_file(path)).unwrap_or_default();
        ending.to_string_lossy().to_lowercase()
    };
    let (mut work, file) = (Vec::new(), || CourseFile::open(assignment, words));
    for path in all {
        match &*ending(&path) {
            "csv" | "tsv" | "txt" | "xls" | "xlsx" | "ods" => sheet(file()?, &path)?,
            "json" => results(file()?, &path, words)?,
            _ => work.push(path),
        }
    }
    if !work.is_empty() {
        download(file()?, &work)?;
    }
    file()?.settle()
}

/// The folder that holds `course.toml`, if that is what was dropped.
fn course_among(all: &[PathBuf]) -> Result<Option<PathBuf>> {
    let is_course =
        |name: &str| name.split('/').take(2).any(|part| part.eq_ignore_ascii_case(COURSE));
    let zipped = |path: &Path| ZipArchive::new(Cursor::new(system::get(path)?)).ok();
    if let [only] = all
        && zipped(only)
            .is_some_and(|zip| zip.file_names().any(|name| name.is_ok_and(|name| is_course(&name))))
    {
        unzip(only)?;
    }
    let mut folder = PathBuf::from(FOLDER);
    loop {
        let spec = files::in_any_case(folder.join(COURSE));
        if files::is_file(&spec) {
            system::copy(&spec, &folder.join(COURSE));
            return Ok(Some(folder));
        }
        let mut inside = system::list(&folder)?;
        inside.retain(|path| !files::is_clutter(path));
        match inside.pop() {
            Some(only) if inside.is_empty() => folder = only,
            _ => return Ok(None),
        }
    }
}

/// Replaces a zip by a folder with the name that it has before `.zip`.
fn unzip(path: &Path) -> Result<()> {
    let (bytes, folder) = (files::read(path, LARGEST)?, path.with_extension(""));
    system::remove(path);
    let damaged = |error: &dyn std::fmt::Display| {
        let error = Error::new(format!("this zip cannot be read: {error}")).in_file(name(path));
        error.help("make it again, or open its folder")
    };
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let mut room = LARGEST;
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(|error| damaged(&error))?;
        let Some(inner) = entry.enclosed_name().filter(|_| entry.is_file()) else { continue };
        let (size, mut bytes) = (entry.size(), Vec::new());
        let too_large = || Error::too_large(Path::new(&name(path)), LARGEST);
        room = room.checked_sub(size).ok_or_else(too_large)?;
        entry.take(size).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        files::write(&folder.join(inner), bytes)?;
    }
    Ok(())
}

/// The folder for a new download or sheet. In a course that was opened, no other assignment uses it.
fn emptied(file: &CourseFile, kind: &str) -> String {
    let id = file_stem(&file.written.assignments[file.at].id);
    let folder = if file.is_own { kind.to_owned() } else { format!("{kind}/{id}-desk") };
    // A term's roster may have come with this assignment.
    if file.is_own || kind != "sheets" {
        system::remove(Path::new(&folder));
    }
    folder
}

fn download(file: CourseFile, work: &[PathBuf]) -> Result<()> {
    // The name of a download tells which LMS it is from.
    let folder = emptied(&file, "downloads");
    let (place, inside) = match work {
        [only] if files::is_dir(only) || names::is_archive(&name(only)) => (name(only), ""),
        _ => ("class".to_owned(), "class"),
    };
    for path in work {
        system::copy(path, &Path::new(&folder).join(inside).join(name(path)));
    }
    file.with_download(&format!("{folder}/{place}")).save()
}

fn sheet(file: CourseFile, dropped: &Path) -> Result<()> {
    let place = format!("{}/{}", emptied(&file, "sheets"), name(dropped));
    system::copy(dropped, Path::new(&place));
    let is_worksheet = files::roster(Path::new(&place))?.lms() == Lms::Moodle;
    let file = match (is_worksheet, file.is_own) {
        (true, true) => {
            file.with("roster", value(&place)).with_own("sheet", value(&place)).with_column(None)
        }
        (true, false) => file.with_own("sheet", value(&place)),
        (false, true) => file.with("roster", value(&place)).with_own("sheet", Item::None),
        (false, false) => file.with("roster", value(&place)),
    };
    file.save()
}

/// The results wait for their exercise and their download.
fn results(file: CourseFile, dropped: &Path, words: &Words) -> Result<()> {
    let text = files::read_text(dropped, LARGEST)?;
    let all = json::read(&text)
        .map_err(|error| error.in_file(name(dropped)).help(say!(words, "desk.refused.results")))?;
    let Some(first) = all.first().filter(|_| file.is_own) else {
        return Err(Error::new(say!(words, "desk.refused.results")).in_file(name(dropped)));
    };
    files::write(Path::new(GIVEN), text)?;
    let seed = i64::try_from(first.seed).unwrap_or_default();
    file.with("language", value(&first.language)).with("seed", value(seed)).save()?;
    let mut held = exercises::built_in()?;
    held.retain(|exercise| all.iter().any(|results| results.exercise == exercise.name));
    let file = CourseFile::open(0, words)?;
    let is_wanted = held.len() == all.len() && file.exercises()?.is_empty();
    if is_wanted { choose(file, &held, words) } else { Ok(()) }
}

/// Takes the exercise of this `name` from the export, or else those that were dropped.
pub fn exercise(file: CourseFile, name: Option<&str>, words: &Words) -> Result<()> {
    let chosen = match name {
        Some(name) => exercises::all(&Path::new(built_in::FOLDER).join(EXERCISES).join(name))?,
        None => {
            let mut all = system::list(Path::new(FOLDER))?;
            all.retain(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip")));
            all.iter().try_for_each(|path| unzip(path))?;
            let found = exercises::below(Path::new(FOLDER))?.into_iter().map(crate::games::open);
            found.collect::<Result<_>>()?
        }
    };
    let earlier = file.exercises()?;
    choose(file, &chosen, words)?;
    let file = CourseFile::open(0, words)?;
    for (old, new) in itertools::iproduct!(&earlier, &file.exercises()?) {
        if old.name == new.name {
            wordings::carry_over(old, new)?;
        }
    }
    file.settle()
}

/// Copies the exercises into the course, so that the command finds them in a course that is saved.
fn choose(mut file: CourseFile, chosen: &[Exercise], words: &Words) -> Result<()> {
    let Some(first) = chosen.first() else {
        return Err(Error::new(say!(words, "desk.refused.exercise")));
    };
    let language = file.written.language.clone().unwrap_or_default();
    system::remove(Path::new(EXERCISES));
    for exercise in chosen {
        let folder = Path::new(EXERCISES).join(exercise.folder.name());
        exercise.folder.on_disk().into_iter().for_each(|own| system::copy(own, &folder));
        for file in contents::self_contained(exercise, std::slice::from_ref(&language))? {
            files::write(&folder.join(file.path), file.bytes)?;
        }
    }
    let titles: Vec<&str> = chosen.iter().map(|one| one.spec.title.get(&language)).collect();
    // Decisions name the assignment by its id.
    if !files::exists(Path::new("overrides.csv")) {
        let id = first.name.replace(|c: char| !c.is_alphanumeric() && c != '_', "-");
        file = file.with_own("id", value(id));
    }
    let file =
        file.with("title", value(titles.join(", "))).with_own("title", value(titles.join(", ")));
    file.with_own("exercises", value(EXERCISES)).save()
}
