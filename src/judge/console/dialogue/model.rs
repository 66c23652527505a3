//! The cases of a dialogue, with what the model solution does in each.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::case::{Case, Ending};
use super::refusals::{self, Rerun};
use super::typing::{Shape, words};
use super::{chance, conversation, shown};
use crate::base::{Error, Result, Value, plain};
use crate::judge::console::launch::Launcher;
use crate::judge::console::talk::{Talk, last_line};
use crate::judge::context::Context;
use crate::judge::inputs::Space;
use crate::judge::instructor::Instructor;
use crate::judge::language::{Host, Variation};
use crate::judge::part::again;
use crate::judge::program::console::{SPREAD, State};
use crate::judge::program::{ErrorKind, Program, Runner, Stop};
use crate::judge::stops;
use crate::spec::check::{Dialogue, Listed};
use crate::spec::{Check, Compare, Literal, SOLUTION};

const SAMPLES: usize = 100;
/// The cases of a check that are run with a whole spread of seeds, where chance plays a part.
const MOST_SPREAD: usize = 10;
/// The name of the value that holds a case's command-line arguments.
const ARGS: &str = "args";

type Row = Vec<Value>;
/// A case with the model's answers, or the dialogue in which the model was stopped.
type Answered = Result<Case, Talk>;

/// The model solution, and how a row of values becomes a case.
pub struct Model {
    pub program: Program,
    /// The inputs of the files, then those of the arguments, and then those of the lines.
    pub space: Space,
    shape: Shape,
    files: Vec<String>,
    args: usize,
    writes: Vec<String>,
    /// Prompts never count, so each of these is taken for the one whose question it repeats.
    second_prompts: BTreeMap<String, String>,
}

impl Model {
    /// The model of `check`, and its cases.
    pub fn with_cases(instructor: Instructor, keys: &Dialogue) -> Result<(Self, Vec<Case>)> {
        let Instructor { context, check, runner } = instructor;
        let Some(program) = built_model(Instructor { context, check, runner })? else {
            let cause = "this check takes its answers from a model, and there is none";
            let help = format!("add {SOLUTION} or, say, solution.c; or give the answers with `io`");
            return context.exercise.refuse(check, "id", cause, &help);
        };
        let inputs = keys.files.values().chain(&keys.args).chain(keys.dialogue.iter().flatten());
        let space =
            Space { inputs: inputs.cloned().collect(), board: context.exercise.spec.board.clone() };
        let samples = keys.samples.unwrap_or(SAMPLES);
        let mut listed: Vec<Row> = keys.dialogues.iter().map(listed_row).collect();
        if let Some(name) = &keys.generate {
            listed.extend(Instructor { context, check, runner }.generated(name, samples)?);
        }
        let rows = rows(keys, &listed, space.cases(samples, samples, context.seed));
        let (files, writes) = (keys.files.keys().cloned().collect(), keys.writes.clone());
        let shape = Shape::of(rows.iter().map(|(values, _)| values));
        let (args, second_prompts) = (keys.args.len(), BTreeMap::new());
        let mut model = Self { program, space, shape, files, args, writes, second_prompts };
        let (mut cases, mut spread) = (Vec::new(), 0);
        for (values, is_declared) in rows.into_iter().filter(|_| keys.player.is_none()) {
            let question = model.question(&values);
            let fault = |what: &str| fault(context, check, &question, what);
            let mut run = |run: u64| {
                let case = Case { seed: Some(chance::seed(context.seed, run)), ..question.clone() };
                let asked = model.ask(context, runner, &case)?;
                asked.map_err(|talk| fault(&stopped(context, &model.program, &talk)))
            };
            let (first, last) = (run(0)?, run(SPREAD - 1)?);
            let values = is_declared.then_some(values);
            if first.outcome() == last.outcome() {
                cases.push(Case { values, seed: None, ..first });
            } else if first.outcome() != run(0)?.outcome() {
                let what = "prints something else each time, even with the same seed and clock,";
                return Err(fault(what));
            } else if check.accept().is_some() {
                // The model's conversation is only one of many, so its answer is just an example.
                let said = vec![first.answers().iter().map(|line| line.text).join("\n")];
                cases.push(Case { said, ending: Ending::Unchecked, ..question.clone() });
            } else {
                spread += 1;
                let between = (1..SPREAD - 1).filter(|_| spread <= MOST_SPREAD);
                cases.extend([first, last]);
                cases.extend(between.map(run).collect::<Result<Vec<_>>>()?);
            }
        }
        let rerun = model.rerun(context, runner);
        model.second_prompts = refusals::second_prompts(&Vec::from_iter(&cases), rerun)?;
        cases.iter_mut().for_each(|case| model.use_first_prompts(&mut case.said));
        model.refuse_set_order(Instructor { context, check, runner }, &cases)?;
        Ok((model, cases))
    }

