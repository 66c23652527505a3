//! An exercise made ready once, to grade any number of programs.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::calls::Caller;
use super::calls::script::Script;
use super::context::{Context, Judged, Obstacle};
use super::engine::Engine;
use super::part::{self, Part, again};
use super::results::{self, Graded, Problem, Results, Standing, Status, Verdict};
use super::stored::{self, Advice, Answers};
use super::{constant, hints, points, usage, versions};
use crate::base::Result;
use crate::base::words::say;
use crate::judge::program::console::Surroundings;
use crate::judge::program::signature::Signatures;
use crate::judge::program::{Program, Runner};
use crate::spec::check::OutputSource;
use crate::spec::{Check, CheckKind, Hints};

pub struct Plan {
    pub context: Context,
    pub(super) parts: Vec<Box<dyn Part>>,
    provided: Vec<(String, Vec<u8>)>,
    advice: Vec<Advice>,
    gives_hints: bool,
    /// For each language, the context with its own wording, once a program has needed it.
    reworded: Vec<OnceLock<Context>>,
}

impl Plan {
    /// Prepares the cases. A fault in the spec or the model solution is an error here, before
    /// any student is graded. `engine` is that of the spec's `game`.
    pub fn new(
        mut context: Context,
        engine: Option<&'static dyn Engine>,
        runner: &mut dyn Runner,
    ) -> Result<Self> {
        context.exercise.graded_with = runner.version();
        let exercise = &context.exercise;
        let answers = Answers::load(exercise)?;
        let parts = part::prepare(&context, answers.as_ref(), engine, runner)?;
        if answers.is_none() {
            constant::refuse(&context, &parts)?;
        }
        for check in parts.iter().flat_map(|part| part.amended_checks()) {
            let checks = &mut context.exercise.spec.checks;
            match checks.iter_mut().find(|written| written.id == check.id) {
                Some(written) => *written = check,
                None => checks.push(check),
            }
        }
        let provided = context.provided()?;
        let reworded = context.languages.all.iter().map(|_| OnceLock::new()).collect();
        let mut plan =
            Self { context, parts, provided, advice: Vec::new(), gives_hints: false, reworded };
        plan.advice = match answers {
            Some(answers) => answers.advice,
            None => plan.learn_advice(runner)?,
        };
        Ok(plan)
    }

    /// The same plan, whose results have hints unless the spec turns them off.
    pub fn with_hints(self) -> Self {
        Self { gives_hints: self.context.exercise.spec.hints != Hints::Off, ..self }
    }

    /// What the instructor should know about the exercise, though it can be graded.
    pub fn warnings(&self) -> Vec<String> {
        let is_copy = self.context.exercise.solution().is_none();
        self.parts.iter().filter(|_| !is_copy).flat_map(|part| part.warnings()).collect()
    }

    /// The packages that must go with a copy of the exercise, for its tests to run.
    pub fn test_packages(&self) -> Vec<String> {
        let names: BTreeSet<_> = self.parts.iter().flat_map(|part| part.test_packages()).collect();
        names.into_iter().collect()
    }

    /// The arguments and files to try a program with, from its visible checks.
    pub fn surroundings(&self) -> Surroundings {
        let mut all = self.parts.iter().find_map(|part| part.surroundings()).unwrap_or_default();
        for check in self.context.exercise.spec.checks.iter().filter(|check| !check.hidden) {
            let scripts = self.sample(&check.id, 20).unwrap_or_default().0;
            let mut files = Vec::from_iter(scripts.iter().map(Script::files));
            files.sort_by_key(|own| own.iter().map(|(_, text)| text.len()).sum::<usize>());
            for (name, text) in files.into_iter().nth(scripts.len() / 2).unwrap_or_default() {
                if all.files.iter().all(|(known, _)| *known != name) {
                    all.files.push((name, text));
                }
            }
        }
        all
    }

