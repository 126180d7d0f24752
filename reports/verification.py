"""This module words the findings of `verify` for a terminal, one at a time."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from propjudge._model.result import TestOutcome, Verdict
from propjudge._model.text import counted
from propjudge._model.verification import Check, Row, Table
from propjudge.reports.terminal import Paint, block
from propjudge.reports.wording import brief

_WIDTH = 100
_STATUS_WIDTH = 8
_LONGEST_NAME = 40
_CELL_WIDTH = 5
_SCORE_WIDTH = 7
_MOST_LINES = 40
_INDENT = " " * _STATUS_WIDTH
_STYLES = {"ok": "good", "fault": "bad", "skipped": "warning"}


@dataclass(frozen=True)
class _Column:
    """A column stands for one test, or for several in a row, or for a group."""

    title: str
    tests: tuple[str, ...]
    max_score: float | None = None


class Printer:
    def __init__(self, paint: Paint) -> None:
        self._paint = paint
        self._grid: _Grid | None = None
        self._is_in_table = False

    def heading(self, table: Table) -> Iterator[str]:
        self._grid, self._is_in_table = _Grid(table, self._paint), True
        yield ""
        yield from self._grid.heading()

    def check(self, check: Check, row: Row | None) -> Iterator[str]:
        paint, grid = self._paint, self._grid
        if grid and self._is_in_table and check.name not in grid.table.solutions:
            self._is_in_table = False
            yield ""
        status = paint(_STYLES[check.status], f"{check.status:{_STATUS_WIDTH}}")
        lines = check.detail.splitlines() or [""]
        if grid and row:
            first, *others = grid.row(row)
            yield from (status + first, *(_INDENT + line for line in others))
            if check.status == "fault":
                yield from _indented(lines)
            elif row.verdict != Verdict.AC and not grid.shows_each_test:
                yield from (
                    paint("faint", line) for line in _indented([grid.remark(row, lines[0])])
                )
        elif len(lines) == 1:
            yield status + brief(f"{check.name}: {lines[0]}", 600)
        else:
            yield status + brief(f"{check.name}:")
            yield from _indented(lines)
        for title, text in (("Input", check.input), ("Output", check.output)):
            if text is not None:
                yield from block(title, text, paint)
        if check.input is not None:
            yield ""

    def ending(self, checks: Sequence[Check], warnings: Sequence[str]) -> Iterator[str]:
        for warning in warnings:
            yield self._paint("warning", f"warning: {brief(warning, 600)}")
        if faults := [check.name for check in checks if check.status == "fault"]:
            yield self._paint(
                "bad", brief(f"{counted(len(faults), 'fault')}: {', '.join(faults)}", 600)
            )


def _indented(lines: Sequence[str]) -> Iterator[str]:
    for line in lines[:_MOST_LINES]:
        yield f"{_INDENT}  {brief(line, 600)}"
    if len(lines) > _MOST_LINES:
        yield f"{_INDENT}  … and {counted(len(lines) - _MOST_LINES, 'more line')}, in --json"


class _Grid:
    """The layout is fixed by the names alone, so that each row can be printed when it comes."""

    def __init__(self, table: Table, paint: Paint) -> None:
        self.table = table
        self._paint = paint
        self._name_width = max(len(brief(name, _LONGEST_NAME)) for name in table.solutions)
        room = _WIDTH - _STATUS_WIDTH - self._name_width - _SCORE_WIDTH * table.has_scores
        self._per_line = room // _CELL_WIDTH
        self._columns = _columns(table, self._per_line)
        named = _labels(self._columns, room)
        self._has_legend = named is None
        self._labels = named or [f"#{number + 1}" for number in range(len(self._columns))]

    @property
    def shows_each_test(self) -> bool:
        return not self.table.has_scores and len(self._columns) == len(self.table.tests)

    def heading(self) -> Iterator[str]:
        table = self.table
        each = "" if self.shows_each_test else " of the slowest in each column"
        said = [
            f"CPU seconds{each}; {counted(len(table.tests), 'test')}, limit {table.time_limit:g} s."
        ]
        if self._has_legend:
            pairs = zip(self._labels, self._columns, strict=True)
            said.append("  ".join(f"{label}={brief(column.title)}" for label, column in pairs))
        for text in said:
            wrapped = textwrap.wrap(text, _WIDTH - _STATUS_WIDTH, break_on_hyphens=False)
            yield from (self._paint("faint", _INDENT + line) for line in wrapped)
        lines = self._lines("", self._labels, "score")
        if table.has_scores and any(column.max_score is not None for column in self._columns):
            points = [_points(column.max_score) for column in self._columns]
            lines += self._lines("points", points, _points(table.max_score))
        yield from (self._paint("heading", _INDENT + line) for line in lines)

    def row(self, row: Row) -> list[str]:
        outcomes = {test.name: test for test in row.tests}
        cells = [cell_text([outcomes[name] for name in column.tests]) for column in self._columns]
        return self._lines(brief(row.solution, _LONGEST_NAME), cells, _points(row.score))

    def remark(self, row: Row, detail: str) -> str:
        """Add the points of each group that earns some but not all, which no cell shows."""
        shown = {group.name for group in self.table.groups if group.max_score is not None}
        partial = [
            f"{_points(group.score)} in {group.name.rpartition('/')[2]}"
            for group in row.groups
            if group.name in shown and group.score not in (0, group.max_score)
        ]
        return detail + f"; {', '.join(partial)}" * bool(partial)

    def _lines(self, name: str, cells: Sequence[str], score: str) -> list[str]:
        """With more groups than fit side by side, a row takes several lines."""
        padded = [c.rjust(_width(label)) for c, label in zip(cells, self._labels, strict=True)]
        starts = range(0, len(padded), self._per_line)
        lines = ["".join(padded[start : start + self._per_line]) for start in starts]
        lines[0] += score.rjust(_SCORE_WIDTH) * self.table.has_scores
        names = [name, *[""] * (len(lines) - 1)]
        return [
            f"{n:{self._name_width}}{line}".rstrip() for n, line in zip(names, lines, strict=True)
        ]


def _columns(table: Table, most: int) -> list[_Column]:
    """Give each test a column if there is room, and else each group, or each piece of one."""
    groups = table.groups
    if table.has_scores or len(groups) > most:
        return [_Column(group.name or "other", group.tests, group.max_score) for group in groups]
    size = next(
        size
        for size in range(1, len(table.tests) + 1)
        if sum(math.ceil(len(group.tests) / size) for group in groups) <= most
    )
    if size > 1 and len(groups) > 2:
        size = len(table.tests)
    columns = []
    for group in groups:
        for start in range(0, len(group.tests), size):
            first, *others = tests = group.tests[start : start + size]
            title = f"{first}..{others[-1].rpartition('/')[2]}" if others else first
            is_whole = others and tests == group.tests and group.name
            columns.append(_Column(group.name if is_whole else title, tests))
    return columns


def _labels(columns: Sequence[_Column], room: int) -> list[str] | None:
    """Give the shortest endings of the titles that tell the columns apart, if they fit."""
    for depth in (1, 2, 3):
        labels = [brief("/".join(column.title.split("/")[-depth:])) for column in columns]
        if len(set(labels)) == len(labels):
            return labels if sum(map(_width, labels)) <= room else None
    return None


def _width(label: str) -> int:
    return max(_CELL_WIDTH, len(label) + 1)


def cell_text(tests: Sequence[TestOutcome]) -> str:
    """Give the first verdict that rejects, or else the longest time."""
    verdicts = [test.verdict for test in tests]
    if rejections := [each for each in verdicts if each not in (None, Verdict.AC, Verdict.PA)]:
        return str(rejections[0])
    if None in verdicts:
        return "-"
    seconds = max(test.usage.cpu for test in tests)
    return f"{seconds:.2f}" if seconds < 9.995 else f"{seconds:.0f}"


def _points(score: float | None) -> str:
    return "" if score is None else f"{round(score, 2):.5g}"
