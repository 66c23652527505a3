"""What one step did, as the JSON of an `Outcome` in journal.rs."""

from __future__ import annotations

import builtins

from . import quiet
from .values import ATOMS, NONE, OVERSIZED, Reader, array, quote, small

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

globals()["__builtins__"] = dict(vars(builtins))

# A list whose JSON is longer than this is packed, where the job asks for that.
LONGEST_UNPACKED = 200
TOO_LARGE = '{"answer":[{"value":' + OVERSIZED


def packed(text: str) -> str:
    is_small = len(text) <= LONGEST_UNPACKED or text.startswith(('{"str"', '{"long"', '{"exact"'))
    return text if is_small else f'{{"packed":{quote(text)}}}'


def answer(
    value: Any, arguments: Any, changed: bool, earlier: list[Any] | None, last: bool, packs: bool
) -> str:
    """`earlier` holds the lists that the case's calls have returned, where sharing is watched."""
    text, sharing = ATOMS.get(id(value)), "null"
    if text is None:
        text, lists = small(value) or ((reader := Reader()).read(value), reader.lists)
        text = packed(text) if packs else text
        if lists and earlier is not None:
            sharing = shared(lists, arguments, earlier)
            earlier += lists
    if quiet.questions:
        raise quiet.AskedInput
    after = "null"
    if changed:
        texts = [Reader().read(argument) for argument in arguments]
        after = array(map(packed, texts) if packs else texts)
    printed = quote(quiet.printed()) if last and quiet.tail and text == NONE else '""'
    return f'{{"answer":[{{"value":{text},"changed":{after},"sharing":{sharing}}},{printed}]}}'


def shared(lists: list[object], arguments: Any, earlier: list[object]) -> str:
    own = set(map(id, lists))
    given: set[int] = set()
    waiting = list(arguments)
    for item in waiting:
        kind = type(item)
        if (kind is list or kind is tuple or kind is dict) and id(item) not in given:
            given.add(id(item))
            waiting += item.values() if kind is dict else item
    if not own.isdisjoint(given):
        return '"argument"'
    if len(own) < len(lists):
        return '"itself"'
    return "null" if own.isdisjoint(map(id, earlier)) else '"earlier"'
