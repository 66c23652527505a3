//! The code that an instructor writes in a spec or beside it, run away from any student.

pub mod referee;

use super::language::{Evaluated, ExampleCall, Host, SpecFault, SpecLanguage};
use super::{Context, stops};
use crate::base::value::listed;
use crate::base::words::{FALLBACK, Words};
use crate::base::{Error, Result, Value, plain, spelling};
use crate::judge::program::{Program, Runner, Stop};
use crate::spec::{Check, JUDGE, SOLUTION};

/// Inputs that a precondition is tried on at a time.
const CHUNK: usize = 20_000;

pub struct Instructor<'a> {
    pub context: &'a Context,
    pub check: &'a Check,
    pub runner: &'a mut dyn Runner,
}

impl Instructor<'_> {
    /// Whether each of `rows` meets the precondition `text`. Where that raises, it is an error
    /// if `is_strict`, and else not met.
    pub fn meets(&mut self, text: &str, rows: &[&[Value]], is_strict: bool) -> Result<Vec<bool>> {
        let (name, mut met) = (self.check.subject().unwrap_or_default(), Vec::new());
        let model = self.model(name, rows.first().map_or(0, |row| row.len()))?;
        for rows in rows.chunks(CHUNK) {
            let all =
                self.ask("where", |language, host| language.meets(host, &model, name, text, rows))?;
            for (row, is_met) in rows.iter().zip(all) {
                if let (Err(error), true) = (&is_met, is_strict) {
                    let call = plain::shorten(&listed(row), 200);
                    let error = Error::new(format!("this stops with {error} on {name}({call})"))
                        .help("rule that input out first, as in \"values and max(values) > 0\"");
                    return Err(self.blame("where", error));
                }
                met.push(is_met == Ok(true));
            }
        }
        Ok(met)
    }

    /// Source in the language of specs that has the parameters of the model's `name`.
    fn model(&self, name: &str, arguments: usize) -> Result<String> {
        let Context { exercise, languages, .. } = self.context;
        let Some(file) = exercise.solution().filter(|file| file != SOLUTION) else {
            return exercise.folder.text(SOLUTION);
        };
        let all = self.context.declarations(&file).into_iter();
        let own = all.filter(|declared| spelling::fits(name, &declared.name));
        let declared = own.min_by_key(|declared| declared.parameters.len() != arguments);
        let missing = || self.context.model_fault(self.check, &format!("does not define `{name}`"));
        Ok(languages.of_specs.stub(name, &declared.ok_or_else(missing)?))
    }

    /// The calls of each of `texts`, or what is wrong with that one.
    pub fn examples(&mut self, texts: &[&str]) -> Result<Vec<Result<Vec<ExampleCall>>>> {
        if texts.is_empty() {
            return Ok(Vec::new());
        }
        self.ask("examples", |language, host| language.examples(host, texts))
    }

    /// Up to `count` different cases from the instructor's function `name`, smallest first.
    pub fn generated(&mut self, name: &str, count: usize) -> Result<Vec<Vec<Value>>> {
        let mut rows =
            self.ask("generate", |language, host| language.generate(host, name, count))?;
        rows.sort_by_cached_key(|row| {
            (row.iter().map(Value::weight).sum::<usize>(), listed(row).len(), row.clone())
        });
        rows.dedup();
        if rows.is_empty() {
            return Err(self.blame("generate", Error::new(format!("`{name}` gives no case"))));
        }
        Ok(rows)
    }

    /// Points `error` at `key` of the check.
    pub fn blame(&self, key: &str, error: Error) -> Error {
        self.context.exercise.blame_check(self.check, key, error)
    }

    /// What goes wrong is blamed on its line of the instructor's file, or else on the check's `key`.
    pub fn ask<T>(
        &mut self,
        key: &str,
        question: impl FnOnce(&dyn SpecLanguage, Host) -> Evaluated<T>,
    ) -> Result<T> {
        let context = self.context;
        let files =
            &Program { helpers: beside(context, &[JUDGE, SOLUTION])?, ..Program::default() };
        let host = Host { runner: self.runner, files, seed: context.seed };
        question(context.languages.of_specs, host)?.map_err(|fault| match fault {
            SpecFault::Mistake(error) => self.blame(key, error),
            SpecFault::Stopped(stop) => {
                let error = Error::new(format!("this {}", in_english(&stop))).help(NOBODY);
                match stops::location(&stop, files) {
                    Some(place) => at_line(context, &place.file, place.line, error),
                    None => self.blame(key, error),
                }
            }
        })
    }
}

pub const NOBODY: &str = "this is the exercise's fault, so nobody was graded";
pub const MEND_ONE: &str =
    "this is the exercise's fault, so nobody was graded; mend one of the two";

pub fn in_english(stop: &Stop) -> String {
    Words::new(FALLBACK, &[]).map(|words| stops::describe(stop, &words)).unwrap_or_default()
}

/// Points `error` at a line of one of the exercise's files.
fn at_line(context: &Context, file: &str, line: usize, error: Error) -> Error {
    let folder = &context.exercise.folder;
    error.at_line(&folder.text(file).unwrap_or_default(), line).in_file(folder.path(file))
}

/// Those of `sources` that the exercise has, and the files that it provides.
fn beside(context: &Context, sources: &[&str]) -> Result<Vec<(String, Vec<u8>)>> {
    let folder = &context.exercise.folder;
    let read = |name: &&str| Ok((name.to_string(), folder.text(name)?.into_bytes()));
    let own: Result<Vec<_>> = sources.iter().filter(|name| folder.has(name)).map(read).collect();
    Ok([own?, context.provided()?].concat())
}
