//! One of a student's source files, which may be the answer or a helper of it.

use std::cell::OnceCell;

use super::names;
use crate::judge::program::Program;
use crate::languages::outline::Outline;
use crate::spec::Wanted;

#[derive(Debug)]
pub struct Candidate {
    /// From the top of the submission.
    pub path: String,
    pub program: Program,
    /// Parsed when it is first needed, which for most files is never.
    outline: OnceCell<Outline>,
}

impl Candidate {
    pub fn new(path: &str, program: Program) -> Self {
        Self { path: path.to_owned(), program, outline: OnceCell::new() }
    }

    pub fn name(&self) -> &str {
        &self.program.file
    }

    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::of(&self.program.extension, &self.program.source))
    }

    /// Whether it imports the file or folder `name`, also if an LMS has renamed that.
    pub fn imports(&self, name: &str) -> bool {
        let imports = &self.outline().imports;
        imports.contains(names::split(name).0) || imports.contains(names::module(name))
    }

    /// Whether it looks like an answer by itself, whatever it is called.
    pub fn answers(&self, wanted: &Wanted) -> bool {
        let Outline { reads_input, definitions, .. } = self.outline();
        match wanted.defines.is_empty() {
            true => *reads_input,
            false => wanted.defines.iter().any(|name| definitions.contains_key(name)),
        }
    }

    pub fn has_text(&self, source: &str) -> bool {
        self.program.source.trim() == source.trim()
    }
}
