"""An ICPC problem package, legacy or current, as a problem with stored tests."""

from __future__ import annotations

import math
import os
import re
from collections import Counter
from pathlib import Path
from typing import cast

from propjudge._model.case import CaseGroup
from propjudge._model.errors import InputError
from propjudge._model.script import Script
from propjudge._model.text import one_line
from propjudge._packages.icpc.data import DataTest, Flags, default_rules, find_data
from propjudge._packages.icpc.settings import Settings, read_ini, read_settings, unsupported
from propjudge._packages.package import Package, TimeLimitRule
from propjudge._packages.statement import from_tex
from propjudge._parts.problem import CheckFunction, Problem
from propjudge._storage.files import read_bytes, read_text, reason
from propjudge._storage.solutions import FOLDERS
from propjudge._storage.tests import StoredTest

_LEGACY = ("legacy", "legacy-icpc")
_CURRENT = ("2023-07", "2023-07-draft", "2025-09", "2025-09-draft")
_KINDS = {"interactive", "multi-pass", "scoring", "submit-answer"}
_KEYS = {
    *("problem_format_version", "type", "name", "uuid", "version", "limits", "keywords"),
    *("author", "credits", "source", "source_url", "license", "rights_owner", "embargo_until"),
    *("validation", "validator_flags", "grading", "languages", "allow_file_writing", "constants"),
}
_NOT_PROGRAMS = {".h", ".hpp", ".md", ".txt", ".yaml"}
_GRAMMARS = {".ctd", ".viva"}
_DEFAULT_MEMORY_MIB = 2048


def is_package(path: Path) -> bool:
    marks = "problem.yaml", "domjudge-problem.ini", "data/secret"
    return any(os.path.exists(path / mark) for mark in marks)


def load_package(path: Path) -> Package:
    try:
        return _load(path)
    except OSError as error:
        raise InputError(f"cannot read {error.filename or path}: {reason(error)}") from None


def _load(root: Path) -> Package:
    if not is_package(root):
        raise InputError(f"{root} is not an ICPC package: it has no problem.yaml")
    settings = read_settings(root / "problem.yaml")
    domjudge = read_ini(root / "domjudge-problem.ini")
    legacy = _is_legacy(settings)
    _refuse_other_kinds(settings)
    _refuse_other_features(root, settings, domjudge)
    notes = [
        f"ignored the unknown key `{one_line(key)}` in {settings.path}"
        for key in settings.values
        if key not in _KEYS
    ]

    data = find_data(root, legacy=legacy)
    program = _output_validator(root, settings, legacy, notes)
    shared = Flags(settings.words("validator_flags"), settings.path)

    def checker_with(flags: Flags) -> Script | CheckFunction:
        if program is None:
            return cast(CheckFunction, default_rules(shared, flags))
        return Script(program, shared.words + flags.words, "icpc")

    checkers = {test.name: checker_with(test.settings.checker) for test in data}
    secret = [test for test in data if test.name.startswith("secret/")] or data
    usual = Counter(checkers[test.name] for test in secret).most_common(1)
    checker = usual[0][0] if usual else checker_with(Flags((), settings.path))
    own = {name: found for name, found in checkers.items() if found != checker}

    limits = settings.section("limits")
    time_limit = limits.number("time_limit") or _domjudge_time_limit(root, domjudge)
    output_limit = limits.number("output")
    heading, statement = _statement(root)
    problem: Problem[str] = Problem(
        name=root.resolve().name,
        title=_title(settings) or heading or domjudge.text("name"),
        statement=statement,
        # A problem's samples are judged by its own checker, so those with other flags stay out.
        samples=[
            (read_text(test.input), read_text(test.answer))
            for test in data
            if test.name.startswith("sample/") and test.name not in own
        ],
        time_limit=time_limit or Problem.time_limit,
        memory_limit=math.ceil(limits.number("memory") or _DEFAULT_MEMORY_MIB),
        validator=_input_validators(root, secret, notes),
        checker=checker,
        solutions=root / "submissions",
    )
    return Package(
        problem=problem,
        format="icpc-legacy" if legacy else "icpc",
        tests=tuple(_stored(test, own.get(test.name)) for test in data),
        output_limit=math.ceil(output_limit) if output_limit else None,
        time_rule=_time_rule(limits, legacy),
        states_time_limit=bool(time_limit),
        notes=(*notes, *_notes_on_submissions(root / "submissions")),
    )


def _stored(test: DataTest, checker: Script | CheckFunction | None) -> StoredTest:
    group = CaseGroup(test.name.rpartition("/")[0], checker)
    return StoredTest(test.name, test.input, test.answer, group, verbatim=True)


def _is_legacy(settings: Settings) -> bool:
    version = settings.text("problem_format_version", "legacy")
    if version not in _LEGACY + _CURRENT:
        raise unsupported(settings.path, f"packages of format version {version!a}")
    return version in _LEGACY


def _refuse_other_kinds(settings: Settings) -> None:
    validation = settings.values.get("validation")
    if isinstance(validation, dict):  # An early draft had `validation: {interactive: true}`.
        declared = [key for key, value in validation.items() if value not in ("false", None)]
    else:
        declared = [*settings.words("validation")]
    for key, words in ("type", settings.words("type")), ("validation", declared):
        for word in words:
            kind = {"score": "scoring", "multipass": "multi-pass"}.get(word, word)
            if kind in _KINDS:
                raise unsupported(settings.path, f"{kind} problems")
            if kind not in (("pass-fail",) if key == "type" else ("default", "custom")):
                raise InputError(f"{settings.path}: `{key}` cannot be {word!a}")


