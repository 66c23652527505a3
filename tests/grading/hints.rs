//! Hints: a proved repair, a suspected line, the trace, and who gets to see what.

use serde_json::Value;

use crate::grading::{check, edited};
use crate::support::Project;

const SPEC: &str = r#"
format = 1
title = "Above"

[[check]]
id = "total"
call = "total"
inputs = [{ list = { range = [0, 3] }, length = [0, 3] }, { range = [0, 2] }]
"#;

const MODEL: &str = "\
def total(values, limit):
    result = 0
    for value in values:
        if value > limit:
            result += value
    return result
";

fn course(spec: &str) -> Project {
    let project = Project::new();
    project.write("above/exercise.toml", spec).write("above/solution.py", MODEL);
    project
}

fn with(top: &str) -> String {
    SPEC.replace("title", &format!("{top}\ntitle"))
}

impl Project {
    fn hinted(&self, exercise: &str, source: &str) -> Value {
        self.write("answer.py", source);
        let run =
            self.run(&["grade", exercise, "answer.py", "--format=json", "--lang=en", "--hints"]);
        run.json()["submissions"][0].clone()
    }

    fn told(&self, source: &str) -> String {
        self.write("answer.py", source).run(&["grade", "above", "answer.py"]).exits(1).stdout
    }
}

#[test]
#[ignore = "slow"]
fn each_kind_of_slip_is_found_on_its_line_and_the_repair_passes() {
    let counting = "def total(v, n):\n    i = s = 0\n    while i < len(v):\n        if v[i] > n:\n            \
                    s += v[i]\n    return s\n";
    let first = "def total(v, n):\n    s = v[0] * (v[0] > n)\n    return s + sum(x for x in v[1:] if x > n)";
    let hiding = "def total(v, n):\n    s = 0\n    for i, n in enumerate(v):\n        s += v[i] * (v[i] > n)\n    return s";
    let swapping = "def total(v, n):\n    low, high = n, 0\n    low = high; high = low\n    \
                    return sum(x for x in v if x > high) + low";
    let slips = [
        (swapping.to_owned(), 3, "overwritten"),
        (MODEL.replace("> limit", "> 2"), 4, "a fixed value"),
        (MODEL.replace(">", ">="), 4, "the comparison"),
        (MODEL.replace("    return", "        return"), 6, "the indentation"),
        (MODEL.replace("    return result\n", ""), 5, "what the function returns"),
        (MODEL.replace("+= value", "+= valeu"), 5, "the names"),
        (MODEL.replace("= 0", "= 1  # één").replace("return result", "print(result)"), 2, "line 6"),
        (counting.to_owned(), 5, "a step is missing"),
        (first.to_owned(), 2, "a special case"),
        (hiding.to_owned(), 3, "the names"),
    ];
    let project = course(&format!("{SPEC}[limits]\nseconds = 0.2"));
    for (source, line, words) in slips {
        let graded = project.hinted("above", &source);
        let own = check(&graded, "total");
        assert_eq!(own["hint"]["kind"], "repair", "{source}");
        assert_eq!(own["hint"]["line"], line, "{source}");
        assert!(own["hint"]["text"].as_str().unwrap().contains(words), "{}", own["hint"]);
        assert_eq!(project.graded("above", own["repaired"].as_str().unwrap())["status"], "pass");
    }
}

#[test]
fn a_student_gets_the_line_and_the_fix_only_if_the_spec_reveals_it() {
    let source = MODEL.replace(">", ">=");
    insta::assert_snapshot!("hint", course(SPEC).told(&source));
    let revealed = course(&with("hints = 'reveal'")).told(&source);
    assert!(revealed.contains("+        if value > limit:"), "{revealed}");
    let silent = course(&with("hints = 'off'")).told(&source);
    assert!(!silent.contains("Hint") && !silent.contains("What your code does"), "{silent}");
}

