//! Holds all that a program prints in a case against what the model prints.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::Dialogues;
use super::align::{Steps, align, align_unordered};
use super::answer::Answer;
use super::case::Case;
use super::fit::{Fit, Reader};
use super::lines::{Printed, ends_like_prompt, printed};
use super::numbers::Numbers;
use super::prompts::LatePrompts;
use super::refusals::Leeway;
use super::tokens::source_tokens;
use super::trial::Trial;
use super::wording::Wording;
use crate::base::rounding::Rounding;
use crate::base::words::Words;
use crate::judge::Context;
use crate::judge::console::talk::last_line;
use crate::judge::program::{Program, Runner};
use crate::spec::Compare;
use crate::spec::check::Opening;

/// The most lines that are also tried as one, for a program that breaks its lines elsewhere.
const MOST_JOINED: usize = 12;

const SUMMARY: &str = "(the last answer once more, at the end)";

/// What is known of the program that is being graded.
#[derive(Default)]
pub struct Author {
    /// The tokens of its source, in lower case.
    pub source: BTreeSet<String>,
    pub late: LatePrompts,
}

impl Author {
    pub fn of(runner: &dyn Runner, program: &Program) -> Self {
        let end = format!(".{}", program.extension);
        let helpers = program.helpers.iter().filter(|(name, _)| name.ends_with(&end));
        let helpers = helpers.filter_map(|(_, bytes)| str::from_utf8(bytes).ok());
        let sources: Vec<&str> = helpers.chain([program.source.as_str()]).collect();
        let source = source_tokens(&sources.join("\n").to_lowercase());
        Self { source, late: LatePrompts::of(runner.holds_prompts(program), &sources) }
    }
}

/// The outcome of a comparison: the other wordings of a right answer, or the places of the first
/// expected line and the first printed line that do not agree.
pub type Agreement = Result<BTreeSet<String>, (usize, usize)>;

/// The lines of both sides in one case.
pub struct Sides<'a> {
    pub dialogues: &'a Dialogues,
    pub words: &'a Words,
    reader: Reader<'a>,
    /// The turn after the end of input, if the model has no answer in it.
    after_input: Option<usize>,
    pub expected: Vec<Answer>,
    pub printed: Vec<Line<'a>>,
}

pub struct Line<'a> {
    pub printed: Printed<'a>,
    /// It may be a prompt or a refusal, so it need not answer anything.
    pub is_free: bool,
    /// Where each prompt ends that was held back, and that it may start with.
    late_ends: Vec<usize>,
}

impl Dialogues {
    pub fn is_exact(&self) -> bool {
        self.reading.compare == Some(Compare::Exact)
    }

    pub fn in_numbers(&self) -> bool {
        self.reading.compare == Some(Compare::Numbers)
    }

    fn skips_opening(&self, wording: &Wording, case: &Case) -> bool {
        match self.reading.opening {
            Some(opening) => opening == Opening::Ignored,
            None => !self.is_exact() && wording.skips_opening(case),
        }
    }

    /// The lines that a program must print in `case`, each with its turn.
    pub fn expected(&self, wording: &Wording, case: &Case) -> Vec<(usize, Answer)> {
        let (input, mut lines) = (case.input_tokens(), case.answers());
        let skips_opening = self.skips_opening(wording, case);
        lines.retain(|line| !(skips_opening && line.turn == 0 && line.precedes_question));
        let is_alone = lines.len() == 1;
        let answer = |line: &Printed| {
            if self.is_exact() {
                return Some((line.turn, Answer::whole(line.text, Leeway::Strict)));
            }
            let is_complaint = case.is_last_words(line) && wording.is_complaint(line.text, &input);
            let leeway = match wording.refusals.leeway(case, line.turn) {
                Leeway::Free => return None,
                _ if is_complaint => return None,
                _ if wording.constant.contains(line.text) => Leeway::Free,
                leeway => leeway,
            };
            let mut answer = Answer::new(line.text, leeway, wording, &input);
            answer.is_message &= is_alone;
            Some((line.turn, answer))
        };
        let mut answers: Vec<_> = lines.iter().filter_map(answer).collect();
        if let Some((_, first)) = answers.first_mut() {
            *first = std::mem::take(first).after_prompt(&self.prompt);
        }
        answers
    }
}

