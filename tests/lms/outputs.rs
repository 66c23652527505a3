//! Each output format, and what a student's text cannot do to it.

use crate::lms::class::*;
use crate::support::{Project, Run, source};

fn small_class() -> Project {
    let project = Project::new();
    project.write("class/student-01.py", right()).write("class/student-02.py", ROWS_ONLY);
    project.write("class/student-03.py", "def winner(board):\n    return board[3]\n");
    project.write("class/student-04.pdf", "%PDF-");
    project
}

#[test]
fn a_class_in_each_format() {
    let project = small_class();
    for format in ["csv", "junit", "github"] {
        let mut command =
            project.command(&["grade", WINNER, "class", "--lang", "en", "--format", format]);
        let run = Run::of(command.env("GITHUB_STEP_SUMMARY", "summary.md"), "").exits(1);
        insta::assert_snapshot!(format, run.stdout);
    }
    insta::assert_snapshot!("summary", project.read("summary.md"));
}

#[test]
fn one_run_writes_several_files_by_their_extensions() {
    let project = small_class();
    let outs =
        ["--out", "o/a.csv", "--out", "o/a.HTML", "--out", "o/a.xml", "--feedback", "o/back"];
    let run = grade(&project, &[&["class"], &outs[..]].concat()).exits(1);
    assert_eq!(run.stdout, "");
    for (path, start) in [("o/a.csv", "name,"), ("o/a.HTML", "<!doctype"), ("o/a.xml", "<?xml")] {
        assert!(project.read(path).starts_with(start), "{path}");
    }
    let alone = grade(&project, &["class/student-02.py"]).stdout;
    assert_eq!(project.read("o/back/student-02.txt"), alone);
    assert_eq!(std::fs::read_dir(project.path("o/back")).unwrap().count(), 4);
}

#[test]
fn several_exercises_give_a_column_each() {
    let project = small_class();
    with_hidden_check(&project);
    project
        .write("both/s1/tictactoe.py", right())
        .write("both/s1/double.py", project.read("small-only.py"));
    project.write("both/s2/double.py", project.read("double/solution.py"));
    let run = grade(&project, &["both", "--also", "double", "--format", "csv"]).exits(1);
    insta::assert_snapshot!(run.stdout);
    project.write("sheet.csv", "username,Double,Bouwsteen 5 — winner,Sum\ns1,,,\n");
    let filled = |extra: &[&str]| {
        grade(&project, &[&["both", "--also", "double", "--roster", "sheet.csv"], extra].concat())
    };
    assert!(filled(&[]).stdout.ends_with("s1,1.5,5,\n"));
    assert!(filled(&["--column", "Sum"]).stdout.ends_with("s1,,,6.5\n"));
}

#[test]
fn hidden_checks_count_but_are_not_shown_to_students() {
    let project = Project::new();
    with_hidden_check(&project);
    let run = |format| {
        let mut command =
            project.command(&["grade", "double", "small-only.py", "--format", format]);
        command.args(["--feedback", "back"]).env("GITHUB_STEP_SUMMARY", "summary.md");
        Run::of(
            command
                .env("SOURCE_DATE_EPOCH", "1709251199")
                .env("CLASSROOM", "cs-1")
                .env("COMMIT_URL", "commit"),
            "",
        )
        .exits(1)
    };
    let (github, classroom) = (run("github"), run("classroom50"));
    let feedback = project.read("back/small-only.txt");
    for text in [&github.stdout, &classroom.stdout, &feedback, &project.read("summary.md")] {
        assert!(!text.to_lowercase().contains("secret") && !text.contains("7001"), "{text}");
    }
    assert!(feedback.contains("0 of 2 points"), "{feedback}");
    let mut result = classroom.json();
    assert_eq!(result["datetime"].take(), "2024-02-29T23:59:59Z");
    insta::assert_snapshot!("classroom50", format!("{result:#}"));
    insta::assert_snapshot!("gradescope", run("gradescope").stdout);
}

