"""What workers tell the main process, and it tells whoever is watching."""

from collections.abc import Callable
from dataclasses import dataclass

from propjudge._model.result import Submission


@dataclass(frozen=True)
class Progress:
    subject: str
    doing: str
    done: int = 0
    total: int = 0
    """How many submissions are finished, and of how many."""


@dataclass(frozen=True)
class Update:
    """A submission as it stands, with the whole texts that a result holds only in part."""

    submission: Submission
    input: str | None = None
    """The failing input, or the one that showed a judge error."""
    answer: str | None = None
    original: str | None = None


Watch = Callable[[Progress], None]
