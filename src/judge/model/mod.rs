//! Checks whose answers come from the instructor's model solution.

mod accidents;
mod answers;
mod cases;
mod chance;
mod examples;
mod floats;
mod mistakes;
mod mutation;
mod order;
mod rows;
mod vetting;

use self::accidents::{Accidents, DictOrder, Fate};
use self::answers::{Answered, Outcome, Row, Table};
use self::chance::{Bias, Trait};
use self::floats::Scale;
use super::calls::expect::{Expect, Likeness};
use super::calls::oracle::{Oracle, Said};
use super::calls::topic::{Evidence, Fits, Observed, Overall, Script, Topic};
use super::calls::{AnySuite, Caller, Suite};
use super::constant::Constant;
use super::inputs::Space;
use super::instructor::{Instructor, referee};
use super::results::{Counterexample, Problem};
use super::stored::Answers;
use crate::base::boards::Mark;
use crate::base::words::{Words, say};
use crate::base::{Result, Value, plain};
use crate::judge::program::Program;
use crate::judge::program::calls::{Reply, Step, Target};
use crate::spec::check::{ModelCalls, Mutation};
use crate::spec::inputs::Input;
use crate::spec::{Check, JUDGE, SOLUTION};

struct Model {
    check: Check,
    keys: ModelCalls,
    space: Space,
    answered: Answered,
    scale: Scale,
    mutation: Mutation,
    /// None in a student's copy.
    solution: Option<(Program, Accidents)>,
}

pub struct Solution;

impl Oracle for Solution {
    fn suite(
        &self,
        check: &Check,
        keys: &ModelCalls,
        stored: Option<&Answers>,
        caller: &mut Caller,
    ) -> Result<(Box<dyn AnySuite>, Box<dyn Said>)> {
        let (context, exercise) = (caller.context, &caller.context.exercise);
        let mut model = Model {
            check: check.clone(),
            keys: keys.clone(),
            space: rows::space(exercise, keys),
            scale: Scale::default(),
            mutation: Mutation::Ignored,
            answered: Answered::default(),
            solution: None,
        };
        if keys.callee.is_class() && keys.object.methods.is_empty() && keys.inputs.is_some() {
            let help = "add methods = { push = [{ range = [0, 9] }], pop = [] }";
            return exercise.refuse(check, "class", "this check calls no method", help);
        } else if keys.accept.is_some() && !exercise.folder.has(JUDGE) {
            let help = "write this function there, beside the spec";
            return exercise.refuse(check, "accept", &format!("there is no {JUDGE}"), help);
        } else if let Some(stored) = stored {
            model.take(stored.of(exercise, check)?);
        } else if let Some(file) = exercise.solution() {
            let solution = context.program(&file)?;
            let instructor = &mut Instructor { context, check, runner: caller.runner };
            let examples = examples::read(keys, instructor)?;
            let listed = examples.iter().map(|example| example.row.clone()).collect();
            let rows = rows::all(keys, &model.space, listed, instructor)?;
            let caller = &mut Caller::new(context, instructor.runner, &solution);
            if let Some(accidents) = vetting::vet(&mut model, rows, examples.len(), caller)? {
                examples::confirm(&model, &examples, instructor)?;
                model.solution = Some((solution, accidents));
            }
        } else {
            let cause = format!("this check takes its answers from {SOLUTION}, which is not there");
            return exercise.refuse(check, "id", &cause, "put the model solution beside the spec");
        }
        let answered = model.answered.clone();
        let suite = Suite::new(model, true).with(answered.rows(), 1, caller)?;
        Ok((Box::new(suite), Box::new(answered)))
    }
}

impl Said for Answered {
    fn stored(&self) -> serde_json::Value {
        serde_json::to_value(&self.table).unwrap_or_default()
    }

    fn constant(&self, check: &Check) -> Option<Constant> {
        let cases = self.table.iter();
        Constant::of(check, cases.map(|(row, all)| (format!("{row:?}"), format!("{all:?}"))))
    }

    fn doubt(&self, check: &Check) -> Option<String> {
        mutation::warning(check, self)
    }
}

impl Model {
    /// Makes `table` the check's cases and answers.
    fn take(&mut self, table: Table) {
        self.answered = Answered::new(table);
        self.scale = Scale::of(self.answered.outcomes().flat_map(Outcome::values));
        self.mutation = mutation::rule(&self.check, &self.answered);
    }

