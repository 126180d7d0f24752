"""This module reads `--gen` and `--test-script`, which name a problem's generators."""

import glob
import os
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from propjudge._execution.languages import by_extension, load_languages
from propjudge._model.errors import InputError
from propjudge._model.script import Script
from propjudge._parts.generators import GeneratorCommand
from propjudge._parts.problem import Problem, families
from propjudge._session.options import ProblemChoice
from propjudge._session.scripts import parse_script
from propjudge._storage.files import read_text

MAX_COMMANDS = 1000
_MAX_MIB = 1
_BLOCK_COMMENT = re.compile(r"<#--.*?-->", re.DOTALL)
_TEMPLATE = re.compile(r"</?#\w+|\$\{")
_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")
_BEFORE_A_COMMENT = re.compile(rf"(?:{_QUOTED.pattern}|(?<=\S)#|[^#])*")
_TO_A_TEST = re.compile(r">\s*(\$|[0-9]+)\s*$")
_PYTHONS = ("python", "python3")


def named_generators(choice: ProblemChoice, problem: Problem[Any]) -> dict[str, Script]:
    """Give the generators by family name. Each command of a test script is a family of its own."""
    seeded = [parse_script(gen, "--gen") for gen in choice.gen]
    if not choice.test_script:
        return _by_family(seeded)
    own = (each for each in families(problem).values() if isinstance(each, Path | Script))
    known = [*seeded, *(Script(each) if isinstance(each, Path) else each for each in own)]
    commands = read_test_script(Path(choice.test_script), known)
    # A bare `--gen` may only be there to tell the script where its program is.
    used = {command.path for command in commands.values()}
    return commands | _by_family([s for s in seeded if s.arguments or s.path not in used])


def _by_family(scripts: list[Script]) -> dict[str, Script]:
    """Name each generator by its file, or by its whole command where files share a name."""
    names = [script.path.name for script in scripts]
    return {
        name if names.count(name) == 1 else " ".join([str(script.path), *script.arguments]): script
        for name, script in zip(names, scripts, strict=True)
    }


def read_test_script(path: Path, known: Sequence[Script] = ()) -> dict[str, Script]:
    """Give the commands by their text. Each names a `known` program, or one beside the script."""
    text = _BLOCK_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), read_text(path, _MAX_MIB))
    commands: dict[str, Script] = {}
    lines: dict[str, int] = {}
    programs: dict[str, Script] = {}
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if not (words := _words(line)):
                continue
            name, command = words[0], shlex.join(words)
            if lines.setdefault(command, number) != number:
                raise InputError(
                    f"line {lines[command]} is the same, and would give the same test. Add an "
                    "argument that tells them apart"
                )
            if len(lines) > MAX_COMMANDS:
                raise InputError(f"a test script may have at most {MAX_COMMANDS:,} commands")
            program = programs[name] = programs.get(name) or _program(name, path.parent, known)
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
        commands[command] = GeneratorCommand(
            program.path, tuple(words[1:]), interpreter=program.interpreter
        )
    if not commands:
        raise InputError(f"{path} lists no tests: write one on each line, as in `gen 10 5 > $`")
    return commands


def _words(line: str) -> list[str]:
    """Give the generator's name and its arguments, or nothing for a comment."""
    command = _TO_A_TEST.sub("", _BEFORE_A_COMMENT.findall(line)[0])
    if _TEMPLATE.search(command):
        raise InputError("FreeMarker templates are not expanded: write a line for each test")
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise InputError(f"cannot split it into words: {str(error).lower()}") from None
    if {*"<>|;&"} & {*_QUOTED.sub("", command)}:
        raise InputError("a line runs one generator, and has no pipe or file name: `gen 10 5 > $`")
    return words[1:] if words[1:] and words[0] in _PYTHONS else words


def _program(name: str, folder: Path, known: Sequence[Script]) -> Script:
    for script in known:
        if os.path.normpath(name) in (script.path.stem, script.path.name):
            return script
    path, languages = folder / name, load_languages()
    alike = sorted(map(Path, glob.glob(f"{glob.escape(str(path))}.*")))
    sources = [each for each in alike if each.stem == path.name and by_extension(languages, each)]
    if len(sources) > 1:
        raise InputError(f"{name} may be {' or '.join(s.name for s in sources)}: write which")
    if not (sources or os.path.exists(path)):
        raise InputError(
            f"no generator is called {name}: put its source beside the script, or give --gen"
        )
    return Script(sources[0] if sources else path)
