//! Right programs in very different styles, and what a student sees of a wrong one.

mod sessions;

use crate::console::{changed, failed, failures, grade, grade_one, sample, solution, typed};
use crate::support::{Project, repository};

const MASTERMIND: [&str; 3] = ["history.py", "objects.py", "silent.py"];
const GOMOKU: [&str; 3] = ["each_number.py", "names_loser.py", "one_line.py"];

/// The right Python programs of a game, by their paths in its folder.
fn right_programs(game: &str) -> Vec<String> {
    let list = |folder: &str| {
        let files = repository(&format!("tests/console/programs/{game}/{folder}"));
        let names = files.read_dir().unwrap().map(|file| file.unwrap().file_name());
        names.map(|name| format!("{folder}{}", name.to_string_lossy())).collect::<Vec<_>>()
    };
    let mut files = [list(""), list("beginners/")].concat();
    files.retain(|file| file.ends_with(".py"));
    files.sort();
    files
}

fn assert_full_marks(game: &str, files: &[impl AsRef<str>], seeds: std::ops::Range<u64>) {
    let project = Project::new();
    for file in files.iter().map(AsRef::as_ref) {
        let with_tabs = sample(&format!("{game}/{file}")).replace("    ", "\t");
        project.write(&format!("class/{}", file.replace('/', "-")), format!("\u{feff}{with_tabs}"));
    }
    for seed in seeds {
        let class = grade(&project, &format!("{game}/console"), &["--seed", &seed.to_string()]);
        assert_eq!(class.len(), files.len());
        for submission in class {
            assert_eq!(failures(&submission), "", "with seed {seed}: {submission}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn mastermind_in_any_style_gets_full_marks() {
    assert_full_marks("mastermind", &MASTERMIND, 0..1);
}

#[test]
#[ignore = "slow"]
fn gomoku_in_any_style_gets_full_marks() {
    assert_full_marks("gomoku", &GOMOKU, 0..1);
}

#[test]
#[ignore = "slow"]
fn no_seed_fails_a_right_program() {
    assert_full_marks("mastermind", &MASTERMIND, 1..21);
    assert_full_marks("gomoku", &GOMOKU, 1..3);
}

#[test]
#[ignore = "slow"]
fn each_structure_that_a_beginner_writes_gets_full_marks() {
    for game in ["mastermind", "gomoku"] {
        let mut files = right_programs(game);
        files.retain(|file| file.starts_with("beginners/"));
        assert_eq!(files.len(), 10);
        assert_full_marks(game, &files, 0..1);
    }
}

#[test]
fn hints_in_an_order_of_their_own_are_left_for_the_instructor() {
    let hint = "print([(guess[i] > secret[i]) - (guess[i] < secret[i]) for i in range(4)])";
    let grade = |sign: &str| {
        let by_letter = format!(
            "for i in (2, 0, 3, 1):\n            \
             print('ABCD'[i], 'gives', (guess[i] {sign} secret[i]) - (guess[i] < secret[i]))"
        );
        grade_one("mastermind/console", "a.py", &changed(&solution("mastermind"), hint, &by_letter))
    };
    let graded = grade(">");
    assert_eq!([&graded["status"], &graded["problem"]["id"]], ["ungraded", "unreadable-output"]);
    assert_eq!(grade(">=")["status"], "fail");
}

#[test]
fn a_program_that_takes_no_guess_earns_nothing() {
    let deaf = changed(&solution("mastermind"), ".split()", ".split(';')");
    let graded = grade_one("mastermind/console", "a.py", &deaf);
    assert_eq!([&graded["score"], &graded["bonus_score"]], [0, 0], "{graded}");
}

#[test]
fn the_report_says_when_the_secrets_were_not_ours() {
    let by_digit = grade_one("mastermind/console", "a.py", &solution("mastermind"));
    assert!(by_digit["notes"].is_null(), "{by_digit}");
    let reversed = changed(&solution("mastermind"), "return secret", "return secret[::-1]");
    let reversed = grade_one("mastermind/console", "a.py", &reversed);
    assert_eq!(failures(&reversed), "");
    assert!(reversed["notes"][0].as_str().unwrap().contains("not the grader's"));
}

#[test]
fn a_failed_game_is_short_and_replay_finds_the_same_fault() {
    let wrong = [
        ("mastermind", "> secret[i]", "> secret[i] + 7 * (guess[i] == 9)", 4, "hint"),
        ("gomoku", ", (1, -1)]", "]", 18, "X wins"),
    ];
    for (game, from, to, lines, fault) in wrong {
        let graded =
            grade_one(&format!("{game}/console"), "a.py", &changed(&solution(game), from, to));
        let check = failed(&graded).next().unwrap();
        assert_eq!(typed(check).len(), lines, "{check}");
        let project = Project::new();
        project.write("game.json", check["counterexample"]["transcript"].to_string());
        let replay = project.run(&["replay", "game.json"]).exits(1);
        assert!(replay.stdout.contains(fault), "{}", replay.stdout);
    }
}

#[test]
#[ignore = "slow"]
fn a_mistake_is_named_in_a_program_that_plays_again() {
    let wrong = [
        (
            "mastermind/objects.py",
            "turn <= self.rounds",
            "turn < self.rounds",
            "loss:round-too-few win:round-too-few",
        ),
        ("mastermind/history.py", "< rondes:", "<= rondes:", "loss:round-too-many"),
        ("gomoku/one_line.py", "15, 16, 17", "16, 17", "fives:misses-anti-diagonal"),
    ];
    for (path, from, to, expected) in wrong {
        let exercise = format!("{}/console", path.split('/').next().unwrap());
        assert_eq!(
            failures(&grade_one(&exercise, "a.py", &changed(&sample(path), from, to))),
            expected
        );
    }
}

#[test]
fn what_keeps_a_program_from_running_is_said_once() {
    let broken = grade_one("mastermind/console", "a.py", "print('a'\n");
    assert_eq!([&broken["status"], &broken["problem"]["id"]], ["fail", "syntax-error"]);
    let lacking = grade_one("gomoku/console", "a.py", "import a_package_that_is_not_there\n");
    assert_eq!([&lacking["status"], &lacking["problem"]["id"]], ["ungraded", "missing-package"]);
}
