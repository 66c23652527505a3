//! A line that the model prints, taken apart into values and the phrases round them.

use std::collections::BTreeSet;

use super::fit::Fit;
use super::refusals::Leeway;
use super::shapes::Shape;
use super::tokens::{is_mark, is_space, tokens};
use super::wording::Wording;

#[derive(Clone, Debug, Default)]
pub struct Answer {
    pub text: String,
    pub leeway: Leeway,
    /// What is compared strictly.
    pub values: Vec<String>,
    /// What stands before each value, and after the last.
    pub gaps: Vec<Gap>,
    /// The line is a remark such as "No solution", where other cases have values.
    pub is_message: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Gap {
    pub phrases: Vec<Phrase>,
    pub marks: Vec<String>,
}

/// Words that are printed or left out together, in lower case.
#[derive(Clone, Debug)]
pub struct Phrase {
    pub words: Vec<String>,
    pub role: Role,
    /// A colon or the like has closed it, as it does a label.
    is_closed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It may be left out.
    Fixed,
    /// Only the instructor knows whether it may be left out: a unit, or a repeated input.
    Unsure,
    /// It is a part of the answer.
    Chosen,
}

impl Answer {
    /// A line that is not taken apart.
    pub fn whole(text: &str, leeway: Leeway) -> Self {
        Self { text: text.to_owned(), leeway, gaps: vec![Gap::default()], ..Self::default() }
    }

    /// `input` has the tokens of the case's input.
    pub fn new(text: &str, leeway: Leeway, wording: &Wording, input: &BTreeSet<String>) -> Self {
        let cut = wording.cut(text, input);
        let unseen = Shape::new(text, &cut);
        let shape = wording.shape(&cut).unwrap_or(&unseen);
        let slots: Vec<_> = shape.slots.iter().zip(&cut.slots).collect();
        let filled = || slots.iter().filter(|(slot, text)| !slot.parts(text).1.is_empty());
        let is_echo = |slot: &super::shapes::Slot| shape.is_answer && slot.is_echo();
        let has_result = filled().any(|(slot, _)| !is_echo(slot));
        let is_fixed = |word: &str| {
            wording.fixed.contains(word) || has_result && wording.labels.contains(word)
        };
        let says_more = has_result || !cut.words.iter().all(|word| is_fixed(word));
        let mut answer = Self::whole(text, leeway);
        for (place, (slot, text)) in slots.iter().enumerate() {
            let (before, value, after) = slot.parts(text);
            answer.add(before, Role::Unsure);
            if is_echo(slot) && says_more && shape.varies {
                answer.add(value, Role::Unsure);
            } else if !value.is_empty() {
                answer.values.push(value.to_owned());
                answer.gaps.push(Gap::default());
            }
            answer.add(after, Role::Unsure);
            if let Some(word) = cut.words.get(place) {
                answer.add(word, if is_fixed(word) { Role::Fixed } else { Role::Chosen });
            }
        }
        let phrases = answer.gaps.iter_mut().flat_map(|gap| &mut gap.phrases);
        let mut fixed: Vec<_> = phrases.filter(|phrase| phrase.role == Role::Fixed).collect();
        if !says_more {
            // The words are all that the line has to say, but for a label before the last of them.
            let last = fixed.len().saturating_sub(1);
            let said = fixed.iter_mut().enumerate().filter(|(at, p)| *at == last || !p.is_closed);
            said.for_each(|(_, phrase)| phrase.role = Role::Chosen);
        } else if !wording.varies {
            // One answer cannot show that a word is always the same, unless it is a label.
            fixed.iter_mut().filter(|it| !it.is_closed).for_each(|it| it.role = Role::Unsure);
        }
        answer.is_message = wording.has_values && filled().next().is_none();
        answer
    }

    /// Lets the line start with `prompt`, or with any of its sentences.
    pub fn after_prompt(self, prompt: &str) -> Self {
        let mut start = Self::whole("", self.leeway);
        start.add(prompt, Role::Fixed);
        start.append(&self);
        Self { gaps: start.gaps, ..self }
    }

    /// Several lines as one.
    pub fn joined<'a>(lines: impl Iterator<Item = &'a Self>) -> Self {
        let mut all = Self::whole("", Leeway::Strict);
        lines.for_each(|line| all.append(line));
        all
    }

    /// Goes on with `line`, whose first gap continues the last one here.
    fn append(&mut self, line: &Self) {
        let mut gaps = line.gaps.iter().cloned();
        if let (Some(last), Some(first)) = (self.gaps.last_mut(), gaps.next()) {
            last.phrases.extend(first.phrases);
            last.marks.extend(first.marks);
        }
        self.gaps.extend(gaps);
        self.values.extend(line.values.iter().cloned());
    }

    /// Whether a program must print something for it.
    pub fn is_needed(&self) -> bool {
        self.leeway != Leeway::Free
    }

    /// How it fits to print nothing for it.
    pub fn omitted(&self) -> Fit {
        match self.leeway {
            Leeway::Strict => Fit::Wrong,
            Leeway::Unsure | Leeway::AnyWords => Fit::Reworded(format!("(without: {})", self.text)),
            Leeway::Free => Fit::Right,
        }
    }

    pub fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.gaps.iter().flat_map(|gap| &gap.phrases)
    }

    /// Whether it has both values and words.
    pub fn has_label(&self) -> bool {
        !self.values.is_empty() && self.phrases().next().is_some()
    }

    fn add(&mut self, text: &str, role: Role) {
        let Some(gap) = self.gaps.last_mut() else { return };
        for token in tokens(text).filter(|token| !is_space(token)) {
            match gap.phrases.last_mut() {
                last if is_mark(token) => {
                    last.into_iter().for_each(|phrase| phrase.is_closed |= token != ",");
                    gap.marks.push(token.to_owned());
                }
                Some(last) if last.role == role && !last.is_closed => {
                    last.words.push(token.to_lowercase());
                }
                _ => {
                    let words = vec![token.to_lowercase()];
                    gap.phrases.push(Phrase { words, role, is_closed: false });
                }
            }
        }
    }
}
