"""A program that is ready to start, and the measurements of one run of it."""

from dataclasses import dataclass, field
from pathlib import Path

from propjudge._execution.languages import Language
from propjudge._execution.toolchain import Toolchain
from propjudge._execution.user_paths import UserPaths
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
    input_files: tuple[str, ...] = ()
    """It also finds its input in files of these names."""
    working_files: tuple[Path, ...] = ()
    """It finds these files and folders of its build in its scratch folder."""
    paths: UserPaths = field(default_factory=UserPaths)


@dataclass(frozen=True)
class JvmHost:
    """This says how to start a JVM that runs one program many times."""

    command: list[str]
    readable: tuple[Path, ...]


@dataclass(frozen=True, kw_only=True)
class Run:
    """What happened, with no opinion on it."""

    status: int
    """The exit status, or minus the signal that ended it."""
    stopped_for: str
    """Why the watchdog ended it: cpu, wall, memory, output, threads, scratch, or nothing.

    In a conversation the judge may also end it, for an `impasse` or because the `interactor` has.
    """
    usage: Usage
    stdout: bytes
    stderr: bytes
    """Its start and its end, if it was long."""
    limits: Limits
    warm: bool = False
    in_warm_jvm: bool = False
    """If so, earlier runs may have left their mark on it, and no verdict may rest on it alone."""
    files: dict[str, bytes] = field(default_factory=dict)
    """What it left in its scratch folder, if that was asked for or it printed nothing."""
    output_file: str | None = None
    """If this is set, `stdout` holds that file instead."""
    read_stdin: bool = False
    short_of_room: bool = False
    """It wrote files while the disk had less room than its scratch folder is promised."""
    refused: tuple[str, ...] = ()
    """It tried to change these files, which lie outside its scratch folder."""
