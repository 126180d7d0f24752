"""This module finds and reads the modules that an exported program can carry."""

import ast
import importlib.util
import re
import sys
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

from propjudge import _HOMES
from propjudge._packages.bundling.statements import Statement, describe
from propjudge._packages.runtime import loader
from propjudge._storage.files import read_bytes

_STAND_IN = "".join(f"from propjudge.{home} import {name}\n" for name, home in _HOMES.items())
"""This takes the place of `propjudge/__init__.py`. A name is there if its module is carried."""


class NotExportable(Exception):
    """A function cannot become a stand-alone program. The message gives the cause and the cure."""


class SourceBlock(NamedTuple):
    text: str
    statements: list[Statement]


@dataclass(frozen=True, eq=False)
class SourceModule:
    name: str
    exported_name: str
    """This differs from `name` for a plugin file, whose name depends on its folder."""
    file: str
    """Messages call the module by this relative path."""
    folders: tuple[str, ...]
    """A package keeps its modules in these."""
    blocks: dict[int, SourceBlock]
    """Each run of whole lines has its text and its statements, under its first line."""

    @property
    def statements(self) -> list[Statement]:
        return [statement for _, statements in self.blocks.values() for statement in statements]


class ModuleFinder:
    """This finds the modules of propjudge and of the problem, and no others."""

    def __init__(self, own: Iterable[str]) -> None:
        """The packages of the `own` modules count as the problem's, even if they are installed."""
        self._own_packages = {"propjudge", *map(top, own)}
        self._found: dict[str, SourceModule | None] = {}

    def find(self, name: str) -> SourceModule | None:
        if name not in self._found:
            self._found[name] = self._read(name)
        return self._found[name]

    def require(self, name: str) -> SourceModule:
        if module := self.find(name):
            return module
        raise NotExportable(f"{name} has no Python source; define the part in a .py file")

    def imported_by(
        self, entries: Iterable[str], used: Collection[Statement]
    ) -> list[SourceModule]:
        """List the entries and all that they import, with the problem's own modules first."""
        found: dict[str, SourceModule] = {}
        pending = [*entries, *(statement.module for statement in used)]
        while pending:
            name = pending.pop()
            if name in found or not (module := self.find(name)):
                continue
            found[name] = module
            pending.append(name.rpartition(".")[0])
            for statement in module.statements:
                if statement in used or not is_ours(name) or _travels(statement):
                    for other, member in statement.imports:
                        pending += [other, f"{other}.{member}"] if member else [other]
        return sorted(found.values(), key=lambda m: (is_ours(m.name), m.exported_name))

    def _read(self, name: str) -> SourceModule | None:
        file, folders = self._locate(name)
        places = [Path(place) for place in (file, *folders) if place]
        installed = any({"site-packages", "dist-packages"} & {*place.parts} for place in places)
        if not places or is_standard(name) or (installed and top(name) not in self._own_packages):
            return None
        if file and not file.endswith(".py"):
            return None
        exported, shown = name, name.replace(".", "/") + ("/__init__.py" if folders else ".py")
        if file and not folders and Path(file).stem != name.rpartition(".")[2]:
            exported = "problem_" + re.sub(r"\W", "_", Path(file).stem, flags=re.ASCII)
            shown = Path(file).name
        try:
            source = importlib.util.decode_source(read_bytes(Path(file))) if file else ""
            source = _STAND_IN if name == "propjudge" else source
            blocks = _blocks(source, name, name if folders else name.rpartition(".")[0])
        except (SyntaxError, ValueError) as error:
            raise NotExportable(f"{shown} is not valid Python ({error}); mend it") from None
        return SourceModule(name, exported, shown, folders, blocks)

    def _locate(self, name: str) -> tuple[str | None, tuple[str, ...]]:
        """Return a module's file and folders without importing it."""
        if module := sys.modules.get(name):
            return vars(module).get("__file__"), tuple(vars(module).get("__path__", ()))
        parent_name = name.rpartition(".")[0]
        parent = self.find(parent_name) if parent_name else None
        if not name or name.startswith(".") or (parent_name and not (parent and parent.folders)):
            return None, ()
        spec = PathFinder.find_spec(name.rpartition(".")[2], parent.folders if parent else None)
        if spec is None:
            return None, ()
        return spec.origin, tuple(spec.submodule_search_locations or ())


def _travels(statement: Statement) -> bool:
    """Say whether to carry what an unused statement of propjudge imports.

    Of the public names only `Reader` always comes along, since `Problem` and the rest would bring
    in the whole judge.
    """
    return "Reader" in statement.binds if statement.module == "propjudge" else statement.is_import


def _blocks(source: str, module: str, package: str) -> dict[int, SourceBlock]:
    nodes = list(loader.split(source, module))
    by_start: dict[int, list[Statement]] = {}
    start, end = 1, 0
    for node in nodes:
        if node.lineno > end and node.col_offset == 0:
            start = end + 1
        by_start.setdefault(start, []).append(describe(node, module, package))
        end = node.end_lineno or node.lineno
    lines = source.removesuffix("\n").split("\n")
    ends = [*by_start, len(lines) + 1][1:]
    return {
        start: SourceBlock("\n".join(lines[start - 1 : end - 1]) + "\n", by_start[start])
        for start, end in zip(by_start, ends, strict=True)
    }


def top(module: str) -> str:
    return module.partition(".")[0]


def is_ours(module: str) -> bool:
    return top(module) == "propjudge"


def is_standard(name: str) -> bool:
    if top(name) not in sys.stdlib_module_names:
        return False
    # A problem's own `statistics.py` hides the standard module of that name.
    path = getattr(sys.modules.get(top(name)), "__file__", None) or ""
    return not path.endswith(".py") or Path(path).is_relative_to(Path(ast.__file__).parent)


def home_of(function: object) -> tuple[str, str]:
    """Return the name of the module that holds `function`, and its name there."""
    name = getattr(function, "__qualname__", "")
    module = getattr(function, "__module__", "")
    names = [key for key, value in globals_of(module).items() if value is function]
    if names:
        return module, name if name in names else names[0]
    if name.endswith("<lambda>"):
        kind = "a lambda"
    elif "<locals>" in name:
        kind = f"a closure (`{name.rpartition('.')[2]}` is defined inside another function)"
    else:
        kind = "not a top-level function"
    raise NotExportable(f"it is {kind}; define it with `def` at the top level of a file")


def globals_of(module: str) -> dict[str, object]:
    return getattr(sys.modules.get(module), "__dict__", {})
