"""This module times a package's solutions on its tests, and remembers the results by content."""

import contextlib
import platform
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import msgspec

from propjudge._execution.build import BuildOptions, build_key
from propjudge._execution.executor import Executor
from propjudge._execution.named_files import NamedFiles
from propjudge._execution.sources import Code
from propjudge._execution.workers import in_order
from propjudge._judging.runner import SubmissionRunner
from propjudge._judging.stored_tests import load_test
from propjudge._model.result import Limits, Verdict
from propjudge._model.script import Script
from propjudge._model.text import digest, storable
from propjudge._packages.kept import kept_folder
from propjudge._parts.parts import Parts
from propjudge._storage.files import read_bytes
from propjudge._storage.folders import files_in
from propjudge._storage.tests import StoredTest

Key = TypeVar("Key")

_TIMING = "timing.json"
_NEGLIGIBLE = 0.1
_MOST_REPEATED = 5


@dataclass(frozen=True)
class Timing:
    seconds: float = 0.0
    """This is the CPU time of the slowest run."""
    failures: dict[Verdict, str] = field(default_factory=dict)
    """Each verdict that rejects has the first test that gave it."""


@dataclass(frozen=True, kw_only=True)
class Timer:
    parts: Parts
    executor: Executor
    options: BuildOptions
    limits: Limits
    files: NamedFiles
    jobs: int
    _digests: dict[Path, str] = field(default_factory=dict)

    def timing(self, code: Code, tests: Sequence[StoredTest]) -> Timing:
        """Run a program on the tests, up to its first timeout, or recall how that went."""
        distinct: dict[str, StoredTest] = {}
        for test in tests:
            distinct.setdefault(self._content_of(test), test)
        judging = self.parts.problem.checker, self.parts.problem.interactor
        key = digest(
            platform.node(),
            build_key(code, self.options),
            (self.limits, self.files, self.parts.problem.passes),
            *map(self._identity_of, judging),
            *distinct,
        )

        def measure(folder: Path) -> None:
            timing = self._measured(code, list(distinct.values()))
            (folder / _TIMING).write_bytes(msgspec.json.encode(timing))

        folder = kept_folder(f"timing-{key}", measure)
        return msgspec.json.decode(read_bytes(folder / _TIMING), type=Timing)

    def _measured(self, code: Code, tests: Sequence[StoredTest]) -> Timing:
        runner = SubmissionRunner(
            code, self.options, self.limits, self.parts, self.executor, self.files
        )

        def run(index: int) -> tuple[Verdict, float]:
            outcome = runner.evaluate(load_test(self.parts, tests[index]), fresh=index == 0)
            return outcome.verdict, outcome.usage.cpu

        times: dict[int, float] = {}
        failures: dict[Verdict, str] = {}
        runs = in_order(run, range(len(tests)), self.jobs, self.executor)
        with contextlib.closing(runner), contextlib.closing(runs):
            for index, (verdict, times[index]) in enumerate(runs):
                if verdict not in (Verdict.AC, Verdict.PA):
                    failures.setdefault(verdict, storable(tests[index].name))
                if verdict == Verdict.TLE:
                    return Timing(times[index], failures)
            return Timing(slowest(times, lambda index: run(index)[1], _NEGLIGIBLE)[1], failures)

    def _content_of(self, test: StoredTest) -> str:
        """Give a digest that is the same for tests that are linked, or copies of each other."""
        group = test.group
        parts = test.input, test.answer, group.checker, group.interactor
        return digest(*map(self._identity_of, parts), group.arguments, files_in(group.files))

    def _identity_of(self, part: object) -> str:
        if isinstance(part, Script):
            return digest(self._identity_of(part.path), part.arguments, files_in(part.files))
        if not isinstance(part, Path):
            return repr(part)
        path = part.resolve()
        if path not in self._digests:
            self._digests[path] = digest(files_in(path) if path.is_dir() else read_bytes(path))
        return self._digests[path]


def slowest(
    times: Mapping[Key, float], again: Callable[[Key], float], harmless: float
) -> tuple[Key, float]:
    """Give the slowest run. One above `harmless` is repeated, since noise only ever adds time."""
    best, repeated = dict(times), set[Key]()
    while True:
        key = max(best, key=best.__getitem__)
        if best[key] <= harmless or key in repeated or len(repeated) == _MOST_REPEATED:
            return key, best[key]
        repeated.add(key)
        best[key] = min(best[key], again(key))
