"""Counts the help that real failing console programs get.

    python3 benches/console/help.py --cs50p STUDENTS PYTHON --introclass CHECKOUT [--grader PATH]

The folders are those of cs50p.py and introclass.py. `--histories` takes the git directories of the
students' repositories, for two earlier versions of each program. `--sample` draws that many of each
problem, in C from those that IntroClass fails. `--keep` saves them with their results.
"""

from __future__ import annotations

import argparse
import json
import random
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import cs50p
import introclass


def best_help(graded: dict[str, Any]) -> str:
    failed = [check for check in graded["checks"] if check["status"] != "pass"]
    kinds = {check["hint"]["kind"] for check in failed if "hint" in check}
    places = [(check["counterexample"] or {}).get("location") for check in failed]
    if "problem" in graded:
        return "does not load"
    if kinds:
        return str(min(kinds))
    if any(check["diagnosis"] for check in failed):
        return "name"
    return "line of a crash" if any(places) else "nothing"


def count(
    options: argparse.Namespace, exercise: Path, programs: dict[str, bytes], *flags: str
) -> Counter[str]:
    size = min(options.sample, len(programs))
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)) / exercise.name
        folder.mkdir(parents=True)
        for name in random.Random(options.seed).sample(sorted(programs), size):
            (folder / name).write_bytes(programs[name])
        command = [options.grader, "grade", str(exercise), str(folder), *flags]
        command += ["--hints", "--format", "json", "--jobs", "1"]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        folder.with_suffix(".json").write_text(run.stdout)
    results = json.loads(run.stdout)["submissions"]
    counts = Counter(best_help(own) for own in results if own["status"] == "fail")
    print(exercise.name, dict(counts), flush=True)
    return counts


def failing(problem: Path) -> dict[str, bytes]:
    """The different programs that fail a black-box test by IntroClass's own verdict."""
    names = {
        (path / f"{problem.name}.c").read_bytes(): f"{name}.c"
        for name, path in introclass.versions(problem, 1000).items()
        if json.loads((path / "metadata.json").read_text())["blackbox"]["fail"]
    }
    return {name: source for source, name in names.items()}


def earlier(history: Path, file: str) -> list[bytes]:
    """The first version of the file that was committed, and the one halfway to the last."""
    git = ["git", "--git-dir", str(history)]
    log = [*git, "log", "--raw", "--no-abbrev", "--format=", "--", f"*/{file}", file]
    rows = subprocess.run(log, capture_output=True, text=True, check=False).stdout.splitlines()
    rows = [row for row in rows if row and not cs50p.OTHER_WEEKS.search(row.partition("\t")[2])]
    blobs = [row.split()[3] for row in rows][1:]
    shown = (
        [*git, "cat-file", "blob", blob] for blob in {*blobs[-1:], *blobs[len(blobs) // 2 :][:1]}
    )
    return [subprocess.run(own, capture_output=True, check=False).stdout for own in sorted(shown)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cs50p", nargs=2, type=Path, metavar=("STUDENTS", "PYTHON"))
    parser.add_argument("--histories", nargs="*", type=Path, default=[])
    parser.add_argument("--introclass", type=Path)
    parser.add_argument("--sample", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--grader", default="target/release/grader")
    options = parser.parse_args()
    python, c = Counter[str](), Counter[str]()
    for spec in sorted(cs50p.SPECS.iterdir()) if options.cs50p else []:
        sources = [
            path.read_bytes() for path in cs50p.programs(options.cs50p[0], spec.name).values()
        ]
        sources += [own for git in options.histories for own in earlier(git, f"{spec.name}.py")]
        programs = {f"student-{at}.py": own for at, own in enumerate(sorted({*sources} - {b""}))}
        python += count(options, spec, programs, "--python", str(options.cs50p[1]))
    for name in introclass.PROBLEMS if options.introclass else []:
        with tempfile.TemporaryDirectory() as folder:
            introclass.write_exercise(options.introclass / name, Path(folder) / name)
            c += count(options, Path(folder) / name, failing(options.introclass / name))
    print(f"Python: {dict(python)}\nC: {dict(c)}")


if __name__ == "__main__":
    main()
