"""These are the findings of `verify`: its checks, and its table of solutions by tests.

They are stored, so a new field needs a default, as in `result.py`.
"""

from dataclasses import dataclass
from typing import Literal

from propjudge._model.result import FORMAT, GroupOutcome, Limits, TestOutcome, Verdict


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


@dataclass(frozen=True, kw_only=True)
class Verification:
    """This is one run of `verify`."""

    format: int = FORMAT
    problem: str
    passed: bool
    """It finished, and found no fault."""
    checks: tuple[Check, ...]
    warnings: tuple[str, ...] = ()
    table: Table | None = None
    limits: Limits | None = None
    """This is None if the problem has no time limit, and none could be derived."""
    protections: tuple[str, ...] = ()
    complete: bool = True
    report: str | None = None
    """This is the path of the HTML report."""
