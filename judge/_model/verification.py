"""These are the findings of `verify`: its checks, and its table of solutions by tests."""

from dataclasses import dataclass
from typing import Literal

from propjudge._model.result import GroupOutcome, TestOutcome, Verdict


@dataclass(frozen=True)
class Check:
    name: str
    status: Literal["ok", "fault", "skipped"]
    detail: str = ""
    input: str | None = None
    """This input shows the fault."""
    output: str | None = None
    """So does this output, if the checker is at fault."""
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class TableGroup:
    name: str
    tests: tuple[str, ...]
    max_score: float | None = None


@dataclass(frozen=True, kw_only=True)
class Row:
    """A row says how one solution fared."""

    solution: str
    verdict: Verdict | None
    tests: tuple[TestOutcome, ...]
    score: float | None = None
    groups: tuple[GroupOutcome, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Table:
    time_limit: float
    solutions: tuple[str, ...]
    """A solution that could not be judged is named here, but has no row."""
    tests: tuple[str, ...]
    groups: tuple[TableGroup, ...]
    """These are the innermost groups. A test may be in several."""
    has_scores: bool = False
    max_score: float | None = None
    rows: tuple[Row, ...] = ()
