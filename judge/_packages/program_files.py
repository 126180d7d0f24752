"""This module collects the files that a user's program needs, and adds scripts that adapt it."""

import ast
import re
import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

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

_RUN = {
    ("icpc", "validator"): "exec {program} {arguments}",
    ("icpc", "checker"): 'exec {program} "$1" "$2" "$3" {arguments}',
    ("testlib", "validator"): """\
# testlib says "valid" with status 0, and an ICPC package with 42.
{program} {arguments} && exit 42
exit 43""",
    ("testlib", "checker"): """\
# Calls a testlib checker in the way that an ICPC package calls an output validator.
output="$3/team_output.txt" message="$3/judgemessage.txt"
cat > "$output" || exit 1
{program} "$1" "$output" "$2" {arguments} > "$message" 2>&1
status=$?
rm -f "$output"
# Python, Java and Node crash with status 1, which must not pass for a wrong answer.
grep -Eq '^(Traceback [(]most recent|Exception in thread|Node[.]js v)' "$message" && exit 1
case $status in
    0) exit 42 ;;
    1 | 2 | 4 | 8) exit 43 ;;
    *) exit 1 ;;
esac""",
}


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

    @property
    def has_scripts(self) -> bool:
        return "build" in self.files or "run" in self.files

    def sources(self, suffixes: set[str]) -> list[str]:
        return sorted(name for name in self.files if Path(name).suffix in suffixes)


def collect(path: Path, part: str, libraries: Sequence[Path]) -> ProgramFiles:
    """Collect a folder or one source file, with what it needs from beside it and `libraries`."""
    name = plain_name(path.stem)
    if path.is_dir():
        return ProgramFiles(name, part, _folder(path))
    if path.suffix not in SOURCES:
        read_bytes(path)  # A missing file has a plainer explanation.
        raise InputError(f"cannot export {part}: {path.name} is not source code of a known kind")
    main = path.name if path.suffix == ".java" else name + path.suffix
    files: Files = {}
    _add(path, main, files, {}, part, libraries)
    return ProgramFiles(name, part, files, main)


def _folder(root: Path) -> Files:
    files = {}
    for path in files_below(root, lambda name: name.startswith(".") or name == "__pycache__"):
        name = path.relative_to(root).as_posix()
        files[name] = PackageFile(read_bytes(path), executable=name in ("build", "run"))
    return files


def _add(
    path: Path,
    name: str,
    files: Files,
    origins: dict[str, Path],
    part: str,
    libraries: Sequence[Path],
) -> None:
    """Add a file and what it needs, all side by side, since some judges flatten folders."""
    if name in origins:
        if not origins[name].samefile(path):
            raise InputError(f"cannot export {part}: it needs two files named {name}")
        return
    origins[name] = path
    text = read_text(path)

    def include(line: re.Match[str]) -> str:
        places = [folder / line[2] for folder in (path.parent, *libraries)]
        header = next(filter(Path.is_file, places), places[0])
        if not header.is_file() or (line[0].endswith(">") and not header.suffix):
            if header.name == "testlib.h":
                raise InputError(f"cannot export {part}: put testlib.h beside {path.name}")
            return line[0]
        _add(header, header.name, files, origins, part, libraries)
        return f'{line[1]}"{header.name}"'

    if path.suffix == ".py":
        for module in _local_modules(path, text, part):
            _add(module, module.name, files, origins, part, libraries)
    else:
        text = _INCLUDE.sub(include, text)
    files[name] = PackageFile(text if text.endswith("\n") else text + "\n")


def _local_modules(path: Path, text: str, part: str) -> list[Path]:
    try:
        nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError):
        return []
    optional = {inner for node in nodes if isinstance(node, ast.Try) for inner in node.body}
    modules = []
    for node in nodes:
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        names += [node.module] if isinstance(node, ast.ImportFrom) and node.module else []
        for name in (name.partition(".")[0] for name in names):
            if (module := path.with_name(f"{name}.py")).is_file() and module != path:
                modules.append(module)
            elif name not in sys.stdlib_module_names and node not in optional:
                cause = f"{name} is neither in the standard library nor a file beside {path.name}"
                raise InputError(f"cannot export {part}: {cause}")
    return modules


def collect_part(script: Script, role: str, libraries: Sequence[Path]) -> ProgramFiles:
    """Collect a validator, a checker or an interactor."""
    part = f"the {role} {script.path.name}"
    if script.convention is None:
        raise InputError(f"cannot export {part}: its convention, testlib or ICPC, is not known")
    program = collect(script.path, part, libraries)
    return replace(program, convention=script.convention, arguments=script.arguments)


def in_icpc_convention(program: ProgramFiles, role: str, *, scripts: bool = False) -> ProgramFiles:
    """Make a `validator` or `checker` that an ICPC judge can build and call without arguments.

    `scripts` asks for `build` and `run` even where a judge could do without them.
    """
    part, convention = program.part, program.convention
    callable_as_is = convention == "icpc" and not program.arguments
    if program.has_scripts:
        if callable_as_is:
            return program
        raise InputError(f"cannot export {part}: its own `run` script leaves no room for ours")
    # The only languages that every judge builds for these roles.
    native = program.sources(C | CPP) or (len(program.files) == 1 and program.sources({".py"}))
    if callable_as_is and native and not scripts:
        return program

    build, command = _commands(program, part)
    run = _RUN[convention, role].format(program=command, arguments=shlex.join(program.arguments))
    added = {
        "build": PackageFile(f"#!/bin/sh\n{build}\n", executable=True),
        "run": PackageFile(f'#!/bin/sh\nhere=$(dirname "$0")\n{run}\n', executable=True),
    }
    return ProgramFiles(program.name, part, program.files | added)


def _commands(program: ProgramFiles, part: str) -> tuple[str, str]:
    """Give shell commands that build the program in its folder, and start it from `$here`."""
    if sources := program.sources(CPP):
        return f"c++ -O2 -std=gnu++20 -pthread -o program {shlex.join(sources)}", '"$here/program"'
    if sources := program.sources(C):
        return f"cc -O2 -pthread -o program {shlex.join(sources)} -lm", '"$here/program"'
    sources = program.sources(SOURCES)
    entries = [name for name in sources if Path(name).stem.lower() in ("__main__", "main")]
    main = Path(program.main or next(iter(entries or (sources if len(sources) == 1 else [])), ""))
    quoted = shlex.quote(str(main))
    match main.suffix:
        case ".py" | ".py3":
            return "# Nothing to compile.", f'python3 "$here"/{quoted}'
        case ".js":
            return "# Nothing to compile.", f'node "$here"/{quoted}'
        case ".rs":
            return f"rustc -O --edition 2021 -o program {quoted}", '"$here/program"'
        case ".java":
            return "javac *.java", f'java -cp "$here" {shlex.quote(main.stem)}'
    raise InputError(f"cannot export {part}: give it a folder with `build` and `run` scripts")
