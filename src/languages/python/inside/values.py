"""Turns a value into JSON without running any of its own methods.

The forms are those of `Value` in support/value.
"""

from __future__ import annotations

import builtins
import sys
from _json import encode_basestring
from _struct import pack
from collections import OrderedDict, UserDict, UserList, UserString, deque
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

# A program that replaces a built-in does not change how its answers are read.
globals()["__builtins__"] = dict(vars(builtins))

# `Limit` in support/value has the same three.
MOST_ITEMS = 1_000_000
MOST_DEPTH = 40
TOO_LONG = 10**100_000
# Python refuses to write a whole number that is much longer than this.
PIECE = 10**500
LARGEST = (1 << 63) - 1
SMALL = 20
FORMS = {id(list): "[%s]", id(tuple): '{"tuple":[%s]}', id(set): '{"set":[%s]}'}

NONE = '"none"'
OVERSIZED = '{"oversized":'
quote: Callable[[str], str] = encode_basestring
lineage: Callable[[type], tuple[type, ...]] = vars(type)["__mro__"].__get__
VIEWS: tuple[type, ...] = (range, type({}.keys()), type({}.values()), type({}.items()))


def array(items: Iterable[str]) -> str:
    return "[" + ",".join(items) + "]"


def class_name(kind: type) -> str:
    name: str = vars(type)["__name__"].__get__(kind)
    return name[:100]


def plain_numbers(items: list[Any]) -> str | None:
    """A list of nothing but ordinary numbers, which Python writes as JSON does."""
    kinds = set(map(id, map(type, items)))
    if not kinds <= {id(int), id(float)} or not -LARGEST <= min(items) <= max(items) <= LARGEST:
        return None
    text = repr(items).replace(" ", "")
    return None if "n" in text else text


def digits(number: int) -> str:
    if number < 0:
        return "-" + digits(-number)
    pieces = []
    while number >= PIECE:
        number, piece = divmod(number, PIECE)
        pieces.append(f"{piece:0500}")
    return str(number) + "".join(reversed(pieces))


def float_bits(number: float) -> int:
    return int.from_bytes(pack("<d", number), "little")


def library_class(module: str, name: str) -> Any:
    """What `issubclass` takes for a class that the program may not have imported."""
    return getattr(sys.modules.get(module), name, ())


def small(value: Any) -> tuple[str, list[Any]] | None:
    """The text and the lists of a few atoms or rows of atoms, such as a move or a board.

    A `Reader` takes far longer over these.
    """
    form, atom = FORMS.get(id(type(value))), ATOMS.__getitem__
    if not form or len(value) > SMALL:
        return None
    texts, lists = [], [value] if type(value) is list else []
    try:
        for row in value:
            if type(row) is list and len(row) <= SMALL:
                texts.append(f"[{','.join(map(atom, map(id, row)))}]")
                lists.append(row)
            elif type(row) is tuple and len(row) <= SMALL:
                texts.append(f'{{"tuple":[{",".join(map(atom, map(id, row)))}]}}')
            else:
                texts.append(atom(id(row)))
    except KeyError:
        return None
    return form % ",".join(texts), lists


class TooLarge(Exception):
    """The value is past the limit that this names, or holds itself."""


