//! Diagnoses that describe the wrong answers of any function.

use crate::grading::own::{exercise, function, verdict};

const NUMBERS: &str = "call = 'f'\ninputs = [{ range = [0, 9] }]";

#[test]
#[ignore = "slow"]
fn wrong_answers_that_are_all_alike_are_described() {
    let number: &[(&str, Option<&str>)] = &[
        ("return 3", Some("same-answer-every-time")),
        ("if x > 4: return x * 3", Some("sometimes-returns-nothing")),
        ("return x * 3 + x % 2", Some("one-too-high")),
        ("return x * 3 - 1", Some("one-too-low")),
        ("return x * -3", Some("opposite-sign")),
        ("return [x]", Some("wrong-kind-of-value")),
        // One that differs, or too few to go by.
        ("return x * 3 + 1 + (x == 9)", None),
        ("return x * 3 + (x > 7)", None),
    ];
    let list = &[
        ("return tuple(range(x))", Some("wrong-brackets")),
        ("return [*range(x)][::-1]", Some("reversed-order")),
        ("return sorted(range(x), key=lambda n: n % 2)", Some("wrong-order")),
        ("return [*range(1, x)]", Some("items-missing")),
        ("return [*range(x)] * 2", Some("extra-items")),
        ("return [*range(1, x + 1)]", None),
    ];
    let truth =
        &[("return x > 1", Some("true-too-often")), ("return x > 8", Some("false-too-often"))];
    for (model, programs) in [
        ("return x * 3", number),
        ("return [*range(x)]", list),
        ("return x > 4", truth),
        ("return x / 4", &[("return x // 4", Some("decimals-lost"))]),
        ("return f'{x} cm'", &[("return f'{x}cm '", Some("wrong-spacing"))]),
    ] {
        let project = exercise(NUMBERS, &function(model));
        for (body, diagnosis) in programs {
            let verdict = verdict(&project, &function(body));
            assert_eq!(verdict["status"], "fail", "{body}");
            assert_eq!(verdict["diagnosis"].as_str(), *diagnosis, "{body}");
        }
    }
}

#[test]
fn a_counterexample_with_no_answer_is_explained_unless_that_can_be_right() {
    let wrong = function("if x: return x * 5");
    for (model, is_explained) in [("return x * 3", true), ("if x < 9: return x * 3", false)] {
        let verdict = verdict(&exercise(NUMBERS, &function(model)), &wrong);
        let advice = verdict["advice"].as_str().unwrap_or_default();
        assert_eq!(advice.contains("In the case below: no answer"), is_explained, "{verdict}");
        assert!(verdict["diagnosis"].is_null());
    }
}

#[test]
fn a_description_breaks_no_stored_exercise() {
    let project = exercise(NUMBERS, &function("return x"));
    for (name, body, status) in [("a", "return x + 1", "fail"), ("b", "return x / 0", "error")] {
        project.write(&format!("x/wrong/{name}.py"), function(body) + "# diagnosis: none\n");
        let snapshot = format!("snapshot format 1, grader 0.1.0\nc: {status}\n---\n");
        project.write(&format!("x/snapshots/wrong-{name}.txt"), snapshot);
    }
    project.write("x/snapshots/solution.txt", "snapshot format 1, grader 0.1.0\nc: pass\n---\n");
    project.run(&["check", "x"]).exits(0);
    let other = project.read("x/snapshots/wrong-a.txt").replace("fail", "fail, endless-loop");
    project.write("x/snapshots/wrong-a.txt", other).run(&["check", "x"]).exits(1);
}
