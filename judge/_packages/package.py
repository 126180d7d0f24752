"""A package is a problem with stored tests, in whichever format it was read from."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from propjudge._execution.sources import Code
from propjudge._model.errors import InputError
from propjudge._model.scoring import ScoredGroup
from propjudge._parts.problem import Problem
from propjudge._parts.programs import Builder
from propjudge._storage.tests import StoredTest

SelfTestKind = Literal["valid_input", "invalid_input", "valid_output", "invalid_output"]
Need = Literal["tests", "checker", "judging"]
"""A command may need the package's tests, its checker, or a way to run submissions at all."""


class TimeLimitRule(NamedTuple):
    """The limit is the slowest accepted run times `multiplier`, rounded up to `resolution`."""

    multiplier: float
    resolution: float
    margin: float
    """A solution that must time out should need this many times the limit."""


class SelfTest(NamedTuple):
    """A package says what its validators and its checker must make of these files."""

    kind: SelfTestKind
    test: StoredTest
    output: Path | None = None


@dataclass(frozen=True, kw_only=True)
class Package:
    problem: Problem[str]
    format: Literal["icpc-legacy", "icpc", "polygon"]
    tests: tuple[StoredTest, ...]
    """The samples come first, and then the secret tests."""
    scoring: ScoredGroup | None = None
    self_tests: tuple[SelfTest, ...] = ()

    output_limit: int | None = None
    """It is in MiB."""
    time_rule: TimeLimitRule | None = None
    states_time_limit: bool = True
    """If it does not, the limit is derived by the rule."""
    part_timeout: float | None = None
    """A checker or a validator may take this many seconds."""

    include_folders: tuple[Path, ...] = ()
    """These hold the headers of the package's own programs."""
    input_file: str | None = None
    output_file: str | None = None
    """Submissions use the files of these names, and not the standard streams."""

    prepare_submission: Callable[[Code], Code] | None = None
    """This gives a submission as the package wants it built, or raises CompileError."""
    includes_files: bool = False
    """If so, that adds files to each submission."""

    with_tests_made: Callable[[Builder], Package] | None = None
    """If some tests have yet to be generated, this gives the package with all of them."""
    obstacles: Mapping[Need, str] = field(default_factory=dict)
    """Each says why the commands with that need cannot use the package."""
    notes: tuple[str, ...] = ()

    @property
    def names_files(self) -> bool:
        return bool(self.input_file or self.output_file)

    def require(self, need: Need) -> None:
        if need in self.obstacles:
            raise InputError(self.obstacles[need])
