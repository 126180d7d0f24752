"""This module calls a problem's functions, so that a crash or a hang is a judge error."""

import functools
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn, TypeVar

from propjudge._inputs.reader import InvalidInput
from propjudge._model.errors import InputError, JudgeError, TooSlow

Value = TypeVar("Value")


@dataclass(frozen=True)
class PartFunction:
    """A function that is a part of a problem has a role, a title for errors and a time limit."""

    function: Callable[..., Any]
    role: str
    title: str
    timeout: float

    def __call__(self, *arguments: object, input: str | None = None) -> Any:
        """Call the function. An error shows `input` as the case that caused it."""
        return guarded(self.title, self.timeout, input, lambda: self.function(*arguments))

    def text(self, *arguments: object, input: str | None = None) -> str:
        """Call a function that must return text."""
        return require_text(self.title, self(*arguments, input=input), input)

    @property
    def module(self) -> ModuleType | None:
        """Find the module that defines the function."""
        function = self.function
        while isinstance(function, functools.partial):
            function = function.func
        return sys.modules.get(getattr(function, "__module__", ""))

    @property
    def file(self) -> Path | None:
        file = getattr(self.module, "__file__", None)
        return Path(file) if file else None


class _FunctionTimeout(BaseException):
    """This is not an Exception, which the function might catch."""


def _time_is_up(*_: object) -> NoReturn:
    raise _FunctionTimeout


def guarded(part: str, seconds: float, input: str | None, call: Callable[[], Value]) -> Value:
    """Give the value of `call()`. Errors name the `part` and carry the `input`."""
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
    except _FunctionTimeout:
        raise TooSlow(f"{part} gave up after {seconds:g} s", input) from None
    except (InvalidInput, InputError, JudgeError):
        raise
    except (Exception, SystemExit) as error:
        raise JudgeError(f"{part} crashed: {describe(error)}", input) from None


def describe(error: BaseException) -> str:
    """Describe an exception in one line, with the place where it was raised."""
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
