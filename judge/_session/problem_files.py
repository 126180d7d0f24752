"""This module finds the files behind a problem, to hide, to send and to notice changes in them."""

import contextlib
import os
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from propjudge._execution.companions.headers import HEADERS
from propjudge._model.errors import InputError
from propjudge._model.text import decode, digest
from propjudge._parts.parts import Parts
from propjudge._parts.programs import PartProgram
from propjudge._session.loading import LoadedProblem
from propjudge._storage.files import read_bytes
from propjudge._storage.folders import files_below, visible_files

_MENTION = re.compile(r"""["']([\w./ -]+\.\w+)["']|^\s*(?:from|import)\s+(\w+)""", re.MULTILINE)
_MAY_MENTION = (".py", ".c", ".cc", ".cpp", ".h", ".hpp", ".js")


@dataclass(frozen=True)
class ProblemFiles:
    loaded: LoadedProblem
    parts: Parts

    def own(self) -> list[Path]:
        """List the programs and the plugin file or package, with what they mention."""
        programs = [program.script.path for program in self.parts.programs]
        described = [*self.loaded.described_in, *self.loaded.property_files]
        mentioned = _with_mentioned([*programs, *filter(None, [self.loaded.home]), *described])
        return list(dict.fromkeys([*mentioned, *_companions(self.parts.programs)]))

    def secret(self) -> list[Path]:
        """List what submissions must not read, even if it is installed among Python's libraries."""
        return [*self.own(), *self._solutions()]

    def kept_from_submissions(self) -> tuple[list[Path], list[Path]]:
        """List what no submission may take along, and then the libraries of the programs."""
        home = self.loaded.home
        plugin = _with_mentioned([home]) if home and home.is_file() else []
        secret = [program.script.path for program in self.parts.programs]
        secret += [file for file in plugin if file.suffix not in HEADERS]
        secret += self._module_files(*{function.role for function in self.parts.functions})
        return [*secret, *filter(None, [home]), *self._solutions()], _companions(
            self.parts.programs
        )

    def watched(self) -> list[Path]:
        """List the files whose change can change a verdict."""
        modules = self._module_files(*{function.role for function in self.parts.functions})
        return [*self.own(), *modules, *self.loaded.imported, *filter(None, [self.loaded.home])]

    def _solutions(self) -> list[Path]:
        paths = []
        for function in self.parts.functions_in("reference", "optimized solution"):
            if place := _top_level_place(function.module):
                paths += [place] if place.is_dir() else [place, place.parent / "__pycache__"]
        return [*paths, *filter(None, [self.parts.problem.solutions])]

    def inputs_fingerprint(self) -> str:
        """Give a digest that changes with what makes the problem's inputs or vouches for them."""
        scripts = [program.script for program in self.parts.programs_in("generator")]
        files = _with_mentioned([script.path for script in scripts])
        files += [f for f in _companions(self.parts.programs_in("generator")) if f not in files]
        files += [program.script.path for program in self.parts.programs_in("validator")]
        if not scripts:
            files = self.own() + self._module_files("reference", "validator")
        files += [file for file in self._module_files("generator") if file not in files]
        arguments = [script.arguments for script in scripts]
        rules = self.parts.inputs.format
        format_text = rules.interpreter.text if rules else ""
        return digest(self.parts.problem.name, format_text, arguments, _contents(files))

    def fingerprint(self) -> str:
        """Give a digest that changes with anything that may change a verdict."""
        modules = [function.module for function in self.parts.functions]
        places = filter(None, map(_top_level_place, [*modules, self.loaded.module]))
        own, ours = self.own(), Path(__file__).parent.parent
        # Installed code can be large, so it is known by its sizes and dates.
        installed = _with_mentioned(
            [place for place in places if place != ours and place not in own]
        )
        stamps = _stamps(sorted({*installed, *self.loaded.imported} - {*own}))
        arguments = [program.script.arguments for program in self.parts.programs]
        checker = self.loaded.choice.checker
        stated = [each.name for each in self.parts.properties]
        return digest(self.parts.problem.name, checker, arguments, _contents(own), stamps, *stated)

    def _module_files(self, *roles: str) -> list[Path]:
        modules = {function.module for function in self.parts.functions_in(*roles)}
        in_order = sorted(filter(None, modules), key=lambda module: module.__name__)
        return [Path(file) for module in in_order if (file := getattr(module, "__file__", None))]


def _companions(programs: Iterable[PartProgram]) -> list[Path]:
    found: list[Path] = []
    for program in programs:
        with contextlib.suppress(InputError):  # Building it will say what is wrong.
            found += program.code.companions
    return found


def _top_level_place(module: ModuleType | None) -> Path | None:
    """Find the folder of the outermost package that holds the module, or else its file."""
    top = sys.modules.get(module.__name__.partition(".")[0]) if module else None
    if not (file := getattr(top, "__file__", None) or getattr(module, "__file__", None)):
        return None
    return Path(file).parent if Path(file).name == "__init__.py" else Path(file)


def _contents(files: Iterable[Path]) -> list[str]:
    return [digest(read_bytes(file)) for file in files if file.is_file()]


def _stamps(files: Iterable[Path]) -> list[tuple[str, int, int]]:
    stamps = []
    for file in files:
        with contextlib.suppress(OSError):
            status = file.stat()
            stamps.append((str(file), status.st_size, status.st_mtime_ns))
    return stamps


def _with_mentioned(paths: list[Path]) -> list[Path]:
    """List the files, and those near them that they import, include or name in quotes."""
    found: dict[Path, None] = {}
    pending = list(dict.fromkeys(paths))
    while pending:
        path = Path(os.path.abspath(pending.pop(0)))
        if path.is_dir():
            found |= dict.fromkeys(sorted(filter(Path.is_file, files_below(path, _is_litter))))
        elif path not in found:
            found[path] = None
            pending += _mentioned(path)
    return list(found)


def _is_litter(name: str) -> bool:
    return name == "__pycache__" or (name.startswith(".") and name != ".timelimit")


def _mentioned(path: Path) -> Iterator[Path]:
    if not path.is_file() or path.suffix not in _MAY_MENTION:
        return
    for quoted, module in _MENTION.findall(decode(read_bytes(path))):
        neighbour = path.parent / (quoted or f"{module}.py")
        if os.path.isfile(neighbour):
            yield neighbour
        elif module and os.path.isfile(path.parent / module / "__init__.py"):
            yield from [path.parent / module / "__init__.py", *visible_files(path.parent / module)]
