//! Handouts and autograders, used as a student and as the service would use them.

use std::path::Path;
use std::process::Command;

use crate::lms::class::*;
use crate::support::{Project, Run};

/// Every file below `folder`, with its name, as one text.
fn everything(folder: &Path) -> String {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let text = |path: std::path::PathBuf| match path.is_dir() {
        true => everything(&path),
        false => format!(
            "{}\n{}",
            path.display(),
            String::from_utf8_lossy(&std::fs::read(&path).unwrap())
        ),
    };
    entries.map(text).collect()
}

#[test]
fn a_handout_checks_the_students_file_and_holds_no_secret() {
    let project = Project::new();
    with_hidden_check(&project);
    project
        .run(&["export", "double", "--out", "copy", "--repository", "course/grader@v1"])
        .exits(0);
    let all = everything(&project.path("copy"));
    for secret in ["the model's way", "secret-large", "Secret", "7001"] {
        assert!(!all.contains(secret), "{secret}");
    }
    assert!(
        project
            .read("copy/.github/workflows/check.yml")
            .contains("GRADER_REPOSITORY: \"course/grader\"")
    );
    assert!(project.read("copy/README.md").contains("(task.md)"));
    let check = || Run::of(project.command(&["check"]).current_dir(project.path("copy")), "");
    check().exits(1);
    project.write("copy/double.py", project.read("small-only.py"));
    check().exits(0);
    let again = project.run(&["export", "double", "--out", "copy"]).exits(2);
    assert!(again.stderr.contains("--force"), "{again:?}");
    assert_eq!(project.read("copy/double.py"), project.read("small-only.py"));
}

#[test]
fn a_handout_speaks_the_language_that_it_was_exported_in() {
    let project = Project::new();
    project.run(&["export", WINNER, "--lang", "en"]).exits(0);
    let checked =
        project.run(&["check", "tictactoe-05-winner-handout", "--format", "json"]).exits(1);
    assert_eq!(checked.json()["language"], "en");
}

