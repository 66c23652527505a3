"""Times the grader beside check50, pytest and the bare calls: `python3 benches/grading`.

Every timed run's verdicts are checked. The runs take turns, so that a slow spell of the machine
falls on all of them, and each figure is the median of its rounds.
"""

from __future__ import annotations

import argparse
import itertools
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import players
import rivals
import toolchains
from programs import write_class, write_programs

ROOT = Path(__file__).resolve().parents[2]
WINNER = "tictactoe/05-winner"


def grade(exercise: str, folder: Path, is_right: dict[str, bool], jobs: int) -> tuple[float, float]:
    """The seconds that a whole `grader grade` takes, and its peak memory in MB."""
    report = folder.with_suffix(".json")
    command = [options.grader, "grade", exercise, folder, "--format", "json", "--out", report]
    command += ["--jobs", str(jobs), "--python", sys.executable, "--require-sandbox"]
    start = time.perf_counter()
    process = subprocess.Popen(command, stderr=subprocess.PIPE)
    said = process.stderr.read().decode() if process.stderr else ""
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(said)
    submissions = json.loads(report.read_text())["submissions"]
    if {each["name"]: each["status"] == "pass" for each in submissions} != is_right:
        sys.exit(f"the grader's verdicts on {exercise} are wrong")
    return seconds, usage.ru_maxrss / 1000


def run(command: list[str], folder: Path) -> subprocess.CompletedProcess[str]:
    """Other people's programs get no network, and can change only their own folder."""
    sandbox = "bwrap --unshare-all --die-with-parent --ro-bind / / --dev /dev --proc /proc".split()
    sandbox += ["--bind", str(folder), str(folder), "--setenv", "TMPDIR", str(folder)]
    sandbox += ["--setenv", "HOME", str(folder)]
    command = sandbox + command if options.players else command
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def floor(folder: Path) -> dict[str, tuple[float, bool]]:
    command = [sys.executable, str(Path(__file__).with_name("floor.py")), str(folder)]
    return dict(json.loads(run(command, folder).stdout))


def rival(command: list[str], folder: Path, is_right: dict[str, bool]) -> float:
    start = time.perf_counter()
    for name, passes in is_right.items():
        done = run(command, folder / name)
        if done.returncode != (0 if passes else 1):
            sys.exit(f"{command[2]} is wrong about {name}:\n{done.stdout}{done.stderr}")
    return time.perf_counter() - start


def real_class(work: Path) -> dict[str, bool]:
    """Fills the class with the `--players` whose `winner` answers on every board, in turn."""
    sources = [path.read_bytes() for path in sorted(options.players.glob("*.py"))]
    names = write_programs(work / "tried", sources)
    tried = floor(work / "tried")
    usable = [(source, tried[name][1]) for name, source in zip(names, sources) if name in tried]
    print(f"\n`winner` answers on every board in {len(usable)} of {len(sources)} programs")
    chosen, are_right = zip(*itertools.islice(itertools.cycle(usable), options.students))
    return dict(zip(write_programs(work / "class", chosen), are_right))


def ratio(what: str, value: float) -> None:
    print(f"  {what:<44}{value:9.2f}")


def rate(work: Path) -> None:
    folder, size = work / "class", options.students
    is_right = real_class(work) if options.players else write_class(folder, size)
    commands = rivals.commands(rivals.install(options.venv), work)
    rounds: dict[str, list[float]] = {"floor": [], "grader --jobs 1": [], "grader --jobs 2": []}
    others = dict.fromkeys(commands, 0.0)
    sample = list(is_right.items())[: options.sample]
    for turn in range(options.rounds):
        rounds["floor"].append(sum(seconds for seconds, _ in floor(folder).values()))
        for jobs in (1, 2):
            rounds[f"grader --jobs {jobs}"].append(grade(WINNER, folder, is_right, jobs)[0])
        # The rivals are slow enough to grade the class once, a share in each round.
        share = dict(sample[turn :: options.rounds])
        for name, command in commands.items():
            others[name] += rival(command, folder, share) * size / len(sample)
    times = {**{name: median(seconds) for name, seconds in rounds.items()}, **others}
    print(f"\n`winner` on 5,478 boards for {size} students, in ms for each student")
    for name, seconds in times.items():
        print(f"  {name:<44}{1000 * seconds / size:9.2f}")
    bare, one, two, check50, _ = times.values()
    ratio("one job's rate over check50's", check50 / one)
    ratio("one job's time over the floor", one / bare)
    ratio("two jobs' rate over one's", one / two)


