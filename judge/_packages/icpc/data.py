"""The tests in an ICPC package's `data/`, with the flags that each inherits from its groups."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from propjudge._checkers.builtin import Rules
from propjudge._model.errors import InputError
from propjudge._packages.icpc.settings import Settings, as_number, read_settings, unsupported

_TOLERANCES = {
    "float_tolerance": ("absolute", "relative"),
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
}
_LENIENT_GRADING = {"accept_if_any_accepted", "always_accept", "ignore_sample"}


@dataclass(frozen=True)
class Flags:
    words: tuple[str, ...]
    origin: Path


@dataclass(frozen=True)
class GroupSettings:
    """What a folder of tests passes on."""

    checker: Flags
    validators: tuple[Settings, str] | None = None
    """The file and the key that give the input validators' arguments."""

    def validator_arguments(self, validator: Path) -> tuple[str, ...]:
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
    answer: Path
    settings: GroupSettings


def find_data(root: Path, *, legacy: bool) -> list[DataTest]:
    """The samples and then the secret tests, in the order that the format prescribes."""
    data = root / "data"
    group = _with_folder(GroupSettings(Flags((), root / "problem.yaml")), data, legacy)
    folders = [data / name for name in ("sample", "secret") if (data / name).is_dir()]
    return [test for folder in folders for test in _walk(data, folder, group, legacy)]


def _walk(data: Path, folder: Path, group: GroupSettings, legacy: bool) -> Iterator[DataTest]:
    if any(folder.samefile(parent) for parent in folder.parents):
        raise InputError(f"{folder} is a link to a folder that holds it")
    group = _with_folder(group, folder, legacy)
    for path in sorted(folder.iterdir(), key=lambda path: path.name.removesuffix(".in")):
        if path.name.startswith((".", "-")):
            continue
        if path.is_dir():
            if path.suffix == ".files":
                raise unsupported(path, "tests that come with files")
            yield from _walk(data, path, group, legacy)
        elif path.suffix == ".in":
            answer = path.with_suffix(".ans")
            if not answer.is_file():
                raise InputError(f"{path} has no answer: {answer.name} is missing")
            own = group if legacy else _with(group, read_settings(path.with_suffix(".yaml")))
            yield DataTest(path.relative_to(data).with_suffix("").as_posix(), path, answer, own)


def _with_folder(group: GroupSettings, folder: Path, legacy: bool) -> GroupSettings:
    # Drafts of the current format used the legacy names for both the file and its keys.
    for name in ["testdata.yaml"] if legacy else ["testdata.yaml", "test_group.yaml"]:
        group = _with(group, read_settings(folder / name))
    return group


def _with(group: GroupSettings, settings: Settings) -> GroupSettings:
    if settings.words("args"):
        raise unsupported(settings.path, "tests that give arguments to the submission")
    custom = settings.values.get("grading") == "custom"
    if custom or _LENIENT_GRADING & {*settings.words("grader_flags")}:
        raise unsupported(settings.path, "graders that combine verdicts in their own way")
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
    """What the format's default output validator does when given these flags."""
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
