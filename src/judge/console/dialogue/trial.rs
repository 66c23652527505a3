//! One case, played to a program and judged: what it does, what it prints and what it writes.

use std::collections::BTreeSet;

use super::case::{Case, Ending};
use super::compare::Author;
use super::conversation::{self, Conversation};
use super::doubts::{Decisions, OTHER_WORDING};
use super::refusals::{Leeway, asks_the_same};
use super::wording::Wording;
use super::{Dialogues, likeness, referee};
use crate::base::Result;
use crate::base::words::say;
use crate::judge::console::launch::Launcher;
use crate::judge::console::talk::Talk;
use crate::judge::context::Context;
use crate::judge::instructor::Instructor;
use crate::judge::program::Stop;
use crate::judge::program::console::State;
use crate::judge::stops;

/// A longer input is typed in blocks first, which is far quicker but hides where the prompts are.
const MOST_SINGLE: usize = 200;
/// A longer one is never typed line by line.
const MOST_LINES: usize = 20_000;
/// The lines that are typed singly all the same, and the bytes of a block.
const FIRST_LINES: usize = 20;
const BLOCK: usize = 16 << 10;

/// The wording of a program that has the answer right, and ends with another status than the model.
pub const OTHER_STATUS: &str = "(another exit status)";

pub enum Outcome {
    /// With the wordings in which it differs from the model.
    Right(BTreeSet<String>),
    Wrong(Box<Miss>),
}

/// How a case went wrong.
#[derive(Clone)]
pub struct Miss {
    pub talk: Talk,
    pub expected: String,
    pub got: String,
    pub diagnosis: Option<&'static str>,
    /// What the program printed and wrote, as far as that is compared.
    pub answers: Vec<String>,
    /// The same of the model.
    pub wanted: Vec<String>,
}

/// What it takes to try one program on the cases of one check.
pub struct Trial<'a> {
    pub context: &'a Context,
    pub dialogues: &'a Dialogues,
    pub wording: &'a Wording,
    pub author: &'a Author,
    pub decisions: &'a Decisions,
}

impl Miss {
    /// Keeps only what tells this mistake from others.
    pub fn without_dialogue(self) -> Self {
        Self { talk: Talk::silent(self.talk.state), ..self }
    }
}

