//! An exercise's own dialogues, as a part of the plan.

use std::collections::BTreeSet;

use super::case::Case;
use super::compare::Author;
use super::doubts::{self, Decisions};
use super::migrations::{self, AnyFormat};
use super::model::Model;
use super::numbers::Numbers;
use super::refusals::Refusals;
use super::shown::{self, LONGEST};
use super::stored::{self, Stored};
use super::tokens::{quoted_tokens, tokens};
use super::trial::{Outcome, Trial};
use super::wording::Wording;
use super::{Dialogues, Shown, pairs, soundness};
use crate::base::{Result, plain};
use crate::judge::calls::Caller;
use crate::judge::console::launch::Launcher;
use crate::judge::console::{Played, judge};
use crate::judge::constant::Constant;
use crate::judge::context::Judged;
use crate::judge::instructor::Instructor;
use crate::judge::part::{Part, PartInputs};
use crate::judge::probe::{HURRIED, Probe, Retried};
use crate::judge::program::console::Surroundings;
use crate::judge::results::{GivenFile, Verdict};
use crate::spec::check::OutputSource;
use crate::spec::{Check, CheckKind};

pub struct OwnDialogues {
    all: Vec<Dialogues>,
    wording: Wording,
    decisions: Decisions,
    /// The files that the cases bring or expect. A student's own of those names are left out.
    names: BTreeSet<String>,
}

impl OwnDialogues {
    pub fn new(PartInputs { context, checks, answers, runner, .. }: PartInputs) -> Result<Self> {
        let (mut all, mut decisions) = (Vec::new(), Decisions::default());
        let (mut quoted, mut refusals) = (None::<BTreeSet<String>>, Refusals::default());
        for check in checks {
            let CheckKind::Dialogue(source) = &check.kind else { continue };
            let mut old_patterns = Vec::new();
            let (model, cases, prompt) = match (source, answers) {
                (OutputSource::Model(_), Some(answers)) => {
                    let stored = answers.of::<AnyFormat>(&context.exercise, check)?;
                    if !matches!(stored, AnyFormat::Current(_)) {
                        let advised = answers.advice.iter().map(|advice| &advice.patterns);
                        old_patterns.extend(advised.filter_map(|all| all.get(&check.id)).cloned());
                    }
                    let stored = Stored::from(stored);
                    if let Some(own) = stored.quoted {
                        quoted.get_or_insert_default().extend(own);
                    }
                    refusals.0.extend(stored.refusals.0);
                    (None, stored.cases, String::new())
                }
                (OutputSource::Model(keys), None) => {
                    let (model, cases) =
                        Model::with_cases(Instructor { context, check, runner }, keys)?;
                    quoted.get_or_insert_with(|| quoted_tokens(&model.program.source));
                    (Some(model), cases, String::new())
                }
                (OutputSource::Files(keys), _) => {
                    let (cases, prompt) = pairs::cases(context, check, keys)?;
                    (None, cases, prompt)
                }
            };
            let (check, reading) = (check.clone(), source.reading().clone());
            let numbers = Numbers::new(&reading, &cases);
            decisions.add(&reading);
            all.push(Dialogues { check, cases, reading, numbers, prompt, model, old_patterns });
        }
        let cases: Vec<&Case> = all.iter().flat_map(|own| &own.cases).collect();
        if let Some(model) = all.iter().find_map(|own| own.model.as_ref()) {
            refusals = Refusals::find(&cases, model.rerun(context, runner))?;
        }
        let wording = Wording::learn(&cases, quoted, refusals);
        let given = cases.iter().flat_map(|case| case.files.iter().chain(&case.writes));
        let mut names: BTreeSet<String> = given.map(|(name, _)| name.clone()).collect();
        names.retain(|name| !context.exercise.spec.provides.contains(name));
        if answers.is_none() {
            soundness::refuse_trivial(context, &all, &wording)
                .or_else(|error| runner.has_room().and(Err(error)))?;
            all.iter_mut()
                .try_for_each(|own| soundness::try_model(context, own, &wording, runner))?;
        }
        Ok(Self { all, wording, decisions, names })
    }
}

/// A text that is equal for programs that fail the check alike.
fn pattern(own: &Dialogues, Shown { finding, misses, .. }: &Shown) -> String {
    if let Some(failure) = finding.failure.as_ref().filter(|_| own.check.player().is_some()) {
        return format!("{} {:?}", finding.failed, failure.talk.typed);
    }
    let old = migrations::advised_pattern(misses, own.in_numbers(), &own.old_patterns);
    old.unwrap_or_else(|| stored::pattern(misses))
}

