"""Measures hints on a seeded sample of the Refactory data set, and on mutants of its programs.

    python3 benches/hints.py DATA --grader target/release/grader --sample 60 --mutants 60 --time

DATA is the unpacked `data.zip` of github.com/githubhuyang/refactory. Its programs run in the
grader's sandbox and nowhere else. The exit status is 1 if a repair fails when it is graded afresh.
"""

from __future__ import annotations

import argparse
import importlib
import json
import random
import resource
import runpy
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
REFACTORY = runpy.run_path(str(ROOT / "benches/refactory/__main__.py"))
sys.path.append(str(ROOT / "src/languages/python"))
MUTANTS = importlib.import_module("inside.hints.mutants").mutants
# One change is mostly repaired, so several on one line are needed to get suspicions.
MOST_CHANGES = 4


class Question:
    def __init__(self, options: argparse.Namespace, name: str, folder: Path) -> None:
        REFACTORY["lay_out"](next(options.data.rglob(name)), folder, ["correct", "wrong"])
        self.options, self.folder = options, folder
        self.draws = random.Random(f"{name} {options.seed}")
        self.seconds: list[float] = []

    def sample(self, label: str, count: int) -> dict[str, str]:
        files = sorted((self.folder / "class").glob(f"{label}_*"))
        chosen = self.draws.sample(files, min(count, len(files)))
        return {file.stem: file.read_text() for file in chosen}

    def run(self, files: list[Path], *flags: str) -> tuple[list[dict[str, Any]], float]:
        """The results, and the CPU time of the grader with all its processes."""
        command = [self.options.grader, "grade", self.folder / "exercise", *files, *flags]
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        done = subprocess.run([*command, "--format=json"], check=False, stdout=subprocess.PIPE)
        spent = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        return json.loads(done.stdout)["submissions"], spent

    def write(self, name: str, programs: dict[str, str]) -> list[Path]:
        (self.folder / name).mkdir()
        for stem, text in programs.items():
            (self.folder / name / f"{stem}.py").write_text(text)
        return sorted((self.folder / name).iterdir())

    def grade(self, name: str, programs: dict[str, str], *flags: str) -> list[dict[str, Any]]:
        results = self.run(self.write(name, programs), *flags)[0] if programs else []
        (self.folder / f"{name}.json").write_text(json.dumps(results))
        return results

    def timed(self, programs: dict[str, str]) -> list[dict[str, Any]]:
        """A run for each program. Its cost is what it takes beyond a run on the model solution."""
        start = min(self.run([self.folder / "exercise/solution.py"])[1] for _ in range(3))
        runs = [self.run([file], "--hints") for file in self.write("wrong", programs)]
        self.seconds += [spent - start for results, spent in runs if results[0]["status"] == "fail"]
        return [results[0] for results, _ in runs]

    def real(self) -> Counter[str]:
        programs = self.sample("wrong", self.options.sample)
        is_timed = self.options.time and programs
        results = self.timed(programs) if is_timed else self.grade("wrong", programs, "--hints")
        failing = [graded for graded in results if graded["status"] == "fail"]
        counts = Counter(map(best_help, failing))
        counts["failing"] = len(failing)
        checks = [(graded["name"], check) for graded in failing for check in graded["checks"]]
        repaired = {name: check["repaired"] for name, check in checks if "repaired" in check}
        afresh = self.grade("repaired", repaired)
        counts["repair fails afresh"] = sum(graded["status"] != "pass" for graded in afresh)
        return counts

    def mutated(self) -> Counter[str]:
        originals = self.sample("correct", self.options.mutants)
        right = [it["name"] for it in self.grade("right", originals) if it["status"] == "pass"]
        mutants = {name: mutant(originals[name], self.draws) for name in right}
        texts = {name: text for name, (text, _) in mutants.items()}
        counts: Counter[str] = Counter()
        for graded in self.grade("mutants", texts, "--hints"):
            counts["failing mutants"] += graded["status"] == "fail"
            if hint := next((check["hint"] for check in graded["checks"] if "hint" in check), None):
                is_right = mutants[graded["name"]][1] in [place["line"] for place in hint["places"]]
                counts[f"{hint['kind']} on {'its' if is_right else 'another'} line"] += 1
        return counts


def best_help(graded: dict[str, Any]) -> str:
    kinds = {check["hint"]["kind"] for check in graded["checks"] if "hint" in check}
    is_named = any(check["diagnosis"] for check in graded["checks"])
    if kinds or is_named:
        return min(kinds, default="named only")
    # The mistake in the counterexample is named, though other cases fail in other ways.
    advice = " ".join(check.get("advice", "") for check in graded["checks"])
    return "named for one case" if "In the case below" in advice else "nothing"


def mutant(text: str, draws: random.Random) -> tuple[str, int]:
    """`text` with some of the changes of `check --strength` on one line, and that line."""
    source, line = text, 0
    for _ in range(draws.randint(1, MOST_CHANGES)):
        changes = [
            (source.count("\n", 0, start) + 1, source[:start] + new + source[end:])
            for function, (start, end, new) in MUTANTS(source)
            if function and "\n" not in source[start:end]
        ]
        if changes := [change for change in changes if line in (0, change[0])]:
            line, source = draws.choice(changes)
    return source, line


def show(name: str, counts: Counter[str], seconds: list[float]) -> None:
    rows = [f"  {counts[row]:4} {row}" for row in sorted(counts)]
    if seconds:
        rows.append(f"  CPU: median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s")
    print(name, *rows, sep="\n", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--grader", default="grader")
    parser.add_argument("--only", action="append", choices=sorted(REFACTORY["ALLOWED"]))
    parser.add_argument("--sample", type=int, default=60, help="wrong programs for each question")
    parser.add_argument("--mutants", type=int, default=0, help="mutants for each question")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--time", action="store_true", help="measure each program's CPU time")
    parser.add_argument("--keep", type=Path, help="a new folder for the programs and the results")
    options = parser.parse_args()
    total: Counter[str] = Counter()
    seconds: list[float] = []
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.only or sorted(REFACTORY["ALLOWED"]):
            question = Question(options, name, (options.keep or Path(scratch)) / name)
            counts = question.real() + question.mutated()
            show(name, counts, question.seconds)
            total += counts
            seconds += question.seconds
    show("together", total, seconds)
    return 1 if total["repair fails afresh"] else 0


if __name__ == "__main__":
    sys.exit(main())
