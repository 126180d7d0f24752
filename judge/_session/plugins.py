"""This module finds a problem by a name that some package registers, or in a Python file."""

from __future__ import annotations

import contextlib
import difflib
import importlib.util
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from propjudge._model.errors import InputError, JudgeError
from propjudge._model.text import digest
from propjudge._parts.functions import describe
from propjudge._parts.problem import Problem
from propjudge._session.imports import importing_from
from propjudge._storage.files import read_text

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "propjudge.problems"


def registered() -> dict[str, EntryPoint]:
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in sorted(entry_points(group=GROUP), key=str)}


def by_name(name: str) -> tuple[Problem[Any], ModuleType | None]:
    """Give an installed problem, and the module that defines it."""
    known = registered()
    if name not in known:
        close = difflib.get_close_matches(name.lower(), known, n=1)
        hint = f"did you mean {close[0]}?" if close else f"known ones are {', '.join(known)}."
        raise InputError(
            f"unknown problem {name!r}; {hint} A problem's .py file or a package folder works too"
        )
    problem = _imported(f"the problem {name}", known[name].load)
    if not isinstance(problem, Problem):
        raise JudgeError(f"the entry point {name} is a {type(problem).__name__}, not a Problem")
    module = sys.modules.get(known[name].module)
    file = getattr(module, "__file__", None)
    return (_with_images(problem, Path(file).parent) if file else problem), module


@contextlib.contextmanager
def from_file(path: Path) -> Iterator[tuple[Problem[Any], ModuleType]]:
    """Give the problem in a plugin file, and its module."""
    with module_from_file(path, "problem") as module:
        path = path.resolve()
        found = {name: value for name, value in vars(module).items() if isinstance(value, Problem)}
        if "problem" not in found and len(found) != 1:
            raise InputError(f"{path.name} should define `problem = propjudge.Problem(...)`")
        yield _with_images(found.get("problem") or found.popitem()[1], path.parent), module


@contextlib.contextmanager
def module_from_file(path: Path, kind: str) -> Iterator[ModuleType]:
    """Run a file of the user's. The modules beside it can be imported until the block ends."""
    source, path = read_text(path), path.resolve()
    # It gets a name of its own, since the file may well be called `array.py` or `queue.py`.
    spec = importlib.util.spec_from_file_location(f"problem_{digest(path)}", path)
    assert spec is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    with importing_from(path.parent):
        _imported(
            f"the {kind} {path.name}",
            lambda: exec(compile(source, path, "exec", dont_inherit=True), vars(module)),
        )
        yield module


def _with_images(problem: Problem[Any], home: Path) -> Problem[Any]:
    """Look for the statement's images beside the problem's file, wherever the command is run."""
    return replace(problem, images=home / (problem.images or ""))


def _imported(title: str, load: Callable[[], object]) -> object:
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True  # No litter beside the file.
    try:
        with contextlib.redirect_stdout(sys.stderr):
            return load()
    except (Exception, SystemExit) as error:
        raise JudgeError(f"{title} cannot be loaded: {describe(error)}") from None
    finally:
        sys.dont_write_bytecode = before
