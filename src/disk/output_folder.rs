//! A folder that a command fills again and again, and in which people may also edit and add files.
//!
//! The file `.written` lists what the last run wrote. Only a file that is still as listed is ever
//! replaced, or removed when a run no longer writes it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path};

use itertools::Itertools;

use super::destination::Destination;
use super::files;
use super::output_file::{digest_of_file, digest_when_written, mark};
use super::system::Draft;
use crate::base::digest::Digest;
use crate::base::{Error, MIB, Result};

const LIST: &str = ".written";

/// The source of a file that is made anew in every run.
const ALWAYS: &str = "-";

/// By each file's name: a digest of its bytes, and one of what it was made from.
type List = BTreeMap<String, [String; 2]>;

pub struct OutputFolder<'a> {
    path: &'a Path,
    earlier: List,
    present: List,
    /// What the files that are being put are made from.
    source: String,
    report: Report,
}

#[derive(Default)]
pub struct Report {
    pub files: usize,
    /// How many of them had to be written.
    pub written: usize,
    /// The files that keep a person's changes, and of which there is no newer version.
    pub edited: Vec<String>,
    pub errors: Vec<Error>,
}

impl<'a> OutputFolder<'a> {
    pub fn open(path: &'a Path) -> Self {
        let entry = |line: &str| {
            let (bytes, source, name) = line.splitn(3, ' ').collect_tuple()?;
            is_inside(name).then(|| (name.to_owned(), [bytes.to_owned(), source.to_owned()]))
        };
        let list = files::read_text(&path.join(LIST), 64 * MIB).unwrap_or_default();
        let earlier = list.lines().filter_map(entry).collect();
        let (present, report) = Default::default();
        Self { path, earlier, present, source: ALWAYS.into(), report }
    }

    /// Treats the file `name`, as it is now, as one that an earlier run wrote.
    pub fn adopt(&mut self, name: &str) {
        if let Some(digest) = self.digest(name).filter(|_| is_inside(name)) {
            self.earlier.insert(name.to_owned(), [digest, ALWAYS.into()]);
        }
    }

    /// Whether there is a file `name` that a person wrote or changed.
    pub fn is_edited(&self, name: &str) -> bool {
        let (path, now) = (self.path.join(name), self.digest(name));
        let listed = self.earlier.get(name).map(|[bytes, _]| bytes);
        // A run that was killed has marked its files, and has not listed them.
        path.is_file()
            && (now.is_none() || now.as_ref() != listed && now != digest_when_written(&path))
    }

    /// Whether putting `bytes` would meet a person's file with other content.
    pub fn conflicts(&self, name: &str, bytes: &[u8]) -> bool {
        self.digest(name) != Some(Digest::of([bytes]).to_string()) && self.is_edited(name)
    }

    fn digest(&self, name: &str) -> Option<String> {
        let path = Some(self.path.join(name)).filter(|path| path.is_file())?;
        digest_of_file(&path).ok()
    }

    fn write(&mut self, name: String, bytes: &[u8], source: String) -> Result<()> {
        let (path, new) = (self.path.join(&name), Digest::of([bytes]).to_string());
        let is_news = self.earlier.get(&name).is_none_or(|[old, _]| *old != new);
        self.present.insert(name.clone(), [new.clone(), source]);
        if !self.conflicts(&name, bytes) {
            if files::write_if_changed(&path, bytes)? {
                mark(&path, &new);
                self.report.written += 1;
            }
            return Ok(());
        }
        let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, "txt"));
        let beside = format!("{stem}.new.{extension}");
        if !is_news && !self.path.join(&beside).exists() {
            self.report.edited.push(name);
            return Ok(());
        }
        self.write(beside.clone(), bytes, ALWAYS.into())?;
        let cause =
            format!("this is not as the grader wrote it, so it stays; the new one is {beside}");
        Err(Error::new(cause)
            .in_file(path)
            .help("keep one of the two, and delete or move the other"))
    }

    /// Removes what only earlier runs wrote, so that no old grade or withdrawn file is handed out.
    pub fn close(mut self) -> Report {
        // Where letter case does not count, a name that changed only in that is still the same file.
        let ignores_case = self.path.join(LIST.to_uppercase()).exists();
        let fold = |name: &String| if ignores_case { name.to_lowercase() } else { name.clone() };
        let present: BTreeSet<String> = self.present.keys().map(fold).collect();
        let is_stale = |name: &&String| !present.contains(&fold(name)) && !self.is_edited(name);
        for path in self.earlier.keys().filter(is_stale).map(|name| self.path.join(name)) {
            let _ = fs::remove_file(&path);
            // Only a folder that is empty goes.
            let folders = path.ancestors().skip(1).take_while(|folder| *folder != self.path);
            folders.for_each(|folder| drop(fs::remove_dir(folder)));
        }
        let folders: BTreeSet<&Path> =
            self.present.keys().filter_map(|name| Path::new(name).parent()).collect();
        folders.into_iter().for_each(|folder| Draft::remove_all(&self.path.join(folder)));
        let lines =
            self.present.iter().map(|(name, [bytes, from])| format!("{bytes} {from} {name}\n"));
        let listed =
            files::write_if_changed(&self.path.join(LIST), String::from_iter(lines).as_bytes());
        self.report.errors.extend(listed.err());
        Report { files: self.present.len(), ..self.report }
    }
}

impl Destination for OutputFolder<'_> {
    /// If the `content` could not be made, an older file is removed in the end.
    fn put(&mut self, name: String, content: Result<impl AsRef<[u8]>>) {
        let source = self.source.clone();
        let outcome = content.and_then(|bytes| self.write(name, bytes.as_ref(), source));
        self.report.errors.extend(outcome.err());
    }

    fn put_unless_made(&mut self, source: String, count: usize, make: impl FnOnce(&mut Self)) {
        let mut intact = self.earlier.clone();
        intact.retain(|name, [bytes, from]| {
            *from == source && self.digest(name).as_ref() == Some(bytes)
        });
        if intact.len() == count {
            self.present.append(&mut intact);
        } else {
            self.source = source;
            make(self);
            self.source = ALWAYS.into();
        }
    }
}

fn is_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}
