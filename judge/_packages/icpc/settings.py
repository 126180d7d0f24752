"""The YAML files of an ICPC package, read so that any damage gets a short message."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from propjudge._model.errors import InputError
from propjudge._storage.files import read_text
from propjudge._storage.yaml_files import read_mapping


@dataclass(frozen=True)
class Settings:
    """A mapping from a file. Every scalar in it is a string, just as it was written."""

    path: Path
    values: Mapping[str, object]

    def fail(self, key: str, wanted: str) -> NoReturn:
        value = self.values[key]
        kinds: dict[type, str] = {list: "a list", dict: "a mapping"}
        found = kinds.get(type(value)) or ascii(value)[:60]
        raise InputError(f"{self.path}: `{key}` must be {wanted}, not {found}")

    def text(self, key: str, default: str = "") -> str:
        value = self.values.get(key, default)
        return value if isinstance(value, str) else self.fail(key, "text")

    def words(self, key: str) -> tuple[str, ...]:
        """A list of strings, or one string of words."""
        value = self.values.get(key, [])
        if isinstance(value, str):
            return tuple(value.split())
        if isinstance(value, list) and all(isinstance(word, str) for word in value):
            return tuple(value)
        return self.fail(key, "a string or a list of strings")

    def number(self, key: str) -> float | None:
        value = self.values.get(key)
        if value is None:
            return None
        number = as_number(value) if isinstance(value, str) else None
        return number or self.fail(key, "a number above zero")

    def section(self, key: str) -> "Settings":
        value = self.values.get(key, {})
        return (
            _settings(self.path, value) if isinstance(value, dict) else self.fail(key, "a mapping")
        )


def as_number(text: str) -> float | None:
    """`text` as a finite number that is not negative, if it is one."""
    try:
        return float(text) if 0 <= float(text) < math.inf else None
    except ValueError:
        return None


def read_settings(path: Path) -> Settings:
    """The mapping in a YAML file. A file that is missing or empty sets nothing."""
    return _settings(path, read_mapping(path))


def read_ini(path: Path) -> Settings:
    """The `key=value` lines of `domjudge-problem.ini`."""
    lines = read_text(path, limit_mib=4).splitlines() if path.exists() else []
    pairs = (line.partition(";")[0].partition("=") for line in lines)
    values = {key.strip(): value.strip().strip("'\"") for key, _, value in pairs}
    return Settings(path, {key: value for key, value in values.items() if value})


def _settings(path: Path, values: Mapping[object, object]) -> Settings:
    return Settings(path, {str(key): value for key, value in values.items() if value is not None})


def unsupported(where: Path, feature: str) -> str:
    return f"{where}: {feature} are not supported"
