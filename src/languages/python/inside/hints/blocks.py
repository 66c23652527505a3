"""The edits of a block: indentation, order, and a line that is missing or too many."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .scope import Scope
from .source import Edit, Source, is_text, last_line

LOOPS = (ast.For, ast.While)
COMPOUND = (*LOOPS, ast.If)
ENDINGS = (ast.Return, ast.Raise, ast.Break, ast.Continue)


def blocks(unit: ast.AST) -> Iterator[tuple[ast.AST, list[ast.stmt]]]:
    for node in ast.walk(unit):
        for block in getattr(node, "body", None), getattr(node, "orelse", None):
            if isinstance(block, list) and block:
                yield node, block


def last_blocks(node: ast.stmt) -> Iterator[list[ast.stmt]]:
    """The blocks that end where `node` does, from the outside in."""
    while isinstance(node, COMPOUND):
        block = node.orelse or node.body
        yield block
        node = block[-1]


def moved(source: Source, first: ast.stmt, last: ast.stmt, indent: str) -> Edit:
    splices = source.shifted(first.lineno, last_line(last), source.indent(first), indent)
    return Edit("indentation", first.lineno, 1 if first is last else 2, splices)


def indentation(source: Source, node: ast.stmt, after: ast.stmt | None) -> Iterator[Edit]:
    """Moves the end of `node` out of it, and the statement after it in."""
    indent, outer = source.indent(node), node
    for block in last_blocks(node):
        if source.stands_alone(block[0]):
            for first in block[1:][-3:]:
                yield moved(source, first, block[-1], indent)
            if after:
                yield moved(source, after, after, source.indent(block[0]))
            # An `else` that ends a loop in its first round.
            is_else = isinstance(outer, ast.If) and block is outer.orelse and outer is not node
            if is_else and source.lines[line := block[0].lineno - 1].strip() == "else:":
                gone = (source.starts[line] - 1, source.starts[line + 1] - 1, "")
                out = moved(source, block[0], block[-1], indent)
                yield Edit("else", line, 1, [gone, *out.splices])
        outer = block[-1]


def swaps(source: Source, node: ast.stmt, after: ast.stmt) -> Iterator[Edit]:
    """As in `a = b` and then `b = a`, which loses one of the two."""
    if isinstance(node, ast.Assign) and isinstance(after, ast.Assign):
        parts = node.targets[0], node.value, after.value, after.targets[0]
        one, other, *again = (ast.unparse(part) for part in parts)
        if again == [one, other]:
            swapped = source.start(node), source.end(after), f"{one}, {other} = {other}, {one}"
            yield Edit("overwritten", node.lineno, 1, [swapped])


def guards(scope: Scope, body: list[ast.stmt], step: str) -> Iterator[Edit]:
    first = body[1] if is_text(body[0]) and body[1:] else body[0]
    for name in scope.parameters:
        for size, test in (3, f"len({name}) == 0"), (4, f"len({name}) == 1"), (4, f"{name} == 0"):
            for result in scope.answers if size == 3 else [*scope.answers[:2], name]:
                lines = f"if {test}:", f"{step}return {result}"
                yield Edit("guard", first.lineno, size, scope.source.above(first, *lines))


def missing(scope: Scope, owner: ast.AST, block: list[ast.stmt]) -> Iterator[Edit]:
    source, last = scope.source, block[-1]
    if isinstance(last, ENDINGS):
        return
    line = last_line(last)
    if isinstance(owner, ast.FunctionDef):
        for result in scope.results():
            yield Edit("missing-return", line, 2, source.below(last, f"return {result}"))
    elif isinstance(owner, ast.While):
        counters = {node.id for node in ast.walk(owner.test) if isinstance(node, ast.Name)}
        for name in (name for name in scope.names if name in counters):
            for step in "+= 1", "-= 1":
                yield Edit("missing-line", line, 3, source.below(last, f"{name} {step}"))
    elif isinstance(owner, ast.If):
        for word in "break", "continue":
            yield Edit("missing-line", line, 3, source.below(last, word))


def edits(scope: Scope) -> Iterator[Edit]:
    source = scope.source
    for owner, block in blocks(scope.unit):
        for node, following in zip(block, block[1:]):
            yield from swaps(source, node, following)
        if not all(map(source.stands_alone, block)):
            continue
        if isinstance(owner, ast.FunctionDef):
            yield from guards(scope, block, source.indent(block[0])[len(source.indent(owner)) :])
        yield from missing(scope, owner, block)
        for node, after in zip(block, [*block[1:], None]):
            if is_text(node) or isinstance(node, (ast.Pass, ast.FunctionDef)):
                continue
            yield from indentation(source, node, after)
            if last_line(node) - node.lineno < 2:
                gone = source.removed(node) if block[1:] else source.put(node, "pass")
                yield Edit("extra", node.lineno, 3, gone)
            if after and not isinstance(after, ast.Pass):
                text = source.text[slice(*source.whole_lines(node))].lstrip()
                yield Edit(
                    "order", node.lineno, 3, source.removed(node) + source.below(after, text)
                )
            if isinstance(owner, LOOPS) and isinstance(node, ast.Assign) and block[1:]:
                lifted = source.above(owner, source.of(node)) + source.removed(node)
                yield Edit("order", node.lineno, 3, lifted)
            loop = next((it for it in block[block.index(node) :] if isinstance(it, LOOPS)), None)
            if loop and isinstance(node, ast.Assign):
                lowered = source.removed(node) + source.above(loop.body[0], source.of(node))
                yield Edit("order", node.lineno, 3, lowered)
