//! Sessions of Mastermind programs, each with its own habits.

use crate::games::{reads_as, verdict, verdicts, with_line};

type Code = [i64; 4];

/// What a program prints. `#` is the round, `%` what is typed, and `@` a list of numbers.
struct Program {
    opening: &'static str,
    asks: &'static str,
    hints: &'static str,
    /// How it writes a list: before, between and after the numbers.
    list: [&'static str; 3],
    results: [&'static str; 2],
    reveals: &'static str,
}

const PLAIN: Program = Program {
    opening: "Rounds to play (2-12, even): 7\nRounds to play (2-12, even): many\nPick 2 to 12\n\
              Rounds to play (2-12, even): 4\nAllow repeats? (1/0) 1",
    asks: "Your four digits: %",
    hints: "@",
    list: ["[", ", ", "]"],
    results: ["You won this time 🎉", "You lost against the computer"],
    reveals: "@",
};

const PROGRAMS: [Program; 7] = [
    PLAIN,
    Program {
        opening: "Welkom! Bijvoorbeeld: 1 2 3 4\nAantal rondes: 4\nDubbele cijfers toegestaan? ja",
        asks: "Ronde: #\nPoging # van 4 (cijfers 0-9): %",
        hints: "Hint: @\nNog niet gewonnen, probeer opnieuw",
        list: ["", " ", ""],
        results: ["Je hebt gewonnen!", "Helaas, verloren."],
        reveals: "De geheime code was @",
    },
    Program {
        opening: "라운드 수를 입력하세요:\n4\n중복 허용 (1/0):\n1",
        asks: "숫자 네 개:\n%",
        hints: "힌트 @",
        list: ["(", ", ", ")"],
        results: ["승리!", "패배"],
        reveals: "정답: @",
    },
    Program {
        opening: "请输入回合数：4\n允许重复吗？1\nDEBUG [0, 1, 1, 0]",
        asks: "\x1b[36m第#次>\x1b[0m 9\x08 \x08%",
        hints: "\x1b[33m@\x1b[0m (# of 4 used)",
        results: ["你赢了", "你输了"],
        ..PLAIN
    },
    Program {
        opening: "Crack the code to win.\nHow many rounds? 4\nDuplicates (1/0)? 1",
        asks: "Rounds left: 4\nGuess # %",
        hints: "You tried %\n% -> @",
        results: ["Well done, you win. Play again? n", "Out of rounds. You lose!"],
        reveals: "Secret code: @",
        ..PLAIN
    },
    Program {
        opening: "$ java Game\nRunden (gerade): 4\nDoppelte Ziffern: 1",
        asks: "> %",
        list: ["", " ", ""],
        results: ["Du hast gewonnen", "Du hast verloren"],
        reveals: "Der Code war: @.",
        ..PLAIN
    },
    // No word of this one is known.
    Program {
        opening: "Montako kierrosta? 4\nSaako toistaa? 1",
        asks: "Arvaus: %",
        results: ["Voitit pelin", "Hävisit pelin"],
        ..PLAIN
    },
];

/// Secrets and guesses that look like hints are the hardest.
const GAMES: [(Code, &[Code]); 7] = [
    ([3, 7, 0, 9], &[[5, 5, 5, 5], [2, 7, 2, 7], [3, 7, 0, 9]]),
    ([3, 7, 0, 9], &[[5, 5, 5, 5], [0, 0, 0, 0], [1, 1, 1, 1], [3, 7, 0, 8]]),
    ([3, 7, 0, 9], &[[5, 5, 5, 5], [1, 2, 3, 4], [12, -1, 3, 4], [3, 7, 0, 9]]),
    ([3, 7, 0, 9], &[[3, 7, 0, 9]]),
    ([0, 1, 1, 0], &[[1, 1, 1, 1], [0, 0, 0, 0], [0, 1, 1, 0]]),
    ([0, 1, 1, 0], &[[1, 1, 1, 1], [0, 0, 0, 0], [1, 0, 0, 1], [2, 2, 2, 2]]),
    ([0, 0, 0, 0], &[[1, 1, 0, 0], [0, 1, 1, 1], [0, 0, 0, 0]]),
];

fn hint(secret: Code, guess: Code) -> Code {
    std::array::from_fn(|place| guess[place].cmp(&secret[place]) as i64)
}

impl Program {
    fn listed(&self, numbers: Code) -> String {
        let [before, between, after] = self.list;
        format!("{before}{}{after}", numbers.map(|number| number.to_string()).join(between))
    }

    /// A session in which `tamper` may change the hint of each round.
    fn session(
        &self,
        (secret, guesses): (Code, &[Code]),
        tamper: impl Fn(usize, &mut Code),
    ) -> String {
        let mut lines = vec![self.opening.to_owned()];
        for (&guess, round) in guesses.iter().zip(1..) {
            let mut hint = hint(secret, guess);
            tamper(round, &mut hint);
            let typed = guess.map(|number| number.to_string()).join(" ");
            let fill = |text: &str| text.replace('#', &round.to_string()).replace('%', &typed);
            lines.push(fill(self.asks));
            lines.extend(
                (guess != secret).then(|| fill(self.hints).replace('@', &self.listed(hint))),
            );
        }
        lines.push(self.results[usize::from(guesses.last() != Some(&secret))].into());
        lines.push(self.reveals.replace('@', &self.listed(secret)));
        lines.join("\n") + "\n"
    }
}

fn expected((secret, guesses): (Code, &[Code])) -> String {
    format!(
        "{} {}",
        if guesses.last() == Some(&secret) { "first" } else { "second" },
        guesses.len()
    )
}

#[test]
fn a_sound_session_is_clean_in_any_style() {
    for program in PROGRAMS {
        let sessions = GAMES.map(|game| program.session(game, |_, _| {}));
        for ((session, verdict), game) in sessions.iter().zip(verdicts(&sessions)).zip(GAMES) {
            assert_eq!(verdict, expected(game), "\n{session}");
        }
        for between in ["\x1b[H\x1b[2J", "(venv) PS C:\\games> python app.py\n"] {
            let all = sessions.join(between);
            assert_eq!(verdict(&all), GAMES.map(expected).join(", "), "\n{all}");
        }
    }
    reads_as(&PLAIN.session(GAMES[0], |_, _| {}), "first 3");
}

#[test]
#[ignore = "slow"]
fn no_part_of_a_sound_session_is_blamed() {
    for program in PROGRAMS {
        let session = GAMES.map(|game| program.session(game, |_, _| {})).concat();
        let lines: Vec<&str> = session.lines().collect();
        let parts =
            (1..lines.len()).flat_map(|cut| [lines[..cut].join("\n"), lines[cut..].join("\n")]);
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
#[ignore = "slow"]
fn one_changed_hint_is_caught_at_its_line() {
    for (program, game) in PROGRAMS.iter().flat_map(|program| GAMES.map(|game| (program, game))) {
        let clean = program.session(game, |_, _| {});
        let changes =
            (1..=4).flat_map(|round| (0..12).map(move |n| (round, n / 3, n as i64 % 3 - 1)));
        let sessions = changes.map(|(round, place, value)| {
            program.session(game, |now, hint| {
                hint[place] = if now == round { value } else { hint[place] }
            })
        });
        let sessions: Vec<String> =
            sessions.filter(|session| *session != clean).chain([clean.clone()]).collect();
        for (session, verdict) in sessions.iter().zip(verdicts(&sessions)) {
            let line = clean.lines().zip(session.lines()).position(|(old, new)| old != new);
            let ending = line.map_or(expected(game), |line| format!("wrong-hint@{}", line + 1));
            assert!(verdict.ends_with(&ending), "{ending}: {verdict}\n{session}");
        }
    }
}

#[test]
fn a_changed_result_or_secret_is_caught_at_its_line() {
    for (program, game) in PROGRAMS[..6].iter().flat_map(|p| GAMES.map(|game| (p, game))) {
        let clean = program.session(game, |_, _| {});
        let (last, won) = (clean.lines().count(), expected(game).starts_with("first"));
        let result = with_line(&clean, last - 1, program.results[usize::from(won)]);
        let secret =
            with_line(&clean, last, &program.reveals.replace('@', &program.listed([8, 4, 6, 2])));
        let found = verdicts(&[&result, &secret]);
        assert!(found[0].ends_with(&format!("wrong-result@{}", last - 1)), "{found:?}\n{result}");
        assert!(found[1].ends_with(&format!("wrong-secret@{last}")), "{found:?}\n{secret}");
    }
}

#[test]
fn with_no_secret_the_first_hint_that_none_explains_is_blamed() {
    let session =
        "Try: 5 5 5 5\n[1, 1, -1, 0]\nTry: 2 2 7 5\n[-1, 0, 0, 0]\nTry: 4 2 7 5\n[-1, 0, 0, 0]\n";
    assert_eq!(verdict(session), "illegal 2 impossible-hint@6");
}

#[test]
fn the_faults_of_a_program_are_named() {
    let opening = |rounds| format!("Rounds: {rounds}\nDuplicates? 0\n");
    let turn = "Try: 1 2 3 4\n[-1, -1, -1, -1]\n";
    assert_eq!(verdict(opening(3) + turn), "illegal 0 bad-rounds@1");
    assert_eq!(verdict(opening(2) + turn + turn + turn), "illegal 2 game-over@7");
    assert_eq!(verdict(opening(4) + turn + "You lose\n"), "unfinished 1 wrong-result@5");
    assert_eq!(verdict(opening(4) + turn + "Try: 2 3 4 5\n" + turn), "illegal 1 missing-hint@5");
    assert_eq!(
        verdict(opening(4) + "Try: 9 9 8 8\nYou win\n[9, 9, 8, 8]"),
        "unfinished 1 wrong-result@4"
    );
}

#[test]
fn refused_guesses_crashes_and_ctrl_c_are_no_faults() {
    let opening = "Rounds: 2\nDuplicates? 0\nTry: 1 2 3 4 5\n[-1, -1, -1, -1]\n";
    let crash = "Traceback (most recent call last):\n  File \"a.py\", line 9\n    x = [1, 0, 0, 1]\nValueError\n";
    let refused = "Try: 1 2\nFour, please\nTry: 10 2 3 4\nDigits, please\nTry: 5 6 7 8\nYou win\n";
    assert_eq!(verdict(format!("{opening}{refused}")), "first 2");
    assert_eq!(verdict(format!("{opening}Try: a\n{crash}")), "unfinished 1");
    assert_eq!(verdict(format!("{opening}Try: 5 6 7 8^C{crash}")), "unfinished 1");
}

#[test]
fn hints_in_words_are_unreadable_and_not_wrong() {
    let session = "Rounds: 2\nDuplicates? 0\nTry: 1 2 3 4\nlow low ok high\nTry: 2 3 3 1\nok ok ok low\nYou lose\n";
    assert_eq!(verdict(session), "unreadable 0 unreadable@3");
}