    /// How the answers of a program that draws differ from the model's, if they do.
    fn bias<'a>(&self, replies: impl Iterator<Item = &'a Reply>) -> Option<Bias> {
        let theirs: Vec<_> =
            replies.map(|reply| answers::outcomes(reply, true).unwrap_or_default()).collect();
        chance::bias(&self.answered.table, &theirs, self.mutation == Mutation::AsModel)
    }

    fn show_bias(&self, bias: &Bias, caller: &Caller) -> Overall {
        let (words, language) = (&caller.context.words, caller.language());
        let write = |value: &Value| plain::shorten(&language.write_value(value), 200);
        let what = match &bias.what {
            Trait::Length(count) => say!(words, "chance.length", count = *count),
            Trait::Is(value) => write(value),
            Trait::Holds(value) => say!(words, "chance.holds", value = write(value)),
            Trait::Other(_) => say!(words, "chance.like", value = write(&bias.example)),
        };
        let [expected, got] = bias.counts.map(|count| match count {
            0 => say!(words, "chance.never", what = what),
            _ => say!(words, "chance.times", what = what, times = count, runs = bias.runs),
        });
        let steps = cases::steps(&self.keys, &bias.row);
        let call = Some(cases::written(language, &steps, bias.step).join("\n"));
        Overall {
            diagnosis: "other-chances",
            failed: bias.counts[0].abs_diff(bias.counts[1]),
            counterexample: Counterexample { call, expected, got, ..Counterexample::default() },
        }
    }

    fn likeness(&self, row: &Row) -> Likeness {
        cases::likeness(&self.keys, self.scale.rounding(row))
    }

    fn script(&self, row: &Row, outcomes: &[Outcome]) -> Script {
        let mut steps = cases::steps(&self.keys, row);
        // An object that could not be made takes no calls.
        steps.truncate(outcomes.len());
        let likeness = self.likeness(row);
        let expects = steps.iter().zip(outcomes).map(|(step, it)| self.expect(step, it, likeness));
        Script { expects: expects.collect(), steps }
    }

    fn expect(&self, step: &Step, outcome: &Outcome, likeness: Likeness) -> Expect {
        let value = match outcome {
            Outcome::Raises(kind) => return Expect::Raises(Some(kind.clone())),
            Outcome::Returns(value) | Outcome::Changes(_, value) => value.clone(),
        };
        let answer = match (&self.keys.accept, &step.target) {
            (Some(accept), Target::Function) => Expect::Accepted(accept.as_str().into(), value),
            _ => Expect::Like(value, likeness),
        };
        match (outcome, self.mutation) {
            (_, Mutation::Forbidden) if self.answered.is_by_chance() => Expect::Returns,
            _ if self.answered.is_by_chance() => Expect::Returns.ignoring_changes(),
            (Outcome::Changes(arguments, _), Mutation::AsModel) => {
                Expect::Changes(Box::new((Value::List(arguments.clone()), answer)))
            }
            (_, Mutation::Ignored) => answer.ignoring_changes(),
            _ => answer,
        }
    }
}

impl Topic for Model {
    type Subject = Row;

    const HAS_RULES: bool = false;

    fn unit(&self) -> &'static str {
        if matches!(self.space.inputs[..], [Input::Position(_)]) { "board" } else { "case" }
    }

    fn room(&self) -> Option<usize> {
        Some(self.answered.room())
    }

    fn scripts(&self, rows: &[Row], caller: &mut Caller) -> Result<Vec<Option<Script>>> {
        let known = |row: &Row| Some(self.script(row, self.answered.of(row)?));
        let mut scripts: Vec<Option<Script>> = rows.iter().map(known).collect();
        let unknown = rows.iter().zip(&scripts).filter(|(_, script)| script.is_none());
        let unknown: Vec<Row> = unknown.map(|(row, _)| row.clone()).collect();
        let Some((solution, accidents)) = self.solution.as_ref().filter(|_| !unknown.is_empty())
        else {
            return Ok(scripts);
        };
        let instructor =
            &mut Instructor { context: caller.context, check: &self.check, runner: caller.runner };
        let allowed = rows::meeting(&self.keys, unknown, false, instructor)?;
        let caller = &mut Caller::new(caller.context, caller.runner, solution);
        let all = answers::ask(&self.keys, &Vec::from_iter(&allowed), caller)?;
        let mut table: Table =
            allowed.into_iter().zip(all).filter_map(|it| Some((it.0, it.1?))).collect();
        let fates = accidents.remove(&mut table, self.scale, caller)?;
        for ((row, outcomes), _) in table.iter().zip(fates).filter(|it| it.1 == Fate::Settled) {
            for (_, script) in rows.iter().zip(&mut scripts).filter(|(own, _)| *own == row) {
                *script = Some(self.script(row, outcomes));
            }
        }
        Ok(scripts)
    }

    fn size(&self, row: &Row) -> u64 {
        self.space.size(row)
    }

    fn smaller(&self, row: &Row) -> Vec<Row> {
        if self.answered.is_by_chance() { Vec::new() } else { self.space.smaller(row) }
    }

    fn diagnose(&self, evidence: &Evidence<Row>, fits: &mut Fits) {
        mistakes::diagnose(evidence, fits);
    }

    /// An answer on which `accept` was stopped has passed so far, but cannot be called right.
    fn overall(&self, all: &[Observed<Row>], caller: &mut Caller) -> Result<Option<Overall>> {
        if self.answered.is_by_chance() {
            let bias = self.bias(all.iter().map(|seen| seen.reply));
            return Ok(bias.map(|bias| self.show_bias(&bias, caller)));
        }
        let Some(accept) = &self.keys.accept else { return Ok(None) };
        for seen in all {
            if let Some(Err(stop)) = seen.reply.ruling(accept)
                && let Some((call, answer)) = referee::answered(seen.steps, seen.reply)
            {
                return Err(referee::stopped(caller.context, accept, stop, call, answer));
            }
        }
        Ok(None)
    }

    fn doubt(&self, all: &[Observed<Row>], words: &Words) -> Option<Problem> {
        self.solution.as_ref().filter(|(_, it)| it.dict_order == DictOrder::Doubtful)?;
        let answers = all.iter().flat_map(|seen| &seen.reply.steps).flatten();
        answers.map(|answer| &answer.value).find(|value| !order::has_sorted_keys(value))?;
        let (name, id) = (self.keys.callee.name(), &self.check.id);
        let message = say!(words, "problem.dict-order", name = name, id = id);
        Some(Problem { id: "dict-order".to_owned(), message, location: None })
    }

    fn illustrate(&self, seen: &Observed<Row>, _: &Words, to: &mut Counterexample) {
        let position = self.space.inputs.iter().zip(seen.subject).find_map(|(input, value)| {
            let Input::Position(shape) = input else { return None };
            Some((shape, self.space.board.read_board(value, shape.rows, shape.columns)?))
        });
        if let Some((shape, grid)) = position {
            let line = [Mark::X, Mark::O].into_iter().find_map(|mark| shape.line_of(&grid, mark));
            to.draw(&grid, line.unwrap_or_default());
        }
    }
}
