//! Sample runs and calls, which tell a draft what the model solution is meant to be given.

use std::collections::BTreeMap;
use std::path::Path;

use crate::base::{Error, MIB, Result};
use crate::disk::files;

#[derive(Default)]
pub struct Samples {
    pub runs: Vec<Run>,
    /// As code, such as `convert("9 AM")`.
    pub calls: Vec<String>,
}

#[derive(Default)]
pub struct Run {
    args: Option<Vec<String>>,
    lines: Vec<String>,
}

impl Run {
    /// `text` has the lines to type with `\n` between them. A first line such as `$ 3 -v` holds
    /// the arguments.
    pub fn written(text: &str) -> Result<Self> {
        let text = text.replace("\\n", "\n");
        let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
        let has_args = lines.first().is_some_and(|line| line == "$" || line.starts_with("$ "));
        let args = has_args.then(|| arguments(&lines.remove(0)[1..])).transpose()?;
        Ok(Self { args, lines })
    }

    /// A run for each `NAME.in` or `NAME.args` in `folder`.
    pub fn in_folder(folder: &Path) -> Result<Vec<Self>> {
        let mut runs: BTreeMap<_, Self> = BTreeMap::new();
        for path in files::list(folder)? {
            let Some(end @ ("in" | "args")) = path.extension().and_then(|end| end.to_str()) else {
                continue;
            };
            let text = files::read_text(&path, MIB)?;
            let run = runs.entry(path.with_extension("")).or_default();
            match end {
                "in" => run.lines = text.lines().map(str::to_owned).collect(),
                _ => run.args = Some(arguments(&text).map_err(|error| error.in_file(&path))?),
            }
        }
        if runs.is_empty() {
            let help = "put the lines of each run in a file such as 1.in";
            return Err(Error::new("there is no sample run here").in_file(folder).help(help));
        }
        Ok(runs.into_values().collect())
    }

    fn as_case(&self) -> String {
        let list = |texts: &Vec<String>| toml::Value::from(texts.clone());
        match &self.args {
            Some(args) => format!("{{ args = {}, lines = {} }}", list(args), list(&self.lines)),
            None => list(&self.lines).to_string(),
        }
    }
}

/// The key of a check that has `runs` for its cases.
pub fn dialogues(runs: &[Run]) -> String {
    let cases: String = runs.iter().map(|run| format!("  {},\n", run.as_case())).collect();
    format!("dialogues = [\n{cases}]\n")
}

fn arguments(text: &str) -> Result<Vec<String>> {
    shlex::split(text).ok_or_else(|| {
        Error::new("a quotation mark in the arguments is not closed")
            .help("write them as in a shell, such as: -n \"two words\"")
    })
}
