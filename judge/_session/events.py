"""Workers send these events to the main process, which tells whoever is watching."""

from collections.abc import Callable
from dataclasses import dataclass, field

from propjudge._model.result import Submission, TestOutcome


@dataclass(frozen=True)
class Progress:
    subject: str
    doing: str
    done: int = 0
    total: int = 0
    """These say how many submissions are finished, and of how many."""
    test: TestOutcome | None = None
    """The submission has just been judged on this stored test."""


@dataclass(frozen=True)
class Update:
    """This holds a submission as it stands, and the whole texts that a result has only in part."""

    submission: Submission
    input: str | None = None
    """This is the failing input, or the one that showed a judge error."""
    answer: str | None = None
    original: str | None = None
    behaviours: dict[str, str] = field(default_factory=dict)
    """This says how it did on each test or counterexample, by which a class is grouped."""
    checked: tuple[str, str | None] | None = None
    """This input and answer are sure to be valid, where the failure's own are not."""
    related: tuple[str, ...] = ()
    """These are the inputs of a broken property's runs."""
    costliest: tuple[str, str | None] | None = None
    """This is the input that `slowest` found, and its answer if that is known."""


Watch = Callable[[Progress], None]
