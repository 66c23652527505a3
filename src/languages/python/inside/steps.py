"""Takes the steps of cases, and writes down each outcome as it comes."""

from __future__ import annotations

import builtins
from functools import partial
from itertools import islice
from marshal import dumps, loads

from . import effects, places, purity, quiet
from .outcomes import TOO_LARGE, answer
from .remembering import memory
from .seal import BROKEN
from .values import ATOMS
from .watch import watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .journal import Journal

globals()["__builtins__"] = dict(vars(builtins))

FUNCTION, NEW, METHOD, ATTRIBUTE, PUT, WRITTEN, PRINTED = range(7)
EFFECTS: dict[int, Any] = {PUT: effects.put, WRITTEN: effects.written, PRINTED: effects.printed}
# Endless recursion takes a thousand calls to show, so a job does not wait for it in every case.
MOST_RUNAWAYS = 50
# An answer that is too large to read takes as long as this many of them.
OVERSIZED_RUNAWAYS = 20
# The seal is slow to test, and a program that hides its changes must hide the first ones too.
SEALED_CHANGES = 100


class Runaway(Exception):
    """The job has met endless recursion, or an oversized answer, often enough."""


def unpack_batch(data: bytes) -> tuple[Any, ...]:
    """The method of `Steps` that runs a batch, and its first arguments."""
    form, *content = loads(data)
    if form == "cases":
        return Steps.cases, *content
    name, rows, columns = content
    rows = list(map(tuple, rows))
    return Steps.boards, name, [[rows[index] for index in column] for column in columns]


class Steps:
    """Runs one job."""

    __slots__ = ("names", "journal", "packs", "is_intact", "runaways", "began", "tokens")

    def __init__(
        self, names: dict[str, Any], journal: Journal, packs: bool, is_intact: Callable[[], bool]
    ) -> None:
        self.names = names
        self.journal = journal
        self.packs = packs
        self.is_intact = is_intact
        self.runaways = 0
        # Where the journal stood when the case began.
        self.began = 0
        # What to write for an atom that is returned with nothing else to tell.
        self.tokens: dict[int, bytes] = {}

    def cases(self, data: bytes, offsets: bytes, first: int) -> None:
        view, tell, tail = memoryview(data), self.journal.memory.tell, quiet.tail
        watch.moment = lambda: self.began
        names, tokens, write = self.names, self.tokens, self.journal.write
        # What tells a changed argument is held here, where a call cannot swap it for another.
        freeze, thaw, is_intact, changes = dumps, loads, self.is_intact, 0
        for offset in memoryview(offsets).cast("I")[first:]:
            self.began = tell()
            steps = thaw(view[offset:])
            objects: dict[int, Any] = {}
            earlier: list[object] = []
            for step in steps:
                target, slot, name, arguments, keywords, can_change = step
                before = freeze(arguments, 2) if can_change else None
                try:
                    if target == METHOD:
                        callee = getattr(objects[slot], name)
                    elif target == FUNCTION and name in names:
                        callee = names[name]
                    else:
                        callee = self.callee(target, name, objects.get(slot))
                    if keywords:
                        named = dict(zip(keywords, arguments[-len(keywords) :]))
                        value = callee(*arguments[: -len(keywords)], **named)
                    else:
                        value = callee(*arguments)
                    if target == NEW:
                        objects[slot], value = value, None
                    changed = False
                    try:
                        if before and (after := freeze(arguments, 2)) != before:
                            changed = thaw(after) != thaw(before)
                    except ValueError:
                        changed = True
                    is_last = step is steps[-1]
                    if changed:
                        changes += 1
                        if changes <= SEALED_CHANGES and not is_intact():
                            write(BROKEN)
                    elif not (tail and (is_last or quiet.questions)):
                        if token := tokens.get(id(value)):
                            write(token)
                            continue
                    shared = earlier if target == FUNCTION else None
                    outcome = answer(value, arguments, changed, shared, is_last, self.packs)
                except BaseException as error:
                    if not self.failed(error) or target == NEW:
                        break
                else:
                    self.answered(outcome, value, changed)
            if tail or self.runaways:
                self.end_case()

    def callee(self, target: int, name: str, own: object) -> Any:
        if target == ATTRIBUTE:
            return partial(getattr, own, name)
        if target in EFFECTS:
            return EFFECTS[target] if target == PRINTED else partial(EFFECTS[target], name)
        if name not in self.names:
            raise NameError(f"name {name!r} is not defined")
        return self.names[name]

    def answered(self, outcome: str, value: object, changed: bool) -> None:
        if outcome.startswith(TOO_LARGE):
            self.runaways += OVERSIZED_RUNAWAYS
        token = self.journal.step(outcome)
        if id(value) in ATOMS and not quiet.tail and not changed:
            self.tokens[id(value)] = token

    def boards(self, name: str, columns: list[list[Any]], first: int) -> None:
        """The same as `cases`, for calls with one board of three rows: the bulk of all work."""
        watch.moment = self.journal.memory.tell
        write, tokens, tail = self.journal.write, self.tokens, quiet.tail
        is_intact, changes = self.is_intact, 0
        memory.cover(self.names[name])
        function = self.names[name]
        for a, b, c in islice(zip(*columns), first, None):
            board = [[*a], [*b], [*c]]
            changed = True
            try:
                value = function(board)
                try:
                    changed = board != [[*a], [*b], [*c]]
                except Exception:
                    pass
                if changed:
                    changes += 1
                    if changes <= SEALED_CHANGES and not is_intact():
                        write(BROKEN)
                elif not tail and (token := tokens.get(id(value))):
                    write(token)
                    continue
                outcome = answer(value, (board,), changed, [], True, self.packs)
            except BaseException as error:
                self.failed(error)
            else:
                self.answered(outcome, value, changed)
            self.end_case()

    def failed(self, error: BaseException) -> bool:
        """Writes down an exception, and tells whether the case goes on."""
        stop = quiet.stop_for(error)
        if quiet.questions:
            stop = quiet.asked()
        self.runaways += type(error) is RecursionError
        self.journal.step(f'{{"stop":{stop}}}' if stop else f'{{"raised":{places.raised(error)}}}')
        return not stop

    def end_case(self) -> None:
        if quiet.tail:
            quiet.clear()
        if self.runaways >= MOST_RUNAWAYS:
            raise Runaway


def stand_in(own: Callable[..., Any] | None, name: str, table: list[Any]) -> Callable[..., Any]:
    """A function that answers from `table`, and leaves other arguments to the program's own."""
    answers = {repr(arguments): value for arguments, value in table}

    def function(*arguments: Any, **named: Any) -> Any:
        value = None if named else answers.get(repr(arguments))
        if value is not None:
            return loads(value)
        if own is None:
            raise NameError(f"name {name!r} is not defined")
        return own(*arguments, **named)

    purity.stand_ins[function] = own
    return function
