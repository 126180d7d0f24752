"""`propjudge.stress`, the command of that name as a function."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from propjudge._model.errors import InputError
from propjudge._model.result import Result
from propjudge._parts.problem import Problem, PropertyDefinition
from propjudge._session.jobs.stress import Stress
from propjudge._session.options import Options, ProblemChoice
from propjudge._session.run import Request, run

if TYPE_CHECKING:
    from propjudge._formats.api import InputFormat

PathLike = str | os.PathLike[str]
Property = PathLike | Callable[..., object]


def stress(
    submissions: PathLike | Sequence[PathLike],
    problem: PathLike | Problem[Any] | None = None,
    *,
    gen: PathLike | Sequence[PathLike] | None = None,
    ref: PathLike | None = None,
    validator: PathLike | None = None,
    checker: PathLike | None = None,
    interactor: PathLike | None = None,
    passes: int | None = None,
    input_format: PathLike | InputFormat | None = None,
    statement: PathLike | None = None,
    samples: PathLike | None = None,
    properties: Property | Sequence[Property] = (),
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
    include: PathLike | Sequence[PathLike] | None = None,
    input_file: str | None = None,
    output_file: str | None = None,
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
    paths = _texts(submissions)
    if not paths:
        raise InputError("there is no submission to judge")
    request = Request(
        command=Stress(),
        submissions=paths,
        problem=ProblemChoice(
            problem=Path(problem) if isinstance(problem, os.PathLike) else problem,
            gen=_texts(gen),
            ref=_text(ref),
            validator=_texts(validator),
            checker=_text(checker),
            interactor=_text(interactor),
            passes=passes,
            input_format=(
                _text(input_format) if isinstance(input_format, os.PathLike) else input_format
            ),
            statement=_text(statement),
            samples=_texts(samples),
            properties=_properties(properties),
            submissions=paths,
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
            include=_texts(include),
            input_file=input_file,
            output_file=output_file,
            sanitize=sanitize,
            python=python,
            sandbox=sandbox,
        ),
        out=None if out is None else Path(out),
    )
    return run(request)


def _texts(paths: PathLike | Sequence[PathLike] | None) -> tuple[str, ...]:
    if not paths:
        return ()
    several = [paths] if isinstance(paths, str | os.PathLike) else paths
    return tuple(os.fspath(path) for path in several)


def _properties(given: Property | Sequence[Property]) -> tuple[PropertyDefinition, ...]:
    several = [given] if isinstance(given, str | os.PathLike) or callable(given) else given
    return tuple(each if callable(each) else os.fspath(each) for each in several)


def _text(path: PathLike | None) -> str | None:
    return None if path is None else os.fspath(path)
