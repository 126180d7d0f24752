"""This module finds stored tests, in whichever layout they were saved."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import filterfalse
from pathlib import Path

from propjudge._model.case import CaseGroup
from propjudge._model.errors import InputError
from propjudge._model.text import counted, encode
from propjudge._storage import cph
from propjudge._storage.files import read_bytes, read_text
from propjudge._storage.folders import visible_files
from propjudge._storage.layouts import LAYOUTS, answers_for
from propjudge._storage.manifest import SAVED_NAMES
from propjudge._storage.shared_folders import own_inputs


@dataclass(frozen=True)
class StoredTest:
    name: str
    """Its path within the suite, without the extension."""
    input: Path
    answer: Path | None
    """None if there is no answer file, in which case the problem has to supply the answer."""
    group: CaseGroup = field(default_factory=CaseGroup)
    verbatim: bool = False
    """A package's own data is passed on unchecked and unchanged, as real judges do."""
    texts: tuple[str, str] | None = None
    """These are the input and the answer, where one file holds many tests."""

    @property
    def title(self) -> str:
        return f"{self.input}, test {self.name}" if self.texts else str(self.input)

    @property
    def needs_no_answer(self) -> bool:
        """Say whether `--save-to` kept it from a search that had no answer for it."""
        return self.answer is None and self.input.name.startswith(SAVED_NAMES)

    def input_bytes(self) -> bytes:
        return encode(self.texts[0]) if self.texts else read_bytes(self.input)

    def answer_bytes(self) -> bytes:
        assert self.answer, "the test has no answer"
        return encode(self.texts[1]) if self.texts else read_bytes(self.answer)


@dataclass(frozen=True)
class FoundTests:
    tests: tuple[StoredTest, ...] = ()
    warnings: tuple[str, ...] = ()
    settings: dict[str, float | str] = field(default_factory=dict)
    """Some layouts also keep limits and file names. The keys are those of the options."""


def find_tests(roots: Sequence[Path], submissions: Sequence[Path] = ()) -> FoundTests:
    """Give the tests in these files and folders, in natural order, that suit the submissions."""
    suites = {root: _find(root, submissions) for root in roots}
    tests = [
        replace(test, name=(root / test.name if root.is_dir() else root).as_posix())
        if len(suites) > 1 and not test.texts
        else test
        for root, suite in suites.items()
        for test in suite.tests
    ]
    return FoundTests(
        tuple(tests),
        tuple(warning for suite in suites.values() for warning in suite.warnings),
        {name: value for suite in suites.values() for name, value in suite.settings.items()},
    )


def _find(root: Path, submissions: Sequence[Path]) -> FoundTests:
    if root.is_file():
        return _from_cph(root) if root.suffix == ".prob" else _paired([root], root.parent)
    if not root.is_dir():
        raise InputError(f"cannot read {root}: no such file or directory")
    files, problems = visible_files(root), cph.problem_files(root)
    inputs = _inputs_by_layout(
        [file for file in files if not _is_saved_failure(file)], root, submissions
    )
    if problems and not any(file.suffix.lower() == ".in" for group in inputs for file in group):
        found = _from_cph(cph.file_for(problems, submissions))
    elif inputs := inputs or _inputs_by_layout(files, root, submissions):
        found = _paired(inputs.pop(0), root)
        inputs += [problems] * bool(problems)
    else:
        raise InputError(f"{root} holds no tests: expected {'; '.join(LAYOUTS)}; or cph's files")
    warnings = [
        f"{root} holds tests in several layouts, so {counted(len(others), 'file')} like "
        f"{others[0].name} went unused; name such a file to use it"
        for others in inputs
    ]
    return replace(found, warnings=(*found.warnings, *warnings))


def _inputs_by_layout(
    files: list[Path], root: Path, submissions: Sequence[Path]
) -> list[list[Path]]:
    groups = []
    for is_input in LAYOUTS.values():
        inputs = list(filter(is_input, files))
        files = list(filterfalse(set(inputs).__contains__, files))
        groups.append(own_inputs(inputs, root, submissions))
    return list(filter(None, groups))


def _is_saved_failure(file: Path) -> bool:
    """Our own output folder often lies beside the tests, with other problems' inputs in it."""
    run = file.parent.parent
    return file.parent.name in ("failures", "errors") and (run / "result.json").exists()


def _paired(inputs: list[Path], root: Path) -> FoundTests:
    tests, warnings = [], []
    for input in inputs:
        answers = answers_for(input)
        if rival := next((other for other in answers[1:] if _differ(answers[0], other)), None):
            warnings.append(f"{answers[0]} and {rival} differ; the first is taken as the answer")
        name = input.relative_to(root)
        name = name.with_suffix("") if name.suffix.lower() in (".in", ".txt") else name
        tests.append(StoredTest(name.as_posix(), input, answers[0] if answers else None))
    return FoundTests(tuple(tests), tuple(warnings[:3]))


def _differ(one: Path, other: Path) -> bool:
    return read_text(one).split() != read_text(other).split()


def _from_cph(file: Path) -> FoundTests:
    problem = cph.read_problem(file)
    # cph sends an input as it was typed, often without the last line break.
    pairs = [(test.input.removesuffix("\n") + "\n", test.output) for test in problem.tests]
    tests = [
        StoredTest(str(number), file, file if pair[1].strip() else None, texts=pair)
        for number, pair in enumerate(pairs, 1)
    ]
    settings = {
        "time_limit": (problem.timeLimit or 0) / 1000,
        "memory_limit": math.ceil(problem.memoryLimit or 0),
        "input_file": problem.input.fileName,
        "output_file": problem.output.fileName,
    }
    return FoundTests(tuple(tests), settings={k: v for k, v in settings.items() if v})
