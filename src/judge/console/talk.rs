//! A dialogue with a console program, as it happens and as it is kept.

use crate::base::{Pattern, Result, plain};
use crate::judge::program::Stop;
use crate::judge::program::console::{Console, State, Turn};
use crate::judge::results::Exchange;

/// Lines that are shown of what a program printed in one go, and characters of each.
const MOST_LINES: usize = 24;
const LONGEST_LINE: usize = 200;

const MOST_READS_PAST_END: usize = 3;

/// Colours, cursor movements and window titles.
static CODES: Pattern = Pattern::new(
    r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()].|[0-~])|[\x00\x07\x0c]",
);

/// A program that can be started any number of times.
pub trait Launch {
    fn launch(&mut self, seed: u64) -> Result<Box<dyn Console + '_>>;

    /// Hears how the scenario at `place` among the wanted ones has gone.
    fn finished(&mut self, _place: usize, _passed: bool) {}
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Talk {
    pub typed: Vec<String>,
    /// What it printed first, and then after each typed line, without terminal codes.
    pub said: Vec<String>,
    /// The same, as it was printed.
    pub raw: Vec<String>,
    pub state: State,
}

/// A dialogue that is still going on.
pub struct Live<'a> {
    console: Box<dyn Console + 'a>,
    has_ended: bool,
    pub talk: Talk,
}

impl<'a> Live<'a> {
    pub fn start(program: &'a mut dyn Launch, seed: u64) -> Result<Self> {
        let mut console = program.launch(seed)?;
        let turn = console.start()?;
        let said = vec![visible(&turn.output)];
        Ok(Self {
            console,
            has_ended: false,
            talk: Talk { typed: Vec::new(), said, raw: vec![turn.output], state: turn.state },
        })
    }

    /// Types a line, unless the program no longer asks for one.
    pub fn type_line(&mut self, line: &str) -> Result<bool> {
        if !self.talk.is_waiting() {
            return Ok(false);
        }
        let turn = self.console.answer(line)?;
        self.talk.typed.push(line.to_owned());
        self.talk.said.push(visible(&turn.output));
        self.talk.raw.push(turn.output);
        self.talk.state = turn.state;
        Ok(true)
    }

    /// Tells the lines that will be typed next, which saves a page much time.
    pub fn foresee(&mut self, lines: &[String]) {
        self.console.foresee(lines);
    }

    /// Types `lines` for as long as the program asks.
    pub fn type_lines(&mut self, lines: &[String]) -> Result<()> {
        self.foresee(lines);
        lines.iter().try_for_each(|line| self.type_line(line).map(drop))
    }

    /// Ends the input, and returns what a waiting program then prints.
    pub fn finish(&mut self) -> Result<String> {
        if !self.talk.is_waiting() || std::mem::replace(&mut self.has_ended, true) {
            return Ok(String::new());
        }
        Ok(visible(&self.console.finish()?.output))
    }

    /// Ends the input of a waiting program, and runs it to its end. It may look for more input a
    /// few times before it is taken to be waiting for ever.
    pub fn end(&mut self) -> Result<Turn> {
        let mut turn = self.console.finish()?;
        for _ in 0..MOST_READS_PAST_END {
            if turn.state == State::Waiting {
                let next = self.console.finish()?;
                turn = Turn { output: turn.output + &next.output, state: next.state };
            }
        }
        Ok(Turn { output: visible(&turn.output), ..turn })
    }

    /// The text of a file that stands beside the program after its end.
    pub fn file(&mut self, name: &str) -> Result<Option<String>> {
        Ok(self.console.file(name)?.map(|bytes| crate::base::text::decode(&bytes)))
    }

    /// The dialogue. A program that has shown nothing yet gets to print what it held back.
    pub fn close(mut self) -> Result<Talk> {
        if self.talk.is_silent() {
            let held = self.finish()?;
            self.talk.said[self.talk.typed.len()] = held;
        }
        Ok(self.talk)
    }
}

impl Talk {
    /// A dialogue in which nothing was printed or typed.
    pub fn silent(state: State) -> Self {
        Self { typed: Vec::new(), said: vec![String::new()], raw: vec![String::new()], state }
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.state, State::Ended(_))
    }

    pub fn is_waiting(&self) -> bool {
        self.state == State::Waiting
    }

    pub fn stop(&self) -> Option<&Stop> {
        match &self.state {
            State::Stopped(stop) => Some(stop),
            _ => None,
        }
    }

    /// Whether it ran into a limit, which is too slow to wait for in every game.
    pub fn is_stuck(&self) -> bool {
        matches!(self.stop(), Some(Stop::Timeout(_) | Stop::Flooded(_) | Stop::OutOfMemory(_)))
    }

    pub fn last(&self) -> &str {
        &self.said[self.typed.len()]
    }

    pub fn is_silent(&self) -> bool {
        self.said.iter().all(String::is_empty)
    }

    /// Whether the program kept all its output in a buffer of its own until the end.
    pub fn is_held(&self) -> bool {
        self.typed.len() > 1 && self.said[..self.typed.len()].iter().all(String::is_empty)
    }

    /// Keeps the first `lines` typed lines, and the answer to the last of them.
    pub fn truncate(&mut self, lines: usize) {
        if lines < self.typed.len() {
            self.typed.truncate(lines);
            self.said.truncate(lines + 1);
            self.raw.truncate(lines + 1);
            self.state = State::Waiting;
        }
    }

    pub fn exchanges(&self) -> Vec<Exchange> {
        let exchange = |(index, text): (usize, &String)| Exchange {
            output: abridge(text),
            input: self.typed.get(index).cloned(),
        };
        self.said.iter().enumerate().map(exchange).collect()
    }
}

/// `output` as a person sees it on the screen.
pub fn visible(output: &str) -> String {
    let text = output.replace("\r\n", "\n").replace('\r', "\n");
    CODES.replace_all(&text, "").into_owned()
}

pub fn last_line(output: &str) -> &str {
    output.trim_end().lines().next_back().unwrap_or_default().trim()
}

/// Whether `line` is what a language prints for a function that returned nothing.
pub fn is_void(line: &str) -> bool {
    ["None", "null", "undefined"].contains(&line.trim())
}

/// The start and the end of a long output.
fn abridge(text: &str) -> String {
    let mut lines: Vec<&str> = text.split('\n').collect();
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES / 4..lines.len() - MOST_LINES / 2, ["…"]);
    }
    lines.iter().map(|line| plain::shorten(line, LONGEST_LINE)).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminal_codes_leave_no_numbers_behind() {
        assert_eq!(
            visible("\x1b[2J\x1b[1;1H\x1bc\x1b]0;Round 1\x07\x1b[38;5;1m-1\x1b(B\x1b[m\r\n"),
            "-1\n"
        );
    }
}
