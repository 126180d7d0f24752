"""A problem declares each of its subtasks by its points and its extra constraints."""

import re
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

_MAX_POINTS = 10**9
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")


@dataclass(frozen=True)
class Subtask:
    """A submission earns the points if it passes every test that meets the constraints."""

    points: float
    constraints: str = ""
    """These are rules in the language of input formats, such as `n <= 100`."""
    _: KW_ONLY
    name: str = ""
    """By default, subtasks are called `subtask1`, `subtask2` and so on."""
    where: Callable[[Any], bool] | None = None
    """This gets a parsed input, and says whether it belongs to the subtask."""
    description: str = ""
    """A statement shows this instead of the constraints. Give one beside `where`."""

    def __post_init__(self) -> None:
        if not (isinstance(self.points, int | float) and isinstance(self.constraints, str)):
            raise TypeError('give the points and then the constraints: Subtask(30, "n <= 100")')
        if not 0 <= self.points <= _MAX_POINTS:
            raise ValueError(f"a subtask's points must be from 0 to {_MAX_POINTS:,}")
        # An exported package names a folder after it.
        if self.name and not _NAME.fullmatch(self.name):
            raise ValueError(
                f"a subtask's name has up to 40 letters, digits, `_` and `-`, unlike {self.name!r}"
            )
