"""A layout says how an input is divided into lines and values, and nothing about their bounds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from propjudge._examples.example import Example, integer

MOST_SINGLES = 10
"""A line with more values than this holds an array."""
MOST_KINDS = 8
"""Queries come in at most this many kinds."""

Known = tuple[int | None, ...]
"""These are the single values read so far, in order. None stands for one that is no integer."""


@dataclass(frozen=True)
class Count:
    """This is a formula such as `{0}-1`, of the known values at these places."""

    formula: str
    compute: Callable[..., int]
    places: tuple[int, ...] = ()

    def of(self, known: Known) -> int:
        """Give the count, which is negative if there is none."""
        values = [known[place] for place in self.places]
        return -1 if None in values else self.compute(*values)


REST = Count("..", lambda: -1)
"""This takes as many values as the line holds, or as many rows as the input does."""


@dataclass(frozen=True)
class Values:
    """This line holds some single values and then perhaps an array, which they may count."""

    singles: int
    array: Count | None = None


@dataclass(frozen=True)
class Queries:
    """The first token of this line decides how many follow."""


@dataclass(frozen=True)
class Triangle:
    """Each row is one value longer than the last, from 1, or one shorter, down to 1."""

    growing: bool


Row = Values | Queries | Triangle


@dataclass(frozen=True)
class Rows:
    count: Count
    row: Row


Step = Values | Rows


@dataclass(frozen=True)
class Layout:
    """The head is read once. Then the body, if there is one, is read in rounds to the end."""

    head: tuple[Step, ...] = ()
    rounds: Count | None = None
    body: tuple[Step, ...] = ()
    sentinel: str = ""

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.head + self.body

    @property
    def counts_cases(self) -> bool:
        return self.head == (Values(1),) and self.rounds is not None


class Span(NamedTuple):
    """A step took these lines, after which these values were known."""

    example: Example
    start: int
    end: int
    known: Known


def read(layout: Layout, example: Example) -> Iterator[tuple[int, Span]]:
    """Give the number of each step and what it takes, for as long as the example fits.

    If the whole example fits, the last number is one that no step has.
    """
    span: Span | None = Span(example, 0, 0, ())
    for number, step in enumerate(layout.head):
        if not (span := span and take(step, span)):
            return
        yield number, span
    assert span
    known, end = span.known, len(example) - bool(layout.sentinel)
    rounds = layout.rounds.of(known) if layout.rounds else 0
    body = list(enumerate(layout.body, len(layout.head)))
    while span.end < end and (rounds > 0 or layout.rounds is REST):
        start = span.end
        span = Span(example, start, start, known)
        for number, step in body:
            if not (span := span and take(step, span)):
                return
            yield number, span
        assert span
        if span.end == start or (layout.sentinel and example.line(start) == example.line(end)):
            return
        rounds -= 1
    if span.end == end and (rounds == 0 or layout.rounds is REST):
        yield len(layout.steps), span


def take(step: Step, after: Span, glance: int | None = None) -> Span | None:
    """Read one step from where the last one ended, if it fits there.

    With `glance`, only so many rows are looked at one by one, and the rest are taken on trust.
    """
    example, _, start, known = after
    if isinstance(step, Values):
        return _take_line(step, example, start, known)
    count = len(example) - start if step.count is REST else step.count.of(known)
    end = start + count
    if count < 0 or end > len(example):
        return None
    span = Span(example, start, end, known)
    return span if count == 0 or _rows_fit(step.row, span, min(count, glance or count)) else None


def _take_line(line: Values, example: Example, start: int, known: Known) -> Span | None:
    if not line.singles and line.array and line.array.of(known) == 0:
        return Span(example, start, start, known)
    if start == len(example.widths):
        return None
    spare = example.widths[start] - line.singles
    if spare < 0 or (spare and not line.array):
        return None
    if line.singles:
        first = example.starts[start]
        known += tuple(map(integer, example.tokens[first : first + line.singles]))
    if line.array and line.array is not REST and line.array.of(known) != spare:
        return None
    return Span(example, start, start + 1, known)


def _rows_fit(row: Row, span: Span, checked: int) -> bool:
    example, start, end, known = span
    lines = range(start, start + checked)
    if isinstance(row, Queries):
        return are_queries([span._replace(end=lines.stop)])
    if isinstance(row, Triangle):
        return all(example.widths[k] == (k + 1 - start if row.growing else end - k) for k in lines)
    if row.array is REST:
        return True
    if row.array and row.singles:
        return all(_take_line(row, example, line, known) for line in lines)
    width = row.array.of(known) if row.array else row.singles
    return example.widths[start] == width and example.run(start) >= end - start


def are_queries(spans: Sequence[Span]) -> bool:
    """Say whether these lines start with a few tokens, each of which has its own width."""
    widths: dict[str, int] = {}
    for example, start, end, _ in spans:
        for line in range(start, end):
            width = example.widths[line]
            if widths.setdefault(example.token(line), width) != width or len(widths) > MOST_KINDS:
                return False
    if max(widths.values(), default=0) > MOST_SINGLES:
        return False
    return all(abs(integer(kind) or 0) <= MOST_KINDS for kind in widths)
