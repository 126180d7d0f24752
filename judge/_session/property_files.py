"""This module loads the functions that `--property FILE.py` and `FILE.py:function` name."""

import contextlib
import inspect
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType

from propjudge._model.errors import InputError
from propjudge._parts.problem import PropertyDefinition
from propjudge._session.plugins import module_from_file

_FILE = re.compile(r"(?P<file>.+\.py)(?::(?P<function>[^/]*))?", re.DOTALL | re.IGNORECASE)


def file_of(given: object) -> Path | None:
    """Give the file that a property lies in, unless it is built in or a function already."""
    found = _FILE.fullmatch(given) if isinstance(given, str) else None
    return Path(found["file"]) if found else None


def load_properties(
    given: Iterable[PropertyDefinition], stack: contextlib.ExitStack
) -> tuple[PropertyDefinition, ...]:
    """Put each file's functions in its place. Its modules can be imported until `stack` closes."""
    modules: dict[Path, ModuleType] = {}
    loaded: list[PropertyDefinition] = []
    for each in given:
        if not (found := _FILE.fullmatch(each) if isinstance(each, str) else None):
            loaded.append(each)
            continue
        path = Path(found["file"])
        if path.resolve() not in modules:
            modules[path.resolve()] = stack.enter_context(module_from_file(path, "property file"))
        loaded += _functions(modules[path.resolve()], path, found["function"])
    return tuple(loaded)


def _functions(module: ModuleType, path: Path, name: str | None) -> list[Callable[..., object]]:
    own = {
        key: value
        for key, value in vars(module).items()
        if inspect.isfunction(value)
        and value.__module__ == module.__name__
        and not key.startswith("_")
        and list(inspect.signature(value).parameters)[1:2] == ["run"]
    }
    if name and callable(named := getattr(module, name, None)):
        return [named]
    if name and own:
        raise InputError(f"{path} has no function {name!r}; its properties are {', '.join(own)}")
    if not own:
        raise InputError(f"{path} states no property: define a function `def name(input, run)`")
    return list(own.values())
