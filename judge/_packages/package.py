"""A package is a problem with stored tests, in whichever format it was read from."""

from dataclasses import dataclass
from typing import NamedTuple

from propjudge._parts.problem import Problem
from propjudge._storage.tests import StoredTest


class TimeLimitRule(NamedTuple):
    """The limit is the slowest accepted run times `multiplier`, rounded up to `resolution`."""

    multiplier: float
    resolution: float


@dataclass(frozen=True, kw_only=True)
class Package:
    problem: Problem[str]
    tests: tuple[StoredTest, ...]
    """The samples come first, and then the secret tests."""
    output_limit: int | None
    """It is in MiB."""
    derive_time_limit: TimeLimitRule | None
    """This is set if the package gives no time limit."""
    notes: tuple[str, ...]
