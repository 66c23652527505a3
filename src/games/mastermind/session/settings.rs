//! The two questions that open a game of Mastermind: how many rounds, and whether digits repeat.

use super::phrases::{DUPLICATES, ROUNDS};
use super::quad::Quad;
use crate::games::mastermind::rules::valid_rounds;
use crate::games::record::Placed;
use crate::games::record::session::line::{Line, label};

/// Lines that a program may print between the two questions.
const BETWEEN: usize = 2;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub rounds: Placed<i64>,
    pub duplicates: bool,
    /// The prompts themselves say what they ask, so this is surely Mastermind.
    pub sure: bool,
}

impl Settings {
    /// The settings whose first answer is the first of `lines`, and how many lines they take.
    pub fn at(lines: &[Line]) -> Option<(Self, usize)> {
        let (first, rest) = lines.split_first()?;
        let (prompt, numbers) = first.typed();
        let [value] = numbers[..] else { return None };
        let near = rest.iter().take(BETWEEN + 1).take_while(|line| Quad::of(line).is_none());
        let index = near.zip(0..).position(|(line, index)| is_question(line, index))?;
        let (question, answer) = rest[index].question()?;
        let is_answered =
            |line: &Line| line.question().is_some_and(|(_, n)| n.parse::<i64>().is_ok());
        let again = label(question) == label(prompt)
            || (!valid_rounds(value) && rest[..index].iter().any(is_answered));
        let named = [ROUNDS.is_match(prompt), DUPLICATES.is_match(question)];
        let plausible = valid_rounds(value) && index == 0 && matches!(answer, "0" | "1");
        let sure = named == [true, true];
        let known =
            sure || (plausible && named != [false, true]) || (named[1] && valid_rounds(value));
        let settings =
            Self { rounds: Placed { at: first.at, value }, duplicates: allows(answer), sure };
        (known && !again && !prompt.is_empty()).then_some((settings, index + 2))
    }
}

fn is_question(line: &Line, index: usize) -> bool {
    let numbers = line.typed().1.len();
    let named = line.question().is_some_and(|(prompt, _)| DUPLICATES.is_match(prompt));
    line.question().is_some()
        && numbers <= 1
        && line.text.contains(char::is_alphabetic)
        && (named || (index == 0 && numbers == 1))
}

/// What is not a number means no, but some programs take a yes. Allowing too much blames nobody.
fn allows(answer: &str) -> bool {
    match answer.parse::<i64>() {
        Ok(number) => number != 0,
        Err(_) => answer.to_lowercase().starts_with(['y', 'j', 's', 'o', 't', '是', '네', '예']),
    }
}
