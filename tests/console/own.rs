//! An instructor's own console checks: words, files, .in and .out files, and other languages.

use crate::console::{failures, grade, typed};
use crate::support::Project;

fn course(keys: &str, files: &[(&str, &str)]) -> Project {
    let project = Project::new();
    project.write(
        "own/exercise.toml",
        format!("format = 1\ntitle = 'Own'\n[[check]]\nid = 'a'\n{keys}\n"),
    );
    files.iter().for_each(|(name, text)| _ = project.write(&format!("own/{name}"), text));
    project
}

/// Each program's name says whether it must pass.
#[track_caller]
fn assert_verdicts(project: &Project, programs: &[(&str, &str)]) {
    programs.iter().for_each(|(name, text)| _ = project.write(&format!("class/{name}"), text));
    let results = grade(project, "own", &[]);
    assert_eq!(results.len(), programs.len());
    for result in results {
        let status = match result["name"].as_str().unwrap() {
            name if name.starts_with("right") => "pass",
            name if name.starts_with("doubted") => "ungraded",
            _ => "fail",
        };
        assert_eq!(result["status"], status, "{result:#}");
    }
}

#[track_caller]
fn assert_refused(project: &Project, cause: &str) {
    let run = project.write("a.py", "pass").run(&["grade", "own", "a.py"]).exits(2);
    assert!(run.stdout.is_empty() && run.stderr.contains(cause), "{}", run.stderr);
}

const PRIME: &str =
    "n = int(input('n: '))\nprint(n, 'is', 'prime' if n in (2, 3, 5) else 'not prime')";

#[test]
fn an_opening_is_ignored_and_words_count() {
    let keys = "dialogue = [{ range = [2, 6] }]\ncompare = 'numbers'\nopening = 'ignored'\n\
                words = ['prime', 'not prime']";
    assert_verdicts(
        &course(keys, &[("solution.py", &format!("print('Try 1 of 1')\n{PRIME}"))]),
        &[
            ("right-opening.py", &format!("print('Prime test, 2 to 6')\nprint()\n{PRIME}")),
            (
                "right-order.py",
                "n = int(input())\nprint('Prime!' if n in (2, 3, 5) else 'NOT  prime:', n)",
            ),
            ("wrong-swapped.py", &PRIME.replace(" in ", " not in ")),
            ("wrong-silent.py", "print('prime')\nprint(input())"),
        ],
    );
}

#[test]
fn an_empty_list_of_lines_types_nothing() {
    let keys = "dialogue = [{ list = { tuple = [{ range = [1, 2] }] }, length = [0, 2] }, { choice = [0] }, \
                { list = { range = [1, 2] }, length = [0, 1] }]";
    let model = "total = 0\nwhile n := int(input()): total += n\nprint(total, input().split())";
    let project = course(keys, &[("solution.py", model)]);
    project.write("class/a.py", model.replace("print(total", "print(total or 'none'"));
    assert_eq!(typed(&grade(&project, "own", &[])[0]["checks"][0]), ["0", ""]);
}

#[test]
#[ignore = "slow"]
fn in_and_out_files_need_no_model() {
    let long = "2\n3\n".repeat(15_000);
    let files = [
        ("io/1.in", "\u{feff}1\r\n2\r\n4"),
        ("io/1.OUT", "2 \r\n4\r\n\r\n"),
        ("io/long.in", &long),
        ("io/long.out", &"2\n".repeat(15_000)),
    ];
    let right =
        "import sys\nfor line in sys.stdin:\n    if int(line) % 2 == 0: print(line.strip())";
    let project = course("io = 'io'", &files);
    assert_verdicts(
        &project,
        &[
            ("right-lines.py", right),
            ("right-at-once.py", "for n in open(0).read().split():\n    if n in '24': print(n)"),
            ("wrong-all.py", &right.replace("% 2", "% 1")),
            ("wrong-more.py", &format!("{right}\nprint(1)")),
        ],
    );
    let crash =
        project.write("b.py", "open(0).read()\n1 / 0").run(&["grade", "own", "b.py"]).exits(1);
    assert!(crash.stdout.contains("ZeroDivisionError") && crash.stdout.contains("io/1.in"));
    project.run(&["check", "own"]).exits(0);
    project.run(&["export", "own", "--out", "copy"]).exits(0);
    project.write("copy/answer.py", right).run(&["check", "copy"]).exits(0);
    assert_refused(project.write("own/solution.py", "print(1)"), "1.in");
    assert_refused(project.write("own/io/2.in", ""), "no .out file");
}

