//! Exercises whose answers come from the instructor's model solution.

use serde_json::{Value, json};

use crate::grading::check;
use crate::support::Project;

/// An exercise `x` with one check `c`.
pub fn exercise(keys: &str, solution: &str) -> Project {
    let project = Project::new();
    let spec = format!("format = 1\ntitle = 'Own'\n[[check]]\nid = 'c'\n{keys}\n");
    project.write("x/exercise.toml", spec).write("x/solution.py", solution);
    project
}

pub fn function(body: &str) -> String {
    format!("def f(x):\n    {body}\n")
}

pub fn verdict(project: &Project, source: &str) -> Value {
    check(&project.graded("x", source), "c").clone()
}

const NUMBERS: &str =
    "call = 'f'\ninputs = [{ list = { range = [-1000, 1000] }, length = [0, 20] }]";

#[test]
fn a_large_space_is_sampled_and_shrunk() {
    let project = exercise(NUMBERS, &function("return sorted(x)"));
    assert_eq!(verdict(&project, &function("return sorted(x[::-1])"))["status"], "pass");
    let repeats = verdict(&project, &function("return sorted(set(x))"));
    assert_eq!(repeats["counterexample"]["call"], "print(f([0, 0]))");
    let large = verdict(&project, &function("return sorted(min(n, 700) for n in x)"));
    assert_eq!(large["counterexample"]["call"], "print(f([701]))");
    assert_eq!(verdict(&project, &function("x.sort(); return x"))["status"], "pass");
}

#[test]
fn a_model_that_works_in_place_asks_for_the_same() {
    let project = exercise(NUMBERS, &function("x.reverse()"));
    assert_eq!(verdict(&project, &function("x[:] = x[::-1]"))["status"], "pass");
    assert_eq!(
        verdict(&project, &function("x = x[::-1]"))["counterexample"]["got"],
        "the argument stays [1, 0]"
    );
}

#[test]
fn each_way_to_compare() {
    let cases = [
        ("", "return [x, 1]", "return [x * 1.0, True]", "return (x, 1)"),
        ("compare = 'unordered'", "return [x, 99]", "return {99, x}", "return [x, 99, 99]"),
        (
            "tolerance = 1e-6",
            "return [x / 3]",
            "return [round(x / 3, 7)]",
            "return [round(x / 3, 5)]",
        ),
        (
            "compare = 'raises'",
            "return 6 // x",
            "return int(6 / x)",
            "return 6 // x if x else int('')",
        ),
    ];
    for (setting, model, right, wrong) in cases {
        let project = exercise(
            &format!("call = 'f'\ninputs = [{{ range = [0, 9] }}]\n{setting}"),
            &function(model),
        );
        assert_eq!(verdict(&project, &function(right))["status"], "pass", "{setting}");
        assert_ne!(verdict(&project, &function(wrong))["status"], "pass", "{setting}");
    }
}

#[test]
fn calls_on_an_object_shrink_to_the_shortest_sequence() {
    let keys = "class = 'Bank'\ninputs = [{ range = [0, 50] }]\nattributes = ['total']\ncompare = 'raises'\n\
        methods = { add = [{ range = [1, 99] }], take = [{ range = [1, 99] }] }";
    let model = "class Bank:\n    def __init__(self, start):\n        self.total = start\n    \
        def add(self, n):\n        self.total += n\n    def take(self, n):\n        if n > self.total:\n            \
        raise ValueError\n        self.total -= n\n";
    let project = exercise(keys, model);
    assert_eq!(verdict(&project, model)["status"], "pass");
    let late =
        model.replace("if n > self.total:\n", "if n > self.total:\n            self.total = -1\n");
    let expected = "a = Bank(0)\ntry: a.take(1)\nexcept ValueError: pass\nprint(a.total)";
    assert_eq!(verdict(&project, &late)["counterexample"]["call"], expected);
}

