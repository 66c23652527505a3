//! The questions that hints and `check --strength` ask of the tools in `inside/hints/`.

use std::time::Duration;

use ruff_python_stdlib::sys::is_known_standard_library;
use serde::de::DeserializeOwned;

use super::protocol::modules;
use super::tool::{self, Tool};
use super::{cases, outline};
use crate::base::Value;
use crate::judge::calls::script::Script;
use crate::judge::hints::edit::{Edit, Splice};
use crate::judge::language::{EditQuery, Editor, Host, SiftQuery, Sifted};
use crate::judge::program::calls::Step;
use crate::judge::program::{Program, Runner};

const EDITS: Tool = Tool(&modules!(
    "hints/source" "hints/scope" "hints/blocks" "hints/borrowed" "hints/expressions" "hints/names"
    "hints/statements" "hints/edits"
));
const SEARCH: Tool = Tool(&modules!(
    "tracer" "hints/source" "hints/bench" "hints/cases" "hints/trace" "hints/trials"
    "hints/suspects" "hints/search"
));
const TRACE: Tool =
    Tool(&modules!("tracer" "hints/source" "hints/bench" "hints/cases" "hints/trace"));
const MUTANTS: Tool = Tool(&modules!("hints/source" "hints/mutants"));

/// Work is counted in lines. This CPU time only ends what hangs outside any line.
const BACKSTOP: Duration = Duration::from_secs(8);

const MOST_RUNS: usize = 2400;
/// Modules that are built in or already loaded.
const QUICK_IMPORTS: [&str; 8] =
    ["collections", "copy", "functools", "math", "os", "random", "sys", "time"];
const OLDEST_PYTHON: u8 = 9;

pub struct PythonEditor;

/// Has `runner` load the tools for hints, and do nothing with them.
#[cfg(target_family = "wasm")]
pub fn load_tools(runner: &mut dyn Runner) {
    for tool in [EDITS, SEARCH] {
        let _: Option<()> = ask(&tool, Host::new(runner, &Program::default()), "", Vec::new());
    }
}

impl Editor for PythonEditor {
    fn keywords(&self) -> &'static str {
        "and break continue elif else if import in is lambda not or return while key reverse \
         False None True"
    }

    fn edits(&self, runner: &mut dyn Runner, query: &EditQuery) -> Option<Vec<Edit>> {
        let arguments = vec![
            (*query.program.source).into(),
            query.model.into(),
            query.subject.into(),
            query.others.iter().copied().collect(),
            query.forbidden.iter().copied().collect(),
            Value::List(query.answers.clone()),
        ];
        ask(&EDITS, Host::new(runner, &Program::default()), "edits", arguments)
    }

    /// Each run imports anew, which for a library can take a second.
    fn runs(&self, program: &Program) -> usize {
        let is_helper = |name: &str| program.helpers.iter().any(|(path, _)| path.starts_with(name));
        let is_first_part = |name: &str| {
            ["import", "from"].iter().any(|word| program.source.contains(&format!("{word} {name}")))
        };
        let runs = |name: &String| match name.as_str() {
            name if QUICK_IMPORTS.contains(&name) => MOST_RUNS,
            name if is_known_standard_library(OLDEST_PYTHON, name) => MOST_RUNS / 8,
            name if is_helper(name) || !is_first_part(name) => MOST_RUNS,
            _ => 0,
        };
        outline::of(&program.source).imports.iter().map(runs).min().unwrap_or(MOST_RUNS)
    }

    fn sifts(&self) -> bool {
        true
    }

    fn sift(&self, runner: &mut dyn Runner, query: &SiftQuery) -> Option<Sifted> {
        let written = |scripts: &[Script]| {
            let light = scripts.iter().filter(|script| script.is_light());
            light.map(|script| cases::case(script, query.own_lists)).collect()
        };
        let arguments = vec![
            (*query.program.source).into(),
            query.subject.into(),
            query.applied.iter().flat_map(|edit| &edit.splices).map(splice).collect(),
            query.edits.iter().map(edit).collect(),
            query.refuted.iter().map(|chosen| Value::from_iter(chosen.clone())).collect(),
            Value::Tuple(vec![written(&query.failing), written(&query.sample)]),
            query.judge.into(),
            query.work.into(),
        ];
        ask(&SEARCH, Host::new(runner, query.program), "search", arguments)
    }

    fn trace(
        &self,
        host: Host,
        subject: &str,
        steps: &[Step],
    ) -> Option<Vec<(usize, Vec<String>)>> {
        let arguments = vec![(*host.files.source).into(), subject.into(), cases::steps(steps)];
        ask(&TRACE, host, "trace", arguments)
    }

    fn trace_dialogue(
        &self,
        host: Host,
        args: &[String],
        typed: &[&str],
    ) -> Option<Vec<(usize, Vec<String>)>> {
        let args = [&host.files.file].into_iter().chain(args).map(String::as_str).collect();
        let arguments = vec![(*host.files.source).into(), args, typed.iter().copied().collect()];
        ask(&TRACE, host, "trace_dialogue", arguments)
    }

    fn mutants(&self, runner: &mut dyn Runner, program: &Program) -> Option<Vec<(String, Splice)>> {
        ask(
            &MUTANTS,
            Host::new(runner, &Program::default()),
            "mutants",
            vec![(*program.source).into()],
        )
    }
}

fn ask<T: DeserializeOwned>(
    tool: &Tool,
    host: Host,
    function: &str,
    arguments: Vec<Value>,
) -> Option<T> {
    tool::read(&tool.ask_within(BACKSTOP, host, function, arguments).ok()?.ok()?)
}

fn edit(Edit { kind, line, size, splices }: &Edit) -> Value {
    let splices = splices.iter().map(splice).collect();
    Value::Tuple(vec![kind.as_str().into(), (*line).into(), (*size).into(), splices])
}

fn splice(Splice { start, end, text }: &Splice) -> Value {
    Value::Tuple(vec![(*start).into(), (*end).into(), text.as_str().into()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_whose_imports_are_slow_gets_fewer_runs() {
        let runs = |source| PythonEditor.runs(&Program::single("a.py", source));
        assert_eq!(
            ["import os.path", "import csv", "from inflect import engine"].map(runs),
            [2400, 300, 0]
        );
    }
}
