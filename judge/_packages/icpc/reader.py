"""This module reads an ICPC problem package, legacy or current, as a problem with stored tests."""

from __future__ import annotations

import math
import os
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import cast

from propjudge._model.case import CaseGroup
from propjudge._model.errors import InputError
from propjudge._model.script import Script
from propjudge._packages.icpc import layout, metadata
from propjudge._packages.icpc.constants import read_constants, with_constants_replaced
from propjudge._packages.icpc.data import DataTest, Flags, default_rules, find_data
from propjudge._packages.icpc.generators import lacks_data, make_data, notes_on_generators
from propjudge._packages.icpc.scoring import objective_of, read_scoring
from propjudge._packages.icpc.settings import read_ini, read_settings, unsupported
from propjudge._packages.icpc.submissions import SubmissionRules
from propjudge._packages.icpc.validators import InputValidators
from propjudge._packages.package import Need, Package, SelfTest
from propjudge._parts.problem import CheckFunction, Problem
from propjudge._storage.files import read_text, reason
from propjudge._storage.tests import StoredTest

_DEFAULT_MEMORY_MIB = 2048
_DEFAULT_PASSES = 2
_DEFAULT_VALIDATION_SECONDS = 60


def is_package(path: Path) -> bool:
    marks = "problem.yaml", "domjudge-problem.ini", "data/secret"
    return any(os.path.exists(path / mark) for mark in marks)


def load_package(path: Path) -> Package:
    try:
        reader = _Reader(path)
        package = reader.package(reader.root / "data")
        if not lacks_data(reader.root):
            return replace(package, notes=(*package.notes, *notes_on_generators(reader.root)))
        return replace(
            package, with_tests_made=lambda builder: reader.package(make_data(reader.root, builder))
        )
    except OSError as error:
        raise InputError(f"cannot read {error.filename or path}: {reason(error)}") from None