impl Trial<'_> {
    /// `said` is what the program prints before each question, and then the rest. `gives_up` if it
    /// then ends with a failure status.
    pub fn sides<'a>(&'a self, case: &Case, said: &'a [String], gives_up: bool) -> Sides<'a> {
        let Self { context: Context { words, .. }, dialogues, wording, .. } = *self;
        let Author { source, late } = self.author;
        let reader = Reader { wording, source, input: case.input_tokens() };
        let (turns, expected): (BTreeSet<usize>, Vec<Answer>) =
            dialogues.expected(wording, case).into_iter().unzip();
        let opening: BTreeSet<&str> = said.first().into_iter().flat_map(|t| t.lines()).collect();
        let typed: BTreeSet<&str> = case.typed.iter().map(|line| line.trim()).collect();
        let skips_opening = dialogues.skips_opening(wording, case);
        let sets_compare = dialogues.reading.compare.is_some();
        let first_output = said.iter().position(|text| !text.is_empty());
        let line = |printed: Printed<'a>| {
            let Printed { text, turn, .. } = printed;
            // A line that only gives back what was typed, or only numbers, asks nothing.
            let is_data = text.contains(char::is_numeric) && !text.contains(char::is_alphabetic);
            let may_ask = ends_like_prompt(text) || !is_data && !typed.contains(text.trim());
            let before = turn.checked_sub(1).map(|before| &said[before]);
            let is_late = late.is_possible()
                && before.is_some_and(|text| text.is_empty() || text.ends_with('\n'));
            let is_held = is_late
                && first_output == Some(turn)
                && (late.is_prompt(text)
                    || skips_opening && may_ask && late.stands_before_a_read(text));
            // The model has no answer here, or only repeats itself: it has refused the line.
            let has_room = match printed.precedes_question {
                true if !case.has_turns() || printed.closes_turn => true,
                true => {
                    !turns.contains(&turn)
                        || opening.contains(text)
                        || turn > 0 && case.said.get(turn) == case.said.get(turn - 1)
                }
                false => gives_up && case.ending.is_failure(),
            };
            let is_free = printed.is_open
                || dialogues.prompt.lines().any(|line| line.trim() == text.trim())
                || is_held
                || printed.closes_turn && (ends_like_prompt(text) || may_ask && sets_compare)
                || has_room && !dialogues.is_exact() && reader.is_remark(text);
            let is_free = is_free && !wording.refusals.is_misplaced(text, case, turn);
            let late_ends = late.ends_in(if is_late { text } else { "" }).collect();
            Line { printed, is_free, late_ends }
        };
        let mut lines = printed(said);
        lines.retain(|line| !(skips_opening && line.turn == 0 && line.precedes_question));
        let printed = lines.into_iter().map(line).collect();
        let after_input =
            Some(case.typed.len() + 1).filter(|turn| case.has_turns() && !turns.contains(turn));
        Sides { dialogues, words, reader, after_input, expected, printed }
    }

    /// A file is data, so it has no wording that could be left out.
    pub fn file_sides<'a>(&'a self, expected: &str, got: &'a [String]) -> Sides<'a> {
        let Self { context: Context { words, .. }, dialogues, wording, .. } = *self;
        let reader = Reader { wording, source: &self.author.source, input: BTreeSet::new() };
        let whole = |line: &Printed| Answer::whole(line.text, Leeway::Strict);
        let expected = printed(&[expected.to_owned()]).iter().map(whole).collect();
        let line = |printed| Line { printed, is_free: false, late_ends: Vec::new() };
        let printed = printed(got).into_iter().map(line).collect();
        Sides { dialogues, words, reader, after_input: None, expected, printed }
    }
}

