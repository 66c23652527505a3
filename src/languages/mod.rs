//! The programming languages, a folder each, and the one place where they are registered.
//!
//! A language implements [`crate::judge::language::Language`], and the judge reaches it through
//! [`ALL`]. It knows no other language, and no expected answer enters a student's process.

mod c;
mod harness;
mod java;
pub mod javascript;
pub mod lexer;
pub mod outline;
pub mod python;
mod syntax;

use std::borrow::Cow;

use self::python::Python;
use crate::base::words::Words;
use crate::judge::calls::resemblance;
use crate::judge::console;
use crate::judge::language::Languages;

pub const ALL: &Languages = &Languages {
    all: &[&Python, &java::JAVA, &javascript::JAVASCRIPT, &c::C],
    of_specs: &Python,
    frameworks: &[&python::testing::PythonTests, &java::JUnit, &javascript::NodeTest],
};

/// `words` as they are for the student who wrote `file`.
pub fn words_for<'a>(file: Option<&str>, words: &'a Words) -> Cow<'a, Words> {
    let language = file.and_then(|file| ALL.of(&file.rsplit_once('.')?.1.to_lowercase()));
    match language.map(|it| it.wordings()) {
        None | Some([]) => Cow::Borrowed(words),
        Some(wordings) => Cow::Owned(words.reworded(wordings)),
    }
}

/// Whether a diagnosis only describes the failures, for want of a known mistake.
pub fn only_describes(diagnosis: &str) -> bool {
    resemblance::is_known(diagnosis)
        || console::only_describes(diagnosis)
        || ALL.all.iter().any(|it| it.explains(diagnosis))
}
