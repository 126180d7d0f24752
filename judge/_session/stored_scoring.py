"""This module decides how the stored tests that a user has chosen are scored, if they can be."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from propjudge._model.case import Case, Origin
from propjudge._model.scoring import ScoredGroup
from propjudge._model.text import counted, decode_saved
from propjudge._parts.subtasks import declared_scoring, declared_subtasks
from propjudge._session.context import JudgeContext
from propjudge._storage.manifest import read_manifest
from propjudge._storage.tests import StoredTest


class ChosenScoring(NamedTuple):
    tree: ScoredGroup | None = None
    note: str = ""
    """This says why a scored problem gives no score this time."""


def scoring_of(context: JudgeContext, tests: Sequence[StoredTest], *, whole: bool) -> ChosenScoring:
    """Only all of a problem's tests give a score. `whole` is false if single files were named."""
    package = context.loaded.package
    if package and package.scoring:
        if not (missing := set(package.tests) - set(tests)):
            return ChosenScoring(package.scoring)
        if len(missing) == len(package.tests):
            return _no_score("these are not the package's own tests", package.scoring.has_scores)
        left_out = f"{len(missing):,} of the package's {counted(len(package.tests), 'test')}"
        return _no_score(f"--tests leaves out {left_out}", package.scoring.has_scores)
    if not declared_subtasks(context.parts.problem):
        return ChosenScoring()
    if not whole:
        return _no_score("that needs the whole suite: give its folder to --tests")
    samples = _samples_among(tests)
    cases = {test.name: _case_of(test, is_sample=test in samples) for test in tests}
    tree = declared_scoring(context.parts, cases)
    assert tree
    if empty := [group.name for group in tree.groups() if not group.members]:
        return _no_score(f"no test meets the constraints of {', '.join(empty)}")
    return ChosenScoring(tree)


def _no_score(reason: str, is_expected: bool = True) -> ChosenScoring:
    return ChosenScoring(note=f"there is no score, since {reason}" * is_expected)


def _samples_among(tests: Sequence[StoredTest]) -> set[StoredTest]:
    marked = {
        (folder, entry.name)
        for folder in {test.input.parent for test in tests}
        if (manifest := read_manifest(folder))
        for entry in manifest.tests
        if entry.sample
    }
    return {
        test
        for test in tests
        if (test.input.parent, test.input.stem) in marked
        or any(part.startswith("sample") for part in test.name.split("/"))
    }


def _case_of(test: StoredTest, *, is_sample: bool) -> Case:
    case = Case(text=decode_saved(test.input_bytes()), sizes={}, origin=Origin.STORED_TEST)
    return replace(case, origin=Origin.SAMPLE) if is_sample else case
