//! What a program's top level did, where that explains its verdicts.

use crate::base::error::nearest;
use crate::base::words::say;
use crate::judge::context::Obstacle;
use crate::judge::program::calls::Run;
use crate::judge::program::{ErrorKind, Place, Program, Stop};
use crate::judge::results::{Location, Problem, Status, Verdict};
use crate::judge::{Context, stops};

/// The verdict of a check whose function or class is not defined.
pub fn missing(context: &Context, program: &Program, run: &Run, name: &str, verdict: &mut Verdict) {
    let words = &context.words;
    verdict.status = Status::Missing;
    if let Some(Location { cell: Some(cell), line, .. }) =
        unreadable_cell(context, program, run, name)
    {
        let place = say!(words, "missing.unreadable", name = name, cell = cell, line = line);
        context.diagnose(verdict, "syntax-error");
        verdict.advice = verdict.advice.take().map(|advice| format!("{place} {advice}"));
        return;
    }
    let asked = context.exercise.defines();
    let spare = run.defined.iter().filter(|own| !asked.contains(own)).map(String::as_str);
    verdict.diagnosis = Some("missing-function".to_owned());
    verdict.advice = Some(match nearest(name, &spare.collect::<Vec<_>>()) {
        Some(near) => say!(words, "missing.near", name = name, near = near),
        None => say!(words, "missing.plain", name = name),
    });
}

/// The syntax error in a notebook's cell that would have defined `name`.
fn unreadable_cell(
    context: &Context,
    program: &Program,
    run: &Run,
    name: &str,
) -> Option<Location> {
    let language = context.language(program);
    let lines =
        program.source.split('\n').zip(1..).filter(|(text, _)| language.defines(text, name));
    let cells: Vec<_> = lines
        .filter_map(|(_, line)| stops::locate(&Place { file: None, line }, program)?.cell)
        .collect();
    let is_syntax = |stop: &&Stop| stop.raised().is_some_and(|it| it.meaning == ErrorKind::Syntax);
    let mut errors =
        run.skipped.iter().filter(is_syntax).filter_map(|s| stops::location(s, program));
    errors.find(|error| error.cell.is_some_and(|cell| cells.contains(&cell)))
}

/// The problem of a top level that ended before it defined `name`.
pub fn halted(context: &Context, program: &Program, stop: &Stop, name: &str) -> Obstacle {
    let what = stops::describe(stop, &context.words);
    let problem = Problem {
        id: stops::diagnosis(stop).unwrap_or("crash").to_owned(),
        message: say!(context.words, "problem.halted", what = what, name = name),
        location: stops::location(stop, program),
    };
    Obstacle::Program(problem, stops::status(stop))
}

/// The import that this machine cannot do, if a failure can come from it.
pub fn missing_package(context: &Context, program: &Program, run: &Run) -> Option<Problem> {
    // An import that nothing uses changes no verdict. One that is used leaves a name undefined.
    let matters = run.raised_in_cases().any(|raised| raised.meaning == ErrorKind::UnknownName)
        || context.exercise.defines().iter().any(|name| !run.defined.contains(name));
    let at_top = run.skipped.iter().filter_map(Stop::raised).filter(|_| matters);
    let mut imports = run.raised_in_cases().chain(at_top);
    imports.find_map(|raised| stops::missing_package(raised, program, &context.words))
}

/// Remarks on the top level. Asking for input there is what a game does, and gets none.
pub fn notes(context: &Context, program: &Program, run: &Run, halt_shown: bool) -> Vec<String> {
    let words = &context.words;
    // After a question that got no answer, later statements fail for want of it.
    let raised = run.skipped.iter().take_while(|stop| matches!(stop, Stop::Raised(_)));
    let note = |stop| Some(stops::passed_over(stop, stops::location(stop, program)?, words));
    let skipped = raised.take(stops::MOST_NOTES).filter_map(note);
    let halted = run.halted.iter().filter(|stop| !halt_shown && !matches!(stop, Stop::Exited(_)));
    skipped
        .chain(halted.map(|s| say!(words, "note.halted", what = stops::describe(s, words))))
        .collect()
}
