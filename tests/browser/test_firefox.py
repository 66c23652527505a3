"""The main paths in Firefox, which Playwright drives only in a build of its own."""

import shutil

import pytest
from helpers import WINNER, source
from instructor import moodle
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from test_carry import TABLE

PAGE = "return document.querySelector(arguments[0])?.innerText ?? ''"


class Firefox(Marionette):
    def shows(self, place, text):
        def is_seen(_):
            return text in self.execute_script(PAGE, [place])

        Wait(self, timeout=120).until(is_seen, message=f"{place} does not show {text}")

    def press(self, selector):
        self.find_element(By.CSS_SELECTOR, selector).click()

    def give(self, field, *files):
        # The driver types only into what it can see.
        self.execute_script("document.getElementById(arguments[0]).hidden = false", [field])
        self.find_element(By.ID, field).send_keys("\n".join(map(str, files)))

    def use(self, tool, code):
        self.shows("#status", " ready")
        file = self.folder / f"program-{len(list(self.folder.iterdir()))}.py"
        file.write_text(code)
        self.give("picker", file)
        self.shows("#notice", file.name)
        self.press(f"#{tool}")


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firefox")
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    firefox = Firefox(bin=path, headless=True, port=0, gecko_log=str(folder / "log"))
    try:
        firefox.folder = folder
        firefox.start_session()
        yield firefox
    finally:
        firefox.cleanup()


def test_check_step_reload_and_carry(host, firefox):
    firefox.navigate(host.page(WINNER))
    firefox.use("check", source(WINNER, "wrong/misses-anti-diagonal.py"))
    firefox.shows(".finding h4", "diagonal")
    firefox.press(".finding .step")
    firefox.shows(".variables", "board")
    firefox.use("check", "def winner(board):\n    while True:\n        pass\n")
    firefox.shows(".place pre", "while True:")
    firefox.use("check", TABLE)
    firefox.shows("#panel h3", "Well done, 5 of 5 points")
    firefox.refresh()
    firefox.shows("#editor", "for line in LINES")
    firefox.press("a[rel=next]")
    firefox.shows("#notice", "came along")
    firefox.shows("#editor", "LINES.append")


def test_a_run_with_files_from_a_folder_on_disk(host, firefox):
    firefox.navigate(host.file("examples/river-levels"))
    firefox.use("run", source("examples/river-levels"))
    firefox.shows("#panel", "is waiting")
    firefox.find_element(By.ID, "keyboard").send_keys("1", Keys.ENTER)
    firefox.shows(".written", "peaks.txt")


def test_a_check_in_a_sandboxed_frame(host, firefox):
    firefox.navigate(host.framed(WINNER, "allow-scripts"))
    firefox.switch_to_frame(0)
    firefox.shows("#storage", "a tab of its own")
    firefox.press("#check")
    firefox.shows("#panel h3", "Not there yet")


def test_the_desk_from_a_download_to_a_comment_and_the_sheet(desk_host, firefox, tmp_path):
    firefox.switch_to_frame()
    firefox.navigate(desk_host.url)
    firefox.shows("#work-zone", "None yet")
    programs = [source(WINNER), source(WINNER, "wrong/misses-anti-diagonal.py")]
    firefox.give("work-files", *moodle(tmp_path, "tictactoe.py", programs))
    firefox.shows("#work-zone", "worksheet.csv")
    firefox.press(f"#exercise [value='{WINNER}']")
    firefox.shows("#progress", "to grade: 2")
    firefox.press("#grade")
    firefox.shows("#total", "5 / 5")
    firefox.press("#students a[href='#review/1']")
    firefox.shows("#total", "0 / 5")
    firefox.find_element(By.ID, "comment").send_keys("Two diagonals", Keys.CONTROL, Keys.ENTER)
    firefox.shows(".decided", "Two diagonals")
    firefox.refresh()
    firefox.shows(".decided", "Two diagonals")
    firefox.press("#tabs a[href='#results']")
    firefox.shows("#save-sheet", "The filled sheet")
    firefox.press("#save-sheet")
    firefox.shows("#desk", "filled 2 of 3 rows")
