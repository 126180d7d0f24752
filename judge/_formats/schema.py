"""A schema is a format with its names resolved. It is what the interpreter works from.

Whatever repeats is a table: an array, a `repeat`, an `if` and each option of a `one of`. Tables
nest, and the outermost has one row, the whole input. Each value is a field of one table, so an
input is a column of values for each field (see `data.py`).
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum
from typing import Any, Union

from propjudge._formats.language import syntax
from propjudge._formats.language.patterns import Pattern
from propjudge._formats.language.syntax import Expression

Number = Union[int, Decimal]
LINE_END = "\n"


class Kind(Enum):
    INTEGER = "an integer"
    DECIMAL = "a number"
    WORD = "a word"


@dataclass(eq=False)
class Field(Expression):
    """A field is one named value, or a fixed token. Its rules fill in what it may hold."""

    name: str
    table: Table = field(repr=False)
    line: int = 0
    kind: Kind = Kind.INTEGER
    members: Sequence[Any] = ()
    alphabet: str = ""
    pattern: Pattern = ()
    traits: set[str] = field(default_factory=set)
    decimals: syntax.Decimals | None = None
    length: Field | None = None
    """A word's length is a field too, which is not written."""
    is_fixed: bool = False
    low: Number | None = None
    high: Number | None = None
    """No input has a value outside these two."""

    @property
    def is_huge(self) -> bool:
        """Say whether its values may have more digits than Python's `int` reads and writes."""
        return any(isinstance(x, int) and x.bit_length() > 10_000 for x in (self.low, self.high))


@dataclass(eq=False)
class Table:
    parent: Table | None = field(repr=False)
    count: Expression | None = None
    """Without one, the rows go on to the `sentinel`, or to the end of the line or the file."""
    sentinel: tuple[str, ...] = ()
    is_array: bool = False
    is_cases: bool = False
    items: list[Field | Table | Options | str] = field(default_factory=list)
    """This is the layout of a row. The only string in it is LINE_END."""
    twin: Table = field(init=False, repr=False)
    """Tables whose rows go side by side share the first of them as their twin."""

    def __post_init__(self) -> None:
        self.twin = self

    def lineage(self) -> Iterator[Table]:
        """Give this table and those around it, from the inside out."""
        table: Table | None = self
        while table:
            yield table
            table = table.parent

    @property
    def depth(self) -> int:
        return 0 if self.parent is None else self.parent.depth + 1

    def encloses(self, other: Table) -> bool:
        """Say whether each row of `other` belongs to one row of this table."""
        return any(table.twin is self.twin for table in other.lineage())

    @property
    def fields(self) -> list[Field]:
        """List its own fields, with the lengths of its words."""
        own = [item for item in self.items if isinstance(item, Field)]
        return [*own, *(word.length for word in own if word.length)]

    @property
    def tables(self) -> list[Table]:
        """List the tables directly within it."""
        inner: list[Table] = []
        for item in self.items:
            if isinstance(item, (Table, Options)):
                inner += item.tables.values() if isinstance(item, Options) else [item]
        return inner


@dataclass(eq=False)
class Options:
    """The value of `tag`, which comes just before, chooses one of the tables."""

    tag: Field
    tables: dict[Any, Table]


@dataclass(frozen=True)
class RowNumber(Expression):
    table: Table


@dataclass(frozen=True)
class Aggregate(syntax.Total):
    """This is a total of the rows of `over`, for each row of `within`."""

    over: Table
    within: Table


@dataclass(frozen=True)
class Test(Expression):
    """This asks something of a field that no operator can, such as whether it is prime."""

    subject: Field
    passes: Callable[[Any], object]


@dataclass(frozen=True, eq=False)
class Requirement:
    """The expression must hold on every row of the table."""

    expression: Expression
    table: Table
    text: str


@dataclass(frozen=True, eq=False)
class Structure:
    """The rule must hold of the rows of `table` that belong to each row of `within`."""

    rule: syntax.Distinct | syntax.Ordered | syntax.Permutation | syntax.Parents | syntax.Graph
    fields: tuple[Field, ...]
    table: Table
    within: Table
    text: str
    vertices: Expression | None = None


@dataclass(frozen=True, eq=False)
class Schema:
    root: Table
    tables: tuple[Table, ...]
    fields: tuple[Field, ...]
    """Both are in the order of the layout."""
    requirements: tuple[Requirement, ...]
    structures: tuple[Structure, ...]

    @property
    def cases(self) -> Table | None:
        return next((table for table in self.tables if table.is_cases), None)


def fields_in(expression: Expression) -> list[Field]:
    parts = (e.subject if isinstance(e, Test) else e for e in syntax.walk(expression))
    return list(dict.fromkeys(part for part in parts if isinstance(part, Field)))
