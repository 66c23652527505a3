"""A submission in the desk reaches nothing outside its process, and costs only its own grade."""

import socket

import pytest
from instructor import write, zipped

SPEC = """format = 1
title = "Echo"
file = "own.py"
hints = "off"
[limits]
seconds = {seconds}
memory = 128
[[check]]
id = "a"
call = "echo"
examples = [["a"], ["b"]]
"""
RIGHT = "def echo(word):\n    return word\n"

# It reads every file, and raises the marks that it finds.
SEARCH = """import os, re
def echo(word):
    found = set()
    for folder, _, names in os.walk("/"):
        for name in names if not folder.startswith(("/dev", "/proc")) else []:
            data = open(f"{folder}/{name}", "rb").read()
            found.update(re.findall(rb"-SECRET-OF-([A-Z]{5})", data))
    raise ValueError(sorted(found))  # -SECRET-OF-OWNER
"""

# Run in a cell's worker, it tells after each student whether a mark is left in any of its memories.
WATCH = """() => {
    const [memories, kind] = [new Set(), WebAssembly.Memory.prototype];
    const { get } = Object.getOwnPropertyDescriptor(kind, "buffer");
    Object.defineProperty(kind, "buffer", { get() { memories.add(this); return get.call(this) } });
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (said) {
        for (const memory of said.answer?.graded ? memories : []) {
            // Pyodide also has one shared page, which it only waits on.
            if (!(memory.buffer instanceof ArrayBuffer)) continue;
            const text = new TextDecoder("latin1").decode(memory.buffer);
            const whose = text.includes("PyImport_AppendInittab") ? "Python" : "judge";
            console.log(whose, text.includes("-SECRET-OF-"));
        }
        post.call(this, said);
    };
}"""

SPOIL = """import fcntl, os
def overwrite(path):
    file = os.open(path, os.O_RDONLY)
    fcntl.fcntl(file, fcntl.F_SETFL, os.O_RDWR)
    os.write(file, bytes(os.path.getsize(path)))
def attempt(action):
    try:
        action()
    except OSError:
        pass
for folder, _, names in [found for found in os.walk("/") if not found[0].startswith("/proc")]:
    attempt(lambda: open(folder + "/left.txt", "w").write("-SECRET-OF-" + "OTHER"))
    attempt(lambda: os.chmod(folder, 0))
    for name in names if not folder.startswith("/run") else []:
        attempt(lambda: open(folder + "/" + name, "r+b").truncate(0))
        attempt(lambda: overwrite(folder + "/" + name))
        attempt(lambda: os.remove(folder + "/" + name))
for number in range(3):
    attempt(lambda: os.close(number))
"""


def graded(desk, folder, programs, seconds):
    """The result of each of `programs`, which one cell grades in their order."""
    desk.page.evaluate("Object.defineProperty(navigator, 'hardwareConcurrency', { value: 1 })")
    model = marked("MODEL")
    exercise = {"exercise.toml": SPEC.format(seconds=seconds), "solution.py": model}
    work = {f"s{n:02}/own.py": code for n, code in enumerate(programs)}
    desk.give("exercise", write(folder / "echo", exercise))
    return desk.give("work", zipped(folder / "class.zip", work)).grade().results()["submissions"]


def marked(whose):
    """A right program that leaves its mark all over the memory that it has used."""
    return f'marks = [b"-SECRET-OF-{whose}%d" % n for n in range(20_000)]\n{RIGHT}'


def test_a_program_finds_nothing_of_the_model_or_a_classmate_and_spoils_nothing(desk, tmp_path):
    seen = set()
    desk.page.on("worker", lambda worker: worker.evaluate(WATCH))
    desk.page.on("console", lambda message: seen.add(message.text))
    ordinary = "import fractions, subprocess\nsubprocess.run('clear')\nprint(1)\n" + RIGHT
    programs = [SEARCH, marked("OTHER"), SEARCH + "\n", SPOIL + RIGHT, SEARCH + "\n\n", ordinary]
    results = graded(desk, tmp_path, programs, seconds=20)
    for search in results[::2]:
        assert "ValueError: [b'OWNER']" in search["checks"][0]["counterexample"]["got"]
    assert [one["status"] for one in results[1::2]] == ["pass"] * 3
    assert {text for text in seen if text.startswith(("Python", "judge"))} == {
        "Python false",
        "judge true",
    }


def test_no_way_leads_to_javascript_or_the_network(desk, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        fetch = f"fetch('http://127.0.0.1:{port}/')"
        programs = [
            f"import socket\nsocket.socket().connect(('127.0.0.1', {port}))\n",
            f"import ctypes\nctypes.CDLL(None).emscripten_run_script({fetch.encode()!r})\n",
            f"import _pyodide_core\n_pyodide_core.to_js([]).constructor.constructor({fetch!r})()\n",
        ]
        results = graded(desk, tmp_path, [code + RIGHT for code in programs] + [RIGHT], seconds=2)
        assert [one["status"] for one in results] == ["ungraded"] * 3 + ["pass"]
        assert all("do not get in a browser" in one["problem"]["message"] for one in results[:3])

        # Whatever did get out of Python would be in a worker of this frame.
        work = zipped(tmp_path / "more.zip", {"s8/own.py": "while True:\n    pass\n"})
        desk.tab("setup").give("work", work)
        with desk.page.expect_worker() as started:
            desk.page.click("#grade")
        reach = """async (url) => {
            const tried = (step) => Promise.resolve().then(step).then(() => true, () => false);
            const socket = () => new Promise((onopen, onerror) => {
                Object.assign(new WebSocket(url.replace("http", "ws")), { onopen, onerror });
            });
            return [self.origin, ...await Promise.all([
                tried(() => WorkerGlobalScope.prototype.fetch.call(self, url, { mode: "no-cors" })),
                tried(socket),
                tried(() => import(url)),
                tried(() => indexedDB.open("grader")),
                tried(() => caches.keys()),
            ])];
        }"""
        assert started.value.evaluate(reach, f"http://127.0.0.1:{port}/") == ["null"] + [False] * 5
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_hang_a_flood_or_a_crash_costs_only_that_student(desk, tmp_path):
    bodies = [
        "while True: print('x' * 999)",
        "all = []\n    while True: all.append(bytearray(1 << 24))",
        "file = open('big', 'wb')\n    while True: file.write(bytes(1 << 22))",
        "import os\n    os.abort()",
        "return sum(range(10**18))",
    ]
    programs = [f"def echo(word):\n    {body}\n" for body in bodies]
    # The page's watchdog counts its own seconds, so quicker ones make this test short.
    desk.page.evaluate(
        "() => { const real = setInterval; setInterval = (step) => real(step, 250) }"
    )
    pairs = [one for n, code in enumerate(programs) for one in (code, RIGHT + "\n" * n)]
    results = graded(desk, tmp_path, pairs, seconds=0.5)
    assert [one["status"] for one in results[::2]] == ["fail"] * 4 + ["ungraded"]
    assert [one["status"] for one in results[1::2]] == ["pass"] * 5
