"""A program that is ready to start, and the measurements of one run of it."""

from dataclasses import dataclass, field
from pathlib import Path

from propjudge._execution.languages import Language
from propjudge._execution.toolchain import Toolchain
from propjudge._model.result import Limits, Usage


@dataclass(frozen=True, kw_only=True, eq=False)
class Program:
    language: Language
    toolchain: Toolchain
    command: list[str]
    """Words that depend on the limits, such as `{memory}`, are still to be filled in."""
    limits: Limits
    folder: Path | None = None
    """The build."""
    readable: tuple[Path, ...] = ()
    """What it may read besides its runtime."""
    environment: dict[str, str] = field(default_factory=dict)
    python_file: str | None = None
    """Set if it can be forked from a warm interpreter, the first word of the command."""
    spawner: Path | None = None
    """The built `launcher/spawn.c`, if it is to start this program."""
    records_choices: bool = False
    reserves_memory: bool = False
    """It maps far more than it uses and reads /proc/self, as the JVM and sanitizers do."""
    may_fork: bool = False
    cwd: Path | None = None
    """None for the scratch folder."""
    compiler: bool = False


@dataclass(frozen=True, kw_only=True)
class Run:
    """What happened, with no opinion on it."""

    status: int
    """The exit status, or minus the signal that ended it."""
    stopped_for: str
    """Why the watchdog ended it: cpu, wall, memory, output, threads, scratch, or nothing."""
    usage: Usage
    stdout: bytes
    stderr: bytes
    """Its start and its end, if it was long."""
    limits: Limits
    warm: bool = False
    files: dict[str, bytes] = field(default_factory=dict)
