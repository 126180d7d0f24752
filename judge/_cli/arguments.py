"""This module turns parsed arguments into the values that the engine takes."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from propjudge._session.options import Options, ProblemChoice


def problem_of(arguments: Namespace) -> ProblemChoice:
    return ProblemChoice(**_fields(arguments, ProblemChoice()))


def options_of(arguments: Namespace) -> Options:
    return Options(**_fields(arguments, Options()), sandbox=not arguments.no_sandbox)


def _fields(arguments: Namespace, defaults: object) -> dict[str, Any]:
    given = {name: value for name, value in vars(arguments).items() if name in vars(defaults)}
    return {name: tuple(v) if isinstance(v, list) else v for name, v in given.items()}


def path_of(arguments: Namespace, name: str) -> Path | None:
    value = getattr(arguments, name, None)
    return None if value is None else Path(value)
