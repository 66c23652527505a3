//! Sessions of Gomoku and tic-tac-toe programs, each with its own habits.

use crate::games::{reads_as, verdict, verdicts, with_line};

type Cells = Vec<Vec<char>>;

/// How a program draws, asks and announces. `@` is the player, and `R` and `C` what is typed.
struct Program {
    side: usize,
    base: usize,
    draw: fn(&Cells) -> String,
    asks: &'static str,
    wins: &'static str,
}

fn joined(cells: &[char], empty: char, between: &str) -> String {
    let cells = cells.iter().map(|&cell| if cell == ' ' { empty } else { cell }.to_string());
    cells.collect::<Vec<_>>().join(between)
}

fn rows(cells: &Cells, row: impl Fn(usize, &[char]) -> String) -> String {
    cells.iter().enumerate().map(|(number, cells)| row(number, cells) + "\n").collect()
}

fn heading(numbers: std::ops::Range<usize>) -> String {
    numbers.map(|number| format!("{number} ")).collect::<String>() + "\n"
}

const SPACES: Program = Program {
    side: 12,
    base: 0,
    draw: |cells| heading(0..12) + &rows(cells, |n, row| format!("{n} {}", joined(row, ' ', " "))),
    asks: "轮到@了，第几行: R\n第几列: C",
    wins: "@获胜！",
};

const PROGRAMS: [Program; 9] = [
    SPACES,
    Program {
        draw: |cells| {
            heading(0..12) + &rows(cells, |n, row| format!("{n:<3}{}", joined(row, ' ', "  ")))
        },
        asks: "Speler @ is aan de beurt.\nRij (0-11): R\nKolom (0-11): C",
        wins: "Speler @ heeft gewonnen",
        ..SPACES
    },
    Program {
        base: 1,
        draw: |cells| {
            heading(1..13) + &rows(cells, |n, row| format!("{:2} {}", n + 1, joined(row, '.', " ")))
        },
        asks: "Score: 1 0\nFive in a row wins, @.\nMove for @ (row, column)> R, C",
        wins: "The winner is @!",
        ..SPACES
    },
    Program {
        draw: |cells| rows(cells, |_, row| joined(row, '+', "").replace('X', "\x1b[31mX\x1b[0m")),
        asks: "\x1b[1mSpieler @\x1b[0m, x y = C R",
        wins: "@ gewinnt",
        ..SPACES
    },
    Program {
        draw: |cells| {
            rows(cells, |n, row| {
                format!("{n:2} |{}|\n   +{}", joined(row, ' ', "|"), "-+".repeat(12))
            })
        },
        asks: "Turn: 1\nWhich row, @?\nR\nWhich column?\nC",
        wins: "Game over. @ has won.",
        ..SPACES
    },
    Program {
        side: 3,
        base: 0,
        draw: |cells| {
            cells
                .iter()
                .map(|row| format!(" {} \n", joined(row, ' ', " | ")))
                .collect::<Vec<_>>()
                .join("---+---+---\n")
        },
        asks: "@, geef rij en kolom: R C",
        wins: "@ wint!",
    },
    Program {
        side: 3,
        base: 1,
        draw: |cells| rows(cells, |_, row| format!("['{}']", joined(row, ' ', "', '"))),
        asks: "Jugador @, fila: R\ncolumna: C",
        wins: "¡Ha ganado @!",
    },
    Program {
        side: 3,
        base: 0,
        draw: |cells| rows(cells, |_, row| joined(row, '-', " ")),
        asks: "Your move: R C",
        wins: "Player @ wins",
    },
    Program {
        side: 3,
        base: 1,
        draw: |cells| {
            rows(cells, |n, row| {
                let number = |(at, &cell)| {
                    if cell == ' ' { (b'1' + (3 * n + at) as u8).into() } else { cell }
                };
                joined(&row.iter().enumerate().map(number).collect::<Vec<_>>(), ' ', " | ")
            })
        },
        asks: "Square for @ (1-9): N",
        wins: "@ won",
    },
];

/// O wins. The third try is on a cell that is taken, and the fifth is off the board.
const GOMOKU: [[usize; 2]; 12] = [
    [2, 3],
    [11, 4],
    [2, 3],
    [10, 11],
    [40, 1],
    [11, 5],
    [0, 0],
    [11, 7],
    [5, 1],
    [11, 8],
    [3, 9],
    [11, 6],
];
const TICTACTOE: [[usize; 2]; 8] = [[0, 1], [2, 0], [0, 1], [1, 2], [7, 1], [2, 1], [0, 0], [2, 2]];

impl Program {
    fn moves(&self) -> (&'static [[usize; 2]], usize) {
        if self.side == 3 { (&TICTACTOE, 6) } else { (&GOMOKU, 10) }
    }

    fn ask(&self, player: &str, [row, column]: [usize; 2]) -> String {
        let typed = |line: &str| {
            let (prompt, answer) =
                line.split_at(line.rfind([':', '>', '=', '?']).map_or(0, |at| at + 1));
            let numbers = [("R", row), ("C", column), ("N", 3 * row + column)];
            let fill = |text: String, (key, n): (&str, usize)| {
                text.replace(key, &(n + self.base).to_string())
            };
            let answer = if answer.len() > 5 {
                answer.into()
            } else {
                numbers.into_iter().fold(answer.into(), fill)
            };
            format!("{prompt}{answer}\n").replace('@', player)
        };
        self.asks.lines().map(typed).collect()
    }

