"""Describes each test in the form of `Listed` in the judge's `suites/outcome.rs`."""

from __future__ import annotations

import ast
import inspect
import re
from types import ModuleType
from typing import Any

from . import sources
from .sources import Definition, Test
from .student import Absent


def listed(test: Test) -> dict[str, Any]:
    written = sources.definition(test) if test.function else None
    first, last = written.lines if written else test.lines
    marked = getattr(test.item, "get_closest_marker", lambda _: None)
    # The decorators of gradescope-utils leave these on the function.
    marks = {
        name: getattr(test.function, f"__{name}__", None)
        for name in ("weight", "number", "visibility", "hide_errors")
    }
    return {
        "key": f"{test.file}::{test.key}",
        "name": test.name,
        "file": test.file,
        "line": first,
        "last": last,
        "group": written.owner.lineno if written and written.owner else first,
        "is-set-aside": bool(
            test.lines[0]
            or marked("skip")
            or marked("xfail")
            or (written and written.has_decorator("skip", "expectedFailure"))
            or (written and any(map(is_always_skipped, written.decorators)))
        ),
        "asks-program": bool(written and asks_program(written, test.function)),
        "weight": None if marks["weight"] is None else float(marks["weight"]),
        "number": marks["number"] and str(marks["number"]),
        "visibility": marks["visibility"] and str(marks["visibility"]),
        "error-text": marks["hide_errors"] and str(marks["hide_errors"]),
    }


def is_always_skipped(decorator: ast.expr) -> bool:
    return (
        re.search(r"\bskip(if\(True|If\(True|Unless\(False)\b", ast.unparse(decorator)) is not None
    )


def asks_program(written: Definition, function: Any) -> bool:
    """Whether a condition of the test is about the program, for which there are stand-ins."""
    names = getattr(inspect.unwrap(function), "__globals__", {})
    conditions = [node.test for node in ast.walk(written.node) if isinstance(node, ast.If)]
    nodes = [node for root in written.decorators + conditions for node in ast.walk(root)]
    values = [names.get(node.id) for node in nodes if isinstance(node, ast.Name)]
    return any(
        type(value) is Absent or type(value) is ModuleType and "@absent" in vars(value)
        for value in values
    )


def uncollected(file: str, tests: list[Test]) -> list[dict[str, Any]]:
    """The functions that are named as tests, and that the runner has not taken for one."""
    found = [sources.definition(test) for test in tests if test.file == file and test.function]
    # Another file may inherit a test, and the decorators of some libraries rename their copies.
    elsewhere = [test.name.rpartition(".")[2] for test in tests if test.file != file]
    renamed = [test.name for test in tests if test.function and not sources.definition(test)]
    return [
        {"name": own.name, "file": file}
        for own in sources.named_as_tests(file)
        if own not in found
        and own.node.name not in elsewhere
        and not any(own.node.name in name for name in renamed)
    ]
