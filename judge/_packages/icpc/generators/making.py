"""This module fills a data folder in the cache: with the package's own files, then the rest."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from propjudge._model.errors import InputError, JudgeError
from propjudge._model.text import digest, encode
from propjudge._packages.icpc import layout
from propjudge._packages.icpc.generators.plan import RULES, Plan, read_plan
from propjudge._packages.icpc.generators.programs import Programs, path_in
from propjudge._packages.icpc.generators.rules import SUFFIXES, Rule
from propjudge._packages.icpc.settings import read_settings
from propjudge._packages.kept import kept_folder
from propjudge._parts.programs import Builder
from propjudge._storage.files import read_bytes


def make_data(root: Path, builder: Builder) -> Path:
    """Give a complete data folder. The package itself is left as it is."""
    maker = _Maker(root, read_plan(root), builder)
    return kept_folder(maker.key(), lambda draft: maker.fill(draft / "data")) / "data"


class _Maker:
    def __init__(self, root: Path, plan: Plan, builder: Builder) -> None:
        self._root, self._plan = root, plan
        self._programs = Programs(root, plan.generators, builder)
        data = root / "data"
        self._own = {
            path.relative_to(data).as_posix(): path
            for path in (layout.files_through_links(data) if data.is_dir() else [])
        }

    def key(self) -> str:
        """Digest all that the folder's contents depend on."""
        root, parts = self._root, list[object]()
        # A generator may read any file beside it, such as a list of words.
        sources = [*layout.files(root / "generators"), *layout.files(root / "include")]
        for path in filter(Path.is_file, [root / "problem.yaml", *sources]):
            parts += [path.relative_to(root), digest(read_bytes(path))]
        for name, path in self._own.items():
            # A finished test is only linked to, so its contents need not be read.
            test, _, suffix = name.rpartition(".")
            is_finished = suffix in ("in", "ans") and self._is_finished(test)
            parts += [name, is_finished or digest(read_bytes(path))]
        programs = {}
        for name, rule in self._plan.tests.items():
            with self._blaming(name):
                if self._is_finished(name):
                    continue
                parts += [digest(*file) for file in self._copied(rule).items()]
                if rule.command:
                    programs[rule.command[0]] = self._programs.generator(rule.command[0]).code
                # The generator may write the answer, and then no solution has to exist.
                with contextlib.suppress(InputError):
                    programs[f"/{rule.inherited.solution}"] = self._programs.solution(rule).code
        parts += [code.fingerprint for code in programs.values()]
        return digest("generators.yaml", root.resolve(), *parts)

    def fill(self, data: Path) -> None:
        data.mkdir()
        for name, path in self._own.items():
            _add(data / name, path.absolute())
        for name, text in self._plan.group_files.items():
            _add(data / name, encode(text))
        for name, rule in self._plan.tests.items():
            with self._blaming(name):
                self._make(data, name, rule)
        for name, original in self._plan.included.items():
            with self._blaming(name):
                self._include(data, name, original)

    def _make(self, data: Path, name: str, rule: Rule) -> None:
        input = data / f"{name}.in"
        files = (
            self._programs.generate(rule) if rule.command and not self._is_finished(name) else {}
        )
        files |= self._copied(rule) | {end: encode(text) for end, text in rule.texts.items()}
        if input.exists() and files.get(".in") not in (None, read_bytes(input)):
            # These were meant for another input than the one that the package holds.
            files = {end: file for end, file in files.items() if end not in (".ans", ".out")}
        for suffix, content in files.items():
            _add(data / (name + suffix), content)
        if input.exists():
            self._answer(data, name, rule)
        elif not rule.is_only_shown and ".in.statement" not in files:
            cure = (
                f"{rule.copy}.in is missing" if rule.copy else "give it `generate`, `copy` or `in`"
            )
            raise InputError(f"it has no input; {cure}")
        for suffix, target in rule.links.items():
            if target not in SUFFIXES or not (data / (name + target)).exists():
                raise InputError(f"`{suffix[1:]}` is a link to {target[1:]!a}, which it lacks")
            _add(data / (name + suffix), Path(Path(name).name + target))

    def _answer(self, data: Path, name: str, rule: Rule) -> None:
        answer = data / f"{name}.ans"
        if answer.exists() or name.startswith("invalid_input/"):
            return
        if self._plan.has_dialogue:
            _add(answer, b"")
        else:
            input, files = read_bytes(data / f"{name}.in"), data / f"{name}.files"
            _add(answer, self._programs.answer(rule, input, _arguments(data, name), files))

    def _include(self, data: Path, name: str, original: str) -> None:
        input, source = data / f"{name}.in", data / f"{original}.in"
        if input.exists() and not (source.exists() and read_bytes(input) == read_bytes(source)):
            self._answer(data, name, self._plan.tests[original])
            return
        for suffix in (*SUFFIXES, ".files"):
            if (file := data / (original + suffix)).exists():
                _add(data / (name + suffix), Path(os.path.relpath(file, input.parent)))

    def _is_finished(self, name: str) -> bool:
        has_answer = f"{name}.ans" in self._own or not self._plan.needs_answer(name)
        return f"{name}.in" in self._own and has_answer

    def _copied(self, rule: Rule) -> dict[str, bytes]:
        if rule.copy is None:
            return {}
        stem = rule.copy.removesuffix(".in")
        paths = {suffix: path_in(self._root, stem + suffix) for suffix in SUFFIXES}
        return {suffix: read_bytes(path) for suffix, path in paths.items() if os.path.isfile(path)}

    @contextlib.contextmanager
    def _blaming(self, name: str) -> Iterator[None]:
        try:
            yield
        except (InputError, JudgeError) as error:
            kind = InputError if isinstance(error, InputError) else JudgeError
            raise kind(f"{self._root / RULES}: {name}: {error}") from None


def _add(path: Path, content: bytes | Path) -> None:
    """Write a file or a link, unless the path is taken. No link is ever written through."""
    if os.path.lexists(path):
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, Path):
        path.symlink_to(content)
    else:
        path.write_bytes(content)


def _arguments(data: Path, name: str) -> tuple[str, ...]:
    """Give the test's arguments for a submission, from the nearest file that has any."""
    files = [Path(f"{name}.yaml"), *(folder / "test_group.yaml" for folder in Path(name).parents)]
    settings = (read_settings(data / file) for file in files)
    return next((each.words("args") for each in settings if "args" in each.values), ())
