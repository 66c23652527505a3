//! Turns what one process of a harness has written into replies.
//!
//! Each line is a letter and then values on the [`wire`](super::wire). A frame is `file:line`, and
//! the innermost comes first.
//!
//! | line | means |
//! |---|---|
//! | `R [classes] message [frames] library` | An exception. Before `L`, one that loading went past. Its classes hold `(deliberate)` if the program threw it on purpose. |
//! | `F id detail [frames]` | The same for a finding of the harness itself. |
//! | `X how [frames]` | A stop, which ends its case. |
//! | `H`, `Y` | The line before it ended the loading, or is a syntax error. |
//! | `L [names]` | The program is loaded, and defines these. |
//! | `J number` | A job begins. The cases that the job before it has left do not run. |
//! | `A value sharing changed printed` | An answer. `changed` is None, or a dict by argument. |
//! | `P printed` | What the case has printed, where the process must end before a step can ask. |
//! | `Q` | The process cannot go on after the line before it. |
//! | `D` | All is done. |

use std::collections::HashMap;

use super::wire::Reader;
use super::{FINDINGS, Harness, Left, places};
use crate::base::{Value, spelling};
use crate::judge::program::calls::{Answer, Reply, Request, Run, Sharing, Step, Target};
use crate::judge::program::harness::Served;
use crate::judge::program::{ErrorKind, Raised, Stop};

/// Statements at the top level that are listed as passed over.
const MOST_SKIPPED: usize = 100;

pub enum Ending {
    Done,
    /// In this job, and by this unless the harness had its own reasons.
    Stopped(usize, Option<Stop>),
}

pub struct Reading<'a> {
    harness: &'a Harness,
    request: Request<'a>,
    /// The jobs that have not begun.
    waiting: &'a [Left],
    run: &'a mut Run,
    is_loaded: bool,
    job: Option<usize>,
    /// The lines of the case in hand.
    lines: Vec<&'a str>,
    /// The reply that each series of lines has become in this job.
    known: HashMap<Vec<&'a str>, u32>,
    /// The reply to the last case that this process has ended.
    last: Option<u32>,
    /// What a line `P` has said.
    printed: String,
}

impl<'a> Reading<'a> {
    pub fn new(
        harness: &'a Harness,
        request: Request<'a>,
        left: &'a [Left],
        run: &'a mut Run,
    ) -> Self {
        let (lines, known) = (Vec::new(), HashMap::new());
        Self {
            harness,
            request,
            waiting: left,
            run,
            is_loaded: false,
            job: None,
            lines,
            known,
            last: None,
            printed: String::new(),
        }
    }

