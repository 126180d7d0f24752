"""A subject is something in a format that can be drawn. This is what all kinds of them share."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any, NamedTuple, Protocol

from propjudge._formats.bounds import UPPER, Bounds
from propjudge._formats.data import Data
from propjudge._formats.evaluation import column
from propjudge._formats.language.syntax import Expression
from propjudge._formats.resolving import is_condition
from propjudge._formats.schema import Field, Kind, Schema, Table, fields_in
from propjudge._model.names import NamedValue, subscripted
from propjudge._model.picture import Panel
from propjudge._model.text import counted
from propjudge._pictures.story import Story


class Entry(NamedTuple):
    """An entry is one value of the input."""

    value: Any
    text: str
    name: NamedValue


@dataclass(frozen=True)
class Instance:
    """An instance is one row of a subject's `home`: the whole input, or one of its cases."""

    data: Data
    columns: Mapping[Field, Sequence[Entry]]
    home: Table
    row: int

    def entries(self, own: Field) -> Sequence[Entry]:
        rows = next(islice(self.data.groups(own.table, self.home), self.row, None))
        return self.columns[own][rows]

    def number(self, expression: Expression) -> int:
        return int(column(expression, self.data, self.home)[self.row])

    def described(self, fields: Sequence[Field], *, named: bool) -> list[str]:
        """Write the values of each row, as `3` or as `a=3 b=4`."""
        return [
            " ".join(f"{each.name.name}={each.text}" if named else each.text for each in row)
            for row in zip(*map(self.entries, fields), strict=True)
        ]


class Subject(Protocol):
    @property
    def home(self) -> Table:
        """There is one picture for each row of this table."""

    def draw(self, instance: Instance) -> Panel | None:
        """Give None if this instance has nothing to show."""


class Grounds:
    """These are all that a picture may rest on: the format, and the statement if there is one."""

    def __init__(self, schema: Schema, story: Story, *, is_guessed: bool) -> None:
        self.schema = schema
        self.story = story
        self.is_guessed = is_guessed
        """If so, the format rests on examples alone, and its names mean nothing."""
        self.taken: set[Field] = set()
        """These values already have a part in a picture."""
        self.first_subscripts: dict[Field, int] = {}
        """These lists do not start at 1, unless the statement writes them so."""
        self._bounds = Bounds(schema.requirements)

    def tops(self, own: Field, home: Table) -> list[Expression]:
        """List the value's upper bounds that depend on a size of the whole instance."""
        outer = [each for each in self.schema.fields if each.table.encloses(home)]
        return [top for top in self._bounds.of(own, UPPER, outer) if fields_in(top)]

    def fields_within(self, home: Table) -> list[Field]:
        """List the free values of which an instance has one, or one list."""
        fields = (own for table in self.schema.tables for own in written_fields(table))
        inner = (own for own in fields if home.encloses(own.table) and own not in self.taken)
        return [own for own in inner if len(loops(own.table)) <= len(loops(home)) + 1]

    def neighbours(self) -> Iterator[tuple[Field, Field]]:
        """Give each two free numbers that follow each other in one row, or in two like arrays."""
        fields = [own for own in self.schema.fields if own in written_fields(own.table)]
        for a, b in pairwise(fields):
            are_numbers = Kind.WORD not in (a.kind, b.kind)
            if a.table.twin is b.table.twin and are_numbers and not {a, b} & self.taken:
                yield a, b

    def others_in_row(self, *fields: Field) -> list[Field]:
        """List the other free values of the lines that hold these."""
        tables = dict.fromkeys(own.table for own in fields)
        others = (own for table in tables for own in written_fields(table))
        return [own for own in others if own not in fields and own not in self.taken]


def written_fields(table: Table) -> list[Field]:
    return [item for item in table.items if isinstance(item, Field) and not item.is_fixed]


def loops(table: Table) -> list[Table]:
    """List the arrays and repeats around the table's rows, from the inside out."""
    return [each for each in table.lineage() if each.parent and not is_condition(each.count)]


def home_of(own: Field) -> Table:
    """Give the table for each of whose rows there is one list of the value, or just one value."""
    around = loops(own.table)
    if around and not around[0].is_cases:
        around = around[1:]
    return around[0] if around else list(own.table.lineage())[-1]


def is_listed(own: Field) -> bool:
    return loops(own.table) != loops(home_of(own))


def pair_label(first: NamedValue, second: NamedValue) -> str:
    """Call the pair `s_x`, `s_y` just `s`. Names that share no such stem are both given."""
    shared = (a for a, b in zip(first.name, second.name, strict=False) if a == b)
    stem = "".join(shared).strip("_")
    if stem.isalpha() and len(first.name) == len(second.name) <= len(stem) + 2:
        return subscripted(stem, *first.subscripts)
    return f"{first.label},{second.label}"


def too_large(title: str, size: str, most: str) -> Panel:
    cause = f"It has {size}, and a readable picture has at most {most}."
    return Panel(title=title, omitted=f"{cause} The input shows it as text.")


def too_many(title: str, count: int, noun: str, most: int) -> Panel:
    return too_large(title, counted(count, noun), str(most))


def listed(fields: Sequence[Field]) -> str:
    return ", ".join(own.name for own in fields)


def ith(own: Field) -> str:
    """Name the value of any one row. A name that was read from prose may have its subscript."""
    return own.name.removesuffix("_i") + "ᵢ"
