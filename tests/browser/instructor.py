"""The desk, used as an instructor would, and the downloads that they bring to it."""

import io
import json
import zipfile
from pathlib import Path

from playwright.sync_api import expect

WORKSHEET = (
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade)\r\n"
)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, newline="")
    return folder


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def canvas(folder, file, programs):
    """A download and its gradebook, which also lists a student who handed nothing in."""
    work = {f"student{n:02}_{100 + n}_{900 + n}_{file}": code for n, code in enumerate(programs)}
    rows = [f'"Student, {n:02}",{100 + n},s{n},A,\r\n' for n in range(len(programs) + 1)]
    head = "Student,ID,SIS Login ID,Section,Lab 5 (72)\r\n    Points Possible,,,,10.00\r\n"
    write(folder, {"grades.csv": head + "".join(rows)})
    return [zipped(folder / "submissions.zip", work), folder / "grades.csv"]


def moodle(folder, file, programs):
    """The same for Moodle. A program may also be several files, by their names."""
    work, rows = {}, []
    for n, code in enumerate(programs):
        for name, text in (code if isinstance(code, dict) else {file: code}).items():
            work[f"Student {n:02}_{100 + n}_assignsubmission_file/{name}"] = text
    for n in range(len(programs) + 1):
        status = "Submitted for grading" if n < len(programs) else "No submission"
        rows.append(
            f"Participant {100 + n},Student {n:02},s{n}@example.org,{status},,10.00,Yes,-,-\r\n"
        )
    write(folder, {"worksheet.csv": WORKSHEET + "".join(rows)})
    return [zipped(folder / "PY1-Lab 5-77.zip", work), folder / "worksheet.csv"]


def verdicts(results):
    """What must be the same in the page and in the command, for each student in order."""
    checks = ("id", "status", "score", "failed", "diagnosis")
    return [
        (one["status"], one["score"], [[check[key] for key in checks] for check in one["checks"]])
        for one in results["submissions"]
    ]


class Desk:
    def __init__(self, page, url):
        self.page, self.trouble = page, page.locator("#trouble")
        page.goto(url)
        self.settled()

    def settled(self):
        expect(self.page.locator("#desk")).to_have_attribute("aria-busy", "false")
        return self

    def tab(self, name):
        self.page.click(f"#tabs a[href='#{name}']")
        expect(self.page.locator(f"#tabs a[href='#{name}']")).to_have_attribute(
            "aria-current", "true"
        )
        return self

    def give(self, zone, paths):
        paths = paths if isinstance(paths, list) else [paths]
        field = self.page.locator(f"#{zone}-{'folder' if paths[0].is_dir() else 'files'}")
        old = field.element_handle()
        field.set_input_files(paths)
        self.page.wait_for_function("(old) => !old.isConnected", arg=old)
        return self.settled()

    def choose(self, exercise):
        self.page.select_option("#exercise", exercise)
        expect(self.page.locator("#chosen")).to_have_text(exercise)
        return self

    def grade(self):
        self.page.click("#grade")
        return self.graded()

    def graded(self):
        done = self.page.locator("#progress[hidden], #trouble:not([hidden])")
        expect(done.first).to_be_attached(timeout=900_000)
        assert self.trouble.is_hidden(), self.trouble.inner_text()
        return self.settled()

    def save(self, output):
        self.tab("results")
        with self.page.expect_download() as download:
            self.page.click(f"#save-{output}")
        return Path(download.value.path()).read_bytes()

    def results(self):
        return json.loads(self.save("results"))

    def student(self, name):
        self.tab("review").page.locator("#students a", has_text=name).click()
        expect(self.page.locator("#student")).to_have_attribute("data-name", name)
        return self.page.locator("#student")

    def doubt(self, kind):
        return self.tab("doubts").page.locator(f".doubt[data-kind={kind}]")
