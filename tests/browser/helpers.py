import contextlib
import functools
import json
import os
import subprocess
import tempfile
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

REPOSITORY = Path(__file__).resolve().parents[2]
GRADER = os.environ.get("GRADER", "grader")
WINNER = "tictactoe/05-winner"


def grader(*arguments):
    done = subprocess.run([GRADER, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode < 2 or '"ungraded"' in done.stdout, done.stderr
    return done.stdout


def source(name, file="solution.py"):
    return (REPOSITORY / "exercises" / name / file).read_text()


class Plain(SimpleHTTPRequestHandler):
    """A poor host: it sends no special headers."""

    def log_message(self, *_):
        pass


class Host:
    def __init__(self, folder, handler=Plain):
        self.folder, self.site = folder, folder / "a course" / "lessons"
        handler = functools.partial(handler, directory=folder)
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.origin = f"http://127.0.0.1:{self.server.server_port}"
        self.url = f"{self.origin}/a%20course/lessons/"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()

    def page(self, name, language="en"):
        return f"{self.url}{name.replace('/', '-')}.{language}.html"

    def file(self, name):
        return self.page(name).replace(self.origin, self.folder.as_uri())

    def framed(self, name, allowed):
        """A page that holds the lesson in a sandboxed frame."""
        frame = f'<iframe sandbox="{allowed}" src="{self.page(name)}" width=1200 height=800>'
        (self.folder / f"frame-{allowed}.html").write_text(frame)
        return f"{self.origin}/frame-{allowed}.html"


@contextlib.contextmanager
def own_site(exercises, *flags):
    """A host with the site of `exercises`, each given as the text of its files."""
    with tempfile.TemporaryDirectory() as folder, Host(Path(folder)) as host:
        for name, files in exercises.items():
            (host.folder / "own" / name).mkdir(parents=True)
            for file, text in files.items():
                (host.folder / "own" / name / file).write_text(text)
        grader("export", host.folder / "own", "--format=site", "--out", host.site, *flags)
        yield host


CHECK = """() => new Promise((resolve) => {
    const began = performance.now();
    const done = ({ detail }) => resolve([JSON.stringify(detail), performance.now() - began]);
    document.addEventListener("graded", done, { once: true });
    const refusal = () => document.querySelector("[data-why]");
    new MutationObserver(() => refusal() && resolve([null, refusal().parentNode.textContent]))
        .observe(document.getElementById("panel"), { childList: true });
    document.getElementById("check").click();
})"""


class Lesson:
    """An exercise's page, used as a student would."""

    def __init__(self, page, url=None):
        self.page, self.panel = page, page.locator("#panel")
        if url:
            page.goto(url)

    def ready(self):
        expect(self.page.locator("#bench")).to_have_attribute("data-state", "ready")
        return self

    def load(self, code, name="mine.py"):
        data = code.encode() if isinstance(code, str) else code
        # A link may have been followed a moment ago.
        self.page.wait_for_selector("#picker", state="attached")
        self.page.wait_for_load_state()
        self.page.evaluate("document.getElementById('notice').replaceChildren()")
        self.page.set_input_files(
            "#picker", {"name": name, "mimeType": "text/plain", "buffer": data}
        )
        expect(self.page.locator("#notice")).to_contain_text(name)
        return self

    def code(self):
        with self.page.expect_download() as download:
            self.page.click("#download")
        return Path(download.value.path()).read_text()

    def check(self, code=None):
        """The result as `grade --format json` has it. `seconds` is then how long it took."""
        if code is not None:
            self.load(code)
        graded, detail = self.ready().page.evaluate(CHECK)
        assert graded, detail
        self.seconds = detail / 1000
        return json.loads(graded)

    def run(self, code=None):
        if code is not None:
            self.load(code)
        self.ready().page.click("#run")
        return self.settled()

    def settled(self):
        expect(self.panel).to_have_attribute("aria-busy", "false")
        return self.panel

    def type_line(self, line):
        self.page.fill("#keyboard", line)
        self.page.keyboard.press("Enter")
        return self.settled()

    def marked(self, kind="fault"):
        return self.page.locator(f"#editor .mark-{kind}")