    /// How each known-wrong solution that has advice fails.
    fn learn_advice(&self, runner: &mut dyn Runner) -> Result<Vec<Advice>> {
        let mut advice = Vec::new();
        for wrong in self.context.exercise.known_wrong()? {
            let Some(text) = wrong.advice else { continue };
            let checks = self.grade(runner, &self.context.program(&wrong.file)?)?.checks;
            let patterns = checks.into_iter().filter_map(|v| Some((v.id, v.pattern?))).collect();
            advice.push(Advice { patterns, diagnosis: wrong.diagnosis, text });
        }
        Ok(advice)
    }

    pub fn results(&self, submissions: Vec<Graded>) -> Results {
        let Context { exercise, words, seed, .. } = &self.context;
        Results {
            format: results::FORMAT,
            exercise: exercise.name.clone(),
            title: exercise.spec.title.get(words.language()).to_owned(),
            language: words.language().to_owned(),
            seed: *seed,
            shard: None,
            submissions,
        }
    }

    /// The result of `program`, with no student's name on it yet.
    pub fn grade(&self, runner: &mut dyn Runner, program: &Program) -> Result<Graded> {
        let mut graded = self.examine(runner, program)?;
        if self.gives_hints {
            hints::add(self, runner, &self.with_provided(program), &mut graded);
        }
        graded.checks.iter_mut().for_each(|check| (check.failures, check.probes) = <_>::default());
        Ok(graded)
    }

    /// The same with no hints, and with some of the cases that fail.
    pub(super) fn examine(&self, runner: &mut dyn Runner, program: &Program) -> Result<Graded> {
        let context = self.context_for(program);
        let judged = if program.source.trim().is_empty() {
            let message = say!(context.words, "problem.empty-file");
            let problem = Problem { id: "empty-file".to_owned(), message, location: None };
            Judged::failed(problem, Status::Missing)
        } else {
            let (program, mut judged) = (self.with_provided(program), Judged::default());
            let student = &mut Caller::new(context, runner, &program);
            for part in &self.parts {
                judged.add(again(|| part.judge(student))?);
            }
            // A program may have swallowed the error of a full disk.
            if judged.has_failure() {
                student.runner.has_room()?;
            }
            usage::judge(student, &mut judged)?;
            versions::overrule(context, &program, &judged).unwrap_or(judged)
        };
        Ok(Graded { file: Some(program.file.clone()), ..self.total(judged) })
    }

    /// The context whose messages speak of the language of `program`.
    fn context_for(&self, program: &Program) -> &Context {
        let mut all = self.context.languages.all.iter().zip(&self.reworded);
        match all.find(|(it, _)| it.extension() == program.extension && !it.wordings().is_empty()) {
            Some((language, kept)) => kept.get_or_init(|| Context {
                words: self.context.words.reworded(language.wordings()),
                ..self.context.clone()
            }),
            None => &self.context,
        }
    }

    /// The types of the functions and classes that the visible checks call.
    pub fn signatures(&self) -> Option<&Signatures> {
        self.parts.iter().find_map(|part| part.signatures(&self.context))
    }

    /// Whether any check, bonus or core, fails `program`. It spends no time on finding out why.
    pub fn catches(&self, runner: &mut dyn Runner, program: &Program) -> Result<bool> {
        let student = &mut Caller::new(&self.context, runner, program);
        if usage::is_broken(student)? {
            return Ok(true);
        }
        for part in &self.parts {
            if again(|| part.catches(student))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn sample(&self, check: &str, most: usize) -> Option<(Vec<Script>, bool)> {
        self.parts.iter().find_map(|part| part.sample(check, most))
    }

    fn with_provided<'a>(&self, program: &'a Program) -> Cow<'a, Program> {
        let mut program = Cow::Borrowed(program);
        for (name, bytes) in &self.provided {
            program.to_mut().helpers.retain(|(own, _)| own != name);
            program.to_mut().helpers.push((name.clone(), bytes.clone()));
        }
        program
    }

