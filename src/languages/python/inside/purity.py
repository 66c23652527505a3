"""What a function's bytecode can reach, and whether that is all that it can.

Code reaches its arguments, the outer variables and the modules that it names, and the attributes of
those. So its names tell all, if it stores nothing outside itself and asks only for the attributes
of plain data. Whatever is not known here to be harmless makes the proof fail.
"""

from __future__ import annotations

import collections
import math
import sys
from types import CodeType, FunctionType

from . import places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

MOST_ITEMS = 500
SCALARS = {id(kind) for kind in (type(None), bool, int, float, str)}

# These neither keep nor change what they are given.
BUILT_IN = (
    "abs all any bool dict divmod enumerate filter float frozenset int isinstance iter len list "
    "map max min next pow range reversed round set sorted str sum tuple zip"
).split()
LIBRARY = {
    "collections": "Counter OrderedDict defaultdict deque",
    "copy": "copy deepcopy",
    "functools": "partial reduce",
    "itertools": "chain combinations count groupby islice permutations product repeat",
    "math": " ".join(name for name in dir(math) if name[0] != "_"),
    "operator": "add eq ge gt index itemgetter le lt mul ne neg pow sub",
    "re": "findall fullmatch match search split sub",
    "sys": "exit maxsize",
}
DATA = (list, tuple, set, dict, str, collections.Counter, collections.deque)
ATTRIBUTES = {name for kind in DATA for name in dir(kind) if name[0] != "_"} - {"format_map"}
ATTRIBUTES.update(" ".join(LIBRARY.values()).split(), ["from_iterable", "group", "groups"])
# These reach further than the names in the code show.
OPAQUE = ("MATCH_CLASS", "LOAD_BUILD_CLASS")
ADDITIONS = ("INPLACE_ADD", "BINARY_ADD")

# A variable outside a function: whether it is a global, and its name.
Variable = tuple[bool, str]

# Each stand-in, with the function that it falls back on: it is as pure as that is.
stand_ins: dict[object, object] = {}


class Impure(Exception):
    """The proof has failed."""


def containers_in(value: object) -> list[Any] | None:
    """The lists and dicts in a small value of plain data. None for any other value."""
    found, waiting = [], [value]
    for item in waiting:
        kind = type(item)
        if kind is list or kind is tuple or kind is dict:
            items: Any = item
            waiting += [*items, *items.values()] if kind is dict else items
            if len(waiting) > MOST_ITEMS:
                return None
            if kind is not tuple:
                found.append(items)
        elif id(kind) not in SCALARS or item != item:
            return None
    return found


def is_own(value: object) -> bool:
    return type(value) is FunctionType and value.__code__.co_filename.startswith(places.FOLDER)


def codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if type(constant) is CodeType:
            yield from codes(constant)


def can_be_kept(code: CodeType) -> bool:
    """Whether `marshal` brings it back the same. That gives a set of constants another order."""
    return not any(type(part) is frozenset for own in codes(code) for part in own.co_consts)


def disassembler() -> Any:
    """`dis`, which is too slow to import for every program, and never a student's `dis.py`."""
    path, sys.path = sys.path, [entry for entry in sys.path if entry != places.FOLDER[:-1]]
    try:
        return __import__("dis")
    finally:
        sys.path = path


def is_count(steps: list[Any]) -> bool:
    """Whether these four instructions are `n += 1`, which shows the code nothing of `n`."""
    if len(steps) < 4 or any(step.is_jump_target for step in steps[1:]):
        return False
    load, amount, add, store = steps
    return (
        amount.opname in ("LOAD_CONST", "LOAD_SMALL_INT")
        and type(amount.argval) is int
        and (add.opname in ADDITIONS or (add.opname == "BINARY_OP" and add.argrepr in ("+", "+=")))
        and (store.opname, store.argval) == (load.opname.replace("LOAD", "STORE"), load.argval)
    )


class Reach:
    """Making it raises `Impure` if the code can do more than its names show."""

    def __init__(self, outer: CodeType) -> None:
        # In the order of the code, so that all that follows from them is repeatable.
        self.reads: dict[Variable, None] = {}
        self.counts: dict[Variable, None] = {}
        self.imports: dict[str, None] = {}
        self.attributes: dict[str, None] = {}
        dis = disassembler()
        for code in codes(outer):
            steps = list(dis.get_instructions(code))
            # A format string can name any attribute.
            if any(type(text) is str and "._" in text for text in code.co_consts):
                raise Impure
            at = 0
            while at < len(steps):
                step, at = steps[at], at + 1
                is_global = step.opname.endswith("_GLOBAL")
                if is_global or (
                    step.opname.endswith("_DEREF") and step.argval in outer.co_freevars
                ):
                    if not step.opname.startswith("LOAD"):
                        raise Impure
                    counts = is_count(steps[at - 1 : at + 3])
                    (self.counts if counts else self.reads)[is_global, step.argval] = None
                    at += 3 * counts
                elif step.opname == "IMPORT_NAME" and step.argval in LIBRARY:
                    self.imports[step.argval] = None
                elif step.opname in ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM"):
                    if step.argval not in ATTRIBUTES:
                        raise Impure
                    self.attributes[step.argval] = None
                elif step.opcode in dis.hasname or step.opname in OPAQUE:
                    raise Impure


reaches: dict[int, tuple[CodeType, Reach]] = {}


def reach(code: CodeType) -> Reach:
    if id(code) not in reaches:
        reaches[id(code)] = code, Reach(code)
    return reaches[id(code)][1]
