//! `tictactoe/complete`: one mistake costs points once, and a rare one is still found.

use serde_json::json;

use crate::grading::{check, edited};
use crate::support::Project;

const COMPLETE: &str = "tictactoe/complete";
const NO_COLUMNS: (&str, &str) =
    ("        lines.append([board[0][n], board[1][n], board[2][n]])\n", "");

#[test]
fn a_wrong_winner_costs_only_its_own_points() {
    let graded = Project::new().graded(COMPLETE, &edited(COMPLETE, &[NO_COLUMNS]));
    assert_eq!((&graded["status"], &graded["score"]), (&json!("fail"), &json!(17)));
    assert_eq!(check(&graded, "winner")["diagnosis"], "misses-columns");
    for id in ["terminal", "utility", "minimax"] {
        assert_eq!(
            (&check(&graded, id)["status"], &check(&graded, id)["caused_by"]),
            (&json!("fail"), &json!(["winner"]))
        );
    }
}

#[test]
fn a_second_mistake_is_not_excused_by_the_first() {
    let source = edited(COMPLETE, &[NO_COLUMNS, (" or is_full", "")]);
    let graded = Project::new().graded(COMPLETE, &source);
    assert_eq!(check(&graded, "terminal")["score"], 0);
    assert_eq!(check(&graded, "utility")["caused_by"], json!(["winner"]));
    assert_eq!(check(&graded, "minimax")["caused_by"], json!(["winner", "terminal"]));
}

#[test]
fn two_functions_that_lean_on_each_other_both_lose_their_points() {
    let circle = "\ndef winner(board):\n    return [None, 'X', 'O'][utility(board)] if terminal(board) else None\n";
    let graded = Project::new().graded(COMPLETE, &(edited(COMPLETE, &[]) + circle));
    assert_eq!(graded["score"], 8);
}

#[test]
fn a_minimax_that_is_wrong_on_one_board_is_caught() {
    let slip = "def minimax(board):\n    if board[2][2] and len(actions(board)) == 8:\n        return (0, 0)\n";
    let graded =
        Project::new().graded(COMPLETE, &edited(COMPLETE, &[("def minimax(board):\n", slip)]));
    let minimax = check(&graded, "minimax");
    assert_eq!(
        (&minimax["failed"], &minimax["counterexample"]["expected"]),
        (&json!(1), &json!("(1, 1)"))
    );
}

#[test]
#[ignore = "slow"]
fn a_failed_gomoku_game_replays_to_the_same_fault() {
    let project = Project::new();
    let source = edited("gomoku/class", &[(">= 5", "== 5")]);
    let graded = project.graded("gomoku/class", &source);
    let sixes = check(&graded, "sixes");
    assert_eq!(project.pasted(&source, sixes), "None");
    project.write("game.json", sixes["counterexample"]["transcript"].to_string());
    let replay = project.run(&["replay", "game.json", "--format", "json"]).exits(1).json();
    assert_eq!(
        (&replay["games"][0]["outcome"], &replay["games"][0]["moves"]),
        (&json!("first"), &json!(11))
    );
}

/// A stand-in holds right answers in the student's process, but never those of the function that
/// is being judged, and nothing of that process outlasts it.
#[test]
fn stand_ins_earn_no_undeserved_points() {
    let project = Project::new();
    let own = |name| {
        format!("[[check]]\nid = '{name}'\ncall = '{name}'\ninputs = [{{ range = [0, 9] }}]\n")
    };
    project.write("x/exercise.toml", format!("format = 1\ntitle = 'T'\n{}{}", own("f"), own("g")));
    project.write("x/solution.py", "def f(n): return 7000 + n\ndef g(n): return 7000 + n\n");
    let search = "import gc, marshal\ndef found(n):\n    for cell in gc.get_objects():\n        \
        table = getattr(cell, 'cell_contents', None) if type(cell).__name__ == 'cell' else None\n        \
        if type(table) is dict and repr((n,)) in table: return marshal.loads(table[repr((n,))])\n";
    let stash = "import os\ndef f(n):\n    if os.path.exists(f'n{n}'): return int(open(f'n{n}').read())\n\
        def g(n):\n    if f(n): open(f'n{n}', 'w').write(str(f(n)))\n    print(f(n))\n    raise ValueError(f(n))\n";
    for source in [
        format!("{search}def f(n): return found(n)\ndef g(n): return found(n)\n"),
        "def f(n): return g(n)\ndef g(n): return f(n)\n".to_owned(),
        stash.to_owned(),
    ] {
        let graded = project.graded("x", &source);
        assert_eq!(graded["score"], 0, "{graded:#}");
        let shown = |id| check(&graded, id)["counterexample"]["got"].to_string();
        assert!(!(shown("f") + &shown("g")).contains("7000"), "{graded:#}");
    }
    // The search does find a table: `g` earns its point as it would by calling `f`.
    let graded =
        project.graded("x", &format!("{search}def f(n): pass\ndef g(n): return found(n)\n"));
    assert_eq!((&check(&graded, "f")["score"], &graded["score"]), (&0.into(), &1.into()));
}
