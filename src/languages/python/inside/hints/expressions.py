"""The small edits of an expression: an operator, a bound, a name, an index, a call."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .scope import Scope
from .source import Edit, Source, Splice

# A kind, a size and the splices.
Change = tuple[str, int, list[Splice]]

# The likeliest comes first.
OPERATORS: dict[type, list[str]] = {
    ast.Lt: ["<=", ">", ">=", "==", "!="],
    ast.LtE: ["<", ">=", ">", "=="],
    ast.Gt: [">=", "<", "<=", "==", "!="],
    ast.GtE: [">", "<=", "<", "=="],
    ast.Eq: ["!=", "<=", ">=", "<", ">", "in"],
    ast.NotEq: ["==", "<", ">", "not in"],
    ast.Is: ["==", "is not"],
    ast.IsNot: ["!=", "is"],
    ast.In: ["not in", "=="],
    ast.NotIn: ["in", "!="],
    ast.Add: ["-", "*"],
    ast.Sub: ["+"],
    ast.Mult: ["+", "//", "**"],
    ast.Div: ["//", "*", "%"],
    ast.FloorDiv: ["/", "%", "*"],
    ast.Mod: ["//", "/"],
    ast.Pow: ["*"],
    ast.BitAnd: ["and", "|"],
    ast.BitOr: ["or", "&"],
    ast.BitXor: ["**", "|"],
    ast.And: ["or"],
    ast.Or: ["and"],
}


def operators(
    source: Source, kind: str, left: ast.expr, operator: ast.AST, right: ast.expr, end: str = ""
) -> Iterator[Change]:
    for rank, other in enumerate(OPERATORS.get(type(operator), [])):
        yield kind, 1 if rank < 3 else 2, source.between(left, right, other + end)


def is_empty(node: ast.expr) -> bool:
    return isinstance(node, (ast.List, ast.Tuple)) and not node.elts


def comparison(source: Source, node: ast.Compare) -> Iterator[Change]:
    sides = [node.left, *node.comparators]
    for left, operator, right in zip(sides, node.ops, sides[1:]):
        yield from operators(source, "comparison", left, operator, right)
        if is_empty(right) or source.of(right) in ("None", "0", "False", '""', "''"):
            sign = source.text[source.end(left) : source.start(right)]
            length = f"len({source.of(left)}){sign}0"
            yield "comparison", 2, [(source.start(left), source.end(right), length)]
        for index in ("[0]", "[1]", "[-1]") if not isinstance(right, ast.Constant) else ():
            ends = source.wrap(left, "", index), source.wrap(right, "", index)
            yield from (("comparison", 2, ends[0] + ends[1]), *(("index", 3, e) for e in ends))
        if isinstance(left, ast.Subscript) and isinstance(right, ast.Subscript):
            for index in "01":
                both = source.put(left.slice, index) + source.put(right.slice, index)
                yield "index", 2, both
    if len(sides) == 3:
        yield "comparison", 3, [(source.start(node), source.start(sides[1]), "")]
        yield "comparison", 3, [(source.end(sides[1]), source.end(node), "")]


def conditions(source: Source, node: ast.BoolOp) -> Iterator[Change]:
    for left, right in zip(node.values, node.values[1:]):
        yield from operators(source, "condition", left, node.op, right)
        yield (
            "condition",
            2,
            source.put(left, source.of(right)) + source.put(right, source.of(left)),
        )
        yield "condition", 2, [(source.start(left), source.start(right), "")]
        yield "condition", 2, [(source.end(left), source.end(right), "")]
        # As in `x == 1 or 2`.
        if isinstance(left, ast.Compare) and not isinstance(right, ast.Compare):
            head = source.text[source.start(left) : source.start(left.comparators[0])]
            yield "condition", 1, source.wrap(right, head, "")


def constant(scope: Scope, node: ast.Constant) -> Iterator[Change]:
    value, source = node.value, scope.source
    others: list[object] = []
    if isinstance(value, bool):
        others = [not value]
    elif isinstance(value, (int, float)):
        others = [value + 1, value - 1, 0, -value]
        # The number of the task's example, where any may be given.
        for name in scope.parameters if value > 1 else ():
            yield "value", 2, source.put(node, name)
    elif isinstance(value, str) and len(value) < 20:
        constants = (n.value for n in ast.walk(scope.unit) if isinstance(n, ast.Constant))
        texts = [text for text in constants if isinstance(text, str) and len(text) < 20]
        others = [value.swapcase(), value.capitalize(), value.strip(), *texts[:6]]
        yield "value", 2, source.put(node, value if value.isidentifier() else "None")
    for rank, other in enumerate(others):
        if other != value:
            yield "value", 1 if rank < 2 else 2, source.put(node, repr(other))


def by_one(source: Source, kind: str, size: int, node: ast.expr) -> Iterator[Change]:
    if not isinstance(node, (ast.Constant, ast.Slice, ast.UnaryOp)):
        yield kind, size, source.wrap(node, "", " + 1")
        yield kind, size, source.wrap(node, "", " - 1")


def subscript(scope: Scope, node: ast.Subscript) -> Iterator[Change]:
    source, index, inner = scope.source, node.slice, node.value
    # As in a search that goes on comparing with the first item, and not with the best so far.
    for other in (part for part in scope.parents if isinstance(part, ast.Assign)):
        if other.value is not node and source.of(other.value) == source.of(node):
            yield "name", 2, source.put(node, source.of(other.targets[0]))
    yield from by_one(source, "index", 2, index)
    yield "index", 2, [(source.end(inner), source.end(node), "")]
    if isinstance(index, ast.Slice):
        for bound in filter(None, (index.lower, index.upper)):
            yield from by_one(source, "bounds", 2, bound)
            yield "bounds", 2, source.put(bound, "")
    else:
        brackets = f"({source.of(index)})"
        yield "brackets", 3, [(source.end(inner), source.end(node), brackets)]
    if isinstance(inner, ast.Subscript):
        first, second = source.of(inner.slice), source.of(index)
        yield "index", 2, source.put(inner.slice, second) + source.put(index, first)


def call(source: Source, node: ast.Call) -> Iterator[Change]:
    name, arguments = source.of(node.func).rpartition(".")[2], node.args
    close = source.end(node) - 1
    if name == "range" and arguments:
        for bound in arguments[:2]:
            yield from by_one(source, "bounds", 1, bound)
            yield "bounds", 2, source.wrap(bound, "len(", ")")
        if len(arguments) == 1:
            yield "bounds", 2, source.wrap(arguments[0], "1, ", "")
    elif name in ("sort", "sorted"):
        comma = ", " if arguments or node.keywords else ""
        given = [keyword.arg for keyword in node.keywords]
        for more in "reverse=True", "key=lambda item: item[1]", "key=len":
            if more.partition("=")[0] not in given:
                yield "call", 2, [(close, close, comma + more)]
    elif name == "set":
        yield "call", 2, source.put(node.func, "dict.fromkeys")
    elif name == "pop":
        yield "call", 2, source.put(arguments[0], "") if arguments else [(close, close, "0")]
    if len(arguments) == 1 and not node.keywords:
        only = arguments[0]
        yield "call", 3, source.put(node, source.of(only))
        yield "brackets", 2, [(source.end(node.func), close + 1, f"[{source.of(only)}]")]
        if name in ("append", "extend", "remove", "add"):
            yield "call", 3, source.wrap(only, "[", "]")
    for left, right in zip(arguments, arguments[1:]):
        yield "call", 2, source.put(left, source.of(right)) + source.put(right, source.of(left))


def changes(scope: Scope, node: ast.expr) -> Iterator[Change]:
    source = scope.source
    if isinstance(node, ast.Constant):
        yield from constant(scope, node)
    elif isinstance(node, ast.Compare):
        yield from comparison(source, node)
    elif isinstance(node, ast.BoolOp):
        yield from conditions(source, node)
    elif isinstance(node, ast.BinOp):
        yield from operators(source, "calculation", node.left, node.op, node.right)
        left, right = source.of(node.left), source.of(node.right)
        yield "calculation", 1 if right == "1" else 3, source.put(node, left)
        yield "calculation", 3, source.put(node, right)
        yield "calculation", 3, source.put(node.left, right) + source.put(node.right, left)
        if isinstance(node.op, ast.Add) and not isinstance(node.right, ast.Constant):
            yield "brackets", 3, source.wrap(node.right, "[", "]")
        # As in `low + high // 2`.
        if isinstance(node.right, ast.BinOp):
            opened = source.wrap(node.left, "(", "")
            yield "brackets", 2, opened + source.wrap(node.right.left, "", ")")
    elif isinstance(node, ast.UnaryOp):
        kind = "condition" if isinstance(node.op, ast.Not) else "calculation"
        yield kind, 1, source.put(node, source.of(node.operand))
    elif isinstance(node, ast.Subscript):
        yield from subscript(scope, node)
    elif isinstance(node, ast.Call):
        yield from call(source, node)
    elif isinstance(node, (ast.List, ast.Tuple)) and source.of(node)[0] in "[(":
        inside = source.of(node)[1:-1]
        if isinstance(node, ast.Tuple):
            yield "brackets", 2, source.put(node, f"[{inside}]")
        elif len(node.elts) == 1:
            yield "brackets", 2, source.put(node, inside.rstrip(", "))
            yield "value", 2, source.put(node, "[]")
        elif not node.elts:
            yield "brackets", 2, source.put(node, "()")


def edits(scope: Scope, node: ast.expr) -> Iterator[Edit]:
    return (Edit(kind, node.lineno, size, own) for kind, size, own in changes(scope, node))
