//! The mutation run: every small change to the model solution must be caught by a check, or be
//! marked as still correct.

use super::{Audit, diff};
use crate::base::{Error, Result, plain};
use crate::judge::hints::edit::Splice;
use crate::judge::program::Program;
use crate::machine::Grader;
use crate::spec::survivors::{self, Correct, Survivors};

struct Mutant {
    source: String,
    function: String,
    /// The changed line without its indent, before and after.
    line: String,
    becomes: String,
}

impl Mutant {
    fn new(model: &str, function: String, splice: &Splice) -> Self {
        let before: String = model.chars().take(splice.start).collect();
        let after: String = model.chars().skip(splice.end).collect();
        let head = before.rsplit('\n').next().unwrap_or_default();
        let tail = after.split('\n').next().unwrap_or_default();
        let line = |middle: &str| {
            format!("{head}{middle}{tail}").lines().map(str::trim).collect::<Vec<_>>().join(" ")
        };
        let (line, becomes) = (line(&splice.old(model)), line(&splice.text));
        Self { source: splice.applied(model), function, line, becomes }
    }

    fn is_of(&self, entry: &Correct) -> bool {
        entry.function.as_ref().is_none_or(|function| *function == self.function)
            && entry.line.trim() == self.line
            && entry.becomes.iter().any(|becomes| becomes.trim() == self.becomes)
    }
}

pub fn verify(plan: &Grader, file: &str, jobs: usize, audit: &mut Audit) -> Result<()> {
    let model = plan.context.program(file)?;
    let marked = Survivors::load(&plan.context.exercise.folder)?.correct;
    let mutants = mutants(plan, &model)?;
    let caught = plan.in_parallel(&mutants, jobs, |runner, mutant| {
        plan.catches(runner, &Program { source: mutant.source.clone(), ..model.clone() })
    })?;
    let (mut fault, mut correct, mut alive) = (String::new(), 0, Vec::new());
    for (mutant, caught) in mutants.iter().zip(caught) {
        match (caught?, marked.iter().any(|entry| mutant.is_of(entry))) {
            (true, false) => continue,
            (false, true) => {
                correct += 1;
                continue;
            }
            (true, true) => {
                fault += "This change is marked as still correct, but a check fails it:\n"
            }
            (false, false) => {
                alive.push(mutant);
                fault += "No check catches this change:\n";
            }
        }
        fault += &(diff(&model.source, &mutant.source, 1) + "\n");
    }
    fault.extend(alive.first().map(|mutant| plain::block(&how_to_mark(mutant))));
    for entry in marked.iter().filter(|entry| !mutants.iter().any(|mutant| mutant.is_of(entry))) {
        let (file, line) = (survivors::FILE, plain::line(&entry.line));
        fault +=
            &format!("\n{file} marks a change that is not made, to `{line}`; remove it there.\n");
    }
    audit.record("strength", (!fault.is_empty()).then_some(fault));
    let (all, alive) = (mutants.len(), alive.len());
    let caught = all - correct - alive;
    audit
        .summary
        .push(format!("{all} mutants ({caught} caught, {correct} still correct, {alive} alive)"));
    Ok(())
}

fn how_to_mark(mutant: &Mutant) -> String {
    let (line, becomes) = (toml::Value::from(&*mutant.line), toml::Value::from(&*mutant.becomes));
    format!(
        "Add cases that tell each change from the model. Or, where the solution is still correct,\n\
         say so in {}, below a first line `format = 1`:\n\n\
         [[correct]]\nline = {line}\nbecomes = [{becomes}]\nreason = \"…\"\n",
        survivors::FILE
    )
}

fn mutants(plan: &Grader, model: &Program) -> Result<Vec<Mutant>> {
    let (editor, runner) = (plan.context.language(model).editor(), &mut plan.runner()?);
    let changes = editor.and_then(|editor| editor.mutants(runner, model));
    let mutant = |(function, splice)| Mutant::new(&model.source, function, &splice);
    let mutants = changes.map(|changes| changes.into_iter().map(mutant).collect());
    mutants.ok_or_else(|| {
        Error::new("the changes to the model solution could not be listed")
            .in_file(plan.context.exercise.folder.path(&model.file))
            .help(
                "it may be too long; move what is not graded into a file that the spec `provides`",
            )
    })
}
