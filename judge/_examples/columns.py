"""A column is all that the examples hold under one name, and a table is the columns of a line."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from propjudge._examples.example import integer
from propjudge._examples.layout import (
    MOST_KINDS,
    Count,
    Known,
    Queries,
    Rows,
    Span,
    Step,
    Triangle,
    Values,
)
from propjudge._examples.values import are_integers


@dataclass(eq=False)
class Column:
    groups: list[list[str]]
    """Each is one array, the rows of one repeat, or one single value."""
    known: list[Known]
    """These values were known when each group was read."""
    scope: Sequence["Column"]
    """These are the columns of the known values."""
    count: Count | None = None
    """This counts each group, unless the values are single or are those of one kind of query."""
    single: bool = False

    # These are filled in as they are found out.
    name: str = ""
    counts_cases: bool = False
    floor: int | None = None
    """A size may shrink this far. Other values have no floor."""
    length: Count | None = None
    """Each is a word of this length."""
    labels: "Column | None" = None
    """Each is one of this many labels, which start at `first`."""
    first: int = 1

    @cached_property
    def tokens(self) -> list[str]:
        return list(itertools.chain.from_iterable(self.groups))

    @cached_property
    def lists(self) -> list[list[int]]:
        """These are the groups as integers. There are none if the column holds anything else."""
        if self.length or not are_integers(self.tokens):
            return []
        return [list(map(int, group)) for group in self.groups]

    @cached_property
    def numbers(self) -> list[int]:
        return list(itertools.chain.from_iterable(self.lists))

    @cached_property
    def low(self) -> int:
        return min(self.numbers)

    @cached_property
    def high(self) -> int:
        return max(self.numbers)

    def sizes(self, size: "Column") -> list[int]:
        """Give the value that an earlier column had at each group."""
        place = self.scope.index(size)
        return [known[place] or 0 for known in self.known]

    def reaches(self, size: "Column", excess: int = 0) -> bool:
        """Say whether any value is as large as an earlier one, plus the excess."""
        groups = zip(self.lists, self.sizes(size), strict=True)
        return any(max(values) >= n + excess for values, n in groups if values)


@dataclass(eq=False)
class Table:
    singles: list[Column]
    array: Column | None = None
    kind: str = ""
    """The line of a query starts with this token."""
    graph: tuple[str, ...] | None = None
    """If the first two columns are the ends of edges, the graph has these traits."""

    @property
    def columns(self) -> list[Column]:
        return [*self.singles, self.array] if self.array else self.singles


@dataclass(eq=False)
class Section:
    """This is what one step of the layout read. Queries have a table for each kind."""

    step: Step
    spans: list[Span]
    scope: list[Column]
    tables: list[Table] = field(default_factory=list)
    name: str = ""
    """The first token of a query goes by this name."""

    @property
    def columns(self) -> list[Column]:
        return [column for table in self.tables for column in table.columns]


def sections(steps: Sequence[Step], spans: Sequence[list[Span]]) -> Iterator[Section]:
    scope: list[Column] = []
    for step, taken in zip(steps, spans, strict=True):
        section = Section(step, taken, scope)
        if isinstance(step, Values):
            section.tables = [_line(step, taken, scope)]
            scope = scope + section.tables[0].singles
        elif isinstance(step.row, Queries):
            section.tables = queries(section)
        else:
            section.tables = [_rows(step, taken, scope)]
        yield section


def queries(section: Section) -> list[Table]:
    """Sort the rows of a section by their first token."""
    rows: dict[str, list[list[list[str]]]] = {}
    known: dict[str, list[Known]] = {}
    for example, start, end, values in section.spans:
        by_kind: dict[str, list[list[str]]] = {}
        for line in range(start, end):
            kind, *rest = example.line(line)
            by_kind.setdefault(kind, []).append(rest)
        for kind, group in by_kind.items():
            rows.setdefault(kind, []).append(group)
            known.setdefault(kind, []).append(values)
    return [
        Table(
            [
                Column([[row[place] for row in group] for group in groups], known[k], section.scope)
                for place in range(len(groups[0][0]))
            ],
            kind=k,
        )
        for k, groups in sorted(rows.items())
    ]


def look_like_queries(table: Table) -> bool:
    """Say whether the first column of rows of one width is the kind of a query."""
    if table.array or len(table.singles) < 2:
        return False
    first, *others = table.singles
    kinds = set(first.tokens)
    if not 2 <= len(kinds) <= min(MOST_KINDS, len(first.tokens) // 5):
        return False
    if not first.numbers:
        return all(integer(kind) is None and not kind[-1].isdigit() for kind in kinds)
    large = any(not column.numbers or column.high > first.high + 1 for column in others)
    return large and first.low >= 0 and first.high <= 4


def _line(line: Values, spans: Sequence[Span], scope: list[Column]) -> Table:
    known = [span.known for span in spans]
    singles: list[Column] = []
    for place in range(line.singles):
        groups = [[span.example.token(span.start, place)] for span in spans]
        singles.append(Column(groups, known, scope + singles, single=True))
    if not line.array:
        return Table(singles)
    arrays = [example.between(start, end)[line.singles :] for example, start, end, _ in spans]
    return Table(singles, Column(arrays, known, scope + singles, line.array))


def _rows(rows: Rows, spans: Sequence[Span], scope: list[Column]) -> Table:
    row = rows.row
    if isinstance(row, Values) and not row.array:
        blocks = [example.between(start, end) for example, start, end, _ in spans]
        known = [span.known for span in spans]
        groups = ([block[place :: row.singles] for block in blocks] for place in range(row.singles))
        return Table([Column(group, known, scope, rows.count) for group in groups])
    if isinstance(row, Triangle):
        width = "i" if row.growing else f"{rows.count.formula}+1-i".replace("-1+1", "")
        row = Values(0, replace(rows.count, formula=width))
    assert isinstance(row, Values)
    lines = [
        Span(
            example, line, line + 1, known + tuple(map(integer, example.line(line)[: row.singles]))
        )
        for example, start, end, known in spans
        for line in range(start, end)
    ]
    return _line(row, lines, scope)
