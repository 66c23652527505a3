//! The main job: `winner`, for one student and for a class.

use crate::grading::{check, edited};
use crate::support::{Project, Run};

const WINNER: &str = "tictactoe/05-winner";

fn right() -> String {
    edited(WINNER, &[])
}

fn messy_class() -> Project {
    let project = Project::new();
    let function = |body: &str| format!("def winner(board):\n    {body}\n");
    project
        .write("class/01-right.py", right())
        .write("class/02-syntax.py", "def winner(board)\n    return None\n")
        .write("class/03-loop.py", function("while True:\n        pass"))
        .write("class/04-recursion.py", function("return winner(board)"))
        .write("class/05-printing.py", function("while True:\n        print('still here')"))
        .write("class/06-exit.py", function("exit()"))
        .write("class/07-missing.py", right().replace("def winner", "def winer"))
        .write("class/08-empty.py", "")
        .write("class/09-exit-first.py", format!("import sys\nsys.exit(0)\n{}", right()))
        .write("class/10-empty-line.py", edited(WINNER, &[("first is not None and ", "")]))
        .write("class/11-empty-line.py", edited(WINNER, &[("first is not None and ", "True and ")]))
        .write("class/12-right.py", right());
    project
}

#[test]
#[ignore = "slow"]
fn each_fault_in_a_class_gets_its_own_result() {
    let project = messy_class();
    let json = project.run(&["grade", WINNER, "class", "--format", "json"]).exits(1);
    let results = json.json();
    let line = |graded: &serde_json::Value| {
        let every = check(graded, "every-board");
        format!(
            "{} {} {} {}\n",
            graded["name"], graded["score"], every["status"], every["diagnosis"]
        )
    };
    let lines: String = results["submissions"].as_array().unwrap().iter().map(line).collect();
    insta::assert_snapshot!(lines.replace('"', ""), @"
    01-right 5 pass null
    02-syntax 0 error syntax-error
    03-loop 0 timeout endless-loop
    04-recursion 0 error endless-recursion
    05-printing 0 timeout endless-printing
    06-exit 0 error calls-exit
    07-missing 0 missing missing-function
    08-empty 0 missing empty-file
    09-exit-first 0 error calls-exit
    10-empty-line 1 fail empty-line-hides-win
    11-empty-line 1 fail empty-line-hides-win
    12-right 5 pass null
    ");
    let alone = project.run(&["grade", WINNER, "class", "--format", "json", "--jobs", "1"]);
    assert_eq!(alone.stdout, json.stdout);
}

#[test]
#[ignore = "slow"]
fn what_a_class_and_its_students_read() {
    let project = messy_class();
    let run = project.run(&["grade", WINNER, "class", "--lang", "en", "--feedback", "feedback"]);
    insta::assert_snapshot!("class", run.exits(1).stdout);
    let names = ["03-loop", "06-exit", "07-missing", "08-empty", "09-exit-first", "10-empty-line"];
    let feedback = names.map(|name| project.read(&format!("feedback/{name}.txt")));
    insta::assert_snapshot!("feedback", feedback.join("\n========\n\n"));
}

#[test]
fn the_json_of_a_failure() {
    let graded = Project::new().graded(WINNER, &edited(WINNER, &[("range(3)", "range(1, 3)")]));
    insta::assert_snapshot!(format!("{graded:#}"));
}

#[test]
fn what_else_is_in_the_file_does_not_matter() {
    let extras = [
        "print('hello')\nprint(winner([[None] * 3] * 3))",
        "assert winner([['X'] * 3] * 3) == 'O'",
        "while True:\n    try:\n        move = int(input('move: '))\n    except:\n        print('again')",
        "def minimax(board):\n    raise NotImplementedError\nminimax(None)",
        "import not_installed_anywhere",
        "name = input()\nprint(name)\nexit()",
    ];
    let project = Project::new();
    for (number, extra) in extras.iter().enumerate() {
        project.write(&format!("class/after-{number}.py"), format!("{}\n{extra}\n", right()));
        if !extra.contains("exit") {
            project.write(&format!("class/before-{number}.py"), format!("{extra}\n{}", right()));
        }
    }
    assert!(
        project
            .run(&["grade", WINNER, "class", "--lang", "en"])
            .exits(0)
            .stdout
            .contains("11 of 11 passed")
    );
}

#[test]
#[ignore = "slow"]
fn a_counterexample_fails_in_python_itself() {
    let project = Project::new();
    let edits = [
        ("first == second == third", "first == second", "two-in-a-line-wins"),
        ("first is not None", "first == 'O'", "only-o-wins"),
        ("        lines.append(board[n])\n", "", "misses-rows"),
        ("board[1][n]", "board[n][1]", ""),
        ("return None", "return False", "wrong-value-for-nobody"),
        ("return first", "return first.lower()", "wrong-letter-case"),
        (
            "    return None",
            "    return 'draw' if all(map(all, board)) else None",
            "draw-has-a-winner",
        ),
    ];
    for (old, new, diagnosis) in edits {
        let source = edited(WINNER, &[(old, new)]);
        let graded = project.graded(WINNER, &source);
        let every = check(&graded, "every-board");
        let shown = |key: &str| every["counterexample"][key].as_str().unwrap().replace('"', "");
        assert_eq!(every["diagnosis"].as_str().unwrap_or(""), diagnosis, "{new}");
        assert_eq!(project.pasted(&source, every), shown("got"));
        assert_eq!(project.pasted(&right(), every), shown("expected"));
    }
}

#[test]
fn a_failure_that_needs_an_earlier_call_shows_it() {
    let source = edited(
        WINNER,
        &[("return first", "last.append(first)"), ("return None", "return last[-1]")],
    );
    let (project, source) = (Project::new(), format!("last = [None]\n{source}"));
    let graded = project.graded(WINNER, &source);
    let every = check(&graded, "every-board");
    assert_eq!(every["diagnosis"], "remembers-earlier-calls");
    assert_eq!(every["counterexample"]["call"].as_str().unwrap().lines().count(), 2);
    assert_ne!(project.pasted(&source, every), project.pasted(&right(), every));
}

#[test]
fn an_exception_shows_the_students_line() {
    let source =
        "def first(row):\n    return row[0] / 0\n\ndef winner(board):\n    return first([1])\n";
    let graded = Project::new().graded(WINNER, source);
    let place = &check(&graded, "examples")["counterexample"]["location"];
    assert_eq!(
        *place,
        serde_json::json!({"file": "answer.py", "line": 2, "code": "return row[0] / 0"})
    );
}

#[test]
fn a_package_that_is_not_installed_gives_no_grade() {
    let project = Project::new();
    project
        .write("a.py", "import boardlib\ndef winner(board):\n    return boardlib.winner(board)\n");
    let run = project.run(&["grade", WINNER, "a.py", "--format", "json"]).exits(2);
    assert_eq!(run.json()["submissions"][0]["status"], "ungraded");
    assert!(run.stderr.contains("`boardlib`"));
}

#[test]
fn colour_is_for_a_terminal_and_no_color_turns_it_off() {
    let project = Project::new();
    project.write("a.py", right());
    let has_colour = |settings: &[(&str, &str)]| {
        let mut command = project.command(&["grade", WINNER, "a.py"]);
        Run::of(command.env_remove("NO_COLOR").envs(settings.iter().copied()), "")
            .exits(0)
            .stdout
            .contains('\x1b')
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}
