"""Settling doubts and marking by hand in the desk, and keeping all of that."""

import io
import zipfile

from helpers import WINNER, grader, source
from instructor import Desk, moodle, unzipped, write, zipped
from playwright.sync_api import expect
from test_own_exercises import EXERCISES, PARITY

RIGHT, WRONG = source(WINNER), source(WINNER, "wrong/misses-anti-diagonal.py")
STORED = """async () => (await indexedDB.databases()).length && new Promise((resolve) => {
    indexedDB.open("grader desk " + location.pathname).onsuccess = ({ target: { result } }) => {
        const files = result.transaction("files").objectStore("files").getAllKeys();
        files.onsuccess = () => resolve(files.result.map(([, path]) => path), result.close());
    };
})"""


def test_doubts_are_settled_with_a_click_and_the_command_agrees(desk, tmp_path):
    wordy = PARITY.replace("print(", 'print("It is", ')
    work = {
        "student-01/own.py": PARITY,
        "student-02/own.py": wordy,
        "studnet-03/own.py": PARITY + "\n",
        "student-04/a/own.py": PARITY,
        "student-04/b/own.py": 'input()\nprint("odd")\n',
    }
    write(
        tmp_path, {"sheet.csv": "name,grade\n" + "".join(f"student-0{n},\n" for n in range(1, 5))}
    )
    desk.give("exercise", write(tmp_path / "parity", EXERCISES["parity"]))
    desk.give("work", [zipped(tmp_path / "class.zip", work), tmp_path / "sheet.csv"]).grade()
    expect(desk.page.locator(".doubt")).to_have_count(3)

    for kind, evidence, label in [
        ("whose", "own.py", "It is the work of student-03"),
        ("file", 'print("odd")', "Grade a/own.py"),
        ("wording", "It is", "It is right"),
    ]:
        expect(desk.doubt(kind)).to_contain_text(evidence)
        desk.doubt(kind).get_by_role("button", name=label).click()
        expect(desk.page.locator("#progress")).to_contain_text("of 1")
        expect(desk.graded().doubt(kind)).to_have_count(0)
    sheet = desk.save("sheet")
    assert sheet.decode().splitlines()[1:] == [f"student-0{n},1" for n in range(1, 5)]

    zipfile.ZipFile(io.BytesIO(desk.save("course"))).extractall(tmp_path / "course")
    grader("course", tmp_path / "course")
    assert (tmp_path / "course/results/import.csv").read_bytes() == sheet


def test_marks_reach_the_students_and_nothing_typed_is_lost(desk, desk_host, tmp_path):
    page, keys = desk.page, desk.page.keyboard
    desk.give("work", moodle(tmp_path, "tictactoe.py", [RIGHT, WRONG, WRONG + "# <b>\n"]))
    desk.choose(WINNER)
    page.fill("#part-name", "Style")
    page.fill("#part-most", "5")
    keys.press("Enter")
    expect(page.locator(".decided")).to_contain_text("style: up to 5")
    student = desk.grade().student("Student 00")

    def enter(key, text, last="Enter"):
        keys.press(key)
        keys.type(text)
        keys.press(last)

    enter("p", "4,5")
    expect(page.locator("#total")).to_have_text("9.5 / 10")
    keys.press("Escape")
    keys.press("j")
    expect(student).to_have_attribute("data-name", "Student 01")
    keys.press("l")
    keys.press("ArrowDown")
    enter("Enter", "- too long; =1", "Control+Enter")
    expect(student.locator(".listing .decided")).to_contain_text("- too long; =1")
    page.select_option("#to", index=1)
    page.fill("#comment", "Both diagonals\ncount")
    keys.press("Control+Enter")
    expect(student.locator(".card .decided")).to_have_count(1)
    page.fill("#reason", "Shown in the lab")
    keys.press("Escape")
    enter("s", "70x")
    expect(desk.trouble).to_contain_text("not a clear number")
    page.fill("#score", "7")
    page.reload()
    expect(page.locator("#reason")).to_have_value("Shown in the lab")
    page.press("#score", "Enter")
    expect(page.locator("#total")).to_have_text("7 / 10")

    # A second tab that has missed a change may not write over it.
    other = Desk(page.context.new_page(), desk_host.url + "#review/2")
    other.page.fill("#comment", "From the second tab")
    page.fill("#comment", "From the first tab")
    page.press("#comment", "Control+Enter")
    expect(student.locator(".decided", has_text="From the first tab")).to_have_count(1)
    other.page.press("#comment", "Control+Enter")
    expect(other.trouble).to_contain_text("changed in another tab")
    expect(other.page.locator("#comment")).to_have_value("From the second tab")
    other.page.close()

    letters = list(unzipped(desk.save("feedback")).values())
    assert "In tictactoe.py, line 2: - too long; =1" in letters[1]
    assert "Shown in the lab" in letters[1] and "From the first tab" in letters[1]
    assert ["Both diagonals\ncount" in letter for letter in letters] == [False, True, True]

    again = moodle(tmp_path, "tictactoe.py", [RIGHT, RIGHT + "\n", WRONG + "# <b>\n"])
    desk.tab("setup").give("work", again[0])
    expect(page.locator("#progress")).to_contain_text("to grade: 1")
    expect(desk.doubt("changed")).to_contain_text("Student 01")
    expect(desk.student("Student 01").get_by_text("Made for an earlier version")).to_have_count(4)
    desk.doubt("changed").get_by_role("button", name="Keep it").click()
    expect(desk.doubt("changed")).to_have_count(0)

    assert "overrides.csv" in page.evaluate(STORED)
    with page.expect_navigation():
        page.click("#forget")
    expect(page.locator(".zone")).to_have_count(2)
    assert page.evaluate(STORED) == []


def test_decisions_outlast_a_late_sheet_and_a_chosen_column_stays(desk, tmp_path):
    page = desk.page
    desk.give("work", zipped(tmp_path / "submissions.zip", {"mullerjan_7_9_a.pdf": "%PDF-"}))
    desk.choose(WINNER)
    for name in ("a", "b"):
        page.fill("#part-name", name)
        page.fill("#part-most", "5")
        page.keyboard.press("Enter")
        expect(page.locator(".decided").last).to_contain_text(f"{name}: up to 5")
    desk.grade().student("mullerjan")
    page.fill("#points-0", "4")
    page.fill("#points-1", "3")
    expect(page.locator(".steps-of")).to_contain_text("a: 4 of 5")
    page.keyboard.press("Enter")
    expect(page.locator("#total")).to_have_text("7 / 15")

    sheet = 'Student,ID,Section,Lab 4 (1)\nPoints Possible,,,15\n"Müller, Jan Peter",7,A,3\n'
    desk.tab("setup").give("work", write(tmp_path, {"sheet.csv": sheet}) / "sheet.csv")
    page.select_option("#column", "")
    page.locator(".decided button").last.click()
    expect(page.locator(".decided")).to_have_count(1)
    desk.give("work", tmp_path / "submissions.zip")
    assert desk.save("sheet").decode().endswith('"Müller, Jan Peter",7,A,3,4\n')
    saved = zipfile.ZipFile(io.BytesIO(desk.save("course"))).namelist()
    assert "overrides.csv" in saved and not [name for name in saved if "built-in" in name]
