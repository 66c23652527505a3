"""What `server` and `forked` are on a machine, for Pyodide in a web page.

web/src/worker/python.ts calls `serve` for each process, and afterwards puts all memory back as it
was. browser/interpreter.rs writes the orders, and reads the files that come of them.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import gc
import io
import os
import sys
from marshal import dumps, loads
from posix import _exit

from . import calls, chance, console, places, stepper, streams, system
from .journal import Journal
from .pace import Pace
from .program import Program
from .purity import can_be_kept
from .steps import unpack_batch
from .values import array, quote
from .watch import watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any, NoReturn

ORDER, JOURNAL, LOOKS, MODULES = "/run/order", "/run/journal", "/run/looks", "/run/modules"
COMPILED, WRITTEN, CACHE = "/run/compiled", "/run/written", "/cache"
# How many of the files that a run writes are shown, and how many bytes of each.
MOST_FILES, MOST_BYTES = 10, 20_000
# Seconds between two notes of how far the journal is, as a grader on a machine looks in.
LOOK = 0.05
# What Pyodide has loaded for itself, which a program must find neither present nor adapted.
FOREIGN = ("pyodide", "_pyodide", "pyodide_js", "js", "asyncio", "concurrent", "threading", "queue")

real_open = open


class Page:
    def __init__(self) -> None:
        self.pace = Pace()
        self.handler: Callable[[int, FrameType | None], None] | None = None
        self.is_ticking = False
        self.memory: Any = None
        self.looks = [(0, 0.0)]
        # In a student's own run: the files that it began with.
        self.given: dict[str, bytes] | None = None
        watch.host, watch.reserve = self, io.BytesIO(bytes(1 << 20))

    def seconds(self) -> float:
        return self.pace.seconds()

    def tick(self, handler: Callable[[int, FrameType | None], None] | None) -> None:
        self.handler = handler

    def signalled(self, number: int, frame: FrameType | None) -> None:
        if self.is_ticking or not self.handler:
            return
        self.is_ticking = True
        try:
            if not sys.gettrace():
                self.pace.measure()
            if self.pace.used > self.looks[-1][1] + LOOK:
                self.looks.append((self.memory.tell(), self.pace.used))
            self.handler(number, frame)
        except RecursionError:
            # The program has no room left for this, and will meet its own.
            pass
        finally:
            self.is_ticking = False

    def excuse(self) -> None:
        """Nobody else keeps the time here."""

    def leave(self) -> NoReturn:
        self.handler = None
        sys.settrace(None)
        sys.setrecursionlimit(sys.getrecursionlimit() + 50)
        self.looks.append((self.memory.tell(), self.seconds()))
        put(LOOKS, str([list(look) for look in self.looks]).encode())
        if self.given is not None:
            put(WRITTEN, array(written(self.given)[:MOST_FILES]).encode("utf-8", "replace"))
        if isinstance(self.memory, io.BytesIO):
            put(JOURNAL, self.memory.getbuffer())
        _exit(0)


class Script:
    """The grader's side of a dialogue, with its lines known beforehand."""

    def __init__(self, lines: list[bytes], before_last: Callable[[], None] | None = None) -> None:
        self.lines, self.before_last = lines[::-1], before_last

    def send(self, message: bytes) -> None:
        page.memory.write(message + b"\n")

    def receive(self) -> bytes:
        if not self.lines:
            page.leave()
        if len(self.lines) == 1 and self.before_last:
            self.before_last()
        return self.lines.pop()


def put(path: str, data: Any) -> None:
    with real_open(path, "wb", buffering=0) as file:
        file.write(data)


