"""Tells whether a program has patched the code that watches its arguments."""

from __future__ import annotations

import builtins
import sys
from _operator import is_
from types import FunctionType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

WATCHING = ("values", "outcomes", "journal", "steps", "calls")
# No outcome has this number, so the grader takes the journal for tampered with.
BROKEN = b"\xfd\xff\xff\xff\xff"


def seal() -> Callable[[], bool]:
    """A test that those modules, their classes and their functions are as they are now."""
    spaces: list[Any] = [vars(sys.modules[f"{__package__}.{name}"]) for name in WATCHING]
    # Python would add this to the module that a program's warning points at.
    for space in spaces:
        space.setdefault("__warningregistry__", {})
    own = {space["__name__"] for space in spaces}
    members = [value for space in spaces for value in space.values()]
    classes = [vars(kind) for kind in members if type(kind) is type and kind.__module__ in own]
    members += [value for space in classes for value in space.values()]
    functions = tuple(value for value in members if type(value) is FunctionType)
    copies = [space["__builtins__"] for space in spaces]
    copies = [copy for copy in copies if copy is not vars(builtins) and copy is not builtins]
    views = tuple(space.values() for space in spaces + classes + copies)

    same, every, each, count = is_, all, map, len

    # These two look up no global name, so there is none to patch.
    def state() -> tuple[Any, ...]:
        return (*[item for view in views for item in view], *[f.__code__ for f in functions])

    def is_intact(sealed: tuple[Any, ...] = state()) -> bool:
        now = state()
        return count(now) == count(sealed) and every(each(same, now, sealed))

    return is_intact
