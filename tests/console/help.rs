//! Where a failing console program is told to look: a name, a trace and a repair.

use serde_json::Value;

use crate::console::dialogue_exercise;
use crate::support::Project;

const MEDIAN: &str = "a, b, c = int(input()), int(input()), int(input())
if b <= a <= c or c <= a <= b:
    print('Median:', a)
elif a <= b <= c or c <= b <= a:
    print('Median:', b)
else:
    print('Median:', c)
";

const IN_C: &str = r#"#include <stdio.h>
int main(void) {
    int a, b, c;
    scanf("%d %d %d", &a, &b, &c);
    if ((b <= a && a <= c) || (c <= a && a <= b)) printf("%d\n", a);
    else if ((a <= b && b <= c) || (c <= b && b <= a)) printf("%d\n", b);
    else printf("%d\n", c);
}
"#;

fn exercise(inputs: &str, model: &str) -> Project {
    dialogue_exercise(&format!("dialogue = [{inputs}]"), model)
}

fn median() -> Project {
    exercise(&["{ range = [1, 3] }"; 3].join(", "), MEDIAN)
}

fn verdict(project: &Project, file: &str, source: &str, flag: &str) -> Value {
    let run = project.write(file, source).run(&["grade", "x", file, "--format=json", flag]);
    run.exits(1).json()["submissions"][0]["checks"][0].clone()
}

#[test]
fn wrong_runs_that_are_all_alike_get_a_name() {
    let project = median();
    let silent = MEDIAN.replace("<=", "<").replace("else:", "elif a < c < b or b < c < a:");
    let found = verdict(&project, "a.py", &silent, "--no-hints");
    assert_eq!(found["diagnosis"], "prints-no-answer");
    assert!(found["advice"].as_str().unwrap().contains("two of the numbers are equal"), "{found}");
    let twice =
        MEDIAN.replace("elif", "if").replace("else:", "if a < c < b or b < c < a or a != c == b:");
    assert_eq!(verdict(&project, "a.py", &twice, "--no-hints")["diagnosis"], "extra-lines");

    let thirds = exercise("{ range = [1, 9] }", "print(round(int(input()) / 3, 2))");
    let cut = verdict(&thirds, "a.py", "print(int(int(input()) / 3 * 100) / 100)", "--no-hints");
    assert_eq!(cut["diagnosis"], "rounds-otherwise");

    let model = "print('pass' if int(input()) >= 6 else 'fail')";
    let marks = exercise("{ range = [1, 10] }", model);
    let found = verdict(&marks, "a.py", &model.replace(">=", ">"), "--no-hints");
    assert_eq!(found["diagnosis"], "wrong-side-of-boundary");
}

#[test]
fn a_wrong_choice_a_missing_answer_and_a_space_get_a_name() {
    let name = |project: &Project, source: &str| {
        verdict(project, "a.py", source, "--no-hints")["diagnosis"].clone()
    };
    assert_eq!(name(&median(), &MEDIAN.replace("', b)", "', a)")), "picks-wrong-number");

    let model = "n = int(input())\nprint('good' if n > 7 else 'fair' if n > 2 else 'poor')";
    let marks = exercise("{ range = [1, 10] }", model);
    assert_eq!(name(&marks, &model.replace("poor", "weak")), "answer-never-given");

    let lines = ["a", "bc", "def", "gh i"].map(|line| (line, line.len()));
    assert_eq!(name(&listed(&lines), "print(len(input().split()[0]))"), "fails-on-inner-spaces");
}

#[test]
fn a_name_that_fits_only_by_accident_is_not_given() {
    let name = |project: &Project, source: &str| {
        verdict(project, "a.py", source, "--no-hints")["diagnosis"].clone()
    };
    let model = "print(int(input('a: ')) + int(input('b: ')))";
    let sum = exercise("{ range = [1, 3] }, { range = [1, 3] }", model);
    assert_eq!(name(&sum, "print(input('a: ') + 1)"), "mixed-types");
    assert_eq!(name(&sum, &format!("def main():\n    {model}")), "never-asks");

    let lengths = listed(&[("1", 1), ("22", 2), ("333", 3), ("May", 3)]);
    assert_eq!(name(&lengths, "n = input()\nprint(len(n) if n.isdigit() else 13)"), Value::Null);

    let large = exercise("{ range = [1, 5] }", "print(int(input()) + 10**22)");
    assert_ne!(name(&large, "print(int(int(input()) + 1e22))"), "number-written-otherwise");
    let model = "n = int(input())\nfor i in range(1, n + 1): print('#' * i)";
    let pyramid = exercise("{ range = [1, 5] }", model);
    assert_eq!(name(&pyramid, &model.replace("* i", "* n")), "extra-text");
    let named = exercise("{ choice = ['a', 'bc', 'def'] }", "n = input()\nprint(f'{n}: {len(n)}')");
    assert_ne!(name(&named, "print(input() + ': 0')"), "same-output-every-time");
}

