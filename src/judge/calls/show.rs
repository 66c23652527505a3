//! A failing case as a counterexample: what to paste, what was expected and what came.

use super::caller::Caller;
use super::expect::{Expect, FlawKind};
use super::smallest::Found;
use super::topic::{Observed, Script, Topic};
use crate::base::words::{Words, say};
use crate::base::{Value, plain};
use crate::judge::language::{Failure, Language};
use crate::judge::program::Stop;
use crate::judge::program::calls::{Answer, Sharing, Step, Target};
use crate::judge::results::{Counterexample, Status};
use crate::judge::stops;

/// The most earlier calls that are written out.
const MOST_EARLIER: usize = 30;

/// Characters that are shown of an answer or of printed text.
const LONGEST: usize = 400;
const LONGEST_EXPECTED: usize = 1000;

impl<Subject> Found<Subject> {
    fn step(&self) -> &Step {
        &self.script.steps[self.flaw.step]
    }

    /// What the flawed step answered, or what kept it from that.
    fn outcome(&self) -> Result<&Answer, Stop> {
        self.reply.outcome(self.flaw.step)
    }

    pub fn observed(&self) -> Observed<'_, Subject> {
        let Self { subject, reply, script: Script { steps, expects }, .. } = self;
        Observed { number: 0, subject, steps, expects, reply, flaw: Some(self.flaw) }
    }

    pub fn status(&self) -> Status {
        self.outcome().err().as_ref().map_or(Status::Fail, stops::status)
    }

    pub fn show<T: Topic<Subject = Subject>>(&self, topic: &T, caller: &Caller) -> Counterexample {
        let words = &caller.context.words;
        let (expected, got) = self.contrast(words, caller.language());
        let has_address = plain::without_addresses(&expected) != expected;
        let got = if has_address { got } else { plain::without_addresses(&got).into_owned() };
        let printed = Some(self.reply.printed.trim()).filter(|text| !text.is_empty());
        let mut shown = Counterexample {
            call: Some(self.to_paste(caller)),
            expected: plain::shorten(&expected, LONGEST_EXPECTED),
            got: plain::shorten(&got, LONGEST),
            printed: printed.filter(|_| self.outcome().is_ok()).map(|p| plain::shorten(p, LONGEST)),
            location: self.outcome().err().and_then(|stop| stops::location(&stop, caller.program)),
            ..Counterexample::default()
        };
        topic.illustrate(&self.observed(), words, &mut shown);
        if self.by_chance {
            shown.got = say!(words, "got.sometimes", got = shown.got);
        }
        shown
    }

    /// What was expected and what came.
    fn contrast(&self, words: &Words, language: &dyn Language) -> (String, String) {
        let write = |value: &Value| language.write_value(value);
        let expected = || self.script.expects[self.flaw.step].describe(words, &write);
        match (self.outcome(), self.flaw.kind) {
            (Err(stop), _) => (expected(), stops::describe(&stop, words)),
            (_, FlawKind::Arguments) => {
                let place = self.telling_argument();
                let state = |arguments: &[Value]| {
                    let value = arguments.get(place).map_or(&Value::None, Value::unnamed);
                    let given = self.step().arguments.get(place).map(Value::unnamed);
                    let same = Some(&*value.unpacked()) == given;
                    say!(
                        words,
                        if same { "expected.unchanged" } else { "got.changed" },
                        value = write(value)
                    )
                };
                (state(self.right_arguments()), state(self.arguments_afterwards()))
            }
            (_, FlawKind::Shares(sharing)) => {
                let key = match sharing {
                    Sharing::Argument => "got.shares-argument",
                    Sharing::Itself => "got.shares-itself",
                    Sharing::Earlier => "got.shares-earlier",
                };
                (say!(words, "expected.own-lists"), say!(words, key))
            }
            (Ok(Answer { value: Value::Oversized(limit), .. }), _) => {
                let limit = format!("{limit:?}").to_lowercase();
                (expected(), say!(words, format!("got.oversized.{limit}")))
            }
            (Ok(answer), _) if matches!(self.step().target, Target::Printed | Target::Written) => {
                let right = self.script.expects[self.flaw.step].example().unwrap_or(&Value::None);
                (self.effect(right, words), self.effect(&answer.value, words))
            }
            (Ok(answer), _) => (expected(), write(&answer.value)),
        }
    }

    /// What was printed, or what a file holds.
    fn effect(&self, text: &Value, words: &Words) -> String {
        let kind = if self.step().target == Target::Printed { "printed" } else { "written" };
        let file = &self.step().name;
        match text {
            Value::Str(text) if text.is_empty() => {
                say!(words, format!("effect.{kind}.nothing"), file = file)
            }
            Value::Str(text) => {
                say!(words, format!("effect.{kind}.text"), file = file, text = text)
            }
            _ => say!(words, "effect.written.absent", file = file),
        }
    }

    /// The arguments of the flawed step as they should be afterwards.
    fn right_arguments(&self) -> &[Value] {
        match &self.script.expects[self.flaw.step] {
            Expect::Changes(both) => both.0.sequence().unwrap_or_default(),
            _ => &self.step().arguments,
        }
    }

    fn arguments_afterwards(&self) -> &[Value] {
        self.outcome()
            .ok()
            .and_then(|answer| answer.changed.as_ref())
            .unwrap_or(&self.step().arguments)
    }

    /// The argument to keep in a variable: the one that ends up wrong, or else the first list.
    fn telling_argument(&self) -> usize {
        let mut pairs = self.right_arguments().iter().zip(self.arguments_afterwards());
        let list = self.step().arguments.iter().position(|value| matches!(value, Value::List(_)));
        pairs.position(|(right, got)| right.unpacked() != got.unpacked()).or(list).unwrap_or(0)
    }

    fn to_paste(&self, caller: &Caller) -> String {
        let (words, program, signatures) =
            (&caller.context.words, caller.program, caller.signatures);
        let history = self.history.iter().flatten().filter(|step| step.is_shown());
        let mut earlier: Vec<_> = history.map(|step| (step, None)).collect();
        let mut code = String::new();
        if earlier.len() > MOST_EARLIER {
            code = say!(words, "advice.earlier", count = earlier.len()) + "\n";
            earlier.clear();
        }
        let before = self.script.steps[..self.flaw.step].iter().zip(&self.reply.steps);
        let before = before.filter(|(step, _)| step.is_shown());
        earlier.extend(before.map(|(step, outcome)| (step, outcome.as_ref().err())));
        let (step, kind, argument) = (self.step(), self.flaw.kind, self.telling_argument());
        let failure = Failure { program, signatures, earlier, step, kind, argument };
        code + &caller.language().write_failure(&failure)
    }
}
