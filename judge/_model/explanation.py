"""These values explain a failure: what in its input matters, and where its program crashed."""

from dataclasses import dataclass

from propjudge._model.trust import Validity


@dataclass(frozen=True, kw_only=True)
class Change:
    """A slice of the failing input becomes a slice of the passing one. Either may be empty."""

    old: tuple[int, int]
    new: tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class PassingInput:
    """This is the nearest input that passes, of those that were tried."""

    input: str
    output: str
    """This is the start of what the submission printed."""
    changes: tuple[Change, ...]
    has_expected: bool = True
    """If not, nothing gave the right answer, and passing only means that the checks hold."""


@dataclass(frozen=True, kw_only=True)
class FreeValue:
    """The failure stays the same if this slice of its input, alone, is any of those `tried`."""

    start: int
    end: int
    tried: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """This is what came of running the submission on inputs near the failing one."""

    passing: PassingInput | None = None
    free: tuple[FreeValue, ...] = ()
    validity: Validity = Validity.CHECKED
    """This is how far those inputs can be trusted, which may be less than the failing one."""
    runs: int = 0
    finished: bool = True
    """If not, the budget ran out before every value had been tried."""


@dataclass(frozen=True, kw_only=True)
class CrashLine:
    """This line of the submission's own file was running when it crashed."""

    number: int
    text: str
    """This is the start of the line, which may lie beyond the source that is stored."""
    by_debug_build: bool = False
    """If so, the crash itself named no line, and a debug build was run on the same input."""
    cause: str = ""
    """This is what a debug build's sanitizers said."""
