"""Turning source into a program that is ready to start."""

import os
import platform
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from propjudge._execution import java
from propjudge._execution.cache import BuildCache
from propjudge._execution.program import Program, Run
from propjudge._execution.sources import Code
from propjudge._execution.toolchain import Toolchain, find_toolchain
from propjudge._execution.verdicts import fault_of
from propjudge._model.errors import JudgeError
from propjudge._model.result import Limits
from propjudge._model.text import decode, digest
from propjudge._storage.folders import visible_files

COMPILE_LIMITS = Limits(time=30, memory=4096, output=512)
SANITIZER_FACTOR = 3
"""Sanitizers slow and swell a program, so its time and memory limits grow by this much."""

_CANNOT_BE_STATIC = re.compile(r"cannot find -l|crt0\.o|relocation truncated|failed to convert")
_NOT_BUILD_INPUTS = (".ans", ".csv", ".html", ".in", ".json", ".out", ".txt", ".xml")
_SANITIZER_OPTIONS = {"ASAN_OPTIONS": "detect_leaks=0", "UBSAN_OPTIONS": "print_stacktrace=1"}


class CompileError(Exception):
    """The compiler refused the code. The argument is its message."""


@dataclass(frozen=True, kw_only=True)
class BuildOptions:
    flags: tuple[str, ...] = ()
    sanitize: bool = False
    python: str | None = None
    """The interpreter for Python files. None is the one that runs propjudge."""
    trusted: bool = False
    """A part of the problem: it runs in place, reads the files around it, and may fork."""


def build_key(code: Code, options: BuildOptions) -> str:
    """A digest of everything that affects a build."""
    toolchain = find_toolchain(code.language, options.python)
    named = [file for path in _paths_in(options.flags) for file in visible_files(path) or [path]]
    inputs = [file for file in named if file.suffix not in _NOT_BUILD_INPUTS and file.is_file()]
    stamps = [(file, file.stat().st_mtime_ns) for file in inputs]
    return digest(code.fingerprint, toolchain.identity, options.flags, options.sanitize, stamps)


def build(
    code: Code,
    options: BuildOptions,
    limits: Limits,
    cache: BuildCache,
    run_compiler: Callable[[Program, Mapping[str, bytes]], Run],
) -> Program:
    language = code.language
    toolchain = find_toolchain(language, options.python)
    key = build_key(code, options)
    main_class = ""
    if "{main_class}" in language.run:
        code, main_class = java.arrange(code)
    sanitized = options.sanitize and bool(language.sanitize)
    flags = [*(language.sanitize if sanitized else ()), *_with_absolute_paths(options.flags)]
    folder = cache.find(key) or cache.store(key, _compile(code, toolchain, flags, run_compiler))

    origin = code.origin if options.trusted else None
    # A file that had to be decoded, such as one in UTF-16, runs from its copy.
    in_place = origin is not None and origin.read_bytes() == code.files[code.main]
    source = str(origin if in_place else folder / code.main)
    words = {"folder": str(folder), "source": source, "main_class": main_class, **toolchain.tools}
    command = _fill(language.run, words, {"{flags}": flags})
    if sanitized:
        memory = limits.memory * SANITIZER_FACTOR
        limits = replace(limits, time=limits.time * SANITIZER_FACTOR, memory=memory)
    interpreter = toolchain.tools.get("python")
    cpython = interpreter is not None and _can_host_launcher(interpreter)
    around = (origin.parent, Path.cwd()) if origin else ()
    libraries = _paths_in([flag for flag in flags if flag.startswith("-L")])
    return Program(
        language=language,
        toolchain=toolchain,
        command=command,
        limits=limits,
        folder=folder,
        readable=(folder, *around, *map(Path, language.readable), *libraries),
        environment=language.environment | (_SANITIZER_OPTIONS if sanitized else {}),
        python_file=source if cpython and command == [interpreter, source] else None,
        reserves_memory=language.managed or any("-fsanitize" in flag for flag in flags),
        may_fork=options.trusted,
        cwd=Path.cwd() if origin else None,
    )


def _compile(
    code: Code,
    toolchain: Toolchain,
    flags: list[str],
    run_compiler: Callable[[Program, Mapping[str, bytes]], Run],
) -> Mapping[str, bytes]:
    language = code.language
    if not language.compile:
        return code.files

    def attempt(flags: list[str]) -> tuple[Run, str]:
        words = {"source": f"./{code.main}", "folder": ".", **toolchain.tools}
        lists = {"{flags}": flags, "{sources}": [f"./{unit}" for unit in code.units]}
        compiler = Program(
            language=language,
            toolchain=toolchain,
            command=_fill(language.compile, words, lists),
            limits=COMPILE_LIMITS,
            readable=(*map(Path, language.readable), *_paths_in(flags)),
            environment={"CCACHE_DISABLE": "1", **language.environment},
            reserves_memory=True,
            may_fork=True,
            compiler=True,
        )
        run = run_compiler(compiler, code.files)
        return run, decode(run.stdout[-16384:] + run.stderr).strip()

    # A static program starts in half the time, where it can be linked.
    sanitized = any("-fsanitize" in flag for flag in flags)
    static = language.static if _static_threads_work() and not sanitized else []
    run, message = attempt([*static, *flags])
    if run.status and static and _CANNOT_BE_STATIC.search(message):
        run, message = attempt(flags)
    if run.status and re.search(r"No space left on device$", message, re.MULTILINE):
        raise JudgeError("the compiler ran out of disk space")
    if run.stopped_for and (fault := fault_of(run, language)):
        raise CompileError(f"the compiler was stopped: {fault.message}\n{message}".strip())
    if run.status:
        raise CompileError(message or f"the compiler failed with status {run.status}")
    return run.files


def _static_threads_work() -> bool:
    """Before glibc 2.34, a static program crashes when it uses std::thread."""
    name, version = platform.libc_ver()
    return name == "glibc" and tuple(map(int, version.split(".")[:2])) >= (2, 34)


def _fill(template: list[str], words: dict[str, str], lists: dict[str, list[str]]) -> list[str]:
    def filled(part: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda name: words.get(name[1], name[0]), part)

    return [word for part in template for word in lists.get(part, [filled(part)])]


def _with_absolute_paths(flags: Sequence[str]) -> list[str]:
    """Compilers work in a scratch folder, where the user's relative `-I` would mean nothing."""
    made = []
    for before, flag in zip(["", *flags], flags, strict=False):
        if before in ("-I", "-L", "-isystem", "-include"):
            flag = os.path.abspath(flag)
        elif flag.startswith(("-I", "-L")) and flag[2:]:
            flag = flag[:2] + os.path.abspath(flag[2:])
        made.append(flag)
    return made


def _paths_in(flags: Sequence[str]) -> list[Path]:
    """The files and folders that the user's flags name, and so mean to be read."""
    words = [flag.removeprefix("-I").removeprefix("-L") for flag in _with_absolute_paths(flags)]
    return [Path(word) for word in words if os.path.isabs(word) and os.path.exists(word)]


def _can_host_launcher(interpreter: str) -> bool:
    if interpreter == sys.executable:
        return sys.implementation.name == "cpython"
    name = re.fullmatch(r"python3\.(\d+)", os.path.basename(os.path.realpath(interpreter)))
    return name is not None and int(name[1]) >= 9
