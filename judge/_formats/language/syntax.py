"""These values are a format as it is written. docs/input-formats.md describes the language.

Exported validators carry this file and the others that read an input, so they stay within
Python 3.9 and the standard library.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Union

VERSION = 1


class FormatError(Exception):
    """The text of a format is at fault. `line` counts from 1, and 0 is unknown."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(cause, line)
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}" if self.line else self.cause


class Expression:
    """An expression gives a number, a word or a truth."""


@dataclass(frozen=True)
class Constant(Expression):
    value: int | Decimal | str


@dataclass(frozen=True)
class Name(Expression):
    """This is a value of the input. Unless one is called so, `i` is the row's number, from 1."""

    name: str


@dataclass(frozen=True)
class Index(Expression):
    """`a[k]` is the value in row k of an array or a repeat, counting from 1."""

    values: Expression
    position: Expression


@dataclass(frozen=True)
class Call(Expression):
    """This applies a function such as `min`, or an operator.

    The operators are `+ - * / % ^`, `neg`, `and`, `or`, `not`, and `implies` for `if … then …`.
    """

    function: str
    arguments: tuple[Expression, ...]


@dataclass(frozen=True)
class Comparison(Expression):
    """This is a chain such as `1 <= l < r`. The operators are `< <= = != >= >`."""

    operands: tuple[Expression, ...]
    operators: tuple[str, ...]


@dataclass(frozen=True)
class Total(Expression):
    """This is `sum of a`, or the same with `product`, `count`, `min` or `max`."""

    kind: str
    term: Expression


@dataclass(frozen=True)
class Condition:
    expression: Expression


@dataclass(frozen=True)
class Range:
    names: tuple[str, ...]
    low: Expression
    high: Expression


@dataclass(frozen=True)
class Among:
    """Each value is one of these, which are all integers or all words."""

    names: tuple[str, ...]
    values: tuple[int | str, ...]


@dataclass(frozen=True)
class Alphabet:
    names: tuple[str, ...]
    characters: str
    """Every character is listed, with no ranges."""


@dataclass(frozen=True)
class Length:
    names: tuple[str, ...]
    low: Expression
    high: Expression


@dataclass(frozen=True)
class Matching:
    names: tuple[str, ...]
    pattern: str


@dataclass(frozen=True)
class Decimals:
    names: tuple[str, ...]
    places: int
    exactly: bool = False


@dataclass(frozen=True)
class Trait:
    """Each value is `odd`, `even` or `prime`, or is a word whose brackets are `balanced`."""

    names: tuple[str, ...]
    trait: str


@dataclass(frozen=True)
class Distinct:
    """No two rows agree in all of these."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class Ordered:
    """Each is `increasing`, `nondecreasing`, `decreasing` or `nonincreasing`."""

    names: tuple[str, ...]
    order: str


@dataclass(frozen=True)
class Permutation:
    names: tuple[str, ...]
    first: int = 1


@dataclass(frozen=True)
class Parents:
    """The rows give the parent of each vertex but the first, which is the root of a tree."""

    names: tuple[str, ...]
    first: int = 1


@dataclass(frozen=True)
class Graph:
    """The two names are the ends of edges, between vertices that are numbered from `first`."""

    names: tuple[str, ...]
    vertices: Expression
    traits: tuple[str, ...] = ()
    """Each is `tree`, `simple`, `connected`, `directed` or `acyclic`."""
    first: int = 1


Rule = Union[
    Condition,
    Range,
    Among,
    Alphabet,
    Length,
    Matching,
    Decimals,
    Trait,
    Distinct,
    Ordered,
    Permutation,
    Parents,
    Graph,
]


@dataclass(frozen=True)
class Array:
    """This is `a[n]`, or `(x y)[n]`. Without a count, as in `a[..]`, it fills its line."""

    names: tuple[str, ...]
    count: Expression | None


Item = Union[Name, Array, Constant]


@dataclass(frozen=True)
class Line:
    """This is one line of the input. Without items, it is a blank one."""

    items: tuple[Item, ...]
    rules: tuple[Rule, ...] = ()
    number: int = field(default=0, compare=False)
    """It stands on this line of the format."""

    @property
    def names(self) -> tuple[str, ...]:
        names: list[str] = []
        for item in self.items:
            if not isinstance(item, Constant):
                names += item.names if isinstance(item, Array) else [item.name]
        return tuple(names)


@dataclass(frozen=True)
class Repeat:
    """Without a count, the body repeats until the `sentinel` line, or else to the end."""

    count: Expression | None
    body: tuple[Node, ...]
    cases: bool = False
    """If so, each round is a test case of its own."""
    sentinel: str = ""
    number: int = field(default=0, compare=False)


@dataclass(frozen=True)
class If:
    condition: Expression
    body: tuple[Node, ...]
    number: int = field(default=0, compare=False)


@dataclass(frozen=True)
class OneOf:
    """Each option starts with a line whose first item is a constant, which is kept as `name`."""

    options: tuple[tuple[Node, ...], ...]
    name: str = "type"
    number: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Rules:
    """These rules stand on a line of their own."""

    rules: tuple[Rule, ...]
    number: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Subtask:
    """The inputs that also keep these rules make a subtask. The rules bind no other input."""

    points: int | Decimal
    rules: tuple[Rule, ...] = ()
    name: str = ""
    number: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Comment:
    text: str


Node = Union[Line, Repeat, If, OneOf, Rules, Subtask, Comment]
Block = tuple[Node, ...]
"""A whole format is a block."""


def children(expression: Expression) -> tuple[Expression, ...]:
    if isinstance(expression, Call):
        return expression.arguments
    if isinstance(expression, Comparison):
        return expression.operands
    if isinstance(expression, Index):
        return expression.values, expression.position
    return (expression.term,) if isinstance(expression, Total) else ()


def walk(expression: Expression) -> Iterator[Expression]:
    """Give the expression and all that it is made of."""
    yield expression
    for child in children(expression):
        yield from walk(child)


def nodes(block: Block) -> Iterator[Node]:
    """Give every node of the block, at any depth, in the order of the text."""
    for node in block:
        yield node
        if isinstance(node, (Repeat, If)):
            yield from nodes(node.body)
        elif isinstance(node, OneOf):
            for option in node.options:
                yield from nodes(option)
