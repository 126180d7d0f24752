"""A submission may be a stranger's code, so a boundary says which files it may take along."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

_PROPJUDGE = Path(__file__).resolve().parents[2]  # It holds the bundled problems' solutions.


@dataclass(frozen=True)
class Boundary:
    """All its paths are resolved, so that a link leads nowhere new."""

    secret: frozenset[Path] = frozenset()
    """These files and folders are the problem's."""
    problem_libraries: frozenset[Path] = frozenset()
    """The problem's programs take these along. So may their author's own submission."""
    submissions: frozenset[Path] = frozenset()
    in_class: frozenset[Path] = frozenset()
    """These submissions were found in a folder, rather than named."""

    def objection(self, file: Path, main: Path, libraries: Iterable[Path]) -> str | None:
        """Say why the file must not go with the submission `main`, if it must not."""
        real, main = file.resolve(), main.resolve()
        home = main.parent
        is_near = real.is_relative_to(home)
        barred = {place for place in (real, *real.parents) if place in self.secret}
        # A package's own submissions lie inside it, with their headers.
        if is_near:
            barred -= {home, *home.parents}
        if barred or real.is_relative_to(_PROPJUDGE):
            return "it belongs to the problem"
        if real in self.submissions:
            return "it is another submission; if it is a library, put it in a folder for --include"
        if any(folder in self._homes for folder in real.parents if folder not in main.parents):
            return "it lies in another submission's folder"
        if any(real.is_relative_to(folder.resolve()) for folder in libraries):
            return None
        if any(place.name[:1] == "." for place in real.parents if place not in main.parents):
            return "it lies in a hidden folder; name that folder with --include"
        if main not in self.in_class:
            return None
        if real in self.problem_libraries:
            return "the problem's programs use it; to share it, name its folder with --include"
        if not is_near:
            return "it lies outside the submission's folder; name its folder with --include"
        return None

    @cached_property
    def _homes(self) -> set[Path]:
        return {submission.parent for submission in self.submissions}