    pub fn rerun(&self, context: &Context, runner: &mut dyn Runner) -> impl Rerun {
        move |case: &Case, typed| {
            Ok(self.ask(context, runner, &Case { typed, ..case.clone() })?.ok())
        }
    }

    fn use_first_prompts(&self, said: &mut [String]) {
        for text in said {
            if let Some((second, first)) = self.second_prompts.get_key_value(last_line(text)) {
                let at = text.rfind(second).unwrap_or_default();
                text.replace_range(at..at + second.len(), first);
            }
        }
    }

    /// Fails if an answer that is compared depends on the order of a set.
    fn refuse_set_order(&self, instructor: Instructor, cases: &[Case]) -> Result<()> {
        let Instructor { context, check, runner } = instructor;
        let language =
            context.languages.of(&self.program.extension).filter(|_| check.accept().is_none());
        let variants =
            language.map(|it| it.variants(Host::new(runner, &self.program), false)).transpose()?;
        let is_unordered = check.reading().and_then(|it| it.compare) == Some(Compare::Unordered);
        let compared = |case: &Case| {
            let mut lines = Vec::from_iter(case.answers().iter().map(|line| line.text.to_owned()));
            if is_unordered {
                lines.sort();
            }
            (lines, case.writes.clone())
        };
        let reordered = variants.into_iter().flatten().filter(|it| it.0 == Variation::SetOrder);
        for (_, variant) in reordered {
            for case in cases.iter().filter(|case| case.seed.is_none() && case.has_turns()) {
                let other = self.run(Launcher::new(context, runner, &variant), case)?;
                if other.is_ok_and(|other| compared(&other) != compared(case)) {
                    let what = "answers by the order of a set, which is chance,";
                    let help = "sort the set if the task fixes the order; if it does not, add \
                        compare = \"unordered\" for lines in any order, or use `accept`";
                    return Err(fault(context, check, case, what).help(help));
                }
            }
        }
        Ok(())
    }

    /// A case with no answers yet.
    pub fn question(&self, values: &[Value]) -> Case {
        let mut case = Case::default();
        for (place, value) in values.iter().enumerate() {
            // A generated dict names its values, and a name with a dot is a file's.
            let name = value.keyword().or(self.files.get(place).map(String::as_str));
            let value = value.unnamed();
            let lines = self.shape.lines(place, value);
            let is_declared_argument =
                (self.files.len()..self.files.len() + self.args).contains(&place);
            match name {
                Some(ARGS) => case.args = words(value),
                None if is_declared_argument => case.args.extend(words(value)),
                Some(name) if name.contains('.') || self.files.iter().any(|file| file == name) => {
                    let text = match value {
                        Value::Str(text) => text.clone(),
                        _ => lines.iter().map(|line| format!("{line}\n")).collect(),
                    };
                    let name = name.trim_start_matches("./");
                    case.files.retain(|(other, _)| other != name);
                    case.files.push((name.to_owned(), text));
                }
                _ => case.typed.extend(lines),
            }
        }
        case
    }

    /// Runs the model solution itself, and tries again where the machine fails.
    fn ask(&self, context: &Context, runner: &mut dyn Runner, case: &Case) -> Result<Answered> {
        again(|| self.run(Launcher::new(context, runner, &self.program), case))
    }

