"""This module gets a problem's checker, interactor and validators ready for Polygon."""

from __future__ import annotations

from dataclasses import replace

from propjudge._model.errors import InputError
from propjudge._model.script import Script
from propjudge._packages.package_files import PackageFile
from propjudge._packages.polygon.single_files import (
    FUNCTION_CHECKER,
    Habits,
    Role,
    in_one_file,
)
from propjudge._packages.program_files import ProgramFiles
from propjudge._packages.programs import Programs

_ACCEPTS_ALL = '"""The interactor alone gives the verdict."""\n'


def interactor_of(programs: Programs) -> ProgramFiles | None:
    script, passes = programs.interactor_script, programs.parts.problem.passes
    if passes > 1 and not (passes == 2 and script and script.convention == "testlib"):
        raise InputError(
            "Polygon runs a submission again only with a testlib interactor, and only once more; "
            "use --format icpc"
        )
    if script:
        programs.interactor_to_test = _adapted(programs, script, "interactor")
    return programs.interactor_to_test


def checker_of(programs: Programs) -> ProgramFiles:
    script, interactor = programs.checker_script, programs.interactor_script
    if interactor and not checks_the_interactor(programs):
        files = {"checker.py": PackageFile(_ACCEPTS_ALL)}
        return ProgramFiles("checker", "the checker", files, "checker.py")
    if script:
        checker = _adapted(programs, script, "checker")
    else:
        checker = replace(programs.bundle_checker(FUNCTION_CHECKER), convention="testlib")
    programs.checker_to_test = checker
    return checker


def _adapted(programs: Programs, script: Script, role: Role) -> ProgramFiles:
    if script.objective == "min":
        raise InputError("to Polygon, more points are always better; use --format icpc-legacy")
    given = getattr(programs.parts.problem, role)
    is_lenient = not (isinstance(given, Script) and given.convention)
    habits = Habits(gives_points=script.objective == "max", rejects_by_assertion=is_lenient)
    return in_one_file(programs.collect(script, role), role, habits)


def checks_the_interactor(programs: Programs) -> bool:
    """A testlib interactor may leave a result for the checker to judge."""
    interaction = programs.parts.interaction
    return bool(interaction and interaction.checker and interaction.definition.convention != "icpc")


def validators_of(programs: Programs) -> list[ProgramFiles]:
    validators = [_validator(program) for program in programs.validators("testlib")]
    programs.validators_to_test += validators
    return validators


def _validator(program: ProgramFiles) -> ProgramFiles:
    """One that came from Polygon gets its test set's name from Polygon again."""
    is_told = program.arguments[:1] == ("--testset",) and len(program.arguments) == 2
    program = replace(program, arguments=()) if is_told else program
    return in_one_file(program, "validator", Habits())


def gives_percentages(programs: Programs) -> bool:
    """Say whether the checker's points are hundredths of the test's, which holds for every test."""
    scoring = programs.source.scoring
    rules = {test.credit for test in scoring.tests()} if scoring else set()
    if not (rules and programs.may_give_credit):
        return False
    if rules & {"required", "optional"}:
        raise InputError("Polygon needs the most points of each test; use --format icpc-legacy")
    judges = [each for each in programs.judges().values() if each.convention == "icpc"]
    text = b"".join(file.data for judge in judges for file in judge.files.values())
    if b"score_multiplier.txt" in text and b"score.txt" in text:
        raise InputError(
            "to Polygon, a checker gives either points or shares; have it name only one of "
            "score.txt and score_multiplier.txt"
        )
    return "percent" in rules or b"score_multiplier.txt" in text
