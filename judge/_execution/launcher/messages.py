"""The judge and a launcher exchange these messages, as marshalled dictionaries.

The launcher must stay small, so it imports this module only for the type checker.
"""

from __future__ import annotations

from typing import TypedDict


class WatchdogSettings(TypedDict):
    """Sizes are in bytes."""

    memory: int
    output: int
    folder: str
    folder_limit: int


class ConfinementSettings(TypedDict):
    grants: list[tuple[str, str]]
    """Each pairs a path with `list`, `read` or `write`."""
    reads_own_proc: bool
    supervised_filter: bytes
    launcher_filter: bytes
    """This takes the place of the one above where the kernel allows no supervisor."""
    seccomp_call: int
    program_filter: bytes


class LauncherSettings(TypedDict):
    """The judge sends these once, as the launcher starts.

    The launcher answers with one byte, and with the supervisor's descriptor if there is one.
    """

    command: list[str]
    python_file: str | None
    jvm_command: list[str] | None
    spawner: str | None
    records_choices: bool
    scratch: str
    file_limit: int
    data_limit: int | None
    watchdog: WatchdogSettings
    confinement: ConfinementSettings | None


class RunRequest(TypedDict):
    """A request comes with the descriptors of three standard streams for each run.

    It is answered by a list of replies. That ends early, with the first run that fails, is slow or
    leaves a file behind, so that the judge sees to that run before another starts.
    """

    arguments: list[str]
    warm: bool
    """If so, it runs in a fork of a warm Python, or else, unless it is piped, in a warm JVM."""
    cpu_limit: float
    wall_limit: float
    is_piped: bool
    """If so, the launcher keeps no copy of the streams, and first answers with the process id."""
    may_share: bool
    """If so, a warm run may take place in the process of the one before."""


class RunReply(TypedDict):
    wait_status: int
    stopped_for: str
    cpu: float
    wall: float
    peak_bytes: int
    start_error: bytes
    """This says why the program could not be confined or started, and is otherwise empty."""