impl Part for OwnDialogues {
    fn judge(&self, student: &mut Caller) -> Result<Judged> {
        let (context, mut program) = (student.context, student.program.clone());
        program.helpers.retain(|(name, _)| !self.names.contains(name));
        let (author, wording) = (&Author::of(student.runner, &program), &self.wording);
        let (mut extras, mut wordings, mut example) = (Vec::new(), BTreeSet::new(), None);
        let mut judged = judge(&mut Caller::new(context, student.runner, &program), |student| {
            let mut played = Played::default();
            for dialogues in &self.all {
                let check = &dialogues.check;
                let trial =
                    Trial { context, dialogues, wording, author, decisions: &self.decisions };
                let shown = trial.judge(student)?;
                let pattern = pattern(dialogues, &shown);
                student.runner.finished(&check.id, shown.finding.failure.is_none());
                let failure = shown.finding.failure.as_ref();
                let stop = failure.and_then(|it| shown::stop(&it.talk, &context.words));
                // The answers of a hidden check are not for students.
                if !shown.wordings.is_empty() && !check.hidden {
                    example = example.take().or(shown.example);
                }
                wordings.extend(shown.wordings);
                extras.push((shown.case, stop, shown.probes));
                played.found.push((check, shown.finding, pattern));
            }
            Ok(played)
        })?;
        if !wordings.is_empty() && judged.obstacle.is_none() {
            return Ok(Judged::ungraded(doubts::problem(&wordings, example, &context.words)));
        }
        for (verdict, (case, stop, probes)) in judged.verdicts.iter_mut().zip(extras) {
            verdict.probes = probes;
            let Some(shown) = &mut verdict.counterexample else { continue };
            let given =
                |(name, all): (_, String)| GivenFile { name, text: plain::shorten(&all, LONGEST) };
            shown.files = case.files.into_iter().map(given).collect();
            (shown.case, shown.args) = (case.source, case.args);
            shown.got = stop.unwrap_or(std::mem::take(&mut shown.got));
        }
        Ok(judged)
    }

    fn retry(
        &self,
        student: &mut Caller,
        verdict: &Verdict,
        probe: Probe,
    ) -> Result<Option<Retried>> {
        let (context, runner, program) = (student.context, &mut *student.runner, student.program);
        let Some(dialogues) = self.all.iter().find(|own| own.check.id == verdict.id) else {
            return Ok(None);
        };
        let Some(runs) = dialogues.runs().nth(probe.place) else { return Ok(None) };
        if let Some(error) = runner.build(program)? {
            return Ok(Some(Retried::Unbuilt(error.place)));
        }
        let (author, wording) = (&Author::of(runner, program), &self.wording);
        let trial = Trial { context, dialogues, wording, author, decisions: &self.decisions };
        let mut student = Launcher::new(context, runner, program);
        student.limit = student.limit.min(HURRIED);
        Ok(Some(match trial.run(&mut student, &runs[0])? {
            Outcome::Right(wordings) if wordings.is_empty() => Retried::Right,
            Outcome::Wrong(miss) if miss.talk.is_stuck() => Retried::Stuck,
            _ => Retried::Wrong,
        }))
    }

    fn surroundings(&self) -> Option<Surroundings> {
        let typical = |own: &Dialogues| {
            let is_fit = |case: &&Case| {
                !case.ending.is_failure() && (!case.args.is_empty() || !case.files.is_empty())
            };
            let mut cases = Vec::from_iter(own.cases.iter().filter(is_fit));
            cases.sort_by_key(|case| case.input_size());
            let case = cases.get(cases.len() / 2)?;
            Some(Surroundings { args: case.args.clone(), files: case.files.clone() })
        };
        self.all.iter().filter(|own| !own.check.hidden).find_map(typical)
    }

    /// A check with .out files needs none, but its entry marks the folder as a student's copy.
    fn answers(&self) -> Vec<(String, serde_json::Value)> {
        let stored = |own: &Dialogues| {
            let said = own.cases.iter().flat_map(|case| &case.said);
            let printed: BTreeSet<String> =
                said.flat_map(|it| tokens(it)).map(Into::into).collect();
            let stored = Stored {
                cases: own.cases.clone(),
                quoted: self.wording.quoted.as_ref().map(|all| all & &printed),
                refusals: self.wording.refusals.only_in(&own.cases),
            };
            let stored = own.check.dialogue().and_then(|_| serde_json::to_value(stored).ok());
            (own.check.id.clone(), stored.unwrap_or_default())
        };
        self.all.iter().map(stored).collect()
    }

    fn constants(&self) -> Vec<Constant> {
        self.all.iter().filter_map(|own| soundness::constant(own, &self.wording)).collect()
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for Dialogues { check: Check { id, .. }, cases, numbers, .. } in &self.all {
            let written = cases.iter().flat_map(|case| &case.writes).map(|(_, text)| text);
            let mut texts = cases.iter().flat_map(|case| &case.said).chain(written);
            if !numbers.words.is_empty() && texts.all(|text| numbers.listed(text).is_empty()) {
                warnings.push(format!("no case of `{id}` expects any of its `words`"));
            }
            if self.all.len() == 1 && cases.len() == 1 && cases[0].input_texts().next().is_some() {
                let result = "so a program that always prints its answer passes";
                warnings.push(format!("`{id}` has only one case, {result}"));
            }
        }
        warnings
    }
}
