//! The verdicts on the programs in conversations.toml, from the exercise and from its handout.

use crate::console::{changed, dialogue_exercise, grade};
use crate::support::Project;

#[test]
#[ignore = "slow"]
fn each_program_gets_the_verdict_of_its_name() {
    let table: toml::Table = include_str!("conversations.toml").parse().unwrap();
    let mut mistakes = Vec::new();
    for (exercise, parts) in &table {
        let (project, model) = (Project::new(), parts["model"].as_str().unwrap());
        project.write("class/right-model.py", model);
        for (name, part) in parts.as_table().unwrap() {
            let text = |at: usize| part[at].as_str().unwrap();
            let text =
                part.as_str().map_or_else(|| changed(model, text(0), text(1)), str::to_owned);
            match name.as_str() {
                "keys" => {
                    let spec = format!("format = 1\ntitle = 'T'\n[[check]]\nid = 'a'\n{text}");
                    project.write("own/exercise.toml", spec)
                }
                "model" => project.write("own/solution.py", text),
                "judge" => project.write("own/judge.py", text),
                _ => project.write(&format!("class/{name}.py"), text),
            };
        }
        project.run(&["export", "own", "--out", "copy"]).exits(0);
        for folder in ["own", "copy"] {
            for result in grade(&project, folder, &[]) {
                let name = result["name"].as_str().unwrap();
                let verdict = match (result["status"].as_str(), result["problem"]["id"].as_str()) {
                    (Some("pass"), _) => "right",
                    (Some("fail"), None) => "wrong",
                    (_, Some("other-wording")) => "doubt",
                    _ => "none",
                };
                if !name.starts_with(verdict) {
                    mistakes.push(format!("{exercise} ({folder}): {result}"));
                }
            }
        }
    }
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
}

const PARITY: &str = "print('odd' if int(input('n: ')) % 2 else 'even')";

fn parity(keys: &str) -> Project {
    let project = Project::new();
    let spec = "format = 1\ntitle = 'T'\n[[check]]\nid = 'a'\ndialogue = [{ range = [1, 2] }]";
    project.write("own/exercise.toml", format!("{spec}\n{keys}")).write("own/solution.py", PARITY);
    for (name, label) in [("a", "It is"), ("b", "it  is"), ("c", "never:")] {
        let program = changed(PARITY, "print(", &format!("print('{label}', "));
        project.write(&format!("class/{name}.py"), program);
    }
    project
}

#[test]
fn one_decision_settles_each_wording() {
    let run = parity("").run(&["grade", "own", "class"]);
    let told = run.stdout + &run.stderr;
    assert!(told.contains("\"It is …\",  # a, b") && told.contains("\"never: …\",  # c"), "{told}");
    let own = parity("").run(&["grade", "own", "class/c.py"]).stdout;
    assert!(own.contains("sure to pass") && own.contains("│ odd"), "{own}");
    for (keys, expected) in [
        ("right_wording = ['It is ...']", "pass pass ungraded"),
        ("right_wording = ['It is …']\nwrong_wording = ['never: …']", "pass pass fail"),
        ("wording = 'free'", "pass pass pass"),
        ("wording = 'fixed'", "fail fail fail"),
        ("compare = 'exact'", "fail fail fail"),
    ] {
        let results = grade(&parity(keys), "own", &[]);
        let all: Vec<&str> = results.iter().map(|own| own["status"].as_str().unwrap()).collect();
        assert_eq!(all.join(" "), expected, "{keys}");
    }
}

#[test]
fn feedback_says_what_the_program_should_do_and_shows_spaces() {
    let project = Project::new();
    let model = "while not (n := input('n: ')).isdigit(): pass\nprint(' ' * int(n) + '#')";
    let check = |id, case| format!("[[check]]\nid = '{id}'\ndialogues = [['{case}']]\n");
    let spec = format!("format = 1\ntitle = 'T'\n{}{}", check("a", "cat"), check("b", "2"));
    project.write("own/exercise.toml", spec).write("own/solution.py", model);
    project.write("a.py", "if input('n: ').isdigit(): print(' #')");
    project.write("b.py", changed(model, "int(n)", "1"));
    let report = ["a.py", "b.py"].map(|file| project.run(&["grade", "own", file]).exits(1).stdout);
    let report = report.concat();
    for text in ["Expected: the program should ask again here", "Expected: ··#", "Got:      ·#"]
    {
        assert!(report.contains(text), "{report}");
    }
}

#[test]
fn cases_that_a_constant_program_passes_are_the_exercises_fault() {
    let project = parity("");
    project.write("own/solution.py", PARITY.replace("% 2", "% 1"));
    for command in [&["grade", "own", "class"][..], &["check", "own"]] {
        let run = project.run(command);
        assert!((run.stdout + &run.stderr).contains("every case has the same answer"));
    }
}

#[test]
fn an_out_file_may_have_arguments_and_another_prompt() {
    let project = Project::new();
    project.write("own/exercise.toml", "format = 1\ntitle = 'T'\n[[check]]\nid = 'a'\nio = 'io'");
    for (name, number, word) in [("a", 4, "two words"), ("b", 7, "x")] {
        let out = format!("Type 1 number > {} is twice {word}\n", 2 * number);
        project.write(&format!("own/io/{name}.in"), number.to_string());
        project.write(&format!("own/io/{name}.args"), format!("'{word}'\n"));
        project.write(&format!("own/io/{name}.out"), out);
    }
    let right = "import sys\nprint(2 * int(input('Number 1 of 1:')), 'is twice', sys.argv[1])";
    project.write("class/a.py", right).write("class/b.py", changed(right, "2 *", "3 *"));
    let results = grade(&project, "own", &[]);
    assert_eq!([&results[0]["status"], &results[1]["status"]], ["pass", "fail"]);
    assert_eq!(results[1]["checks"][0]["counterexample"]["args"][0], "x");
}

#[test]
fn a_run_that_shows_nothing_is_told_by_its_arguments() {
    let cases = "dialogues = [{ args = [] }, { args = ['a'] }, { args = ['b'] }]";
    let model = "import sys\nif len(sys.argv) < 2: sys.exit('Give a word')\nprint(2 * sys.argv[1])";
    let project = dialogue_exercise(cases, model);
    project.write("a.py", changed(model, "< 2", "< 1"));
    let shown = project.run(&["grade", "x", "a.py"]).exits(1).stdout;
    assert!(shown.contains("The program is started with no arguments.\n\n  Expected:"), "{shown}");
}
