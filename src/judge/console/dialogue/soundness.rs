//! Faults of the exercise itself: cases that any program passes, and a model that fails its own.

use super::case::{Case, Ending};
use super::compare::Author;
use super::doubts::Decisions;
use super::refusals::asks_the_same;
use super::trial::{Outcome, Trial};
use super::wording::Wording;
use super::{Dialogues, model, referee, shown};
use crate::base::{Error, Result, plain};
use crate::judge::console::launch::Launcher;
use crate::judge::constant::Constant;
use crate::judge::context::Context;
use crate::judge::instructor::{Instructor, MEND_ONE};
use crate::judge::part::again;
use crate::judge::program::Runner;

/// Refuses an exercise whose console checks an empty program passes.
pub fn refuse_trivial(context: &Context, all: &[Dialogues], wording: &Wording) -> Result<()> {
    let compared = || all.iter().filter(|own| own.check.player().is_none());
    let (author, decisions) = (&Author::default(), &Decisions::default());
    let is_blank = |dialogues: &Dialogues| {
        let trial = Trial { context, dialogues, wording, author, decisions };
        dialogues.cases.iter().all(|case| is_blank(&trial, case))
    };
    // Reading a line and saying nothing is an answer only beside cases that have another.
    let is_idle =
        |case: &Case| case.typed.is_empty() && case.ending == Ending::Exits(0) || !case.has_turns();
    for own @ Dialogues { check, cases, model, .. } in compared() {
        let written = || cases.iter().flat_map(|case| &case.writes);
        let is_unused =
            |name: &&String| written().all(|it| it.0 != **name || it.1.trim().is_empty());
        let unused = written().map(|(name, _)| name).find(is_unused);
        let is_trivial = is_blank(own) && (cases.iter().all(is_idle) || compared().all(is_blank));
        if let Some(name) = unused.filter(|_| model.is_some()) {
            return Err(context.model_fault(check, &format!("writes nothing to compare in {name}")));
        } else if is_trivial && model.is_some() {
            let what =
                "prints nothing that can be compared; does it ask for more lines than are typed?";
            return Err(context.model_fault(check, what));
        } else if is_trivial {
            let cause = "no .out file holds anything to compare, so any program passes";
            return context.exercise.refuse(check, "io", cause, "fill them in");
        }
    }
    Ok(())
}

/// Whether `case` asks nothing of a program but that it reads its lines.
fn is_blank(trial: &Trial, case: &Case) -> bool {
    let asks_again =
        case.has_turns() && !case.typed.is_empty() && asks_the_same(case, case.typed.len());
    trial.sides(case, &[], false).agreement(false).is_ok()
        && case.writes.iter().all(|(_, text)| trial.file_sides(text, &[]).agreement(true).is_ok())
        && !matches!(case.ending, Ending::Exits(1..))
        && (!asks_again || case.said.concat().is_empty())
}

/// Present if one reply is right in all the cases of `own`.
pub fn constant(own: &Dialogues, wording: &Wording) -> Option<Constant> {
    let texts = |case: &Case| {
        let lines = own.expected(wording, case).into_iter();
        let needed = lines.filter(|(_, answer)| answer.is_needed());
        let needed: Vec<String> = needed.map(|(_, answer)| answer.text).collect();
        let Case { args, files, typed, ending, writes, .. } = case;
        let lines = case.has_turns().then_some(typed.len());
        let answer = format!("{needed:?} {ending:?} {writes:?} {lines:?}");
        (format!("{args:?} {files:?} {typed:?}"), answer)
    };
    Constant::of(&own.check, own.cases.iter().map(texts))
}

/// Tries the model where it has not given the answers itself: on .out files and on `judge.py`.
pub fn try_model(
    context: &Context,
    own: &mut Dialogues,
    wording: &Wording,
    runner: &mut dyn Runner,
) -> Result<()> {
    if own.model.is_some() && !own.check.needs_judge() {
        return Ok(());
    }
    let built = model::built_model(Instructor { context, check: &own.check, runner })?;
    let Some(program) = built else { return Ok(()) };
    let (author, decisions) = (&Author::of(runner, &program), &Decisions::default());
    let mut launcher = Launcher::new(context, runner, &program);
    if let Some(name) = own.check.player() {
        let finding = referee::play(context, &mut launcher, &own.check)?;
        let Some(failure) = finding.failure else { return Ok(()) };
        let case = Case { typed: failure.talk.typed, ..Case::default() };
        let what = format!("is failed by `{name}` ({})", failure.expected);
        return Err(model::fault(context, &own.check, &case, &what));
    }
    for place in 0..own.cases.len() {
        let mut run = |own: &Dialogues| {
            let trial = Trial { context, dialogues: own, wording, author, decisions };
            again(|| trial.run(&mut launcher, &own.cases[place]))
        };
        let Outcome::Wrong(miss) = run(own)? else { continue };
        // What the model does not deal with, a student need not.
        if own.cases[place].ending == Ending::Unknown {
            own.cases[place].ending = Ending::Unchecked;
            if matches!(run(own)?, Outcome::Right(_)) {
                continue;
            }
        }
        launcher.runner.has_room()?;
        let case = &own.cases[place];
        let Some(source) = &case.source else {
            let what = "gives an answer that `accept` refuses";
            return Err(model::fault(context, &own.check, case, what));
        };
        let got = shown::stop(&miss.talk, &context.words).unwrap_or(miss.got);
        let [expected, got] =
            [miss.expected, got].map(|text| plain::shorten(&text.replace('\n', " ⏎ "), 200));
        let cause = format!("the model solution fails this case: expected {expected}, got {got}");
        return Err(Error::new(cause).in_file(context.exercise.folder.path(source)).help(MEND_ONE));
    }
    Ok(())
}
