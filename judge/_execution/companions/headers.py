"""This module follows the `#include` lines of C and C++."""

import os
import re
from pathlib import Path

from propjudge._execution.companions.search import A_PROGRAM, Search, first_file, read_source
from propjudge._storage.folders import visible_files

HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc", ".tpp")
_SOURCES = (".c", ".cc", ".cpp", ".cxx", ".c++")
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n\0]{1,200})[">]', re.MULTILINE)
_BY_MACRO = re.compile(r"^[ \t]*#[ \t]*include[ \t]+(?!__FILE__)\w", re.MULTILINE)
_DIRECTIVE = re.compile(r"^[ \t]*#(include\b|pragma |define |ifndef )", re.MULTILINE)
_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_CONDITION_OR_MAIN = re.compile(r"^[ \t]*#[ \t]*(if|endif)|\bmain\s*\(", re.MULTILINE)
_SYSTEM_FOLDERS = ("/usr/include", "/usr/local/include")


def gather(search: Search) -> None:
    libraries = [folder for folder in search.libraries if not is_installed(folder)]
    pending = [search.main]
    while pending:
        file = pending.pop()
        for opening, name in _INCLUDE.findall(search.texts[file]):
            folders = [*[file.parent] * (opening == '"'), *libraries, search.main.parent]
            if header := first_file(folder / name for folder in folders):
                if search.take(header, _objection):
                    pending.append(header)
                    if opening == '"' and (file.parent / name).is_file():
                        # Among the copies, `..` does not follow a link.
                        beside = search.places.get(file, file).parent
                        search.places[header] = Path(os.path.normpath(beside / name))
                search.used_libraries.update(f for f in libraries if (f / name).is_file())
    if any(map(_BY_MACRO.search, search.texts.values())):
        files = (file for folder in libraries for file in visible_files(folder))
        headers = (file for file in files if file.resolve().suffix in HEADERS)
        search.in_place += [header for header in headers if not search.refusal(header)]


def is_installed(folder: Path) -> bool:
    """Every compiler may read the system's headers, so they need not travel."""
    return any(map(folder.is_relative_to, _SYSTEM_FOLDERS))


def is_library(text: str) -> bool:
    """A library has no `main`, except one for its own tests under an `#if`."""
    depth = 0
    for found in _CONDITION_OR_MAIN.finditer(_COMMENT.sub(" ", text)):
        if not found[1] and depth <= 0:
            return False
        depth += {"if": 1, "endif": -1}.get(found[1], 0)
    return True


def _objection(file: Path) -> str | None:
    if file.suffix.lower() in HEADERS:
        return None
    # `atcoder/all` has no extension, but neither have some tests and many private files.
    if file.suffix.lower() in _SOURCES or (
        not file.suffix and _DIRECTIVE.search(read_source(file))
    ):
        return None if is_library(read_source(file)) else A_PROGRAM
    return "it is not a source file"
