"""The part of a result that one student may see."""

import os
import re
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from pathlib import PurePosixPath
from typing import Any

from propjudge._model.errors import InputError
from propjudge._model.result import Result, Submission
from propjudge.reports.names import file_stem, near_matches
from propjudge.reports.wording import brief

_VERBATIM = {"source", "input", "original", "expected", "output", "transcript", "picture"}
"""These fields hold the student's own code, and what it read and wrote."""


def only(result: Result, name: str) -> Result:
    """The result for one submission, named by its path or by an end of it that is unique."""
    chosen = _find(result, name)
    others = [s.path for s in result.submissions if s.path != chosen.path]
    alone = not others and result.suite is None
    # Warnings and errors of the run can quote anyone's code, so no filter makes them safe.
    error = result.error if alone else result.error and "A judge error ended the run."
    shown = _without(others, chosen, result.problem)
    # These options are part of the replay command, which is dropped if it names someone else.
    has_replay = bool(shown.failure and shown.failure.replay)
    return replace(
        result,
        submissions=(shown,),
        standalone_options=result.standalone_options if has_replay else None,
        groups=(),
        suite=None,
        warnings=result.warnings if alone else (),
        error=error,
        report=None,
    )


def page_name(result: Result, path: str) -> str:
    """Name the file for one submission's page, so that it overwrites nobody else's."""
    return f"report-{file_stem(path, [each.path for each in result.submissions])}.html"


def _find(result: Result, name: str) -> Submission:
    if not name.strip():
        raise InputError("--only is empty: give a submission's path, or an end of it")
    wanted = PurePosixPath(name).parts
    exact = [s for s in result.submissions if PurePosixPath(s.path).parts == wanted]
    found = exact[:1] or [
        s for s in result.submissions if PurePosixPath(s.path).parts[-len(wanted) :] == wanted
    ]
    if len(found) > 1:
        paths = _listed([s.path for s in found], ", ")
        raise InputError(
            f"{brief(name)} matches {len(found)} submissions ({paths}): give more of the path"
        )
    if found:
        return found[0]
    everyone = [s.path for s in result.submissions]
    advice = f". It has {_listed(everyone, ', ')}" if everyone else ""
    if near := near_matches(name, everyone):
        advice = f". Did you mean {_listed(near, ' or ')}?"
    raise InputError(f"the result has no submission named {brief(name)}{advice}")


def _listed(paths: list[str], between: str) -> str:
    more = f"{between}{len(paths) - 3} more" * (len(paths) > 3)
    return between.join(brief(path, 400) for path in paths[:3]) + more


def _without(others: list[str], chosen: Submission, problem: str) -> Submission:
    """`chosen` with no mention of the others, whose counterexamples and builds it may share."""
    own = PurePosixPath(chosen.path)
    files = {*others, *(os.path.basename(path) for path in others)} - {own.name}
    # The files of a failure are named after its submission, so that one's own words tell nothing.
    own_words = {*_words(chosen.path), *re.split(r"[\W_]+", chosen.path), problem}
    words = {word for path in others for word in _words(path)} - own_words
    any_file = _any_of(files, spare=chosen.path, edge=r"[\w-]")
    # A student's name is as often a folder or a stem, but that is too loose to edit prose by.
    any_name = _any_of(files | {w for w in words if len(w) > 2}, spare=chosen.path, edge=r"[^\W_]")

    def edited(text: str) -> str:
        return any_file.sub(lambda m: m[0] if m[0] == chosen.path else "(another file)", text)

    def private(text: str | None) -> bool:
        return any(match[0] != chosen.path for match in any_name.finditer(text or ""))

    def cleaned(value: Any, name: str = "") -> Any:
        """Clean every text at any depth, so that a new field is safe without being listed."""
        if name in _VERBATIM or isinstance(value, Enum):
            return value
        if isinstance(value, str):
            if private(value) and (name == "origin" or name.endswith("_file")):
                return "" if name == "origin" else None
            return edited(value)
        if isinstance(value, tuple):
            return tuple(cleaned(item, name) for item in value)
        if is_dataclass(value) and not isinstance(value, type):
            parts = {f.name: cleaned(getattr(value, f.name), f.name) for f in fields(value)}
            return replace(value, **parts)
        return value

    clean: Submission = cleaned(chosen)
    failure = clean.failure
    if failure and chosen.failure:
        was = chosen.failure
        is_whole = (failure.input_file, failure.replay) == (was.input_file, was.replay)
        failure = failure if is_whole else replace(failure, replay=None)
    return replace(
        clean,
        failure=failure,
        error="A judge error stopped the judging." if private(chosen.error) else chosen.error,
        families={name: count for name, count in chosen.families.items() if edited(name) == name},
        notes=tuple(note for note in chosen.notes if not private(note)),
        trials={},
    )


def _words(path: str) -> list[str]:
    parsed = PurePosixPath(path)
    return [*parsed.parent.parts, parsed.stem]


def _any_of(names: set[str], *, spare: str, edge: str) -> re.Pattern[str]:
    """Matches whole names. It matches `spare` too, so that no name is found inside that."""
    longest_first = sorted(filter(None, {*names, spare}), key=len, reverse=True)
    return re.compile(f"(?<!{edge})(?:{'|'.join(map(re.escape, longest_first))})(?!{edge})")
