"""A page in JavaScript gives the verdicts of `grader grade`."""

import json
import subprocess

import pytest
from helpers import GRADER, WINNER, Lesson, grader, own_site
from playwright.sync_api import expect
from test_firefox import firefox  # noqa: F401
from test_hosts import serving

HEAD = 'format = 1\ntitle = "Own"\nfile = "own.js"\n'
TOTAL = "function total(numbers) {\n  return numbers.reduce((sum, n) => sum + n, 0);\n}\n"
TOTAL_SPEC = """
[limits]
seconds = 0.3
[[check]]
id = "lists"
call = "total"
credit = "share"
inputs = [{ list = { range = [0, 3] }, length = [0, 3] }]
forbid = ["while"]
"""
COUNTER = """export class Counter {
  #count = 0;
  add(amount) {
    if (amount < 0) throw new Error("negative");
    this.#count += amount;
    console.log([this.#count], { amount });
  }
  get count() { return this.#count; }
}
"""
COUNTER_SPEC = """
[[check]]
id = "counts"
class = "Counter"
compare = "raises"
prints = true
methods = { add = [{ range = [-1, 2] }], count = [] }
"""
SAVE = """const fs = require("fs");
const { shout } = require("./words");
function save(word) {
  fs.writeFileSync("out.txt", shout(word) + fs.readFileSync("end.txt", "utf8"));
}
"""
SAVE_SPEC = """provides = ["words.js"]
[[check]]
id = "saves"
call = "save"
inputs = [{ choice = ["ab", "é😀"] }]
files = { "end.txt" = { choice = ["!", "?"] } }
writes = ["out.txt"]
"""
EXERCISES = {
    "total": {"exercise.toml": HEAD + TOTAL_SPEC, "solution.js": TOTAL},
    "effects": {
        "exercise.toml": HEAD + SAVE_SPEC + COUNTER_SPEC,
        "solution.js": SAVE + COUNTER,
        "words.js": "export const shout = (word) => word.toUpperCase();\n",
    },
    "java": {
        "exercise.toml": HEAD.replace("own.js", "Own.java") + TOTAL_SPEC,
        "solution.js": TOTAL,
    },
}
WINNER_JS = """const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];
const winner = (board) => {
  const lines = LINES.map((line) => [...line].map((at) => board.flat()[at]).join(""));
  return ["X", "O"].find((mark) => lines.includes(mark.repeat(3))) ?? null;
};
"""
ENDLESS = "function total(numbers) {\n  for (;;) {}\n}\n"
UNDEFINED = "function total(numbers) {\n  return numbers[9].length;\n}\n"
UNCLOSED = "function total(numbers) {\n  return (1;\n}\n"
RECURSION = "function total(numbers) {\n  return 1 + total(numbers);\n}\n"
OWN_NAMES = """class Map {}
var name = 1, location = 0;
const lines = require("readline").createInterface({ input: process.stdin });
document.title = "Sums";
function total(numbers) { return numbers.reduce((sum, n) => sum + n * name, location); }
"""


def on_ones(statement):
    """A right function, except that it runs `statement` for one of the lists."""
    return TOTAL.replace("{\n", f'{{\n  if (numbers.join() === "1,1") {{ {statement} }}\n', 1)


@pytest.fixture(scope="module")
def course():
    with own_site(EXERCISES) as host:
        yield host


def compare(lesson, exercise, programs, folder):
    """Holds the page to the command for each program, and each to the status that is due."""
    file = lesson.page.inner_text(".window h2")
    folders = [folder / str(number) for number in range(len(programs))]
    for (_, code), own in zip(programs, folders):
        own.mkdir()
        (own / file).write_text(code)
    results = json.loads(grader("grade", exercise, *folders, "--format=json", "--lang=en"))
    by_name = {graded["name"]: graded for graded in results["submissions"]}
    for (status, code), own in zip(programs, folders):
        graded = lesson.load(code, "mine.js").check()
        theirs = by_name[own.name]
        for key in ("status", "score", "checks", "problem"):
            assert graded.get(key) == theirs.get(key), code
        notes = [note for note in theirs.get("notes", []) if note != f"{file} was graded."]
        if code == RECURSION:
            assert "than a browser has room for" in graded["notes"].pop()
        assert graded.get("notes", []) == notes, code
        assert graded["status"] == status, code


