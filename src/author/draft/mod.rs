//! An exercise drafted from a model solution's source, and from samples of its use.

mod samples;

use std::path::Path;
use std::sync::Arc;

pub use self::samples::{Run, Samples};
use crate::base::words::{FALLBACK, Words};
use crate::base::{Error, MIB, Result};
use crate::class::grading;
use crate::disk::files;
use crate::games;
use crate::judge::instructor;
use crate::judge::language::Host;
use crate::judge::program::{Program, Stop};
use crate::languages;
use crate::languages::python::tool::{self, Tool};
use crate::machine::{Grader, Machine, Python};
use crate::spec::{Exercise, Memory, SOLUTION, SPEC};

const ADVICE: &str = "Read the inputs: they should be just what your task allows.\n";
const NARROWING: &str =
    "# `sorted = true`, `distinct = true` and `where = \"k <= len(values)\"` narrow them.\n";
const RUNS: &str = r"give sample runs with different answers, as in --run '3/4' --run 'cat\n1/2'";

pub struct Draft {
    /// By name in the exercise's folder.
    pub files: [(String, String); 4],
    /// The checks that had to be left out, each with the reason.
    pub warnings: Vec<String>,
}

struct Trial<'a> {
    /// The top of the spec.
    head: String,
    /// The name and the text of the model solution's file.
    solution: &'a str,
    model: &'a str,
    python: &'a Python,
}

/// What a model solution's source suggests: the checks, the starter and the task. A check has an
/// id, a title and some ways to write its other keys, of which the first sound one is taken.
type Proposal = (Vec<(String, String, Vec<String>)>, String, String);

/// `name` is that of the exercise's folder.
pub fn from_model(path: &Path, name: &str, samples: &Samples, python: &Python) -> Result<Draft> {
    let end = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let (solution, model) = (format!("solution.{end}"), files::read_text(path, MIB)?);
    let language = languages::ALL.of(&end).filter(|_| solution != SOLUTION);
    let declared = language.map(|it| it.declarations(&model)).unwrap_or_default();
    let has_calls = samples.runs.is_empty() || !samples.calls.is_empty();
    if solution != SOLUTION && has_calls && declared.iter().all(|it| it.is_private) {
        let error = Error::new("this has no function to call, so a spec needs sample runs");
        return Err(error.in_file(path).help(RUNS));
    }
    let own = path.file_name().map(|file| file.to_string_lossy()).filter(|file| *file != solution);
    let file = own.map_or_else(|| format!("{}.{end}", name.replace(['-', ' '], "_")), Into::into);
    let title = name.replace(['-', '_'], " ");
    let head = format!("format = 1\ntitle = {}\nfile = {}\n", quoted(&title), quoted(&file));
    let trial = Trial { head, solution: &solution, model: &model, python };
    let outline = languages::ALL.of_specs.outline(&declared, model.contains("throw"));
    let proposal = |source| trial.proposal(source, samples).map_err(|error| error.in_file(path));
    let (mut proposals, mut starter, mut task) = match solution == SOLUTION {
        true => proposal(&model)?,
        false if has_calls => proposal(&outline)?,
        false => (Vec::new(), "// Write your program here.\n".to_owned(), String::new()),
    };
    if !samples.runs.is_empty() {
        let ways = vec![samples::dialogues(&samples.runs)];
        proposals.push(("runs".to_owned(), "The sample runs".to_owned(), ways));
    }
    let (mut checks, mut warnings) = (String::new(), Vec::new());
    for (id, title, ways) in proposals {
        let start = format!("\n[[check]]\nid = {}\ntitle = {}\n", quoted(&id), quoted(&title));
        match trial.first_sound(&start, &ways) {
            Ok(check) => checks += &check,
            Err(error) => warnings.push(format!("the check `{id}` is left out: {}", error.cause())),
        }
    }
    if checks.is_empty() {
        if warnings.is_empty() {
            warnings.push("it has no function to call, and does not show what it reads".to_owned());
        }
        let cause = ["no check could be drafted from this".to_owned()].into_iter().chain(warnings);
        let help = format!("{RUNS}; or sample calls, as in --call 'area(2, 3)'");
        return Err(Error::new(cause.collect::<Vec<_>>().join("\n  ")).in_file(path).help(help));
    }
    if let Some(language) = language.filter(|_| has_calls) {
        let grader = trial.grader(&checks)?;
        let signatures = grader.signatures().cloned().unwrap_or_default();
        starter = language.write_starter(&file, &signatures).unwrap_or_default();
        let headers = signatures.0.iter().filter_map(|it| language.write_header(it));
        task = headers.map(|header| format!("## `{header}`\n\n")).collect();
    }
    let advice = if checks.contains("\ninputs = ") { NARROWING } else { "" };
    let spec = format!("# Drafted from {solution}. {ADVICE}{advice}{}{checks}", trial.head);
    let files = [
        (SPEC.to_owned(), spec),
        (format!("starter.{end}"), starter),
        ("task.en.md".to_owned(), format!("# {title}\n\nHand in `{file}`.\n\n{task}\n")),
        (solution, model),
    ];
    Ok(Draft { files, warnings })
}

