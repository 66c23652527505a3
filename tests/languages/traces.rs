//! The lines that run in a counterexample, in the languages that get them from markers.

use serde_json::Value;

use super::{check, exercise};
use crate::support::Project;

/// Each has the same statements on the same lines.
const FUNCTIONS: [(&str, &str); 3] = [
    (
        "a.c",
        "int total(int n) {
    int sum = 0;
    for (int i = 1; i <= n; i++)
        if (i > 2) sum += i;
        else
            sum -= 0;
    return sum;
}",
    ),
    (
        "A.java",
        "class A { static int total(int n) {
    int sum = 0;
    for (int i = 1; i <= n; i++)
        if (i > 2) sum += i;
        else
            sum -= 0;
    return sum;
} }",
    ),
    (
        "a.js",
        "function total(n) {
    let sum = 0 // There are no semicolons, é.
    for (let i = 1; i <= n; i++)
        if (i > 2) sum += i
        else
            sum -= 0
    return sum
}",
    ),
];

const PROGRAMS: [(&str, &str); 3] = [
    (
        "a.c",
        r#"#include <stdio.h>
int main(void) { int n; scanf("%d", &n);
    switch (n) {
        case 1: n = 7; break;
        default: n++;
    }
    printf("%d\n", n);
}"#,
    ),
    (
        "A.java",
        "public class A {
public static void main(String[] args) { int n = new java.util.Scanner(System.in).nextInt();
    switch (n) {
        case 1: n = 7; break;
        default: n++;
    }
    System.out.println(n);
} }",
    ),
    (
        "a.js",
        "'use strict';
let n = Number(require('fs').readFileSync(0, 'utf8'));
    switch (n) {
        case 1: n = 7; break;
        default: n++;
    }
    console.log(n);",
    ),
];

fn function(file: &str, keys: &str) -> Project {
    let keys = format!("inputs = [{{ range = [1, 2] }}]\n{keys}");
    let checks = format!("limits.seconds = 0.5\n{}", check("total", &keys));
    exercise(file, &checks, ("solution.py", "def total(n): return n"))
}

fn verdict(project: &Project, file: &str, source: &str, flag: &str) -> Value {
    let run = project.write(file, source).run(&["grade", "task", file, flag, "--format=json"]);
    run.exits(1).json()["submissions"][0]["checks"][0].clone()
}

/// Each row as its line and its values. A gap is `null`.
fn rows(verdict: &Value) -> Vec<String> {
    let row = |it: &Value| format!("{} {}", it["place"]["line"], it["changed"].as_str().unwrap());
    verdict["trace"].as_array().into_iter().flatten().map(|it| row(it).trim().to_owned()).collect()
}

fn traces_a_function((file, source): (&str, &str)) {
    let project = function(file, "");
    let found = verdict(&project, file, source, "--hints");
    assert_eq!(rows(&found), ["1 n = 1", "2 sum = 0", "3 i = 1", "4", "6 sum = 0", "7"], "{file}");
    let plain = verdict(&project, file, source, "--no-hints");
    for (key, value) in plain.as_object().unwrap() {
        assert_eq!(&found[key], value, "{key} of {file}");
    }
}

fn traces_a_console_program((file, source): (&str, &str)) {
    let checks = "[[check]]\nid = 'c'\ndialogue = [{ range = [1, 3] }]";
    let project = exercise(file, checks, ("solution.py", "print(int(input()) + 1)"));
    let found = rows(&verdict(&project, file, source, "--hints"));
    assert!(found.first().is_some_and(|row| row.ends_with("n = 1")), "{file}: {found:?}");
    assert_eq!(found[1..], ["3", "4 n = 7", "7"], "{file}");
}

fn cuts_an_endless_loop_short((file, source): (&str, &str)) {
    let endless = source.replace("i++", "i += 0");
    let found = rows(&verdict(&function(file, ""), file, &endless, "--hints"));
    assert_eq!(found.len(), 13, "{file}: {found:?}");
    assert_eq!(found[9..], ["4", "6 sum = 0", "3 i = 1", "null"], "{file}");
}

fn is_traced(language: usize) {
    traces_a_function(FUNCTIONS[language]);
    cuts_an_endless_loop_short(FUNCTIONS[language]);
    traces_a_console_program(PROGRAMS[language]);
}

#[test]
#[ignore = "slow"]
fn c_is_traced() {
    is_traced(0);
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_traced() {
    is_traced(1);
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_is_traced() {
    is_traced(2);
}

#[test]
fn a_crash_in_c_ends_the_trace_on_its_line() {
    let (file, source) = FUNCTIONS[0];
    let crashing = source.replace("sum -= 0", "sum = n / sum");
    let found = rows(&verdict(&function(file, ""), file, &crashing, "--hints"));
    assert_eq!(found, ["1 n = 1", "2 sum = 0", "3 i = 1", "4", "6"]);
}

#[test]
fn a_float_in_c_is_shown_with_the_digits_that_matter() {
    let source =
        "int total(int n) {\n float tenth = 0.1;\n double exact = 4.35 * 100;\n return exact;\n}";
    let found = rows(&verdict(&function("a.c", ""), "a.c", source, "--hints"));
    assert_eq!(found[1..3], ["2 tenth = 0.1", "3 exact = 434.99999999999994"]);
}

#[test]
fn a_hidden_check_and_a_program_that_draws_get_no_trace() {
    let (file, source) = FUNCTIONS[0];
    assert!(rows(&verdict(&function(file, "hidden = true"), file, source, "--hints")).is_empty());
    let drawing = source.replace("-= 0", "-= 0 * rand()");
    assert!(rows(&verdict(&function(file, ""), file, &drawing, "--hints")).is_empty());
}