#[test]
fn hints_change_nothing_else_and_json_has_them_only_on_request() {
    let (project, source) = (course(SPEC), MODEL.replace(">", ">="));
    let mut hinted = project.hinted("above", &source);
    for key in ["hint", "repaired", "trace"] {
        assert!(hinted["checks"][0].as_object_mut().unwrap().remove(key).is_some());
    }
    assert_eq!(hinted, project.graded("above", &source));
    project.run(&["grade", "above", "answer.py", "--out=r.json", "--feedback=back"]).exits(1);
    let feedback = project.read("back/answer.txt");
    assert!(feedback.contains("Look at line 4") && !feedback.contains("value > limit"));
    assert!(!project.read("r.json").contains("hint"));
}

#[test]
fn a_merge_has_hints_where_one_run_would() {
    let project = course(SPEC);
    project.write("class/a.py", MODEL.replace(">", ">=")).write("class/b.py", MODEL);
    for (flag, in_json, in_feedback) in
        [("--seed=0", false, true), ("--hints", true, true), ("--no-hints", false, false)]
    {
        project.run(&["grade", "above", "class", flag, "--shard=1/1", "--out=s.json"]).exits(1);
        project.run(&["merge", "s.json", "--out=m.json", "--feedback=back"]).exits(1);
        assert_eq!(project.read("m.json").contains("repaired"), in_json, "{flag}");
        assert_eq!(project.read("back/a.txt").contains("Hint:"), in_feedback, "{flag}");
    }
}

#[test]
fn a_repair_passes_hidden_checks_and_rules_but_tells_nothing_of_them() {
    let hidden =
        "[[check]]\nid = 'big'\ncall = 'total'\nhidden = true\nexamples = ['total([77], 0) == 77']";
    let project = course(&format!("{SPEC}{hidden}"));
    let capped = MODEL.replace("+= value", "+= value % 50");
    let graded = project.hinted("above", &capped);
    assert!(check(&graded, "big")["hint"].is_null() && check(&graded, "big")["trace"].is_null());
    // Mending the comparison passes all that is visible, and is no repair.
    let graded = project.hinted("above", &capped.replace(">", ">="));
    assert!(check(&graded, "total")["repaired"].as_str().is_none_or(|text| !text.contains("% 50")));

    let project = course(&format!("{SPEC}forbid = ['sum']"));
    let source = "def total(values, limit):\n    return sum(v for v in values if v >= limit)\n";
    assert!(check(&project.hinted("above", source), "total")["hint"].is_null());
}

#[test]
fn a_line_is_suspected_on_strong_evidence_only() {
    let project = course(SPEC);
    let hopeless = "def total(values, limit):\n    return len(str(values))\n";
    assert!(check(&project.hinted("above", hopeless), "total")["hint"].is_null());
    let source = "\
def total(values, limit):
    if len(values) > 2:
        return -len(str(values))
    a, b = (values + [0, 0])[:2]
    return a * (a > limit) + b * (b > limit)
";
    let graded = project.hinted("above", source);
    let hint = &check(&graded, "total")["hint"];
    assert_eq!(hint["kind"], "suspect");
    assert_eq!(hint["line"], 3);
    assert!(hint["text"].as_str().unwrap().contains("a suspicion"));
}

#[test]
fn no_line_is_suspected_for_one_that_is_missing() {
    let spec = SPEC.replace("0, 3] },", "0, 2] },");
    let project = course(&format!("{spec}[limits]\nseconds = 0.1"));
    for (body, diagnosis) in [
        ("s = 0\n    while v:\n        s += v[0] * (v[0] > n)\n    return s", "endless-loop"),
        (
            "if v[1:]:\n        return first + second\n    return sum(v) * (sum(v) > n)",
            "unknown-name",
        ),
    ] {
        let graded = project.hinted("above", &format!("def total(v, n):\n    {body}\n"));
        assert_eq!(check(&graded, "total")["diagnosis"], diagnosis);
        assert!(check(&graded, "total")["hint"].is_null(), "{graded}");
    }
}

#[test]
fn empty_lines_that_end_the_search_are_found_in_rows_and_in_columns() {
    let source = "\
def winner(b):
    lines = range(3)
    \"Rows and columns first.\"
    for n in lines:
        if b[n][0] == b[n][1] == b[n][2]:
            return b[n][0]
        if b[0][n] == b[1][n] == b[2][n]:
            return b[0][n]
    if b[0][0] == b[1][1] == b[2][2] or b[0][2] == b[1][1] == b[2][0]:
        return b[1][1]
";
    let graded = Project::new().hinted("tictactoe/05-winner", source);
    let checks = graded["checks"].as_array().unwrap();
    let own = checks.iter().find(|check| check["hint"]["kind"] == "repair").unwrap();
    assert_eq!([&own["hint"]["places"][0]["line"], &own["hint"]["places"][1]["line"]], [5, 7]);
    assert!(!own["trace"].to_string().contains("columns first"), "{}", own["trace"]);
}

