//! `grader new --from`: a spec drafted from a model solution.

use crate::support::Project;

const MODEL: &str = r#"
from typing import Optional

def mean(values: list[float]) -> float:
    """The average.

    >>> mean([1.0, 2.0])
    1.5
    """
    return sum(values) / len(values)

def tally(words, *, least: Optional[int] = None):
    """
    >>> tally(["a", "b", "a"])
    {'a': 2, 'b': 1}
    """
    words.sort()
    return {w: words.count(w) for w in words if words.count(w) >= (least or 0)}

def shout(text):
    print(text.upper())

def turn(items: list[int]) -> None:
    items.reverse()

def call(function: "Callable"):
    return function()

class Bag:
    def __init__(self): self.items = []
    def add(self, item: int): self.items.append(item)
    def take(self): return self.items.pop()
"#;

#[test]
#[ignore = "slow"]
fn a_draft_works_and_fails_wrong_programs() {
    let project = Project::new();
    let said = project.write("model.py", MODEL).run(&["new", "x", "--from", "model.py"]).exits(0);
    assert!(said.stderr.contains("the check `call` is left out"), "{said:?}");
    insta::assert_snapshot!(project.read("x/exercise.toml"));
    project.run(&["check", "x"]).exits(0);
    assert!(!project.read("x/starter.py").contains("return"));
    for (old, new) in [
        ("/ len", "// len"),
        (">= (", "> ("),
        ("upper", "title"),
        ("reverse", "sort"),
        ("pop()", "pop(0)"),
    ] {
        project.write("a.py", MODEL.replace(old, new)).run(&["grade", "x", "a.py"]).exits(1);
    }
}

#[test]
fn a_script_becomes_a_dialogue_and_a_bad_model_an_error() {
    let project = Project::new();
    project.write("twice.py", "print(2 * int(input('Number: ')))");
    project.run(&["new", "--from", "twice.py"]).exits(0);
    project.write("a.py", "print(int(input()) ** 2)").run(&["grade", "twice", "a.py"]).exits(1);
    let said =
        project.write("bad.py", "a = 1\ndef f(:").run(&["new", "y", "--from", "bad.py"]).exits(2);
    assert!(said.stderr.contains("bad.py:2:") && !project.path("y").exists(), "{said:?}");
}

#[test]
#[ignore = "slow"]
fn samples_make_a_draft_where_guesses_would_pass_a_constant() {
    let project = Project::new();
    let model = "import sys\ndef hours(text):\n    if text[-3:] != ' ' + 'PM':\n        raise ValueError\n    \
                 return int(text[:-3]) + 12\nif __name__ == '__main__':\n    print(hours(input()), *sys.argv[1:])";
    let refused = project.write("a.py", model).run(&["new", "x", "--from", "a.py"]).exits(2);
    assert!(
        refused.stderr.contains("same answer") && refused.stderr.contains("--run"),
        "{refused:?}"
    );
    project.run(&["new", "x", "--from", "a.py", "--run", "1 PM"]).exits(2);
    project.write("runs/b.in", "3 PM\n");
    project
        .run(&["new", "x", "--from", "a.py", "--run", r"$ 'a b'\n1 PM", "--runs", "runs"])
        .exits(0);
    assert!(project.read("x/exercise.toml").contains(r#"{ args = ["a b"], lines = ["1 PM"] }"#));
    let calls = ["--call", "hours('2 PM')", "--call", "hours('2')"];
    project.run(&[&["new", "y", "--from", "a.py"][..], &calls].concat()).exits(0);
    project.write("b.py", model.replace("12", "11"));
    for exercise in ["x", "y"] {
        project.run(&["grade", exercise, "a.py"]).exits(0);
        project.run(&["grade", exercise, "b.py"]).exits(1);
    }
}

#[test]
fn a_draft_types_the_texts_that_the_model_looks_for() {
    let project = Project::new();
    project.write("bank.py", "print(0 if input().startswith('hello') else 100)");
    project.run(&["new", "--from", "bank.py"]).exits(0);
    project.write("a.py", "input()\nprint(100)").run(&["grade", "bank", "a.py"]).exits(1);
}
