"""A problem declares each of its subtasks by its points and its extra constraints."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any


@dataclass(frozen=True)
class Subtask:
    """A submission earns the points if it passes every test that meets the constraints."""

    points: float
    constraints: str = ""
    """These are rules in the language of input formats, such as `n <= 100`."""
    _: KW_ONLY
    name: str = ""
    where: Callable[[Any], bool] | None = None
    """This gets a parsed input, and says whether it belongs to the subtask."""
