"""This module runs submissions on one input at a time, for a test that has its own search."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from propjudge._execution.compiling import CompileError
from propjudge._judging.confirming import judge
from propjudge._judging.properties.arguments import Output
from propjudge._judging.runner import SubmissionRunner
from propjudge._model.case import Case, count_items
from propjudge._model.result import VERDICT_NAMES
from propjudge._model.text import decode, printable
from propjudge._parts.parts import Parts
from propjudge._session.context import open_context
from propjudge._session.loading import load
from propjudge._session.options import Options, ProblemChoice

_MOST_STDERR = 2000


class SingleRuns:
    """Each submission is built once, and stays ready until `stack` closes."""

    def __init__(self, stack: contextlib.ExitStack) -> None:
        self._stack = stack
        self._built: dict[object, tuple[SubmissionRunner, Parts] | CompileError] = {}

    def __call__(
        self,
        submission: str | os.PathLike[str],
        input: str,
        *,
        checker: str | None = None,
        flags: str | None = None,
        include: str | Sequence[str] = (),
        **options: Any,
    ) -> Output:
        """Give the output. Raise AssertionError if the program does not compile or end well."""
        __tracebackhide__ = True
        folders = tuple(
            map(os.fspath, [include] if isinstance(include, str | os.PathLike) else include)
        )
        chosen = Options(flags=(flags,) if flags else (), include=folders, **options)
        key = Path(submission).absolute(), checker, chosen
        if key not in self._built:
            self._built[key] = self._build(os.fspath(submission), checker, chosen)
        if isinstance(built := self._built[key], CompileError):
            raise AssertionError(printable(f"{submission} does not compile:\n{built}"))
        runner, parts = built
        outcome = judge(runner, Case(text=str(input), sizes=count_items(input)))
        if outcome.fault:
            said = f"{submission}: {VERDICT_NAMES[outcome.verdict]}: {outcome.message}"
            stderr = decode(outcome.run.stderr)[-_MOST_STDERR:]
            raise AssertionError(printable(f"{said}\n{stderr}").rstrip())
        return Output.of(decode(outcome.run.stdout).rstrip(), parts.checker.rules)

    def _build(
        self, path: str, checker: str | None, options: Options
    ) -> tuple[SubmissionRunner, Parts] | CompileError:
        loaded = self._stack.enter_context(load(ProblemChoice(checker=checker)))
        context = self._stack.enter_context(open_context(loaded, options, submissions=[path]))
        try:
            runner = context.runner(context.collect(path))
        except CompileError as error:
            return error
        self._stack.callback(runner.close)
        if not options.sanitize:
            runner.sanitizers.turn_off()
        return runner, context.parts