def scale(work: Path) -> None:
    print("\n`winner` for large classes, with two jobs")
    seconds = []
    for size in (5 * options.students, 50 * options.students):
        folder = work / f"class-{size}"
        is_right = write_class(folder, size)
        runs = [grade(WINNER, folder, is_right, 2) for _ in range(min(3, options.rounds))]
        seconds.append(median(run[0] for run in runs))
        peak = max(run[1] for run in runs)
        print(f"  {f'{size:,} students, in seconds':<44}{seconds[-1]:9.2f}")
    ratio("ten times the students, times as long", seconds[1] / seconds[0])
    ratio("peak memory in MB", peak)


def whole_players(work: Path) -> None:
    print("\n`tictactoe/complete`, one program at a time, in CPU seconds for the whole command")
    programs = sorted(options.players.glob("*.py")) if options.players else players.write(work)
    commands = [[str(options.grader)], *([options.against.split()] if options.against else [])]
    players.compare(programs, commands)


def exercises(_work: Path) -> None:
    print("\n`grader check exercises/`, in CPU seconds")
    # Side by side, both meet the same slow spells of the machine.
    graders = [str(options.grader), *(options.against or "").split()[:1]]
    commands = [[grader, "check", "--jobs=1", str(ROOT / "exercises")] for grader in graders]
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda command: players.cpu_seconds(command, (0,)), commands))
    for grader, (seconds, _) in zip(graders, runs):
        ratio(grader[-43:], seconds)


def other_languages(work: Path) -> None:
    size = max(options.students // 10, 1)
    print(f"\nOther languages for {size} students, in ms for each: bare, one job, and their ratio")
    for own in toolchains.works(WINNER, work / "squares"):
        folder = work / f"class-{own.file}"
        is_right = own.write_class(folder, size)
        rounds = [
            (own.floor(work / "bare", size), grade(own.exercise, folder, is_right, 1)[0])
            for _ in range(min(3, options.rounds))
        ]
        bare, one = (1000 * median(column) / size for column in zip(*rounds))
        print(f"  {own.title:<44}{bare:9.2f}{one:9.2f}{one / bare:9.2f}")


PARTS = {
    "rate": rate,
    "scale": scale,
    "players": whole_players,
    "exercises": exercises,
    "languages": other_languages,
}

parser = argparse.ArgumentParser(prog="python3 benches/grading", description=__doc__)
parser.add_argument("--only", choices=PARTS, action="append", help="run this part alone")
parser.add_argument("--grader", type=Path, help="a binary to time, in place of a release build")
parser.add_argument("--students", type=int, default=200)
parser.add_argument("--sample", type=int, help="time check50 and pytest on only this many")
parser.add_argument("--rounds", type=int, default=9)
parser.add_argument("--players", type=Path, help="a folder of real tic-tac-toe programs")
parser.add_argument("--against", help="another grader and its flags, to time on the same work")
parser.add_argument("--venv", type=Path, default=ROOT / "target/bench-venv")
options = parser.parse_args()

if options.grader is None:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    options.grader = ROOT / "target/release/grader"
options.venv = options.venv.resolve()
print(f"Python {platform.python_version()}, {os.cpu_count()} cores, Linux {platform.release()}")
print(f"Load before the start: {os.getloadavg()[0]:.1f}")
with tempfile.TemporaryDirectory() as scratch:
    for part in options.only or PARTS:
        PARTS[part](Path(scratch))
