"""The user can state a property as a function of an input and of a way to run the submission."""

from __future__ import annotations

import contextlib
import inspect
import random
import signal
import threading
import traceback
from collections.abc import Iterator
from typing import Any

from propjudge._inputs.reader import InvalidInput
from propjudge._judging.properties.arguments import Input, Output, UnreadableOutput
from propjudge._judging.properties.trial import NotApplicable, Property, Trial
from propjudge._model.errors import JudgeError
from propjudge._model.text import digest, storable
from propjudge._parts.functions import PartFunction, describe, guarded

_MOST_RUNS = 1000
_DRAWS = 10
"""On an input that matters, a function that uses `random` is called with this many seeds."""


class CrashedOnOutput(JudgeError):
    """The function crashed after it had seen an output, which may or may not be the cause."""

    def __init__(self, message: str, input: str | None, cause: str) -> None:
        super().__init__(message, input)
        self.cause = cause

    def __reduce__(self) -> tuple[Any, ...]:
        return JudgeError, (self.message, self.input)


class StatedFunction(Property):
    def __init__(self, name: str, function: PartFunction) -> None:
        self.name = name
        summary = (inspect.getdoc(function.function) or "").partition("\n")[0]
        is_own = summary and inspect.isroutine(function.function)
        self.description = storable(summary.removesuffix(".")) if is_own else "it held"
        self._function = function

    def check(self, trial: Trial) -> str | None:
        before, seed, has_applied, why = random.getstate(), digest(trial.case.text), False, None
        try:
            for draw in range(_DRAWS if trial.is_thorough else 1):
                # Related inputs must follow from the input, or no failure could be repeated.
                random.seed(f"{seed}/{draw}")
                seeded = random.getstate()
                try:
                    if message := _Call(self._function, trial).result():
                        return message
                    has_applied = True
                except NotApplicable as reason:
                    why = why or reason
                trial.runs.clear()
                if random.getstate() == seeded:
                    break
        finally:
            random.setstate(before)
        if why and not has_applied:
            raise why
        return None


class _Call:
    """This calls the function once, and tells its own faults from those of the program."""

    def __init__(self, function: PartFunction, trial: Trial) -> None:
        self._function = function
        self._trial = trial
        self._runs = 0
        self._last_output = ""

    def result(self) -> str | None:
        function, text = self._function, self._trial.case.text
        said = guarded(function.title, function.timeout, text, self._said)
        if not (said is None or isinstance(said, str | bool)):
            raise JudgeError(f"{function.title} must return None or a message, not {said!r}", text)
        if not self._runs and (said is False or isinstance(said, str)):
            raise JudgeError(f"{function.title} fails before it runs anything: {said}", text)
        if not self._runs:
            raise NotApplicable("it returned before it ran anything")
        return (
            "it returned False" if said is False else str(said) if isinstance(said, str) else None
        )

    def _said(self) -> object:
        trial, rules = self._trial, self._trial.parts.inputs.format
        given = Input.of(trial.case.text, rules.interpreter.schema if rules else None, self._values)
        try:
            return self._function.function(given, self._run)
        except AssertionError as error:
            return _assertion(error)
        except UnreadableOutput as error:
            return f"an output cannot be read: {describe(error).partition(': ')[2]}"
        except JudgeError:
            raise
        except Exception as error:
            cause, title = describe(error), self._function.title
            if not self._runs:
                raise JudgeError(f"{title} crashed: {cause}", trial.case.text) from None
            message = f"{title} crashed: {cause}. The last output was {self._last_output[:200]!r}"
            raise CrashedOnOutput(message, trial.case.text, cause) from None

    def _values(self) -> dict[str, Any]:
        """Give a new copy each time, since the function may well change the lists."""
        from propjudge._formats.values import values_of

        return values_of(self._trial.interpreter.schema, self._trial.data)

    def _run(self, text: str, label: str = "A related input") -> Output:
        trial = self._trial
        if not isinstance(text, str):
            message = f"{self._function.title} gave `run` {type(text).__name__}, not text"
            raise JudgeError(message, trial.case.text)
        if self._runs == _MOST_RUNS:
            message = f"{self._function.title} asks for more than {_MOST_RUNS:,} runs on one input"
            raise JudgeError(message, trial.case.text)
        self._runs += 1
        with _clock_stopped():
            if text == trial.case.text:
                self._last_output = trial.output
            else:
                try:
                    related = trial.written(str(text))
                except InvalidInput as error:
                    raise NotApplicable(f"its related input was invalid: {error}") from None
                self._last_output = trial.run(related, str(label))
        return Output.of(self._last_output.rstrip(), trial.rules)


@contextlib.contextmanager
def _clock_stopped() -> Iterator[None]:
    """The time that the submission and the validators take is not the function's own."""
    is_timed = threading.current_thread() is threading.main_thread()
    left = signal.setitimer(signal.ITIMER_REAL, 0) if is_timed else None
    try:
        yield
    finally:
        if left:
            signal.setitimer(signal.ITIMER_REAL, *left)


def _assertion(error: AssertionError) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"({frame.filename.rpartition('/')[2]}, line {frame.lineno})"
    said = str(error).partition("\n + ")[0]  # In a test file, pytest adds what each term was.
    return f"{said or f'`{frame.line}` fails'} {place}"
