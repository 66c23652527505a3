//! The keys with which a spec says what its task means.

use serde_json::json;

use crate::grading::own::{exercise, function, verdict};
use crate::support::Project;

const SHORT_LISTS: &str = "call = 'f'\ninputs = [{ list = { range = [0, 2] }, length = [0, 3] }]";

/// What stops a run before anybody is graded.
fn fault(project: &Project) -> String {
    let run = project.write("a.py", "x = 1").run(&["grade", "x", "a.py"]).exits(2);
    assert_eq!(run.stdout, "");
    run.stderr
}

#[test]
fn mutation_says_what_may_happen_to_an_argument() {
    let programs = ["x.sort(); return x", "return sorted(x)", "y = sorted(x); x.clear(); return y"];
    for (line, passes) in [
        ("", [true, true, true]),
        ("mutation = 'as-model'", [true, false, false]),
        ("mutation = 'ignored'", [true, true, true]),
        ("mutation = 'forbidden'", [false, true, false]),
    ] {
        let project = exercise(&format!("{SHORT_LISTS}\n{line}"), &function(programs[0]));
        let passed = programs.map(|body| verdict(&project, &function(body))["status"] == "pass");
        assert_eq!(passed, passes, "{line}");
    }
    let idle = exercise(&format!("{SHORT_LISTS}\nmutation = 'ignored'"), &function("x.sort()"));
    assert!(fault(&idle).contains("does nothing but change its argument"));
}