#[test]
#[ignore = "slow"]
fn a_students_text_stays_text() {
    let project = Project::new();
    let nasty = r"'\x1b[2J\x9b\x00]]>```\n::error::x\n ::warning::y ##[error]z</pre><script>alert(1)</script>'";
    let source = format!(
        "# </pre><script>\x1b[2J\ndef winner(board):\n    print({nasty})\n    raise ValueError({nasty})\n"
    );
    for name in ["=1+1", "<script>", "::error::a", "\x1b[31m\n::error::b", "x;@y"] {
        project.write(&format!("class/{name}.py"), &source);
    }
    let mut texts = Vec::new();
    for format in ["text", "json", "csv", "junit", "html", "gradescope", "github", "classroom50"] {
        let mut command =
            project.command(&["grade", WINNER, "class", "--format", format, "--feedback", "back"]);
        let run = Run::of(command.env("GITHUB_STEP_SUMMARY", "summary.md"), "").exits(1);
        texts.extend([(format, run.stdout), ("stderr", run.stderr)]);
    }
    texts.push(("summary", project.read("summary.md")));
    let feedback = std::fs::read_dir(project.path("back")).unwrap();
    texts.extend(
        feedback.map(|file| ("feedback", std::fs::read_to_string(file.unwrap().path()).unwrap())),
    );
    assert_eq!(texts.len(), 22);
    for (format, text) in &texts {
        assert!(
            !text.contains(['\x1b', '\u{9b}', '\0']) && !text.contains("##["),
            "{format}: {text}"
        );
        let ours = |line: &str| *format == "github" && line.starts_with("::error file=class/");
        assert!(
            text.lines().all(|line| !line.trim_start().starts_with("::") || ours(line)),
            "{format}: {text}"
        );
        match *format {
            "html" => assert_eq!(text.matches("<script").count(), 1),
            "junit" => assert!(!text.contains("<script") && !text.contains("]]>")),
            "summary" => assert!(
                text.lines().all(|line| !line.starts_with(['|', '#']) || !line.contains('<'))
            ),
            "csv" => {
                assert!(text.split([',', ';', '\n']).all(|cell| !cell.starts_with(['=', '@', '+'])))
            }
            _ => {}
        }
    }
}

#[test]
fn no_grade_never_becomes_a_zero() {
    let project = small_class();
    project.write("sheet.csv", "name,grade\nstudent-01,4\nstudent-02,4\n");
    grade(&project, &["class", "--shard", "1/1", "--out", "1.json"]);
    let mut results: serde_json::Value = serde_json::from_str(&project.read("1.json")).unwrap();
    results["submissions"][0]["status"] = "ungraded".into();
    project.write("1.json", results.to_string());
    let merge =
        |arguments: &[&str]| project.run(&[&["merge", "1.json"], arguments].concat()).exits(2);
    assert!(merge(&["--format", "csv"]).stdout.contains("\nstudent-01,,,ungraded,,5,,,,"));
    assert_eq!(
        merge(&["--roster", "sheet.csv"]).stdout,
        "name,grade\nstudent-01,4\nstudent-02,0\n"
    );
    assert!(merge(&["--format", "gradescope"]).json().get("score").is_none());
    assert_eq!(merge(&["--format", "classroom50"]).stdout, "");
}

#[test]
#[ignore = "slow"]
fn a_failed_game_is_saved_for_replay() {
    let project = Project::new();
    project.write("s1.py", source("exercises/gomoku/class/wrong/misses-anti-diagonal.py"));
    project.run(&["grade", "gomoku/class", "s1.py", "--transcripts", "games"]).exits(1);
    let replayed = project.run(&["replay", "games/s1.fives.json", "--format", "json"]).exits(1);
    assert_eq!(replayed.json()["games"][0]["outcome"], "first");
}

#[test]
fn check_writes_the_ci_formats_too() {
    let project = Project::new();
    project.run(&["init", "--only", WINNER]).exits(0);
    project.write("exercises/tictactoe/05-winner/solution.py", ROWS_ONLY);
    let check = |format| project.run(&["check", "--format", format]).exits(1);
    assert!(check("junit").stdout.contains("<failure"));
    assert!(check("github").stdout.starts_with("::error "));
    assert!(check("gradescope").json()["tests"].to_string().contains("\"failed\""));
    assert_eq!(check("classroom50").json()["schema"], "classroom50/result/v1");
}
