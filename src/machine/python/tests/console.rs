use super::*;
use crate::judge::program::Stop;
use crate::judge::program::console::{OUTPUT_LIMIT, Play, State, Turn};

fn turn(output: &str, state: State) -> Turn {
    Turn { output: output.into(), state }
}

#[test]
fn every_way_to_read_is_seen_to_wait() {
    let mut worker = worker();
    for read in [
        "input()",
        "sys.stdin.readline()",
        "next(iter(sys.stdin))",
        "sys.stdin.buffer.readline().decode()",
        "open(0).readline()",
        "os.read(0, 99).decode()",
        "getpass.getpass('')",
        "next(lines)",
    ] {
        let source = format!(
            "import fileinput, getpass, io, os, sys\nlines = fileinput.input()\n\
             sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')\n\
             if __name__ == '__main__':\n  for _ in 1, 2:\n    print('🤗', end='? ')\n    \
             print('noise', file=sys.stderr)\n    print({read}.strip())\n"
        );
        let mut game = worker.console(Play::new(&program(&source), 0, AMPLE)).unwrap();
        assert_eq!(game.start().unwrap(), turn("🤗? ", State::Waiting), "{read}");
        assert_eq!(game.answer("één").unwrap(), turn("één\n🤗? ", State::Waiting), "{read}");
        assert_eq!(game.answer("").unwrap(), turn("\n", State::Ended(0)), "{read}");
    }
}

#[test]
fn each_ending_has_its_state() {
    let mut worker = worker();
    for (ending, state) in [
        ("quit(3)", State::Ended(3)),
        ("os._exit(1)", State::Ended(1)),
        ("while True:\n    x = 1\n    y = 2", State::Stopped(Stop::Timeout(at(3)))),
        ("bytes(10**10)", State::Stopped(Stop::OutOfMemory(at(3)))),
    ] {
        let source = format!("import os\nprint('bye')\n{ending}");
        let started =
            worker.console(Play::new(&program(&source), 0, LIMIT)).unwrap().start().unwrap();
        assert_eq!(started, turn("bye\n", state));
    }
    let mut state =
        |source| worker.console(Play::new(&program(source), 0, LIMIT)).unwrap().start().unwrap();
    let flood = state("x = 1\nwhile x:\n    print('x' * 99)\n    print()");
    assert_eq!(
        (flood.state, flood.output.len()),
        (State::Stopped(Stop::Flooded(at(2))), OUTPUT_LIMIT)
    );
    assert_eq!(state("sum(range(10**14))").state, State::Stopped(Stop::Timeout(None)));
    for (source, kind) in [("\nint('x')", "ValueError"), ("\nif x", "SyntaxError")] {
        let State::Stopped(Stop::Raised(raised)) = state(source).state else { panic!("{source}") };
        assert_eq!((raised.kind(), &raised.place), (kind, &at(2)));
    }
}

#[test]
fn a_program_that_asks_after_the_end_of_input_is_waiting() {
    let source = "while True:\n    try: input('> ')\n    except: print('no')";
    let mut worker = worker();
    let mut game = worker.console(Play::new(&program(source), 0, AMPLE)).unwrap();
    game.start().unwrap();
    assert_eq!(game.finish().unwrap(), turn("no\n> ", State::Waiting));
}

#[test]
fn a_game_may_run_in_a_thread() {
    let source = "import threading\nthreading.Thread(target=lambda: print(input())).start()";
    let mut worker = worker();
    let mut game = worker.console(Play::new(&program(source), 0, AMPLE)).unwrap();
    assert_eq!(game.start().unwrap().state, State::Waiting);
    assert_eq!(game.answer("a").unwrap(), turn("a\n", State::Ended(0)));
}

#[test]
fn later_games_of_a_program_go_as_its_first() {
    let mut worker = worker();
    for items in ["[25, 10, 5, 1]", "{25, 10, 5, 1}", "(5, 1)"] {
        let source = program(&format!("def f():\n  for n in {items}: print(n, end=' ')\nf()"));
        for _ in 0..3 {
            let output =
                worker.console(Play::new(&source, 0, AMPLE)).unwrap().start().unwrap().output;
            assert_eq!(output, items[1..items.len() - 1].replace(',', "") + " ");
        }
    }
}
