//! Function and class checks in other languages than Python, from one spec.

mod c;
mod java;
mod javascript;
mod traces;

use serde_json::Value;

use crate::support::Project;

/// The results of a class, by student.
struct Class(Value);

/// An exercise whose students hand in `file`. `checks` is the rest of its spec.
fn exercise(file: &str, checks: &str, model: (&str, &str)) -> Project {
    let project = Project::new();
    let spec = format!("format = 1\ntitle = 'T'\nfile = '{file}'\n{checks}");
    project.write("task/exercise.toml", spec).write(&format!("task/{}", model.0), model.1);
    project
}

fn check(name: &str, keys: &str) -> String {
    format!("[[check]]\nid = '{name}'\ncall = '{name}'\n{keys}\n")
}

fn grade(project: &Project, exercise: &str, files: &[(&str, &str)]) -> Class {
    files.iter().for_each(|(name, source)| _ = project.write(&format!("class/{name}"), source));
    let run = project.run(&["grade", exercise, "class", "--format=json", "--lang=en", "--jobs=1"]);
    assert!(!run.stdout.is_empty(), "{run:?}");
    Class(run.json())
}

impl Class {
    #[track_caller]
    fn student(&self, name: &str) -> &Value {
        let mut all = self.0["submissions"].as_array().unwrap().iter();
        all.find(|one| one["name"] == name).unwrap_or_else(|| panic!("no {name}: {:#}", self.0))
    }

    #[track_caller]
    fn has(&self, name: &str, status: &str) -> &Value {
        let student = self.student(name);
        assert_eq!(student["status"], status, "{student:#}");
        student
    }

    #[track_caller]
    fn check(&self, name: &str, id: &str) -> &Value {
        let mut all = self.student(name)["checks"].as_array().unwrap().iter();
        all.find(|check| check["id"] == id).unwrap()
    }

    /// Asserts what a check's verdict says: its diagnosis, its failing cases and the student's line.
    #[track_caller]
    fn fails(&self, name: &str, id: &str, diagnosis: &str, failed: u64, line: Option<u64>) {
        let check = self.check(name, id);
        let own = check["counterexample"]["location"]["line"].as_u64();
        let found = (check["diagnosis"].as_str().unwrap_or(""), check["failed"].as_u64(), own);
        assert_eq!(found, (diagnosis, Some(failed), line), "{:#}", self.student(name));
    }

    #[track_caller]
    fn call(&self, name: &str, id: &str) -> &str {
        self.check(name, id)["counterexample"]["call"].as_str().unwrap()
    }
}

/// What `script` prints in the project's folder.
fn shell(project: &Project, script: &str) -> String {
    let mut shell = std::process::Command::new("sh");
    let command = shell.args(["-c", script]).current_dir(project.path(""));
    crate::support::Run::of(command, "").exits(0).stdout
}

/// A task with every kind of value, and with every key that bears on a verdict.
fn everything(file: &str) -> Project {
    let numbers = "{ list = { range = [0, 3] }, length = [1, 3] }";
    let checks = [
        check("count_above", &format!("inputs = [{numbers}, {{ range = [0, 3] }}]")),
        check("extremes", &format!("inputs = [{numbers}]")),
        check("mean", &format!("inputs = [{numbers}]\nwhere = 'sum(values) > 0'")),
        check("distinct", &format!("inputs = [{numbers}]")),
        check("tally", &format!("inputs = [{numbers}]")),
        check("double_all", &format!("inputs = [{numbers}]")),
        check("shout", "inputs = [{ string = 'aé %', length = [0, 2] }]\nprints = true"),
        check("root", "inputs = [{ range = [-2, 2] }]\ncompare = 'raises'"),
        check("a_place", &format!("inputs = [{numbers}]\naccept = 'is_largest'")),
        "[[check]]\nid = 'class'\nclass = 'Account'\ninputs = [{ range = [0, 2] }]\nsteps = 2\n\
         methods = { pay_in = [{ range = [1, 2] }] }\nattributes = ['balance']\n"
            .to_owned(),
    ];
    let model = "def count_above(values, limit): return sum(v > limit for v in values)
def extremes(values): return min(values), max(values)
def mean(values): return sum(values) / len(values)
def distinct(values): return set(values)
def tally(values): return {v: values.count(v) for v in values}
def double_all(values): values[:] = [2 * v for v in values]
def shout(text): print(text + '!')
def root(n):
    if n < 0: raise ValueError
    return int(n ** 0.5)
def a_place(values): return values.index(max(values))
class Account:
    def __init__(self, balance): self.balance = balance
    def pay_in(self, amount): self.balance += amount
";
    let project = exercise(file, &checks.concat(), ("solution.py", model));
    project.write("task/judge.py", "def is_largest(values, at): return values[at] == max(values)");
    project
}

/// Functions that give back their argument, for programs that stop on one of their cases.
fn identities(file: &str, names: &[&str]) -> Project {
    let checks = names.iter().map(|name| check(name, "inputs = [{ range = [0, 9] }]"));
    let model = String::from_iter(names.iter().map(|name| format!("def {name}(n): return n\n")));
    let spec = format!("limits.seconds = 0.3\n{}", String::from_iter(checks));
    exercise(file, &spec, ("solution.py", &model))
}

#[test]
fn a_language_with_no_function_checks_is_refused() {
    let model = ("solution.py", "def f(): return 1");
    let project = exercise("a.rs", &check("f", "examples = ['f()']"), model);
    let run = project.write("a.rs", "fn f() {}").run(&["grade", "task", "a.rs"]).exits(2);
    assert!(run.stderr.contains("functions cannot be graded in .rs files"), "{run:?}");
}

/// Asserts that the hint for `largest` with `>` turned round is on line 3, and puts that right.
fn is_repaired(file: &str, right: &str) {
    let model = ("solution.py", "def largest(values): return max(values)");
    let keys = "inputs = [{ list = { range = [0, 3] }, length = [1, 3] }]";
    let project = exercise(file, &check("largest", keys), model);
    project.write(file, right.replace("] > best", "] < best"));
    let results = project.run(&["grade", "task", file, "--hints", "--format=json"]).exits(1).json();
    let check = &results["submissions"][0]["checks"][0];
    assert_eq!(
        (&check["hint"]["line"], &check["repaired"]),
        (&3.into(), &right.into()),
        "{check:#}"
    );
}
