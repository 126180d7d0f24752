"""Results and manifests as JSON files, each with the version of its format."""

import dataclasses
import json
import re
from pathlib import Path
from typing import TypeVar

from propjudge._model.errors import InputError
from propjudge._model.text import storable
from propjudge._storage.files import read_text

Stored = TypeVar("Stored")

MAX_STORED_MIB = 1024

_NOT_ASCII = re.compile(r"[^\0-~]")


def to_json(value: object) -> str:
    text = json.dumps(value, default=_fields, indent=1, ensure_ascii=False)
    return _NOT_ASCII.sub(_safe, text) + "\n"


def load(path: Path, kind: type[Stored], what: str, newest: int) -> Stored:
    """Read a file that `to_json` wrote, in this release or an earlier one."""
    import msgspec

    try:
        data = json.loads(read_text(path, MAX_STORED_MIB))
        version = data.get("format") if isinstance(data, dict) else None
        if type(version) is not int or version < 1:
            raise InputError(f"{path} is not a propjudge {what}: it has no format number")
        if version > newest:
            raise InputError(
                f"{path} has format {version}, from a newer propjudge; this one reads up to "
                f"format {newest}. Upgrade propjudge to open it"
            )
        return msgspec.convert(data, kind)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise InputError(f"{path} is damaged, or is not a propjudge {what}: {error}") from None


def _fields(value: object) -> dict[str, object]:
    if not dataclasses.is_dataclass(value):
        raise TypeError(f"cannot store {value!r}")
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}


def _safe(match: re.Match[str]) -> str:
    """JSON goes to terminals too, and file names may hold bytes that are not UTF-8."""
    return match[0] if match[0].isprintable() else json.dumps(storable(match[0]))[1:-1]