def written(given: dict[str, bytes]) -> list[str]:
    """Each file that is new or changed, as `Written` in browser/tryout.rs."""
    found = []
    for folder, _, names in sorted(os.walk(places.FOLDER)):
        for path in sorted(os.path.join(folder, name) for name in names):
            name = path[len(places.FOLDER) :]
            if "__pycache__" in name or not os.path.isfile(path) or not os.access(path, os.R_OK):
                continue
            with real_open(path, "rb") as file:
                data = file.read(max(MOST_BYTES, len(given.get(name, b""))) + 1)
            if data != given.get(name):
                start = quote(data[:MOST_BYTES].decode("utf-8", "replace"))
                text = "null" if b"\0" in data else start
                found.append(array([quote(name), text, str(len(data) > MOST_BYTES).lower()]))
    return found


def keep_compiled() -> None:
    """Spares each turn of a dialogue the compiling, which takes longer than all the rest."""
    compile_whole = Program.whole

    def whole(program: Program) -> Any:
        try:
            with real_open(COMPILED, "rb", buffering=0) as file:
                known, code = loads(file.read())
        except FileNotFoundError:
            known = code = None
        if known != (program.path, program.source):
            code = compile_whole(program)
            if can_be_kept(code):
                put(COMPILED, dumps(((program.path, program.source), code)))
        return code

    Program.whole = whole  # type: ignore[assignment,method-assign]


def cached(compile_source: Callable[[str, Any], Any]) -> Callable[[str, Any], Any]:
    """The library comes as source, as do our tools, and each process would compile them again."""

    def compile_once(path: str, source: Any) -> Any:
        name = f"{CACHE}/{hash((path, source)):x}-{len(source)}"
        try:
            with real_open(name, "rb", buffering=0) as file:
                return loads(file.read())
        except (OSError, EOFError):
            code = compile_source(path, source)
        if os.access(CACHE, os.W_OK):
            put(name, dumps(code))
        return code

    return compile_once


def serve() -> None:
    with real_open(ORDER, "rb", buffering=0) as file:
        files, depth, kind, message, *details = loads(file.read())
    for name, data in files:
        if "/" in name:
            os.makedirs(os.path.dirname(name), exist_ok=True)
        put(name, data)
    request = loads(message)
    chance.seed = request["seed"]
    # After a crash, the order comes again with a depth, and nothing may wait to be written.
    page.memory = real_open(JOURNAL, "wb", buffering=0) if depth else io.BytesIO()
    if depth:
        real_limit = sys.setrecursionlimit
        real_limit(depth)
        vars(sys)["setrecursionlimit"] = lambda limit: real_limit(min(limit, depth + 150))
    page.pace.begin()
    if kind == "calls":
        size, batches = details
        kept = {number: unpack_batch(batch) for number, batch in batches}
        calls.run(request, Journal(page.memory, size), kept)
    if kind == "run":
        # As in a terminal, which a check is not.
        put(WRITTEN, b"[]")
        page.given = dict(files)
        vars(sys).update(dict.fromkeys(["stderr", "__stderr__"], streams.stream(1, "w")))
    if kind in ("console", "run"):
        console.run(request, Script(*details))
    lines, call = details
    recorder = stepper.Recorder(page.memory.write)
    if call is not None:
        stepper.follow_call(request, call, recorder)
    stepper.follow_dialogue(request, Script(lines, recorder.begin), recorder, not lines)


def prepare() -> None:
    put(MODULES, " ".join(getattr(sys, "stdlib_module_names", ())).encode())
    sys.meta_path[:] = [finder for finder in sys.meta_path if isinstance(finder, type)]
    sys.path[:] = filter(None, sys.path)
    for name in [name for name in sys.modules if name.partition(".")[0] in FOREIGN]:
        del sys.modules[name]
    system.prepare()
    keep_compiled()
    os.makedirs(CACHE, exist_ok=True)
    boot, zips = sys.modules["_grader"].load.__globals__, vars(sys.modules["zipimport"])
    boot["compiled"], zips["_compile_source"] = (
        cached(boot["compiled"]),
        cached(zips["_compile_source"]),
    )
    _signal.signal(_signal.SIGPROF, page.signalled)
    gc.collect()
    gc.freeze()


page = Page()
