//! The short cuts for boards must change no reply.

use super::*;
use crate::judge::program::Stop;

fn boards(name: &str) -> Vec<Case> {
    let board = |n: i64| Value::List([n % 2, n % 3, 1].map(|cell| Value::ints([cell; 3])).to_vec());
    (0..12).map(|n| call(name, &[board(n)])).collect()
}

/// One worker with the short cuts, and one without.
fn workers() -> [Worker; 2] {
    let mut plain = PYTHON.clone();
    plain.shortcuts = false;
    [worker(), Worker::new(&plain, 256 << 20).unwrap()]
}

/// Runs `f` with the time that a search of billions of calls would need in full.
fn unhurried(source: &str) -> Run {
    let (batch, limit) = (Batch::once(boards("f")), Duration::from_secs(10_000_000));
    let jobs = [Job { batch: &batch, each: limit, all: limit }];
    worker().run(Request::new(&program(source), &jobs, 0, AMPLE)).unwrap()
}

#[test]
fn a_search_that_is_too_slow_in_full_is_too_slow_when_remembered() {
    let source = program(&search(19, false, &[], "return value"));
    for mut worker in workers() {
        let run =
            worker.within(Duration::from_millis(50), &source, 0, &[&Batch::once(boards("f"))]);
        assert!(matches!(run.reply(0).unwrap().stop, Some(Stop::Timeout(_))));
    }
}

/// `g` recurs, and `f` is what is called.
#[track_caller]
fn replies_agree(workers: &mut [Worker; 2], source: &str) {
    let [with, without] = workers.each_mut().map(|worker| {
        let run = worker.within(AMPLE, &program(source), 3, &[&Batch::once(boards("f"))]);
        assert_eq!((&run.syntax_error, &run.skipped), (&None, &vec![]), "{source}");
        (0..12).map(|case| run.replies[0].get(case).unwrap().clone()).collect::<Vec<_>>()
    });
    assert_eq!(with, without, "{source}");
}

/// A search of `depth` levels with these lines in it, at the top level or inside `f`.
fn search(depth: usize, is_nested: bool, lines: &[&str], last: &str) -> String {
    let scope = if is_nested { "nonlocal" } else { "global" };
    let g = format!(
        "k, seen, scores = 0, [0], {{0: 1, 1: 2}}\ndef g(b, n, low=0):\n    {scope} k\n    {}\n    \
         if n == 0: return b[0][0] + low\n    return sum(g([r[:] for r in b], n - 1, low) for _ in 'abc')\n",
        lines.join("\n    ")
    );
    let (outside, inside) =
        if is_nested { (String::new(), textwrap::indent(&g, "    ")) } else { (g, String::new()) };
    format!(
        "import random, re\n{outside}def f(b):\n{inside}    value = g(b, {depth})\n    {last}\n"
    )
}

const ORDINARY: [&str; 9] = [
    "k += 1",
    "k = k + 2",
    "print('at', n, b)",
    "print('{} to go'.format(n))",
    "import copy; b = copy.deepcopy(b)",
    "from collections import Counter; low = Counter(b[1]).most_common()[0][0]",
    "low = scores[b[0][0] % 2] + seen[0]",
    "low = len(re.search('[01]*', str(low)).group())",
    "if n < 0: exit(1)",
];

#[test]
fn ordinary_habits_keep_a_search_remembered() {
    // Unremembered, each of these is three billion calls.
    for is_nested in [false, true] {
        let source = search(19, is_nested, &ORDINARY, "return k % 1743392200");
        let run = unhurried(&source);
        assert_eq!(all_shown(&run.replies[0]), vec!["0"; 12], "{source}");
    }
}

#[test]
fn any_mix_of_habits_gives_the_same_replies_both_ways() {
    let risky = [
        "low = k % 3",
        "k += n",
        "print(k)",
        "seen[0] += 1",
        "scores[n % 2] = n",
        "b[0][0] += 1",
        "low = random.randrange(3)",
        "k = (low if n else k) + 1",
        "if b[1][0] == 2 and n == 1: raise ValueError(n)",
    ];
    let lasts = [
        "return value, k, seen",
        "print(value, k)",
        "seen[0] = value % 3; return value",
        "return value, g(b, 2, 1), k",
    ];
    let (mut workers, mut draws) = (workers(), crate::base::draws::Draws::new(14));
    for _ in 0..60 {
        let mut lines: Vec<&str> =
            (0..1 + draws.below(3)).map(|_| ORDINARY[draws.below(ORDINARY.len())]).collect();
        lines.extend((draws.below(2) == 0).then(|| risky[draws.below(risky.len())]));
        replies_agree(
            &mut workers,
            &search(3, draws.below(2) == 0, &lines, lasts[draws.below(lasts.len())]),
        );
    }
}

#[test]
fn a_pure_recursion_is_remembered() {
    // Unremembered, this is 387 million calls.
    let source = "import copy, logging, math\nfrom itertools import product\n\
        LINES = [[(0, 0), (1, 1)]]\nclass Illegal(Exception): pass\n\
        def g(b, n, low=-math.inf):\n    if n < 0: raise Illegal(f'{n}')\n    \
            if n == 0: return sum(b[i][j] is not None for i, j in LINES[0])\n    \
            return sum(g(copy.deepcopy(b), n=n - 1) for _ in product(range(3), repeat=2))\n\
        def f(b):\n    print('thinking')\n    return g(b, 9)";
    let run = unhurried(source);
    assert_eq!(all_shown(&run.replies[0]), vec![(2 * 9_i64.pow(9)).to_string(); 12]);
}

