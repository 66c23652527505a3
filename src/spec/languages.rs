//! How console programs in other languages are built and run.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Exercise, Spec};
use crate::base::{Error, Pattern, Result};

const PLACEHOLDERS: [&str; 4] = ["{file}", "{sources}", "{class}", "{memory}"];

/// Keeps a JVM small and quick to start.
const JVM: &str = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xms16m -Xlog:disable";

/// The command that compiles Java, with `more` at its end.
pub fn javac(more: &str) -> String {
    let own = JVM.replace(' ', " -J");
    format!(
        "javac -J{own} -J-Xmx512m -encoding UTF-8 -nowarn -proc:none -XDstringConcat=inline {more}"
    )
}

/// The command that runs Java, up to its class path. Without its intrinsics, a JVM reads only the
/// seeded clock.
pub fn java(options: &str) -> String {
    let clock = "-XX:+UnlockDiagnosticVMOptions -XX:DisableIntrinsic=_nanoTime,_currentTimeMillis";
    format!("java {JVM} -Xmx{{memory}}m {options} {clock} -cp")
}

/// The commands for one language, as lists of words. `{file}` is the main file, `{sources}` that
/// and its helpers, `{class}` Java's main class and `{memory}` the memory limit in MiB.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Language")]
pub struct Commands {
    /// Run once for each submission. When it fails, its output is the student's feedback.
    #[serde(default)]
    pub build: Vec<String>,
    /// Run for each game. Write `./main` for a program that `build` made.
    pub run: Vec<String>,
    /// Other installed programs that these commands start, such as a linker.
    #[serde(default)]
    pub tools: Vec<String>,
}

/// Each built-in language's extension, with the least program that builds and runs.
const BUILT_IN: [(&str, &str); 4] = [
    ("c", "int main(void) { return 0; }\n"),
    ("java", "public class Main { public static void main(String[] arguments) {} }\n"),
    ("js", "\n"),
    ("rs", "fn main() {}\n"),
];

impl Commands {
    /// The language of files that end in `extension`: the spec's own, or else a built-in one.
    pub fn of(own: &BTreeMap<String, Self>, extension: &str) -> Option<Self> {
        own.get(extension).cloned().or_else(|| Self::built_in(extension))
    }

    fn built_in(extension: &str) -> Option<Self> {
        let (javac, java) = (javac("-d . {sources}"), java("") + " . {class}");
        let (build, run, tools) = match extension {
            "c" => ("cc -std=gnu17 -w -o main {sources} -lm", "./main", ""),
            "java" => (&*javac, &*java, ""),
            "js" => ("node --check {file}", "node --max-old-space-size={memory} {file}", ""),
            "rs" => (
                "rustc --edition 2021 --crate-name main -Awarnings -Cstrip=symbols -o main {file}",
                "./main",
                "cc",
            ),
            _ => return None,
        };
        let words = |line: &str| line.split_whitespace().map(str::to_owned).collect();
        Some(Self { build: words(build), run: words(run), tools: words(tools) })
    }

    /// A right program that these commands must be able to build and run, if one is known. There
    /// is none for commands that expect files of their own, as `make` does.
    pub fn trial(&self, extension: &str) -> Option<&'static str> {
        let first = if self.build.is_empty() { &self.run } else { &self.build };
        let takes_any = first.iter().any(|word| word.contains("{file}") || word == "{sources}");
        let known = BUILT_IN.iter().find(|(known, _)| *known == extension);
        known.filter(|_| takes_any).map(|(_, program)| *program)
    }
}

/// The extensions of the programs that a console exercise takes, besides `py`.
pub(super) fn extensions(spec: &Spec) -> Vec<String> {
    let built_in = BUILT_IN.iter().map(|it| it.0).filter(|end| !spec.languages.contains_key(*end));
    built_in.map(str::to_owned).chain(spec.languages.keys().cloned()).collect()
}

pub(super) fn validate(exercise: &Exercise, extension: &str, own: &Commands) -> Result<()> {
    let blame = |key, error| Err(exercise.blame(&format!("languages.{extension}.{key}"), error));
    let refuse = |key, cause: &str, help: &str| blame(key, Error::new(cause).help(help));
    if !exercise.defines().is_empty() {
        let help = "remove this table, or the checks with `call` or `class`";
        return refuse("", "only console programs can be in other languages", help);
    } else if extension == "py" {
        return refuse("", "Python has no commands to set", "choose one with `--python`");
    } else if extension.is_empty() || !extension.chars().all(char::is_alphanumeric) {
        let help = "write it without a dot, as in [languages.cpp]";
        return refuse("", &format!("`{extension}` is not a file extension"), help);
    } else if own.run.is_empty() {
        return refuse("run", "there is no command", "write run = [\"./main\"]");
    }
    for (key, words) in [("build", &own.build), ("run", &own.run)] {
        if words.first().is_some_and(|name| name.contains(' ') && !name.starts_with('/')) {
            let help = "give each word its own quotes, as in [\"cc\", \"{file}\"]";
            return refuse(key, "this is a whole command in one word", help);
        } else if let Some(unknown) = words.iter().find_map(|word| unknown_placeholder(word)) {
            let error = Error::new(format!("there is no placeholder `{unknown}`"));
            return blame(key, error.suggest(unknown, &PLACEHOLDERS));
        } else if words.iter().any(|word| word.contains("{sources}") && word != "{sources}") {
            let help = "make it a word of its own, or use `{file}`";
            return refuse(key, "`{sources}` stands for several words", help);
        }
    }
    Ok(())
}

fn unknown_placeholder(word: &str) -> Option<&str> {
    static BRACED: Pattern = Pattern::new(r"\$?\{[a-z]+\}");
    let mut all = BRACED.find_iter(word).map(|found| found.as_str());
    all.find(|braced| !braced.starts_with('$') && !PLACEHOLDERS.contains(braced))
}
