//! Checks that call a program's functions and methods.

pub mod caller;
mod causes;
mod common;
mod excuses;
pub mod expect;
mod explanation;
mod foreign;
mod likeness;
mod loading;
pub mod oracle;
mod picture;
pub mod resemblance;
pub mod script;
mod share;
mod show;
mod smallest;
mod suite;
pub mod topic;
mod verdicts;

use std::collections::BTreeMap;
use std::sync::OnceLock;

pub use self::caller::Caller;
use self::oracle::{Oracle, Said};
pub use self::suite::{AnySuite, Suite};
use self::topic::Script;
use super::constant::Constant;
use super::context::{Context, Judged};
use super::engine::{self, Engine};
use super::instructor;
use super::part::{Part, PartInputs};
use super::probe::{HURRIED, Probe, Retried};
use super::program::Stop;
use super::results::Verdict;
use crate::base::{Error, Result};
use crate::judge::program::Program;
use crate::judge::program::calls::StandIn;
use crate::judge::program::signature::Signatures;
use crate::spec::check::AnswerSource;
use crate::spec::check::{Callee, EngineCalls, Mutation};
use crate::spec::{Check, CheckKind, SOLUTION};

/// The cases of a check that an edit is tried on, after those that are known to fail.
const RETRIED: usize = 120;

pub struct CallChecks {
    /// Core checks first, so that a bonus check cannot use up a function's time.
    entries: Vec<Entry>,
    /// One for each function, made when it is first needed.
    stand_ins: BTreeMap<String, OnceLock<StandIn>>,
    /// Worked out when a program and the answers are first in different languages.
    signatures: OnceLock<Signatures>,
}

struct Entry {
    check: Check,
    /// The function or class that it calls.
    name: String,
    is_function: bool,
    suite: Box<dyn AnySuite>,
    /// The model's answers, for a student's copy.
    answers: Option<Box<dyn Said>>,
}

impl Entry {
    fn doubt(&self) -> Option<String> {
        self.answers.as_ref()?.doubt(&self.check)
    }
}

impl CallChecks {
    pub fn new(
        PartInputs { context, mut checks, answers, engine, runner }: PartInputs,
        oracle: &'static dyn Oracle,
    ) -> Result<Self> {
        checks.sort_by_key(|check| check.bonus);
        let nobody = Program::default();
        let caller = &mut Caller::new(context, runner, &nobody);
        let mut entries = Vec::new();
        for check in checks {
            let (mut suite, answers) = match &check.kind {
                CheckKind::Calls(AnswerSource::Model(keys)) => oracle
                    .suite(check, keys, answers, caller)
                    .map(|(suite, all)| (suite, Some(all)))?,
                CheckKind::Calls(AnswerSource::Engine(keys)) => {
                    (engine_suite(engine::required(engine)?, check, keys, caller)?, None)
                }
                _ => continue,
            };
            if check.mutation == Some(Mutation::Ignored) {
                suite.ignore_changes();
            }
            let name = check.subject().unwrap_or_default().to_owned();
            let is_function = !check.kind.callee().is_some_and(Callee::is_class);
            entries.push(Entry { check: check.clone(), name, is_function, suite, answers });
        }
        let stand_ins = entries.iter().map(|entry| (entry.name.clone(), OnceLock::new())).collect();
        let checks = Self { entries, stand_ins, signatures: OnceLock::new() };
        checks.refuse_impossible(context)?;
        Ok(checks)
    }

    /// Fails if no program in the language of the spec's `file` could pass.
    fn refuse_impossible(&self, context: &Context) -> Result<()> {
        let Context { exercise, languages, .. } = context;
        let extension = exercise.extensions().into_iter().next().unwrap_or_default();
        let model = exercise.solution().map(|file| Program::single(&file, "").extension);
        for extension in [&extension].into_iter().chain(&model).chain(&exercise.spec.also_takes) {
            if languages.of(extension).is_none() {
                let known = Vec::from_iter(languages.all.iter().map(|it| it.extension()));
                let error = Error::new(format!("functions cannot be graded in .{extension} files"));
                let help = format!("use one of {}, or a console check", known.join(", "));
                return Err(exercise.blame("file", error.help(help)));
            }
        }
        let language = context.language(&Program { extension, ..Program::default() });
        if language.extension() == languages.of_specs.extension() {
            return Ok(());
        }
        for entry in &self.entries {
            let mut own = self.task_signatures(context).about(&entry.name);
            if let Some(what) = own.find_map(|signature| language.lacks(signature)) {
                let cause = format!("a .{} file cannot have {what}", language.extension());
                let error = Error::new(cause).help(instructor::NOBODY);
                return Err(exercise.blame_check(&entry.check, "id", error));
            }
        }
        Ok(())
    }

    fn task_signatures(&self, context: &Context) -> &Signatures {
        self.signatures.get_or_init(|| {
            let mut signatures = Signatures::default();
            self.entries.iter().for_each(|entry| entry.suite.describe(&mut signatures));
            foreign::name_parameters(context, &mut signatures);
            signatures
        })
    }

