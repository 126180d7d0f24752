"""Calling a problem's own functions, so that a crash or a hang in one is a judge error."""

import signal
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn, TypeVar

from propjudge._inputs.reader import InvalidInput
from propjudge._model.errors import InputError, JudgeError, TooSlow

Value = TypeVar("Value")


class _TimeIsUp(BaseException):
    """Not an Exception, which the function might catch."""


def _time_is_up(*_: object) -> NoReturn:
    raise _TimeIsUp


def guarded(part: str, seconds: float, input: str | None, call: Callable[[], Value]) -> Value:
    """The value of `call()`. Errors name the `part` and carry the `input`."""
    timed = threading.current_thread() is threading.main_thread()
    if timed and signal.getsignal(signal.SIGALRM) is not _time_is_up:
        signal.signal(signal.SIGALRM, _time_is_up)
    try:
        try:
            if timed:
                # It repeats, since the first may land in a finalizer, which swallows it.
                signal.setitimer(signal.ITIMER_REAL, seconds, 1)
            return call()
        finally:
            if timed:
                signal.setitimer(signal.ITIMER_REAL, 0)
    except _TimeIsUp:
        raise TooSlow(f"{part} gave up after {seconds:g} s", input) from None
    except (InvalidInput, InputError, JudgeError):
        raise
    except (Exception, SystemExit) as error:
        raise JudgeError(f"{part} crashed: {describe(error)}", input) from None


def describe(error: BaseException) -> str:
    """An exception in one line, with the place where it was raised."""
    what = f"{type(error).__name__}: {error}".removesuffix(": ")
    ours = str(Path(__file__).parent.parent)
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith((ours, "<"))]
    return (
        f"{what} ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else what
    )


def require_text(part: str, value: object, input: str | None) -> str:
    if not isinstance(value, str):
        raise JudgeError(f"{part} returned {type(value).__name__}, not text", input)
    return value
