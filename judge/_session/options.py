"""These values hold what the user asked for, whether on the command line or from Python."""

import math
import os
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from propjudge._execution.flags import split_include_folders
from propjudge._model.errors import InputError
from propjudge._parts.problem import Problem, PropertyDefinition

if TYPE_CHECKING:
    from propjudge._formats.api import InputFormat

DEFAULT_BUDGET = 10.0
DEFAULT_SHRINK_BUDGET = 15.0

_PLAIN_NAME = re.compile(r"(?!\.\.?$)[^/\0]{1,200}")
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
    gen: tuple[str, ...] = ()
    ref: str | None = None
    validator: tuple[str, ...] = ()
    checker: str | None = None
    interactor: str | None = None
    passes: int | None = None
    test_script: str | None = None
    input_format: "str | InputFormat | None" = None
    statement: str | None = None
    samples: tuple[str, ...] = ()
    properties: tuple[PropertyDefinition, ...] = ()
    submissions: tuple[str, ...] = ()
    """Where several problems share a folder of samples, these names say which is meant."""

    @property
    def names_generators(self) -> bool:
        return bool(self.gen or self.test_script)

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
    include: tuple[str, ...] = ()
    input_file: str | None = None
    output_file: str | None = None
    sanitize: bool = False
    python: str | None = None
    sandbox: bool = True

    def __post_init__(self) -> None:
        for name, ceiling in _CEILINGS.items():
            if (value := getattr(self, name)) is not None and not 0 < value <= ceiling:
                raise InputError(f"{_flag(name)} must be above 0 and at most {ceiling:,.0f}")
        if self.shrink_budget is not None and not self.shrink_budget >= 0:
            raise InputError("--shrink-budget must be 0 or more")
        for name in ("input_file", "output_file"):
            if (value := getattr(self, name)) is not None and not _PLAIN_NAME.fullmatch(value):
                raise InputError(f"{_flag(name)} takes a name without a folder, not {value!r}")
        for folder in self.include:
            if not os.path.isdir(os.path.expanduser(folder)):
                raise InputError(f"cannot read --include {folder}: it is not a folder")
        self.flags_for("")

    @property
    def search_seconds(self) -> float:
        """A count of cases alone sets no time limit, so that the run can be repeated exactly."""
        return self.budget or (math.inf if self.cases else DEFAULT_BUDGET)

    @property
    def shrink_seconds(self) -> float:
        return DEFAULT_SHRINK_BUDGET if self.shrink_budget is None else self.shrink_budget

    @property
    def include_folders(self) -> list[Path]:
        """List those of `--include`, and those that flags such as `-I` name."""
        named = (f for name in ("cpp", "c") for f in split_include_folders(self._words(name))[0])
        folders = (os.path.abspath(os.path.expanduser(f)) for f in (*named, *self.include))
        return list(map(Path, dict.fromkeys(folders)))

    def flags_for(self, language: str) -> tuple[str, ...]:
        """Give the flags without the include folders, which reach a program in another way."""
        return tuple(split_include_folders(self._words(language))[1])

    def _words(self, language: str) -> list[str]:
        words = []
        for entry in self.flags:
            only = re.match(r"(\w+)=", entry)
            if not only or only[1] == language:
                words += split_words(entry[only.end() if only else 0 :])
        return words

    def for_replay(self) -> list[str]:
        """Give the options that can change the verdict on one input, as command-line words."""
        words = []
        limits = ("time_limit", "memory_limit", "output_limit")
        for name in (*limits, "language", "python", "input_file", "output_file"):
            if (value := getattr(self, name)) is not None:
                words += [_flag(name), str(value)]
        words += [f"--flags={flags}" for flags in self.flags]
        words += [f"--include={folder}" for folder in self.include]
        return words + ["--sanitize"] * self.sanitize + ["--no-sandbox"] * (not self.sandbox)


def split_words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise InputError(f"cannot split {text!r} into words: {str(error).lower()}") from None


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
