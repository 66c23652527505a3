//! `replay` reads a pasted session of each program that `grade` passes.

use std::process::Command;

use serde_json::Value;

use super::right_programs;
use crate::console::{changed, sample};
use crate::support::{Project, Run, repository};

/// What a terminal shows when `lines` are typed into `program`.
fn session(program: &str, lines: &[String]) -> String {
    let project = Project::new();
    project.write("game.py", program);
    let mut python = Command::new("python3");
    python.arg(repository("tests/console/programs/terminal.py")).arg(project.path("game.py"));
    Run::of(python.args(lines), "").exits(0).stdout
}

fn first_game(command: &[&str], session: &str) -> Value {
    let run = Project::new().write("log.txt", session).run(&[command, &["log.txt"]].concat());
    assert!(run.stdout.contains('{'), "{}\n{session}", run.stderr);
    run.json()
}

/// The first game in short: `first 9`, or with its fault `first 9 wrong-result`.
fn verdict(session: &str) -> String {
    let game = &first_game(&["replay", "--format", "json"], session)["games"][0];
    let fault = game["fault"]["id"].as_str().unwrap_or_default();
    format!("{} {} {fault}", game["outcome"].as_str().unwrap(), game["moves"]).trim().to_owned()
}

/// A lost game of ten rounds, and a game that is won in the third.
fn mastermind(program: &str) -> [String; 2] {
    let play = |guesses: &[String]| {
        session(program, &[&["3", "10", "0"].map(String::from), guesses].concat())
    };
    let guesses: Vec<String> = (0..10).map(|digit| vec![digit.to_string(); 4].join(" ")).collect();
    let lost = play(&guesses);
    let transcript = first_game(&["convert"], &lost);
    let digit = |place: usize| {
        let mut turns = transcript["guesses"].as_array().unwrap().iter();
        turns.position(|turn| turn["hint"][place] == 0).expect(&lost).to_string()
    };
    let won = play(&[guesses[5].clone(), guesses[1].clone(), [0, 1, 2, 3].map(digit).join(" ")]);
    [lost, won]
}

/// A game that X wins in nine moves, after one on a taken cell.
fn gomoku(program: &str, between: &str) -> String {
    let moves =
        "7 7,0 0,7 8,7 7,0 1,7 9,0 2,7 10,0 3,7 11".replace(',', "\n").replace(' ', between);
    session(program, &moves.lines().map(String::from).collect::<Vec<_>>())
}

#[test]
#[ignore = "slow"]
fn of_mastermind() {
    for file in right_programs("mastermind") {
        let [lost, won] = mastermind(&sample(&format!("mastermind/{file}")));
        assert_eq!(verdict(&lost), "second 10", "{file}\n{lost}");
        assert_eq!(verdict(&won), "first 3", "{file}\n{won}");
    }
}

#[test]
fn of_gomoku() {
    for file in right_programs("gomoku") {
        let between = match file.trim_start_matches("beginners/") {
            "one_line.py" | "strings.py" => ",",
            "flat.py" | "all_lines.py" => " ",
            _ => "\n",
        };
        let won = gomoku(&sample(&format!("gomoku/{file}")), between);
        assert_eq!(verdict(&won), "first 9", "{file}\n{won}");
    }
}

#[test]
fn a_second_result_is_a_fault() {
    let program = sample("mastermind/beginners/flag.py");
    let [lost, won] = mastermind(&program);
    let both = changed(&won, "You won!\n", "You won!\nYou lost!\n");
    assert_eq!(verdict(&both), "first 3 wrong-result");
    assert_eq!(verdict(both.split("The secret").next().unwrap()), "first 3 wrong-result");
    let both = changed(&lost, "You lost!\n", "You lost!\nYou won!\n");
    assert_eq!(verdict(&both), "second 10 wrong-result");
    for wish in ["Next time you win!", "Play more and win!", "You won 0 of 3."] {
        assert_eq!(verdict(&changed(&both, "You won!", wish)), "second 10", "{wish}");
    }
    let won = gomoku(&sample("gomoku/beginners/four_loops.py"), "\n");
    assert_eq!(verdict(&(won + "It is a draw.\n")), "first 9 wrong-result");
}

#[test]
fn a_fault_is_found_in_a_table_in_sentences_and_among_digits() {
    let [table, _] = mastermind(&sample("mastermind/beginners/table.py"));
    let table = changed(&table, "9 9 9 9 | 1", "9 9 9 9 | -1");
    assert_eq!(verdict(&table), "illegal 9 wrong-hint");
    let [sentences, _] = mastermind(&sample("mastermind/beginners/line_per_place.py"));
    let sentences = changed(&sentences, "is low: -1", "is low: 1");
    assert_eq!(verdict(&sentences), "illegal 0 wrong-hint");
    let digits = gomoku(&sample("gomoku/beginners/digits.py"), "\n");
    assert_eq!(verdict(&changed(&digits, "[2, 2, 2,", "[2, 1, 2,")), "illegal 6 wrong-cell");
}
