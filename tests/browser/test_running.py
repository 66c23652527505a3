"""The button Run, and what stays in view and in step with the code."""

import pytest
from helpers import WINNER, source
from playwright.sync_api import expect

RIVER = "examples/river-levels"


def test_a_program_has_its_files_and_shows_what_it_writes_and_how_it_ends(visit):
    lesson = visit(RIVER)
    lesson.run(source(RIVER))
    expect(lesson.type_line("1")).to_contain_text("has finished")
    lesson.page.get_by_label("levels.txt").fill("1\n77\n2\n")
    lesson.run()
    expect(lesson.type_line("50").locator(".written")).to_have_count(1)
    expect(lesson.panel.locator(".written")).to_contain_text("peaks.txt")
    expect(lesson.panel.locator(".written pre")).to_contain_text("77")
    lesson.run("import sys\nprint('a')\nprint('b', file=sys.stderr)\nsys.exit('c')\n")
    assert lesson.panel.locator(".screen").inner_text().split() == ["a", "b", "c"]
    expect(lesson.panel).to_contain_text("exit status 1")
    expect(lesson.panel.locator(".written")).to_have_count(0)


def test_a_function_that_reads_a_file_has_one_too(visit):
    name = "examples/stock"
    ran = visit(name).run(source(name) + "\nrestock(['honey'])\n")
    expect(ran.locator(".written")).to_contain_text("order.txt")


def test_the_old_codes_error_is_not_marked_in_the_new(visit):
    lesson = visit(WINNER)
    lesson.run("text = input()\nprint(int(text))\n")
    lesson.page.click("#editor .cm-line >> nth=0")
    lesson.page.keyboard.press("Home")
    lesson.page.keyboard.type("# new\n")
    expect(lesson.type_line("x")).to_contain_text("ValueError")
    expect(lesson.panel.get_by_text("You have changed your code")).to_be_visible()
    expect(lesson.marked()).to_have_count(0)
    lesson.run()
    lesson.type_line("x")
    expect(lesson.marked()).to_have_text("print(int(text))")


def test_the_field_stays_in_view_and_gets_every_key(visit):
    lesson = visit(WINNER)
    lesson.run("print(int(input('A long question. ' * 30)) + int(input()) + int(input()))")
    expect(lesson.page.locator("#keyboard")).to_be_in_viewport(ratio=1)
    lesson.page.click("h1")
    lesson.panel.locator(".screen").click(position={"x": 9, "y": 9})
    lesson.page.keyboard.type("100\n20\n3\n")
    expect(lesson.panel.locator(".screen")).to_contain_text("123")


def test_a_new_line_is_indented_as_its_function_is(no_python, visit):
    code = "def a():\n\tif a:\n\t\tb = 1\n\ndef c():\n  d = 1\n"
    lesson = visit(WINNER).load(code)
    for line, typed in [(5, "\nif d:\ne = 2"), (2, "\nf = 3")]:
        lesson.page.click(f"#editor .cm-line >> nth={line}")
        lesson.page.keyboard.press("End")
        lesson.page.keyboard.type(typed)
    assert lesson.code() == code.replace("b = 1", "b = 1\n\t\tf = 3") + "  if d:\n    e = 2\n"


SIZES = [(1366, 650), (1280, 800), (390, 700)]


def test_a_hint_lands_in_view_and_stopping_it_keeps_the_feedback(visit):
    lesson = visit(WINNER)
    page = lesson.page
    lesson.check("# filler\n" * 40 + source(WINNER).replace("range(3)", "range(2)"))
    ask, stop = page.get_by_role("button", name="where to look"), page.locator(".advice button")
    # A click by script, since the hint may be there before the driver has clicked twice.
    ask.evaluate("ask => { ask.click(); document.getElementById('stop').click() }")
    expect(page.locator(".advice")).to_contain_text("Stopped")
    expect(page.locator(".finding .board")).to_be_visible()
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        lesson.ready()
        stops = ask.evaluate(STOPS_IN_VIEW)
        assert stops == [True, True] or width < 1000 and True in stops
        expect(stop).to_contain_text("Line")
        expect(lesson.marked("hint")).to_have_text("    for n in range(2):")
        expect(page.locator(".advice")).to_be_in_viewport(ratio=0.98)
        if width > 1000:
            # The editor may be narrower than its longest line.
            expect(lesson.marked("hint").locator("span").last).to_be_in_viewport(ratio=0.9)


CHOOSER = """def minimax(board):
    if terminal(board):
        return None
    best, move = None, None
    for action in actions(board):
        score = value(result(board, action))
        if player(board) == "X":
            if best is None or score > best:
                best, move = score, action
        elif best is None or score > best:
            best, move = score, action
    return move
"""


def test_a_comparison_that_is_turned_round_in_minimax_gets_its_line(visit):
    exercise = "tictactoe/08-minimax"
    lesson = visit(exercise)
    lesson.check(source(exercise).partition("def minimax")[0] + CHOOSER)
    lesson.page.get_by_role("button", name="where to look").click()
    line = "        elif best is None or score > best:"
    expect(lesson.marked("hint")).to_have_text(line, timeout=180_000)


STOPS_IN_VIEW = """(ask) => {
    ask.click();
    return [...document.querySelectorAll(".advice button, #stop")].map((part) => {
        const { x, y, width, height } = part.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === part;
    });
}"""


def test_the_duel_is_in_view_and_draws_a_move_before_the_reply(visit):
    name = "tictactoe/08-minimax"
    lesson = visit(name).load("def minimax(board):\n    return (1, 1)\n").ready()
    for width, height in SIZES:
        lesson.page.set_viewport_size({"width": width, "height": height})
        lesson.page.evaluate("scrollTo(0, 0)")
        lesson.page.click("#duel")
        expect(lesson.settled().locator(".board")).to_be_in_viewport(ratio=0.99)
    at_once = "cell => { cell.click(); return document.querySelector('.duel td').textContent }"
    assert lesson.panel.locator("td button").first.evaluate(at_once) == "X"
    lesson.settled().locator("td button").first.click()
    expect(lesson.panel).to_contain_text("(1, 1), which is not a free cell")


@pytest.mark.parametrize(
    "name, right, wrong",
    [
        (
            "tictactoe/03-actions",
            ["{(2, 1), (0, 2)}", "(2,1) (0,2)", "{[0, 2], [2, 1]}"],
            ["{(2, 0), (1, 2)}", "0221", "{(0, 2)}", "{0, 2, 2, 1}"],
        ),
        ("tictactoe/08-minimax", ["(1,1)", "1, 1", "[1, 1]."], ["11", "1.1", "1", "(1, 1, 1)"]),
        ("tictactoe/07-utility", ["1", "+1.0"], ["-1", "'1'", "[1]", "True"]),
    ],
)
def test_a_prediction_is_compared_as_a_value(no_python, visit, name, right, wrong):
    page = visit(name, "nl").page
    for guess in right + wrong:
        page.evaluate("document.body.classList.remove('predicted')")
        page.fill("#guess", guess)
        page.keyboard.press("Enter")
        assert ("Dat klopt!" in page.inner_text("#predicted")) == (guess in right), guess
