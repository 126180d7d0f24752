"""These values hold what the user asked for, whether on the command line or from Python."""

import math
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from propjudge._model.errors import InputError
from propjudge._parts.problem import Problem

if TYPE_CHECKING:
    from propjudge._formats.api import InputFormat

DEFAULT_BUDGET = 10.0
DEFAULT_SHRINK_BUDGET = 15.0

_CEILINGS = {
    "budget": 1e7,
    "cases": 10**12,
    "max_size": 10**12,
    "jobs": 512,
    "time_limit": 3600,
    "memory_limit": 1 << 20,
    "output_limit": 1024,
}


@dataclass(frozen=True, kw_only=True)
class ProblemChoice:
    """This is a problem, a description of one, scripts, or any mixture. Scripts replace parts."""

    problem: str | Path | Problem[Any] | None = None
    gen: str | None = None
    ref: str | None = None
    validator: str | None = None
    checker: str | None = None
    input_format: "str | InputFormat | None" = None
    statement: str | None = None
    samples: str | None = None

    @property
    def is_described(self) -> bool:
        return bool(self.input_format or self.statement or self.samples)


@dataclass(frozen=True, kw_only=True)
class Options:
    seed: int | None = None
    budget: float | None = None
    cases: int | None = None
    max_size: int | None = None
    shrink_budget: float | None = None
    jobs: int | None = field(default=None, repr=False)
    """Left out of `repr`, which resuming compares: it has no bearing on results."""
    time_limit: float | None = None
    memory_limit: int | None = None
    output_limit: int | None = None
    language: str | None = None
    flags: tuple[str, ...] = ()
    """Each is flags for any language, or `LANGUAGE=flags`."""
    sanitize: bool = False
    python: str | None = None
    sandbox: bool = True

    def __post_init__(self) -> None:
        for name, ceiling in _CEILINGS.items():
            if (value := getattr(self, name)) is not None and not 0 < value <= ceiling:
                raise InputError(f"{_flag(name)} must be above 0 and at most {ceiling:,.0f}")
        if self.shrink_budget is not None and not self.shrink_budget >= 0:
            raise InputError("--shrink-budget must be 0 or more")
        self.flags_for("")

    @property
    def search_seconds(self) -> float:
        """A count of cases alone sets no time limit, so that the run can be repeated exactly."""
        return self.budget or (math.inf if self.cases else DEFAULT_BUDGET)

    @property
    def shrink_seconds(self) -> float:
        return DEFAULT_SHRINK_BUDGET if self.shrink_budget is None else self.shrink_budget

    def flags_for(self, language: str) -> tuple[str, ...]:
        words = []
        for entry in self.flags:
            only = re.match(r"(\w+)=", entry)
            if not only or only[1] == language:
                words += split_words(entry[only.end() if only else 0 :])
        return tuple(words)

    def for_replay(self) -> list[str]:
        """Give the options that can change the verdict on one input, as command-line words."""
        words = []
        for name in ("time_limit", "memory_limit", "output_limit", "language", "python"):
            if (value := getattr(self, name)) is not None:
                words += [_flag(name), str(value)]
        words += [f"--flags={flags}" for flags in self.flags]
        return words + ["--sanitize"] * self.sanitize + ["--no-sandbox"] * (not self.sandbox)


def split_words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise InputError(f"cannot split {text!r} into words: {str(error).lower()}") from None


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
