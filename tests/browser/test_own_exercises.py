"""An instructor's own exercises, of each kind, get the command's verdicts in the page."""

import json
import sys

import pytest
from helpers import Lesson, grader, own_site
from playwright.sync_api import expect

HEAD = 'format = 1\ntitle = "The `own` one"\nfile = "own.py"\n'
CHECK = '[[check]]\ntitle = "On `own`"\ncredit = "share"\nid = '
DOUBLE = "def double(n):\n    return 2 * n\n"
REPEAT = """import sys
word = open(sys.argv[2]).read().strip()
open("out.txt", "w").write(word * int(sys.argv[1]))
print(len(word) * int(sys.argv[1]))
"""
CHANCE = """import datetime, random
print(int(input("Bonus? ")) + random.randint(1, 6), datetime.date.today().year)
"""
PARITY = 'print("odd" if int(input("Number? ")) % 2 else "even")\n'
EXERCISES = {
    "repeat": {
        "exercise.toml": f"""{HEAD}{CHECK}"a"
args = [{{ range = [1, 4] }}, {{ choice = ["a word.txt"] }}]
files = {{ "a word.txt" = {{ choice = ["ab", "cde"] }} }}
writes = ["out.txt"]
""",
        "solution.py": REPEAT,
    },
    "chance": {
        "exercise.toml": f'{HEAD}{CHECK}"a"\ndialogues = [["1"], ["20"]]\n',
        "solution.py": CHANCE,
    },
    "parity": {
        "exercise.toml": f'{HEAD}{CHECK}"a"\ndialogue = [{{ range = [0, 5] }}]\n',
        "solution.py": PARITY,
    },
    "suites": {
        "exercise.toml": HEAD
        + "".join(
            f'{CHECK}"{name}"\ntests = ["{file}"]\n'
            for name, file in [("u", "test_u.py"), ("d", "examples.txt"), ("p", "test_p.py")]
        ),
        "solution.py": DOUBLE,
        "test_u.py": "import unittest, own\nclass T(unittest.TestCase):\n"
        "    def test_two(self):\n        self.assertEqual(own.double(2), 4)\n"
        "    def test_three(self):\n        self.assertEqual(own.double(3), 6)\n",
        "examples.txt": ">>> from own import double\n>>> double(5)\n10\n",
        "test_p.py": "import pytest\nfrom own import double\n"
        "@pytest.mark.parametrize('n', [2, 3])\n"
        "def test_n(n, capsys, tmp_path, monkeypatch):\n    assert double(n) == n + n\n",
    },
    "version": {
        "exercise.toml": f'{HEAD}python = "3.11"\n{CHECK}"a"\ncall = "double"\nexamples = [[1]]\n',
        "solution.py": DOUBLE,
    },
}


@pytest.fixture(scope="module")
def course():
    with own_site(EXERCISES, "--python", sys.executable) as host:
        yield host


class Both:
    def __init__(self, context, course, name, language="en"):
        self.exercise = course.folder / "own" / name
        page = next(course.site.glob(f"*{name}.{language}.html"))
        self.lesson = Lesson(context.new_page(), course.url + page.name)

    def agree(self, code):
        """The status that the page and the command both give, with the same points."""
        file = self.exercise.parent.parent / "own.py"
        file.write_text(code)
        told = grader("grade", self.exercise, file, "--format=json", "--python", sys.executable)
        results = [json.loads(told)["submissions"][0], self.lesson.check(code)]
        command, page = ((r["status"], r["score"], r.get("problem", {}).get("id")) for r in results)
        assert page == command, results[1]
        return page[0]


def test_arguments_and_files_reach_a_check_its_steps_and_a_run(context, course):
    both = Both(context, course, "repeat")
    page, panel = both.lesson.page, both.lesson.panel
    assert both.agree(REPEAT.replace("word * int", "'?' * int")) == "fail"
    page.get_by_role("button", name="Step through").click()
    panel.get_by_role("slider").press("End")
    expect(panel.locator(".variables")).to_contain_text("'ab'")
    assert both.agree(REPEAT) == "pass"
    expect(both.lesson.run()).to_contain_text("out.txt")
    page.get_by_label("a word.txt").fill("xyz")
    page.get_by_label("Arguments").fill("2 'a word.txt'")
    expect(both.lesson.run().locator(".written pre")).to_have_text("xyzxyz")
    page.get_by_label("Arguments").fill("2 'a")
    expect(both.lesson.run()).to_contain_text("not closed")


def test_chance_and_dates_are_those_of_the_model(context, course):
    both = Both(context, course, "chance")
    assert both.agree(CHANCE.replace("randint(1, 6)", "choice(range(1, 7))")) == "pass"
    assert both.agree(CHANCE.replace("(1, 6)", "(0, 9)")) == "fail"
    assert both.agree(CHANCE.replace(".year", ".year + 1")) == "fail"


def test_another_wording_is_for_the_teacher_and_no_fault_of_the_browser(context, course):
    both = Both(context, course, "parity")
    assert both.agree(PARITY.replace("print(", "print('Never', ")) == "ungraded"
    expect(both.lesson.panel).to_contain_text("Your teacher has to look at this")
    expect(both.lesson.panel).not_to_contain_text("browser")


def test_unittest_doctest_and_pytest_run_in_the_page(context, course):
    both = Both(context, course, "suites", "nl")
    assert both.agree(DOUBLE) == "pass"
    assert both.agree(DOUBLE.replace("2 * n", "n * n")) == "fail"
    expect(both.lesson.panel).to_contain_text("test_three")
    assert "`" not in both.lesson.page.inner_text("body") + both.lesson.page.title()


def test_students_are_held_to_the_courses_python(context, course):
    both = Both(context, course, "version")
    assert both.lesson.check(DOUBLE)["status"] == "pass"
    assert both.lesson.check("x = 1\n" + DOUBLE.replace("(n)", "[T](n)"))["status"] == "fail"
    expect(both.lesson.panel).to_contain_text("3.11")
    expect(both.lesson.marked()).to_contain_text("def double[T]")
    cells = [{"cell_type": "code", "source": own} for own in ["%matplotlib inline", DOUBLE]]
    both.lesson.load(json.dumps({"cells": cells}), "mine.ipynb")
    assert both.lesson.check()["status"] == "pass"