impl Trial<'_> {
    pub fn run(&self, student: &mut Launcher, case: &Case) -> Result<Outcome> {
        if case.typed.len() > MOST_SINGLE {
            let (first, rest) = case.typed.split_at(FIRST_LINES);
            let outcome = self.run_lines(student, case, &[first, &blocks(rest)].concat())?;
            let is_settled = match &outcome {
                Outcome::Wrong(miss) => miss.talk.is_stuck(),
                Outcome::Right(wordings) => wordings.is_empty(),
            };
            if is_settled || case.typed.len() > MOST_LINES {
                return Ok(outcome);
            }
        }
        self.run_lines(student, case, &case.typed)
    }

    /// The model's answer in `case`, without its prompts.
    pub fn expected_text(&self, case: &Case) -> String {
        self.sides(case, &[], false).expected_text()
    }

    fn run_lines(&self, student: &mut Launcher, case: &Case, lines: &[String]) -> Result<Outcome> {
        let Dialogues { check, reading, prompt, .. } = self.dialogues;
        let (words, accept) = (&self.context.words, check.accept());
        let has_answered = |said: &[String]| {
            let sides = self.sides(case, said, case.ending.is_failure());
            sides.agreement(false).is_ok() || accept.is_some() && sides.answers().next().is_some()
        };
        let held = conversation::hold(student, case, lines, &has_answered)?;
        let sides = self.sides(case, &held.said, matches!(held.last, State::Ended(1..)));
        let judge = Instructor { context: self.context, check, runner: student.runner };
        let mut agreement = match accept {
            Some(_) => referee::accepts(judge, case, &held)?.then(BTreeSet::new).ok_or((0, 0)),
            None => sides.agreement(false),
        };
        // An .out file that was made by piping has the prompts between its answers.
        if case.source.is_some() && !agreement.as_ref().is_ok_and(BTreeSet::is_empty) {
            // One that was copied from a terminal has the typed lines too.
            let on_screen = held.on_screen().filter(|_| !prompt.is_empty());
            let agrees =
                |whole| self.sides(case, &[whole], false).agreement(false) == Ok(BTreeSet::new());
            if [held.said.concat()].into_iter().chain(on_screen).any(agrees) {
                agreement = Ok(BTreeSet::new());
            }
        }
        let mut answers = sides.given();
        let mut talk = held.talk.clone();
        talk.said[talk.typed.len()] += &held.said[talk.typed.len() + 1..].concat();
        let mut wrong = |(expected, got), diagnosis, answers| {
            talk.state = held.last.clone();
            // Where the model asks again too, an error at the end of input is of our making.
            let asks_too = case.ending == Ending::AsksAgain && held.talk.is_waiting();
            if asks_too || diagnosis == Some("keeps-asking") {
                talk.state = State::Waiting;
            }
            let (talk, wanted) = (talk.clone(), sides.wanted());
            Outcome::Wrong(Box::new(Miss { talk, expected, got, diagnosis, answers, wanted }))
        };
        if let Some(fault) = self.wrong_ending(case, &held, agreement.is_ok()) {
            let texts = sides.ending(fault, case, &held);
            let is_named = held.talk.stop().and_then(stops::diagnosis).is_some();
            return Ok(wrong(texts, fault.diagnosis().filter(|_| !is_named), answers));
        }
        let mut wordings = match agreement {
            Ok(wordings) => wordings,
            Err(at) => {
                let (mut expected, got) = sides.difference(at);
                if accept.is_some() {
                    expected = say!(words, "expected.accepted", value = expected);
                } else if case.ending == Ending::AsksAgain && sides.wanted().is_empty() {
                    expected = say!(words, "console.dialogue.should-only-ask");
                }
                return Ok(wrong((expected, got), None, answers));
            }
        };
        for ((name, expected), got) in case.writes.iter().zip(&held.files) {
            let text = [got.clone().unwrap_or_default()];
            let sides = self.file_sides(expected, &text);
            if let Err(at) = sides.agreement(true) {
                answers.extend(sides.given());
                let texts = sides.difference_in(name, got.is_some(), at);
                return Ok(wrong(texts, Some(likeness::WRONG_FILE), answers));
            }
        }
        if let (Some(expected), State::Ended(got)) = (self.status(case), &held.last) {
            let is_told_apart = self.wording.statuses.len() > 1 || expected == 0;
            wordings.extend((expected != *got && is_told_apart).then(|| OTHER_STATUS.to_owned()));
        }
        if let Some(open) = self.decisions.open(reading, wordings) {
            return Ok(Outcome::Right(open));
        }
        let end = (sides.expected.len(), sides.printed.len());
        Ok(wrong(sides.difference(end), Some(OTHER_WORDING), answers))
    }

    /// The model's exit status, unless it is a failure whatever happens.
    fn status(&self, case: &Case) -> Option<i32> {
        case.ending.status().filter(|_| !(self.wording.always_fails && self.wording.varies))
    }

    fn wrong_ending(&self, case: &Case, held: &Conversation, has_answered: bool) -> Option<Fault> {
        let expected = self.dialogues.expected(self.wording, case);
        if held.talk.stop().is_some() {
            // A model that goes on to its next question has refused nothing.
            let is_refusal = match held.is_cut_short {
                true => asks_the_same(case, held.talk.typed.len()),
                false => case.ending == Ending::AsksAgain && expected.is_empty(),
            };
            let should_ask = is_refusal && case.has_turns() && !held.talk.typed.is_empty();
            return Some(if should_ask { Fault::StopsInsteadOfAsking } else { Fault::Stops });
        }
        let status = match (&held.last, case.ending) {
            (State::Ended(status), _) => *status,
            (State::Waiting, Ending::Exits(_)) => return Some(Fault::KeepsAsking),
            (State::Stopped(Stop::Raised(_)), Ending::Exits(_)) if has_answered => {
                return Some(Fault::KeepsAsking);
            }
            (_, Ending::AsksAgain | Ending::Unchecked) => return None,
            _ => return Some(Fault::AtEndOfInput),
        };
        // A model that silently reads all its input cannot tell when there is no more to come.
        let reads_silently =
            case.said.get(case.typed.len()).is_some_and(|t| t.is_empty() || t.ends_with('\n'));
        let last_answer = expected.iter().rfind(|(_, answer)| answer.leeway == Leeway::Strict);
        let may_end = reads_silently
            && (last_answer.is_some_and(|(turn, _)| *turn >= case.typed.len())
                || !case.writes.is_empty());
        let should_ask = match case.ending {
            Ending::Unknown | Ending::Unchecked => false,
            Ending::Exits(_) => held.is_cut_short,
            Ending::AsksAgain => !held.talk.is_waiting(),
            Ending::ReadsToEnd(_) => held.is_cut_short || !held.talk.is_waiting() && !may_end,
        };
        let is_exact = self.dialogues.is_exact();
        match self.status(case) {
            _ if should_ask && held.talk.typed.is_empty() && !held.talk.is_waiting() => {
                Some(Fault::NeverAsks)
            }
            _ if should_ask => Some(Fault::EndsInsteadOfAsking),
            Some(1..) if status == 0 => Some(Fault::NoFailureStatus),
            Some(0) if status != 0 && (is_exact || !self.wording.statuses.is_empty()) => {
                has_answered.then_some(Fault::OtherStatus)
            }
            Some(expected) if is_exact && expected != status => Some(Fault::OtherStatus),
            _ => None,
        }
    }
}

/// What a program does, apart from printing, that the model does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// An error or a limit stops it.
    Stops,
    StopsInsteadOfAsking,
    EndsInsteadOfAsking,
    NeverAsks,
    KeepsAsking,
    /// It is stopped by the end of input, or does not end then.
    AtEndOfInput,
    NoFailureStatus,
    OtherStatus,
}

impl Fault {
    fn diagnosis(self) -> Option<&'static str> {
        match self {
            Self::EndsInsteadOfAsking => Some("ends-too-soon"),
            Self::NeverAsks => Some("never-asks"),
            Self::KeepsAsking => Some("keeps-asking"),
            Self::NoFailureStatus => Some("no-failure-status"),
            Self::StopsInsteadOfAsking => Some(likeness::CRASHES_ON_REFUSED),
            Self::AtEndOfInput => Some(likeness::AT_END_OF_INPUT),
            Self::OtherStatus => Some(likeness::WRONG_STATUS),
            Self::Stops => None,
        }
    }
}

fn blocks(lines: &[String]) -> Vec<String> {
    let mut blocks: Vec<String> = Vec::new();
    for line in lines {
        match blocks.last_mut().filter(|block| block.len() < BLOCK) {
            Some(block) => block.extend(["\n", line]),
            None => blocks.push(line.clone()),
        }
    }
    blocks
}