class Reader:
    """Reads one value, and notes the lists that it meets."""

    def __init__(self) -> None:
        self.room = MOST_ITEMS
        self.lists: list[object] = []

    def read(self, value: object) -> str:
        try:
            return self.text(value, 0)
        except TooLarge as limit:
            self.lists.clear()
            return f'{OVERSIZED}"{limit}"}}'

    def spend(self, items: int) -> None:
        self.room -= items
        if self.room < 0:
            raise TooLarge("items")

    def items(self, items: list[Any], depth: int) -> str:
        self.spend(len(items))
        if depth > MOST_DEPTH:
            raise TooLarge("depth")
        if len(items) > 8 and (numbers := plain_numbers(items)):
            return numbers
        texts = list(map(ATOMS.get, map(id, items)))
        if None in texts:
            texts = [text or self.text(items[at], depth + 1) for at, text in enumerate(texts)]
        return "[" + ",".join(texts) + "]"  # type: ignore[arg-type]

    def text(self, value: Any, depth: int) -> str:
        kind = type(value)
        if issubclass(kind, list):
            self.lists.append(value)
            return self.items(list.copy(value), depth)
        if issubclass(kind, tuple):
            return f'{{"tuple":{self.items(list(tuple.__iter__(value)), depth)}}}'
        if value is None:
            return NONE
        if kind is bool:
            return '{"bool":true}' if value else '{"bool":false}'
        if issubclass(kind, int):
            return self.whole(int.__add__(value, 0))
        if issubclass(kind, str):
            self.spend(str.__len__(value) // 8)
            return f'{{"str":{quote(value)}}}'
        if issubclass(kind, float):
            return f'{{"float":{float_bits(value)}}}'
        if issubclass(kind, (set, frozenset)):
            members = (set if issubclass(kind, set) else frozenset).__iter__(value)
            return f'{{"set":{self.items(list(members), depth)}}}'
        if issubclass(kind, dict):
            base: Any = OrderedDict if issubclass(kind, OrderedDict) else dict
            entries = [self.items(list(entry), depth) for entry in list(base.items(value))]
            return f'{{"dict":{array(entries)}}}'
        return self.other(value, depth)

    def whole(self, number: int) -> str:
        if -LARGEST - 1 <= number <= LARGEST:
            return str(number)
        if abs(number) >= TOO_LONG:
            raise TooLarge("digits")
        self.spend(number.bit_length() // 24)
        return f'{{"long":"{digits(number)}"}}'

    def exact(self, written: str, above: int, below: int) -> str:
        if max(abs(above), below) >= TOO_LONG:
            raise TooLarge("digits")
        try:
            nearest = above / below
            is_float = nearest.as_integer_ratio() == (above, below)
        except OverflowError:
            nearest, is_float = float("inf" if above > 0 else "-inf"), False
        ratio = f"{digits(above)}/{digits(below)}"
        self.spend(len(ratio) // 8)
        written = written or f"Fraction({ratio})".replace("/", ", ")
        return (
            f'{{"exact":{{"written":{quote(written)},"ratio":"{ratio}",'
            f'"nearest":{float_bits(nearest)},"is_float":{str(is_float).lower()}}}}}'
        )

    def decimal(self, value: Any, base: Any) -> str:
        if not base.is_finite(value):
            return self.text(float("nan") if base.is_nan(value) else base.__float__(value), 0)
        if abs(base.adjusted(value)) > 100_000:
            raise TooLarge("digits")
        return self.exact(f'Decimal("{base.__str__(value)}")', *base.as_integer_ratio(value))

    def other(self, value: Any, depth: int) -> str:
        """What the standard library and numpy have in the place of a plain type."""
        kind = type(value)
        if depth > MOST_DEPTH:
            raise TooLarge("depth")
        if issubclass(kind, library_class("numpy", "floating")):
            return self.text(float(value), depth)
        for module, name in ("numpy", "ndarray"), ("numpy", "generic"), ("array", "array"):
            if issubclass(kind, base := library_class(module, name)):
                if module == "numpy" and base.size.__get__(value) > self.room:
                    raise TooLarge("items")
                return self.text(base.tolist(value), depth + 1)
        if issubclass(kind, base := library_class("decimal", "Decimal")):
            return self.decimal(value, base)
        # These ask no class for its opinion, as `issubclass` would.
        bases = set(map(id, lineage(kind)))
        if id(base := library_class("fractions", "Fraction")) in bases:
            above, below = (int(part) for part in base.as_integer_ratio(value))
            return self.exact("", above, below or 1)
        if not bases.isdisjoint(map(id, (UserList, UserDict, UserString))):
            return self.text(vars(value).get("data"), depth + 1)
        if issubclass(kind, deque):
            value = deque.__iter__(value)
        elif not issubclass(kind, VIEWS) and not any("__next__" in vars(k) for k in lineage(kind)):
            return f'{{"object":{quote(class_name(kind))}}}'
        return self.items(list(islice(value, self.room + 1)), depth)


# Python has one copy of each of these, so they can be told by their address.
SINGLE = [None, True, False, "", *range(-5, 257), *(sys.intern(chr(c)) for c in range(32, 127))]
ATOMS: dict[int, str] = {}
ATOMS.update({id(atom): Reader().read(atom) for atom in SINGLE})