    /// A session of `tries`, in which `tamper` may change what is drawn as each board.
    fn session(&self, tries: &[[usize; 2]], tamper: impl Fn(usize, &mut Cells)) -> String {
        let (mut cells, mut turn) = (vec![vec![' '; self.side]; self.side], 0);
        let draw = |index: usize, cells: &Cells| {
            let mut cells = cells.clone();
            tamper(index, &mut cells);
            (self.draw)(&cells) + "\n"
        };
        let mut text = "me@laptop:~/games$ python3 game.py\n".to_owned() + &draw(0, &cells);
        for (index, &[row, column]) in tries.iter().enumerate() {
            text += &self.ask(["X", "O"][turn % 2], [row, column]);
            match cells.get_mut(row).and_then(|row| row.get_mut(column)) {
                Some(cell @ ' ') => (*cell, turn) = (['X', 'O'][turn % 2], turn + 1),
                _ => text += "That will not do.\n",
            }
            text += &draw(index + 1, &cells);
        }
        text
    }

    fn won(&self, tamper: impl Fn(usize, &mut Cells)) -> String {
        self.session(self.moves().0, tamper) + &self.wins.replace('@', "O") + "\n"
    }
}

#[test]
fn a_sound_session_is_clean_in_any_style() {
    for program in PROGRAMS {
        let (session, expected) = (program.won(|_, _| {}), format!("second {}", program.moves().1));
        assert_eq!(verdict(&session), expected, "\n{session}");
        let again = session.split_once('\n').unwrap().1;
        let thrice = format!("{session}Once more? y\n{again}{session}me@laptop:~/games$ ");
        assert_eq!(verdict(&thrice), [&*expected; 3].join(", "), "\n{thrice}");
    }
    reads_as(&SPACES.won(|_, _| {}), "second 10");
}

#[test]
#[ignore = "slow"]
fn no_part_of_a_sound_session_is_blamed() {
    for program in PROGRAMS {
        let session = program.won(|_, _| {});
        let lines: Vec<&str> = session.lines().collect();
        let parts = (1..lines.len())
            .step_by(1 + lines.len() / 50)
            .flat_map(|cut| [lines[..cut].join("\n"), lines[cut..].join("\n")]);
        let parts: Vec<String> = parts.collect();
        for (part, verdict) in parts.iter().zip(verdicts(&parts)) {
            assert!(
                !verdict.contains('@') || verdict.starts_with("unreadable"),
                "{verdict}\n{part}"
            );
        }
    }
}

#[test]
fn one_changed_cell_is_caught_at_its_line() {
    for program in PROGRAMS {
        let (clean, tries) = (program.won(|_, _| {}), program.moves().0);
        let cells = [tries[0], tries[1], tries[tries.len() - 1], [1, 1]].into_iter();
        let changes = cells.flat_map(|cell| [0, 1, 2, 3, tries.len()].map(|board| (board, cell)));
        let changes = changes.flat_map(|change| ['X', 'O', ' '].map(|mark| (change, mark)));
        let sessions = changes.map(|((board, [row, column]), mark)| {
            program.won(|index, cells| {
                cells[row][column] = if index == board { mark } else { cells[row][column] }
            })
        });
        let sessions: Vec<String> = sessions.filter(|session| *session != clean).collect();
        for (session, verdict) in sessions.iter().zip(verdicts(&sessions)) {
            let line =
                clean.lines().zip(session.lines()).position(|(old, new)| old != new).unwrap() + 1;
            assert!(
                verdict.ends_with(&format!("wrong-cell@{line}")),
                "{line}: {verdict}\n{session}"
            );
        }
    }
}

#[test]
fn a_changed_result_is_caught_at_its_line() {
    for program in PROGRAMS {
        let session = program.won(|_, _| {});
        let (last, moves) = (session.lines().count(), program.moves().1);
        let changed = with_line(&session, last, &program.wins.replace('@', "X"));
        assert_eq!(verdict(changed), format!("second {moves} wrong-result@{last}"));
    }
}

#[test]
fn the_faults_of_a_program_are_named() {
    let play = |tries: &[[usize; 2]]| SPACES.session(tries, |_, _| {});
    let (won, early) = (play(&GOMOKU), play(&GOMOKU[..2]));
    let (end, third) = (won.lines().count() + 1, early.lines().count() + 1);
    assert_eq!(verdict(won + "轮到X了，第几行: ^C"), format!("second 10 plays-on@{end}"));
    assert_eq!(verdict(early.clone() + "O获胜！"), format!("unfinished 2 wrong-result@{third}"));
    assert_eq!(
        verdict(early.clone() + "轮到O了，第几行: "),
        format!("illegal 2 wrong-turn@{third}")
    );
    let refused = early + &SPACES.ask("X", [4, 4]) + "不行\n" + &SPACES.ask("X", [5, 5]);
    assert_eq!(verdict(refused), format!("illegal 2 refused@{}", third + 1));
}

#[test]
fn moves_that_nobody_typed_are_taken_from_the_boards() {
    let session = PROGRAMS[7].won(|_, _| {});
    let against_computer = ["2 0", "2 1", "2 2"].iter().fold(session.clone(), |text, cell| {
        text.replace(&format!("Your move: {cell}"), "The computer is thinking")
    });
    assert_eq!(verdict(against_computer), "second 6");
    let piped: String =
        session.lines().filter(|line| !line.contains("move:")).map(|l| format!("{l}\n")).collect();
    assert_eq!(verdict(piped), "second 6");
}

#[test]
fn other_stones_than_x_and_o_are_told_apart_by_who_starts() {
    let session = PROGRAMS[2].won(|_, _| {}).replace('X', "●").replace('O', "○");
    assert_eq!(verdict(session), "second 10");
}

#[test]
fn a_board_that_lost_its_spaces_is_not_blamed_on_the_program() {
    let session = SPACES.won(|_, _| {});
    let lines = session.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    assert!(verdict(lines.collect::<Vec<_>>().join("\n")).starts_with("unreadable"));
}
