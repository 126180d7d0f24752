"""This module finds and runs the generators and the solutions that `generators.yaml` names."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from propjudge._model.errors import InputError, JudgeError, TooSlow
from propjudge._model.script import Script
from propjudge._model.text import digest, one_line
from propjudge._packages.icpc import layout
from propjudge._packages.icpc.generators.rules import FILE_STEM, SUFFIXES, Rule
from propjudge._packages.icpc.settings import Settings, read_settings
from propjudge._packages.kept import kept_folder
from propjudge._packages.package_files import PackageFile, write_into
from propjudge._parts.programs import Builder, PartProgram
from propjudge._storage.files import read_bytes
from propjudge._storage.folders import files_in

_DEFAULT_SECONDS = 60
_COMMON_SUFFIXES = (".cpp", ".cc", ".c", ".py")


def path_in(root: Path, name: str) -> Path:
    """Find a path of the package. It is taken from `generators/` unless it starts with a slash."""
    path = root / name.lstrip("/") if name.startswith("/") else root / "generators" / name
    if "\0" in name or not Path(os.path.realpath(path)).is_relative_to(root.resolve()):
        raise InputError(f"{one_line(name)} leads outside the package; put the file inside it")
    return path


class Programs:
    def __init__(self, root: Path, named: Settings, builder: Builder) -> None:
        self._root, self._named, self._builder = root, named, builder
        self._generators: dict[str, PartProgram] = {}
        limits = read_settings(root / "problem.yaml").section("limits")
        self._seconds = limits.number("generator_time") or _DEFAULT_SECONDS

    def generator(self, name: str) -> PartProgram:
        if name not in self._generators:
            path = self._gathered(name) if name in self._named.values else self._existing(name)
            self._generators[name] = self._program(path, "generator")
        return self._generators[name]

    def solution(self, rule: Rule) -> PartProgram:
        named = rule.inherited.solution
        accepted = layout.programs(self._root / "submissions" / "accepted")
        if named is None or not (named or accepted):
            raise InputError("it has no answer; give it `ans`, or name a `solution`")
        common = [path for path in accepted if path.suffix in _COMMON_SUFFIXES]
        path = self._existing(named.strip()) if named else (common or accepted)[0]
        return self._program(path, "reference")

    def generate(self, rule: Rule) -> dict[str, bytes]:
        """Run the rule's command, and give the files that it makes by their suffixes."""
        generator, attempt = self.generator(rule.command[0]), 0
        program = generator.build()
        while True:
            arguments = rule.arguments(attempt)
            title = f"the generator `{one_line(shlex.join([rule.command[0], *arguments]))}`"
            run = generator.executor.run(
                program, b"", arguments, warm=True, time_limit=self._seconds, collect=True
            )
            try:
                generator.require_success(run, None, title)
                if not run.stdout and f"{FILE_STEM}.in" not in run.files:
                    raise JudgeError(f"{title} printed nothing, and wrote no {FILE_STEM}.in")
            except JudgeError as error:
                attempt += 1
                if isinstance(error, TooSlow) or attempt == rule.inherited.attempts:
                    raise
            else:
                own = {
                    end: run.files[FILE_STEM + end]
                    for end in SUFFIXES
                    if FILE_STEM + end in run.files
                }
                return {".in": run.stdout} | own

    def answer(self, rule: Rule, input: bytes, arguments: Sequence[str], files: Path) -> bytes:
        solution = self.solution(rule)
        run = solution.executor.run(
            solution.build(),
            input,
            arguments,
            warm=True,
            time_limit=self._seconds,
            files=files_in(files),
        )
        solution.require_success(run, None, f"the solution {solution.script.path.name}")
        return run.stdout

    def _program(self, path: Path, role: str) -> PartProgram:
        return PartProgram(Script(path, convention="icpc"), role, self._builder)

    def _existing(self, name: str) -> Path:
        path = path_in(self._root, name)
        if not os.path.exists(path):
            raise InputError(f"{one_line(str(path))} is missing")
        return path

    def _gathered(self, name: str) -> Path:
        """Put the files of a named generator in one folder, where the first is the main one."""
        paths = [self._existing(file) for file in self._named.words(name)]
        if not paths or layout.is_ignored(name):
            raise InputError(f"the generator {name!a} needs a plain name and a list of files")
        files = {path.name: PackageFile(read_bytes(path)) for path in paths}
        if paths[0].suffix == ".py":
            files["__main__.py"] = files[paths[0].name]
        key = digest(name, *(part for each, file in files.items() for part in (each, file.data)))
        return kept_folder(key, lambda draft: write_into(draft / name, files)) / name
