"""This module reads one entry of `generators.yaml`. Its errors leave it to others to say which."""

import hashlib
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from propjudge._model.errors import InputError
from propjudge._model.text import decode, encode
from propjudge._packages.icpc.constants import Constants, replaced

_SHOWN = (".in.statement", ".ans.statement", ".in.download", ".ans.download")
TEXT_SUFFIXES = (".in", ".ans", ".out", ".yaml", ".interaction", *_SHOWN)
SUFFIXES = (*TEXT_SUFFIXES, ".png", ".jpg", ".svg", ".pdf")
FILE_STEM = "testcase"
"""A generator may write its files under this name, which is also what `{name}` stands for."""

MAX_COUNT = 1000
_SEED = re.compile(r"\{seed(?::[0-9]+)?\}")
_SEEDS = 2**31
_INTEGER = r"-?[0-9]{1,18}"


@dataclass(frozen=True)
class Inherited:
    """A group passes these on to all that it holds."""

    solution: str | None = ""
    """The empty string leaves the choice to the tool, and None forbids running one."""
    salt: str = ""
    attempts: int = 1

    def overridden_by(self, entry: Mapping[str, Any]) -> Self:
        attempts = _text(entry, "retries") or str(self.attempts)
        if not re.fullmatch(r"[1-9][0-9]{0,3}", attempts):
            raise InputError("`retries` must be a whole number from 1 to 9999")
        salt = _text(entry, "random_salt")
        return type(self)(
            (_text(entry, "solution") or None) if "solution" in entry else self.solution,
            self.salt if salt is None else salt,
            int(attempts),
        )


@dataclass(frozen=True, kw_only=True)
class Rule:
    """A test is generated, then copied and then written out, each step replacing the last."""

    command: tuple[str, ...]
    seed: int
    copy: str | None
    texts: Mapping[str, str]
    """These are whole files, by their suffixes."""
    links: Mapping[str, str]
    """Each of these suffixes gets the same file as another."""
    inherited: Inherited

    @classmethod
    def read(cls, entry: Any, count: int | None, above: Inherited, constants: Constants) -> Self:
        entry = {"generate": entry} if isinstance(entry, str) else entry or {}
        if not isinstance(entry, dict):
            raise InputError("a test must be a command, or have `generate`, `copy` or `in`")
        inherited = above.overridden_by(entry)
        command = with_constants(_text(entry, "generate") or "", constants).strip()
        if count is not None:
            command = command.replace("{count}", str(count))
        try:
            words = shlex.split(command)
        except ValueError as error:
            raise InputError(f"its command cannot be read: {str(error).lower()}") from None
        if "\0" in command:
            raise InputError("its command holds a null character")
        texts, links = _files_of(entry)
        return cls(
            command=tuple(words),
            seed=_seed(inherited.salt, count, command),
            copy=_text(entry, "copy"),
            texts=texts,
            links=links,
            inherited=inherited,
        )

    @property
    def is_only_shown(self) -> bool:
        """A sample may be there for the statement alone, and have no input to be judged on."""
        has_input = self.command or self.copy or ".in" in self.texts
        return not has_input and bool({".interaction", *_SHOWN} & self.texts.keys())

    def arguments(self, attempt: int) -> tuple[str, ...]:
        seed = str((self.seed + attempt) % _SEEDS)
        return tuple(_SEED.sub(seed, w).replace("{name}", FILE_STEM) for w in self.command[1:])


def counts_of(entry: object) -> dict[str, int | None]:
    """Give the value of `{count}` in each test of the entry, by the ending of that test's name."""
    count = entry.get("count") if isinstance(entry, dict) else None
    if count is None:
        return {"": None}
    values: range | list[int] = []
    if isinstance(count, list):
        if all(isinstance(each, str) and re.fullmatch(_INTEGER, each) for each in count):
            values = [int(each) for each in count]
    elif isinstance(count, str) and (
        span := re.fullmatch(rf"(?:({_INTEGER})\.\.=)?({_INTEGER})", count)
    ):
        values = range(int(span[1] or 1), int(span[2]) + 1)
    if not 1 <= len(values) <= MAX_COUNT or len(set(values)) < len(values):
        raise InputError(
            f"`count` must give 1 to {MAX_COUNT} different numbers, as do 3, [1, 5] and 2..=4"
        )
    has_gaps = max(values) - min(values) >= len(values)
    width = 0 if has_gaps else max(len(str(value)) for value in values)
    return {f"{value:0{width}}": value for value in values}


def with_constants(text: str, constants: Constants) -> str:
    return decode(replaced(encode(text), constants))


def as_yaml(value: object) -> str:
    """Write settings back as they were read, with no quotation marks around numbers."""
    import yaml

    class Dumper(yaml.SafeDumper):
        pass

    Dumper.yaml_implicit_resolvers = {
        first: [pair for pair in pairs if pair[0].endswith(":null")]
        for first, pairs in yaml.SafeDumper.yaml_implicit_resolvers.items()
    }
    if isinstance(value, str):
        return value
    return yaml.dump(value, Dumper=Dumper, sort_keys=False, allow_unicode=True)


def _seed(salt: str, count: int | None, command: str) -> int:
    variant = "" if count is None or count == 1 else f":{count - 1}"
    return int.from_bytes(hashlib.sha512(encode(salt + variant + command)).digest()) % _SEEDS


def _files_of(entry: Mapping[str, Any]) -> tuple[dict[str, str], dict[str, str]]:
    texts, links = {}, {}
    for suffix in TEXT_SUFFIXES:
        value = entry.get(suffix[1:])
        if value is None:
            continue
        if suffix in _SHOWN and isinstance(value, dict) and isinstance(value.get("link"), str):
            links[suffix] = f".{value['link']}"
        else:
            text = as_yaml(value) if suffix == ".yaml" else _text(entry, suffix[1:]) or ""
            texts[suffix] = text if text.endswith("\n") or not text else text + "\n"
    return texts, links


def _text(entry: Mapping[str, Any], key: str) -> str | None:
    value = entry.get(key)
    if not isinstance(value, str | None):
        raise InputError(f"`{key}` must be text; put it in quotation marks")
    return value
