//! Checks that type each `NAME.in` of a folder to a console program, and expect its `NAME.out`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::dialogue::Reading;
use super::{Check, Keys};
use crate::base::{Error, Result};
use crate::spec::Exercise;
use crate::spec::contents::is_inside;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Io {
    /// Console: a folder in the exercise with `NAME.in` and `NAME.out` files, and `NAME.args`
    /// for command-line arguments. The folders
    /// `NAME.files` and `NAME.writes` in it hold what a case's program reads and must write.
    pub io: String,
    #[serde(skip)]
    pub reading: Reading,
}

/// The files of one case, by their paths in the exercise's folder.
#[derive(Clone, Debug)]
pub struct Pair {
    pub input: Option<String>,
    pub args: Option<String>,
    pub output: String,
    pub files: Vec<String>,
    pub writes: Vec<String>,
}

impl Pair {
    pub fn names(&self) -> Vec<String> {
        let both = self.input.iter().chain(&self.args).chain([&self.output]);
        both.chain(&self.files).chain(&self.writes).cloned().collect()
    }
}

impl Io {
    pub(super) fn read(keys: &mut Keys) -> Result<Self> {
        let Self { io, .. } = keys.take()?;
        let io = io.trim_start_matches("./").trim_end_matches('/');
        if io != "." && !is_inside(io) {
            let help = "name a folder beside the spec, such as \"cases\"";
            return keys.refuse("io", "this is not a folder in the exercise", help);
        }
        Ok(Self { io: if io == "." { "" } else { io }.to_owned(), reading: Reading::read(keys)? })
    }

    /// The cases by name. A file without its other half is an error, since its case would be lost.
    pub fn pairs(&self, exercise: &Exercise, check: &Check) -> Result<Vec<Pair>> {
        let folder = &exercise.folder;
        let mut halves: BTreeMap<String, [Option<String>; 3]> = BTreeMap::new();
        for file in folder.list(&self.io)? {
            let lower = file.to_lowercase();
            let (name, half) = match lower.rsplit_once('.') {
                Some((name, "in")) => (name, 0),
                Some((name, "out" | "ans")) => (name, 1),
                Some((name, "args")) => (name, 2),
                _ => continue,
            };
            let known = halves.entry(name.to_owned()).or_default();
            if let Some(other) = known[half].replace(file.clone()) {
                let error = Error::new(format!("{other} is for the same case")).help("keep one");
                return Err(error.in_file(folder.path(&file)));
            }
        }
        if halves.is_empty() {
            let cause = "there is no such folder, or it holds no `NAME.in` file";
            let help = "put each case in it as two files, such as 1.in and 1.out";
            return exercise.refuse(check, "io", cause, help);
        }
        let pair = |halves: [Option<String>; 3]| match halves {
            [input, Some(output), args] if input.is_some() || args.is_some() => {
                let named = input.as_ref().or(args.as_ref()).and_then(|file| file.rsplit_once('.'));
                let below = |end| folder.list(&format!("{}.{end}", named.unwrap_or_default().0));
                let (files, writes) = (below("files")?, below("writes")?);
                Ok(Pair { input, args, output, files, writes })
            }
            [input, output, args] => {
                let input = input.or(args);
                let end = if input.is_some() { "out" } else { "in" };
                Err(Error::new(format!("there is no .{end} file of the same name"))
                    .in_file(folder.path(&input.or(output).unwrap_or_default()))
                    .help("add it, though it may be empty"))
            }
        };
        halves.into_values().map(pair).collect()
    }
}
