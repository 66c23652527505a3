//! The trace of a program in a language that cannot follow one: a copy of it prints what it runs.
//!
//! Between [`OPEN`] and [`CLOSE`] the copy prints the number of a site when it gets there, or that
//! number, a space and `name = value`. After 2,000 sites it prints nothing between them, and ends
//! itself. The copy is given no right answer, and no verdict rests on it.

use crate::base::{Value, plain};
use crate::judge::calls::caller::Caller;
use crate::judge::console::launch::Launcher;
use crate::judge::console::talk::Live;
use crate::judge::program::Program;
use crate::judge::program::calls::{Step, Target};
use crate::judge::program::signature::Signatures;

const OPEN: char = '\u{1e}';
const CLOSE: char = '\u{1f}';
const MOST_ROWS: usize = 12;
const FIRST_ROWS: usize = 5;
const LONGEST_VALUE: usize = 60;

/// A source with a marker before each statement.
pub struct Marked {
    pub source: String,
    /// In the order of the source.
    pub sites: Vec<Site>,
}

pub struct Site {
    pub line: usize,
    /// Equal for the sites of one function. The top level has none.
    pub function: Option<usize>,
}

/// A line, or 0 for a gap, and the variables that it changed.
type Row = (usize, Vec<String>);

/// What one run has printed, and the answer of its last call if that returned.
struct Output {
    printed: String,
    answer: Option<Value>,
}

impl Marked {
    /// The lines that the last of `steps` runs.
    pub fn trace(
        &self,
        student: &mut Caller,
        signatures: Option<&Signatures>,
        steps: &[Step],
    ) -> Option<Vec<Row>> {
        let (last, earlier) = steps.split_last()?;
        let ask = Step { target: Target::Printed, ..Step::call("", Vec::new()) };
        let case = [earlier, &[ask.clone(), last.clone(), ask]].concat();
        self.follow(student.program, |program| {
            let mut caller = Caller { program, signatures, runner: student.runner, ..*student };
            let replies = caller.try_cases(vec![case.clone()], 0).ok()?;
            let reply = replies.get(0)?;
            let value = |step: usize| reply.outcome(step).ok().map(|answer| answer.value.clone());
            let printed = match value(case.len() - 1) {
                Some(Value::Str(text)) => text.to_string(),
                _ => reply.printed.clone(),
            };
            Some(Output { printed, answer: value(case.len() - 2) })
        })
    }

    /// The same for a whole program that is given `args`, and to which `typed` is typed.
    pub fn trace_dialogue(
        &self,
        student: &mut Caller,
        args: &[String],
        typed: &[&str],
    ) -> Option<Vec<Row>> {
        let typed = Vec::from_iter(typed.iter().map(|line| (*line).to_owned()));
        self.follow(student.program, |program| {
            student.runner.build(program).ok()?.is_none().then_some(())?;
            let launcher = Launcher::new(student.context, student.runner, program);
            let mut launcher = Launcher { args: args.to_vec(), ..launcher };
            let mut live = Live::start(&mut launcher, student.context.seed).ok()?;
            live.type_lines(&typed).ok()?;
            let last = if live.talk.is_waiting() { live.end().ok()?.output } else { String::new() };
            Some(Output { printed: live.talk.said.concat() + &last, answer: None })
        })
    }

    /// Markers can change what a program does, as when it reads a variable that has no value. Such
    /// a run is not the student's, and gives no trace.
    fn follow(
        &self,
        program: &Program,
        mut run: impl FnMut(&Program) -> Option<Output>,
    ) -> Option<Vec<Row>> {
        let copy = run(&Program { source: self.source.clone(), ..program.clone() })?;
        let mut parts = copy.printed.split(OPEN);
        let start = parts.next()?;
        let (marks, rest): (Vec<_>, String) = parts.filter_map(|it| it.split_once(CLOSE)).unzip();
        if let Some(end) = marks.iter().position(|mark| mark.is_empty()) {
            let rows = self.rows(&self.visits(&marks[..end])?);
            return Some(rows.into_iter().take(MOST_ROWS).chain([Row::default()]).collect());
        }
        let (own, printed) = (run(program)?, start.to_owned() + &rest);
        let is_same = own.answer == copy.answer
            && own.printed.split_whitespace().eq(printed.split_whitespace());
        is_same.then(|| Some(self.summary(self.visits(&marks)?)))?
    }

    /// Each site that was reached, with the values that it gave.
    fn visits<'a>(&self, marks: &[&'a str]) -> Option<Vec<(usize, Vec<&'a str>)>> {
        let mut visits = Vec::<(usize, Vec<&str>)>::new();
        for mark in marks {
            let (site, value) = mark.split_once(' ').unwrap_or((mark, ""));
            let site = site.parse().ok().filter(|site| *site < self.sites.len())?;
            let Some((name, _)) = value.split_once(" = ") else {
                visits.push((site, Vec::new()));
                continue;
            };
            // In a recursion, the later visits of the site have had their values by now.
            let has_name = |value: &&str| value.split(' ').next() == Some(name);
            let mut open =
                visits.iter_mut().filter(|it| it.0 == site && !it.1.iter().any(has_name));
            open.next_back()?.1.push(value);
        }
        Some(visits)
    }

    /// Statements that follow each other on one line share a row.
    fn rows(&self, visits: &[(usize, Vec<&str>)]) -> Vec<Row> {
        let line = |site: usize| self.sites[site].line;
        let row = |visits: &[(usize, Vec<&str>)]| {
            let values = visits.iter().flat_map(|(_, values)| values);
            (line(visits[0].0), values.map(|it| plain::shorten(it, LONGEST_VALUE)).collect())
        };
        visits
            .chunk_by(|one, next| one.0 < next.0 && line(one.0) == line(next.0))
            .map(row)
            .collect()
    }

    /// All rows if they fit. Otherwise those of the first function, or the start and the end.
    fn summary(&self, visits: Vec<(usize, Vec<&str>)>) -> Vec<Row> {
        let mut rows = self.rows(&visits);
        let first = visits.iter().find_map(|(site, _)| self.sites[*site].function);
        let is_outer = |site: &Site| site.function == first;
        let is_in_function = visits.iter().all(|(site, _)| self.sites[*site].function.is_some());
        let outer = visits.iter().filter(|(site, _)| is_outer(&self.sites[*site]));
        if rows.len() > MOST_ROWS && is_in_function {
            let outer = self.rows(&Vec::from_iter(outer.cloned()));
            rows = if outer.len() > FIRST_ROWS { outer } else { rows };
        }
        if rows.len() > MOST_ROWS {
            rows.splice(FIRST_ROWS..rows.len() + FIRST_ROWS + 1 - MOST_ROWS, [Row::default()]);
        }
        rows
    }
}
