"""From `-p`, `--gen`, `--ref`, `--validator` and `--checker` to one Problem."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from propjudge._model.errors import InputError
from propjudge._model.text import digest
from propjudge._parts.problem import Problem, Script, as_script, families, validators
from propjudge._session import plugins
from propjudge._session.options import ProblemChoice, split_words
from propjudge._storage.files import read_bytes
from propjudge._storage.tests import visible_files

if TYPE_CHECKING:
    from propjudge._packages.icpc.reader import Package

_INTERPRETER = re.compile(r"(python|pypy)[\d.]*|node|java")
_MENTION = re.compile(r"""["']([\w./ -]+\.\w+)["']|^\s*(?:from|import)\s+(\w+)""", re.MULTILINE)


@dataclass(frozen=True)
class Loaded:
    problem: Problem[Any]
    choice: ProblemChoice
    package: Package | None = None
    home: Path | None = None
    """The plugin file or the package folder."""

    @property
    def arguments(self) -> list[str]:
        """The command-line words that choose this problem, without its generator."""
        chosen = self.choice.problem
        words = [] if chosen is None else ["-p", str(self.home or self.problem.name)]
        for name in ("ref", "validator", "checker"):
            if value := getattr(self.choice, name):
                words += [f"--{name}", value]
        return words

    def scripts(self) -> list[tuple[Script, str]]:
        """The parts that are programs, each with its role."""
        problem = self.problem
        parts: list[tuple[object, str]] = [(g, "generator") for g in families(problem).values()]
        parts += [(problem.reference, "reference"), (problem.optimized, "optimized solution")]
        parts += [(problem.checker, "checker"), *((v, "validator") for v in validators(problem))]
        return [(as_script(p), role) for p, role in parts if isinstance(p, Path | Script)]

    def files(self) -> list[Path]:
        """The files that make up the problem, as far as can be told."""
        starts = [script.path for script, _ in self.scripts()] + [self.home] * bool(self.home)
        return _with_companions([path for path in starts if path])

    def secrets(self) -> list[Path]:
        """What submissions must not read, even if it is installed among Python's libraries."""
        problem, paths = self.problem, self.files()
        for function in (problem.reference, problem.optimized):
            top = sys.modules.get(str(getattr(function, "__module__", "")).partition(".")[0])
            if file := getattr(top, "__file__", None):
                whole = Path(file).name == "__init__.py"
                paths += [Path(file).parent] if whole else [Path(file), _bytecode(Path(file))]
        return paths + ([problem.solutions] if problem.solutions else [])

    def fingerprint(self, *, inputs_only: bool = False) -> str:
        """Changes with the problem; `inputs_only` changes only with what makes its inputs."""
        scripts = [s for s, role in self.scripts() if role == "generator" or not inputs_only]
        files = _with_companions([s.path for s in scripts]) if inputs_only and scripts else None
        problem = self.problem
        modules = {getattr(f, "__module__", "") for f in (problem.reference, problem.parse)}
        installed = [getattr(sys.modules.get(name), "__file__", None) for name in sorted(modules)]
        files = files or [*self.files(), *(Path(file) for file in installed if file)]
        contents = [digest(read_bytes(file)) for file in files if file.is_file()]
        checker = "" if inputs_only else self.choice.checker
        return digest(problem.name, checker, [script.arguments for script in scripts], contents)


def load(choice: ProblemChoice) -> Loaded:
    loaded = _base(choice)
    changes: dict[str, Any] = {}
    if choice.gen:
        generator = parse_script(choice.gen, "--gen")
        changes["generators"] = {generator.path.name: generator}
    if choice.ref:
        reference = parse_script(choice.ref, "--ref")
        changes |= {"reference": reference, "optimized": None, "reference_max_size": None}
    if choice.validator:
        changes["validator"] = parse_script(choice.validator, "--validator")
    if choice.checker:
        is_name = re.fullmatch(r"[\w-]+(:.*)?", choice.checker) and not os.path.isfile(
            choice.checker
        )
        changes["checker"] = (
            choice.checker if is_name else parse_script(choice.checker, "--checker")
        )
    return replace(loaded, problem=replace(loaded.problem, **changes))


def parse_script(text: str, flag: str) -> Script:
    """A path, or a path and arguments as a shell would split them."""
    words = [text] if os.path.exists(text) else split_words(text)
    if len(words) > 1 and _INTERPRETER.fullmatch(words[0]) and not os.path.isfile(words[0]):
        del words[0]  # The language follows from the file.
    if not words or not os.path.exists(words[0]):
        raise InputError(f"cannot read {flag} {text}: no such file or directory")
    return Script(Path(words[0]), tuple(words[1:]))


def _base(choice: ProblemChoice) -> Loaded:
    chosen = choice.problem
    if chosen is None:
        return Loaded(Problem(name="custom"), choice)
    if isinstance(chosen, Problem):
        return Loaded(chosen, choice)
    path = Path(chosen)
    if path.suffix == ".py" and not os.path.isdir(path):
        return Loaded(plugins.from_file(path), choice, home=path)
    # A bare name is first of all a problem's: the folder `hotel` may be the user's test suite.
    bare = isinstance(chosen, str) and os.sep not in chosen
    if bare and (not os.path.exists(path) or chosen in plugins.registered()):
        return Loaded(plugins.by_name(str(chosen)), choice)
    from propjudge._packages.icpc.reader import is_package, load_package

    if not os.path.exists(path):
        raise InputError(f"cannot read {path}: no such file or directory")
    if not is_package(path):
        raise InputError(f"{path} is neither a .py file nor a folder with a problem.yaml")
    package = load_package(path)
    return Loaded(package.problem, choice, package, path)


def _with_companions(paths: list[Path]) -> list[Path]:
    """The files, and those near them that they import, include or name in quotes."""
    found: dict[Path, None] = {}
    pending = list(paths)
    while pending:
        path = Path(os.path.abspath(pending.pop(0)))
        if path.is_dir():
            found |= dict.fromkeys(p for p in sorted(path.rglob("*")) if _is_content(p, path))
        elif path not in found:
            found[path] = None
            pending += _mentioned(path)
    return list(found)


def _is_content(path: Path, root: Path) -> bool:
    parts = path.relative_to(root).parts
    litter = any(part.startswith(".") or part == "__pycache__" for part in parts)
    return path.is_file() and (not litter or path.name == ".timelimit")


def _mentioned(path: Path) -> Iterator[Path]:
    if not path.is_file() or path.suffix not in (".py", ".c", ".cc", ".cpp", ".h", ".hpp", ".js"):
        return
    for quoted, module in _MENTION.findall(read_bytes(path).decode("utf-8", "replace")):
        neighbour = path.parent / (quoted or f"{module}.py")
        if os.path.isfile(neighbour):
            yield neighbour
        elif module and os.path.isfile(path.parent / module / "__init__.py"):
            yield from [path.parent / module / "__init__.py", *visible_files(path.parent / module)]


def _bytecode(module: Path) -> Path:
    return module.parent / "__pycache__"
