//! The student's line in a stack trace, chosen so that it is the same in every run.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Files, place_in};
use crate::base::text;
use crate::judge::program::{Place, Program};
use crate::languages::syntax::{Grammar, Node, Tree};

/// The frames that are in the student's files, the innermost first.
pub fn own(frames: &[String], files: &Files) -> Vec<Place> {
    frames.iter().filter_map(|frame| place_in(frame, files)).collect()
}

/// A program that hangs is stopped at any line of its loop, so the loop's own line is named. A
/// `while` is the likelier one not to end. With no loop, it is the function that was called.
pub fn of_loop(frames: &[Place], grammar: &Grammar, program: &Program) -> Option<Place> {
    let parse = |file: &Option<String>| {
        let helper = program.helpers.iter().find(|(name, _)| Some(name) == file.as_ref());
        let source = helper.map_or(program.source.clone(), |(_, bytes)| text::decode(bytes));
        Tree::parse(grammar, &source)
    };
    let files = frames.iter().map(|frame| &frame.file).unique();
    let trees = BTreeMap::from_iter(files.map(|file| (file, parse(file))));
    let outermost = |is_it: &dyn Fn(Node) -> bool| {
        frames.iter().rev().find_map(|Place { file, line }| {
            let node =
                trees[file].root().descendants().find(|it| it.has_line(*line) && is_it(*it))?;
            Some(Place { file: file.clone(), line: node.line() })
        })
    };
    let is_function = |node: Node| (grammar.definition)(node).is_some_and(|it| it.is_function());
    outermost(&|node| node.is_open_loop())
        .or_else(|| outermost(&|node| node.is_loop()))
        .or_else(|| outermost(&is_function))
}

/// The stack may run out anywhere, so the call that fills it is named.
pub fn of_recursion(frames: &[Place]) -> Option<Place> {
    let is_repeated = |place: &&Place| frames.iter().filter(|other| other == place).count() > 2;
    let repeated = frames.iter().filter(is_repeated).min_by_key(|place| (&place.file, place.line));
    repeated.or(frames.first()).cloned()
}
