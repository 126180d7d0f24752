"""Small mistakes, made on purpose in the text of a correct Python solution."""

import ast
import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from propjudge._packages.bundling.bundle import Bundle

_SWAPS: dict[type[ast.AST], tuple[str, str]] = {
    ast.Lt: ("<", "<="),
    ast.LtE: ("<=", "<"),
    ast.Gt: (">", ">="),
    ast.GtE: (">=", ">"),
    ast.Eq: ("==", "!="),
    ast.NotEq: ("!=", "=="),
    ast.Add: ("+", "-"),
    ast.Sub: ("-", "+"),
    ast.And: ("and", "or"),
    ast.Or: ("or", "and"),
}
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}

Edit = tuple[int, int, str]
PythonSource = str | Bundle
"""A solution is the text of a file, or a function bundled with its modules."""


@dataclass(frozen=True)
class Mutation:
    line: int
    source: PythonSource
    diff: str


def mutations(name: str, source: PythonSource) -> list[Mutation]:
    """List them in the order of the text, which is the same under every Python version."""
    if isinstance(source, Bundle):
        return list(_mutations_of_function(source))
    return [Mutation(line, text, _diff(name, source, text)) for line, text in _mutated(source)]


def _mutations_of_function(bundle: Bundle) -> Iterator[Mutation]:
    """Change only what the function reaches. Lines and diffs refer to the user's own files."""
    for module in bundle.modules:
        for block, start in module.starts.items():
            for line, text in _mutated(block.text) if block.mutable else ():
                after = "".join(text if other is block else other.text for other in module.blocks)
                diff = _diff(module.file, module.source, after)
                yield Mutation(start + line - 1, bundle.with_texts({block: text}), diff)


def _mutated(source: str) -> Iterator[tuple[int, str]]:
    """Yield the line of each change, with the changed text."""
    data = source.encode()
    for start, end, new in sorted(set(_Editor(data).edits(ast.parse(source)))):
        yield data.count(b"\n", 0, start) + 1, (data[:start] + new.encode() + data[end:]).decode()


def _diff(name: str, before: str, after: str) -> str:
    lines = difflib.unified_diff(
        before.splitlines(), after.splitlines(), name, f"{name}, mutated", n=1, lineterm=""
    )
    return "\n".join(lines)


class _Editor:
    """The syntax tree counts columns in bytes, so edits are made to bytes."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._line_starts = [0, 0, *(match.end() for match in re.finditer(rb"\n", data))]

    def edits(self, node: ast.AST) -> Iterator[Edit]:
        is_entry = isinstance(node, ast.Compare) and ast.unparse(node.left) == "__name__"
        # Positions inside f-strings changed in Python 3.12.
        if is_entry or isinstance(node, ast.JoinedStr | ast.Raise | ast.Assert | ast.arguments):
            return
        yield from self._edits_of(node)
        for child in ast.iter_child_nodes(node):
            yield from self.edits(child)

    def _edits_of(self, node: ast.AST) -> Iterator[Edit]:
        match node:
            case ast.Compare(left, operators, others):
                for operator, sides in zip(operators, pairwise([left, *others]), strict=True):
                    yield from self._swap(operator, *sides)
            case ast.BinOp(left, operator, right):
                yield from self._swap(operator, left, right)
            case ast.BoolOp(operator, [left, right, *_]):
                yield from self._swap(operator, left, right)
            case ast.Constant(int(value)) if not isinstance(value, bool):
                yield *self._span(node), str(value + 1)
                if value > 0:
                    yield *self._span(node), str(value - 1)
            case ast.Call(ast.Name("range"), [bound] | [_, bound]):
                start, end = self._span(bound)
                yield start, end, f"({self._data[start:end].decode()}) - 1"
            case ast.Call(ast.Name(name) as function) if name in _OPPOSITES:
                yield *self._span(function), _OPPOSITES[name]
            case ast.AugAssign() | ast.Break() | ast.Continue() | ast.Expr(ast.Call()):
                yield *self._span(node), "pass"
            case ast.Assign([ast.Subscript()]) | ast.If(_, [ast.Return()], []):
                yield *self._span(node), "pass"

    def _swap(self, operator: ast.AST, left: ast.expr, right: ast.expr) -> Iterator[Edit]:
        if type(operator) in _SWAPS:
            old, new = _SWAPS[type(operator)]
            start, end = self._span(left)[1], self._span(right)[0]
            place = self._data.find(old.encode(), start, end)
            if place >= 0 and b"#" not in self._data[start:end]:
                yield place, place + len(old), new

    def _span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        starts = self._line_starts
        end = starts[node.end_lineno or node.lineno] + (node.end_col_offset or 0)
        return starts[node.lineno] + node.col_offset, end
