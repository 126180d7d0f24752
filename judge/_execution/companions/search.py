"""A search gathers the companions of one program, whatever its language."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from propjudge._execution.companions.boundary import Boundary
from propjudge._model.errors import InputError
from propjudge._model.text import decode_saved
from propjudge._storage.files import read_bytes

MAX_SOURCE_MIB = 16
MAX_COMPANIONS = 1500
A_PROGRAM = "it is a program of its own; if it is a library, put it in a folder for --include"


def read_source(path: Path) -> str:
    return decode_saved(read_bytes(path, MAX_SOURCE_MIB))


@dataclass
class Search:
    main: Path
    libraries: Sequence[Path]
    """These are the include folders, in the order in which they are searched."""
    boundary: Boundary | None
    """A program of the problem has none."""
    texts: dict[Path, str]
    """This holds the files that were taken, the main one first."""
    places: dict[Path, Path] = field(default_factory=dict)
    """A file that is listed here must appear in another place than its own."""
    withheld: dict[Path, str] = field(default_factory=dict)
    """This says why each file was refused."""
    used_libraries: set[Path] = field(default_factory=set)
    in_place: list[Path] = field(default_factory=list)
    """The compiler may read these headers where they are, since a macro may name them."""

    def take(self, file: Path, objection: Callable[[Path], str | None]) -> bool:
        """Take the file if it may travel, and say whether it is new.

        `objection` gets the file that any links lead to, and knows what the language calls source.
        """
        if file in self.texts or file in self.withheld:
            return False
        why = self.boundary and (self.refusal(file) or objection(file.resolve()))
        if why and not (why == A_PROGRAM and self._is_in_a_library_apart(file)):
            self.withheld[file] = why
            return False
        if len(self.texts) > MAX_COMPANIONS:
            raise InputError(
                f"{self.main.name} needs more than {MAX_COMPANIONS:,} files of its own; "
                "install the library on this machine instead"
            )
        self.texts[file] = read_source(file)
        return True

    def _is_in_a_library_apart(self, file: Path) -> bool:
        """An include folder that holds the submission may hold other submissions too."""
        folders = (folder.resolve() for folder in self.libraries)
        above_main = self.main.resolve().parents
        return any(f in file.resolve().parents and f not in above_main for f in folders)

    def refusal(self, file: Path) -> str | None:
        return self.boundary.objection(file, self.main, self.libraries) if self.boundary else None


def first_file(candidates: Iterable[Path]) -> Path | None:
    """Give the first that exists, by a path without `..`."""
    if (found := next(filter(os.path.isfile, candidates), None)) is None:
        return None
    plain = Path(os.path.normpath(found))
    return plain if plain.is_file() and plain.samefile(found) else found.resolve()
