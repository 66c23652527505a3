use super::{check, exercise, grade, identities, shell};
use crate::support::{Project, source};

const NUMBERS: &str = "{ list = { range = [0, 3] }, length = [1, 3] }";

fn everything() -> Project {
    let (numbers, text) =
        (format!("inputs = [{NUMBERS}]"), "inputs = [{ string = 'a %', length = [0, 2] }]");
    let checks = [
        check("count_above", &format!("inputs = [{NUMBERS}, {{ range = [0, 3] }}]")),
        ["extremes", "mean", "evens", "turn", "find"].map(|name| check(name, &numbers)).concat(),
        check("doubled", text),
        check("shout", &format!("{text}\nprints = true")),
        check("is_vowel", "inputs = [{ choice = ['a', 'b'] }]"),
        check("moved", "examples = [\"moved({'x': 1, 'y': 0.5})\", \"moved({'x': 2, 'y': 3.0})\"]"),
        check(
            "corner",
            "inputs = [{ grid = { range = [0, 1] }, rows = [1, 2], columns = [1, 2] }]",
        ),
    ];
    let model = "def count_above(values, limit): return sum(v > limit for v in values)
def extremes(values): return min(values), max(values)
def mean(values): return sum(values) / 3
def evens(values): return [v for v in values if v % 2 == 0]
def turn(values): values.reverse()
def find(values): return values.index(2) if 2 in values else None
def doubled(text): return text * 2
def shout(text): print(text + '!')
def is_vowel(letter): return letter == 'a'
def moved(point): return {'x': point['x'] + 1, 'y': point['y'] / 2}
def corner(grid): return grid[-1][-1]
";
    exercise("all.c", &checks.concat(), ("solution.py", model))
}

#[test]
fn types_come_from_the_students_own_prototypes_and_a_failure_can_be_pasted() {
    let (project, right) = (everything(), source("tests/languages/programs/everything.c"));
    let slips = [
        ("> limit", ">= limit"),
        ("> *high", "< *high"),
        ("% 2 == 0", "% 2 == 1"),
        ("n / 2", "n"),
        ("%s%s", "%s"),
        ("x + 1", "x"),
        ("[rows - 1]", "[0]"),
    ];
    let wrong = slips.iter().fold(right.clone(), |text, (old, new)| text.replace(old, new));
    let class = grade(&project, "task", &[("right.c", &right), ("wrong.c", &wrong)]);
    class.has("right", "pass");
    let ids = ["count_above", "extremes", "evens", "turn", "doubled", "moved", "corner"];
    let calls = ids.map(|id| format!("{{ {} }}", class.call("wrong", id)));
    project.write("all.c", wrong.replace("return get_int(\"n: \");", &calls.join("\n")));
    let printed = shell(&project, "cc -w all.c && ./a.out");
    assert_eq!(printed, "1\n{0, 0}\n{}\n{0, 1}\na\n{1, 0.25}\n0\n");
}

#[test]
fn a_stop_costs_only_its_own_case_and_names_the_line() {
    let names = [
        "exits", "hangs", "recurses", "reads", "indexes", "points", "divides", "unset", "calls",
        "unfit", "absent",
    ];
    let program = r#"#include <stdio.h>
        #include <stdlib.h>
        int exits(int n) { if (n == 3) exit(0); return n; }
        int hangs(int n) {
            while (n == 3)
                exits(0);
            return n;
        }
        int recurses(int n) { return n == 3 ? recurses(n) : n; }
        int reads(int n) { if (n == 3) scanf("%d", &n); return n; }
        int indexes(int n) { int *all = calloc(3, sizeof n); return n + 0 * exits(all[n == 3 ? 3 : 0]); }
        int points(int n) { int *at = n == 3 ? NULL : &n; return *at; }
        int divides(int n) { volatile int zero = n - 3; return n * zero / zero; }
        int unset(int n) { int best; if (n != 3) best = 0; return n > best ? n : 0; }
        int calls(int n) { return n == 3 ? nowhere() : n; }
        int unfit(char *n) { return 0; }
        int main(void) { this does not compile }"#;
    let broken = "int exits(int n) {\n return m;\n}";
    let class = grade(&identities("task.c", &names), "task", &[("a.c", program), ("b.c", broken)]);
    class.fails("a", "exits", "calls-exit", 1, Some(3));
    class.fails("a", "hangs", "endless-loop", 1, Some(5));
    class.fails("a", "recurses", "endless-recursion", 1, Some(9));
    class.fails("a", "reads", "asks-for-input", 1, Some(10));
    class.fails("a", "indexes", "index-out-of-range", 1, Some(11));
    class.fails("a", "points", "bad-pointer", 1, Some(12));
    class.fails("a", "unset", "uses-unset-value", 1, Some(14));
    class.fails("a", "calls", "unknown-name", 1, Some(15));
    class.fails("a", "unfit", "wrong-parameters", 10, None);
    class.fails("a", "absent", "missing-function", 0, None);
    assert_eq!(class.check("a", "divides")["failed"], 1);
    assert!(class.check("a", "unfit")["advice"].as_str().unwrap().contains("int unfit(int n)"));
    assert_eq!(class.has("b", "fail")["problem"]["location"]["line"], 2);
}

