"""`propjudge.stress`, the command of that name as a function."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from propjudge._model.errors import InputError
from propjudge._model.result import Result
from propjudge._parts.problem import Problem
from propjudge._session.jobs.stress import Stress
from propjudge._session.options import Options, ProblemChoice
from propjudge._session.run import Request, run

if TYPE_CHECKING:
    from propjudge._formats.api import InputFormat

PathLike = str | os.PathLike[str]


def stress(
    submissions: PathLike | Sequence[PathLike],
    problem: PathLike | Problem[Any] | None = None,
    *,
    gen: PathLike | None = None,
    ref: PathLike | None = None,
    validator: PathLike | None = None,
    checker: PathLike | None = None,
    input_format: PathLike | InputFormat | None = None,
    statement: PathLike | None = None,
    samples: PathLike | None = None,
    budget: float | None = None,
    cases: int | None = None,
    max_size: int | None = None,
    seed: int | None = None,
    shrink_budget: float | None = None,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    output_limit: int | None = None,
    language: str | None = None,
    flags: str | None = None,
    sanitize: bool = False,
    python: str | None = None,
    sandbox: bool = True,
    out: PathLike | None = None,
) -> Result:
    """Search for an input on which each submission fails, and shrink it.

    The arguments are those of `propjudge stress`, except that nothing is written unless `out`
    is given. Raises InputError for a request that cannot be carried out, and JudgeError if
    judging cannot start. A judge error met on the way is in the result, which has not `passed`.
    """
    paths = [submissions] if isinstance(submissions, str | os.PathLike) else submissions
    if not paths:
        raise InputError("there is no submission to judge")
    request = Request(
        command=Stress(),
        submissions=[os.fspath(path) for path in paths],
        problem=ProblemChoice(
            problem=Path(problem) if isinstance(problem, os.PathLike) else problem,
            gen=_text(gen),
            ref=_text(ref),
            validator=_text(validator),
            checker=_text(checker),
            input_format=(
                _text(input_format) if isinstance(input_format, os.PathLike) else input_format
            ),
            statement=_text(statement),
            samples=_text(samples),
        ),
        options=Options(
            seed=seed,
            budget=budget,
            cases=cases,
            max_size=max_size,
            shrink_budget=shrink_budget,
            jobs=jobs,
            time_limit=time_limit,
            memory_limit=memory_limit,
            output_limit=output_limit,
            language=language,
            flags=(flags,) if flags else (),
            sanitize=sanitize,
            python=python,
            sandbox=sandbox,
        ),
        out=None if out is None else Path(out),
    )
    return run(request)


def _text(path: PathLike | None) -> str | None:
    return None if path is None else os.fspath(path)
