"""Collecting a program's source: its file, or its folder, and the local headers it includes."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from propjudge._execution.languages import EXECUTABLE, Language, by_extension
from propjudge._model.errors import InputError
from propjudge._model.text import decode, decode_saved, digest, encode
from propjudge._storage.files import read_bytes
from propjudge._storage.folders import visible_files

MAX_SOURCE_MIB = 16

_INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n\0]{1,200})[">]', re.MULTILINE)
_HEADERS = (".h", ".hh", ".hpp", ".hxx")
_ENTRY_NAMES = ("__main__", "main", "Main")
_EXECUTABLE_STARTS = (b"\x7fELF", b"#!", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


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

    @property
    def fingerprint(self) -> str:
        return digest(self.language, self.main, *(x for file in self.files.items() for x in file))

    @property
    def text(self) -> str:
        source = self.files[self.main]
        return "" if b"\0" in source else decode(source)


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
    languages: dict[str, Language], path: Path, language: Language | None, *, trusted: bool
) -> Code:
    if path.is_dir():
        return _collect_folder(languages, path)
    language = language or detect(languages, path)
    content = _read(path, language)
    if language is None:
        raise InputError(
            f"cannot tell the language of {path}; name it with --language ({', '.join(languages)})"
        )
    main = Path(os.path.abspath(path))
    files = {main: content}
    if language.headers:
        _add_headers(main, main.parent, files, language, trusted)
    root = os.path.commonpath([file.parent for file in files])
    name = os.path.relpath(main, root)
    named = {os.path.relpath(file, root): data for file, data in files.items()}
    return Code(language, named, name, (name,), main)


def _read(path: Path, language: Language | None) -> bytes:
    if language is None or language.name == EXECUTABLE:
        return read_bytes(path)
    return encode(decode_saved(read_bytes(path, MAX_SOURCE_MIB)))


def _add_headers(
    file: Path, home: Path, files: dict[Path, bytes], language: Language, trusted: bool
) -> None:
    for name in _INCLUDE.findall(files[file]):
        header = Path(os.path.normpath(file.parent / os.fsdecode(name)))
        if header in files or not os.path.isfile(header):
            continue
        # A submission must not pull in the reference, or anything else that lies near it.
        real = header.resolve()
        if trusted or (real.suffix in _HEADERS and real.is_relative_to(home.resolve())):
            files[header] = _read(header, language)
            _add_headers(header, home, files, language, trusted)


def _collect_folder(languages: dict[str, Language], folder: Path) -> Code:
    """A program of several files, as ICPC packages have them."""
    paths = {path.relative_to(folder).as_posix(): path for path in visible_files(folder)}
    if (folder / "__main__.py").is_file():
        paths["__main__.py"] = folder / "__main__.py"
    files = {name: read_bytes(path) for name, path in paths.items()}
    if "build" in files or "run" in files:
        scripted = Language(
            name="scripts",
            title="its build and run scripts",
            compile=["/bin/sh", "-c", "./build"] if "build" in files else [],
            run=["{folder}/run"],
        )
        return Code(scripted, files, "run" if "run" in files else "build", ())
    kinds = {name: by_extension(languages, path) for name, path in paths.items()}
    language = next(filter(None, kinds.values()), None)
    if language is None:
        raise InputError(f"cannot tell the language of {folder}")
    units = tuple(name for name, kind in kinds.items() if kind is language)
    main = next((name for name in units if Path(name).stem in _ENTRY_NAMES), units[0])
    return Code(language, files, main, units, paths[main].absolute())