#[test]
fn an_out_file_may_hold_the_prompts_or_not() {
    let asks = "print(int(input('Number: ')) * 2)";
    for out in ["Number: 4\n", "4\n"] {
        let project = course("io = 'io'", &[("io/a.in", "2\n"), ("io/a.out", out)]);
        assert_verdicts(&project, &[("right.py", asks), ("wrong.py", &asks.replace("* 2", "* 3"))]);
    }
}

#[test]
fn files_are_given_and_compared() {
    let keys = "files = { 'In.txt' = { list = { tuple = [{ range = [1, 3] }] }, length = [0, 2] } }\n\
                writes = ['out.txt']";
    let model =
        "with open('out.txt', 'w') as out:\n    print(sum(map(int, open('In.txt'))), file=out)";
    let project = course(keys, &[("solution.py", model)]);
    project.write("class/wrong-old-file/out.txt", "0\n").write("class/right-own-file/In.txt", "9");
    assert_verdicts(
        &project,
        &[
            (
                "right-unclosed.py",
                "out = open('out.txt', 'w')\nout.write(str(sum(map(int, open('In.txt')))))",
            ),
            ("right-own-file/answer.py", model),
            ("wrong-old-file/answer.py", "pass"),
            (
                "wrong-link.py",
                &format!(
                    "{}\nimport os\nos.symlink('own', 'out.txt')",
                    model.replace("out.txt", "own")
                ),
            ),
            (
                "wrong-sum.py",
                &model.replace("sum(map(int, open('In.txt')))", "len(list(open('In.txt')))"),
            ),
        ],
    );
    project.run(&["export", "own", "--out", "copy"]).exits(0);
    let run = project.run(&["grade", "copy", "class/wrong-sum.py"]).exits(1);
    assert!(run.stdout.contains("The file In.txt holds:\n    2\n"), "{}", run.stdout);
}

#[test]
#[ignore = "slow"]
fn the_largest_inputs_work_and_a_limit_is_named() {
    let keys =
        "dialogue = [{ list = { tuple = [{ range = [1, 9] }] }, length = 2500 }]\nsamples = 2";
    let model = "import sys\nfor line in sys.stdin: print('x' * int(line))";
    let project = course(keys, &[("solution.py", model)]);
    assert_verdicts(
        &project,
        &[
            ("right-prompts.py", "for _ in range(2500): print('x' * int(input('Next: ')))"),
            (
                "right-slow-end.py",
                "lines = open(0).read().split()\nsum(range(10**7))\nfor n in lines: print('x' * int(n))",
            ),
        ],
    );
    let run = project.write("b.py", "print('x' * 2**21)").run(&["grade", "own", "b.py"]).exits(1);
    assert!(run.stdout.contains("limit of 1 MiB"), "{}", run.stdout);
    assert_refused(project.write("own/solution.py", "print('x' * 2**21)"), "limit of 1 MiB");
}

#[test]
fn advice_does_not_depend_on_the_language_of_the_feedback() {
    let keys = "dialogue = [{ range = [2, 4] }]\ncompare = 'numbers'";
    let project =
        course(keys, &[("solution.py", PRIME), ("wrong/mute.py", "# advice: Speak.\ninput()")]);
    project.run(&["export", "own", "--out", "copy"]).exits(0);
    project.write("class/a.py", "input('? ')");
    assert_eq!(failures(&grade(&project, "copy", &["--lang", "nl"])[0]), "a:mute");
}

const C: &str = "#include <stdio.h>\nint main(void) { int n; BEFORE; scanf(\"%d\", &n); AFTER; puts(n % 2 ? \"odd\" : \"even\"); }";
const RUST: &str = "fn main() { let mut n = String::new(); BEFORE; std::io::stdin().read_line(&mut n).unwrap(); AFTER;\n\
    println!(\"{}\", if n.trim().parse::<i32>().unwrap() % 2 == 1 { \"odd\" } else { \"even\" }); }";
