"""This module makes one `Problem` of `-p` and the options that name or describe its parts."""

import contextlib
import os
import re
import sys
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any

from propjudge._checkers.builtin import Rules
from propjudge._model.errors import InputError
from propjudge._packages.package import Package
from propjudge._parts.problem import Problem, PropertyDefinition
from propjudge._session import plugins
from propjudge._session.generator_commands import named_generators
from propjudge._session.options import ProblemChoice
from propjudge._session.property_files import file_of, load_properties
from propjudge._session.scripts import parse_script


@dataclass(frozen=True)
class LoadedProblem:
    problem: Problem[Any]
    choice: ProblemChoice
    package: Package | None = None
    home: Path | None = None
    """This is the plugin file or the package folder."""
    module: ModuleType | None = None
    """This defines a problem that is written in Python."""
    imported: tuple[Path, ...] = ()
    """Loading the problem imported these files."""
    described_in: tuple[Path, ...] = ()
    """These are its statement, its input format and its samples."""
    properties: tuple[PropertyDefinition, ...] = ()
    """These are the chosen properties, with the functions of each file in its place."""
    stated: frozenset[str] = frozenset()
    """Its statement gives these fields of the problem."""
    warnings: tuple[str, ...] = ()
    obstacle: str = ""
    """This says why outputs cannot be judged, if they cannot."""

    def require_checkable(self) -> None:
        if self.obstacle:
            raise InputError(self.obstacle)

    @property
    def has_a_solver(self) -> bool:
        """A package's is chosen later, from among its solutions."""
        return bool(self.problem.reference or self.problem.optimized or self.package)

    @property
    def plugin(self) -> str | None:
        return self.module.__name__ if self.module else None

    @property
    def property_files(self) -> list[Path]:
        return list(filter(None, map(file_of, self.choice.properties)))

    @property
    def property_arguments(self) -> list[str] | None:
        """Give None if a property or the format is a Python object, which no command can name."""
        given = (*self.choice.properties, self.choice.input_format or "")
        if not all(isinstance(each, str) for each in given):
            return None
        return [f"--property={each}" for each in self.choice.properties]

    @property
    def arguments(self) -> list[str]:
        """Give the command-line words that choose this problem, without its generator."""
        chosen = self.choice.problem
        words = [] if chosen is None else ["-p", str(self.home or self.problem.name)]
        names = ["statement", "input_format", "ref", "validator", "checker", "interactor"]
        # Beside a generator no format is guessed from samples, so a replay must not guess one.
        for name in names + ["samples"] * (not self.choice.names_generators):
            given = getattr(self.choice, name)
            for value in given if isinstance(given, tuple) else [given]:
                words += [f"--{name.replace('_', '-')}", value] * isinstance(value, str)
        return words + ["--passes", str(self.choice.passes)] * bool(self.choice.passes)


@contextlib.contextmanager
def load(choice: ProblemChoice) -> Iterator[LoadedProblem]:
    """Load the problem. A plugin file's modules can be imported until the block ends."""
    with contextlib.ExitStack() as stack:
        before = set(sys.modules)
        loaded = replace(_base(choice, stack), properties=load_properties(choice.properties, stack))
        new = [sys.modules[name] for name in set(sys.modules) - before]
        files = (Path(file) for module in new if (file := getattr(module, "__file__", None)))
        yield _with_options(replace(loaded, imported=tuple(files)))


def with_package(loaded: LoadedProblem, package: Package) -> LoadedProblem:
    """Put another state of the package in place of the one that was loaded."""
    return _with_options(replace(loaded, problem=package.problem, package=package))


def _with_options(loaded: LoadedProblem) -> LoadedProblem:
    choice = loaded.choice
    return _with_flags(_with_description(loaded) if choice.is_described else loaded, choice)