impl Trial<'_> {
    fn proposal(&self, source: &str, samples: &Samples) -> Result<Proposal> {
        let drafter =
            Tool(&[("_inputs", include_str!("_inputs.py")), ("draft", include_str!("draft.py"))]);
        let any = self.exercise("[[check]]\nid = 'any'\nforbid = ['eval']")?;
        let mut runner = Machine::new(self.python, &any)?;
        let host = Host { runner: &mut runner, files: &Program::default(), seed: 0 };
        let calls = samples.calls.iter().map(String::as_str).collect();
        let given = vec![source.into(), calls, samples.runs.len().into()];
        let answer = drafter.ask(host, "draft", given)?.map_err(|stop| {
            let error = Error::new(format!("reading this {}", instructor::in_english(&stop)));
            match stop {
                Stop::Raised(raised) if raised.is("SyntaxError") => {
                    error.at_line(self.model, raised.place.map_or(1, |place| place.line))
                }
                Stop::Raised(raised) if raised.is("LookupError") => Error::new(raised.message)
                    .help("write a sample call as code, as in --call 'area(2, 3)'"),
                _ => error,
            }
        })?;
        tool::read(&answer).ok_or_else(|| Error::new("this file is too large to draft a spec from"))
    }

    /// The first of `ways` to go on after `start` that the model can answer, or why the first fails.
    fn first_sound(&self, start: &str, ways: &[String]) -> Result<String> {
        let mut first = None;
        for keys in ways {
            let check = format!("{start}{keys}");
            match self.is_doubted(&check) {
                Ok(false) if keys.starts_with("dialogue") => return Ok(check),
                Ok(true) if keys.starts_with("dialogue") => {
                    let cause =
                        "it has only one case, so a program that always prints the same passes";
                    first = first.or(Some(Error::new(cause)));
                }
                Ok(true) => return Ok(check + "mutation = \"ignored\"\n"),
                Ok(false) => {
                    let strict = format!("{check}mutation = \"forbidden\"\n");
                    let is_kept = self.is_doubted(&strict) == Ok(false);
                    return Ok(if is_kept { strict } else { check + "mutation = \"as-model\"\n" });
                }
                Err(error) => first = first.or(Some(error)),
            }
        }
        Err(first.unwrap_or_else(|| Error::new("no input makes values of its parameters' types")))
    }

    fn is_doubted(&self, check: &str) -> Result<bool> {
        Ok(!self.grader(check)?.warnings().is_empty())
    }

    fn grader(&self, check: &str) -> Result<Grader> {
        let context = grading::context(self.exercise(check)?, Words::new(FALLBACK, &[])?, 0);
        Grader::new(context, self.python)
    }

    fn exercise(&self, check: &str) -> Result<Exercise> {
        let files =
            [(SPEC, format!("{}{check}", self.head)), (self.solution, self.model.to_owned())];
        let files = files.map(|(name, text)| (name.to_owned(), text.into_bytes().into())).into();
        games::open(Arc::new(Memory { name: String::new(), files }))
    }
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}
