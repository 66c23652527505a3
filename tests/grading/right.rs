//! Correct programs in very different styles get full marks.

use crate::support::{Project, repository};

fn all_pass(folder: &str, exercises: &[&str]) {
    let class = repository(&format!("tests/grading/right/{folder}"));
    let mut files: Vec<_> = class.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    files.retain(|file| file.is_file());
    assert!(files.len() >= 3);
    for exercise in exercises {
        let mut arguments = vec!["grade", exercise, "--format", "json"];
        arguments.extend(files.iter().map(|file| file.to_str().unwrap()));
        let results = Project::new().run(&arguments).exits(0).json();
        assert_eq!(results["submissions"].as_array().unwrap().len(), files.len());
        for check in results["submissions"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|s| s["checks"].as_array())
            .flatten()
        {
            assert_eq!(check["status"], "pass", "{exercise}: {check}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn building_blocks() {
    let blocks = [
        "01-initial-state",
        "02-player",
        "03-actions",
        "04-result",
        "05-winner",
        "06-terminal",
        "07-utility",
        "08-minimax",
    ];
    all_pass(
        "tictactoe",
        &blocks.map(|block| format!("tictactoe/{block}")).each_ref().map(String::as_str),
    );
}

#[test]
#[ignore = "slow"]
fn tictactoe_complete() {
    all_pass("tictactoe", &["tictactoe/complete"]);
}

#[test]
fn mastermind() {
    all_pass("mastermind", &["mastermind/functions", "mastermind/pegs"]);
}

#[test]
fn gomoku() {
    all_pass("gomoku", &["gomoku/class"]);
}

#[test]
#[ignore = "slow"]
fn examples_with_no_engine() {
    all_pass("connect-four", &["connect-four/winner"]);
    all_pass("wordle", &["wordle/colours"]);
}
