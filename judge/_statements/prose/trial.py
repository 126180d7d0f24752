"""This tries a layout on a sample, even if only the start of the layout is known so far."""

import re
from collections.abc import Mapping, Sequence

from propjudge._formats.language.syntax import (
    Array,
    Block,
    Call,
    Constant,
    Expression,
    Length,
    Line,
    Name,
    Node,
    OneOf,
    Repeat,
)

_TOKENS = {
    "integer": re.compile(r"[-+]?\d+"),
    "number": re.compile(r"[-+]?[\d.]+(?:[eE][-+]?\d+)?"),
}
_TOKENS |= {"character": re.compile("."), "digit": re.compile(r"\d")}
_LARGEST_EXPONENT = 30

Tokens = Sequence[str]


class Misfit(Exception):
    """The sample does not have this layout."""


class Trial:
    def __init__(
        self, lines: Sequence[Tokens], kinds: Mapping[str, str], growing: Node | None = None
    ) -> None:
        """`growing` is a line of the layout to which more values may yet be added."""
        self._growing = growing
        self._lines = lines
        self._kinds = kinds
        self._values: dict[str, str] = {}
        self.position = 0
        self.starts: dict[Line, list[int]] = {}
        """For each line of the layout, these are the lines of the sample that it took."""

    @property
    def next_line(self) -> Tokens:
        return self._lines[self.position] if self.position < len(self._lines) else ()

    def read(self, block: Block, unfinished: int = 0, row: int = 1) -> bool:
        """Read the block, whose last `unfinished` nested repeats are read for one round only.

        Say whether its end was reached, which it is not if such a repeat has no rounds.
        """
        for node in block:
            if isinstance(node, Line):
                self._read_line(node, row)
            elif isinstance(node, OneOf):
                self.read(self._option(node), row=row)
            elif isinstance(node, Repeat) and node.count:
                count = self.evaluate(node.count, row)
                if not 0 <= count <= len(self._lines):
                    raise Misfit
                if unfinished and node is block[-1]:
                    return count > 0 and self.read(node.body, unfinished - 1)
                for number in range(1, count + 1):
                    self.read(node.body, row=number)
        return True

    def evaluate(self, count: Expression, row: int = 1) -> int:
        match count:
            case Constant(int(value)):
                return value
            case Name(name) if name in self._values:
                if re.fullmatch(r"-?\d{1,9}", self._values[name]):
                    return int(self._values[name])
            case Name("i"):
                return row
            case Call("len", (Name(name),)) if name in self._values:
                return len(self._values[name])
            case Call(operator, (left, right)):
                return _apply(operator, self.evaluate(left, row), self.evaluate(right, row))
        raise Misfit

    def _option(self, choice: OneOf) -> Block:
        for option in choice.options:
            match option[0]:
                case Line((Constant(value), *_)) if str(value) in self.next_line[:1]:
                    return option
        raise Misfit

    def _read_line(self, line: Line, row: int) -> None:
        tokens, taken = self.next_line, 0
        for item in line.items:
            if isinstance(item, Array):
                count = self.evaluate(item.count, row) if item.count else len(tokens)
                if not 0 <= count <= len(tokens):
                    raise Misfit
                names = item.names * count
            else:
                names = (item.name if isinstance(item, Name) else "",)
            if taken + len(names) > len(tokens):
                raise Misfit
            for name, token in zip(names, tokens[taken:], strict=False):
                pattern = _TOKENS.get(self._kinds.get(name, ""))
                if pattern and not pattern.fullmatch(token):
                    raise Misfit
                self._values[name] = token
            taken += len(names)
        if not taken:  # An empty array has a blank line, and those were left out.
            return
        if taken != len(tokens) and line is not self._growing:
            raise Misfit
        for rule in line.rules:
            if isinstance(rule, Length) and len(self._values[rule.names[0]]) != self.evaluate(
                rule.low, row
            ):
                raise Misfit
        self.starts.setdefault(line, []).append(self.position)
        self.position += 1


def _apply(operator: str, left: int, right: int) -> int:
    if operator in ("+", "-", "*"):
        return {"+": left + right, "-": left - right, "*": left * right}[operator]
    if operator == "/" and right:
        return left // right
    if operator == "^" and 0 <= right <= _LARGEST_EXPONENT and abs(left) < 10**9:
        return int(left**right)
    raise Misfit
