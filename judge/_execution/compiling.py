"""This module runs a language's compiler, in the sandbox, on a copy of the code."""

import contextlib
import os
import platform
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from propjudge._execution import precompiled
from propjudge._execution.cache import SHARED, BuildCache
from propjudge._execution.flags import files_named
from propjudge._execution.program import Program, Run
from propjudge._execution.sources import Code, from_text
from propjudge._execution.toolchain import Toolchain
from propjudge._execution.verdicts import fault_of
from propjudge._model.errors import JudgeError
from propjudge._model.result import Limits
from propjudge._model.text import decode, digest

RunCompiler = Callable[[Program, Mapping[str, bytes]], Run]

_LIMITS = Limits(memory=4096, output=512)
_PREPARE_SECONDS = 300
_CANNOT_BE_STATIC = re.compile(r"cannot find -l|crt0\.o|relocation truncated|failed to convert")
_NO_ROOM = re.compile(r"(No space left on device|Disk quota exceeded)\W*$", re.I | re.MULTILINE)


class CompileError(Exception):
    """The compiler refused the code. The argument is its message."""


@dataclass(frozen=True)
class Compiler:
    toolchain: Toolchain
    cache: BuildCache
    run: RunCompiler

    def compile(self, code: Code, flags: list[str]) -> Mapping[str, bytes]:
        """Give the files of the build."""
        language = code.language
        if not language.compile:
            return code.files
        shared = self._prepared(code) if language.prepare else None
        if language.precompile and (header := self._precompiled(code, flags)):
            # If this fails, the plain way decides whether the code is at fault, and says why.
            with contextlib.suppress(CompileError):
                return self._link(code, ["-include", str(header), *flags], header.parent)
        return self._link(code, flags, shared)

    def _link(self, code: Code, flags: list[str], shared: Path | None) -> Mapping[str, bytes]:
        language = code.language
        flags = [*flags, *(f"-I{folder}" for folder in code.libraries if language.headers)]
        # A static program starts in half the time, where it can be linked.
        sanitized = any("-fsanitize" in flag for flag in flags)
        if language.static and _static_threads_work() and not sanitized:
            try:
                return self._attempt(language.compile, code, [*language.static, *flags], shared)
            except CompileError as error:
                if not _CANNOT_BE_STATIC.search(str(error)):
                    raise
        return self._attempt(language.compile, code, flags, shared)

    def _precompiled(self, code: Code, flags: list[str]) -> Path | None:
        files = precompiled.opening_headers(code, flags)
        if not files:
            return None
        language, name = code.language, precompiled.HEADER
        key = digest(language.precompile, self.toolchain.identity, flags, *files.values())
        header = Code(language, files, name, (name,))
        try:
            folder = self.cache.obtain(
                SHARED + key, lambda: self._attempt(language.precompile, header, flags, None)
            )
        except (CompileError, JudgeError):  # There may be room for the program, if not for this.
            return None
        return folder / name

    def _prepared(self, code: Code) -> Path:
        language = replace(code.language, compile_seconds=_PREPARE_SECONDS)
        key = digest(language.prepare, language.environment, self.toolchain.identity)
        nothing = from_text(language, "nothing", "")
        return self.cache.obtain(
            SHARED + key, lambda: self._attempt(language.prepare, nothing, [], None)
        )

    def _attempt(
        self, command: list[str], code: Code, flags: list[str], shared: Path | None
    ) -> Mapping[str, bytes]:
        language = code.language
        words = {
            "source": f"./{code.main}",
            "source_folder": f"./{os.path.dirname(code.main)}",
            "folder": ".",
            "prepared": str(shared),
            **self.toolchain.tools,
        }
        lists = {"{flags}": flags, "{sources}": [f"./{unit}" for unit in code.units]}
        # A companion can be read where it is too, for a program that names it by its full path.
        readable = [*code.companions, *code.in_place, *files_named(flags), *filter(None, [shared])]
        compiler = Program(
            language=language,
            toolchain=self.toolchain,
            command=fill(command, words, lists),
            limits=replace(_LIMITS, time=language.compile_seconds),
            readable=(*map(Path, language.readable), *readable),
            environment={"CCACHE_DISABLE": "1", **language.environment},
            reserves_memory=True,
            may_fork=True,
            compiler=True,
        )
        run = self.run(compiler, code.files)
        message = code.paths.restore(decode(run.stdout[-16384:] + run.stderr).strip())
        if run.status and _NO_ROOM.search(message):
            raise JudgeError(
                "the compiler ran out of disk space: make room in the temporary folder"
            )
        if run.stopped_for and (fault := fault_of(run, language)):
            raise CompileError(f"the compiler was stopped: {fault.message}\n{message}".strip())
        if run.status:
            raise CompileError(message or f"the compiler failed with status {run.status}")
        return run.files


def fill(template: Sequence[str], words: dict[str, str], lists: dict[str, list[str]]) -> list[str]:
    """Make a command of a language's template. A placeholder in `lists` gives several words."""

    def filled(part: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda name: words.get(name[1], name[0]), part)

    return [word for part in template for word in lists.get(part, [filled(part)])]


def _static_threads_work() -> bool:
    """Before glibc 2.34, a static program crashes when it uses std::thread."""
    name, version = platform.libc_ver()
    return name == "glibc" and tuple(map(int, version.split(".")[:2])) >= (2, 34)
