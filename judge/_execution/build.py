"""Turning source into a program that is ready to start."""

from dataclasses import dataclass, replace
from pathlib import Path

from propjudge._execution import java
from propjudge._execution.cache import BuildCache
from propjudge._execution.compiling import Compiler, RunCompiler, fill
from propjudge._execution.flags import files_named, with_absolute_paths
from propjudge._execution.interpreters import can_be_warm, python_for
from propjudge._execution.program import Program
from propjudge._execution.sources import Code
from propjudge._execution.toolchain import Toolchain, find_toolchain
from propjudge._model.result import Limits
from propjudge._model.text import digest

SANITIZER_FACTOR = 3
"""Sanitizers slow and swell a program, so its time and memory limits grow by this much."""

# A failed check in the standard library aborts, and only the stack then shows the user's line.
_SANITIZER_OPTIONS = {
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}


@dataclass(frozen=True, kw_only=True)
class BuildOptions:
    flags: tuple[str, ...] = ()
    sanitize: bool = False
    python: str | None = None
    """The interpreter for Python files. None leaves it to `python_for`."""
    trusted: bool = False
    """A part of the problem: it runs in place, reads the files around it, and may fork."""
    among_own_files: bool = False
    """It starts in a folder that holds its own files, as a program of an ICPC package does."""


def build_key(code: Code, options: BuildOptions) -> str:
    """A digest of everything that affects a build."""
    identity = _toolchain(code, options).identity
    stamps = [(file, file.stat().st_mtime_ns) for file in files_named(options.flags)]
    return digest(code.fingerprint, identity, options.flags, options.sanitize, stamps)


def build(
    code: Code, options: BuildOptions, limits: Limits, cache: BuildCache, run_compiler: RunCompiler
) -> Program:
    language, toolchain = code.language, _toolchain(code, options)
    key, main_class = build_key(code, options), ""
    if "{main_class}" in language.run:
        code, main_class = java.arrange(code)
    if language.source_name and len(code.units) == 1:
        code = code.renamed(code.main, language.source_name)
    sanitized = options.sanitize and bool(language.sanitize)
    flags = [*(language.sanitize if sanitized else ()), *with_absolute_paths(options.flags)]
    compiler = Compiler(toolchain, cache, run_compiler)
    folder = cache.obtain(key, lambda: compiler.compile(code, flags))

    origin = code.origin if options.trusted else None
    # A file that had to be decoded, such as one in UTF-16, runs from its copy. So does one whose
    # modules are found only there: PYTHONPATH would reach the launcher, which is not confined.
    in_place = origin and not code.libraries and origin.read_bytes() == code.files[code.main]
    source = str(origin if in_place else folder / code.main)
    words = {"folder": str(folder), "source": source, "main_class": main_class, **toolchain.tools}
    command = fill(language.run, words, {"{flags}": flags})
    environment = language.environment | (_SANITIZER_OPTIONS if sanitized else {})
    if sanitized:
        memory = limits.memory * SANITIZER_FACTOR
        limits = replace(limits, time=limits.time * SANITIZER_FACTOR, memory=memory)
    readable = [folder, *map(Path, language.readable)]
    readable += [file for file in files_named(flags) if ".so" in file.suffixes]
    interpreter = toolchain.tools.get("python")
    if origin:
        readable += [origin.parent, Path.cwd(), *{file.parent for file in code.companions}]
    working_files = [folder / name for name in code.working_files]
    if options.among_own_files:
        working_files = sorted(folder.glob("[!.]*"))
    is_plain = command == [interpreter, source]
    is_warm = interpreter and is_plain and can_be_warm(interpreter, code, limits.memory)
    return Program(
        language=language,
        toolchain=toolchain,
        command=command,
        limits=limits,
        folder=folder,
        readable=tuple(readable),
        environment=environment,
        python_file=source if is_warm else None,
        reserves_memory=language.managed or any("-fsanitize" in flag for flag in flags),
        may_fork=options.trusted,
        cwd=Path.cwd() if origin and not options.among_own_files else None,
        working_files=tuple(working_files),
        paths=code.paths,
    )


def _toolchain(code: Code, options: BuildOptions) -> Toolchain:
    is_open = options.python is None and code.language.tools.get("python") == ["python3"]
    return find_toolchain(code.language, python_for(code) if is_open else options.python)