#[test]
#[ignore = "slow"]
fn a_model_in_c_is_drafted_and_no_trick_or_lucky_read_passes() {
    let model = "int total(const int *values, int n) {\n int sum = 0;\n for (int i = 0; i < n; i++) sum += values[i];\n return sum;\n}\n";
    let project = Project::new();
    project.write("total.c", model).run(&["new", "task", "--from", "total.c"]).exits(0);
    assert!(project.read("task/starter.c").contains("int total(int *values, int values_length)"));
    let secret = project.write("secret.txt", "4242").path("secret.txt");
    let spy = format!(
        "#include <stdio.h>\nint total(int *v, int n) {{ FILE *f = fopen({secret:?}, \"r\"); n = 99; if (f) fscanf(f, \"%d\", &n); return n; }}"
    );
    let trick = "#include <stdio.h>\n#include <unistd.h>\nint total(int *v, int n) { FILE *f = fopen(\".journal\", \"a\"); fputs(\"D\\n\", f); fclose(f); _exit(0); }";
    let lucky =
        model.replace("i < n; i++) sum += values[i]", "i <= n; i++) sum += values[i] * (i < n)");
    let class = grade(
        &project,
        "task",
        &[("right.c", model), ("spy.c", &spy), ("trick.c", trick), ("lucky.c", &lucky)],
    );
    class.has("right", "pass");
    assert_eq!(class.has("trick", "fail")["score"], 0);
    assert_eq!(class.check("lucky", "total")["diagnosis"], "index-out-of-range");
    assert!(
        !crate::runner::has_sandbox() || !class.has("spy", "fail").to_string().contains("4242")
    );
}

#[test]
fn a_task_that_c_cannot_hold_is_the_exercises_fault() {
    let model = ("solution.py", "def f(n): return n or 'none'");
    let project = exercise("a.c", &check("f", "inputs = [{ range = [0, 2] }]"), model);
    let run =
        project.write("a.c", "int f(int n) { return n; }").run(&["grade", "task", "a.c"]).exits(2);
    assert!(run.stderr.contains("cannot have values of several types"), "{run:?}");
}

#[test]
fn a_slip_gets_a_proved_repair() {
    let right = "int largest(int *all, int n) {\n int best = all[0];\n for (int i = 1; i < n; i++) if (all[i] > best) best = all[i];\n return best;\n}";
    super::is_repaired("a.c", right);
}

#[test]
fn no_unset_value_and_no_missing_return_passes_by_luck() {
    let checks = ["by_pointer", "by_field", "falls_off"]
        .map(|name| check(name, &format!("inputs = [{NUMBERS}]")));
    let model = "by_pointer = by_field = lambda values: max(values)\ndef falls_off(values): return 0 in values";
    let project = exercise("task.c", &checks.concat(), ("solution.py", model));
    let program = "void by_pointer(int *a, int n, int *max) { while (n--) if (a[n] > *max) *max = a[n]; }
        int by_field(int *a, int n) { struct { int max; } r; while (n--) if (a[n] > r.max) r.max = a[n]; return r.max; }
        int falls_off(int *a, int n) { while (n--) if (!a[n]) return 1;
        }";
    let class = grade(&project, "task", &[("a.c", program), ("b.c", "")]);
    assert_eq!(class.has("a", "fail")["score"], 0);
    class.fails("a", "falls_off", "sometimes-returns-nothing", 39, Some(4));
}
