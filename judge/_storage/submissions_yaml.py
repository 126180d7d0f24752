"""This module reads `submissions.yaml`, which maps globs of solutions to what they must do."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from propjudge._model.errors import InputError
from propjudge._model.expectation import ANY_VERDICT, Expectation
from propjudge._model.globs import alternatives
from propjudge._model.result import Verdict
from propjudge._storage.yaml_files import read_mapping

# ICPC packages have no verdict for memory or output, and count either excess as a crash.
CRASHES = frozenset({Verdict.RTE, Verdict.MLE, Verdict.OLE})

_VERDICTS = {verdict.value: frozenset({verdict}) for verdict in ANY_VERDICT} | {"RTE": CRASHES}
_BOOLEANS = {"true": True, "false": False}
_BOUNDS = {
    "lower": Expectation(permitted=ANY_VERDICT - {Verdict.TLE}),
    "upper": Expectation(required=frozenset({Verdict.TLE})),
}
_ABOUT_THE_PROGRAM = ("language", "entrypoint", "model_solution", "authors")
_ABOUT_THE_RESULTS = ("permitted", "required", "score", "message", "use_for_time_limit")


@dataclass(frozen=True)
class Entry:
    """An entry holds for every solution that its glob matches."""

    expectations: tuple[Expectation, ...]
    language: str = ""
    entrypoint: str = ""
    is_model: bool = False


def read_entries(path: Path, defaults: Mapping[str, Expectation]) -> dict[str, Entry]:
    """Give the entries by their globs. A folder's bare name changes its default, key by key."""
    entries = {folder: Entry((default,)) for folder, default in defaults.items()}
    for key, value in read_mapping(path).items():
        glob = str(key)
        try:
            alternatives(glob)
            entries[glob] = _entry(_mapping(value), defaults.get(glob, Expectation()))
        except ValueError as error:
            raise InputError(f"{path}, at {glob[:100]!a}: {error}") from None
    return entries


def _entry(values: dict[str, Any], default: Expectation) -> Entry:
    expectations = _expectations(values, default)
    for glob, inner in values.items():
        if glob in _ABOUT_THE_PROGRAM + _ABOUT_THE_RESULTS:
            continue
        if not isinstance(inner, dict):
            raise _unknown_key(glob, _ABOUT_THE_PROGRAM + _ABOUT_THE_RESULTS)
        if unknown := _mapping(inner).keys() - _ABOUT_THE_RESULTS:
            raise _unknown_key(min(unknown), _ABOUT_THE_RESULTS)
        alternatives(glob)
        expectations += _expectations(_mapping(inner), Expectation(tests=glob))
    return Entry(
        tuple(expectations),
        _text(values, "language"),
        _text(values, "entrypoint"),
        _text(values, "model_solution").lower() == "true",
    )


def _expectations(values: dict[str, Any], default: Expectation) -> list[Expectation]:
    use = _text(values, "use_for_time_limit").lower()
    if use and use not in (*_BOOLEANS, *_BOUNDS):
        raise ValueError("`use_for_time_limit` must be true, false, lower or upper")
    stated = replace(
        default,
        permitted=_verdicts(values, "permitted") or default.permitted,
        required=_verdicts(values, "required") or default.required,
        score=_score(values["score"]) if "score" in values else None,
        message=_text(values, "message"),
        use_for_time_limit=_BOOLEANS.get(use, default.use_for_time_limit),
    )
    return [stated, replace(_BOUNDS[use], tests=default.tests)] if use in _BOUNDS else [stated]


def _verdicts(values: dict[str, Any], key: str) -> frozenset[Verdict] | None:
    if key not in values:
        return None
    names = values[key] if isinstance(values[key], list) else [values[key]]
    if not names or not all(isinstance(name, str) and name in _VERDICTS for name in names):
        raise ValueError(f"`{key}` must list some of AC, WA, TLE, RTE, MLE and OLE")
    return frozenset().union(*(_VERDICTS[name] for name in names))


def _score(value: Any) -> tuple[float, float]:
    try:
        least, greatest = map(float, value if isinstance(value, list) else [value, value])
    except (ValueError, TypeError):
        least = greatest = math.nan
    if not least <= greatest:
        raise ValueError("`score` must be a number, or a list of the least and the greatest")
    return least, greatest


def _text(values: dict[str, Any], key: str) -> str:
    if not isinstance(value := values.get(key, ""), str):
        raise ValueError(f"`{key}` must be text")
    return value


def _mapping(value: object) -> dict[str, Any]:
    if not isinstance(value, dict | None):
        raise ValueError("it must hold `key: value` lines")
    return {str(key): inner for key, inner in (value or {}).items() if inner is not None}


def _unknown_key(key: str, known: tuple[str, ...]) -> ValueError:
    return ValueError(f"the key {key[:100]!a} is unknown; choose from {', '.join(known)}")
