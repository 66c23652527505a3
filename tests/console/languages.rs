//! Console programs in other languages than Python.

#![cfg(target_os = "linux")]

use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::console::dialogues::{MODEL, SPEC, course};
use crate::console::{changed, failed, failures, grade, grade_one, sample};
use crate::support::{Project, Run};

const LARGEST_SH: &str = "printf 'Numbers (1-8): '\nread -r line\nsleep 60\n\
    echo \"$line\" | tr ' ' '\\n' | sort -n | tail -n 1\n";

/// The result of one student's `files` for the exercise "Largest", with `table` in its spec.
fn largest(table: &str, files: &[(&str, &str)]) -> Value {
    let project =
        course(&format!("{}\n{table}", changed(SPEC, "samples = 30", "samples = 4")), MODEL);
    for (name, text) in files {
        project.write(&format!("class/student-01/{name}"), text);
    }
    grade(&project, "largest", &[]).remove(0)
}

fn problem(graded: &Value) -> [&str; 3] {
    [&graded["status"], &graded["problem"]["id"], &graded["problem"]["message"]]
        .map(|text| text.as_str().unwrap_or_else(|| panic!("{graded}")))
}

#[test]
#[ignore = "slow"]
fn a_spec_adds_a_language() {
    let table = "[languages.sh]\nbuild = ['sh', '-n', '{file}']\nrun = ['sh', '{file}']";
    assert_eq!(failures(&largest(table, &[("a.sh", LARGEST_SH)])), "");
    assert_eq!(
        failures(&largest(table, &[("a.sh", &changed(LARGEST_SH, "tail", "head"))])),
        "largest:picks-wrong-number"
    );
    assert_eq!(
        failures(&largest(table, &[("a.sh", "while :; do :; done")])),
        "largest:endless-loop"
    );
    assert_eq!(failures(&largest(table, &[("a.sh", "yes")])), "largest:endless-printing");
    assert_eq!(problem(&largest(table, &[("a.sh", "if then")]))[..2], ["fail", "compile-error"]);
}

#[test]
fn nothing_is_left_for_the_next_game() {
    let program = format!("test -e seen && exit\ntouch seen\n{LARGEST_SH}echo exit > a.sh\n");
    assert_eq!(
        failures(&largest("[languages.sh]\nrun = ['sh', '{file}']", &[("a.sh", &program)])),
        ""
    );
}

#[test]
fn a_missing_or_broken_compiler_is_the_machines_fault() {
    for (build, cause) in
        [("no-such-compiler", "is not installed"), ("false", "even an empty .c program")]
    {
        let table = format!("[languages.c]\nbuild = ['{build}', '{{file}}']\nrun = ['./main']");
        let graded = largest(&table, &[("a.c", "int main(void) {}")]);
        let [status, _, message] = problem(&graded);
        assert!(status == "ungraded" && message.contains(cause), "{graded}");
    }
}

#[test]
fn rust_needs_no_flush() {
    assert_eq!(
        failures(&grade_one("mastermind/console", "a.rs", &sample("mastermind/right.rs"))),
        ""
    );
}

#[test]
#[ignore = "needs C and Java"]
fn output_that_is_held_back_makes_no_difference() {
    let held = sample("mastermind/held.java");
    assert_eq!(failures(&grade_one("mastermind/console", "a.java", &held)), "");
    let swapped = changed(&held, "Integer.signum", "-Integer.signum");
    assert_eq!(
        failures(&grade_one("mastermind/console", "a.java", &swapped)),
        "hints:high-and-low-swapped"
    );
    assert_eq!(failures(&grade_one("gomoku/console", "a.c", &sample("gomoku/right.c"))), "");
}

#[test]
#[ignore = "needs C"]
fn a_c_program_must_seed_its_generator_but_not_with_a_constant() {
    let seeds = [
        ("", "secret:fixed-secret"),
        ("srand(42);", "secret:fixed-secret"),
        ("srand((long) &won);", ""),
    ];
    for (seed, expected) in seeds {
        let program = changed(&sample("mastermind/right.c"), "srand(time(NULL));", seed);
        assert_eq!(failures(&grade_one("mastermind/console", "a.c", &program)), expected, "{seed}");
    }
}

