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
use crate::judge::instructor::MEND_ONE;
use crate::judge::part::again;
use crate::judge::program::Runner;

/// Refuses an exercise whose console checks an empty program passes.
pub fn refuse_trivial(context: &Context, all: &[Dialogues], wording: &Wording) -> Result<()> {
    let compared = || all.iter().filter(|own| own.check.player().is_none());
    let blame = |own: &Dialogues, what: &str| match own.model {
        Some(_) => context.model_fault(&own.check, what),
        None => {
            let error = Error::new("no .out file holds anything to compare, so any program passes");
            context.exercise.blame_check(&own.check, "io", error.help("fill them in"))
        }
    };
    for own in compared() {
        let written = || own.cases.iter().flat_map(|case| &case.writes);
        let is_unused =
            |name: &String| written().all(|(own, text)| own != name || text.trim().is_empty());
        if let Some((name, _)) = written().find(|(name, _)| is_unused(name) && own.model.is_some())
        {
            return Err(blame(own, &format!("writes nothing to compare in {name}")));
        }
        // Reading a line and saying nothing is an answer only beside cases that have another.
        let is_idle = |case: &Case| {
            case.typed.is_empty() && case.ending == Ending::Exits(0) || !case.has_turns()
        };
        let is_blank = |own: &Dialogues| own.cases.iter().all(|case| is_blank(own, wording, case));
        if is_blank(own) && (own.cases.iter().all(is_idle) || compared().all(is_blank)) {
            let what =
                "prints nothing that can be compared; does it ask for more lines than are typed?";
            return Err(blame(own, what));
        }
    }
    Ok(())
}

/// Whether `case` asks nothing of a program but that it reads its lines.
fn is_blank(own: &Dialogues, wording: &Wording, case: &Case) -> bool {
    let asks_again =
        case.has_turns() && !case.typed.is_empty() && asks_the_same(case, case.typed.len());
    let is_silent = case.said.concat().is_empty();
    own.comparison.expects_nothing(wording, case) && (!asks_again || is_silent)
}

/// Present if one reply is right in all the cases of `own`.
pub fn constant(own: &Dialogues, wording: &Wording) -> Option<Constant> {
    let texts = |case: &Case| {
        let lines = own.comparison.expected(wording, case).into_iter();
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
    let is_own_answer = own.model.is_some() && !own.check.needs_judge();
    let program =
        if is_own_answer { None } else { model::built_model(context, &own.check, runner)? };
    let Some(program) = program else { return Ok(()) };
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
        let got = miss.talk.stop().map(|stop| shown::stop(&miss.talk, stop, &context.words));
        let [expected, got] = [miss.expected, got.unwrap_or(miss.got)]
            .map(|text| plain::shorten(&text.replace('\n', " ⏎ "), 200));
        let cause = format!("the model solution fails this case: expected {expected}, got {got}");
        return Err(Error::new(cause).in_file(context.exercise.folder.path(source)).help(MEND_ONE));
    }
    Ok(())
}
