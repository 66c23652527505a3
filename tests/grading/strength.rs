//! `grader check --strength`, and the exercises that `grader new` writes.

use crate::grading::own::exercise;
use crate::support::Project;

const MODEL: &str = "def f(x):\n    if x < 0:\n        return -x\n    return x\n";
const MARKED: &str = "format = 1\n[[correct]]\nline = 'if x < 0:'\nbecomes = ['if x <= 0:', 'if x < 1:']\nreason = 'Zero is its own negative.'\n";

#[test]
fn weak_checks_are_shown_as_diffs() {
    let project = exercise("call = 'f'\nexamples = [[5], [-6]]", MODEL);
    insta::assert_snapshot!(project.run(&["check", "x", "--update", "--strength"]).exits(1).stdout);
    let run = project.write("x/survivors.toml", MARKED).run(&["check", "x", "--strength"]).exits(1);
    assert!(
        run.stdout.contains("2 still correct, 1 alive") && run.stdout.contains("+    if x < -1:")
    );
}

#[test]
fn a_survivor_needs_a_true_mark_with_a_reason() {
    let project = exercise("call = 'f'\ninputs = [{ range = [-3, 3] }]", MODEL);
    let with = |marks: String| {
        project.write("x/survivors.toml", marks).run(&["check", "x", "--update", "--strength"])
    };
    assert!(with(MARKED.to_owned()).exits(0).stdout.contains("2 still correct, 0 alive"));
    assert!(
        with(MARKED.replace("Zero is its own negative.", " "))
            .exits(2)
            .stderr
            .contains("the reason is empty")
    );
    assert!(
        with(MARKED.replace("]\nreason", ", 'if x > 0:']\nreason"))
            .exits(1)
            .stdout
            .contains("but a check fails it")
    );
}

#[test]
#[ignore = "slow"]
fn each_new_exercise_is_sound_and_strong() {
    let project = Project::new();
    for kind in ["function", "class", "console"] {
        project.run(&["new", &format!("exercises/{kind}"), "--kind", kind]).exits(0);
    }
    assert!(project.run(&["check", "--strength"]).exits(0).stdout.contains("3 passed, 0 failed"));
    assert!(project.run(&["new", "exercises/class"]).exits(2).stderr.contains("already exists"));
}
