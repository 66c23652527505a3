"""Takes the steps of a case, and says roughly how near to right the answers are.

This only sifts candidates. What counts is the judge's verdict on those that are left.
"""

from __future__ import annotations

import io
import math
import pickle
import sys
from itertools import islice
from typing import Any, NamedTuple

from ..effects import tidied
from ..steps import ATTRIBUTE, EFFECTS, FUNCTION, METHOD, NEW, PRINTED

# How near to right a case is.
ENDLESS, RAISED, OTHER_TYPE, SAME_TYPE, NEAR, RIGHT = 0, 1, 2, 3, 4, 7
MOST_ITEMS = 10_000


class Step(NamedTuple):
    """As `cases.rs` writes it."""

    target: int
    slot: int
    name: str
    arguments: list[Any]
    # The keywords of the last arguments.
    keywords: list[str]


class Expect(NamedTuple):
    # `returns`, `is`, `raises`, or `accepted`.
    kind: str
    # The right answers.
    values: list[Any]
    # Of the exception, or of the function that accepts.
    name: str | None
    is_strict: bool
    is_unordered: bool
    tolerance: float
    # The arguments afterwards, if they are watched.
    after: list[Any] | None
    has_own_lists: bool


class Stage:
    """The objects and the output of one run of a case."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names
        self.objects: dict[int, Any] = {}
        self.lists: list[Any] = []
        sys.stdout = self.output = io.StringIO()

    def take(self, step: Step, arguments: list[Any]) -> Any:
        target, slot, name, _, keywords = step
        if target == ATTRIBUTE:
            return getattr(self.objects[slot], name)
        if target == PRINTED:
            printed = self.output.getvalue().encode("utf-8", "replace")
            sys.stdout = self.output = io.StringIO()
            return tidied(printed)
        if target in EFFECTS:
            return EFFECTS[target](name, *arguments)
        callee = getattr(self.objects[slot], name) if target == METHOD else self.names[name]
        count = len(arguments) - len(keywords)
        value = callee(*arguments[:count], **dict(zip(keywords, arguments[count:])))
        if target == NEW:
            self.objects[slot], value = value, None
        is_lazy = hasattr(value, "__next__") or type(value) is range
        return list(islice(value, MOST_ITEMS)) if is_lazy else value

    def shares(self, value: Any, arguments: list[Any]) -> bool:
        own = lists([value])
        self.lists += own
        everything = self.lists + lists(arguments)
        return len(set(map(id, everything))) < len(everything)


def lists(values: list[Any]) -> list[Any]:
    outer = [value for value in values if type(value) is list]
    return outer + [row for value in outer for row in value if type(row) is list]


def alike(right: Any, got: Any, expect: Expect, is_outer: bool = True) -> bool:
    if right == got:
        return True
    if isinstance(right, (list, tuple, set)) and isinstance(got, (list, tuple, set)):
        if len(right) != len(got):
            return False
        if is_outer and expect.is_unordered:
            return all(any(alike(a, b, expect, False) for b in got) for a in right)
        kinds = {type(right), type(got)}
        if set in kinds or (expect.is_strict and len(kinds) > 1):
            return False
        return all(alike(a, b, expect, False) for a, b in zip(right, got))
    if isinstance(right, dict) and isinstance(got, dict) and right.keys() == got.keys():
        return all(alike(right[key], got[key], expect, False) for key in right)
    if isinstance(right, float) and isinstance(got, (int, float)) and math.isclose(right, got):
        return True
    are_numbers = isinstance(right, (int, float)) and isinstance(got, (int, float))
    return are_numbers and abs(right - got) <= expect.tolerance


def nearness(right: Any, got: Any) -> int:
    if type(right) is not type(got):
        return OTHER_TYPE
    if isinstance(right, (list, tuple, str)):
        return NEAR if len(right) == len(got) and all(item in got for item in right) else SAME_TYPE
    return NEAR if isinstance(right, int) and abs(right - got) <= 1 else SAME_TYPE


class Case:
    def __init__(self, steps: list[Any], expects: list[Any], accepts: dict[str, Any]) -> None:
        self.steps = [Step(*step) for step in steps]
        self.expects = [Expect(*expect) for expect in expects]
        self.frozen = [pickle.dumps(step.arguments) for step in self.steps]
        self.accepts = accepts

    def run(self, names: dict[str, Any]) -> tuple[int, Any]:
        """How near to right it is, and the first answer that is wrong."""
        stage = Stage(names)
        for step, expect, frozen in zip(self.steps, self.expects, self.frozen):
            arguments = pickle.loads(frozen)
            try:
                got = stage.take(step, arguments)
            except Exception as error:
                kinds = [kind.__name__ for kind in type(error).__mro__]
                if expect.kind == "raises" and (expect.name or "Exception") in kinds:
                    continue
                return ENDLESS if type(error) is RecursionError else RAISED, kinds[0]
            if expect.kind != "returns" and not self.is_right(got, expect, frozen):
                return nearness(expect.values[0], got) if expect.values else OTHER_TYPE, got
            if expect.after is not None and arguments != expect.after:
                return NEAR, arguments
            if expect.has_own_lists and step.target == FUNCTION and stage.shares(got, arguments):
                return NEAR, got
        return RIGHT, None

    def is_right(self, got: Any, expect: Expect, frozen: bytes) -> bool:
        if expect.kind == "accepted" and expect.name in self.accepts:
            return bool(self.accepts[expect.name](*pickle.loads(frozen), got))
        return any(alike(right, got, expect) for right in expect.values)
