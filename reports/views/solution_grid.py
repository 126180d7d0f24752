"""This module lays out the table of `verify` for the page: solutions down, and tests across."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from propjudge._model.result import TestOutcome, Verdict
from propjudge._model.text import counted
from propjudge._model.verification import Row, Table, TableGroup
from propjudge.reports.verification import cell_text
from propjudge.reports.wording import brief, points

_TESTS_IN_ONE_GRID = 16
_CELL_WIDTH, _SCREEN_WIDTH = 5, 100
"""These are in characters."""
_MOST_SOLUTIONS, _MOST_GROUPS = 300, 100
_MOST_CELLS, _MOST_COLUMNS = 40_000, 4_000
"""The grids of single tests share these."""
_ROW_IN_CELLS = 10
"""A solution's name takes about as many bytes as so many cells."""

_Outcomes = Mapping[str, TestOutcome]


@dataclass(frozen=True)
class Cell:
    text: str
    kind: str
    """This is a CSS class: a verdict, `near` for a time near the limit, or nothing."""
    note: str = ""


@dataclass(frozen=True)
class Column:
    title: str
    note: str
    cells: tuple[Cell, ...]
    """There is one for each row."""


@dataclass(frozen=True)
class Grid:
    title: str
    columns: tuple[Column, ...]
    left_out: int = 0
    """So many more columns did not fit."""

    @property
    def has_upright_titles(self) -> bool:
        """Long titles are turned on end, or a screen would hold only a few of the columns."""
        widths = [max(len(column.title), len(column.note)) for column in self.columns]
        return max(widths, default=0) > _CELL_WIDTH and sum(widths) > _SCREEN_WIDTH


@dataclass(frozen=True)
class Grids:
    rows: tuple[Row, ...]
    main: Grid
    """It has a column for each test if they are few, and otherwise for each group."""
    details: tuple[Grid, ...] = ()
    """Each has the tests of one group."""


def solution_grids(table: Table) -> Grids:
    rows = table.rows[:_MOST_SOLUTIONS]
    outcomes = [{test.name: test for test in row.tests} for row in rows]
    height = max(1, len(rows))
    if not table.has_scores and (len(table.tests) <= _TESTS_IN_ONE_GRID or len(table.groups) < 2):
        most = min(_MOST_COLUMNS, _MOST_CELLS // height)
        return Grids(rows, _by_test(TableGroup("", table.tests), outcomes, table, most))
    groups = table.groups[:_MOST_GROUPS]
    columns = tuple(_group_column(group, rows, outcomes, table) for group in groups)
    main = Grid("", columns, len(table.groups) - len(groups))
    room = min(_MOST_COLUMNS, _MOST_CELLS // height - _ROW_IN_CELLS * len(groups))
    most = _fair_share([len(group.tests) for group in groups], room)
    details = (_by_test(group, outcomes, table, most) for group in groups if most > 0)
    return Grids(rows, main, tuple(details))


def first_failures(row: Row) -> list[TestOutcome]:
    """Give the first test that gets each verdict other than AC."""
    failed = (test for test in row.tests if test.verdict not in (None, Verdict.AC))
    firsts: dict[Verdict | None, TestOutcome] = {}
    for test in failed:
        firsts.setdefault(test.verdict, test)
    return list(firsts.values())


def _fair_share(sizes: Sequence[int], room: int) -> int:
    """Give the most columns that any one group may have, so that small groups stay whole."""
    for done, size in enumerate(sorted(sizes)):
        if size > (share := room // (len(sizes) - done)):
            return share
        room -= size
    return max(sizes, default=0)


def _by_test(group: TableGroup, outcomes: Sequence[_Outcomes], table: Table, most: int) -> Grid:
    kept = _most_telling(group.tests, outcomes, most)
    columns = []
    for name in kept:
        folder, _, title = name.removeprefix(f"{group.name}/").rpartition("/")
        cells = tuple(_cell(_outcomes_of([name], each), table) for each in outcomes)
        columns.append(Column(brief(title, 40), brief(folder, 40), cells))
    title = f"{_title(group)}: {counted(len(group.tests), 'test')}"
    return Grid(title, tuple(columns), len(group.tests) - len(kept))


def _most_telling(names: Sequence[str], outcomes: Sequence[_Outcomes], most: int) -> list[str]:
    """Keep each solution's first failure, then the tests that most fail, and then the slowest."""
    failed = [
        [test.name for test in _outcomes_of(names, each) if test.verdict not in (None, Verdict.AC)]
        for each in outcomes
    ]
    firsts = {own[0] for own in failed if own}

    def interest(name: str) -> tuple[bool, int, float]:
        tests = [each[name] for each in outcomes if name in each]
        failures = sum(test.verdict not in (None, Verdict.AC) for test in tests)
        return name in firsts, failures, max((test.usage.cpu for test in tests), default=0)

    kept = set(sorted(names, key=interest, reverse=True)[:most])
    return [name for name in names if name in kept]


def _group_column(
    group: TableGroup, rows: Sequence[Row], outcomes: Sequence[_Outcomes], table: Table
) -> Column:
    cells = []
    for row, each in zip(rows, outcomes, strict=True):
        tests = _outcomes_of(group.tests, each)
        cell = _cell(tests, table)
        passed = sum(test.verdict == Verdict.AC for test in tests)
        note = f"{passed:,} of {len(tests):,} passed" * (passed < len(tests))
        if scored := [g for g in row.groups if g.name == group.name and g.counts]:
            note = f"{points(scored[0].score)} points"
        cells.append(Cell(cell.text, cell.kind, note))
    worth = "" if group.max_score is None else f"{points(group.max_score)} points, "
    return Column(_title(group), worth + counted(len(group.tests), "test"), tuple(cells))


def _outcomes_of(names: Sequence[str], outcomes: _Outcomes) -> list[TestOutcome]:
    return [outcomes.get(name) or TestOutcome(name=name, verdict=None) for name in names]


def _cell(tests: Sequence[TestOutcome], table: Table) -> Cell:
    text = cell_text(tests) if tests else "-"
    if text == "-":
        return Cell("–", "")
    if text in list(Verdict):
        return Cell(text, text)
    if any(test.verdict == Verdict.PA for test in tests):
        return Cell(Verdict.PA, Verdict.PA)
    is_near = max(test.usage.cpu for test in tests) > table.time_limit / 2
    return Cell(text, "near" * is_near)


def _title(group: TableGroup) -> str:
    return brief(group.name.removeprefix("secret/") or "other", 40)
