"""This module turns parsed arguments into the values that the engine takes."""

from argparse import Namespace
from pathlib import Path

from propjudge._session.options import Options, ProblemChoice


def problem_of(arguments: Namespace) -> ProblemChoice:
    return ProblemChoice(**{name: getattr(arguments, name) for name in vars(ProblemChoice())})


def options_of(arguments: Namespace) -> Options:
    given = {name: value for name, value in vars(arguments).items() if name in vars(Options())}
    given |= {"flags": tuple(given.get("flags", ())), "sandbox": not arguments.no_sandbox}
    return Options(**given)


def path_of(arguments: Namespace, name: str) -> Path | None:
    value = getattr(arguments, name, None)
    return None if value is None else Path(value)
