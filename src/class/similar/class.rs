//! The programs to compare, and the code that everyone was given.

use itertools::Itertools;

use super::grams::{Gram, StarterCode};
use super::tokens::{self, Token};
use crate::base::Result;
use crate::base::words::Words;
use crate::class::Threads;
use crate::class::intake::{Refusal, Submission, source_in_use};
use crate::judge::program::Program;
use crate::judge::results::Source;
use crate::languages::lexer::Syntax;
use crate::report::parts;
use crate::spec::{Exercise, Wanted};

/// One student's answer.
pub struct Work {
    pub submission: Submission,
    /// For work of an earlier year, the name of its class.
    pub previous: Option<String>,
    pub file: String,
    pub source: Source,
    syntax: Syntax,
}

pub struct Class {
    pub exercise: Exercise,
    pub wanted: Wanted,
    pub words: Words,
    /// This year's first.
    pub works: Vec<Work>,
    pub left_out: Vec<LeftOut>,
    given: StarterCode,
}

/// A student who has no program to compare.
#[derive(serde::Serialize)]
pub struct LeftOut {
    pub name: String,
    pub reason: String,
}

/// A program in the form in which it is compared.
pub struct Tokenized {
    pub tokens: Vec<Token>,
    pub grams: Vec<Gram>,
    /// How many tokens are not given.
    pub length: usize,
}

impl Class {
    pub fn new(exercise: Exercise, words: Words) -> Result<Self> {
        let starters = exercise.extensions().into_iter().map(|end| format!("starter.{end}"));
        let files = starters.chain(exercise.spec.provides.iter().cloned());
        let read = |file: String| Ok(Program::single(&file, exercise.folder.text(&file)?));
        let programs = files.filter(|file| exercise.folder.has(file)).map(read);
        let programs = programs.collect::<Result<Vec<_>>>()?;
        let (works, left_out, given) = Default::default();
        let mut class = Self { wanted: exercise.wanted(), exercise, words, works, left_out, given };
        programs.iter().for_each(|program| class.ignore(program));
        Ok(class)
    }

    /// Lets code that everyone was given count for nothing.
    pub fn ignore(&mut self, program: &Program) {
        let (source, syntax) = (source_in_use(program), Syntax::of(&program.extension));
        self.given.add(&units(&source, syntax));
    }

    /// Reads a `class`. That of this year must be added first.
    pub fn add(&mut self, class: &[Submission], previous: Option<&str>, threads: &impl Threads) {
        let open = |submission: &Submission| {
            let left_out =
                |why: Refusal| LeftOut { name: submission.name.clone(), reason: why.message };
            let program = submission.answer(&self.wanted, &self.words).map_err(left_out)?;
            let mut source = source_in_use(&program);
            source.helpers.retain(|name, _| !self.exercise.spec.provides.contains(name));
            let (syntax, previous) = (Syntax::of(&program.extension), previous.map(Into::into));
            Ok(Work {
                submission: submission.clone(),
                previous,
                file: program.file,
                source,
                syntax,
            })
        };
        let (works, left_out): (Vec<_>, Vec<_>) =
            threads.map(class, open).into_iter().partition_result();
        self.works.extend(works);
        self.left_out.extend(left_out);
    }

    pub fn tokenize(&self, work: &Work) -> Tokenized {
        let units = units(&work.source, work.syntax);
        let (grams, length) = self.given.grams(&units);
        Tokenized { tokens: units.concat(), grams, length }
    }
}

fn units(source: &Source, syntax: Syntax) -> Vec<Vec<Token>> {
    tokens::of(parts::of("", source).iter().map(|part| part.text), syntax)
}
