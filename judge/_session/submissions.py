"""This module says which files are the submissions, and which of them share a mistake."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from propjudge._execution.executor import Executor
from propjudge._execution.languages import by_extension
from propjudge._model.errors import InputError
from propjudge._model.result import Group, Submission, Verdict
from propjudge._model.text import counted
from propjudge._storage.folders import visible_files

SKIPPED = "skipped"
"""This stands for a behaviour that was never seen, as after too many timeouts."""

_NOT_CODE = (".ans", ".csv", ".h", ".hpp", ".html", ".in", ".json", ".md", ".out", ".pdf", ".txt")


def find_submissions(
    paths: Sequence[str], executor: Executor, language: str | None, excluded: Iterable[Path]
) -> tuple[list[str], list[str]]:
    """List the files named and the programs in the folders named, and give warnings too."""
    ours = {path.resolve() for path in excluded}
    found, skipped = [], []
    for path in paths:
        if not os.path.isdir(path):
            executor.collect(Path(path), language)  # Says now if it cannot be judged.
            found.append(path)
            continue
        files = [
            f
            for f in visible_files(Path(path))
            if ours.isdisjoint([f.resolve(), *f.resolve().parents])
        ]
        # A link could lead to the reference, and would show its source in a student's report.
        regular = [file for file in files if file.is_file() and not file.is_symlink()]
        programs = [file for file in regular if by_extension(executor.languages, file)]
        if language and not programs:
            programs = [file for file in regular if file.suffix not in _NOT_CODE]
        if not programs:
            raise InputError(f"{path} holds no program in a known language")
        found += map(str, programs)
        skipped += [f for f in sorted({*files} - {*programs}) if f.suffix not in _NOT_CODE]
    warnings = []
    if skipped:
        names = ", ".join(map(str, skipped[:10])) + (", ..." if len(skipped) > 10 else "")
        warnings.append(f"skipped {counted(len(skipped), 'link or unknown file')}: {names}")
    return list(dict.fromkeys(found)), warnings


def counterexamples(submissions: Iterable[Submission]) -> list[str]:
    """List the distinct failing inputs, shortest first. None is less sure than it need be."""
    failures = (submission.failure for submission in submissions if submission.failure)
    inputs = {failure.checked.input if failure.checked else failure.input for failure in failures}
    # A byte that is not UTF-8 is stored as an escape, and would not come back as it was.
    return sorted((text for text in inputs if "\\x" not in text), key=lambda t: (len(t), t))


def group(submissions: Sequence[Submission], relevant: set[str] | None) -> tuple[Group, ...]:
    """Group those that fail alike on the `relevant` inputs, or on all, largest group first."""
    alike: dict[tuple[Verdict, object], list[tuple[int, str]]] = defaultdict(list)
    for submission in submissions:
        if submission.verdict and submission.failure:
            failed = frozenset(
                (input, how)
                for input, how in submission.trials.items()
                if how not in (Verdict.AC, SKIPPED) and (relevant is None or input in relevant)
            )
            member = len(submission.failure.input), submission.path
            alike[submission.verdict, failed or submission.path].append(member)
    groups = [
        Group(verdict=verdict, members=tuple(path for _, path in sorted(members)))
        for (verdict, _), members in alike.items()
    ]
    return tuple(sorted(groups, key=lambda group: -len(group.members)))
