"""Polygon takes each program as one source file, and `p2d` copies that file to an ICPC package.

So headers are written into the source, and a checker or an interactor is made to answer in the
convention of whichever judge calls it.
"""

from __future__ import annotations

import json
import re
from dataclasses import replace
from importlib.resources import files as files_of
from pathlib import Path
from typing import Literal, NamedTuple, NoReturn

from propjudge._model.errors import InputError
from propjudge._model.text import decode
from propjudge._packages.package_files import Files, PackageFile
from propjudge._packages.program_files import CPP, SOURCES, C, ProgramFiles

Role = Literal["checker", "interactor", "validator"]

TESTLIB = "testlib.h"
_PYTHON = {".py", ".py3"}
_MARK = "serve both Polygon and a judge of ICPC packages"
"""Every adapted file says this, and needs no second adapter if it is exported again."""
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*(?:include[ \t]*["<]([^">\n]+)[">]|pragma once)', re.M)

FUNCTION_CHECKER = f'''
"""This checker can {_MARK}.

It runs as `checker.py INPUT OUTPUT ANSWER`, or as `checker.py INPUT ANSWER FEEDBACK_DIR < OUTPUT`.
"""

if __name__ == "__main__":
    import traceback
    from pathlib import Path

    given, second, third = map(Path, sys.argv[1:4])
    is_icpc = third.is_dir()
    try:
        output = sys.stdin.buffer.read() if is_icpc else second.read_bytes()
        answer = (second if is_icpc else third).read_bytes()
        with Importer(MODULES):
            from propjudge._packages.runtime.checking import fault_in
            $function

            fault = fault_in(function, given.read_bytes(), output, answer)
    except Exception:
        traceback.print_exc()
        sys.exit(3)  # To Polygon, Python's own status would mean a wrong answer.
    message = f"{{fault or 'ok'}}\\n".encode("utf-8", "backslashreplace")
    if is_icpc:
        (third / "judgemessage.txt").write_bytes(message)
        sys.exit(43 if fault else 42)
    sys.stderr.buffer.write(message)
    sys.exit(1 if fault else 0)
'''


class Habits(NamedTuple):
    """An adapter must know these things, which a program's convention does not tell."""

    gives_points: bool = False
    rejects_by_assertion: bool = False
    """Only a program in Python keeps this one."""


def serves_icpc_too(program: ProgramFiles) -> bool:
    """Say whether a program from `in_one_file` still works once `p2d` has copied it."""
    return TESTLIB in program.files or _MARK in _text(program, program.main or "")


def in_one_file(program: ProgramFiles, role: Role, habits: Habits) -> ProgramFiles:
    """Give a program that Polygon can call. Only testlib.h may lie beside its main file."""
    main = _main_file(program)
    suffix, is_native = Path(main).suffix, program.convention == "testlib" and not program.arguments
    is_ready = is_native and (role == "validator" or _MARK in _text(program, main))
    if suffix in CPP and is_native and TESTLIB in program.files:
        # `p2d` puts a testlib.h of its own beside a .cpp file, which speaks the ICPC convention.
        text, beside = with_headers(program, main, {TESTLIB}), {TESTLIB: program.files[TESTLIB]}
    elif suffix in C | CPP:
        text, beside = with_headers(program, main, set()), {}
        text = text if is_ready else _c_adapter(program, role, habits) + text
    elif suffix in _PYTHON and not (is_ready and len(program.files) == 1):
        text, beside = _python_adapter(program, main, role, habits), {}
    elif is_native and len(program.files) == 1:
        text, beside = _text(program, main), {}
    else:
        _refuse(program, "make it one file in testlib's convention, or write it in C++ or Python")
    name = plain_source_name(program.name, main)
    files = {name: PackageFile(text), **beside}
    return replace(program, files=files, main=name, convention="testlib", arguments=())


def plain_source_name(stem: str, main: str) -> str:
    """Give the extension by which Polygon knows the language. Java ties a name to its class."""
    suffix = Path(main).suffix
    if suffix == ".java":
        return main
    return stem + (".cpp" if suffix in CPP else ".py" if suffix in _PYTHON else suffix)


def with_headers(program: ProgramFiles, main: str, done: set[str]) -> str:
    """Write each of the program's headers, unless it is `done`, where it is first included."""
    kept = set(done)

    def expanded(name: str) -> str:
        done.add(name)
        return _INCLUDE.sub(included, _text(program, name))

    def included(line: re.Match[str]) -> str:
        if line[1] and (line[1] in kept or line[1] not in program.files):
            return line[0]
        return expanded(line[1]) + "\n" if line[1] and line[1] not in done else ""

    return expanded(main)


def from_folder(name: str, files: Files) -> ProgramFiles | None:
    """Make one file of a solution's several, if they are a C or C++ source with its headers."""
    program = ProgramFiles(name, f"the solution {name}", files)
    sources = program.sources(SOURCES)
    if len(sources) != 1 or (len(files) > 1 and not program.sources(C | CPP)):
        return None
    main = plain_source_name(name, sources[0])
    text = with_headers(program, sources[0], set()) if len(files) > 1 else files[sources[0]].data
    return replace(program, files={main: PackageFile(text)}, main=main)


def _main_file(program: ProgramFiles) -> str:
    if program.main:
        return program.main
    sources = program.sources(SOURCES)
    entries = [name for name in sources if name in ("__main__.py", "main.py")]
    if program.has_scripts or not (entries or len(sources) == 1):
        _refuse(program, "make it one source file, with headers or modules but no scripts")
    return (entries or sources)[0]


def _c_adapter(program: ProgramFiles, role: Role, habits: Habits) -> str:
    arguments = "".join(f"{json.dumps(word, ensure_ascii=False)}, " for word in program.arguments)
    return (
        f"#define ADAPTER_ROLE ADAPTER_{role.upper()}\n"
        f"#define ADAPTER_IS_ICPC {int(program.convention == 'icpc')}\n"
        f"#define ADAPTER_GIVES_POINTS {int(habits.gives_points)}\n"
        f"#define ADAPTER_ARGUMENTS {arguments.strip()}\n"
        f"{_template('adapter.c')}\n"
    )


def _python_adapter(program: ProgramFiles, main: str, role: Role, habits: Habits) -> str:
    lines = [
        f"    role={role!r},",
        f"    is_icpc={program.convention == 'icpc'},",
        *(f"    {name}={value}," for name, value in habits._asdict().items()),
        f"    arguments={program.arguments!r},",
        "    sources={",
    ]
    for name in dict.fromkeys([main, *program.files]):
        source = _text(program, name).splitlines(keepends=True) or [""]
        lines += [
            f"        {name!r}: (",
            *(f"            {line!r}" for line in source),
            "        ),",
        ]
    return "\n".join([_template("adapter.py"), "", "Adapter(", *lines, "    },", ").serve()", ""])


def _template(name: str) -> str:
    return files_of(__package__).joinpath(name).read_text(encoding="utf-8")


def _text(program: ProgramFiles, name: str) -> str:
    return decode(program.files[name].data)


def _refuse(program: ProgramFiles, cure: str) -> NoReturn:
    raise InputError(f"cannot export {program.part} to Polygon, which builds one file: {cure}")