def _with_description(loaded: LoadedProblem) -> LoadedProblem:
    from propjudge._session.described import INTERACTIVE, describe, with_description

    described = describe(loaded.choice)
    is_interactive = bool(loaded.choice.interactor or loaded.problem.interactor)
    if described.obstacle == INTERACTIVE and not is_interactive:
        raise InputError(INTERACTIVE)
    problem, warnings = with_description(loaded.problem, described, loaded.choice)
    return replace(
        loaded,
        problem=problem,
        described_in=tuple(described.files),
        stated=frozenset(described.facts),
        warnings=tuple(warnings),
        obstacle=described.obstacle * (loaded.problem.checker == "tokens" and not is_interactive),
    )


def _with_flags(loaded: LoadedProblem, choice: ProblemChoice) -> LoadedProblem:
    """Replace the parts that the user has named programs for."""
    changes: dict[str, Any] = {}
    package = loaded.package
    if choice.names_generators:
        changes["generators"] = named_generators(choice, loaded.problem)
    if choice.ref:
        reference = parse_script(choice.ref, "--ref")
        changes |= {"reference": reference, "optimized": None, "reference_max_size": None}
    if loaded.properties:
        changes["properties"] = (*loaded.problem.properties, *loaded.properties)
    if choice.validator:
        changes["validator"] = [parse_script(each, "--validator") for each in choice.validator]
    if choice.interactor:
        changes["interactor"] = parse_script(choice.interactor, "--interactor")
    if choice.passes is not None:
        if choice.passes < 1:
            raise InputError("--passes must be 1 or more")
        changes["passes"] = choice.passes
    # Beside a statement, `tokens` says that the answer is unique. Its tolerance still holds.
    is_statements = choice.checker == "tokens" and isinstance(loaded.problem.checker, Rules)
    if (checker := choice.checker) and not (is_statements and choice.statement):
        is_name = re.fullmatch(r"[\w,-]+(:.*)?", checker) and not os.path.isfile(checker)
        changes["checker"] = checker if is_name else parse_script(checker, "--checker")
        if checker == "tokens" and (choice.interactor or loaded.problem.interactor):
            changes["checker"] = Rules()  # The default does not judge an interactor's output.
    problem = replace(loaded.problem, **changes)
    return replace(loaded, problem=problem, package=package and _without_parts(package, changes))


def _without_parts(package: Package, replaced: Collection[str]) -> Package:
    """A part that the user names also takes the place of those that groups have of their own."""
    fields = {"checker": "checker", "interactor": "interactor", "validator": "validators"}
    cleared: dict[str, Any] = {fields[part]: None for part in fields if part in replaced}
    tests = tuple(replace(test, group=replace(test.group, **cleared)) for test in package.tests)
    has_checker = "checker" in replaced or "interactor" in replaced
    obstacles = {
        n: why for n, why in package.obstacles.items() if n != "checker" or not has_checker
    }
    return replace(package, tests=tests, obstacles=obstacles)


def _base(choice: ProblemChoice, stack: contextlib.ExitStack) -> LoadedProblem:
    chosen = choice.problem
    if chosen is None:
        return LoadedProblem(Problem(name="custom"), choice)
    if isinstance(chosen, Problem):
        return LoadedProblem(chosen, choice)
    path = Path(chosen)
    if path.suffix == ".py" and not os.path.isdir(path):
        problem, defining = stack.enter_context(plugins.from_file(path))
        return LoadedProblem(problem, choice, home=path, module=defining)
    # A bare name is first of all a problem's: the folder `hotel` may be the user's test suite.
    bare = isinstance(chosen, str) and os.sep not in chosen and path.suffix.lower() != ".zip"
    if bare and (not os.path.exists(path) or chosen in plugins.registered()):
        problem, module = plugins.by_name(str(chosen))
        return LoadedProblem(problem, choice, module=module)
    from propjudge._packages.reading import read_package

    package = read_package(path)
    return LoadedProblem(package.problem, choice, package, path)
