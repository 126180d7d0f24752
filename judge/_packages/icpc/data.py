"""This module finds the tests in an ICPC package's `data/`, and the settings that each inherits."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from propjudge._checkers.builtin import Rules
from propjudge._model.errors import InputError
from propjudge._model.text import counted, one_line
from propjudge._packages.icpc import layout
from propjudge._packages.icpc.settings import Settings, as_number, read_settings
from propjudge._packages.package import SelfTestKind

_TOLERANCES = {
    "float_tolerance": ("absolute", "relative"),
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
}
# Drafts of the format had the plural names.
_SELF_TESTS: dict[str, SelfTestKind] = {
    "invalid_input": "invalid_input",
    "invalid_inputs": "invalid_input",
    "invalid_output": "invalid_output",
    "invalid_outputs": "invalid_output",
    "valid_output": "valid_output",
}


@dataclass(frozen=True)
class Flags:
    words: tuple[str, ...]
    origin: Path


@dataclass(frozen=True)
class GroupSettings:
    """A folder of tests passes these on."""

    checker: Flags
    validators: tuple[Settings, str] | None = None
    """This file and this key give the input validators' arguments."""
    arguments: tuple[str, ...] = ()
    """The submission gets these."""

    def validator_arguments(self, validator: Path) -> tuple[str, ...]:
        return self._own_arguments(validator) + self.arguments

    def _own_arguments(self, validator: Path) -> tuple[str, ...]:
        if self.validators is None:
            return ()
        settings, key = self.validators
        if not isinstance(settings.values[key], dict):
            return settings.words(key)
        by_name = settings.section(key)
        if by_name.values.keys() == {"name", "flags"}:  # The legacy form.
            named = by_name.text("name") in (validator.name, validator.stem)
            return by_name.words("flags") if named else ()
        return by_name.words(validator.name) or by_name.words(validator.stem)


@dataclass(frozen=True)
class DataTest:
    name: str
    input: Path
    answer: Path | None
    settings: GroupSettings
    files: Path | None = None


@dataclass
class Data:
    tests: list[DataTest] = field(default_factory=list)
    """The samples come first, and then the secret tests, in the order that the format has."""
    self_tests: list[tuple[SelfTestKind, DataTest, Path | None]] = field(default_factory=list)
    damage: str = ""
    """This says why the tests are not whole, if they are not."""
    notes: list[str] = field(default_factory=list)


def find_data(folder: Path, *, legacy: bool, needs_answers: bool) -> Data:
    data, ignored = Data(), list[Path]()
    settings = _with_folder(GroupSettings(Flags((), folder)), folder, legacy)

    def tests_in(name: str) -> Iterator[DataTest]:
        return _walk(folder, folder / name, settings, legacy, ignored)

    for test in (*tests_in("sample"), *tests_in("secret")):
        if not test.input.is_file():
            data.damage = data.damage or f"{test.input} is a link to a file that is missing"
        elif needs_answers and not test.answer:
            missing = test.input.with_suffix(".ans").name
            data.damage = data.damage or f"{test.input} has no answer: {missing} is missing"
        else:
            data.tests.append(test)
    for name, kind in _SELF_TESTS.items():
        for test in tests_in(name):
            output = test.input.with_suffix(".out")
            if kind == "invalid_input":
                data.self_tests.append((kind, test, None))
            elif test.answer and output.is_file():
                data.self_tests.append((kind, test, output))
            else:
                data.notes.append(f"left out {test.input}: it needs both an .ans and an .out file")
    if ignored:
        data.notes.append(
            f"ignored {counted(len(ignored), 'name')} that the format does not allow in its "
            f"data, such as {one_line(str(ignored[0]))}"
        )
    return data


def _walk(
    data: Path, folder: Path, group: GroupSettings, legacy: bool, ignored: list[Path]
) -> Iterator[DataTest]:
    if not folder.is_dir():
        return
    layout.require_no_loop(folder)
    group = _with_folder(group, folder, legacy)
    for path in sorted(folder.iterdir(), key=lambda path: path.name.removesuffix(".in")):
        if layout.is_ignored(path.name):
            looks_meant = path.suffix == ".in" or path.is_dir()
            ignored += [path] * (looks_meant and not path.name.startswith("."))
        elif path.is_dir():
            if legacy or path.suffix != ".files":
                yield from _walk(data, path, group, legacy, ignored)
        elif path.suffix == ".in":
            answer, files = path.with_suffix(".ans"), path.with_suffix(".files")
            yield DataTest(
                path.relative_to(data).with_suffix("").as_posix(),
                path,
                answer if answer.is_file() else None,
                group if legacy else _with(group, read_settings(path.with_suffix(".yaml"))),
                files if files.is_dir() and not legacy else None,
            )


def _with_folder(group: GroupSettings, folder: Path, legacy: bool) -> GroupSettings:
    # Drafts of the current format used the legacy names for both the file and its keys.
    for name in ["testdata.yaml"] if legacy else ["testdata.yaml", "test_group.yaml"]:
        group = _with(group, read_settings(folder / name))
    return group


def _with(group: GroupSettings, settings: Settings) -> GroupSettings:
    if "args" in settings.values:
        group = replace(group, arguments=settings.words("args"))
    for key in "output_validator_flags", "output_validator_args":
        if isinstance(settings.values.get(key), dict):
            words = settings.section(key).words("flags")
            group = replace(group, checker=Flags(words, settings.path))
        elif key in settings.values:
            group = replace(group, checker=Flags(settings.words(key), settings.path))
    for key in "input_validator_flags", "input_validator_args":
        if key in settings.values:
            group = replace(group, validators=(settings, key))
    return group


def default_rules(*layers: Flags) -> Rules:
    """Say what the format's default output validator does when it is given these flags."""
    rules = Rules(ignore_case=True)
    for flags in layers:
        words = iter(flags.words)
        for word in words:
            if word == "case_sensitive":
                rules = rules._replace(ignore_case=False)
            elif word == "space_change_sensitive":
                rules = rules._replace(spaces="exact")
            elif word not in _TOLERANCES:
                raise InputError(f"{flags.origin}: the default checker has no flag {word!a}")
            elif (tolerance := as_number(next(words, ""))) is None:
                raise InputError(f"{flags.origin}: `{word}` must be followed by a number")
            else:
                kinds = _TOLERANCES[word]
                rules = rules._replace(
                    absolute=tolerance if "absolute" in kinds else rules.absolute,
                    relative=tolerance if "relative" in kinds else rules.relative,
                )
    return rules
