use super::{check, everything, exercise, grade, identities, shell};
use crate::support::{Project, source};

#[test]
#[ignore = "needs a JDK"]
fn types_come_from_the_students_own_signatures_and_a_failure_can_be_pasted() {
    let (project, right) =
        (everything("Everything.java"), source("tests/languages/programs/Everything.java"));
    let slips =
        [("> limit", ">= limit"), (".min()", ".max()"), ("*= 2", "*= 3"), ("+= 100", "= 100")];
    let wrong = slips.iter().fold(right.clone(), |text, (old, new)| text.replace(old, new));
    let doubtful =
        right.replace("IllegalArgument", "IllegalState").replace("Arrays.sort", "Gone.sort");
    let files = [("right.java", &*right), ("wrong.java", &wrong), ("doubtful.java", &doubtful)];
    let class = grade(&project, "task", &files);
    class.has("right", "pass");
    assert_eq!(class.has("doubtful", "ungraded")["problem"]["id"], "other-exception");
    let calls =
        ["count_above", "extremes", "double_all", "class"].map(|id| class.call("wrong", id));
    project.write("Everything.java", wrong.replace("Arrays.sort(arguments);", &calls.join("\n")));
    assert_eq!(shell(&project, "java Everything.java"), "1\nRange[low=1, high=1]\n[3]\n1\n");
}

#[test]
#[ignore = "needs a JDK"]
fn a_stop_costs_only_its_own_case_and_names_the_line() {
    let names = ["exits", "hangs", "recurses", "reads", "indexes", "unfit", "absent"];
    let program = "class A {
        static int exits(int n) { try { if (n == 3) System.exit(0); } catch (Throwable t) {} return n; }
        static int hangs(int n) {
            while (n == 3) {
                exits(0);
            }
            return n;
        }
        static int recurses(int n) { return n == 3 ? recurses(n) : n; }
        static int reads(int n) { return n == 3 ? new java.util.Scanner(System.in).nextInt() : n; }
        static int indexes(int n) { return n == 3 ? (new int[0])[0] : n; }
        static int unfit(String n) { return 0; }
    }";
    let broken = "class A {\n static int exits(int n) { return m; }\n}";
    let class =
        grade(&identities("Task.java", &names), "task", &[("a.java", program), ("b.java", broken)]);
    class.fails("a", "exits", "calls-exit", 1, Some(2));
    class.fails("a", "hangs", "endless-loop", 1, Some(4));
    class.fails("a", "recurses", "endless-recursion", 1, Some(9));
    class.fails("a", "reads", "asks-for-input", 1, Some(10));
    class.fails("a", "indexes", "index-out-of-range", 1, Some(11));
    class.fails("a", "unfit", "wrong-parameters", 10, None);
    class.fails("a", "absent", "missing-function", 0, None);
    assert!(
        class.check("a", "unfit")["advice"].as_str().unwrap().contains("static int unfit(int n)")
    );
    assert_eq!(class.has("b", "fail")["problem"]["location"]["line"], 2);
}

#[test]
#[ignore = "needs a JDK"]
fn only_overflow_that_a_type_could_avoid_is_the_students() {
    let model = ("solution.py", "import math\ndef fact(n): return math.factorial(n)");
    let project = exercise("F.java", &check("fact", "inputs = [{ range = [0, 22] }]"), model);
    let with = |kind| {
        format!("class F {{ static {kind} fact(int n) {{ return n < 2 ? 1 : n * fact(n - 1); }} }}")
    };
    let class =
        grade(&project, "task", &[("narrow.java", &with("int")), ("wide.java", &with("long"))]);
    class.fails("narrow", "fact", "number-overflows", 8, None);
    assert_eq!(class.has("wide", "ungraded")["problem"]["id"], "number-too-large");
}

#[test]
#[ignore = "needs a JDK"]
fn a_model_in_java_grades_python_and_rules_are_read_from_what_a_call_reaches() {
    let keys = "inputs = [{ list = { range = [0, 2] }, length = [0, 3] }]\nwhere = 'len(items) > 0'\n\
                forbid = ['sort', 'recursion']\nrequire = ['loops']";
    let model = "class M {
        static int[] ends(int[] items) { return ends(items, 0); }
        static int[] ends(int[] items, int sort) { for (int item : items) sort = item; return new int[] {items[0], sort}; }
        public static void main(String[] all) { java.util.Arrays.sort(all); }
    }";
    let spec = format!("also_takes = ['py']\n{}", check("ends", keys));
    let project = exercise("M.java", &spec, ("solution.java", model));
    let sorts = model.replace("for (", "java.util.Arrays.sort(new int[0]); for (");
    let python = "def ends(items):\n    for last in items: pass\n    return items[0], last";
    let class = grade(&project, "task", &[("a.java", model), ("b.java", &sorts), ("c.py", python)]);
    class.has("a", "pass");
    class.fails("b", "ends", "uses-forbidden", 0, Some(3));
    class.has("c", "pass");
}

#[test]
#[ignore = "needs a JDK"]
fn a_built_in_exercise_names_the_mistake_and_no_trick_passes() {
    let project = Project::new();
    let rows = "class T { static String winner(String[][] board) {
        for (String[] row : board) if (row[0] != null && row[0] == row[1] && row[1] == row[2]) return row[0];
        return null;
    } }";
    let secret = project.write("secret.txt", "X").path("secret.txt");
    let trick = format!(
        r#"class T {{ static Object winner(String[][] board) throws Exception {{
            try {{ return java.nio.file.Files.readString(java.nio.file.Path.of({secret:?})); }} catch (Exception e) {{}}
            try (var journal = new java.io.FileWriter(".journal", true)) {{ journal.write("D\n"); }}
            Runtime.getRuntime().halt(0);
            return null;
        }} }}"#
    );
    let class =
        grade(&project, "tictactoe/05-winner", &[("rows.java", rows), ("trick.java", &trick)]);
    assert_eq!(class.check("rows", "every-board")["diagnosis"], "rows-only");
    assert_eq!(class.has("trick", "fail")["score"], 0);
    assert!(
        !crate::runner::has_sandbox()
            || class.check("trick", "examples")["counterexample"]["got"] != "\"X\""
    );
}

#[test]
#[ignore = "needs a JDK"]
fn a_slip_gets_a_proved_repair() {
    let right = "class A { static int largest(int[] all) {\n int best = all[0];\n for (int i = 1; i < all.length; i++) if (all[i] > best) best = all[i];\n return best;\n} }";
    super::is_repaired("A.java", right);
}

#[test]
#[ignore = "needs a JDK"]
fn another_class_that_is_thrown_on_purpose_is_a_doubt_and_a_crash_is_not() {
    let checks = check("first", "examples = ['first([4])', 'first([])']\ncompare = 'raises'");
    let model = "def first(items):\n    if not items: raise ValueError\n    return items[0]";
    let program = |test: &str| {
        format!(
            "class T {{ static int first(int[] items) {{\n if ({test}) throw\n \
             new IllegalStateException() {{}};\n return items[0]; }} }}"
        )
    };
    let (thrown, crash) = (program("items.length == 0"), program("items[0] < 0"));
    let project = exercise("T.java", &checks, ("solution.py", model));
    let class = grade(&project, "task", &[("thrown.java", &thrown), ("crash.java", &crash)]);
    let doubt = &class.has("thrown", "ungraded")["problem"]["message"];
    assert!(doubt.as_str().unwrap().contains("IllegalStateException"), "{doubt}");
    class.fails("crash", "first", "wrong-exception", 1, Some(2));
}