#[test]
fn a_known_wrong_solution_lends_its_advice_to_those_who_fail_alike() {
    let project = exercise(NUMBERS, &function("return max(x, default=0)"));
    project.write(
        "x/wrong/starts-at-zero.py",
        format!("# advice: Not from 0.\n{}", function("return max([0] + x)")),
    );
    let alike = verdict(&project, &function("return max(max(x or [0]), 0)"));
    assert_eq!(
        (&alike["diagnosis"], &alike["advice"]),
        (&json!("starts-at-zero"), &json!("Not from 0."))
    );
    let others = ["return min(x, default=0)", "return sorted(x)[0] if x else 0"]
        .map(|body| verdict(&project, &function(body)));
    assert_eq!(others[0]["diagnosis"], Value::Null);
    assert_eq!(others[0]["pattern"], others[1]["pattern"]);
    assert_ne!(others[0]["pattern"], alike["pattern"]);
}

#[test]
fn an_unsound_model_is_the_exercises_fault() {
    let models = [
        (function("return 1 // (x - 3)"), "stops with ZeroDivisionError"),
        (function("while x == 5: pass"), "is still running when its time is up (line 2) on f(5)"),
        (function("import time; return time.time()"), "gives different answers each time"),
        (
            format!("seen = []\n{}", function("seen.append(x); return len(seen)")),
            "gives different answers",
        ),
        (function("return object()"), "an object that cannot be compared"),
        ("def g(x):\n    return x\n".to_owned(), "does not define `f`"),
        ("def f(x:\n".to_owned(), "stops with SyntaxError"),
    ];
    for (model, cause) in models {
        let project =
            exercise("call = 'f'\ninputs = [{ range = [0, 9] }]\n[limits]\nseconds = 0.3", &model);
        let run = project.write("a.py", function("return x")).run(&["grade", "x", "a.py"]).exits(2);
        assert!(
            run.stderr.contains(cause) && run.stderr.contains("the exercise's fault"),
            "{}",
            run.stderr
        );
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn a_handout_gives_the_same_diagnosis_without_the_model() {
    let project = Project::new();
    project.run(&["export", "wordle/colours", "--out", "handout"]).exits(0);
    let wrong = crate::support::source("exercises/wordle/colours/wrong/yellow-for-every-copy.py");
    let graded = project
        .write("handout/wordle.py", wrong)
        .run(&["check", "handout", "--format", "json"])
        .exits(1)
        .json();
    assert_eq!(check(&graded["submissions"][0], "any-words")["diagnosis"], "yellow-for-every-copy");
    project
        .write("handout/wordle.py", crate::grading::edited("wordle/colours", &[]))
        .run(&["check", "handout"])
        .exits(0);
}

#[test]
fn a_file_that_the_exercise_provides_is_beside_every_program() {
    let project =
        exercise("call = 'f'\nexamples = [[0]]", &function("return open('words.txt').read()"));
    project.write(
        "x/exercise.toml",
        format!("provides = ['words.txt']\n{}", project.read("x/exercise.toml")),
    );
    project.write("x/words.txt", "crane");
    assert_eq!(verdict(&project, &function("return next(open('words.txt'))"))["status"], "pass");
    assert_eq!(
        verdict(&project, &function("return ''"))["counterexample"]["expected"],
        "\"crane\""
    );
}

#[test]
#[ignore = "slow"]
fn handouts_of_classes_and_dialogues_work_without_the_model() {
    let project = Project::new();
    for (kind, file, mistake) in [
        ("class", "stack.py", "first-in-first-out"),
        ("console", "distance.py", "negative-distance"),
    ] {
        let (copy, file) = (format!("{kind}-copy"), format!("{kind}-copy/{file}"));
        project.run(&["new", kind, "--kind", kind]).exits(0);
        project.run(&["export", kind, "--out", &copy]).exits(0);
        project.write(&file, project.read(&format!("{kind}/wrong/{mistake}.py")));
        let graded = project.run(&["check", &copy, "--format", "json"]).exits(1).json();
        assert_eq!(graded["submissions"][0]["checks"][1]["diagnosis"], mistake);
        project.write(&file, project.read(&format!("{kind}/solution.py")));
        project.run(&["check", &copy]).exits(0);
    }
}
