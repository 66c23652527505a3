"""The student's main file as a module, whole or one statement at a time."""

from __future__ import annotations
import __future__

import _ast
import builtins
import sys
import time

from . import loops, places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

# Null bytes give ValueError, and source that is nested too deeply the last two.
UNCOMPILABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
MAY_AWAIT = _ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
# The flag of code that awaits, which gives a coroutine when it is run.
COROUTINE = 0x80


class Program:
    def __init__(self, request: dict[str, Any], name: str) -> None:
        self.path = places.main = places.FOLDER + request["file"]
        self.source = places.source = request["source"]
        # The first line of each cell, for a notebook.
        self.cells: list[int] = request["cells"]
        self.flags = 0
        self.parsed: list[Any] | None = None
        # For a notebook's statement: the lines above its cell, and whether that cell awaits.
        self.homes: dict[Any, tuple[int, bool]] = {}
        self.loop: Any = None
        if self.cells:
            vars(builtins).setdefault("display", lambda *values, **_: print(*values, sep="\n"))
        module = sys.modules[name] = type(sys)(name)
        self.names = vars(module)
        self.names.update(__file__=self.path, __builtins__=builtins)
        sys.argv[:] = [request["file"]]
        sys.path.insert(0, places.FOLDER[:-1])

    def whole(self) -> CodeType:
        return compile(self.source, self.path, "exec", dont_inherit=True)

    def statements(self) -> list[Any]:
        """The top level's statements. A cell that does not compile stands there as its error."""
        if self.parsed is None:
            self.parsed = self.notebook() if self.cells else loops.parse(self.source, self.path)
        return self.parsed

    def notebook(self) -> list[Any]:
        lines = self.source.split("\n")
        statements: list[Any] = []
        for first, after in zip(self.cells, [*self.cells[1:], len(lines) + 1]):
            cell = "\n".join(lines[first - 1 : after - 1]) + "\n"
            try:
                code = compile(cell, self.path, "exec", MAY_AWAIT, dont_inherit=True)
                own = loops.parse(cell, self.path)
                self.homes.update(dict.fromkeys(own, (first - 1, code.co_flags & COROUTINE > 0)))
                statements += own
            except UNCOMPILABLE as error:
                if isinstance(error, SyntaxError) and error.lineno:
                    error.lineno += first - 1
                statements.append(error)
                lines[first - 1 : after - 1] = [""] * (after - first)
        places.source = "\n".join(lines)
        return statements

    def statement_at(self, line: int) -> int:
        """The index of the statement on a line of a file that is no notebook."""
        return sum(statement.end_lineno < line for statement in self.statements())

    def run(self, statement: Any) -> None:
        if isinstance(statement, BaseException):
            raise statement
        if self.names.get("annotations") is __future__.annotations:
            self.flags = __future__.annotations.compiler_flag
        tree: Any = _ast.Module([statement], [])
        above, awaits = self.homes.get(statement, (0, False))
        code = compile(tree, self.path, "exec", self.flags | MAY_AWAIT * awaits, dont_inherit=True)
        code = moved_down(code, above) if above else code
        if awaits:
            self.run_in_loop(code)
        else:
            exec(code, self.names)

    def run_in_loop(self, code: CodeType) -> None:
        """IPython runs all of a cell that awaits in an event loop."""

        async def step() -> None:
            outcome = eval(code, self.names)
            if code.co_flags & COROUTINE:
                await outcome

        self.loop = self.loop or event_loop()
        self.loop.run_until_complete(step())


def moved_down(code: CodeType, lines: int) -> CodeType:
    """Gives a cell's code the lines that it has in the whole notebook."""
    parts = (
        moved_down(part, lines) if type(part) is type(code) else part for part in code.co_consts
    )
    return code.replace(co_firstlineno=code.co_firstlineno + lines, co_consts=tuple(parts))


def event_loop() -> Any:
    """A loop that waits on the program's own clock, so that its sleeps take no time."""
    import asyncio

    class Sleeper:
        def select(self, seconds: float | None) -> None:
            time.sleep(seconds or 0)

    members = {
        "_selector": Sleeper(),
        "_process_events": lambda *_: None,
        "_write_to_self": lambda *_: None,
    }
    return type("Loop", (asyncio.BaseEventLoop,), members)()
