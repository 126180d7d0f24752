"""This module lays a problem out as DMOJ stores it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from propjudge._checkers.builtin import Rules
from propjudge._model.errors import InputError
from propjudge._model.result import Limits
from propjudge._model.scoring import ScoredTest
from propjudge._packages.common_files import markdown_page, ordered_names, test_files
from propjudge._packages.definitions import ExportTest
from propjudge._packages.dmoj.bridges import BRIDGE, CALLER, CHECKER, GRADER
from propjudge._packages.dmoj.cases import Entry, scored_cases
from propjudge._packages.package_files import Files, PackageFile, under, yaml_file
from propjudge._packages.programs import Programs
from propjudge._packages.statement import as_markdown
from propjudge._packages.subtasks import credit_argument, subtasks_of
from propjudge._storage.files import MIB

_CPP = "CPP20"
"""propjudge builds a problem's programs by this standard."""


@dataclass(frozen=True)
class _Judging:
    """This is the checker or the interactor, as DMOJ is told of it."""

    settings: Entry
    files: Files
    of_case: Callable[[ExportTest, ScoredTest | None], Entry] = lambda test, scored: {}


def dmoj(programs: Programs, tests: Sequence[ExportTest], limits: Limits) -> Files:
    problem, notes, scoring = programs.parts.problem, programs.notes, programs.source.scoring
    has_programs = programs.checker_script or programs.interactor_script
    judging = _programs(programs, tests) if has_programs else _function(programs)
    paths, by_name = _paths(tests), {test.name: test for test in tests}

    def case(name: str, scored: ScoredTest | None = None) -> Entry:
        files: Entry = {"in": f"{paths[name]}.in", "out": f"{paths[name]}.ans"}
        return files | judging.of_case(by_name[name], scored)

    steps = [f"enter {limits.time:g} s, {limits.memory * 1024} KB and problem.md there"]
    if scoring:
        subtasks = subtasks_of(scoring, tests, notes)
        cases = list(
            scored_cases(subtasks, lambda test: case(test.name, test), programs.may_give_credit)
        )
        steps.append("allow partial points")
        notes.append("DMOJ runs no test that is worth no points, unless a subtask requires it")
    else:
        cases = [case(name) | {"points": 0 if by_name[name].sample else 1} for name in paths]
    steps += [f"name {problem.author} as the author"] * bool(problem.author)
    steps += [f"choose the licence {problem.license}"] * bool(problem.license)
    notes.append(reminder := f"DMOJ keeps limits and statement on its site: {'; '.join(steps)}")
    settings = {
        **judging.settings,
        "binary_data": True,  # Or DMOJ would mend line ends, and so change what `exact` accepts.
        "output_limit_length": limits.output * MIB,
        "test_cases": cases,
    }
    files = {
        "init.yml": yaml_file(settings, reminder + "."),
        **as_markdown(problem, notes).images,
        "problem.md": PackageFile(markdown_page(problem, tests, limits)),
        **judging.files,
        **_input_validators(programs, tests),
        **under("submissions", programs.submissions({})),
    }
    for name, path in paths.items():
        files |= test_files(path, by_name[name], shown=False)
    return files


def _paths(tests: Sequence[ExportTest]) -> dict[str, str]:
    paths: dict[str, str] = {}
    for folder in "sample", "secret":
        names = [test.name for test in tests if test.sample == (folder == "sample")]
        stems = ordered_names(names, within=folder)
        paths |= {name: f"data/{folder}/{stem}" for name, stem in zip(names, stems, strict=True)}
    return paths


def _input_validators(programs: Programs, tests: Sequence[ExportTest]) -> Files:
    """DMOJ judges just as well without them, and never runs them."""
    try:
        validators = programs.input_validators(tests, by_validator=True)
    except InputError as error:
        programs.notes.append(str(error))
        return {}
    programs.notes += [] if validators else ["the problem has no input validator"]
    if any(validator.test_arguments for validator in validators.values()):
        programs.notes.append("left out the arguments that groups give the input validators")
    files: Files = {}
    for name, validator in validators.items():
        files |= under(f"input_validators/{name}", validator.files)
    return files


def _function(programs: Programs) -> _Judging:
    program = programs.bundle_checker(CHECKER)
    files = program.files | {"caller.py": PackageFile(CALLER)}
    programs.checker_to_test = replace(program, files=files, main="caller.py")

    def of_case(test: ExportTest, scored: ScoredTest | None) -> Entry:
        if not isinstance(rules := test.group.checker, Rules):
            return {}
        return {"checker": {"name": "checker.py", "args": {"rules": list(rules)}}}

    return _Judging({"checker": "checker.py"}, program.files, of_case)


def _programs(programs: Programs, tests: Sequence[ExportTest]) -> _Judging:
    converts, is_interactive = programs.may_give_credit, bool(programs.interactor_script)
    adapted = programs.output_validator(tests, converts_credit=converts, scripts=True)
    program, *others = programs.judges().values()
    is_plain = not (others or converts or program.arguments or adapted.test_arguments)
    is_cpp = Path(program.main or "").suffix in (".cc", ".cpp")
    if program.convention == "testlib" and is_cpp and is_plain:
        # DMOJ's own bridge builds it once for all submissions; testlib takes seconds to compile.
        files = under("output_validator", program.files)
        bridged = {"files": sorted(files), "lang": _CPP, "type": "testlib", "feedback": False}
        checker = {"name": "bridged", "args": bridged}
        return _Judging({"interactive": bridged} if is_interactive else {"checker": checker}, files)

    def of_case(test: ExportTest, scored: ScoredTest | None) -> Entry:
        words = [credit_argument("score", scored)] if scored and converts else []
        words += adapted.test_arguments.get(test.name, ())
        if not words or is_interactive:
            return {"arguments": words} if words else {}
        return {"checker": {"name": "checker.py", "args": {"arguments": words}}}

    key, name, text = (
        ("custom_judge", "grader.py", GRADER)
        if is_interactive
        else ("checker", "checker.py", BRIDGE)
    )
    files = {name: PackageFile(text), **under("output_validator", adapted.files)}
    return _Judging({key: name}, files, of_case)
