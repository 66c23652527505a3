//! The page's runner on this machine's Python, which is denied all that a page lacks.

use std::cell::RefCell;
use std::process::Command;
use std::rc::Rc;

use serde_json::{Value, json};

use super::lesson::Lesson;
use super::{Ending, Host, Told, interpreter};
use crate::disk::built_in;
use crate::languages::python::protocol::MODULES;

/// A process for each order, in place of Pyodide's memory that is put back.
const LAUNCH: &str = "
import os, posix, sys
for name in 'mmap', '_socket', '_posixsubprocess', 'select':
    sys.modules[name] = None
for module in os, posix:
    del module.fork, module.pipe
exec(open(sys.argv[1]).read())
sys.modules['_grader.page'].serve()
";

#[derive(Default)]
struct Seen {
    told: Vec<Value>,
    processes: usize,
}

struct Plain(tempfile::TempDir, Rc<RefCell<Seen>>);

impl Host for Plain {
    fn process(&mut self, order: &[u8]) -> Ending {
        let folder = self.0.path();
        let boot = interpreter::boot().replace("/run/", &format!("{}/", folder.display()));
        let boot = boot.replace("\"/cache", &format!("\"{}/cache", folder.display()));
        std::fs::write(folder.join("boot"), boot).unwrap();
        std::fs::write(folder.join("order"), order).unwrap();
        let home = tempfile::tempdir().unwrap();
        let mut python = Command::new("python3");
        python.args(["-I", "-S", "-c", LAUNCH]).arg(folder.join("boot")).current_dir(&home);
        let output = python.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        self.1.borrow_mut().processes += 1;
        Ending::numbered(0)
    }

    fn read(&mut self, path: &str) -> Option<Vec<u8>> {
        std::fs::read(self.0.path().join(path.strip_prefix("/run/")?)).ok()
    }

    fn tell(&mut self, told: &Told) {
        self.1.borrow_mut().told.push(json!(told));
    }
}

struct Page(Lesson, Rc<RefCell<Seen>>);

impl Page {
    fn open(name: &str) -> Self {
        let text = |bytes: &[u8]| json!(String::from_utf8_lossy(bytes));
        let own = built_in::files(name).into_iter().filter(|(file, _)| file == "exercise.toml");
        let mut files: serde_json::Map<_, _> =
            own.map(|(file, bytes)| (file, text(bytes))).collect();
        let fixture = built_in::fixture("tictactoe/winner.json").unwrap();
        files.insert("fixtures/tictactoe/winner.json".to_owned(), text(&fixture));
        let seen = Rc::<RefCell<Seen>>::default();
        let host = Plain(tempfile::tempdir().unwrap(), seen.clone());
        let mut page = Self(Lesson::new(Box::new(host)), seen);
        let parcel = json!({ "name": name, "seed": 0, "files": files });
        page.ask(json!({ "open": { "parcel": parcel, "language": "en" } }));
        page
    }

    fn ask(&mut self, question: Value) -> Value {
        self.0.take(question.to_string().as_bytes());
        let told = self.1.borrow_mut().told.pop().unwrap();
        told.get("answer").unwrap_or_else(|| panic!("{told}")).clone()
    }
}

#[test]
fn the_shared_python_names_nothing_that_forks_maps_memory_or_sets_a_signal() {
    let pattern =
        r"(?m)^\s*(import|from) (mmap|_?signal|_?socket|\.(forked|link|server))\b|\bfork\(";
    let forbidden = regex::Regex::new(pattern).unwrap();
    assert!(forbidden.is_match(include_str!("../languages/python/inside/forked.py")));
    for (name, source) in MODULES {
        assert_eq!(forbidden.find(source), None, "in {name}.py");
    }
}

#[test]
fn a_function_is_checked_and_stepped_through() {
    let mut page = Page::open("tictactoe/05-winner");
    let source = "def winner(board):\n    row = board[0]\n    return row[3]\n";
    let feedback = page.ask(json!({ "check": { "source": source } }));
    assert_eq!(feedback["graded"]["checks"][1]["failed"], 5478);
    assert_eq!(feedback["findings"][0]["example"]["place"]["line"], 3);
    let steps = page.ask(json!({ "step": { "source": source, "check": "every-board" } }));
    assert_eq!(steps["steps"][1]["variables"][1], json!(["row", "[None, None, None]"]));
    assert_eq!(steps["steps"][2]["raised"], "IndexError: list index out of range");
}

#[test]
fn a_notebook_opens_as_the_command_reads_it() {
    let mut page = Page::open("tictactoe/05-winner");
    let cells =
        json!({ "cells": [{ "cell_type": "code", "source": "%matplotlib inline\na = 1" }] });
    let mut read =
        |bytes: &[u8]| page.ask(json!({ "read": { "name": "a.ipynb", "bytes": bytes } }));
    assert_eq!(read(cells.to_string().as_bytes()), "pass  # %matplotlib inline\na = 1\n");
    assert_eq!(read(b"\x89PNG\0\0"), Value::Null);
}

#[test]
fn known_lines_are_played_in_one_run_and_the_same_each_time() {
    let mut page = Page::open("tictactoe/05-winner");
    let source = "import random\nwhile True:\n    print(random.random(), input())\n";
    let mut run = |typed: &[&str]| {
        page.ask(json!({ "run": { "source": source, "given": { "typed": typed, "seed": 7 } } }))["dialogue"]
            .clone()
    };
    let (short, long) = (run(&["a"]), run(&["a"; 200]));
    assert_eq!(short[1]["output"], long[1]["output"]);
    assert!(long[200]["output"].as_str().unwrap().ends_with(" a\n"));
    assert_eq!(page.1.borrow().processes, 2);
}

#[test]
fn an_illegal_move_of_a_students_function_is_not_played() {
    let mut page = Page::open("tictactoe/08-minimax");
    let source = "def minimax(board):\n    return [1, 1]\n";
    let mut duel =
        |moves| page.ask(json!({ "duel": { "source": source, "moves": moves, "first": true } }));
    assert_eq!(duel([[0, 0]])["board"], json!(["X..", ".O.", "..."]));
    assert_eq!(duel([[1, 1]])["state"], "broken");
}