PROGRAMS = {
    "total": [
        ("fail", "Array.prototype.reduce = () => 1;\n" + TOTAL),
        ("pass", TOTAL),
        ("pass", OWN_NAMES),
        ("pass", on_ones('console.dir([1]); console.count(); process.stderr.write("a");')),
        ("fail", TOTAL.replace(", 0)", ")")),
        ("fail", UNDEFINED),
        ("fail", UNCLOSED),
        ("fail", RECURSION),
        ("fail", on_ones("while (false);")),
        ("fail", on_ones("process.exit(0);")),
        ("fail", on_ones("for (;;) {}")),
        ("fail", on_ones('/(a+)+b/.test("a".repeat(60));')),
        ("fail", "const total = () => Math.random();\n"),
    ],
    "effects": [
        ("pass", SAVE + COUNTER),
        ("fail", SAVE.replace("shout(word)", "word") + COUNTER.replace("< 0", "< 1")),
    ],
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_page_and_the_command_agree(name, context, course, tmp_path):
    # A page has the model's stored answers, as a handout has.
    grader("export", course.folder / "own" / name, "--out", tmp_path / "handout")
    lesson = Lesson(context.new_page(), course.page(name))
    compare(lesson, tmp_path / "handout", PROGRAMS[name], tmp_path)


def test_a_built_in_exercise_is_served_in_javascript(context, tmp_path):
    command = [GRADER, "serve", WINNER, "--in", "js", "--port", "0", "--lang", "en"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            lesson = Lesson(context.new_page(), f"{address}offline.js")
            stored = [f"grader:/:{WINNER}:code", json.dumps("def winner(board): pass")]
            lesson.page.evaluate("(entry) => localStorage.setItem(...entry)", stored)
            lesson.page.goto(f"{address}index.nl.html")
            expect(lesson.page.locator(".task")).to_contain_text("Waar deze opdracht")
            lesson.page.goto(address)
            expect(lesson.page.locator(".task")).to_contain_text("Hand in tictactoe.js")
            expect(lesson.page.locator("#editor .tok-keyword").first).to_have_text("function")
            wrong = WINNER_JS.replace(', "246"', "")
            programs = [("pass", WINNER_JS), ("fail", wrong)]
            compare(lesson, WINNER, programs, tmp_path)
            expect(lesson.panel).to_contain_text("console.log(winner(")
            expect(lesson.page.locator("#run, .finding .step, #solution")).to_have_count(0)
            lesson.page.reload()
            assert lesson.code() == wrong
            assert lesson.page.evaluate("(key) => localStorage[key]", stored[0]) == stored[1]
        finally:
            server.terminate()


def test_stop_and_a_lack_of_node_give_no_verdict_in_a_sandboxed_frame(context, course):
    page = context.new_page()
    page.goto(course.framed("total", "allow-scripts"))
    lesson = Lesson(page.frames[1]).load(ENDLESS).ready()
    lesson.page.click("#check")
    lesson.page.click("#stop")
    expect(lesson.panel).to_contain_text("Stopped.")
    assert lesson.check(on_ones('require("os").cpus();'))["status"] == "ungraded"
    expect(lesson.panel).to_contain_text("os.cpus")
    assert lesson.check(TOTAL)["status"] == "pass"


def test_a_policy_that_forbids_the_scripts_gives_no_verdict(context, course):
    policy = [("Content-Security-Policy", "script-src 'self' 'wasm-unsafe-eval'")]
    with serving(course, policy) as other:
        lesson = Lesson(context.new_page(), other.page("total")).ready()
        lesson.page.click("#check")
        expect(lesson.panel).to_contain_text("That is not your fault")


def test_java_needs_the_command(context, course):
    page = Lesson(context.new_page(), course.page("java")).page
    expect(page.locator("#bench")).to_contain_text("Write Own.java on your own computer")


def test_firefox_names_the_same_mistakes_and_lines(course, firefox):  # noqa: F811
    firefox.navigate(course.file("total"))
    for code, place, text in [
        (UNDEFINED, ".finding h4", "uses undefined or null"),
        (UNCLOSED, ".place pre", "return (1;"),
        (RECURSION, ".finding h4", "recursion"),
        (ENDLESS, ".place pre", "for (;;)"),
        (TOTAL, "#panel h3", "Well done"),
    ]:
        firefox.use("check", code)
        firefox.shows(place, text)
