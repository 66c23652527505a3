"""`copy.deepcopy` with a short cut for boards, where a plain `minimax` spends most of its time."""

from __future__ import annotations

import copy
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# `--no-shortcuts` turns off this one, and that of `remembering`.
SHORTCUTS = os.environ.pop("NO_SHORTCUTS", None) is None

are_atoms = frozenset({type(None), bool, int, float, str}).issuperset
general = copy.deepcopy


def deepcopy(x: Any, memo: Any = None, *_internal: Any) -> Any:
    if memo is not None or type(x) is not list:
        return general(x, memo)
    rows = []
    for row in x:
        if type(row) is not list or not are_atoms(map(type, row)):
            return general(x)
        rows.append(row.copy())
    # A row that is there twice is there twice in the copy.
    return rows if len(set(map(id, x))) == len(rows) else general(x)


if SHORTCUTS:
    vars(copy)["deepcopy"] = deepcopy