    /// `launcher` has the model solution, or a variant of it.
    pub fn run(&self, mut launcher: Launcher, case: &Case) -> Result<Answered> {
        let mut live = conversation::start(&mut launcher, case, &case.typed)?;
        let mut said = conversation::with_question(&live.talk);
        let ending = match live.talk.state {
            State::Stopped(_) => return Ok(Err(live.talk)),
            State::Ended(status) => Ending::Exits(status),
            State::Waiting => {
                let turn = live.end()?;
                match turn.state {
                    State::Ended(status) => {
                        said[live.talk.said.len()] = turn.output;
                        Ending::ReadsToEnd(status)
                    }
                    // It has read all its input in silence, and then meets an error of its own.
                    State::Stopped(stop) if said.concat().is_empty() && is_own_error(&stop) => {
                        return Ok(Err(Talk { state: State::Stopped(stop), ..live.talk }));
                    }
                    _ => Ending::AsksAgain,
                }
            }
        };
        self.use_first_prompts(&mut said);
        let mut writes = Vec::new();
        for name in &self.writes {
            let text = live.file(name)?.unwrap_or_default();
            writes.extend((!ending.is_failure() || !text.is_empty()).then(|| (name.clone(), text)));
        }
        let unread = case.typed[live.talk.typed.len()..].to_vec();
        Ok(Ok(Case { typed: live.talk.typed, unread, said, ending, writes, ..case.clone() }))
    }
}

/// Whether `stop` is more than a read that found no line.
fn is_own_error(stop: &Stop) -> bool {
    matches!(stop, Stop::Raised(raised) if raised.meaning != ErrorKind::EndOfInput)
}

/// A listed case as a row of values, with names as a generator gives them.
fn listed_row(listed: &Listed) -> Vec<Value> {
    let mut row = Literal::values(&listed.lines);
    row.extend(listed.args.iter().map(|it| Value::named(ARGS, Value::List(Literal::values(it)))));
    let file = |(name, text): (_, &Literal)| Value::named(&format!("./{name}"), text.0.clone());
    row.extend(listed.files.iter().map(file));
    row
}

/// Each row with whether it is declared. Listed lines take their files and arguments from the
/// declared rows.
fn rows(keys: &Dialogue, listed: &[Row], declared: Vec<Row>) -> Vec<(Row, bool)> {
    let is_listed_only = keys.dialogue.is_none() && !listed.is_empty();
    let count = listed.len().max(if is_listed_only { declared.len() } else { 0 });
    let listed = listed.iter().cycle().zip(declared.iter().cycle()).take(count);
    let shared = keys.files.len() + keys.args.len();
    let listed = listed.map(|(lines, row)| [&row[..shared], &lines[..]].concat());
    let mut rows: Vec<_> = listed.map(|values| (values, false)).collect();
    rows.extend(declared.into_iter().filter(|_| !is_listed_only).map(|values| (values, true)));
    rows
}

/// The model solution, if there is one, ready to be played.
pub fn built_model(Instructor { context, check, runner }: Instructor) -> Result<Option<Program>> {
    let Some(file) = context.exercise.solution() else { return Ok(None) };
    let program = context.program(&file)?;
    if let Some(error) = again(|| runner.build(&program))? {
        return Err(context.model_fault(check, &format!("does not build:\n{}", error.message)));
    }
    Ok(Some(program))
}

/// Blames the model for `what` it does in `case`.
pub fn fault(context: &Context, check: &Check, case: &Case, what: &str) -> Error {
    let mut given = format!("{:?}", case.typed);
    given.extend((!case.args.is_empty()).then(|| format!(" and the arguments {:?}", case.args)));
    given.extend(case.files.iter().map(|(name, text)| format!(" and {name} {text:?}")));
    context.model_fault(check, &format!("{what} when it is given {}", plain::shorten(&given, 200)))
}

/// What stopped the model, with the limit that it met.
fn stopped(context: &Context, program: &Program, talk: &Talk) -> String {
    let Some(stop) = talk.stop() else { return String::new() };
    let limits = context.exercise.spec.limits;
    let mut what = shown::stop(talk, &context.words).unwrap_or_default();
    what.extend(stops::location(stop, program).map(|place| format!(" on line {}", place.line)));
    match stop {
        Stop::Timeout(_) => format!("{what} (`limits.seconds` is {})", limits.seconds),
        Stop::OutOfMemory(_) => format!("{what} (`limits.memory` is {} MiB)", limits.memory),
        _ => what,
    }
}
