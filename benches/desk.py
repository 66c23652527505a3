"""Times the desk in Chromium beside `grader grade`, on a seeded sample of real programs.

    python3 benches/desk.py DATA --grader target/release/grader --students 200

DATA is the unpacked `data.zip` of github.com/githubhuyang/refactory. It needs Playwright, Chromium
and Linux. Both make the class report and the feedback, with hints, on all cores. The desk's time
runs from the button Grade, and includes starting Python.
"""

from __future__ import annotations

import argparse
import contextlib
import json
import random
import runpy
import shutil
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

REFACTORY = runpy.run_path(str(Path(__file__).parent / "refactory/__main__.py"))


def megabytes(profile: Path) -> float:
    """What the browser's processes hold together, with shared pages counted once."""
    total = 0
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError, IndexError):
            if str(profile).encode() in (process / "cmdline").read_bytes():
                total += int((process / "smaps_rollup").read_text().split("Pss:")[1].split()[0])
    return total / 1000


def in_desk(page: Page, address: str, folder: Path) -> tuple[float, float, dict[str, Any]]:
    """Seconds, the peak of memory and the results."""
    page.goto(address)
    page.set_input_files("#exercise-folder", folder / "exercise")
    page.wait_for_selector("#chosen")
    page.set_input_files("#work-files", folder / "class.zip")
    page.click("#grade")
    began, peak = time.monotonic(), 0.0
    while page.locator("#progress").is_visible():
        peak = max(peak, megabytes(folder / "profile"))
        page.wait_for_timeout(1000)
    page.click("#tabs a[href='#results']")
    for output in ("report", "feedback", "results"):
        with page.expect_download() as download:
            page.click(f"#save-{output}")
    seconds, peak = time.monotonic() - began, max(peak, megabytes(folder / "profile"))
    return seconds, peak, json.loads(download.value.path().read_text())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--grader", default="grader")
    parser.add_argument("--question", default="question_1")
    parser.add_argument("--students", type=int, default=200)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        REFACTORY["lay_out"](
            next(options.data.rglob(options.question)), folder, ["correct", "wrong"]
        )
        with zipfile.ZipFile(folder / "class.zip", "w") as archive:
            for path in random.Random(0).sample(sorted(folder.glob("class/*")), options.students):
                archive.write(path, path.name)
        subprocess.run(
            [options.grader, "export", "--format=desk", "--out", folder / "desk"], check=True
        )
        began = time.monotonic()
        command = [options.grader, "grade", folder / "exercise", folder / "class.zip"]
        outputs = [f"--out={folder / name}" for name in ("class.html", "results.json")]
        subprocess.run([*command, *outputs, "--feedback", folder / "feedback.zip"], check=False)
        ours = time.monotonic() - began
        chromium = shutil.which("chromium")
        browser = playwright.chromium.launch_persistent_context(
            folder / "profile", executable_path=chromium
        )
        serve = [options.grader, "serve", folder / "desk", "--port=0"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = next(iter(server.stdout or []))
                seconds, peak, results = in_desk(browser.new_page(), address.strip(), folder)
            finally:
                server.kill()
        browser.close()
        expected = json.loads((folder / "results.json").read_text())
    known = {one["name"]: (one["status"], one["score"]) for one in expected["submissions"]}
    differ = [
        it for it in results["submissions"] if (it["status"], it["score"]) != known[it["name"]]
    ]
    for one in differ:
        print(f"{one['name']}: {one['status']} in the desk, {known[one['name']][0]} in the command")
    print(f"{len(known) - len(differ)} of {len(known)} grades are equal")
    print(f"command {ours:.1f} s, desk {seconds:.1f} s, ratio {seconds / ours:.2f}")
    print(f"the browser's peak memory: {peak:.0f} MB")


if __name__ == "__main__":
    main()