impl Sides<'_> {
    /// With `is_literal`, a line is right only to the letter.
    pub fn agreement(&self, is_literal: bool) -> Agreement {
        let is_literal = is_literal || self.dialogues.is_exact();
        let is_same = |expected: &str, got: &str| match self.dialogues.is_exact() {
            true => expected == got,
            false => Rounding::default().same_text(expected, got),
        };
        let fit = |expected: usize, printed: usize| {
            let (answer, line) = (&self.expected[expected], &self.printed[printed]);
            let fit = |text: &str| match answer.leeway {
                _ if is_literal => Fit::right_if(is_same(&answer.text, text)),
                Leeway::AnyWords if self.reader.is_remark(text) => Fit::Right,
                Leeway::Unsure if self.reader.is_remark(text) => {
                    self.reader.fit(answer, text).min(Fit::Reworded(text.trim().to_owned()))
                }
                _ => self.reader.fit(answer, text),
            };
            // A prompt stands in for no message, though it may hold a value.
            let is_message = answer.values.is_empty() || answer.leeway != Leeway::Strict;
            if line.printed.is_open && is_message && answer.text != line.printed.text {
                return Fit::Wrong;
            }
            self.readings(line).map(fit).min().unwrap_or(Fit::Wrong)
        };
        let skip = |printed: usize| match &self.printed[printed] {
            line if line.is_free => Fit::Right,
            _ if is_literal => Fit::Wrong,
            line if self.is_summary(line) => Fit::Reworded(SUMMARY.to_owned()),
            line => self.reader.fit_extra(line.printed.text),
        };
        let omit = |expected: usize| self.expected[expected].omitted();
        let sizes = (self.expected.len(), self.printed.len());
        let steps = Steps { fit: &fit, skip: &skip, omit: &omit };
        match self.dialogues.reading.compare {
            Some(Compare::Numbers) => self.agreement_in_numbers(),
            Some(Compare::Unordered) => {
                let mut places = self.expected.iter().map(|it| &*it.text).zip(0..).into_group_map();
                let equal = |line: usize| places.get_mut(self.printed[line].printed.text)?.pop();
                align_unordered(sizes, equal, steps)
            }
            _ => align(sizes, steps)
                .or_else(|at| self.as_one_line().filter(|_| !is_literal).ok_or(at)),
        }
    }

    /// Whether `line` gives the last answer once more, with its label, after the input has ended.
    fn is_summary(&self, line: &Line) -> bool {
        let is_repeated = |last: &Answer| {
            last.has_label() && self.reader.fit(last, line.printed.text) != Fit::Wrong
        };
        self.after_input == Some(line.printed.turn) && self.expected.last().is_some_and(is_repeated)
    }

    /// The model's lines that a program may not leave out.
    pub fn needed(&self) -> impl Iterator<Item = &Answer> {
        self.expected.iter().filter(|answer| answer.is_needed())
    }

    /// The lines that are certainly no prompt.
    pub fn answers(&self) -> impl Iterator<Item = &str> {
        self.printed.iter().filter(|line| !line.is_free).map(|line| line.printed.text)
    }

    /// A line as it is, and without each late prompt that it may start with.
    fn readings<'a>(&'a self, line: &'a Line) -> impl Iterator<Item = &'a str> {
        let text = line.printed.text;
        let spaces = move |at: usize| text[at..].bytes().take_while(|&byte| byte == b' ').count();
        let prompt = last_line(&self.dialogues.prompt);
        let unprompted = text.trim_start().strip_prefix(prompt).filter(|_| !prompt.is_empty());
        let unprompted = unprompted.map(|rest| rest.strip_prefix(' ').unwrap_or(rest));
        let starts = line.late_ends.iter().flat_map(move |&at| at..=at + spaces(at)).chain([0]);
        starts.map(move |at| &text[at..]).chain(unprompted)
    }

    /// Where every answer has its label, other line breaks may be only another wording.
    fn as_one_line(&self) -> Option<BTreeSet<String>> {
        let lines: Vec<&str> = self.answers().collect();
        let count = self.needed().count();
        let is_broken_elsewhere =
            !lines.is_empty() && lines.len() != count && lines.iter().all_unique();
        let are_few = count.max(lines.len()) <= MOST_JOINED;
        if !(self.needed().all(Answer::has_label) && is_broken_elsewhere && are_few) {
            return None;
        }
        match self.reader.fit(&Answer::joined(self.needed()), &lines.join(" ")) {
            Fit::Right => Some(BTreeSet::new()),
            Fit::Reworded(wording) => Some([wording].into()),
            Fit::Wrong => None,
        }
    }

    /// Numbers and listed words each keep their own order, since the wording round them is free.
    fn agreement_in_numbers(&self) -> Agreement {
        let numbers = &self.dialogues.numbers;
        let agrees = |of_model: &dyn Fn(&str) -> Vec<String>,
                      of_own: &dyn Fn(&str) -> Vec<String>| {
            let mut expected = Vec::new();
            for answer in &self.expected {
                let is_free = answer.leeway != Leeway::Strict;
                expected.extend(of_model(&answer.text).into_iter().map(|item| (item, is_free)));
            }
            let mut printed = Vec::new();
            for line in &self.printed {
                let text = line.printed.text;
                let shared = last_line(&self.dialogues.prompt);
                let late = line
                    .late_ends
                    .last()
                    .copied()
                    .or(text.starts_with(shared).then_some(shared.len()));
                let (prompt, rest) = text.split_at(late.unwrap_or(0));
                printed.extend(of_own(prompt).into_iter().map(|item| (item, true)));
                printed.extend(of_own(rest).into_iter().map(|item| (item, line.is_free)));
            }
            let item = Steps {
                fit: &|a, b| Fit::right_if(numbers.is_near(&expected[a].0, &printed[b].0)),
                skip: &|place| Fit::right_if(printed[place].1),
                omit: &|place| Fit::right_if(expected[place].1),
            };
            align((expected.len(), printed.len()), item).is_ok()
        };
        // `100,200` may be one number or two, on either side.
        let has_numbers = [(true, true), (true, false), (false, true)].into_iter().any(|(a, b)| {
            agrees(&|line| Numbers::numbers(line, a), &|line| Numbers::numbers(line, b))
        });
        let listed = |line: &str| numbers.listed(line);
        if has_numbers && agrees(&listed, &listed) { Ok(BTreeSet::new()) } else { Err((0, 0)) }
    }
}
