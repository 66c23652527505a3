"""Whole tic-tac-toe players with the habits that students have, and the time that each takes."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import textwrap
import time
from pathlib import Path
from statistics import mean, median

from programs import LINES

PLAIN = (Path(__file__).parent / "plain_minimax.py").read_text()
WORTH = "def worth(board: Board) -> float:\n"
MINIMAX = "def minimax(board: Board) -> Move | None:\n"
PRUNING = """def worth(board, alpha=-2, beta=2):
    if terminal(board):
        return utility(board)
    for action in actions(board):
        value = worth(result(board, action), alpha, beta)
        alpha, beta = (max(alpha, value), beta) if player(board) == X else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return alpha if player(board) == X else beta

"""


def habits() -> dict[str, str]:
    search = PLAIN[PLAIN.index(WORTH) : PLAIN.index(MINIMAX)]
    inside = MINIMAX + textwrap.indent(search, "    ")
    turn = "sum(row.count(EMPTY) for row in board)"
    counted = "Counter(cell for row in board for cell in row)[EMPTY]"
    return {
        "plain": PLAIN,
        "alpha-beta": PLAIN.replace(search, PRUNING),
        "nested-helper": PLAIN.replace(search + MINIMAX, inside),
        "inner-import": PLAIN.replace("    after = copy", "    import copy\n    after = copy"),
        "counter-class": PLAIN.replace(turn, counted) + "from collections import Counter\n",
        "debug-print": PLAIN.replace(WORTH, WORTH + "    print(board[1])\n"),
        "global-counter": PLAIN.replace(WORTH, f"n = 0\n{WORTH}    global n\n    n += 1\n"),
        "does-not-load": PLAIN + "def (",
    }


def write(folder: Path) -> list[Path]:
    for name, source in habits().items():
        (folder / f"{name}.py").write_text(source)
    return [folder / f"{name}.py" for name in habits()]


def games(cells: str, turn: str) -> int:
    """The number of games that go on from a board."""
    for a, b, c in LINES:
        if cells[a] != "." and cells[a] == cells[b] == cells[c]:
            return 1
    other = "O" if turn == "X" else "X"
    free = [at for at in range(9) if cells[at] == "."]
    return sum(games(cells[:at] + turn + cells[at + 1 :], other) for at in free) or 1


def bare_search() -> float:
    """The CPU seconds for walking through every game once, with strings for boards."""
    start = time.process_time()
    if games("." * 9, "X") != 255_168:
        sys.exit("the bare search is wrong")
    return time.process_time() - start


def cpu_seconds(command: list[str], statuses: tuple[int, ...]) -> tuple[float, bytes]:
    """What a command takes with all its processes, and its output."""
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    output = process.stdout.read() if process.stdout else b""
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in statuses:
        sys.exit(f"{' '.join(command)} has failed")
    return usage.ru_utime + usage.ru_stime, output


def grade(command: list[str], program: Path) -> tuple[float, list[object]]:
    """The CPU seconds, and the verdicts."""
    own = [command[0], "grade", "tictactoe/complete", str(program), "--format=json", *command[1:]]
    seconds, report = cpu_seconds(own, (0, 1, 2))
    checks = json.loads(report)["submissions"][0]["checks"]
    return seconds, [(it["status"], it["score"]) for it in checks if it["status"] != "skipped"]


def compare(programs: list[Path], commands: list[list[str]]) -> None:
    rows, searches = [], []
    for number, program in enumerate(programs):
        searches += [bare_search()] if number % 4 == 0 else []
        seconds, verdicts = zip(*(grade(command, program) for command in commands))
        rows += [seconds] if verdicts[0] else []
        remark = "" if verdicts[0] == verdicts[-1] else "  THE VERDICTS DIFFER"
        remark += "" if verdicts[0] else "  ungraded, and left out"
        print(f"  {program.stem[:43]:<44}" + "".join(f"{s:9.2f}" for s in seconds) + remark)
    search = median(searches)
    print(f"  {'a bare search':<44}{search:9.2f}")
    figures = [(mean(own), median(own), max(own), mean(own) / search) for own in zip(*rows)]
    for name, row in zip(("mean", "median", "worst", "the mean in bare searches"), zip(*figures)):
        print(f"  {name:<44}" + "".join(f"{s:9.2f}" for s in row))
    together = [commands[0][0], "grade", "tictactoe/complete", *map(str, programs), "--format=csv"]
    searches = [bare_search()]
    each = cpu_seconds([*together, "--jobs=1"], (0, 1, 2))[0] / len(rows)
    search = median([*searches, bare_search(), bare_search()])
    print(f"  {'as one class: each, and in bare searches':<44}{each:9.2f}{each / search:9.2f}")
