"""This module collects the files that a user's program needs."""

import ast
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NoReturn

from propjudge._model.errors import InputError
from propjudge._model.script import Convention, Script
from propjudge._packages.bundling.bundle import Bundle
from propjudge._packages.package_files import Files, PackageFile, plain_name
from propjudge._storage.files import read_bytes, read_text
from propjudge._storage.folders import files_below

C, CPP = {".c"}, {".C", ".c++", ".cc", ".cpp", ".cxx"}
SOURCES = C | CPP | {".cs", ".go", ".hs", ".java", ".js", ".kt", ".ml", ".pas", ".php", ".py"}
SOURCES |= {".py3", ".rb", ".rs", ".scala"}
_INCLUDE = re.compile(r'^([ \t]*#[ \t]*include[ \t]*)["<]([^">\n]+)[">]', re.MULTILINE)


@dataclass(frozen=True)
class ProgramFiles:
    name: str
    """It has no extension."""
    part: str
    """Messages call the program by this."""
    files: Files
    main: str | None = None
    """This is the file to start, when the user named one."""
    bundle: Bundle | None = None
    """This is set if the program was made from a function."""
    convention: Convention = "icpc"
    arguments: tuple[str, ...] = ()
    """These two say how to call a validator, a checker or an interactor."""
    test_arguments: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """If tests differ in their arguments, a judge passes these, by the name of the test."""

    @property
    def has_scripts(self) -> bool:
        return "build" in self.files or "run" in self.files

    def sources(self, suffixes: set[str]) -> list[str]:
        return sorted(name for name in self.files if Path(name).suffix in suffixes)


def collect(path: Path, part: str, libraries: Sequence[Path]) -> ProgramFiles:
    """Collect a folder or one source file, with what it needs from beside it and `libraries`."""
    name, collector = plain_name(path.stem), _Collector(part, libraries)
    if path.is_dir():
        collector.add_folder(path)
        return ProgramFiles(name, part, collector.files)
    if path.suffix not in SOURCES:
        read_bytes(path)  # A missing file has a plainer explanation.
        collector.refuse(f"{path.name} is not source code of a known kind")
    main = path.name if path.suffix == ".java" else name + path.suffix
    collector.add(path, main)
    return ProgramFiles(name, part, collector.files, main)


def collect_part(script: Script, role: str, libraries: Sequence[Path]) -> ProgramFiles:
    """Collect a validator, a checker or an interactor."""
    part = f"the {role} {script.path.name}"
    if script.convention is None:
        raise InputError(f"cannot export {part}: its convention, testlib or ICPC, is not known")
    program = collect(script.path, part, libraries)
    return replace(program, convention=script.convention, arguments=script.arguments)


def folder_files(root: Path) -> Files:
    """Read a folder as it is, but for hidden files."""
    files = {}
    for path in files_below(root, lambda name: name.startswith(".") or name == "__pycache__"):
        name = path.relative_to(root).as_posix()
        files[name] = PackageFile(read_bytes(path), executable=name in ("build", "run"))
    return files


@dataclass
class _Collector:
    """This puts the files that a program needs side by side, since some judges flatten folders."""

    part: str
    libraries: Sequence[Path]
    files: Files = field(default_factory=dict)
    origins: dict[str, Path] = field(default_factory=dict)

    def refuse(self, cause: str) -> NoReturn:
        raise InputError(f"cannot export {self.part}: {cause}")

    def add(self, path: Path, name: str) -> None:
        if name in self.origins:
            if not self.origins[name].samefile(path):
                self.refuse(f"it needs two files named {name}")
            return
        self.origins[name] = path
        text = read_text(path)
        if path.suffix == ".py":
            for module in self._local_modules(path, text):
                self.add(module, module.name)
        else:
            text = _INCLUDE.sub(lambda line: self._included(line, path), text)
        self.files[name] = PackageFile(text if text.endswith("\n") else text + "\n")

    def add_folder(self, root: Path) -> None:
        """Add a folder's own files as they are, and the headers that it takes from `libraries`."""
        own = folder_files(root)
        self.files |= own
        self.origins |= {name: root / name for name in own}
        for name in own:
            if Path(name).suffix in C | CPP | {".h", ".hpp"} and "/" not in name:
                text = read_text(root / name)
                adapted = _INCLUDE.sub(lambda line: self._from_library(line, root), text)
                self.files[name] = own[name] if adapted == text else PackageFile(adapted)

    def _from_library(self, line: re.Match[str], root: Path) -> str:
        header = self._find(line[2], root)
        if header is None or header == root / line[2]:
            return line[0]
        self.add(header, header.name)
        return f'{line[1]}"{header.name}"'

    def _included(self, line: re.Match[str], path: Path) -> str:
        header = self._find(line[2], path.parent)
        if header is None and Path(line[2]).name == "testlib.h":
            self.refuse(f"put testlib.h beside {path.name}, or name its folder with --include")
        if header is None or (line[0].endswith(">") and header == path.parent / header.stem):
            return line[0]  # A program called `map` beside the source is not the header <map>.
        self.add(header, header.name)
        return f'{line[1]}"{header.name}"'

    def _find(self, name: str, home: Path) -> Path | None:
        places = (folder / name for folder in (home, *self.libraries))
        return next(filter(Path.is_file, places), None)

    def _local_modules(self, path: Path, text: str) -> list[Path]:
        try:
            nodes = list(ast.walk(ast.parse(text)))
        except (SyntaxError, ValueError):
            return []
        # A file that we once exported imports the modules that it carries within a `with`.
        guards = (node for node in nodes if isinstance(node, ast.Try | ast.With))
        optional = {inner for node in guards for inner in ast.walk(node)}
        modules = []
        for node in nodes:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            names += [node.module] if isinstance(node, ast.ImportFrom) and node.module else []
            for name in (name.partition(".")[0] for name in names):
                if (module := self._find(f"{name}.py", path.parent)) and module != path:
                    modules.append(module)
                elif name not in sys.stdlib_module_names and node not in optional:
                    self.refuse(
                        f"{name} is neither in the standard library nor a file beside {path.name}"
                    )
        return modules
