"""This module follows the modules of Rust and JavaScript, and the classes of Java."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from propjudge._execution.companions.search import A_PROGRAM, Search, first_file, read_source

_RUST_MODULE = re.compile(r'(?:#\[path\s*=\s*"([^"\0]+)"\]\s*)?(?:\bpub\S*\s+)?\bmod\s+(\w+)\s*;')
_RUST_INCLUDE = re.compile(r'\binclude!\(\s*"([^"\0]+)"')
_JS_MODULE = re.compile(r"""\b(?:require|import|from)\s*\(?\s*["'](\.\.?/[^"'\n\0]+)["']""")
_JAVA_TYPE = re.compile(r"\b[A-Z]\w*")
_JAVA_DECLARED = re.compile(r"\b(?:class|interface|enum|record)\s+(\w+)")
_JAVA_IMPORT = re.compile(r"\bimport\s+(?:static\s+)?((?:[a-z]\w*\.)+)(\w+|\*)")


@dataclass(frozen=True)
class Modules:
    extensions: tuple[str, ...]
    is_library: Callable[[str], bool]
    named: Callable[[Search, Path], Iterator[Path | None]]
    """This gives the file, if any, for each name that one file of the program uses."""

    def gather(self, search: Search) -> None:
        pending = [search.main]
        while pending:
            files = filter(None, self.named(search, pending.pop()))
            pending += [file for file in files if search.take(file, self._objection)]

    def _objection(self, file: Path) -> str | None:
        if file.suffix not in self.extensions:
            return "it is not a source file"
        return None if self.is_library(read_source(file)) else A_PROGRAM


def _rust_modules(search: Search, file: Path) -> Iterator[Path | None]:
    text = search.texts[file]
    for path, name in _RUST_MODULE.findall(text):
        names = [path] if path else [f"{name}.rs", f"{name}/mod.rs"]
        yield first_file(home / n for home in (file.with_suffix(""), file.parent) for n in names)
    yield from (first_file([file.parent / path]) for path in _RUST_INCLUDE.findall(text))


def _javascript_modules(search: Search, file: Path) -> Iterator[Path | None]:
    for name in _JS_MODULE.findall(search.texts[file]):
        yield first_file(file.parent / (name + end) for end in ("", ".js", "/index.js"))


def _java_classes(search: Search, file: Path) -> Iterator[Path | None]:
    """javac looks for a class beside the program, in the folders that its package names."""
    text, home = search.texts[file], search.main.parent
    types = sorted(set(_JAVA_TYPE.findall(text)) - set(_JAVA_DECLARED.findall(text)))
    own = search.places.get(file, file).parent.relative_to(home)
    packages = [own, *(Path(*name.split(".")) for name, _ in _JAVA_IMPORT.findall(text))]
    for name in (package / f"{type}.java" for package in dict.fromkeys(packages) for type in types):
        if found := first_file(folder / name for folder in (home, *search.libraries)):
            search.places[found] = home / name
            yield found


RUST = Modules((".rs",), lambda text: not re.search(r"\bfn\s+main\s*\(", text), _rust_modules)
JAVA = Modules((".java",), lambda text: not re.search(r"\bvoid\s+main\s*\(", text), _java_classes)
JAVASCRIPT = Modules(
    (".js", ".mjs", ".cjs"),
    lambda text: bool(re.search(r"\bexports?\b", text)),
    _javascript_modules,
)