    pub fn read(mut self, Served { journal, end }: &'a Served) -> Ending {
        self.run.skipped.clear();
        // A line with no end was cut off.
        for line in journal.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
            let taken = match (line.as_bytes()[0], self.is_loaded) {
                (b'D', true) if self.lines.is_empty() => return Ending::Done,
                (b'Q', true) if self.last.is_some() || !self.lines.is_empty() => {
                    return self.quit();
                }
                (b'Y', false) => {
                    self.run.syntax_error =
                        self.run.skipped.pop().and_then(|it| it.raised().cloned());
                    return Ending::Done;
                }
                (b'J', true) if self.lines.is_empty() => self.begin(line),
                (b'A' | b'R' | b'F' | b'X', true) => self.step(line),
                (b'P', true) => {
                    line.get(2..).and_then(|it| Reader::new(it).text()).map(|it| self.printed = it)
                }
                (_, false) => self.loading(line),
                _ => None,
            };
            if taken.is_none() {
                return self.died(Stop::Tampered);
            }
        }
        self.died(end.clone())
    }

    fn loading(&mut self, line: &str) -> Option<()> {
        let mut reader = Reader::new(line);
        match reader.word()? {
            "L" => {
                let mut defined = reader.texts()?;
                let asked = self.request.jobs.iter().flat_map(|job| job.batch.needs());
                let has = |name: &str| defined.iter().any(|own| spelling::fits(name, own));
                let found = Vec::from_iter(asked.filter(|it| has(it)).map(|name| name.to_string()));
                defined.extend(found);
                (self.run.defined, self.is_loaded) = (defined, true);
            }
            "H" => self.run.halted = self.run.skipped.pop(),
            _ => {
                let stop = self.stop(line)?;
                self.run.skipped.truncate(MOST_SKIPPED);
                self.run.skipped.push(stop);
            }
        }
        Some(())
    }

    fn begin(&mut self, line: &str) -> Option<()> {
        let job = line.strip_prefix("J i")?.trim().parse().ok()?;
        let place = self.waiting.iter().position(|left| left.job == job)?;
        (self.job, self.waiting, self.last) = (Some(job), &self.waiting[place + 1..], None);
        self.known.clear();
        Some(())
    }

    fn case(&self) -> Option<&'a [Step]> {
        let job = self.job?;
        self.request.jobs[job].batch.cases().get(self.run.replies[job].order.len()).map(|it| &**it)
    }

    fn step(&mut self, line: &'a str) -> Option<()> {
        let case = self.case()?;
        let is_new = matches!(case.get(self.lines.len())?.target, Target::New(_));
        self.lines.push(line);
        let is_over = line.starts_with('X') || is_new && !line.starts_with('A');
        if is_over || self.lines.len() == case.len() { self.end_case(None) } else { Some(()) }
    }

    /// Fails if a line of the case is garbled. `stop` is what has cut it short.
    fn end_case(&mut self, stop: Option<Stop>) -> Option<()> {
        let (job, case) = self.job.zip(self.case())?;
        let number = match self.known.get(&self.lines).filter(|_| stop.is_none()) {
            Some(number) => *number,
            None => {
                let lines = std::mem::take(&mut self.lines);
                let reply = self.reply(&lines, case, stop)?;
                let number = self.run.replies[job].distinct.len() as u32;
                // An argument that has not changed is filled in from the case.
                if reply.steps.iter().flatten().all(|answer| answer.changed.is_none()) {
                    self.known.insert(lines, number);
                }
                self.run.replies[job].distinct.push(reply);
                number
            }
        };
        self.lines.clear();
        self.run.replies[job].order.push(number);
        self.last = Some(number);
        Some(())
    }

    fn quit(mut self) -> Ending {
        if !self.lines.is_empty() && self.end_case(Some(Stop::Exited(None))).is_none() {
            return self.died(Stop::Tampered);
        }
        let (job, last) = (self.job.unwrap_or_default(), self.last.unwrap_or_default());
        let reply = &self.run.replies[job].distinct[last as usize];
        Ending::Stopped(job, reply.stop.clone().filter(|_| reply.steps.iter().all(Result::is_ok)))
    }

    fn died(mut self, stop: Stop) -> Ending {
        if !self.is_loaded {
            self.run.halted = Some(stop);
            return Ending::Done;
        }
        // Between two jobs, the next one is the one in hand.
        if self.case().is_none() {
            self.job = self.waiting.first().map(|left| left.job);
        }
        let Some(job) = self.job else { return Ending::Done };
        if self.end_case(Some(stop.clone())).is_none() {
            self.end_case(Some(Stop::Tampered));
        }
        Ending::Stopped(job, Some(stop))
    }

    fn reply(&self, lines: &[&str], case: &[Step], stop: Option<Stop>) -> Option<Reply> {
        let mut reply = Reply { stop, printed: self.printed.clone(), ..Reply::default() };
        for (line, step) in lines.iter().zip(case) {
            if let Some(line) = line.strip_prefix("A ") {
                let (answer, printed) = answer(line, step)?;
                reply.steps.push(Ok(answer));
                if self.printed.is_empty() {
                    reply.printed = printed;
                }
                continue;
            }
            match self.stop(line)? {
                Stop::Raised(raised) => reply.steps.push(Err(raised)),
                stop => reply.stop = Some(stop),
            }
        }
        Some(reply)
    }

    fn stop(&self, line: &str) -> Option<Stop> {
        let Harness { language, files, .. } = self.harness;
        let (mut reader, program) = (Reader::new(line), self.request.program);
        let (kinds, finding) = match reader.word()? {
            "R" => (reader.texts()?, None),
            "F" => {
                let id = reader.text()?;
                let finding = FINDINGS.iter().chain(language.findings).find(|it| it.0 == id)?;
                (vec![id], Some(*finding))
            }
            "X" => {
                let (how, frames) = (reader.text()?, places::own(&reader.texts()?, files));
                let looping = || places::of_loop(&frames, language.grammar, program);
                return Some(match &*how {
                    "exit" => Stop::Exited(frames.first().cloned()),
                    "input" => Stop::AskedInput(frames.first().cloned()),
                    "timeout" => Stop::Timeout(looping()),
                    "flood" => Stop::Flooded(looping()),
                    "memory" => Stop::OutOfMemory(looping().or(frames.first().cloned())),
                    "slow" => Stop::Slow,
                    _ => return None,
                });
            }
            _ => return None,
        };
        let (message, frames) = (reader.text()?, places::own(&reader.texts()?, files));
        let (place, module) = (frames.first().cloned(), reader.text().filter(|it| !it.is_empty()));
        let mut raised = Raised { kinds, message, place, module, ..Raised::default() };
        raised.finding = finding.map(|(id, _)| id);
        raised.meaning = finding.map_or_else(|| (language.name_error)(&raised), |it| it.1);
        if raised.meaning == ErrorKind::EndlessRecursion {
            raised.place = places::of_recursion(&frames);
        }
        Some(Stop::Raised(raised))
    }
}

/// The answer to `step`, and the end of what its case has printed.
fn answer(line: &str, step: &Step) -> Option<(Answer, String)> {
    let mut reader = Reader::new(line);
    let value = match (reader.value()?, &step.target) {
        (Value::Str(text), Target::Printed | Target::Written) => tidied(&text).as_str().into(),
        (value, _) => value,
    };
    let sharing = match reader.word()? {
        "i1" => Some(Sharing::Argument),
        "i2" => Some(Sharing::Itself),
        "i3" => Some(Sharing::Earlier),
        _ => None,
    };
    let changed = match reader.value()? {
        Value::Dict(entries) => {
            let now = |(place, given): (usize, &Value)| {
                let own = entries.iter().find(|(key, _)| *key == place.into());
                own.map_or(given.unnamed(), |(_, value)| value).clone()
            };
            Some(step.arguments.iter().enumerate().map(now).collect())
        }
        _ => None,
    };
    let answer = Answer { value, changed, sharing, is_single_precision: reader.has_single };
    Some((answer, reader.text()?))
}

/// Without what nobody sees: the kind of line end, and space at the end of a line or of all.
fn tidied(text: &str) -> String {
    Vec::from_iter(text.split('\n').map(str::trim_end)).join("\n").trim_end().to_owned()
}
