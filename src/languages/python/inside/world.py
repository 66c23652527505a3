"""All that a call can see besides its arguments: a snapshot, taken by following names to values.

A global, a variable of an enclosing function, a default and a module's member are all one kind of
thing here: a slot, which holds plain data, a function of the student's or something harmless. Two
calls with equal arguments in equal worlds do the same.
"""

from __future__ import annotations

import builtins
import sys
from _operator import is_
from itertools import repeat
from marshal import dumps
from types import FunctionType

from . import system
from .purity import BUILT_IN, LIBRARY, Impure, containers_in, is_own, reach, stand_ins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MISSING = object()
ALWAYS_MISSING = repeat(MISSING)
# These do what `look` does, without a call in Python.
READERS: dict[type, Any] = {dict: dict.get, FunctionType: getattr}
# `re` is too slow to import for every program.
MODULES = [__import__(name) for name in LIBRARY if name != "re"]
HARMLESS = [
    *(vars(builtins)[name] for name in BUILT_IN + "chr format ord print repr slice type".split()),
    *(v for v in vars(builtins).values() if type(v) is type and issubclass(v, Exception)),
    *(vars(module)[name] for module in MODULES for name in LIBRARY[module.__name__].split()),
    system.leave,
]
HARMLESS_IDS = set(map(id, HARMLESS))
PRINT = print
# What a class has when its body is empty.
BARE = {"__module__", "__doc__", "__weakref__", "__firstlineno__", "__static_attributes__"}
CELL = "cell_contents"
# Where a remembering wrapper keeps its function.
WRAPPED = "__wrapped__"

# Each different world has a number. What its ids stand for is kept, so that they stay taken.
numbers: dict[tuple[object, ...], tuple[int, list[object]]] = {}


def is_from_library(value: Any) -> bool:
    if type(value) is not FunctionType or is_own(value):
        return False
    return value.__code__.co_name in LIBRARY.get(value.__globals__.get("__name__", ""), "").split()


def look(home: Any, name: str, missing: object = MISSING) -> Any:
    """The value in a slot, whose home is a namespace, a cell or a function."""
    if type(home) is dict:
        return home.get(name, missing)
    try:
        return getattr(home, name) if type(home) is FunctionType or name == CELL else home[name]
    except (KeyError, ValueError):
        return missing


def store(home: Any, name: str, value: object) -> None:
    if name == CELL and type(home) is not dict:
        home.cell_contents = value
    else:
        home[name] = value


class World:
    """Making it raises `Impure` if `root` can see or do anything else."""

    def __init__(self, root: Any, wrapper_code: object) -> None:
        self.wrapper_code = wrapper_code
        # The student's functions, each with its place among them.
        self.functions: dict[Any, int] = {}
        # Lists and dicts, which count as further arguments.
        self.data: list[object] = []
        # Slots that are only added to.
        self.counters: list[tuple[Any, str]] = []
        # The attributes of its functions, of which there must be none but a wrapper's own.
        self.bare: list[dict[str, Any]] = []
        self.wrappers = 0
        # The slots that must stay as they are: for each way to read one, its homes and names.
        self.watched: dict[Any, tuple[list[Any], list[str]]] = {}
        self.slots: dict[tuple[int, str], bool] = {}
        self.shape: list[object] = []
        self.kept: list[object] = []
        self.modules: list[Any] = []
        self.attributes: dict[str, None] = {}
        self.admit(root)
        seen = 0
        while seen != len(self.slots):
            seen = len(self.slots)
            for module in self.modules[:]:
                for name in [name for name in self.attributes if name in vars(module)]:
                    self.read(vars(module), name)
        if sum(map(len, self.bare)) != self.wrappers:
            raise Impure
        self.values = self.present()
        self.number = numbers.setdefault(tuple(self.shape), (len(numbers), self.kept))[0]

    def present(self) -> list[object]:
        values: list[object] = []
        for read, (homes, names) in self.watched.items():
            values += map(read, homes, names, ALWAYS_MISSING)
        return values

    def is_unchanged(self) -> bool:
        is_bare = sum(map(len, self.bare)) == self.wrappers
        return is_bare and all(map(is_, self.present(), self.values))

    def read(self, home: Any, name: str, *, is_counter: bool = False) -> None:
        slot = id(home), name
        if slot in self.slots:
            if self.slots[slot] != is_counter:
                raise Impure
            self.shape.append(("again", list(self.slots).index(slot)))
            return
        self.slots[slot] = is_counter
        if is_counter:
            self.counters.append((home, name))
            self.shape.append("counter")
        else:
            self.watch(home, name)
            self.admit(look(home, name))

    def watch(self, home: Any, name: str) -> None:
        homes, names = self.watched.setdefault(READERS.get(type(home), look), ([], []))
        homes.append(home)
        names.append(name)

    def same(self, value: object) -> None:
        self.shape.append(id(value))
        self.kept.append(value)

    def admit(self, value: Any) -> None:
        kind = type(value)
        if value is MISSING or id(value) in HARMLESS_IDS or is_from_library(value):
            self.same(value)
            if value is PRINT:
                self.watch(vars(sys), "stdout")
                if sys.stdout is not sys.__stdout__:
                    raise Impure
        elif kind is FunctionType and value.__code__ is self.wrapper_code:
            self.bare.append(vars(value))
            self.wrappers += 1
            self.admit(vars(value)[WRAPPED])
        elif kind is FunctionType and value in stand_ins:
            self.same(value)
            self.admit(stand_ins[value])
        elif is_own(value):
            self.function(value)
        elif kind is type(sys) and any(value is sys.modules.get(name) for name in LIBRARY):
            self.same(value)
            self.modules += [value] * (value not in self.modules)
        elif kind is type and issubclass(value, Exception) and vars(value).keys() <= BARE:
            self.same(value)
            self.watch(vars(value), "__init__")
            self.watch(vars(value), "__new__")
            for base in value.__bases__:
                self.admit(base)
        elif (containers := containers_in(value)) is None:
            raise Impure
        else:
            self.shape.append("data" if containers else dumps(value, 2))
            self.data += [value] * bool(containers)

    def function(self, function: Any) -> None:
        if function in self.functions:
            self.shape.append(("function", self.functions[function]))
            return
        self.functions[function] = len(self.functions)
        code, names = function.__code__, function.__globals__
        own = names.get("__builtins__")
        if own is not builtins and own is not vars(builtins):
            raise Impure
        self.same(code)
        self.bare.append(vars(function))
        self.watch(function, "__code__")
        self.read(function, "__defaults__")
        self.read(function, "__kwdefaults__")
        found, cells = reach(code), dict(zip(code.co_freevars, function.__closure__ or ()))
        for variables in found.reads, found.counts:
            for is_global, name in variables:
                slot = (names, name) if is_global else (cells[name], CELL)
                self.read(*slot, is_counter=variables is found.counts)
                if is_global and name not in names:
                    self.read(vars(builtins), name)
        for name in found.imports:
            self.read(sys.modules, name)
        self.attributes.update(found.attributes)
