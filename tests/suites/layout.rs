//! A course's own layout, skipped tests, and answers that equal anything.

use serde_json::json;

use super::{RIGHT, SQUARE, class, exercise, lines, refusal};

/// A unittest file with these methods, each a line of its own.
fn cases(top: &str, methods: &[&str]) -> String {
    let methods: String = methods.iter().map(|line| format!("    {line}\n")).collect();
    format!("import unittest\n{top}\nclass T(unittest.TestCase):\n{methods}")
}

#[test]
fn a_test_package_reloads_a_program_of_several_files_in_src() {
    let test = cases(
        "import importlib, shutil, sys\nfrom unittest.mock import patch\nfrom kit.loader import load\nfrom .words import ASKED",
        &[
            "def test_reloads(self):",
            "    shutil.copy('test/data/factor.txt', 'factor.txt')",
            "    with patch('builtins.input', side_effect=['1', ASKED]):",
            "        importlib.reload(module := load('src.calc'))",
            "    self.assertEqual(sys.stdout.getvalue().split(), ['2', '6'])",
            "    self.assertIn('print', open(module.__file__).read())",
        ],
    );
    let main =
        "from src.maths import times\nprint(times(int(input()), int(open('factor.txt').read())))\n";
    let maths = "def times(a, b): return a * b\n";
    let files = [
        ("test/__init__.py", ""),
        ("test/test_calc.py", &test),
        ("test/words.py", "ASKED = '3'"),
        ("test/data/factor.txt", "2"),
        ("kit/loader.py", "from importlib import import_module as load"),
        ("solution.py", main),
        ("solution/maths.py", maths),
    ];
    let keys = "provides = ['kit', 'test/']\n---\ntests = ['test/test_calc.py']";
    let work = [
        ("right/src/calc.py", main),
        ("right/src/maths.py", maths),
        ("wrong/src/calc.py", main),
        ("wrong/src/maths.py", "def times(a, b): return a[b]\n"),
        ("half/src/calc.py", "print(2)"),
    ];
    let graded = class(&exercise("src/calc.py", keys, &files), &work);
    assert_eq!(graded["right"]["status"], "pass", "{}", graded["right"]);
    assert_eq!(graded["half"]["status"], "fail");
    assert_eq!(graded["wrong"]["checks"][0]["counterexample"]["location"]["file"], "maths.py");
}

#[test]
#[ignore = "slow"]
fn the_file_goes_where_the_tests_import_it_from_and_an_endless_cell_is_left_out() {
    let test = cases("from src.calc import double", &["def test_a(self): assert double(3) == 6"]);
    let keys = "limits.seconds = 0.3\n---\ntests = ['test_a.py']";
    let cells = [RIGHT, "1 / 0", "while True: pass"]
        .map(|text| json!({"cell_type": "code", "source": text}));
    let notebook = json!({ "cells": cells }).to_string();
    let project = exercise("calc.py", keys, &[("test_a.py", &test)]);
    let graded = class(&project, &[("book.ipynb", &notebook), ("wrong.py", SQUARE)]);
    assert_eq!([&graded["book"]["status"], &graded["wrong"]["status"]], ["pass", "fail"]);
    assert_eq!(graded["book"]["notes"].as_array().unwrap().len(), 2, "{}", graded["book"]);
}

#[test]
fn every_test_is_accounted_for() {
    let test = cases(
        "import inspect, os, calc",
        &[
            "def test_twice(self): assert calc.double(9) == 18",
            "def test_twice(self): assert calc.double(2) == 4",
            "@unittest.skip('next year')",
            "def test_later(self): pass",
            "@unittest.skipUnless(inspect.isfunction(getattr(calc, 'half', 0)), 'not written')",
            "def test_half(self): assert calc.half(4) == 2",
        ],
    );
    let project = exercise("calc.py", "tests = ['t.py']\ncredit = 'share'", &[("t.py", &test)]);
    let whole = format!("{RIGHT}def half(n): return n // 2\n");
    let graded = class(&project, &[("whole.py", &whole), ("part.py", RIGHT)]);
    assert_eq!([&graded["whole"]["score"], &graded["part"]["score"]], [&json!(1), &json!(0.5)]);
    let left_out = "skipped or not collected for everyone, so it does not count";
    let skipped = "test_half: the test is skipped, and that does not count as passing".to_owned();
    let expected = [
        "test_twice: pass".into(),
        skipped,
        format!("test_later: {left_out}"),
        format!("test_twice: {left_out}"),
    ];
    assert_eq!(lines(&graded["part"]["checks"][0]), expected);

    let needs_data = "    @unittest.skipUnless(os.path.exists('d.txt'), 'no data')\n    def test_d(self): pass\n";
    project.write("course/t.py", test + needs_data);
    assert!(refusal(&project).contains("`T.test_d` is skipped for everyone (no data)"));
    project
        .write("course/exercise.toml", project.read("course/exercise.toml") + "skipped = 'passed'");
    assert_eq!(class(&project, &[])["part"]["status"], "pass");
}

