"""This module adds the scripts that let an ICPC judge build and call a user's programs."""

import json
import re
import shlex
from collections.abc import Mapping
from dataclasses import replace
from importlib.resources import files as resources
from pathlib import Path
from typing import NamedTuple

from propjudge._model.errors import InputError
from propjudge._packages.package_files import Files, PackageFile, under
from propjudge._packages.program_files import CPP, SOURCES, C, ProgramFiles

_CREDIT_WORDS = {
    "icpc": re.compile(rb"score"),
    "testlib": re.compile(rb"quitp|_pc\b|points|partially"),
}
_NOTHING_TO_BUILD = "# Nothing to compile."


class _Commands(NamedTuple):
    build: str
    """This is run in the program's folder."""
    start: list[str]
    """`$here` stands for that folder."""


def may_give_credit(program: ProgramFiles) -> bool:
    """A program cannot give part of the points without the words for that in its source."""
    own = (file.data for name, file in program.files.items() if Path(name).name != "testlib.h")
    return not program.bundle and any(map(_CREDIT_WORDS[program.convention].search, own))


def as_input_validator(program: ProgramFiles) -> ProgramFiles:
    """Make a validator that exits with 42, and that knows the arguments which all tests share."""
    if program.convention == "icpc" and not program.arguments:
        return buildable(program)
    files, commands = _housed(program, "program", beside={})
    line = _shell(commands.start, program.arguments) + ' "$@"' * bool(program.test_arguments)
    if program.convention == "icpc":
        return _with_scripts(program, files, commands.build, f"exec {line}")
    comment = '# testlib says "valid" with status 0, and an ICPC package with 42.'
    return _with_scripts(program, files, commands.build, f"{comment}\n{line} && exit 42\nexit 43")


def as_output_validator(
    programs: Mapping[str, ProgramFiles],
    *,
    passes: int,
    converts_credit: bool,
    scripts: bool = False,
) -> ProgramFiles:
    """Make one output validator of an `interactor`, a `checker`, or both in that order.

    `scripts` asks for `build` and `run` even where a judge could do without them.
    """
    first, *others = programs.values()
    if others or converts_credit or first.convention == "testlib":
        return _behind_the_adapter(programs, passes)
    # DOMjudge cannot tell how to build several files without a script.
    if not (first.arguments or scripts or len(first.files) > 1):
        return buildable(first)
    if first.has_scripts and not first.arguments:
        return buildable(first)
    files, commands = _housed(first, "program", beside={})
    words = '"$@"' if first.test_arguments else '"$1" "$2" "$3"'
    line = f"exec {_shell(commands.start, ())} {words} {shlex.join(first.arguments)}"
    return _with_scripts(first, files, commands.build, line.strip())


def _behind_the_adapter(programs: Mapping[str, ProgramFiles], passes: int) -> ProgramFiles:
    source = resources("propjudge._packages.runtime").joinpath("adapter.py").read_text()
    files: Files = {"adapter.py": PackageFile(source)}
    first, builds = next(iter(programs.values())), []
    settings: dict[str, object] = {"passes": passes}
    for role, program in programs.items():
        own, commands = _housed(program, f"{role}.bin", beside=files)
        files |= own
        builds.append(commands.build)
        settings[role] = {
            "command": commands.start,
            "convention": program.convention,
            "arguments": program.arguments,
            "takes_test_arguments": bool(program.test_arguments),
        }
    files["adapter.json"] = PackageFile(json.dumps(settings, indent=2) + "\n")
    # With -I, no module of the programs can take the place of a standard one.
    run = 'exec python3 -IS "$here/adapter.py" "$@"'
    return _with_scripts(first, files, "\n".join(dict.fromkeys(builds)), run)


def buildable(program: ProgramFiles) -> ProgramFiles:
    """Leave a program as it is if every judge can build it so."""
    if program.has_scripts:
        return replace(program, files={"build": _script(_NOTHING_TO_BUILD)} | program.files)
    is_alone = len(program.files) == 1
    if program.sources(C | CPP) or (is_alone and program.sources({".py"})):
        return program
    commands = _commands(program, "program")
    line = f'exec {_shell(commands.start, ())} "$@"'
    return _with_scripts(program, program.files, commands.build, line)


def _housed(program: ProgramFiles, binary: str, beside: Files) -> tuple[Files, _Commands]:
    """Move a program to a folder of its own if our scripts or the other files are in its way."""
    commands = _commands(program, binary)
    clashes = any(beside.get(name, file).data != file.data for name, file in program.files.items())
    if not (clashes or program.has_scripts):
        return program.files, commands
    folder = Path(binary).stem
    start = [word.replace("$here", f"$here/{folder}") for word in commands.start]
    return under(folder, program.files), _Commands(f"(cd {folder}\n{commands.build}\n)", start)


def _commands(program: ProgramFiles, binary: str) -> _Commands:
    if program.has_scripts:
        return _Commands(
            "./build" if "build" in program.files else _NOTHING_TO_BUILD, ["$here/run"]
        )
    built = [f"$here/{binary}"]
    if sources := program.sources(CPP):
        return _Commands(
            f"c++ -O2 -std=gnu++20 -pthread -I. -o {binary} {_units(program, sources)}", built
        )
    if sources := program.sources(C):
        return _Commands(f"cc -O2 -pthread -I. -o {binary} {_units(program, sources)} -lm", built)
    sources = program.sources(SOURCES)
    entries = [name for name in sources if Path(name).stem.lower() in ("__main__", "main")]
    main = Path(program.main or next(iter(entries or (sources if len(sources) == 1 else [])), ""))
    match main.suffix:
        case ".py" | ".py3":
            return _Commands(_NOTHING_TO_BUILD, ["python3", f"$here/{main}"])
        case ".js":
            return _Commands(_NOTHING_TO_BUILD, ["node", f"$here/{main}"])
        case ".rs":
            return _Commands(f"rustc -O --edition 2021 -o {binary} {shlex.quote(str(main))}", built)
        case ".java":
            return _Commands("javac *.java", ["java", "-cp", "$here", main.stem])
    raise InputError(
        f"cannot export {program.part}: give it a folder with `build` and `run` scripts"
    )


def _units(program: ProgramFiles, sources: list[str]) -> str:
    """A program that began as one file includes any other source that came along with it."""
    return shlex.join([program.main] if program.main else sources)


def _shell(start: list[str], arguments: tuple[str, ...]) -> str:
    def quoted(word: str) -> str:
        rest = word.removeprefix("$here")
        return shlex.quote(word) if rest == word else '"$here"' + shlex.quote(rest) * bool(rest)

    return " ".join([*map(quoted, start), *map(shlex.quote, arguments)])


def _with_scripts(program: ProgramFiles, files: Files, build: str, run: str) -> ProgramFiles:
    scripts = {"build": _script(f"set -e\n{build}"), "run": _script(f'here=$(dirname "$0")\n{run}')}
    return replace(program, files=files | scripts, main=None, convention="icpc", arguments=())


def _script(lines: str) -> PackageFile:
    return PackageFile(f"#!/bin/sh\n{lines}\n", executable=True)
