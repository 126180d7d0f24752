"""A check is a function that says what it found, or raises an error to report a fault."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from propjudge._execution.toolchain import NotInstalled
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.verification import Check


class Skip(Exception):
    """The check cannot be made, for the reason given."""


class CheckerFault(JudgeError):
    def __init__(self, message: str, input: str | None, output: str) -> None:
        super().__init__(message, input)
        self.output = output


@dataclass(frozen=True)
class Passed:
    """A check gives this in place of a sentence if it has doubts that are short of a fault."""

    detail: str
    warnings: Sequence[str]


def checked(name: str, check: Callable[[], str | Passed]) -> Check:
    try:
        found = check()
    except (Skip, NotInstalled) as why:
        return Check(name, "skipped", str(why))
    except CheckerFault as error:
        return Check(name, "fault", str(error), error.input, error.output)
    except JudgeError as error:
        return Check(name, "fault", str(error), error.input)
    except InputError as error:
        return Check(name, "fault", str(error))
    if isinstance(found, Passed):
        return Check(name, "ok", found.detail, warnings=tuple(found.warnings))
    return Check(name, "ok", found)


def require_none(faults: Sequence[str]) -> None:
    """Report all the faults, one to a line."""
    if faults:
        raise JudgeError("\n".join(faults))
