"""A problem keeps its solutions in folders, which with `submissions.yaml` say what each must do."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from propjudge._model.expectation import ANY_VERDICT, Expectation
from propjudge._model.globs import matches
from propjudge._model.result import Verdict
from propjudge._storage.submissions_yaml import CRASHES, Entry, read_entries

EXPECTATIONS = "submissions.yaml"

_AC, _WA, _TLE = (frozenset({verdict}) for verdict in (Verdict.AC, Verdict.WA, Verdict.TLE))

FOLDERS = {
    "accepted": Expectation(permitted=_AC),
    "partially_accepted": Expectation(is_partial=True),
    "wrong_answer": Expectation(permitted=_AC | _WA, required=_WA, use_for_time_limit=False),
    "time_limit_exceeded": Expectation(required=_TLE),
    "memory_limit_exceeded": Expectation(required=frozenset({Verdict.MLE})),
    "output_limit_exceeded": Expectation(required=frozenset({Verdict.OLE})),
    "run_time_error": Expectation(required=CRASHES),
    "brute_force": Expectation(required=_TLE | CRASHES),
    "rejected": Expectation(required=ANY_VERDICT - _AC),
}
_STRICTER_FOLDERS = {
    "icpc-legacy": {
        "time_limit_exceeded": Expectation(permitted=_AC | _WA | _TLE, required=_TLE),
    },
    "icpc": {
        "wrong_answer": Expectation(permitted=_AC | _WA, required=_WA),
        "time_limit_exceeded": Expectation(permitted=_AC | _TLE, required=_TLE),
        "run_time_error": Expectation(permitted=_AC | CRASHES, required=CRASHES),
        "brute_force": Expectation(permitted=_AC | _TLE | CRASHES, required=_TLE | CRASHES),
    },
}
_ICPC_NAME = re.compile(r"[a-zA-Z0-9_][a-zA-Z0-9_.+-]*")


@dataclass(frozen=True)
class Solution:
    path: Path
    folder: str
    expectations: tuple[Expectation, ...] = ()
    language: str = ""
    """This is a code of the ICPC format, such as `python3`. Without one, the extension decides."""
    entrypoint: str = ""
    is_model: bool = False

    @property
    def name(self) -> str:
        return f"{self.folder}/{self.path.name}"

    @property
    def verdicts(self) -> frozenset[Verdict]:
        """Give the verdicts that it may earn as a whole."""
        overall = (each.permitted for each in self.expectations if each.covers_all)
        demands = (each.required for each in self.expectations if Verdict.AC not in each.required)
        return ANY_VERDICT.intersection(*overall, next(demands, ANY_VERDICT))

    @property
    def accepted(self) -> bool:
        """Say whether it must pass every test."""
        return self.verdicts == _AC and not any(each.is_partial for each in self.expectations)

    @property
    def must_fail(self) -> bool:
        """Say whether some test must reject it. A solution may be neither this nor accepted."""
        return Verdict.AC not in self.verdicts or any(each.is_partial for each in self.expectations)


def folder_defaults(format: str | None) -> dict[str, Expectation]:
    return FOLDERS | _STRICTER_FOLDERS.get(format or "", {})


def find_solutions(root: Path | None, format: str | None = None) -> list[Solution]:
    """List the files and folders of which something is expected, in a fixed order.

    `format` is that of the package, if there is one, since each reads the folders in its own way.
    """
    if root is None or not root.is_dir():
        return []
    entries = read_entries(root / EXPECTATIONS, folder_defaults(format))
    solutions = []
    for candidate in _candidates(root, format):
        if own := [entry for glob, entry in entries.items() if matches(glob, candidate.name)]:
            solutions.append(_with_entries(candidate, own))
    return solutions


def oversights(root: Path | None, format: str | None = None) -> list[str]:
    """Tell of the folders of which nothing is expected, and of the globs that match nothing."""
    if root is None or not root.is_dir():
        return []
    globs = read_entries(root / EXPECTATIONS, {})
    names = [candidate.name for candidate in _candidates(root, format)]
    unnamed = [name for name in names if not any(matches(g, name) for g in [*FOLDERS, *globs])]
    unused = [glob for glob in globs if not any(matches(glob, name) for name in names)]
    notes = [f"ignored {', '.join(unnamed)}: no verdict's folder or {EXPECTATIONS} names them"]
    return notes * bool(unnamed) + [
        f"{glob!a} in {EXPECTATIONS} matches no solution" for glob in unused if glob not in FOLDERS
    ]


def _candidates(root: Path, format: str | None) -> list[Solution]:
    def entries(folder: Path) -> list[Path]:
        found = sorted(folder.iterdir()) if folder.is_dir() else []
        return [
            path
            for path in found
            if not path.name.startswith((".", "__"))
            and (format != "icpc" or _ICPC_NAME.fullmatch(path.name))
        ]

    folders = dict.fromkeys([*FOLDERS, *(path.name for path in entries(root))])
    return [Solution(path, folder) for folder in folders for path in entries(root / folder)]


def _with_entries(solution: Solution, entries: list[Entry]) -> Solution:
    """All the expectations hold. Of the other keys, the last to be given wins."""
    for entry in entries:
        solution = replace(
            solution,
            expectations=solution.expectations + entry.expectations,
            language=entry.language or solution.language,
            entrypoint=entry.entrypoint or solution.entrypoint,
            is_model=entry.is_model or solution.is_model,
        )
    return solution