#[test]
fn the_advice_on_an_error_that_only_some_cases_have_comes_once() {
    let project = listed(&[("a", 1), ("bc", 2), ("def", 3)]);
    let found = verdict(&project, "a.py", "print(ord(input()[1]))", "--no-hints");
    assert_eq!(found["diagnosis"], "index-out-of-range");
    assert_eq!(found["advice"].as_str().unwrap().matches("has the indices").count(), 1, "{found}");
}

/// An exercise of only these inputs, each with its answer.
fn listed(cases: &[(&str, usize)]) -> Project {
    let project = Project::new();
    let spec = "format = 1\ntitle = 'T'\nfile = 'a.py'\n[[check]]\nid = 'c'\nio = 'io'";
    project.write("x/exercise.toml", spec);
    for (at, (typed, answer)) in cases.iter().enumerate() {
        project.write(&format!("x/io/{at}.in"), format!("{typed}\n"));
        project.write(&format!("x/io/{at}.out"), format!("{answer}\n"));
    }
    project
}

#[test]
fn an_edit_that_mends_one_of_a_few_cases_by_luck_is_no_repair() {
    let project = listed(&[("a", 1), ("b", 0), ("eb", 1), ("uy", 2)]);
    // Counting each `u` twice would pass, but the mistake is that `y` is left out.
    let source = "n = 0\nfor c in input():\n    if c in 'ae':\n        n += 1\n    if c == 'u':\n        n += 1\nprint(n)";
    let found = verdict(&project, "a.py", source, "--hints");
    assert_eq!((&found["failed"], &found["hint"]), (&1.into(), &Value::Null), "{found:#}");
}

#[test]
fn a_program_gets_a_trace_and_a_proved_repair() {
    let found = verdict(&median(), "a.py", &MEDIAN.replace("', b)", "', a)"), "--hints");
    assert_eq!(
        (&found["hint"]["line"], &found["repaired"]),
        (&5.into(), &MEDIAN.into()),
        "{found:#}"
    );
    let lines = found["trace"].as_array().unwrap().iter().map(|row| &row["place"]["line"]);
    assert_eq!(Vec::from_iter(lines), [1, 2, 4, 5]);
}

#[test]
fn the_edits_of_a_compiled_program_are_built_together() {
    let wrong = IN_C.replace("b <= c) ||", "b <= c) &&");
    let found = verdict(&median(), "a.c", &wrong, "--hints");
    assert_eq!(
        (&found["hint"]["line"], &found["repaired"]),
        (&6.into(), &IN_C.into()),
        "{found:#}"
    );
    assert_eq!(found["hint"]["change"], "the condition: `&&` → `||`");
}

#[test]
fn a_failing_test_file_leads_to_a_repair() {
    let (project, right) = (Project::new(), "def twice(n):\n    return n + n\n");
    let spec = "format = 1\ntitle = 'T'\nfile = 'a.py'\n[[check]]\nid = 'c'\ntests = ['t.txt']";
    project.write("x/exercise.toml", spec).write("x/solution.py", right);
    project.write("x/t.txt", ">>> from a import twice\n>>> twice(3)\n6\n>>> twice(4)\n8\n");
    assert_eq!(verdict(&project, "a.py", &right.replace('+', "-"), "--hints")["repaired"], right);
}

#[test]
fn an_answer_to_a_line_that_the_model_refuses_is_shown_as_that() {
    let model = "while (n := int(input('n: '))) < 1:\n    pass\nprint('big' if n > 2 else 'small')";
    let wrong = model.replace("pass", "print('small')");
    let found = verdict(&exercise("{ range = [0, 4] }", model), "a.py", &wrong, "--no-hints");
    assert_eq!(found["counterexample"]["got"], "small", "{found:#}");
    assert!(found["counterexample"]["expected"].as_str().unwrap().contains("only ask again"));
}
