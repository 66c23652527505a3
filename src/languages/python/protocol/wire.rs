//! Requests and batches as the Python side reads them.

use std::collections::{BTreeMap, BTreeSet};

use super::marshal::Marshal;
use super::progress::Progress;
use crate::base::Value;
use crate::judge::program::Program;
use crate::judge::program::calls::{Batch, Case, Request, StandIn, Step, Target};
use crate::judge::program::console::{OUTPUT_LIMIT, Play, SPREAD};

pub fn batch(batch: &Batch) -> Vec<u8> {
    boards(batch.cases()).unwrap_or_else(|| general(batch.cases())).0
}

/// The tables of stand-ins, each encoded once.
#[derive(Debug, Default)]
pub struct Tables(BTreeMap<u64, Vec<u8>>);

impl Tables {
    fn of(&mut self, stand_in: &StandIn) -> &[u8] {
        self.0.entry(*stand_in.tag).or_insert_with(|| table(&stand_in.table))
    }
}

fn is_mutable(value: &Value) -> bool {
    match value {
        Value::List(_) | Value::Set(_) | Value::Dict(_) => true,
        Value::Tuple(items) => items.iter().any(is_mutable),
        Value::Named(_, value) => is_mutable(value),
        Value::Packed(_) => true,
        _ => false,
    }
}

/// The cases stay bytes until each one's turn. Objects that a server held ready would be copied,
/// page by page, by every fork that touched them, which costs more than making them.
fn general(cases: &[Case]) -> Marshal {
    let (mut data, mut offsets) = (Marshal::default(), Vec::new());
    for case in cases {
        offsets.extend((data.0.len() as u32).to_ne_bytes());
        data.list(case, |out, step| {
            let [target, object] = step.target.numbers();
            out.tuple(6).index(target).index(object).text(&step.name).values(&step.arguments);
            let keywords: Vec<&str> = step.arguments.iter().filter_map(Value::keyword).collect();
            out.list(keywords, Marshal::text);
            out.bool(step.arguments.iter().any(is_mutable))
        });
    }
    let mut out = Marshal::default();
    out.tuple(3).text("cases").bytes(&data.0).bytes(&offsets);
    out
}

/// The short form, for cases that each call one function with a board of three rows.
fn boards(cases: &[Case]) -> Option<Marshal> {
    let name = &cases.first()?.first()?.name;
    let mut rows: Vec<&Value> = Vec::new();
    let mut columns = [const { Vec::new() }; 3];
    for case in cases {
        let [Step { target: Target::Function, name: called, arguments }] = &case[..] else {
            return None;
        };
        let [Value::List(board)] = &arguments[..] else { return None };
        if called != name || board.len() != columns.len() {
            return None;
        }
        for (row, column) in board.iter().zip(&mut columns) {
            let index = rows.iter().position(|known| *known == row).unwrap_or_else(|| {
                rows.push(row);
                rows.len() - 1
            });
            column.push(u8::try_from(index).ok()?);
        }
    }
    let is_flat = |row: &&Value| matches!(row, Value::List(cells) if !cells.iter().any(is_mutable));
    rows.iter().all(is_flat).then(|| {
        let mut out = Marshal::default();
        out.tuple(4).text("boards").text(name).list(rows, Marshal::value);
        out.list(&columns, |out, column| out.bytes(column));
        out
    })
}

/// A stand-in's table. Each answer is packed by itself, so that each call gets its own copy.
fn table(table: &[(Vec<Value>, Value)]) -> Vec<u8> {
    let mut out = Marshal::default();
    out.list(table, |out, (arguments, value)| {
        out.tuple(2).values(arguments).bytes(&Marshal::default().value(value).0)
    });
    out.0
}

/// Starts a request with what every request holds.
fn begin(program: &Program, seed: u64) -> Marshal {
    let mut out = Marshal::default();
    out.dict().text("file").text(&super::tidy::file_name(program));
    out.text("source").text(program.source.trim_start_matches('\u{feff}'));
    out.text("cells").list(&program.cells, |out, cell| out.index(cell.line));
    out.text("seed").int(seed);
    out
}

/// `compiled` is the program's code as an earlier process has sent it, or empty.
pub fn console(play: Play, compiled: &[u8]) -> Vec<u8> {
    let Play { program, args, aligns_draws, seed, limit, .. } = play;
    let mut out = begin(program, seed);
    out.text("compiled").bytes(compiled);
    out.text("args").list(args, |out, argument| out.text(argument));
    out.text("spread").int(if aligns_draws { SPREAD } else { 0 });
    out.text("limit").seconds(limit).text("most_output").index(OUTPUT_LIMIT).close();
    out.0
}

/// The part of `request` that is still to do.
pub fn calls(request: &Request, progress: &Progress, tables: &mut Tables) -> Vec<u8> {
    let mut out = begin(request.program, request.seed);
    out.text("loading").seconds(request.loading);
    out.text("tests").text(request.tests.map_or("", |session| &session.order));
    out.text("tool").list(request.tool, |out, (name, code)| out.tuple(2).text(name).text(code));
    out.text("stepwise").bool(progress.stepwise);
    out.text("skip").list(&progress.skip, |out, &statement| out.index(statement));
    out.text("until").index(progress.until);
    let wanted: BTreeSet<_> = request.jobs.iter().flat_map(|job| job.batch.needs()).collect();
    out.text("wanted").list(wanted, |out, name| out.text(name));
    out.text("stand_ins").list(request.stand_ins, |out, stand_in: &&StandIn| {
        out.tuple(2).text(&stand_in.function).bytes(tables.of(stand_in))
    });
    out.text("jobs").list(progress.left(), |out, left| {
        let batch = request.jobs[left.job].batch;
        out.tuple(9).index(left.job);
        match batch.tag() {
            Some(number) => out.int(**number),
            None => out.bytes(&self::batch(batch)),
        };
        out.list(batch.needs(), |out, name| out.text(name));
        out.index(left.first).seconds(left.each).seconds(left.all);
        out.index(batch.room()).bool(batch.packs()).bool(batch.asks_printed())
    });
    out.close();
    out.0
}
