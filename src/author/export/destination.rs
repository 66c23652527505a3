//! Puts an export in its place, as a folder or a zip. It destroys nobody's work, and leaves no
//! secret of an earlier export beside the new one.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::{File, secrets};
use crate::base::{Error, Result};
use crate::disk::destination::Destination;
use crate::disk::output_folder::OutputFolder;
use crate::disk::{exercises, files};
use crate::games;
use crate::spec::{Exercise, SPEC};

#[derive(Default)]
pub struct Export<'a> {
    pub files: Vec<File>,
    /// The exercises that it was made from.
    pub sources: Vec<&'a Exercise>,
    /// Whether students get to read it.
    pub is_public: bool,
    /// What an export of version 0.2, which kept no list of digests, has left in the folder.
    pub unlisted: Vec<String>,
}

impl Export<'_> {
    /// Writes it into `path`. With `force`, that replaces files which a person has changed.
    pub fn write_folder(&self, path: &Path, force: bool) -> Result<()> {
        self.refuse_own_exercises(path)?;
        let mut folder = OutputFolder::open(path);
        self.unlisted.iter().for_each(|name| folder.adopt(name));
        for exercise in self.sources.iter().filter(|_| self.is_public) {
            self.clear_secrets(exercise, path, &mut folder)?;
        }
        for file in &self.files {
            if force {
                folder.adopt(&file.path);
            } else if folder.conflicts(&file.path, &file.bytes) {
                return Err(conflict(&path.join(&file.path)));
            }
        }
        self.files.iter().for_each(|file| folder.put(file.path.clone(), Ok(&file.bytes)));
        folder.close().errors.into_iter().next().map_or(Ok(()), Err)?;
        for file in self.files.iter().filter(|file| file.is_program) {
            let path = path.join(&file.path);
            let marked = fs::set_permissions(&path, fs::Permissions::from_mode(0o755));
            marked.map_err(|error| Error::io("make it executable", &path, &error))?;
        }
        Ok(())
    }

    /// An author's exercise is never written over or handed out, not even with `--force`.
    fn refuse_own_exercises(&self, path: &Path) -> Result<()> {
        let Ok(top) = path.canonicalize() else { return Ok(()) };
        let mut sources =
            self.sources.iter().filter_map(|one| one.folder.on_disk()?.canonicalize().ok());
        let specs = self.files.iter().filter_map(|file| file.path.strip_suffix(SPEC));
        let replaced: Vec<PathBuf> = specs.map(|folder| top.join(folder)).collect();
        let is_no_copy =
            |folder: &PathBuf| games::open(exercises::folder(folder)).is_ok_and(|it| !it.is_copy());
        let is_in_the_way = match self.is_public {
            true => {
                sources.any(|source| source.starts_with(&top)) || replaced.iter().any(is_no_copy)
            }
            false => sources.any(|source| replaced.contains(&source)),
        };
        if is_in_the_way {
            let error =
                Error::new("this folder holds an exercise of your own, so nothing was written");
            return Err(error
                .in_file(path)
                .help("give --out a folder that is for the export alone"));
        }
        Ok(())
    }

    /// Sees to it that a file which has become hidden since the last export goes.
    fn clear_secrets(&self, of: &Exercise, path: &Path, folder: &mut OutputFolder) -> Result<()> {
        for (name, bytes) in secrets::secret_files(of)? {
            for name in [format!("exercise/{name}"), name] {
                if self.files.iter().any(|file| file.path == name) {
                    continue;
                } else if folder.conflicts(&name, &bytes) {
                    let cause = "this has the name of a file that students must not get, and it has been changed";
                    let help = "move it out of the folder, and export again";
                    return Err(Error::new(cause).in_file(path.join(name)).help(help));
                }
                folder.adopt(&name);
            }
        }
        Ok(())
    }
}

/// Writes `all` below `folder` once, to be edited. If that would lose edits, it writes nothing.
pub fn write_for_editing(folder: &Path, all: &[File], force: bool) -> Result<()> {
    let differs =
        |file: &&File| fs::read(folder.join(&file.path)).is_ok_and(|old| old != file.bytes);
    match all.iter().find(differs).filter(|_| !force) {
        Some(file) => Err(conflict(&folder.join(&file.path))),
        None => all.iter().try_for_each(|file| files::write(&folder.join(&file.path), &file.bytes)),
    }
}

fn conflict(path: &Path) -> Error {
    Error::new("this file is already there with other content, so nothing was written")
        .in_file(path)
        .help("choose another folder, or add --force to replace it")
}
