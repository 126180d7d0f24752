"""A problem's solutions, in folders named for the verdict they should earn."""

from dataclasses import dataclass
from pathlib import Path

from propjudge._model.result import Verdict

_FAILING = frozenset(Verdict) - {Verdict.AC, Verdict.CE}

# ICPC packages know no memory or output verdict, and file those under the nearest folder.
FOLDERS: dict[str, frozenset[Verdict]] = {
    "accepted": frozenset({Verdict.AC}),
    "wrong_answer": frozenset({Verdict.WA}),
    "time_limit_exceeded": frozenset({Verdict.TLE}),
    "memory_limit_exceeded": frozenset({Verdict.MLE}),
    "output_limit_exceeded": frozenset({Verdict.OLE}),
    "run_time_error": frozenset({Verdict.RTE, Verdict.MLE}),
    "brute_force": frozenset({Verdict.TLE, Verdict.RTE, Verdict.MLE}),
    "rejected": _FAILING,
}


@dataclass(frozen=True)
class Solution:
    path: Path
    folder: str

    @property
    def name(self) -> str:
        return f"{self.folder}/{self.path.name}"

    @property
    def accepted(self) -> bool:
        return self.folder == "accepted"

    @property
    def verdicts(self) -> frozenset[Verdict]:
        return FOLDERS[self.folder]


def find_solutions(root: Path | None) -> list[Solution]:
    """Every file or folder directly inside a verdict's folder, in a fixed order."""
    return [
        Solution(path, folder)
        for folder in FOLDERS
        if root is not None and (root / folder).is_dir()
        for path in sorted((root / folder).iterdir())
        if not path.name.startswith((".", "__"))
    ]