#[test]
fn a_precondition_holds_for_every_case_and_for_the_smallest() {
    let keys = "call = 'f'\ninputs = [{ list = { range = [0, 900] }, length = [0, 9] }, { range = [0, 9] }]";
    let model = "def f(values, k):\n    return sorted(values)[k]\n";
    let project = exercise(&format!("{keys}\nwhere = '2 <= k < len(values)'"), model);
    assert_eq!(verdict(&project, model)["status"], "pass");
    let wrong = verdict(&project, "def f(a, b): return sorted(a)[b] + 1");
    assert_eq!(wrong["counterexample"]["call"], "print(f([0, 0, 0], 2))");
    for (text, cause) in [
        ("k <", "exercise.toml:7:9: this is not a Python expression"),
        ("k < len(items)", "there is no `items`"),
        ("values[k] > 0", "this stops with IndexError"),
        ("sum(values) == 777 and k == 0", "almost nothing meets this"),
    ] {
        let said = fault(&exercise(&format!("{keys}\nwhere = '{text}'"), model));
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn examples_are_python_calls_and_the_model_must_agree() {
    let model = "def f(x, by=1):\n    return [n // by for n in x]\n";
    let with = |examples: &str| {
        exercise(&format!("call = 'f'\ncompare = 'raises'\nexamples = [{examples}]"), model)
    };
    let project = with(
        "'f((4, 5), by=2) == [2, 2]', 'f([]) -> []', 'f({1})', 'f([1], 0) raises ZeroDivisionError'",
    );
    assert_eq!(verdict(&project, model)["cases"], 4);
    let wrong = verdict(&project, &model.replace("//", "/"));
    assert_eq!(wrong["counterexample"]["call"], "print(f((4, 5), by=2))");
    for (example, cause) in [
        ("'f([3]) == [4]'", "contradicts this example: f([3]) gives [3]"),
        ("'f([3]'", "this example is not Python"),
        ("'g([3])'", "not one call of `f`"),
        ("'f(nope)'", "NameError"),
    ] {
        let said = fault(&with(&format!("'f([1], 0)',\n{example}")));
        assert!(said.contains(cause) && said.contains("exercise.toml:8:"), "{said}");
    }
}

#[test]
fn an_example_for_a_class_is_a_few_statements() {
    let model = "class C:\n    def __init__(self, n): self.n = n\n    def add(self, n):\n        self.n += n\n        return self.n\n";
    let with = |example: &str| exercise(&format!("class = 'C'\nexamples = ['{example}']"), model);
    assert_eq!(verdict(&with("c = C(1); c.add(2); c.add(n=4) == 7"), model)["status"], "pass");
    assert!(fault(&with("c = C(1); c.add(2); c.add(4) == 6")).contains("a.add(4) gives 7"));
}

#[test]
fn a_generator_makes_what_inputs_cannot() {
    let project =
        exercise("call = 'f'\ngenerate = 'palindromes'\nsamples = 60", &function("return len(x)"));
    let judge = "import random\ndef palindromes(size):\n    half = [random.randrange(9) for _ in range(size)]\n    return (half + half[::-1],)\n";
    project.write("x/judge.py", judge);
    assert_eq!(verdict(&project, &function("return len(x) * (x == x[::-1])"))["status"], "pass");
    assert_eq!(
        verdict(&project, &function("return min(len(x), 3)"))["counterexample"]["expected"],
        "4"
    );
    project.write("x/judge.py", judge.replace("range(size)", "range(1 // size)"));
    assert!(fault(&project).contains("judge.py:3:5: this stops with ZeroDivisionError"));
}

#[test]
fn accept_judges_where_several_answers_are_right() {
    let keys =
        "call = 'f'\naccept = 'is_top'\ninputs = [{ list = { range = [0, 2] }, length = [1, 3] }]";
    let project = exercise(keys, &function("return x.index(max(x))"));
    let judge = "def is_top(x, answer):\n    return x[answer] == max(x)\n";
    project.write("x/judge.py", judge);
    let last = function("return len(x) - 1 - x[::-1].index(max(x))");
    assert_eq!(verdict(&project, &last)["status"], "pass");
    let first = &verdict(&project, &function("return 0"))["counterexample"];
    assert_eq!(first["expected"], "any right answer, such as 1");
    for wrong in
        ["return None", "import judge; return 0", "return x.index(max(x)) if x[0] else 'a'"]
    {
        assert_ne!(verdict(&project, &function(wrong))["status"], "pass", "{wrong}");
    }
    // The judge stumbles over these, which says nothing about them.
    let doubted = project.graded("x", &function("return x.index(max(x)) + 0.0"));
    assert_eq!(doubted["status"], "ungraded");
    project.run(&["export", "x", "--out", "copy"]).exits(0);
    project.write("copy/answer.py", last).run(&["check", "copy"]).exits(0);
    for (old, new, cause) in [
        ("x[answer]", "x[answer + 9]", "judge.py:2:5: `is_top` stops with IndexError"),
        ("==", "!=", "refuses the model solution's own answer 0 to f([0])"),
        ("x[answer] == max(x)", "True", "takes every answer for right"),
        ("is_top", "is_tip", "there is no function `is_top`"),
        ("):", ")", "judge.py:1:1: this file stops with SyntaxError"),
    ] {
        let said = fault(project.write("x/judge.py", judge.replace(old, new)));
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
#[ignore = "slow"]
fn what_a_function_prints_is_checked() {
    let keys = "call = 'f'\nprints = true\ninputs = [{ range = [0, 400] }]";
    let project = exercise(keys, &function("for n in range(x): print('#' * n, n)"));
    let right = "print(''.join(f'{\"#\" * n} {n} \\r\\n' for n in range(x)))";
    assert_eq!(verdict(&project, &function(right))["status"], "pass");
    let shown = &verdict(&project, &function("for n in range(x): print('#' * n, n or 1)"))["counterexample"];
    assert_eq!(
        [&shown["call"], &shown["expected"], &shown["got"]],
        ["f(1)", "prints\n 0", "prints\n 1"]
    );
    assert_eq!(
        verdict(&project, &function("return '#' * x"))["diagnosis"],
        "returns-instead-of-printing"
    );
}

#[test]
fn files_are_put_in_place_and_read_back() {
    let keys = "call = 'f'\ninputs = []\nwrites = ['Out.txt']\n\
        files = { 'In.txt' = { list = { range = [0, 3] }, length = [0, 3] } }";
    let model = "def f():\n    with open('Out.txt', 'w') as out:\n        print(sum(map(int, open('In.txt'))), file=out)\n";
    let project = exercise(keys, model);
    assert_eq!(verdict(&project, &model.replace("'w'", "'a'"))["status"], "pass");
    assert_eq!(verdict(&project, &model.replace("Out", "Other"))["diagnosis"], "file-not-written");
    let wrong = model.replace("sum(map", "sum(set(map").replace(")))", "))))");
    let verdict = verdict(&project, &wrong);
    assert_eq!(verdict["counterexample"]["expected"], "Out.txt holds\n2");
    let call = verdict["counterexample"]["call"].as_str().unwrap();
    let paste = format!("import os; os.chdir({:?})\n{wrong}", project.path(""));
    assert_eq!(project.pasted(&paste, &verdict), "1", "{call}");
}

#[test]
fn a_share_is_in_proportion_but_not_for_one_answer_to_everything() {
    let keys = "call = 'f'\ninputs = [{ range = [0, 999] }]\ncredit = 'share'\npoints = 4";
    let score = |model: &str, body: &str| {
        verdict(&exercise(keys, &function(model)), &function(body))["score"].clone()
    };
    assert_eq!(score("return x", "return max(x, 250)"), json!(3));
    assert_eq!(score("return x", "return x or 1"), json!(3.99));
    assert_eq!(score("return x % 10 == 0", "return False"), json!(0));
    assert_eq!(score("return x % 10 == 0", "return x % 20 == 0"), json!(3));
}

#[test]
fn a_minimax_that_only_moves_on_finished_boards_earns_most_of_a_share() {
    let project = Project::new();
    let spec = "format = 1\ntitle = 'M'\ngame = 'tictactoe'\n[[check]]\nid = 'c'\ncall = 'minimax'\npoints = 5\ncredit = 'share'";
    project.write("x/exercise.toml", spec);
    let moves_on = crate::grading::edited("tictactoe/08-minimax", &[])
        + "\nbest = minimax\ndef minimax(b): return best(b) or (0, 0)\n";
    assert_eq!(verdict(&project, &moves_on)["score"], json!(4.12));
    assert_eq!(verdict(&project, "def minimax(b): pass")["score"], json!(0));
}

#[test]
fn exact_numbers_are_numbers() {
    let keys = "call = 'f'\ninputs = [{ range = [0, 9] }]";
    let top = "from fractions import Fraction\nfrom decimal import Decimal\n";
    let passes = |model: &str, body: &str| {
        let project = exercise(keys, &format!("{top}{}", function(model)));
        verdict(&project, &format!("{top}{}", function(body)))["status"] == "pass"
    };
    assert!(passes("return [x / 3, x]", "return [Fraction(x, 3), Decimal(x)]"));
    assert!(passes("return Fraction(x, 4)", "return x / 4"));
    assert!(!passes("return Fraction(x, 3)", "return x / 3"));
    assert!(!passes("return 10**30 + x", "return Fraction(10**30)"));
}

#[test]
fn slips_in_a_class_get_their_own_names() {
    let keys = "class = 'S'\ncompare = 'raises'\nmethods = { push = [{ range = [0, 1] }], size = [], pop = [] }\nsteps = 3";
    let model = "class S:\n    def __init__(self): self.items = []\n    def push(self, n): self.items.append(n)\n    \
        def size(self): return len(self.items)\n    def pop(self):\n        if not self.items: raise ValueError\n        return self.items.pop()\n";
    let project = exercise(keys, model);
    for (old, new, diagnosis) in [
        ("__init__", "_init_", "missing-init"),
        ("items = []", "items = []; self.size = 0", "attribute-hides-method"),
        ("raise ValueError", "return", "missing-raise"),
        ("raise ValueError", "pass", "wrong-exception"),
    ] {
        assert_eq!(verdict(&project, &model.replace(old, new))["diagnosis"], diagnosis);
    }
    let project =
        exercise("class = 'S'\nexamples = ['S(1)']", "class S:\n    def __init__(self, n): pass");
    assert_eq!(
        verdict(&project, "class S:\n    def __int__(self, n): pass")["diagnosis"],
        "missing-init"
    );
}