#[test]
#[ignore = "needs C, Java and Node.js"]
fn a_compile_error_shows_the_students_line() {
    let programs = [
        ("a.c", "int main(void) {\n  return nothing;\n}"),
        ("a.java", "public class Game {\n  int a = nothing;\n}"),
        ("a.js", "let a;\nlet nothing = = 1;\n"),
        ("a.rs", "fn main() {\n  nothing();\n}"),
    ];
    for program in programs {
        let graded = largest("", &[program]);
        let [status, id, message] = problem(&graded);
        assert!(
            [status, id] == ["fail", "compile-error"] && message.contains("nothing"),
            "{graded}"
        );
        assert!(
            graded["problem"]["location"]["line"] == 2 && !message.contains("/tmp"),
            "{graded}"
        );
    }
}

#[test]
#[ignore = "needs C, Java and Node.js"]
fn a_crash_is_the_students_and_a_missing_library_the_machines() {
    let crashes = [
        ("a.c", "int main(void) { return *(volatile int *) 0; }", "segmentation fault"),
        (
            "a.java",
            "class A { public static void main(String[] a) { a[1].length(); } }",
            "ArrayIndexOutOfBounds",
        ),
        ("a.js", "null.size;", "TypeError"),
        ("a.rs", "fn main() { panic!(\"no more\") }", "no more"),
    ];
    for (file, program, cause) in crashes {
        let graded = largest("", &[(file, program)]);
        let check = failed(&graded).next().unwrap();
        assert!(
            check["status"] == "error"
                && check["counterexample"]["got"].as_str().unwrap().contains(cause),
            "{graded}"
        );
    }
    let imports = [
        ("a.c", "#include <conio.h>\n", "`conio.h`"),
        ("a.js", "require('prompt-sync');", "`prompt-sync`"),
        ("a.rs", "use rand::Rng;\nfn main() {}", "`rand`"),
    ];
    for (file, program, library) in imports {
        let graded = largest("", &[(file, program)]);
        let [status, id, message] = problem(&graded);
        assert!(
            [status, id] == ["ungraded", "missing-package"] && message.contains(library),
            "{graded}"
        );
    }
}

#[test]
#[ignore = "needs C and Node.js"]
fn helpers_are_built_and_every_way_to_read_is_seen() {
    let main = "#include <stdio.h>\nint most(int, int);\nint main(void) {\n  int best = -99, next;\n  \
        while (scanf(\"%d\", &next) == 1) best = most(best, next);\n  printf(\"%d\", best);\n}";
    let helper = "int most(int a, int b) { return a > b ? a : b; }";
    assert_eq!(failures(&largest("", &[("answer.c", main), ("most.c", helper)])), "");
    let show = "const show = (text) => console.log(Math.max(...`${text}`.trim().split(' ')));";
    let readers = [
        "show(require('fs').readFileSync(0));",
        "show(require('fs').readFileSync('/dev/stdin'));",
        "process.stdin.once('data', (text) => setTimeout(show, 60000, text));",
        "import { createInterface } from 'readline';\nfor await (const line of createInterface(process.stdin)) show(line);",
    ];
    for reader in readers {
        assert_eq!(
            failures(&largest("", &[("a.js", &format!("{show}\n{reader}"))])),
            "",
            "{reader}"
        );
    }
}

#[test]
#[ignore = "needs Node.js"]
fn a_version_managers_stand_in_is_seen_through() {
    let node =
        Run::of(std::process::Command::new("node").args(["-p", "process.execPath"]), "").stdout;
    let project: Project = course(SPEC, MODEL);
    // As with asdf or Volta, it works only with the user's environment and home folder.
    project
        .write("home/version", node.trim())
        .write("home/shims/node", "#!/bin/sh\nexec \"$(cat \"$MANAGER/version\")\" \"$@\"\n");
    std::fs::set_permissions(project.path("home/shims/node"), PermissionsExt::from_mode(0o755))
        .unwrap();
    project
        .write("a.js", "console.log(Math.max(...`${require('fs').readFileSync(0)}`.split(' ')))");
    let path =
        format!("{}:{}", project.path("home/shims").display(), std::env::var("PATH").unwrap());
    let mut command = project.command(&["grade", "largest", "a.js"]);
    Run::of(command.env("PATH", path).env("MANAGER", project.path("home")), "").exits(0);
}
