//! The grader's limits are not the student's mistakes.

use crate::grading::own::{exercise, function, verdict};

#[test]
#[ignore = "slow"]
fn large_answers_are_compared_in_full() {
    let project = exercise(
        "call = 'f'\ninputs = [{ range = [0, 3000] }]",
        &function("return list(range(x))"),
    );
    let right = verdict(
        &project,
        &function("return [*range(x - 1), x - 1.0] if x > 2990 else [*range(x)]"),
    );
    assert_eq!((&right["status"], &right["cases"]), (&"pass".into(), &3001.into()));
    let wrong = verdict(&project, &function("return [*range(x - (x == 2345))]"));
    assert_eq!(wrong["counterexample"]["call"], "print(f(2345))");
}

#[test]
fn long_numbers_are_compared_to_the_last_digit() {
    let model = format!("from math import factorial\n{}", function("return factorial(x)"));
    let project =
        exercise("call = 'f'\nexamples = ['f(1147)', 'f(5000)']\ntolerance = 0.5", &model);
    assert_eq!(verdict(&project, &model)["status"], "pass");
    assert_eq!(verdict(&project, &model.replace("l(x)", "l(x) + 1"))["failed"], 2);
}

#[test]
fn an_oversized_answer_is_named_and_not_waited_for() {
    let keys = "call = 'f'\ninputs = [{ range = [0, 1999] }]";
    let verdict =
        verdict(&exercise(keys, &function("return [x]")), &function("return [x] * 10**7"));
    assert_eq!(
        (&verdict["diagnosis"], &verdict["failed"]),
        (&"oversized-answer".into(), &3.into())
    );
    assert!(verdict["counterexample"]["got"].as_str().unwrap().contains("1,000,000 items"));
    let project = exercise(keys, &function("return [x] * 10**7"));
    let said = project.write("a.py", "x = 1").run(&["grade", "x", "a.py"]).exits(2).stderr;
    assert!(said.contains("more than 1,000,000 items, which is the limit"), "{said}");
}

#[test]
#[ignore = "slow"]
fn a_slow_program_is_not_an_endless_loop() {
    let keys = "call = 'f'\ninputs = [{ range = [0, 19999] }]\n[limits]\nseconds = 0.1";
    let project = exercise(keys, &function("return x"));
    let slow = verdict(&project, &function("for _ in range(100_000): pass\n    return x"));
    assert_eq!((&slow["status"], &slow["diagnosis"]), (&"timeout".into(), &"too-slow".into()));
    assert_eq!(verdict(&project, &function("while True: pass"))["diagnosis"], "endless-loop");
}

#[test]
fn what_the_sandbox_refuses_is_named_and_not_scored() {
    let project = exercise("call = 'f'\nexamples = ['f([1])']", &function("return x"));
    if project.run(&["doctor", "--require-sandbox"]).code != 0 {
        return;
    }
    for pool in [
        "multiprocessing.Pool",
        "multiprocessing.pool.ThreadPool",
        "concurrent.futures.ProcessPoolExecutor",
    ] {
        let body = format!("with {pool}(2) as pool: return list(pool.map(abs, x))");
        let graded = project.graded(
            "x",
            &format!("import multiprocessing.pool, concurrent.futures\n{}", function(&body)),
        );
        assert_eq!(
            (&graded["status"], &graded["problem"]["id"]),
            (&"ungraded".into(), &"sandbox-refusal".into()),
            "{graded:#}"
        );
    }
    assert_eq!(project.graded("x", &function("return open('/etc/shadow')"))["status"], "fail");
}
