//! The cases of an `io` folder, which brings its own answers.

use super::case::Case;
use super::lines::PROMPT_ENDS;
use crate::base::{Error, Pattern, Result};
use crate::judge::context::Context;
use crate::judge::program::console::OUTPUT_LIMIT;
use crate::spec::Check;
use crate::spec::check::Io;

/// The cases, shortest first, and the prompts that have been cut from the start of their output.
pub fn cases(context: &Context, check: &Check, keys: &Io) -> Result<(Vec<Case>, String)> {
    let folder = &context.exercise.folder;
    let read = |paths: &[String]| -> Result<Vec<(String, String)>> {
        let name = |path: &String| path.rsplit('/').next().unwrap_or(path).to_owned();
        paths.iter().map(|path| Ok((name(path), folder.text(path)?))).collect()
    };
    let arguments = |path: &String| {
        shlex::split(&folder.text(path)?).ok_or_else(|| {
            let error = Error::new("a quotation mark is not closed").in_file(folder.path(path));
            error.help("write the arguments as in a shell, such as: -n \"two words\"")
        })
    };
    let mut cases = Vec::new();
    for pair in keys.pairs(&context.exercise, check)? {
        let output = folder.text(&pair.output)?;
        if output.len() > OUTPUT_LIMIT {
            let error = Error::new("this is more than the 1 MiB that a program may print at once");
            return Err(error.in_file(folder.path(&pair.output)).help("use a smaller case"));
        }
        let typed = pair.input.as_ref().map(|path| folder.text(path)).transpose()?;
        cases.push(Case {
            args: pair.args.as_ref().map(arguments).transpose()?.unwrap_or_default(),
            typed: typed.unwrap_or_default().lines().map(str::to_owned).collect(),
            said: vec![output],
            files: read(&pair.files)?,
            writes: read(&pair.writes)?,
            source: pair.input.or(pair.args),
            ..Case::default()
        });
    }
    cases.sort_by_cached_key(|case| (case.typed.len(), case.input_size()));
    let prompt = shared_prompt(&cases).to_owned();
    for case in cases.iter_mut().filter(|_| !prompt.is_empty()) {
        let rest = &case.said[0][prompt.len()..];
        case.said[0] = rest.strip_prefix(' ').unwrap_or(rest).to_owned();
    }
    Ok((cases, prompt))
}

/// What all the .out files start with, up to the last sign that ends a prompt. It may as well be a
/// label, so a program is free to print it or not.
fn shared_prompt(cases: &[Case]) -> &str {
    static BEFORE_ANSWER: Pattern = Pattern::new(r"[:?>：？]\s*[$-]?[0-9]");
    if cases.iter().all(|case| case.typed.is_empty()) {
        return "";
    }
    let mut shared = cases[0].said[0].as_str();
    for case in cases {
        let same = shared.chars().zip(case.said[0].chars()).take_while(|(a, b)| a == b);
        shared = &shared[..same.map(|(letter, _)| letter.len_utf8()).sum()];
    }
    if cases.iter().all(|case| case.said == cases[0].said) {
        let line = shared.trim_start_matches('\n').lines().next().unwrap_or_default();
        shared = &shared[..shared.find(line).unwrap_or(0) + line.len()];
    }
    shared = &shared[..BEFORE_ANSWER.find(shared).map_or(shared.len(), |found| found.end())];
    let end = shared.rmatch_indices(PROMPT_ENDS).next().map_or(0, |(at, end)| at + end.len());
    Some(&shared[..end]).filter(|prompt| prompt.contains(char::is_alphabetic)).unwrap_or_default()
}