class _Reader:
    def __init__(self, given: Path) -> None:
        self._given = given
        self._settings = settings = read_settings(given / "problem.yaml")
        self._domjudge = read_ini(given / "domjudge-problem.ini")
        self._legacy = metadata.is_legacy(settings)
        self._kinds = metadata.kinds_of(settings)
        self._has_dialogue = metadata.has_dialogue(settings)
        self._limits = settings.section("limits")
        self._constants = read_constants(settings)
        self.root = with_constants_replaced(given, self._constants)
        self._validators = InputValidators(self.root)
        self._notes = [*metadata.unknown_keys(settings), *self._validators.notes]
        self._output_validators = self._find_output_validators()

    def package(self, folder: Path) -> Package:
        """Read the package, with the tests of this data folder."""
        limits = self._limits
        data = find_data(folder, legacy=self._legacy, needs_answers=not self._has_dialogue)
        secret = [test for test in data.tests if test.name.startswith("secret/")] or data.tests
        problem = self._with_judges(self._problem(), secret)
        tests = [self._stored(test, problem) for test in data.tests]
        time_limit = metadata.time_limit(self.root, limits, self._domjudge)
        output_limit = limits.number("output")
        return Package(
            problem=replace(
                problem, samples=self._samples(tests), time_limit=time_limit or Problem.time_limit
            ),
            format="icpc-legacy" if self._legacy else "icpc",
            tests=tuple(tests),
            scoring=read_scoring(self.root, self._settings, data.tests, legacy=self._legacy),
            self_tests=tuple(
                SelfTest(kind, self._stored(test, problem), output)
                for kind, test, output in data.self_tests
            ),
            output_limit=math.ceil(output_limit) if output_limit else None,
            time_rule=metadata.time_rule(limits, legacy=self._legacy),
            states_time_limit=bool(time_limit),
            part_timeout=limits.number("validation_time") or _DEFAULT_VALIDATION_SECONDS,
            prepare_submission=SubmissionRules(
                languages=self._settings.words("languages"),
                code_limit=limits.number("code"),
                include=self.root / "include",
                constants=self._constants,
                examples=self._given / "submissions",
            ),
            includes_files=bool(layout.files(self.root / "include")),
            obstacles=self._obstacles(data.damage),
            notes=(*self._notes, *data.notes),
        )

    @property
    def _needs_output_validator(self) -> bool:
        return self._has_dialogue or "custom" in self._kinds

    def _problem(self) -> Problem[str]:
        heading, statement, images = metadata.statement(self.root)
        passes = self._limits.number("validation_passes") or _DEFAULT_PASSES
        return Problem(
            name=self.root.resolve().name,
            title=metadata.title(self._settings) or heading or self._domjudge.text("name"),
            statement=statement,
            images=images,
            author=metadata.authors(self._settings),
            license=self._settings.text("license").replace("unknown", ""),
            memory_limit=math.ceil(self._limits.number("memory") or _DEFAULT_MEMORY_MIB),
            passes=math.ceil(passes) if "multi-pass" in self._kinds else 1,
            solutions=self.root / "submissions",
        )

    def _with_judges(self, problem: Problem[str], secret: list[DataTest]) -> Problem[str]:
        """Choose the checker and the validators that new inputs will meet."""
        flags = Counter(test.settings.checker.words for test in secret).most_common(1)
        usual = (t.settings.checker for t in secret if t.settings.checker.words == flags[0][0])
        judge = self._judge(next(usual, Flags((), self._settings.path)))
        # Groups usually go from the narrowest constraints to the whole problem's.
        problem = replace(problem, validator=self._validators.of(secret[-1] if secret else None))
        if "interactive" in self._kinds and isinstance(judge, Script):
            return replace(problem, interactor=judge)
        return replace(problem, checker=judge)

    def _judge(self, flags: Flags) -> Script | CheckFunction:
        shared = Flags(self._settings.words("validator_flags"), self._settings.path)
        if not self._output_validators:
            layers = () if self._needs_output_validator else (shared, flags)
            return cast(CheckFunction, default_rules(*layers))
        arguments, objective = shared.words + flags.words, objective_of(self._settings)
        return Script(self._output_validators[0], arguments, "icpc", objective=objective)

    def _stored(self, test: DataTest, problem: Problem[str]) -> StoredTest:
        judge, validators = self._judge(test.settings.checker), self._validators.of(test)
        own = None if judge in (problem.checker, problem.interactor) else judge
        group = CaseGroup(
            test.name.rpartition("/")[0],
            checker=None if problem.interactor else own,
            interactor=cast(Script | None, own) if problem.interactor else None,
            validators=None if validators == problem.validator else validators,
            arguments=test.settings.arguments,
            files=test.files,
        )
        return StoredTest(test.name, test.input, test.answer, group, verbatim=True)

    def _samples(self, tests: list[StoredTest]) -> list[tuple[str, str]]:
        """Give the samples that are judged as any new input is, and can be shown."""
        return [
            (read_text(test.input), read_text(test.answer))
            for test in tests
            if test.name.startswith("sample/") and test.answer and not self._has_dialogue
            if not (test.group.checker or test.group.arguments or test.group.files)
        ]

    def _find_output_validators(self) -> list[Path]:
        programs = layout.programs(self.root / "output_validators")
        if inside := layout.entries(self.root / "output_validator"):
            # The folder is the program, though drafts also allowed one more level.
            is_nested = len(inside) == 1 and inside[0].is_dir()
            programs = [inside[0] if is_nested else self.root / "output_validator"]
        if self._legacy and programs and not self._needs_output_validator:
            self._notes.append(
                f"ignored {programs[0]}: problem.yaml does not say `validation: custom`"
            )
            return []
        return programs

    def _obstacles(self, damage: str) -> dict[Need, str]:
        """Going on without any of these would give other verdicts than the package means."""
        obstacles: dict[Need, str] = {"tests": damage} if damage else {}
        if layout.files(self.root / "static_validator"):
            obstacles["tests"] = unsupported(self._given / "static_validator", "static validators")
        if "submit-answer" in self._kinds:
            obstacles["judging"] = unsupported(self._settings.path, "submit-answer problems")
        if lack := self._lack_of_a_checker():
            flag = "--interactor" if "interactive" in self._kinds else "--checker"
            obstacles["checker"] = f"{lack}; give a program of your own with {flag}"
        return obstacles

    def _lack_of_a_checker(self) -> str:
        if self._domjudge.text("special_run") or self._domjudge.text("special_compare"):
            feature = "run and compare scripts kept on a DOMjudge server"
            return unsupported(self._domjudge.path, feature)
        if len(self._output_validators) > 1:
            feature = "packages with several output validators"
            return unsupported(self._given / "output_validators", feature)
        if self._needs_output_validator and not self._output_validators:
            return f"{self._given} has no output validator, though its problem.yaml calls for one"
        return ""