    /// A caller with the ordinary limit.
    fn plain_caller<'a>(&'a self, student: &'a mut Caller) -> Caller<'a> {
        let (context, program) = (student.context, student.program);
        let has_foreign_model = context.exercise.solution().is_some_and(|file| file != SOLUTION);
        let is_foreign = has_foreign_model
            || context.language(program).extension() != context.languages.of_specs.extension();
        let signatures = is_foreign.then(|| self.task_signatures(context));
        Caller { signatures, ..Caller::new(context, student.runner, program) }
    }

    fn stand_in(&self, name: &str) -> Option<&StandIn> {
        let own = self.entries.iter().filter(|entry| entry.name == name);
        let table = || own.flat_map(|entry| entry.suite.table()).collect();
        Some(self.stand_ins.get(name)?.get_or_init(|| StandIn::new(name, table())))
    }
}

impl Part for CallChecks {
    fn judge(&self, student: &mut Caller) -> Result<Judged> {
        // A case of the slowest kind must have time to run again.
        let slowest = self.entries.iter().flat_map(|e| e.suite.jobs()).map(|job| job.each).max();
        let caller = self.plain_caller(student);
        self.run_all(&mut Caller { limit: slowest.unwrap_or(caller.limit), ..caller })
    }

    fn sample(&self, check: &str, most: usize) -> Option<(Vec<Script>, bool)> {
        let suite = &self.entries.iter().find(|entry| entry.check.id == check)?.suite;
        Some((suite.sample(most), suite.own_lists()))
    }

    fn retry(
        &self,
        student: &mut Caller,
        verdict: &Verdict,
        probe: Probe,
    ) -> Result<Option<Retried>> {
        let Some((sample, own_lists)) = self.sample(&verdict.id, RETRIED) else { return Ok(None) };
        let scripts = if probe.place == 0 { &verdict.failures } else { &sample };
        let mut caller = self.plain_caller(student);
        caller.limit = caller.limit.min(HURRIED * 3);
        let run = caller.try_with(scripts.iter().map(|it| it.steps.clone()).collect(), &[], 0)?;
        let is_right = |(at, script): (usize, &Script)| {
            run.reply(at).is_some_and(|reply| {
                expect::first_flaw(&script.expects, reply, own_lists).is_none()
            })
        };
        let is_stuck = run
            .replies
            .iter()
            .flat_map(|it| &it.distinct)
            .any(|it| matches!(it.stop, Some(Stop::Timeout(_))));
        Ok(Some(match &run.syntax_error {
            Some(error) => Retried::Unbuilt(error.place.clone()),
            None if is_stuck => Retried::Stuck,
            None if scripts.iter().enumerate().all(is_right) => Retried::Right,
            None => Retried::Wrong,
        }))
    }

    fn signatures(&self, context: &Context) -> Option<&Signatures> {
        Some(self.task_signatures(context))
    }

    fn answers(&self) -> Vec<(String, serde_json::Value)> {
        let own = |entry: &Entry| Some((entry.check.id.clone(), entry.answers.as_ref()?.stored()));
        self.entries.iter().filter_map(own).collect()
    }

    fn constants(&self) -> Vec<Constant> {
        let own = |entry: &Entry| entry.answers.as_ref()?.constant(&entry.check);
        self.entries.iter().filter_map(own).collect()
    }

    fn warnings(&self) -> Vec<String> {
        self.entries.iter().filter_map(Entry::doubt).collect()
    }

    /// Each check runs by itself, and the first failure ends it.
    fn catches(&self, student: &mut Caller) -> Result<bool> {
        let mut caller = self.plain_caller(student);
        for entry in &self.entries {
            if !entry.suite.passes(&caller.run(&entry.suite.jobs(), &[])?.replies) {
                return Ok(true);
            }
        }
        Ok(self.judge(student)?.has_failure())
    }
}

fn engine_suite(
    engine: &dyn Engine,
    check: &Check,
    keys: &EngineCalls,
    caller: &mut Caller,
) -> Result<Box<dyn AnySuite>> {
    let exercise = &caller.context.exercise;
    let refuse = |key, cause: &str, help: &str| {
        Err(exercise.blame_check(check, key, Error::new(cause).help(help)))
    };
    if keys.cases.is_some() && !keys.fixtures.is_empty() {
        return refuse(
            "cases",
            "a check has `cases` or `fixtures`, not both",
            "make it two checks",
        );
    }
    let game = engine.name();
    match (&keys.callee, engine.judges_a_class()) {
        (Callee::Class(_), false) => refuse(
            "class",
            &format!("the {game} engine judges functions, not a class"),
            "use `call`, or add `methods` to take the answers from the model solution",
        ),
        (Callee::Function(_), true) => refuse(
            "call",
            &format!("the {game} engine judges a class, not a function"),
            "use `class`, or add `inputs` to take the answers from the model solution",
        ),
        _ => engine.suite(check, keys, caller),
    }
}
