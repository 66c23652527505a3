//! Results are kept by content, and no mishap loses them or changes a grade.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::course::{PARTLY, RIGHT, course};
use crate::support::{Project, Run};

/// A course whose students all hand in different files.
fn class(size: usize) -> Project {
    let project = course(size, "", "");
    for n in 1..=size {
        project.hand_in(&format!("w1/student-{n}"), &format!("# {n}\n{}", [RIGHT, PARTLY][n % 2]));
    }
    project
}

fn files(project: &Project, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut found, mut pending) = (BTreeMap::new(), vec![project.path(folder)]);
    while let Some(path) = pending.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => found.extend(
                fs::read(&path)
                    .map(|bytes| (path.strip_prefix(project.path(folder)).unwrap().into(), bytes)),
            ),
        }
    }
    found
}

/// The files of results in the store, with what they hold.
fn results(project: &Project) -> Vec<(PathBuf, String)> {
    let all = files(project, ".grader").into_iter();
    let all = all.filter(|(name, _)| name.extension().is_some_and(|end| end == "result"));
    all.map(|(name, bytes)| (project.path(".grader").join(name), String::from_utf8(bytes).unwrap()))
        .collect()
}

fn stored(project: &Project) -> usize {
    results(project).len()
}

#[test]
#[ignore = "slow"]
fn only_what_changed_is_graded_again() {
    let project = class(3);
    project.term().exits(1).says("3 graded now");
    let first = files(&project, "results");
    // From another folder, and with no place for the scratch folder that any grading needs.
    let mut again = project.command(&["course", project.path("course.toml").to_str().unwrap()]);
    Run::of(again.current_dir("/").env("TMPDIR", project.path("none")), "")
        .exits(1)
        .says("0 graded now")
        .says("wrote 0 of");
    assert!(first == files(&project, "results"));
    project.hand_in("w1/student-1", RIGHT).term().exits(1).says("1 graded now, 2 from the store");
    project.write("double/task.en.md", "Double it.").term().exits(1).says("0 graded now");
    project.write("double/solution.py", PARTLY).term().exits(1).says("3 graded now");
    assert_eq!(project.scores(), "4 4 10");
    for flags in [
        &["--seed", "1"][..],
        &["--lang", "nl"],
        &["--no-hints"],
        &["--fresh"],
        &["--no-shortcuts"],
    ] {
        project.run(&[&["course"], flags].concat()).exits(1).says("3 graded now");
    }
}

#[test]
fn another_version_of_python_grades_again() {
    let project = class(1);
    project.term().exits(1);
    let real = project.grades()["python"].as_str().unwrap().to_owned();
    let script = format!(
        "#!/usr/bin/env python3\nimport subprocess, sys\nsaid = subprocess.check_output([sys.executable, *sys.argv[1:]])\n\
         sys.stdout.buffer.write(said.replace(b'version={real}', b'version={real}.1'))\n"
    );
    project.write("newer", script);
    fs::set_permissions(project.path("newer"), fs::Permissions::from_mode(0o755)).unwrap();
    project.run(&["course", "--python", "./newer"]).exits(1).says("1 graded now");
}

#[test]
fn what_could_not_be_graded_is_no_zero_and_is_kept_only_if_it_is_a_doubt() {
    let project = class(2);
    project.write("w1/student-3/a.py", RIGHT).write("w1/student-3/b.py", PARTLY);
    project.write("roster.csv", project.read("roster.csv") + "student-3,s003\n").term().exits(2);
    assert_eq!((project.scores(), stored(&project)), ("4 10 -".into(), 3));
    project.write("double/solution.py", "def double(n:").term().exits(2).says("the model solution");
    assert_eq!((project.column("/grade"), stored(&project)), ("- - -".into(), 3));
}

#[test]
fn a_damaged_store_is_rebuilt() {
    let project = class(3);
    project.term().exits(1);
    let (first, mut all) = (files(&project, "results"), results(&project).into_iter());
    let (path, text) = all.find(|(_, text)| text.contains("\"score\":4,\"max_score\":10")).unwrap();
    fs::write(&path, text.replacen("\"score\":4", "\"score\":9", 1)).unwrap();
    project.term().exits(1).says("were damaged").says("1 graded now");
    fs::remove_file(&path).unwrap();
    fs::create_dir_all(path.join("inner")).unwrap();
    project.term().exits(1).says("1 graded now");
    fs::remove_dir_all(project.path(".grader")).unwrap();
    fs::remove_file(project.path("results/w1/feedback/student-1.txt")).unwrap();
    project.write(".grader", [0xff; 9]).term().exits(1);
    assert!(first == files(&project, "results"));
}

#[test]
fn a_killed_run_goes_on_where_it_stopped() {
    let project = class(9);
    // This one never ends, so the run cannot finish before it is killed.
    project.hand_in("w1/student-9", "def double(n):\n    while True:\n        n += 1\n");
    project.edit("double/exercise.toml", "check = [", "limits.seconds = 600\ncheck = [");
    let mut run =
        project.command(&["course", "--jobs", "2"]).stderr(Stdio::null()).spawn().unwrap();
    while stored(&project) < 4 && run.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    let kept = stored(&project);
    assert!(kept >= 4);
    project.hand_in("w1/student-9", RIGHT).term().exits(1).says(&format!("{kept} from the store"));
    assert_eq!(project.scores(), "4 10 4 10 4 10 4 10 10");
}

#[test]
fn a_disk_that_takes_no_more_leaves_every_file_whole() {
    let project = class(3);
    project.term().exits(1);
    let page = project.read("results/term.html");
    project.decide("s001,w1,excused\n");
    // A limit on the size of files fails a write halfway, as a full disk does.
    let mut limited = Command::new("sh");
    limited
        .args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$0\" course"])
        .arg(crate::support::grader());
    Run::of(limited.current_dir(project.path("")), "").exits(2).says("cannot write the file");
    assert_eq!(project.read("results/term.html"), page);
    project.term().exits(1).says("0 graded now");
    assert_ne!(project.read("results/term.html"), page);
}

#[test]
fn two_runs_at_once_take_turns() {
    let project = class(4);
    let runs = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| project.term().exits(1))).map(|run| run.join().unwrap())
    });
    let count = |text: &str| runs.iter().filter(|run| run.stderr.contains(text)).count();
    assert_eq!((count("4 graded now"), count("0 graded now")), (1, 1));
}

#[test]
fn a_seed_on_the_command_line_goes_before_the_courses() {
    let project = course(1, "seed = 7\n", "");
    for (flags, seed) in [(&[][..], 7), (&["--seed", "0"], 0)] {
        project.run(&[&["course"], flags].concat()).exits(0);
        assert_eq!(project.grades()["seed"], seed);
    }
}
