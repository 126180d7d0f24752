"""This module collects a problem's own solutions, in the language that each is declared to have."""

import os
import re
from dataclasses import replace
from pathlib import Path

from propjudge._execution import sources
from propjudge._execution.companions.boundary import Boundary
from propjudge._execution.executor import Executor
from propjudge._execution.languages import Language, named
from propjudge._execution.sources import Code
from propjudge._execution.toolchain import NotInstalled, find_toolchain
from propjudge._model.errors import InputError
from propjudge._packages.package import Package
from propjudge._storage.solutions import EXPECTATIONS, Solution, find_solutions

_ICPC_CODES = {
    "cgmp": "c",
    "cppgmp": "cpp",
    "javaalgs4": "java",
    "python3": "python",
    "python3numpy": "python",
}
_PYTHON_2_LINE = re.compile(r"#!.*\b(python|pypy)2")
_PYTHON_2 = "Python 2 is not one of propjudge's languages"


def collect_solution(
    solution: Solution, executor: Executor, boundary: Boundary, python: str | None
) -> Code:
    """Read the solution, or raise NotInstalled if it cannot run on this machine."""
    language = _declared_language(solution, executor)
    languages = {language.name: language} if language else executor.languages
    try:
        code = sources.collect(languages, solution.path, language, executor.libraries, boundary)
    except InputError:
        if not os.access(solution.path, os.R_OK):
            raise
        raise NotInstalled("its language is not one that propjudge knows") from None
    code = executor.for_this_machine(_with_entrypoint(code, solution))
    if not language and _PYTHON_2_LINE.match(code.text):
        raise NotInstalled(_PYTHON_2)
    find_toolchain(code.language, python)
    return code


def declared_solution(package: Package | None, path: Path) -> Solution | None:
    """Give the package's solution at the path, if its language or its entry point is declared."""
    root, path = package and package.problem.solutions, Path(os.path.abspath(path))
    if not (package and root and path.parent.parent.resolve() == root.resolve()):
        return None
    name, solutions = f"{path.parent.name}/{path.name}", find_solutions(root, package.format)
    return next((s for s in solutions if s.name == name and (s.language or s.entrypoint)), None)


def require_python_3(compiler_message: str) -> None:
    """Raise NotInstalled for a file that does not say that it is Python 2, but shows it."""
    if re.search(r"Missing parentheses in call to '(print|exec)'", compiler_message):
        raise NotInstalled(_PYTHON_2)


def _declared_language(solution: Solution, executor: Executor) -> Language | None:
    if not (declared := solution.language):
        return None
    try:
        return named(executor.languages, _ICPC_CODES.get(declared, declared))
    except InputError:
        raise NotInstalled(f"its language, {declared}, is not one that propjudge knows") from None


def _with_entrypoint(code: Code, solution: Solution) -> Code:
    """An entry point is a file, a Java class, or a Kotlin one such as `MainKt`."""
    wanted = solution.entrypoint
    if not wanted or len(code.units) < 2:
        return code
    stem = wanted.rpartition(".")[2].removesuffix("Kt").lower()
    classes = [unit for unit in code.units if Path(unit).stem.lower() == stem]
    if not (found := [wanted] if wanted in code.units else classes):
        raise InputError(f"{EXPECTATIONS} gives it the entry point {wanted}, which it lacks")
    return replace(code, main=found[0], origin=solution.path.absolute() / found[0])