const JAVA: &str = "public class A { public static void main(String[] a) { var out = OUT; BEFORE;\n\
    int n = new java.util.Scanner(System.in).nextInt(); AFTER; out.println(n % 2 == 1 ? \"odd\" : \"even\"); out.flush(); } }";

#[test]
#[ignore = "needs compilers"]
fn a_label_is_doubted_and_a_prompt_is_right_in_every_language() {
    let project = course(
        "dialogue = [{ range = [1, 2] }]",
        &[("solution.py", "print(['even', 'odd'][int(input()) % 2])")],
    );
    let forms = [
        ("c", C.to_owned(), "printf(\"TEXT\")"),
        ("rs", RUST.to_owned(), "print!(\"TEXT\")"),
        ("java", JAVA.replace("OUT", "System.out"), "out.print(\"TEXT\")"),
        (
            "java",
            JAVA.replace("OUT", "new java.io.PrintWriter(System.out)"),
            "out.print(\"TEXT\" + \"\")",
        ),
    ];
    let mut programs = Vec::new();
    for (index, (end, text, print)) in forms.iter().enumerate() {
        let right = text.replace("BEFORE", &print.replace("TEXT", "Number: ")).replace("AFTER", "");
        let wrong = text.replace("BEFORE", "").replace("AFTER", &print.replace("TEXT", "never: "));
        programs.extend([
            (format!("right-{index}.{end}"), right),
            (format!("doubted-{index}.{end}"), wrong),
        ]);
    }
    assert_verdicts(&project, &programs.iter().map(|(a, b)| (&**a, &**b)).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs compilers"]
fn a_model_may_be_in_c() {
    let model = C.replace("BEFORE", "printf(\"Number: \")").replace("AFTER", "");
    let wrong = format!("// advice: Turn it round.\n{}", model.replace("n % 2", "!(n % 2)"));
    let files =
        [("solution.c", &*model), ("starter.c", "int main(void) {}"), ("wrong/swapped.c", &wrong)];
    let project = course("dialogue = [{ range = [1, 4] }]", &files);
    project.write(
        "own/exercise.toml",
        format!("file = 'parity.c'\n{}", project.read("own/exercise.toml")),
    );
    assert_verdicts(
        &project,
        &[("right.py", "print(['even', 'odd'][int(input()) % 2])"), ("wrong.c", &wrong)],
    );
    project.run(&["check", "own", "--update"]).exits(0);
    assert!(project.run(&["check", "own"]).exits(0).stdout.contains("3 snapshots"));
    project.run(&["export", "own", "--out", "copy"]).exits(0);
    assert!(
        project.read("copy/parity.c").starts_with("int main")
            && !project.path("copy/solution.c").exists()
    );
    let run = project.write("copy/parity.c", &wrong).run(&["check", "copy"]).exits(1);
    assert!(run.stdout.contains("Turn it round."), "{}", run.stdout);
    project.run(&["export", "own", "--format", "gradescope", "--out", "auto"]).exits(0);
    project.run(&["grade", "auto/exercise", "class/right.py"]).exits(0);
    let stamp = || {
        project.run(&["grade", "own", "class", "--shard", "1/2", "--format", "json"]).json()["shard"].clone()
    };
    let before = stamp();
    project.write("own/solution.c", model.replace("Number", "Getal"));
    assert_ne!(before, stamp());
    assert_refused(project.write("own/solution.c", "int main("), "solution.c");
}

#[test]
fn a_function_may_make_the_lines_and_the_files() {
    let judge = "def case(size):\n    return {'count': size, 'rows': [(n,) for n in range(size)], 'extra.txt': '7'}";
    let model =
        "print(sum(int(input()) for _ in range(int(input()))) + int(open('extra.txt').read()))";
    let project =
        course("generate = 'case'\nsamples = 6", &[("solution.py", model), ("judge.py", judge)]);
    assert_verdicts(&project, &[("right.py", model), ("wrong.py", &model.replace("sum", "max"))]);
    assert_eq!(typed(&grade(&project, "own", &[])[1]["checks"][0]), ["0"]);
}
