//! Types the lines of a case to a program, and brings the program to its end.

use super::case::{Case, Ending};
use super::chance;
use crate::base::Result;
use crate::judge::console::launch::Launcher;
use crate::judge::console::talk::{Live, Talk, last_line};
use crate::judge::program::Stop;
use crate::judge::program::console::State;

/// All that a program has done in one case.
pub struct Conversation {
    /// Up to the case's last line.
    pub talk: Talk,
    /// What it printed before each question, and then the rest.
    pub said: Vec<String>,
    /// It did not ask for all the lines.
    pub is_cut_short: bool,
    /// Its state once it has been given its chance to end.
    pub last: State,
    /// The files that the case expects, where the program has left them.
    pub files: Vec<Option<String>>,
}

impl Conversation {
    /// Its output with each typed line in the place of its prompt, if each has one.
    pub fn on_screen(&self) -> Option<String> {
        let (asked, rest) = self.said.split_at_checked(self.talk.typed.len())?;
        let turn = |(said, typed): (&String, &String)| {
            let start = said.rfind('\n').map_or(0, |at| at + 1);
            (start < said.len()).then(|| format!("{}{typed}\n", &said[..start]))
        };
        let turns: Option<String> = asked.iter().zip(&self.talk.typed).map(turn).collect();
        Some(turns? + &rest.concat())
    }
}

/// How a program that is waiting after the case's last line is brought to its end.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Closing {
    None,
    Enter,
    EndOfInput,
}

/// Starts the program on `case`, and types `lines` for as long as it asks.
pub fn start<'a>(program: &'a mut Launcher, case: &Case, lines: &[String]) -> Result<Live<'a>> {
    program.files.clone_from(&case.files);
    program.args.clone_from(&case.args);
    program.aligns_draws = true;
    let seed = case.seed.unwrap_or(chance::seed(program.seed, 0));
    let mut live = Live::start(program, seed)?;
    live.type_lines(lines)?;
    Ok(live)
}

/// `has_answered` tells whether what has been printed so far is the whole answer.
pub fn hold(
    program: &mut Launcher,
    case: &Case,
    lines: &[String],
    has_answered: &dyn Fn(&[String]) -> bool,
) -> Result<Conversation> {
    let live = start(program, case, lines)?;
    let answered = live.talk.is_waiting() && has_answered(&with_question(&live.talk));
    let closing = closing(case, &live.talk, answered);
    let first = close(live, case, lines, closing)?;
    // A last `input()` that only keeps the window open trips over the end of input.
    let may_pause = matches!(case.ending, Ending::Exits(_) | Ending::Unknown)
        && closing == Closing::EndOfInput
        && matches!(first.last, State::Waiting | State::Stopped(Stop::Raised(_)));
    if answered && may_pause && !repeats_question(&first.talk) {
        let second = close(start(program, case, lines)?, case, lines, Closing::Enter)?;
        if matches!(second.last, State::Ended(_)) {
            return Ok(second);
        }
    }
    Ok(first)
}

fn closing(case: &Case, talk: &Talk, has_answered: bool) -> Closing {
    let is_prompting = is_prompting(talk);
    match case.ending {
        _ if !talk.is_waiting() => Closing::None,
        Ending::AsksAgain if has_answered && case.writes.is_empty() => Closing::None,
        Ending::Exits(_) if repeats_question(talk) || is_prompting && !has_answered => {
            Closing::None
        }
        Ending::Exits(_) if is_prompting => Closing::Enter,
        // It may read all of its input before it answers, whatever the model does.
        _ => Closing::EndOfInput,
    }
}

fn close(mut live: Live, case: &Case, lines: &[String], closing: Closing) -> Result<Conversation> {
    let (talk, mut said) = (live.talk.clone(), with_question(&live.talk));
    let is_cut_short = talk.typed.len() < lines.len();
    match closing {
        Closing::None => {}
        Closing::Enter => _ = live.type_line("")?,
        Closing::EndOfInput => live.type_lines(&case.unread)?,
    }
    let (mut rest, mut last) =
        (live.talk.said[talk.said.len()..].concat(), live.talk.state.clone());
    if closing == Closing::EndOfInput && live.talk.is_waiting() {
        let turn = live.end()?;
        (rest, last) = (rest + &turn.output, turn.state);
    }
    if closing != Closing::None {
        said[talk.said.len()] = rest;
        said.extend((last == State::Waiting).then(String::new));
    }
    let files = case.writes.iter().map(|(name, _)| live.file(name)).collect::<Result<_>>()?;
    Ok(Conversation { talk, said, is_cut_short, last, files })
}

/// What was printed before each question, the open one included, and then the rest.
pub fn with_question(talk: &Talk) -> Vec<String> {
    talk.said.iter().cloned().chain(talk.is_waiting().then(String::new)).collect()
}

/// Whether a prompt ends the output, on the line on which the answer is typed.
fn is_prompting(talk: &Talk) -> bool {
    !talk.last().ends_with('\n') && !last_line(talk.last()).is_empty()
}

/// Whether the program is waiting at a question that it has shown before.
fn repeats_question(talk: &Talk) -> bool {
    let asked = last_line(talk.last());
    let is_same = |earlier: &String| last_line(earlier) == asked;
    let is_question = is_prompting(talk) || is_same(&talk.said[0]);
    !asked.is_empty() && is_question && talk.said[..talk.typed.len()].iter().any(is_same)
}
