"""Grades tic-tac-toe `winner` functions in JavaScript, Java and C, and checks each verdict.

    python3 benches/winners.py DATA [--grader PATH]

DATA holds source files, and `programs.json` with the conventions of each:

    {"one.c": {"call": "get_winner", "layout": "nested", "empty": "-",
               "arguments": ["board"], "answers": ["X", "O", "-", "-"]}}

`layout` is nested, flat or text. An argument other than "board" is passed as it is. `answers` are
those for a win of X, a win of O, a draw and a game that goes on.

The check uses none of the grader's calling, boards or comparing. It adds a loop over all boards to
the source, which counts the wrong answers itself. The grader only runs that as a console program,
for the sake of its sandbox.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
HEAD = 'format = 1\ntitle = "winner"\n'
MODEL = """def {call}({parameters}):
    cells = {cells}
    for mark, answer in zip("XO", {answers}):
        if any(all(cells[int(at)] == mark for at in line) for line in {lines}):
            return answer
    return {answers}[3 if {empty!r} in cells else 2]
"""
# Each board is nine cells and then the place of its right answer.
LOOPS = {
    ".js": """{source}
;{{
  console.log = () => {{}};
  let wrong = 0;
  for (const text of "{boards}".match(/.{{10}}/g)) {{
    const flat = [...text.slice(0, 9)].map((cell) => (cell === "." ? {empty} : cell));
    const nested = [flat.slice(0, 3), flat.slice(3, 6), flat.slice(6)];
    if (({call} ?? null) !== [{answers}][text[9]]) wrong++;
  }}
  process.stdout.write(`counted ${{wrong}} wrong\\n`);
}}
""",
    ".java": """{source}
static {{
    java.io.PrintStream out = System.out;
    System.setOut(new java.io.PrintStream(java.io.OutputStream.nullOutputStream()));
    String boards = "{boards}".replace('.', {empty});
    Object[] answers = {{{answers}}};
    int wrong = 0;
    for (int at = 0; at < boards.length(); at += 10) {{
        String text = boards.substring(at, at + 9);
        char[][] nested = new char[3][3];
        for (int cell = 0; cell < 9; cell++) nested[cell / 3][cell % 3] = text.charAt(cell);
        if (!("" + {call}).equals("" + answers[boards.charAt(at + 9) - '0'])) wrong++;
    }}
    out.println("counted " + wrong + " wrong");
    System.exit(0);
}}
}}
""",
    ".c": """#include <stdio.h>
#define main their_main
#define printf(...) 0
{source}
#undef main
int main(void) {{
    int answers[] = {{{answers}}}, wrong = 0;
    for (const char *text = "{boards}"; *text; text += 10) {{
        char flat[9], nested[3][3];
        for (int at = 0; at < 9; at++)
            flat[at] = nested[at / 3][at % 3] = text[at] == '.' ? {empty} : text[at];
        wrong += {call} != answers[text[9] - '0'];
    }}
    fprintf(stdout, "counted %d wrong\\n", wrong);
}}
""",
}


def reachable() -> dict[str, int]:
    """Each board that play reaches, with the place of its answer."""
    boards: dict[str, int] = {}
    waiting = ["." * 9]
    while waiting:
        board = waiting.pop()
        if board in boards:
            continue
        lines = {"".join(board[int(at)] for at in line) for line in LINES}
        boards[board] = ["XXX" in lines, "OOO" in lines, "." not in board, True].index(True)
        mark = "X" if board.count(".") % 2 else "O"
        if boards[board] == 3:
            waiting += [board[:at] + mark + board[at + 1 :] for at in range(9) if board[at] == "."]
    return boards


BOARDS = reachable()


@dataclass
class Program:
    path: Path
    call: str
    layout: str
    empty: Any
    arguments: list[Any]
    answers: list[Any]

    def exercise(self) -> dict[str, str]:
        board = "{ position = { rows = 3, columns = 3, line = 3 } }"
        keys = [] if self.empty is None else [f"empty = {json.dumps(self.empty)}"]
        if self.layout == "text":
            board = f"{{ choice = {json.dumps([it.replace('.', self.empty) for it in BOARDS])} }}"
        else:
            keys.append(f'layout = "{self.layout}"')
        inputs = [
            board if it == "board" else f"{{ choice = [{json.dumps(it)}] }}"
            for it in self.arguments
        ]
        model = MODEL.format(
            call=self.call,
            parameters=", ".join("board" if it == "board" else "other" for it in self.arguments),
            cells="sum(board, [])" if self.layout == "nested" else "board",
            answers=self.answers,
            lines=LINES,
            empty=self.empty,
        )
        spec = (
            f'{HEAD}file = "Main{self.path.suffix}"\nboard = {{ {", ".join(keys)} }}\n'
            f'[[check]]\nid = "boards"\ncall = "{self.call}"\ninputs = [{", ".join(inputs)}]\n'
        )
        return {"exercise.toml": spec, "solution.py": model}

    def literal(self, value: Any) -> str:
        is_char = self.path.suffix != ".js" and isinstance(value, str) and len(value) == 1
        return repr(value) if is_char else json.dumps(value)

    def with_loop(self) -> str:
        source = self.path.read_text(errors="replace")
        arguments = [self.layout if it == "board" else self.literal(it) for it in self.arguments]
        return LOOPS[self.path.suffix].format(
            source=source[: source.rindex("}")] if self.path.suffix == ".java" else source,
            boards="".join(f"{board}{place}" for board, place in BOARDS.items()),
            empty=self.literal(self.empty),
            answers=", ".join(map(self.literal, self.answers)),
            call=f"{self.call}({', '.join(arguments)})",
        )


def grade(grader: Path, exercise: dict[str, str], file: str, source: bytes) -> Any:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "exercise").mkdir()
        for name, text in exercise.items():
            (folder / "exercise" / name).write_text(text)
        (folder / file).write_bytes(source)
        command = [str(grader), "grade", "exercise", file, "--format", "json", "--jobs", "1"]
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if not run.stdout:
        raise SystemExit(run.stderr)
    return json.loads(run.stdout)["submissions"][0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--grader", type=Path, default="target/release/grader")
    options = parser.parse_args()
    grader = options.grader.resolve()
    console = {
        "exercise.toml": f'{HEAD}[[check]]\nid = "run"\ndialogues = [[]]\n',
        "solution.py": 'print("The report is to show what the program has printed.")\n',
    }
    counts: Counter[tuple[str, str, str]] = Counter()
    for name, conventions in json.loads((options.data / "programs.json").read_text()).items():
        program = Program(options.data / name, **conventions)
        file = f"Main{program.path.suffix}"
        graded = grade(grader, program.exercise(), file, program.path.read_bytes())
        looped = grade(grader, console, file, program.with_loop().encode())
        count = re.search(r"counted (\d+) wrong", json.dumps(looped))
        truth = "no count" if not count else "right" if count[1] == "0" else "wrong"
        failed = graded["checks"][0].get("failed") if graded["checks"] else None
        print(f"{name}: {graded['status']} with {failed} failed; {count and count[0]}", flush=True)
        counts[program.path.suffix, truth, graded["status"]] += 1
    for (suffix, truth, status), number in sorted(counts.items()):
        print(f"{suffix}, {truth}, {status}: {number}")


if __name__ == "__main__":
    main()
