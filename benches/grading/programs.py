"""The made-up submissions that the benchmark grades, and the boards to grade them on."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from pathlib import Path
from typing import Optional

Board = list[list[Optional[str]]]

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

# The four parts of a `winner` as a beginner writes it. Any order of them is right.
PARTS = [
    "    for line in B:\n"
    "        if line[0] == line[1] == line[2] and line[0] is not None:\n"
    "            return line[0]\n",
    "    for n in range(3):\n"
    "        if B[0][n] == B[1][n] == B[2][n] and B[0][n] is not None:\n"
    "            return B[0][n]\n",
    "    if B[0][0] == B[1][1] == B[2][2] and B[1][1] is not None:\n        return B[1][1]\n",
    "    if B[2][0] == B[1][1] == B[0][2] and B[1][1] is not None:\n        return B[1][1]\n",
]
ORDERS = list(itertools.permutations(PARTS))


def positions() -> list[tuple[Board, str | None]]:
    """All 5,478 reachable boards, each with its winner."""
    found: dict[str, str | None] = {}
    waiting = ["." * 9]
    for cells in waiting:
        if cells not in found:
            lines = {cells[a] + cells[b] + cells[c] for a, b, c in LINES}
            found[cells] = next((mark for mark in "XO" if mark * 3 in lines), None)
            turn = "XO"[cells.count("X") - cells.count("O")]
            free = [] if found[cells] else [at for at in range(9) if cells[at] == "."]
            waiting += [cells[:at] + turn + cells[at + 1 :] for at in free]
    return [
        ([[None if cell == "." else cell for cell in cells[at : at + 3]] for at in (0, 3, 6)], won)
        for cells, won in found.items()
    ]


def write_programs(folder: Path, sources: Iterable[bytes]) -> list[str]:
    """Gives each a student's name, and a comment with it so that no two are the same file."""
    names = []
    for number, source in enumerate(sources):
        names.append(name := f"student-{number:05}")
        (folder / name).mkdir(parents=True)
        (folder / name / "tictactoe.py").write_bytes(source + f"\n# {name}\n".encode())
    return names


def write_class(folder: Path, size: int) -> dict[str, bool]:
    """Writes `size` different programs, and tells which are right. Every fifth misses a line."""
    are_right = [number % 5 != 4 for number in range(size)]
    sources = []
    for number, is_right in enumerate(are_right):
        parts = ORDERS[number % len(ORDERS)][: 4 if is_right else 3]
        source = f"def winner(B):\n{''.join(parts)}    return None\n"
        sources.append(source.replace("B", f"board_{number}").encode())
    return dict(zip(write_programs(folder, sources), are_right))
