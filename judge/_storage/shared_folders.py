"""A contest's problems often share a folder. This module picks out one problem's tests.

CP Editor saves `A_1.in` beside `A.cpp`. Other tools save tests beside `a/main.cpp`, or in
`a/test/`.
"""

import functools
import re
from collections.abc import Sequence
from pathlib import Path

from propjudge._model.errors import InputError
from propjudge._storage.files import read_bytes

_SOURCES = {".c", ".cc", ".cpp", ".cs", ".cxx", ".go", ".java", ".js", ".kt", ".py", ".rs"}
_NUMBERED = re.compile(r"(.+)_\d+\.in")
_LABEL = re.compile(r"\d*([A-Za-z])\d?")
_READS_INPUT = re.compile(rb"cin|scanf|input|stdin|open\(0|System\.in|Scan|[Rr]ead")
_GENERATES = re.compile(rb"rand|rnd|argv")


def own_inputs(inputs: list[Path], root: Path, submissions: Sequence[Path]) -> list[Path]:
    """Leave out the inputs that belong to another solution than the submissions."""
    files = [path.resolve() for path in submissions if path.is_file()]
    is_contest = any(root.resolve() in file.parent.parents for file in files)
    sources_in = functools.cache(_sources_in)

    def owner(input: Path) -> Path | None:
        folder = input.parent.resolve()
        if named := _NUMBERED.fullmatch(input.name):
            homes = dict.fromkeys([folder, *(file.parent for file in files[:1])])
            near = [*files, *(source for home in homes for source in sources_in(home))]
            if any(source.stem == named[1] for source in near):
                return folder / named[1]
        home = folder.parent if folder.name in ("test", "tests") else folder
        if home == folder and input.suffix == ".in" and not is_contest:
            return None  # A setter's groups of tests may have scripts beside them.
        return home if root.resolve() in home.parents and sources_in(home) else None

    owners = {input: owner(input) for input in inputs}
    problems = sorted({owner for owner in owners.values() if owner})
    ours = [p for p in problems if any(p == f.parent or p.name == f.stem for f in files)]
    if len(problems) == 1 and not ours:
        require_same_problem(problems[0].name, files, root)
    if len(problems) > 1 and len(ours) != 1:
        names = ", ".join(problem.name for problem in (ours or problems)[:8])
        which = "the submissions belong to several" if ours else "no submission is named after one"
        raise InputError(
            f"{root} holds the tests of several problems ({names}), and {which}. Judge one "
            "problem at a time, or name its test files or their folder"
        )
    return [input for input, owner in owners.items() if owner in (None, *(ours or problems))]


def require_same_problem(owner: str, submissions: Sequence[Path], root: Path) -> None:
    """A brute force may borrow the tests of `A`, but `B` is another problem, without tests yet."""
    for stem in (file.stem for file in submissions if file.is_file()):
        theirs, ours = _LABEL.fullmatch(owner), _LABEL.fullmatch(stem)
        if theirs and ours and theirs[1].lower() != ours[1].lower():
            raise InputError(
                f"{root} holds tests for {owner} but none for {stem}; to use them all the same, "
                "name their files"
            )


def _sources_in(folder: Path) -> list[Path]:
    """List the solutions. A generator's tests may be named after it too, but it reads nothing."""
    sources = (file for file in folder.iterdir() if file.suffix in _SOURCES and file.is_file())
    texts = {file: read_bytes(file) for file in sources}
    return [
        file
        for file, text in texts.items()
        if _READS_INPUT.search(text) or not _GENERATES.search(text)
    ]
