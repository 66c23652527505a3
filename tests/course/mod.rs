//! A course through a term: late work, overrides, identities, the store and the outputs.

mod diff;
mod doubts;
mod late;
mod outputs;
mod overrides;
mod people;
mod specs;
mod store;

use crate::support::{Project, Run};
use serde_json::Value;

/// Programs that earn 10, 4 and 0 of the 10 points.
const RIGHT: &str = "def double(n):\n    return 2 * n\n";
const PARTLY: &str = "def double(n):\n    return n * n\n";
const WRONG: &str = "def double(n):\n    return -1\n";

const EXERCISE: &str = r#"format = 1
title = "Double"
file = "double.py"
check = [
    { id = "two", call = "double", examples = [[2]], points = 4 },
    { id = "more", call = "double", examples = [[3], [5]], points = 6 },
]
"#;

const TOP: &str = r#"format = 1
title = "Course"
timezone = "Europe/Amsterdam"
roster = "roster.csv"
"#;

/// Its deadline is two days before the clocks go back.
const WEEK: &str = r#"
[[assignment]]
id = "w1"
exercises = "double"
download = "w1"
deadline = 2026-10-23 17:00:00
"#;

const LATE: &str = "late = { grace = '15 minutes', per_day = '10%', cutoff = '3 days' }\n";

/// A course of `student-1` and on, with `keys` at its top and one assignment that has `more`.
fn course(students: usize, keys: &str, more: &str) -> Project {
    let project = Project::new();
    let rows: String = (1..=students).map(|n| format!("student-{n},s00{n}\n")).collect();
    project.write("roster.csv", format!("name,id\n{rows}"));
    project.write("double/exercise.toml", EXERCISE).write("double/solution.py", RIGHT);
    project.write("course.toml", format!("{TOP}{keys}{WEEK}{more}"));
    project
}

impl Project {
    fn hand_in(&self, folder: &str, source: &str) -> &Self {
        self.write(&format!("{folder}/double.py"), source)
    }

    /// As Brightspace has it. `time` is such as `Oct 23, 2026 500 PM`.
    fn hand_in_at(&self, student: usize, time: &str, source: &str) -> &Self {
        self.hand_in(&format!("w1/70{student}-9 - student-{student} - {time}"), source)
    }

    /// Starts the overrides afresh, with no record of earlier rows.
    fn decide(&self, rows: &str) -> &Self {
        let _ = std::fs::remove_file(self.path("overrides.lock"));
        self.save_overrides(rows)
    }

    fn save_overrides(&self, rows: &str) -> &Self {
        self.write(
            "overrides.csv",
            format!("student,assignment,what,value,comment,version\n{rows}"),
        )
    }

    fn edit(&self, name: &str, old: &str, new: &str) -> &Self {
        assert!(self.read(name).contains(old), "{name} has no `{old}`");
        self.write(name, self.read(name).replace(old, new))
    }

    fn term(&self) -> Run {
        self.run(&["course"])
    }

    fn grades(&self) -> Value {
        serde_json::from_str(&self.read("results/grades.json")).unwrap()
    }

    /// Each student's value at a JSON pointer, with spaces between.
    fn column(&self, pointer: &str) -> String {
        let cell = |student: &Value| match student.pointer(pointer) {
            Some(Value::String(text)) => text.clone(),
            None | Some(Value::Null) => "-".to_owned(),
            Some(other) => other.to_string(),
        };
        self.grades()["students"].as_array().unwrap().iter().map(cell).collect::<Vec<_>>().join(" ")
    }

    fn scores(&self) -> String {
        self.column("/assignments/0/score")
    }
}

impl Run {
    #[track_caller]
    fn says(self, text: &str) -> Self {
        assert!(
            self.stderr.contains(text) || self.stdout.contains(text),
            "no `{text}` in\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }
}

#[test]
#[ignore = "slow"]
fn the_guide_goes_from_the_first_week_to_the_final_grades() {
    assert!(Project::new().follow("docs/course.md") >= 20);
}

#[test]
fn a_new_course_passes_and_its_exercise_checks_out() {
    let project = Project::new();
    project.run(&["new", "my course", "--kind", "course"]).exits(0);
    assert!(!project.run(&["course", "my course"]).exits(0).stderr.contains("warning: week"));
    project.run(&["check", "my course/exercises"]).exits(0);
}