#[test]
fn hidden_state_is_never_remembered() {
    let mut workers = workers();
    for (top, leaf) in [
        ("seen = []", "seen.append(1); return len(seen)"),
        ("seen = {}", "seen[len(seen)] = 1; return len(seen)"),
        ("seen = ([],)", "seen[0].append(1); return len(seen[0])"),
        ("k = 0", "global k; k += 1; return k"),
        ("def h(seen=[]): seen.append(1); return len(seen)", "return h()"),
        ("def h(*, seen=[]): seen.append(1); return len(seen)", "return h()"),
        ("h = (lambda seen: lambda: seen.append(1) or len(seen))([])", "return h()"),
        ("def h(): h.count.append(1); return len(h.count)\nh.count = []", "return h()"),
        ("numbers = iter(range(10**6))", "return next(numbers)"),
        ("import random", "return random.randrange(99)"),
        ("from random import choice", "return choice(range(99))"),
        ("", "import random; return random.randrange(99)"),
        ("import random, re; re.search = random.randrange", "return re.search(99)"),
        ("import time", "return time.time_ns() % 1000"),
        ("import math; math.pi = iter(range(10**6))", "return next(math.pi)"),
        ("import builtins, random; builtins.abs = random.randrange", "return abs(99)"),
        ("class E(Exception): index = []", "E.index.append(1); return len(E.index)"),
        ("k = 0", "g.__globals__['k'] += 1; return k"),
        ("", "b[0][0] += 1; return b[0][0]"),
        ("", "b[0] = b[0][:]; return 1"),
        ("", "return [][b[0][0]]"),
    ] {
        let source = format!(
            "{top}\ndef g(b, n):\n    if n == 0: {leaf}\n    return g(b, n - 1) + g(b, n - 1)\n\
             def f(b):\n    row = b[0]\n    return g(b, 3), row is b[0]"
        );
        replies_agree(&mut workers, &source);
    }
}

#[test]
fn what_the_caller_does_is_seen() {
    let g = "K, L = 0, [0]\ndef h(n=0): return n\n\
        def g(b, n):\n    if n: return g(b, n - 1)\n    \
            b[0][0], old = 7, b[0][0]; seen = b[1][0]; b[0][0] = old\n    \
            return seen, K, L[0], h(), abs(-1), b[2][2]\n\
        def r(n): return r(n - 1) if n else [0]\n\
        def row(b, n): return row(b, n - 1) if n else [b[0]]\n\
        def deep(n): return n and deep(n - 1)\n\
        def say(n): return say(n - 1) if n else print('said')\n\
        calls = 0\ndef f(b):\n    global calls, K, abs\n    calls += 1\n";
    let mut workers = workers();
    for body in [
        "K = calls; return g(b, 2)",
        "L[0] = calls; return g(b, 2)",
        "h.__defaults__ = (calls,); return g(b, 2)",
        "abs = str if calls > 7 else float; return g(b, 2)",
        "b[2][2] = [1, True, 1.0, (1,)][calls % 4]; return g(b, 2)",
        "b[1] = b[0] if calls > 6 else b[0][:]; return g(b, 2)",
        "got = r(2); got[0] += 1; return got",
        "return [deep(n) for n in range(calls * 150)][-1]",
        "return row(b, 2)[0] is b[0]",
        "return say(2)",
    ] {
        replies_agree(&mut workers, &format!("{g}    {body}"));
    }
}

#[test]
fn a_function_that_may_touch_its_board_gets_its_own() {
    let mut workers = workers();
    for (top, body) in [
        ("", "return b[0].count(1), b[1] is b[2]"),
        ("", "return b[0]"),
        ("", "return [][0]"),
        ("", "b[0][0] = 9"),
        ("", "b[0][:1] = []"),
        ("", "del b[0][0]"),
        ("", "row = b[0]; row += [1]"),
        ("", "row = b[0]; row *= 2"),
        ("", "b[0].append(1)"),
        ("pop = 1", "b[0].pop()"),
        ("", "[0 for b[0][0] in [9]]"),
        ("def h(row): row.clear()", "h(b[0])"),
        ("from operator import setitem", "setitem(b[0], 0, 9)"),
        ("import builtins; builtins.abs = list.clear", "abs(b[0])"),
        ("def h(row, do=list.clear): do(row)", "h(b[0])"),
        ("last = None", "global last; was, last = last, b[2]; return was is last"),
    ] {
        replies_agree(&mut workers, &format!("{top}\ndef f(b): {body}"));
    }
}

#[test]
fn a_deep_copy_keeps_its_meaning() {
    let top = "from copy import deepcopy\nclass Row(list): pass\n\
        row = [1]; loop = []; loop.append(loop)\n\
        a, b, c, d, e = map(deepcopy, ([row, [2]], [row, row], [[row]], [Row()], loop))";
    let facts = "a, a[0] is row, b[0] is b[1], c[0][0] is row, type(d[0]) is Row, e[0] is e";
    assert_eq!(worker().eval(top, facts), "([[1], [2]], False, True, False, True, True)");
}
