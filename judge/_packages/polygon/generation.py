"""This module makes the inputs and answers that a standard package leaves out.

They are kept in the user's cache, each under a digest of what went into it.
"""

from __future__ import annotations

import contextlib
import functools
import re
import shlex
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from propjudge._execution.named_files import NamedFiles
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.script import Script
from propjudge._model.text import decode, digest, encode, one_line
from propjudge._packages.kept import kept_folder
from propjudge._packages.package_files import PackageFile, write_into
from propjudge._packages.polygon.testset import ListedTest
from propjudge._parts.programs import Builder, PartProgram
from propjudge._storage.files import read_bytes, read_text

_PEEKED_BYTES = 4096
_COMMANDS_PER_GENERATOR = 4
_USUAL_ARGC = re.compile(r"\b(main|registerGen|prepareOpts)\s*\((\s*int)?\s*argc\b")
_COUNTS_ARGUMENTS = re.compile(r"\bargc\b|\bopt\s*(<[^<>]*>)?\s*\(\s*\d+\s*,")


def kept(make: Callable[[], Mapping[str, bytes]], *ingredients: object) -> Path:
    """Give a folder of the files that `make` gives, which is called once for equal ingredients."""

    def fill(folder: Path) -> None:
        write_into(folder, {name: PackageFile(data) for name, data in make().items()})

    return kept_folder(digest("polygon", *ingredients), fill)


def has_windows_lines(path: Path) -> bool:
    """Only the file's two ends are read, since this is asked of every test at every start."""
    with path.open("rb") as file:
        start = file.read(_PEEKED_BYTES)
        file.seek(max(0, path.stat().st_size - 2))
        return b"\r\n" in start or file.read() == b"\r\n"


def with_unix_lines(path: Path) -> Path:
    """Give the file as Polygon's package for Linux holds it. Validators insist on that."""
    if not has_windows_lines(path):
        return path
    content = read_bytes(path).replace(b"\r\n", b"\n")
    return kept(lambda: {path.name: content}, path.name, content) / path.name


@dataclass(frozen=True)
class TestMaker:
    builder: Builder
    generators: Mapping[str, Script]
    """A command starts with one of these names."""
    main: Script | None
    named_files: NamedFiles
    interactor: Script | None
    passes: int

    def complete(self, test: ListedTest) -> ListedTest:
        """Give the test with paths at which its files exist."""
        input = with_unix_lines(test.input if test.input.exists() else self._input(test))
        answer = test.answer if test.answer.exists() else self._answer(test, read_bytes(input))
        return replace(test, input=input, answer=with_unix_lines(answer))

    def _input(self, test: ListedTest) -> Path:
        if not test.command:
            raise InputError(f"{test.input} is missing, and no command generates it")
        generator = PartProgram(command_of(test, self.generators), "generator", self.builder)
        folder = kept(lambda: self._generate(generator), *_identity(generator))
        # Such a generator names each file by a number, with or without zeros before it.
        wanted = (test.written_file or str(test.number)).lstrip("0")
        written = [file for file in folder.glob("files/*") if file.name.lstrip("0") == wanted]
        printed = folder / "stdout"
        if written:
            return written[0]
        if test.written_file or ((folder / "files").exists() and not printed.stat().st_size):
            raise JudgeError(f"`{one_line(test.command)}` wrote no file named {one_line(wanted)}")
        return printed

    def _generate(self, generator: PartProgram) -> dict[str, bytes]:
        script = generator.script
        program = replace(generator.build(), cwd=None)
        run = generator.executor.run(program, b"", script.arguments, collect=True)
        command = one_line(shlex.join([script.path.stem, *script.arguments]))
        generator.require_success(run, None, f"the command `{command}`")
        return {"stdout": run.stdout} | {f"files/{name}": data for name, data in run.files.items()}

    def _answer(self, test: ListedTest, input: bytes) -> Path:
        if self.main is None:
            raise InputError(f"{test.answer} is missing, and no solution is tagged `main`")
        main = PartProgram(self.main, "main solution", self.builder)
        solve, ingredients = self._solve, [*_identity(main), input, self.named_files]
        if self.interactor:
            interactor = PartProgram(self.interactor, "interactor", self.builder)
            solve = functools.partial(self._play, interactor)
            ingredients += [*_identity(interactor), self.passes]
        return kept(lambda: {"answer": solve(main, test, input)}, *ingredients) / "answer"

    def _play(
        self, interactor: PartProgram, main: PartProgram, test: ListedTest, input: bytes
    ) -> bytes:
        """The answer of an interactive test is what the interactor leaves for the checker."""
        from propjudge._execution.conversation import Call
        from propjudge._parts.interaction import Interaction

        interaction = Interaction(interactor, is_interactor=True, passes=self.passes, checker=None)
        game = interaction.play(Call(main.build()), decode(input), "")
        if game.fault and not game.has_passed:
            raise JudgeError(f"on test {test.number}, {main.title} failed: {game.fault.message}")
        return encode(game.output)

    def _solve(self, main: PartProgram, test: ListedTest, input: bytes) -> bytes:
        named = self.named_files
        stdin, files = (b"", {named.input: input}) if named.input else (input, {})
        program = replace(main.build(), cwd=None)
        run = main.executor.run(program, stdin, files=files, collect=bool(named.output))
        main.require_success(run, decode(input), f"on test {test.number}, {main.title}")
        if named.output and named.output not in run.files:
            raise JudgeError(f"on test {test.number}, {main.title} did not write {named.output}")
        return run.files[named.output] if named.output else run.stdout


def _identity(program: PartProgram) -> tuple[object, ...]:
    return program.code.fingerprint, program.script.arguments, program.script.interpreter


def seeded_commands(tests: list[ListedTest], generators: Mapping[str, Script]) -> dict[str, Script]:
    """Choose commands that give a new input for each further argument, as testlib's do.

    Those of the smallest tests lead to the smallest counterexamples.
    """
    found: dict[Path, dict[str, Script]] = {
        script.path: {} for script in generators.values() if _takes_a_seed(script.path)
    }
    for test in sorted(tests, key=lambda test: test.input.stat().st_size):
        with contextlib.suppress(InputError):
            script = command_of(test, generators)
            own = found.get(script.path)
            if own is not None and not test.written_file and len(own) < _COMMANDS_PER_GENERATOR:
                own[one_line(test.command)] = script
    return {name: script for own in found.values() for name, script in own.items()}


def _takes_a_seed(path: Path) -> bool:
    """A generator that counts its arguments might take the seed for one of its own."""
    text = read_text(path) if path.is_file() else ""
    is_plain = not (_COUNTS_ARGUMENTS.search(_USUAL_ARGC.sub("", text)) or "startTest" in text)
    return is_plain and "registerGen" in text


def command_of(test: ListedTest, generators: Mapping[str, Script]) -> Script:
    try:
        name, *arguments = shlex.split(test.command)
    except ValueError as error:
        raise InputError(f"the command of test {test.number} cannot be read: {error}") from None
    if {"|", "<", ">"} & {*arguments}:
        raise InputError(
            f"the command of test {test.number} needs a shell; download the package for Linux, "
            "which holds every test"
        )
    if name not in generators:
        raise InputError(f"test {test.number} needs the generator {name!a}, which is not listed")
    return replace(generators[name], arguments=tuple(arguments))
