use super::{check, everything, exercise, grade, identities, shell};
use crate::support::{Project, source};

#[test]
#[ignore = "needs Node.js"]
fn any_way_to_define_a_function_works_and_a_failure_can_be_pasted() {
    let (project, right) = (everything("all.js"), source("tests/languages/programs/everything.js"));
    let slips = [("> limit", ">= limit"), ("*= 2", "*= 3"), ("+= 100", "= 100")];
    let wrong = slips.iter().fold(right.clone(), |text, (old, new)| text.replace(old, new));
    let class = grade(&project, "task", &[("right.js", &right), ("wrong.js", &wrong)]);
    class.has("right", "pass");
    let calls = ["count_above", "double_all", "class"].map(|id| class.call("wrong", id));
    project.write("all.mjs", wrong.replace("document.", "null?.") + &calls.join("\n"));
    assert_eq!(shell(&project, "node all.mjs"), "1\n[ 3 ]\n1\n");
}

#[test]
#[ignore = "needs Node.js"]
fn a_stop_costs_only_its_own_case_and_names_the_line() {
    let names = ["exits", "hangs", "recurses", "reads", "indexes", "helped", "absent"];
    let program = "function exits(n) { try { if (n == 3) process.exit(0); } catch {} return n; }
        function hangs(n) {
            while (n == 3)
                exits(0);
            return n;
        }
        const recurses = (n) => n == 3 ? recurses(n) : n;
        function reads(n) { return n == 3 ? prompt() : n; }
        function indexes(n) { return n == 3 ? [][0][0] : n; }
        module.exports = { helped: require('./helper.js').same };";
    let files = [
        ("a/task.js", program),
        ("a/helper.js", "export const same = (n) => n;"),
        ("b.js", "function exits(n) {\n return n +; }"),
    ];
    let class = grade(&identities("task.js", &names), "task", &files);
    class.fails("a", "exits", "calls-exit", 1, Some(1));
    class.fails("a", "hangs", "endless-loop", 1, Some(3));
    class.fails("a", "recurses", "endless-recursion", 1, Some(7));
    class.fails("a", "reads", "asks-for-input", 1, Some(8));
    class.fails("a", "indexes", "uses-none", 1, Some(9));
    assert_eq!(class.check("a", "helped")["status"], "pass");
    class.fails("a", "absent", "missing-function", 0, None);
    assert_eq!(class.has("b", "fail")["problem"]["location"]["line"], 2);
}

#[test]
#[ignore = "needs Node.js"]
fn a_model_in_javascript_is_drafted_mutated_and_holds_students_to_its_rules() {
    let model = "function largest(values) {\n  let best = 0;\n  for (const v of values) if (v > best) best = v;\n  return best;\n}\n";
    let keys = "inputs = [{ list = { range = [0, 2] }, length = [0, 3] }]\nforbid = ['max']";
    let project = exercise("task.js", &check("largest", keys), ("solution.js", model));
    let short = "const largest = (all) =>\n Math.max(0, ...all);";
    let class = grade(&project, "task", &[("a.js", model), ("b.js", short)]);
    class.has("a", "pass");
    class.fails("b", "largest", "uses-forbidden", 0, Some(2));
    project.write("largest.js", model).run(&["new", "--from", "largest.js"]).exits(0);
    assert!(project.read("largest/starter.js").starts_with("function largest(values) {"));
    let strength = project.run(&["check", "--strength", "largest"]);
    assert!(strength.stdout.contains("mutants"), "{strength:?}");
}

#[test]
#[ignore = "needs Node.js"]
fn a_built_in_exercise_has_a_handout_names_the_mistake_and_no_trick_passes() {
    let project = Project::new();
    let rows = "const winner = (board) => board.find(([a, b, c]) => a && a === b && b === c)?.[0] ?? null;";
    let secret = project.write("secret.txt", "a secret").path("secret.txt");
    let spy = format!("const winner = () => require('fs').readFileSync({secret:?}, 'utf8');");
    let trick = "function winner() { require('fs').appendFileSync('.journal', 'D\\n'); process.reallyExit(0); }";
    let class = grade(
        &project,
        "tictactoe/05-winner",
        &[("rows.js", rows), ("spy.js", &spy), ("trick.js", trick)],
    );
    assert_eq!(class.check("rows", "every-board")["diagnosis"], "rows-only");
    assert_eq!(class.has("trick", "fail")["score"], 0);
    assert!(
        !crate::runner::has_sandbox() || !class.student("spy").to_string().contains("a secret")
    );

    project.run(&["export", "tictactoe/05-winner", "--in=js", "--lang=en", "--out=out"]).exits(0);
    assert!(project.read("out/task.en.md").contains("Otherwise it returns `null`"));
    let starter =
        project.run(&["grade", "out", "out/tictactoe.js", "--format=json"]).exits(1).json();
    assert_eq!(starter["submissions"][0]["checks"][0]["diagnosis"], "not-implemented");
}

#[test]
#[ignore = "needs Node.js"]
fn a_slip_gets_a_proved_repair() {
    let right = "function largest(all) {\n let best = all[0];\n for (let i = 1; i < all.length; i++) if (all[i] > best) best = all[i];\n return best;\n}";
    super::is_repaired("a.js", right);
}

#[test]
#[ignore = "needs Node.js"]
fn a_module_is_strict_and_a_line_for_a_web_page_costs_only_its_own_name() {
    let sloppy = "function f(n) { s = n; return s; }";
    let page = "const el = document.body, zero = 0;\nconst f = (n) => n + zero;";
    let files =
        [("script.js", sloppy), ("module.js", &format!("export {sloppy}")), ("page.js", page)];
    let class = grade(&identities("task.js", &["f"]), "task", &files);
    class.has("script", "pass");
    class.has("page", "pass");
    class.fails("module", "f", "unknown-name", 10, Some(1));
}

#[test]
#[ignore = "needs Node.js"]
fn any_throw_is_a_refusal_and_a_crash_beside_one_is_not() {
    let checks = check("first", "examples = ['first([4])', 'first([])']\ncompare = 'raises'");
    let model = "def first(items):\n    if not items: raise ValueError\n    return items[0]";
    let bodies = [
        ("plain.js", "if (!items.length) throw new Error('empty');"),
        ("typed.js", "const error = new TypeError('empty');\n if (!items.length) throw error;"),
        (
            "made.js",
            "const Kind = class extends RangeError {};\n if (!items.length) throw new Kind();",
        ),
        ("text.js", "if (!items.length) throw 'empty';"),
        ("crash.js", "if (!items[0].toFixed()) throw new TypeError('empty');"),
        ("file.js", "if (!items.length) require('fs').readFileSync('absent', 'utf8');"),
    ];
    let sources =
        bodies.map(|(_, body)| format!("function first(items) {{\n {body}\n return items[0];\n}}"));
    let files = Vec::from_iter(bodies.iter().zip(&sources).map(|((name, _), it)| (*name, &**it)));
    let class = grade(&exercise("first.js", &checks, ("solution.py", model)), "task", &files);
    for name in ["plain", "typed", "made", "text"] {
        class.has(name, "pass");
    }
    class.fails("crash", "first", "wrong-exception", 1, Some(2));
    class.has("file", "fail");
}
