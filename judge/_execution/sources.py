"""This module collects a program's source: its folder, or its file with its companions."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol

from propjudge._execution.companions import headers, other_modules, python_modules
from propjudge._execution.companions.boundary import Boundary
from propjudge._execution.companions.search import Search, read_source
from propjudge._execution.languages import EXECUTABLE, Language, by_extension
from propjudge._execution.user_paths import UserPaths, as_shown
from propjudge._model.errors import InputError
from propjudge._model.text import decode, digest, encode
from propjudge._storage.files import read_bytes
from propjudge._storage.folders import visible_files

ENTRY_NAMES = ("__main__", "main", "Main")
# A build is kept as plain files, so the links that a script makes are replaced by copies.
_BUILD_SCRIPT = """./build && find . -type l -exec sh -c '
    for link; do cp -RL "$link" "$link.copy" && rm "$link" && mv "$link.copy" "$link"; done
    true' sh {} +"""
_EXECUTABLE_STARTS = (b"\x7fELF", b"#!", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


class _Finder(Protocol):
    def gather(self, search: Search) -> None: ...

    def is_library(self, text: str, /) -> bool: ...


_FINDERS: dict[str, _Finder] = {
    "python": python_modules,
    "java": other_modules.JAVA,
    "rust": other_modules.RUST,
    "javascript": other_modules.JAVASCRIPT,
}


@dataclass(frozen=True)
class Code:
    language: Language
    files: dict[str, bytes]
    """Contents by relative path."""
    main: str
    units: tuple[str, ...]
    """The files to compile, the main one among them."""
    origin: Path | None = None
    """Where the main file is, if it is on disk."""
    paths: UserPaths = field(default_factory=UserPaths)
    companions: tuple[Path, ...] = ()
    """The headers and modules among the files came from here."""
    libraries: tuple[str, ...] = ()
    """These are its include folders. A relative one lies among the files."""
    in_place: tuple[Path, ...] = ()
    """These headers were not copied, but a macro may name them."""
    withheld: tuple[str, ...] = ()
    """Each sentence tells of a file that it names and may not have."""
    working_files: tuple[str, ...] = ()
    """It finds these files and folders of its build in its working directory."""

    @property
    def fingerprint(self) -> str:
        stamps = [(file, file.stat().st_mtime_ns) for file in self.in_place if file.exists()]
        contents = (part for file in self.files.items() for part in file)
        return digest(self.language, self.main, self.libraries, stamps, *contents)

    @property
    def text(self) -> str:
        source = self.files[self.main]
        return "" if b"\0" in source else decode(source)

    def renamed(self, old: str, new: str) -> "Code":
        """Give the code with another name for one of its units. Messages keep the user's."""

        def name(of: str) -> str:
            return new if of == old else of

        return replace(
            self,
            files={name(file): content for file, content in self.files.items()},
            main=name(self.main),
            units=tuple(map(name, self.units)),
            paths=replace(
                self.paths, files={name(f): path for f, path in self.paths.files.items()}
            ),
        )


def from_text(language: Language, name: str, text: str) -> Code:
    return Code(language, {name: encode(text)}, name, (name,))


def detect(languages: dict[str, Language], path: Path) -> Language | None:
    """The language of a file, by its extension, or by its being ready to run."""
    if language := by_extension(languages, path):
        return language
    if path.is_file() and os.access(path, os.X_OK):
        with path.open("rb") as file:
            if file.read(4).startswith(_EXECUTABLE_STARTS):
                return languages[EXECUTABLE]
    return None


def collect(
    languages: dict[str, Language],
    path: Path,
    language: Language | None,
    libraries: Sequence[Path],
    boundary: Boundary | None,
) -> Code:
    """Read a program. `libraries` are the include folders that the user has given."""
    if path.is_dir():
        return _collect_folder(languages, path, libraries, boundary)
    language, main = language or detect(languages, path), Path(os.path.abspath(path))
    if language is None:
        read_bytes(path)  # A missing file has a plainer explanation.
        raise InputError(
            f"cannot tell the language of {path}; name it with --language ({', '.join(languages)})"
        )
    if language.name == EXECUTABLE:
        return Code(language, {main.name: read_bytes(path)}, main.name, (main.name,), main)
    folders = list(dict.fromkeys([*libraries, *language.libraries_in_environment()]))
    search = Search(main, folders, boundary, {main: read_source(path)})
    if finder := _finder(language):
        finder.gather(search)
    return _laid_out(language, search, str(path))


def is_library(language: Language, path: Path) -> bool:
    """Say whether a source file is only of use to other programs."""
    finder = _finder(language)
    return finder is not None and finder.is_library(read_source(path))


def _finder(language: Language) -> _Finder | None:
    return headers if language.headers else _FINDERS.get(language.name)


def _laid_out(language: Language, search: Search, given: str) -> Code:
    """Name the files from the folder that holds them all, so that they still find each other."""
    places = {file: search.places.get(file, file) for file in search.texts}
    used = [folder for folder in search.libraries if folder in search.used_libraries]
    copied = used if language.headers else []
    root = os.path.commonpath([*copied, *(place.parent for place in places.values())])
    names = {file: os.path.relpath(place, root) for file, place in places.items()}
    libraries = [f"./{os.path.relpath(folder, root)}" for folder in copied]
    if language.headers:
        libraries += [
            str(f) for f in search.libraries if search.in_place or headers.is_installed(f)
        ]
    else:
        libraries += [str(folder) for folder in used if folder != search.main.parent]
    main = names[search.main]
    shown = {name: as_shown(file) for file, name in names.items()} | {main: given}
    return Code(
        language,
        {names[file]: encode(text) for file, text in search.texts.items()},
        main,
        (main,),
        search.main,
        UserPaths(as_shown(Path(root)), shown),
        companions=tuple(search.texts)[1:],
        libraries=tuple(libraries),
        in_place=tuple(search.in_place),
        withheld=tuple(f"{as_shown(f)} was withheld: {why}" for f, why in search.withheld.items()),
    )


def _collect_folder(
    languages: dict[str, Language],
    folder: Path,
    libraries: Sequence[Path],
    boundary: Boundary | None,
) -> Code:
    """A program of several files, as ICPC packages have them."""
    paths = {path.relative_to(folder).as_posix(): path for path in visible_files(folder)}
    if (folder / "__main__.py").is_file():
        paths["__main__.py"] = folder / "__main__.py"
    files = {name: read_bytes(path) for name, path in paths.items()}
    if "build" in files or "run" in files:
        scripted = Language(
            name="scripts",
            title="its build and run scripts",
            compile=["/bin/sh", "-c", _BUILD_SCRIPT] if "build" in files else [],
            run=["{folder}/run"],
        )
        return Code(scripted, files, "run" if "run" in files else "build", ())
    kinds = {name: by_extension(languages, path) for name, path in paths.items()}
    language = next(filter(None, kinds.values()), None)
    if language is None:
        raise InputError(f"cannot tell the language of {folder}")
    units = tuple(name for name, kind in kinds.items() if kind is language)
    main = next((name for name in units if Path(name).stem in ENTRY_NAMES), units[0])
    origin, shown = paths[main].absolute(), {name: str(path) for name, path in paths.items()}
    code = Code(language, files, main, units, origin, UserPaths(str(folder), shown))
    if not language.headers:
        return code
    # What it includes from a library is read in place, since the folder is taken as it is.
    alone = collect(languages, paths[main], language, libraries, boundary)
    outside = (
        file for file in alone.companions if Path(os.path.abspath(folder)) not in file.parents
    )
    return replace(code, libraries=tuple(map(str, libraries)), in_place=tuple(outside))
