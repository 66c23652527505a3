"""A program's cases, with how the program itself does on each, to try its edits against."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

from .bench import Bench
from .cases import ENDLESS, RAISED, RIGHT, Case

# A case may take this many lines in the program as it is, and in an edit that looks right.
MOST_LINES = 30_000
# Before that, an edit gets this many lines, and a multiple of what the program itself takes.
SOME_LINES, SLACK = 400, 4
# A function that takes this many lines for a right answer may need more than the most for another.
HEAVY = 3000
# Setting up a case takes as long as this many lines.
OVERHEAD = 60

Names = dict[str, Any]


class Trial(NamedTuple):
    case: Case
    level: int
    lines: int
    seen: frozenset[int]
    # The class of the exception that it ends with.
    error: str = ""


class Trials:
    def __init__(self, bench: Bench, failures: list[Case], others: list[Case], most: int) -> None:
        """The judge has seen `failures` fail. Both go from small to large."""
        self.bench = bench
        self.all: list[Trial] = []
        names = bench.load([]) or {}
        for cases in failures, others:
            limit = bench.work + most
            for case in cases:
                seen: set[int] = set()
                before = bench.work
                outcome = bench.metered(partial(case.run, names), MOST_LINES, seen)
                if outcome or cases is failures:
                    level = outcome[0] if outcome else ENDLESS
                    lines = bench.work - before if outcome else SOME_LINES
                    error = outcome[1] if outcome and level == RAISED else ""
                    self.all.append(Trial(case, level, lines, frozenset(seen), error))
                if bench.work > limit:
                    break
        self.failing = [trial for trial in self.all if trial.level != RIGHT]
        self.passing = [trial for trial in self.all if trial.level == RIGHT]
        # What the program could not finish in time, a repair must.
        done = {trial.case for trial in self.all}
        # A search of a whole game never fits, so `passes` must have seen the lighter cases before.
        in_order = sorted(self.all, key=lambda trial: trial.level == ENDLESS)
        self.cases = [trial.case for trial in in_order] + [c for c in others if c not in done]
        # The cases that have sunk an edit, the latest first.
        self.traps = [trial for trial in in_order if trial.level != RIGHT][:1]

    def run(self, names: Names, trial: Trial) -> tuple[int, Any]:
        self.bench.work += OVERHEAD
        most = SOME_LINES + SLACK * trial.lines
        return self.bench.metered(partial(trial.case.run, names), most) or (ENDLESS, None)

    def passes(self, names: Names) -> bool:
        for place, trial in enumerate(self.traps):
            if self.run(names, trial)[0] != RIGHT:
                self.traps.insert(0, self.traps.pop(place))
                return False
        heaviest = 0
        for case in self.cases:
            before = self.bench.work
            outcome = self.bench.metered(partial(case.run, names), MOST_LINES)
            lines = self.bench.work - before
            self.bench.work += OVERHEAD
            if outcome is None and heaviest > HEAVY:
                break
            if outcome is None or outcome[0] != RIGHT:
                self.traps.insert(0, Trial(case, 0, lines if outcome else heaviest, frozenset()))
                return False
            heaviest = max(heaviest, lines)
        return True

    def suspicion(self, line: int) -> float:
        """From 0 to 1, how much a line goes with failure: the Ochiai coefficient."""
        failing = sum(line in trial.seen for trial in self.failing)
        passing = sum(line in trial.seen for trial in self.passing)
        return float(failing and failing / (len(self.failing) * (failing + passing)) ** 0.5)


def varied(trials: Iterable[Trial], most: int) -> list[Trial]:
    """Quick trials that go different ways through the program, and then longer ones."""
    ordered = sorted(trials, key=lambda trial: trial.lines)
    ways = list({(t.level, t.seen): t for t in reversed(ordered)}.values())
    chosen = sorted(ways, key=lambda trial: trial.lines)[: most - 1]
    rest = [trial for trial in ordered if trial not in chosen and trial.lines < HEAVY]
    wanted = most - len(chosen)
    return chosen + rest[len(rest) // (wanted + 1) :: len(rest) // (wanted + 1) + 1][:wanted]