#[test]
fn an_answer_that_equals_anything_passes_no_test() {
    let test = cases(
        "from unittest.mock import ANY\nfrom calc import *",
        &[
            "def test_equal(self): self.assertEqual(double(3), 6)",
            "def test_close(self): self.assertAlmostEqual(double(0.1), 0.2)",
            "def test_inside(self): assert {'n': [double(4)]} == {'n': [8]}",
            "def test_own_any(self): assert [double(5), 1] == [10, ANY]",
        ],
    );
    let project = exercise("calc.py", "tests = ['t.py']\ncredit = 'share'", &[("t.py", &test)]);
    let returns = |top: &str, value: &str| format!("{top}\ndef double(n): return {value}\n");
    let programs = [
        ("any.py", returns("from unittest.mock import ANY", "ANY")),
        ("class.py", returns("class A:\n    def __eq__(self, other): return True", "A()")),
        (
            "made.py",
            returns("", "type('A', (int,), {'__eq__': lambda a, b: type(b) in (int, float)})()"),
        ),
        (
            "honest.py",
            returns("class A(float):\n    def __eq__(a, b): return abs(a - b) < 1e-9", "A(2 * n)"),
        ),
    ];
    for (name, graded) in class(&project, &programs.each_ref().map(|(name, text)| (*name, &**text)))
    {
        assert_eq!(graded["score"], u8::from(name == "honest"), "{graded}");
    }
}

#[test]
fn a_failed_assertion_shows_its_values_and_the_spec_can_weigh_tests() {
    let test = cases(
        "from calc import double",
        &[
            "def test_a(self): out = str(double(3)); assert '6' in out",
            "def test_b(self): assert 5 < double(3) < 7 or not double(1), 'between'",
            "def test_c(self): self.assertTrue(double(3) % 2 == 0)",
            "def test_d(self): assert double(2) == 4",
        ],
    );
    let keys = "tests = ['t.py']\nweights = { test_d = 7 }";
    let project = exercise("calc.py", keys, &[("t.py", &test)]);
    let graded = &class(&project, &[("a.py", SQUARE), ("b.py", RIGHT)])["a"];
    assert_eq!([&graded["score"], &graded["max_score"]], [7, 10]);
    let expected = [
        "test_a: `'6' in '9'` is not true",
        "test_b: `5 < 9 < 7 or not 1` is not true – between",
        "test_c: expected 0, got 1",
        "test_d: pass",
    ];
    assert_eq!(lines(&graded["checks"][0]), expected);
    project.write("course/t.py", test.replace("test_d", "test_e"));
    assert!(refusal(&project).contains("there is no test `test_d`"));
}

#[test]
fn without_pytest_nobody_is_graded() {
    let project = exercise("calc.py", "tests = ['t.py']", &[("t.py", "def test_a(): pass")]);
    let mut venv = std::process::Command::new("python3");
    assert!(
        venv.args(["-m", "venv", "--without-pip"])
            .arg(project.path("bare"))
            .status()
            .unwrap()
            .success()
    );
    let run =
        project.write("a.py", RIGHT).run(&["grade", "course", "a.py", "--python", "bare"]).exits(2);
    assert!(run.stdout.is_empty() && run.stderr.contains("pip install pytest"), "{}", run.stderr);
}

#[test]
fn a_name_that_is_imported_from_a_module_is_not_taken_for_the_program() {
    let body = ["def test_a(self): assert double(3) == 6 and open('double.py').read()"];
    let (own, lent) = ("from double import double", "from kit import double");
    let [own, lent] = [own, lent].map(|import| cases(import, &body));
    let examples = ">>> from double import double\n>>> double(3)\n6\n";
    let kit = "from double import *";
    let files = [("own.py", &*own), ("lent.py", &lent), ("shown.txt", examples), ("kit.py", kit)];
    for tests in ["'own.py', 'shown.txt'", "'lent.py'"] {
        let keys = format!("provides = ['kit.py']\n---\ntests = [{tests}]");
        let project = exercise("double.py", &keys, &files);
        project.write("course/solution.py", RIGHT);
        let graded = class(&project, &[("right.py", RIGHT), ("wrong.py", SQUARE)]);
        assert_eq!([&graded["right"]["status"], &graded["wrong"]["status"]], ["pass", "fail"]);
    }
}
