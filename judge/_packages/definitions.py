"""These values tell `export` what to write."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from propjudge._execution.executor import Executor
from propjudge._model.case import CaseGroup
from propjudge._model.result import Verdict
from propjudge._model.scoring import ScoredGroup
from propjudge._model.transcript import Turn
from propjudge._packages.package import Package
from propjudge._parts.parts import Parts
from propjudge._storage.solutions import Solution


@dataclass(frozen=True)
class ExportProblem:
    parts: Parts
    """Each validator, checker and interactor must have run, so that its convention is known."""
    executor: Executor
    plugin: str | None = None
    """This names the module that defines the problem."""
    python: str | None = None
    """This interpreter runs the parts that are Python programs. None means the current one."""
    package: Package | None = None
    """The problem was read from this."""
    scoring: ScoredGroup | None = None
    """It names the exported tests. A test may be in several groups, even if it is a sample."""
    judge: Callable[[Solution, ExportTest], Verdict] | None = None
    """This runs a solution, for a format that files it by how it fares. Any credit is AC."""

    @property
    def own_files(self) -> list[Path]:
        """List the problem's code, over which no package may be written."""
        places = [program.script.path for program in self.parts.programs]
        places += [function.file for function in self.parts.functions if function.file]
        return [*places, *filter(None, [self.parts.problem.solutions])]


@dataclass(frozen=True)
class ExportTest:
    name: str
    input: str
    answer: str
    sample: bool
    group: CaseGroup = field(default_factory=CaseGroup)
    """This holds what a package's test has of its own, such as arguments for the validators."""
    transcript: tuple[Turn, ...] = ()
    """A sample has one if the problem is interactive or has several passes."""
