"""The part of a result that one student may see."""

import os
import re
from dataclasses import replace
from pathlib import PurePosixPath

from propjudge._model.errors import InputError
from propjudge._model.result import Failure, Result, Submission
from propjudge.reports.wording import brief


def only(result: Result, name: str) -> Result:
    """The result for one submission, named by its path or by an end of it that is unique."""
    chosen = _find(result, name)
    others = [s.path for s in result.submissions if s.path != chosen.path]
    alone = not others and result.suite is None
    # Warnings and errors of the run can quote anyone's code, so no filter makes them safe.
    error = result.error if alone else result.error and "A judge error ended the run."
    return replace(
        result,
        submissions=(_without(others, chosen, result.problem),),
        groups=(),
        suite=None,
        warnings=result.warnings if alone else (),
        error=error,
        report=None,
    )


def _find(result: Result, name: str) -> Submission:
    wanted = PurePosixPath(name).parts
    exact = [s for s in result.submissions if PurePosixPath(s.path).parts == wanted]
    found = exact[:1] or [
        s for s in result.submissions if PurePosixPath(s.path).parts[-len(wanted) :] == wanted
    ]
    if not found:
        raise InputError(f"the result has no submission named {brief(name)}")
    if len(found) > 1:
        paths = ", ".join(brief(s.path) for s in found[:3]) + (", …" if len(found) > 3 else "")
        raise InputError(
            f"{brief(name)} matches {len(found)} submissions ({paths}): give more of the path"
        )
    return found[0]


def _without(others: list[str], chosen: Submission, problem: str) -> Submission:
    """`chosen` with no mention of the others, whose counterexamples and builds it may share."""
    own = PurePosixPath(chosen.path)
    files = {*others, *(os.path.basename(path) for path in others)} - {own.name}
    words = {word for path in others for word in _words(path)} - {*_words(chosen.path), problem}
    any_file = _any_of(files, spare=chosen.path, edge=r"[\w-]")
    # A student's name is as often a folder or a stem, but that is too loose to edit prose by.
    any_name = _any_of(files | {w for w in words if len(w) > 2}, spare=chosen.path, edge=r"[^\W_]")

    def edited(text: str) -> str:
        return any_file.sub(lambda m: m[0] if m[0] == chosen.path else "(another file)", text)

    def private(text: str | None) -> bool:
        return any(match[0] != chosen.path for match in any_name.finditer(text or ""))

    def cleaned(failure: Failure) -> Failure:
        replay = failure.replay or ""
        shrinking = failure.shrinking
        if shrinking and private(shrinking.original_file):
            shrinking = replace(shrinking, original_file=None)
        borrowed = private(failure.input_file)
        return replace(
            failure,
            message=edited(failure.message),
            stderr=edited(failure.stderr),
            origin="" if private(failure.origin) else failure.origin,
            shrinking=shrinking,
            input_file=None if borrowed else failure.input_file,
            replay=None if borrowed or edited(replay) != replay else failure.replay,
        )

    return replace(
        chosen,
        failure=chosen.failure and cleaned(chosen.failure),
        error="A judge error stopped the judging." if private(chosen.error) else chosen.error,
        compiler_message=edited(chosen.compiler_message),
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