#[test]
fn two_functions_are_mended_in_one_file_and_one_of_them_is_no_repair() {
    let count = SPEC[SPEC.find("[[check]]").unwrap()..].replace("total", "count");
    let project = course(&format!("{SPEC}{count}"));
    let both = format!("{MODEL}\n{}", MODEL.replace("total", "count").replace("+= value", "+= 1"));
    project.write("above/solution.py", &both);
    let graded = project.hinted("above", &both.replace("    return result\n", ""));
    assert_eq!(check(&graded, "count")["hint"]["line"], 11);
    assert_eq!(check(&graded, "count")["repaired"], both);
    let half = project.hinted("above", &MODEL.replace(">", ">="));
    assert_eq!(check(&half, "total")["hint"]["kind"], "suspect");
    assert!(check(&half, "total")["repaired"].is_null());
}

#[test]
fn a_game_and_a_class_get_hints_too() {
    let project = Project::new();
    let source = edited("tictactoe/02-player", &[("==", "!=")]);
    let graded = project.hinted("tictactoe/02-player", &source);
    assert_eq!(graded["checks"][0]["hint"]["kind"], "repair");
    let spec = "format = 1\ntitle = 'S'\n[[check]]\nid = 's'\nclass = 'Stack'\nsteps = 3\n\
                methods = { push = [{ range = [0, 2] }], top = [] }";
    let stack = "class Stack:\n    def __init__(self):\n        self.items = [0]\n    def push(self, x):\n        \
                 self.items.append(x)\n    def top(self):\n        return self.items[-1]\n";
    project.write("stack/exercise.toml", spec).write("stack/solution.py", stack);
    assert_eq!(project.hinted("stack", &stack.replace("-1", "0"))["checks"][0]["hint"]["line"], 7);
}

#[test]
fn common_exceptions_are_explained() {
    let project = course(SPEC);
    for (body, id) in [
        ("values.sort()[0]", "uses-none"),
        ("limit + values", "mixed-types"),
        ("limit[0]", "value-has-no-items"),
        ("values.push(1)", "unknown-attribute"),
        ("{}[limit]", "missing-key"),
        ("limit // 0", "division-by-zero"),
        ("max([])", "nothing-to-choose-from"),
    ] {
        let graded =
            project.graded("above", &format!("def total(values, limit):\n  return {body}"));
        assert_eq!(check(&graded, "total")["diagnosis"], id, "{body}");
    }
    let mixed = project.graded("above", "def total(values, limit):\n  return 9 // len(values)");
    assert!(check(&mixed, "total")["diagnosis"].is_null());
    assert!(check(&mixed, "total")["advice"].as_str().unwrap().contains("divides by zero"));
}

#[test]
fn a_comparison_that_is_turned_round_in_a_search_of_the_whole_game_is_found() {
    let model = crate::support::source("exercises/tictactoe/08-minimax/solution.py");
    let chooser = "def minimax(board):
    if terminal(board):
        return None
    best, move = (-2 if player(board) == 'X' else 2), None
    for action in actions(board):
        score = value(result(board, action))
        if player(board) == 'X':
            if score > best:
                best, move = score, action
        elif score > best:
            best, move = score, action
    return move
";
    let source = model[..model.find("def minimax").unwrap()].to_owned() + chooser;
    // With this, most of the examples take more lines than an edit may run.
    let source = source.replace(
        "terminal(board):\n    is",
        "terminal(board):\n    [n for n in range(100)]\n    is",
    );
    let command = ["grade", "tictactoe/08-minimax", "a.py", "--hints", "--format=json"];
    let results = Project::new().write("a.py", source).run(&command).exits(1).json();
    let repaired = results["submissions"][0]["checks"][1]["repaired"].as_str().unwrap();
    assert!(repaired.contains("elif score < best"), "{repaired}");
}
