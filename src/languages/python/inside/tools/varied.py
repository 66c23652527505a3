"""What a model solution calls once variants.py has rewritten it."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

# Far more than rounding error, so that a result that is nothing else grows beyond doubt.
JITTER = 1e-9
# Just enough to tip a number that lies halfway between two roundings.
NUDGE = 1e-13

chance = random.Random(random.getrandbits(32))


class OrderedSet(set[Any]):
    """A copy of a set that is gone through in a chosen order."""

    def __init__(self, original: Any, backward: bool) -> None:
        super().__init__(original)
        self.original, self.order = original, sorted(original, key=repr, reverse=backward)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.order)

    def __repr__(self) -> str:
        return "{" + repr(self.order)[1:-1] + "}" if self.order else "set()"

    def pop(self) -> Any:
        if not self.order:
            raise KeyError("pop from an empty set")
        self.original.remove(self.order[0])
        return self.order[0]


def ordered(value: Any, backward: bool) -> Any:
    return OrderedSet(value, backward) if type(value) in (set, frozenset) else value


def jitter(value: Any) -> Any:
    return value * (1 + chance.uniform(-JITTER, JITTER)) if type(value) is float else value


def jitter_each(values: Any) -> Any:
    return [jitter(value) for value in values] if hasattr(values, "__iter__") else values


def nudged(value: Any, factor: float) -> Any:
    if type(value) is tuple:
        return tuple(nudged(item, factor) for item in value)
    return value * factor if type(value) is float else value


sets_forward = partial(ordered, backward=False)
sets_backward = partial(ordered, backward=True)
halves_up = partial(nudged, factor=1 + NUDGE)
halves_down = partial(nudged, factor=1 - NUDGE)


def sorts_backward(sort: Any) -> Callable[..., Any]:
    def backward(*arguments: Any, **named: Any) -> Any:
        result = sort(*arguments, **named)
        (sort.__self__ if result is None else result).reverse()
        return result

    return backward


def sorts_ties_backward(sort: Any) -> Callable[..., Any]:
    def ties_backward(*arguments: Any, **named: Any) -> Any:
        if sort is sorted:
            return sorted(list(arguments[0])[::-1], **named)
        own = sort.__self__
        if isinstance(own, dict):
            return type(own)(dict(reversed(own.items()))).most_common(*arguments)  # type: ignore[attr-defined]
        own.reverse()
        return sort(*arguments, **named)

    return ties_backward