def _refuse_other_features(root: Path, settings: Settings, domjudge: Settings) -> None:
    """Judging without any of these would give other verdicts than the package means."""
    if _files(root / "include"):
        raise unsupported(root / "include", "files that are added to each submission")
    if _files(root / "static_validator"):
        raise unsupported(root / "static_validator", "static validators")
    if domjudge.text("special_run") or domjudge.text("special_compare"):
        raise unsupported(domjudge.path, "run and compare scripts kept on a DOMjudge server")
    if constants := settings.section("constants").values:
        names = b"|".join(re.escape(name.encode()) for name in constants)
        folders = [*root.glob("*_validator"), *root.glob("*_validators"), root / "submissions"]
        programs = [path for folder in folders for path in _files(folder)]
        for path in programs + sorted(root.glob("data/**/*.yaml")):
            if re.search(rb"\{\{(%b)(\.\w+)?\}\}" % names, read_bytes(path)):
                raise unsupported(path, "constants such as {{name}}")


def _output_validator(
    root: Path, settings: Settings, legacy: bool, notes: list[str]
) -> Path | None:
    programs = _programs(root / "output_validators")
    if inside := _entries(root / "output_validator"):
        # The folder is the program, though drafts also allowed one more level.
        nested = len(inside) == 1 and inside[0].is_dir()
        programs = [inside[0] if nested else root / "output_validator"]
    custom = isinstance(settings.values.get("validation"), dict)
    custom = custom or "custom" in settings.words("validation")
    if legacy and programs and not custom:
        notes.append(f"ignored {programs[0]}: problem.yaml does not say `validation: custom`")
        return None
    if custom and not programs:
        raise InputError(f"{settings.path} says `validation: custom`, but has no output validator")
    if len(programs) > 1:
        raise unsupported(root / "output_validators", "packages with several output validators")
    return programs[0] if programs else None


def _input_validators(root: Path, tests: list[DataTest], notes: list[str]) -> list[Script]:
    scripts = []
    for path in _programs(root / "input_validators") + _programs(root / "input_format_validators"):
        if {file.suffix for file in _files(path) or [path]} - _NOT_PROGRAMS <= _GRAMMARS:
            notes.append(f"left out the input validator {path}: it is not a program")
            continue
        arguments = [test.settings.validator_arguments(path) for test in tests] or [()]
        if len(set(arguments)) > 1:
            # Groups usually go from the narrowest constraints to the whole problem's.
            notes.append(
                f"groups give {path.name} different flags; using those of {tests[-1].name}"
            )
        scripts.append(Script(path, arguments[-1], "icpc"))
    return scripts


def _notes_on_submissions(folder: Path) -> list[str]:
    notes = [
        f"ignored {path}: its name is not a verdict"
        for path in _entries(folder)
        if path.is_dir() and path.name not in FOLDERS
    ]
    expectations = read_settings(folder / "submissions.yaml")
    for pattern, rule in expectations.values.items():
        keys = set(rule) if isinstance(rule, dict) else set()
        # Which other verdicts a failing submission may earn is never checked anyway.
        harmless = {"permitted"} if pattern in FOLDERS.keys() - {"accepted"} else set()
        if keys - harmless - {"authors", "model_solution"}:
            return [*notes, f"ignored {expectations.path}: only folders say what is expected"]
    return notes


def _domjudge_time_limit(root: Path, domjudge: Settings) -> float | None:
    path = root / ".timelimit"
    if path.exists():
        return Settings(path, {"the limit": read_text(path).strip()}).number("the limit")
    return domjudge.number("timelimit")


def _time_rule(limits: Settings, legacy: bool) -> TimeLimitRule:
    if legacy:
        margin = limits.number("time_safety_margin") or 2.0
        return TimeLimitRule(limits.number("time_multiplier") or 5.0, 1.0, margin)
    multipliers = limits.section("time_multipliers")
    return TimeLimitRule(
        multipliers.number("ac_to_time_limit") or 2.0,
        limits.number("time_resolution") or 1.0,
        multipliers.number("time_limit_to_tle") or 1.5,
    )


def _title(settings: Settings) -> str:
    if not isinstance(settings.values.get("name"), dict):
        return settings.text("name")
    names = settings.section("name")
    return names.text("en") or next(map(names.text, names.values), "")


def _statement(root: Path) -> tuple[str, str]:
    """The title that the statement gives, and its text; in English if there is a choice."""
    for pattern in "problem.en.md", "problem.en.tex", "problem.tex", "problem*.md", "problem*.tex":
        for folder in "statement", "problem_statement":
            for path in sorted((root / folder).glob(pattern)):
                text = read_text(path)
                return from_tex(text) if path.suffix == ".tex" else ("", text)
    return "", ""


def _entries(folder: Path) -> list[Path]:
    found = sorted(folder.iterdir()) if folder.is_dir() else []
    return [path for path in found if not path.name.startswith((".", "-", "__pycache__"))]


def _programs(folder: Path) -> list[Path]:
    return [path for path in _entries(folder) if path.suffix not in _NOT_PROGRAMS]


def _files(folder: Path) -> list[Path]:
    found = sorted(folder.rglob("[!.]*")) if folder.is_dir() else []
    return [path for path in found if path.is_file()]