#[test]
fn a_cloned_handout_is_graded_as_one_student() {
    let project = Project::new();
    for student in ["class/s1", "class/s2"] {
        project.run(&["export", WINNER, "--out", student]).exits(0);
    }
    project.write("class/s1/tictactoe.py", right());
    assert_eq!(outcomes(&project, &["class"]), ["s1: pass", "s2: fail"]);
    assert_eq!(outcomes(&project, &["class/s1"]), ["s1: pass"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_gradescope_autograder_writes_its_results() {
    let project = Project::new();
    with_hidden_check(&project);
    let export = |more: &[&str]| {
        project.run(&[&["export", "double", "--format", "gradescope"], more].concat()).exits(0)
    };
    export(&["--out", "autograder/source"]);
    export(&["--out", "later/source", "--visibility", "after_published"]);
    std::fs::remove_dir_all(project.path("double")).unwrap();
    project.write("autograder/submission/a.py", project.read("small-only.py"));
    project.write("autograder/submission/b.py", "print('scratch')");
    let run = |script: &str| Run::of(Command::new("bash").arg(project.path(script)), "").exits(0);
    run("autograder/source/run_autograder");
    let results: serde_json::Value =
        serde_json::from_str(&project.read("autograder/results/results.json")).unwrap();
    assert_eq!(results["score"], 1.5);
    assert_eq!(results["tests"][1]["visibility"], "hidden");
    assert_eq!(results["tests"][2]["visibility"], "after_published");

    project.write("later/submission/a.py", project.read("small-only.py"));
    run("later/source/run_autograder");
    let results: serde_json::Value =
        serde_json::from_str(&project.read("later/results/results.json")).unwrap();
    let visibility = [0, 1].map(|test| results["tests"][test]["visibility"].as_str().unwrap());
    assert_eq!(visibility, ["visible", "after_published"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_classroom_50_autograder_exits_0_for_a_failing_student() {
    let project = Project::new();
    with_hidden_check(&project);
    project.run(&["export", "double", "--format", "classroom50", "--out", "bundle"]).exits(0);
    assert!(!everything(&project.path("bundle/exercise")).contains("secret"));
    project.write("clone/double.py", project.read("double/starter.py"));
    let mut command = Command::new("python3");
    Run::of(command.arg("../bundle/autograder.py").current_dir(project.path("clone")), "").exits(0);
    let result: serde_json::Value =
        serde_json::from_str(&project.read("clone/result.json")).unwrap();
    assert_eq!((result["score"].as_u64(), result["max-score"].as_u64()), (Some(0), Some(150)));
}

/// An exercise whose hidden checks share `judge.py`, `conftest.py` and `provides` with the others.
fn with_shared_files() -> Project {
    let project = Project::new();
    let spec = r#"format = 1
title = "Peak"
file = "peak.py"
provides = ["solution.py", "tools.py", "shown.txt", "vault.txt"]
check = [
    { id = "some", call = "peak", examples = [[[1, 2]]], accept = "is_peak" },
    { id = "more", call = "peak", generate = "rare_lists", accept = "is_peak", hidden = true },
    { id = "open", tests = ["test_open.py"] },
    { id = "shut", tests = ["test_shut.py"], hidden = true },
]
"#;
    let files = [
        ("exercise.toml", spec),
        ("solution.py", "def peak(xs):\n    return xs.index(max(xs))  # SECRET\n"),
        (
            "judge.py",
            "import solution\nxs = [] # SECRET\nxs.append('SECRET')\n\
                      def is_peak(xs, at):\n    return xs[at] == max(xs)\n\
                      def rare_lists():\n    yield ([solution.peak(xs), 424242],)\n",
        ),
        (
            "conftest.py",
            "import pytest\n@pytest.fixture\ndef pair():\n    return [1, 2]\n\
                         @pytest.fixture\ndef rare(pair):\n    return pair + [424242]\n",
        ),
        (
            "tools.py",
            "def read(name):\n    return open(name).read()\ndef other():\n    return 'SECRET'\n",
        ),
        ("shown.txt", "1"),
        ("vault.txt", "SECRET"),
        (
            "test_open.py",
            "from peak import peak\nfrom tools import read\n\
                          def test_pair(pair):\n    rare = peak(pair)\n    assert str(rare) == read('shown.txt')\n",
        ),
        (
            "test_shut.py",
            "import peak, solution, tools\n\
                          def test_rare(rare):  # SECRET\n    assert tools.read('vault.txt') == tools.other()\n    \
                          assert peak.peak(rare) == solution.peak(rare)\n",
        ),
    ];
    for (name, text) in files {
        project.write(&format!("peak/{name}"), text);
    }
    project
}

#[test]
#[ignore = "needs pytest"]
fn an_export_holds_only_what_the_visible_checks_need() {
    let project = with_shared_files();
    let export = || project.run(&["export", "peak", "--out", "copy"]);
    export().exits(0);
    let all = everything(&project.path("copy"));
    assert!(["SECRET", "424242", "vault"].iter().all(|secret| !all.contains(secret)), "{all}");

    let (open, conftest) = (project.read("peak/test_open.py"), project.read("peak/conftest.py"));
    project.write("peak/test_open.py", format!("import solution\n{open}"));
    assert!(export().exits(2).stderr.contains("not work without solution.py"));
    project.write("peak/test_open.py", open);
    let for_all = "@pytest.fixture(autouse=True)\ndef warm_up(rare):\n    pass\n";
    project.write("peak/conftest.py", conftest.clone() + for_all);
    assert!(export().exits(2).stderr.contains("names `rare`"));
    project.write("peak/conftest.py", conftest);

    let spec = project.read("peak/exercise.toml").replace(".py\"] }", ".py\"], hidden = true }");
    project.write("peak/exercise.toml", &spec);
    export().exits(0);
    assert!(!everything(&project.path("copy")).contains("test_pair"));
    for out in ["peak", "."] {
        project.run(&["export", "peak", "--out", out, "--force"]).exits(2);
    }
    assert_eq!(project.read("peak/exercise.toml"), spec);
}

#[test]
#[ignore = "needs pytest"]
fn nothing_from_the_process_of_a_hidden_check_reaches_a_student() {
    let project = with_shared_files();
    let read =
        "import glob\ntext = ''.join(open(name).read() for name in glob.glob('test_s*.py'))\n";
    let programs = [
        ("raises", format!("{read}def peak(xs):\n    return 0\nraise Exception(text[40:])\n")),
        (
            "imports",
            format!("{read}def peak(xs):\n    __import__('SECRET' * bool(text) or 'os')\n"),
        ),
        (
            "stashes",
            "seen = []\ndef peak(xs):\n    seen.append(xs)\n    raise Exception(seen)\n".into(),
        ),
        ("borrows", "from solution import *\n".into()),
    ];
    for (name, text) in programs {
        project
            .write(&format!("class/{name}/peak.py"), text.replace("'SECRET'", "'secret'.upper()"));
    }
    let run =
        project.run(&["grade", "peak", "class", "--feedback", "back", "--format", "gradescope"]);
    let feedback = everything(&project.path("back"));
    let output = run.json()["output"].to_string();
    for secret in ["SECRET", "424242", "test_rare"] {
        assert!(!feedback.contains(secret) && !output.contains(secret), "{feedback}{output}");
    }
    assert!(project.read("back/borrows.txt").contains("borrows: fail"), "{feedback}");
}
