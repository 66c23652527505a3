"""Makes the bare calls of `winner` for each program in a class, and prints what came of them.

For each name that loads, the JSON has the CPU seconds of the calls and whether all were right.
"""

from __future__ import annotations

import contextlib
import json
import os
import runpy
import sys
import time
from pathlib import Path

from programs import positions


def calls(path: Path) -> tuple[float, bool]:
    winner = runpy.run_path(str(path))["winner"]
    boards, winners = zip(*positions())
    start = time.process_time()
    answers = [winner(board) for board in boards]
    return time.process_time() - start, tuple(answers) == winners


found = {}
with open(os.devnull, "w") as nowhere, contextlib.redirect_stdout(nowhere):
    for program in sorted(Path(sys.argv[1]).glob("*/tictactoe.py")):
        with contextlib.suppress(Exception):
            found[program.parent.name] = calls(program)
print(json.dumps(found))
