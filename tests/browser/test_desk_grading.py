"""A download and its sheet give in the desk what they give in the command."""

import json
import sys

from helpers import WINNER, grader, source
from instructor import Desk, canvas, moodle, unzipped, verdicts, write, zipped
from playwright.sync_api import expect
from test_own_exercises import DOUBLE, EXERCISES

WINNERS = [
    source(WINNER),
    source(WINNER, "wrong/misses-anti-diagonal.py"),
    "def winner(board):\n    while True:\n        pass\n",
    "def winner(board:\n",
    "import a_library_that_nobody_has\n" + source(WINNER),
]


def agrees_with_the_command(desk, exercise, files, folder):
    outputs = ["--out", folder / "import.csv", "--out", folder / "results.json", "--no-hints"]
    command = [exercise, files[0], "--roster", files[1], "--python", sys.executable]
    grader("grade", *command, *outputs, "--out", "-", "--format", "json")
    expected = verdicts(json.loads((folder / "results.json").read_text()))
    assert {"pass", "fail"} <= {status for status, _, _ in expected}
    assert verdicts(desk.results()) == expected
    assert desk.save("sheet") == (folder / "import.csv").read_bytes()


def test_functions_from_canvas_also_offline(desk, tmp_path):
    desk.page.evaluate("navigator.serviceWorker.ready")
    desk.page.context.set_offline(True)
    desk.page.reload()
    files = canvas(tmp_path, "tictactoe.py", WINNERS)
    desk.settled().give("work", files).choose(WINNER).grade()
    agrees_with_the_command(desk, WINNER, files, tmp_path)
    assert "diagonal" in desk.save("report").decode()
    assert desk.save("gradebook").decode().splitlines()[1].startswith('"Student, 00",100,5,')
    assert "diagonal" in unzipped(desk.save("feedback"))["Student, 01.txt"]


def test_console_programs_from_moodle_with_an_exercise_in_a_zip(desk, tmp_path):
    right = EXERCISES["repeat"]["solution.py"]
    programs = [right, right.replace("word * int", "word * 2 * int"), "while True:\n    print(1)\n"]
    files = moodle(tmp_path, "own.py", programs)
    exercise = zipped(tmp_path / "repeat.zip", EXERCISES["repeat"])
    desk.give("exercise", exercise).give("work", files).grade()
    agrees_with_the_command(desk, write(tmp_path / "repeat", EXERCISES["repeat"]), files, tmp_path)
    letters = unzipped(desk.save("feedback"))
    assert min(letters).startswith("Student 00_100_assignsubmission_file")


def test_test_files_with_an_exercise_in_a_folder(desk, tmp_path):
    exercise = write(tmp_path / "suites", EXERCISES["suites"])
    files = moodle(tmp_path, "own.py", [DOUBLE, "def double(n):\n    return n * n\n"])
    desk.give("work", files).give("exercise", exercise).grade()
    agrees_with_the_command(desk, exercise, files, tmp_path)


def test_grading_goes_on_after_a_stop_and_a_reload(desk, tmp_path):
    work = {f"s{n:02}.py": f"{source(WINNER)}# {n}\n" for n in range(16)}
    desk.give("work", zipped(tmp_path / "class.zip", work)).choose(WINNER).page.click("#grade")
    desk.page.wait_for_function("() => document.querySelector('progress').value > 0")
    desk.page.click("#stop")
    expect(desk.page.locator("#grade")).to_be_visible()
    desk.page.reload()
    left = desk.settled().page.locator("#progress span").inner_text()
    assert 0 < int(left.split()[-1]) < 16
    assert [one["status"] for one in desk.grade().results()["submissions"]] == ["pass"] * 16


def test_another_language_is_named_first_and_its_results_open_for_review(desk, tmp_path):
    wrong = "function winner(board) {\n  return null;\n}\n"
    download = zipped(tmp_path / "class.zip", {"s1.js": wrong, "s2.js": wrong + "\n"})
    desk.give("work", download).choose(WINNER)
    expect(desk.page.locator(".callout.warn")).to_contain_text("2 submissions need the grader")
    expect(desk.page.locator("#progress")).to_be_hidden()

    grader("grade", WINNER, download, "--out", tmp_path / "results.json")
    changed = zipped(tmp_path / "later.zip", {"s1.js": wrong, "s2.js": wrong + "// new\n"})
    desk.give("work", [changed, tmp_path / "results.json"])
    expect(desk.page.locator(".callout.warn").last).to_contain_text("1 of the results")
    expect(desk.student("s2").locator("#total")).to_have_text("not graded")
    student = desk.student("s1")
    expect(student.locator("#total")).to_have_text("0 / 5")
    expect(student.locator(".listing")).to_contain_text("return null;")

    course = 'format = 1\ntitle = "Term"\nroster = "roster.csv"\n[[assignment]]\nid = "week-1"\n'
    course += f'exercises = "{WINNER}"\ndownload = "class.zip"\n'
    folder = write(tmp_path / "term", {"course.toml": course, "roster.csv": "name\ns1\ns2\n"})
    download.rename(folder / "class.zip")
    grader("course", folder, "--no-hints")
    with desk.page.expect_navigation():
        desk.page.select_option("#class", "")
    desk.page.wait_for_selector("#work-folder", state="attached")
    student = desk.give("work", folder).student("s2")
    expect(student.locator("#total")).to_have_text("0 / 5")
    expect(student.locator(".findings")).to_contain_text("winner(")


def test_what_cannot_be_used_is_refused_and_changes_nothing(context, desk_host, tmp_path):
    desk = Desk(context.new_page(), desk_host.url + "index.nl.html")
    write(tmp_path, {"sheet.csv": "a,b\n1,2\n", "results.json": "[1]", "notes/a.txt": ""})
    for zone, name, said in [
        ("work", "sheet.csv", "no column of student names"),
        ("work", "results.json", "results.json"),
        ("exercise", "notes", "Er is geen oefening gevonden"),
    ]:
        expect(desk.give(zone, tmp_path / name).trouble).to_contain_text(said)
    expect(desk.page.locator(".zone .good")).to_have_count(0)