    /// Puts the verdicts in the spec's order, and adds up the points.
    pub fn total(&self, Judged { mut verdicts, obstacle, notes }: Judged) -> Graded {
        let ungraded = matches!(obstacle, Some(Obstacle::Ungraded(_)));
        let (problem, status) = match obstacle {
            Some(Obstacle::Program(problem, status)) => (Some(problem), status),
            Some(Obstacle::Ungraded(problem)) => (Some(problem), Status::Skipped),
            None => (None, Status::Skipped),
        };
        let checks = self.context.exercise.spec.checks.iter().map(|check| {
            match verdicts.iter().position(|verdict| verdict.id == check.id && !ungraded) {
                Some(place) => {
                    let verdict = points::scored(check, verdicts.swap_remove(place));
                    let unproven = verdict.status != Status::Pass && self.is_unproven(check);
                    Verdict { unproven, ..verdict }
                }
                None => {
                    let diagnosis = problem.as_ref().filter(|_| !ungraded).map(|p| p.id.clone());
                    Verdict { diagnosis, ..self.context.verdict(check, status) }
                }
            }
        });
        let mut checks: Vec<Verdict> = checks.collect();
        self.advise(&mut checks);
        let sum = |bonus: bool, points: fn(&Verdict) -> f64| {
            let sum: f64 = checks.iter().filter(|check| check.bonus == bonus).map(points).sum();
            // 0.1 and 0.2 points make 0.3, and no points make 0 rather than -0.
            (sum * 1e6).round() / 1e6 + 0.0
        };
        let status = if ungraded {
            Standing::Ungraded
        } else if checks.iter().all(|check| check.bonus || check.status == Status::Pass) {
            Standing::Pass
        } else {
            Standing::Fail
        };
        Graded {
            status,
            score: sum(false, |check| check.score),
            max_score: sum(false, |check| check.max_score),
            bonus_score: sum(true, |check| check.score),
            problem,
            notes,
            checks,
            ..Graded::default()
        }
    }

    /// Whether `check` brings answers of its own, which nothing has been tried on.
    fn is_unproven(&self, check: &Check) -> bool {
        matches!(check.kind, CheckKind::Tests(_) | CheckKind::Dialogue(OutputSource::Files(_)))
            && !check.verified
            && self.context.exercise.solution().is_none()
            && !self.context.exercise.folder.has(stored::FILE)
    }

    /// Gives the instructor's advice to a function that fails as a known-wrong solution does, in
    /// every check of that function: a few examples alone fit many mistakes.
    fn advise(&self, checks: &mut [Verdict]) {
        for place in 0..checks.len() {
            let own = || checks.iter().filter(|check| check.function == checks[place].function);
            let fits =
                |advice: &&Advice| own().all(|c| advice.patterns.get(&c.id) == c.pattern.as_ref());
            let fitting: Vec<&Advice> = self.advice.iter().filter(fits).collect();
            // Two known-wrong solutions that fail alike say nothing about a student.
            if let Some(advice) = fitting.first().filter(|_| checks[place].pattern.is_some())
                && fitting.iter().all(|other| other.diagnosis == advice.diagnosis)
            {
                checks[place].diagnosis = Some(advice.diagnosis.clone());
                checks[place].advice =
                    Some(advice.text.get(self.context.words.language()).to_owned());
            }
        }
    }

    /// What a student's copy needs in place of the model and the known-wrong solutions.
    pub(super) fn answers(&self) -> Answers {
        let checks = &self.context.exercise.spec.checks;
        let visible = |id: &String| checks.iter().any(|check| check.id == *id && !check.hidden);
        let cases = self.parts.iter().flat_map(|part| part.answers());
        let mut advice = self.advice.clone();
        advice.iter_mut().for_each(|advice| advice.patterns.retain(|id, _| visible(id)));
        advice.retain(|advice| !advice.patterns.is_empty());
        Answers {
            format: stored::FORMAT,
            checks: cases.filter(|(id, _)| visible(id)).collect(),
            advice,
        }
    }
}
