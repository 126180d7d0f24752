"""`--watch` runs a command again whenever one of its files is saved.

Each round is a fork of a process that has loaded nothing of the user's, so a changed plugin or
helper module is always read afresh.
"""

import contextlib
import os
import re
import sys
import time
import traceback
from collections.abc import Callable, Iterable
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any, NoReturn

from propjudge._execution.workers import ParentExited, exit_when_closed
from propjudge._storage.folders import files_below

Round = Callable[[bool, Callable[[list[Path]], None]], object]
"""A round learns whether it is the first, and reports the files that it depends on."""

_POLL_SECONDS = 0.05
_BACKUP_OR_RUN_FOLDER = re.compile(r"^[.#]|~$|^\d{8}-\d{6}-")
_CLOCK_SLACK_NS = 10_000_000  # File times come from a coarser clock than ours.


def watch(run_round: Round, paths: Iterable[Path], ignored: Iterable[Path]) -> NoReturn:
    """Go on until interrupted. A save ends the round that is under way."""
    files, is_first = _WatchedFiles(paths, ignored), True
    while True:
        files.start_round()
        print("propjudge: judging", file=sys.stderr, flush=True)
        ours, theirs = Pipe(duplex=False)
        watched, lifeline = os.pipe()
        if (pid := os.fork()) == 0:
            os.close(lifeline)
            _in_child(run_round, is_first, theirs, watched)
        theirs.close()
        os.close(watched)
        try:
            _wait_for_a_change(files, ours)
        finally:
            os.close(lifeline)
            os.waitpid(pid, 0)
            ours.close()
        is_first = False
        print(file=sys.stderr)


def _in_child(
    run_round: Round, is_first: bool, parent: "Connection[Any, Any]", lifeline: int
) -> NoReturn:
    try:
        with contextlib.suppress(ParentExited, KeyboardInterrupt):
            exit_when_closed(lifeline)
            run_round(is_first, parent.send)
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)


def _wait_for_a_change(files: "_WatchedFiles", child: "Connection[Any, Any]") -> None:
    is_running = True
    while not files.have_changed():
        if not is_running:
            time.sleep(_POLL_SECONDS)
        elif child.poll(_POLL_SECONDS):
            try:
                files.add(child.recv())
            except EOFError:
                is_running = False
                print("propjudge: waiting for a save; Ctrl-C stops", file=sys.stderr, flush=True)
    files.wait_until_settled()


class _WatchedFiles:
    def __init__(self, paths: Iterable[Path], ignored: Iterable[Path]) -> None:
        """`ignored` is what the rounds themselves write."""
        self._paths = set(paths)
        self._ignored = {"__pycache__", *(Path(os.path.abspath(path)).name for path in ignored)}
        self._stamps: dict[Path, int] = {}
        self._started = 0

    def start_round(self) -> None:
        self._started = time.time_ns() - _CLOCK_SLACK_NS
        self._stamps = self._look(self._paths)

    def add(self, paths: Iterable[Path]) -> None:
        """The round has read these already, so one that is newer than its start has changed."""
        new = set(paths) - self._paths
        self._paths |= new
        stamps = self._look(new).items()
        self._stamps = {f: stamp for f, stamp in stamps if stamp < self._started} | self._stamps

    def have_changed(self) -> bool:
        return self._look(self._paths) != self._stamps

    def wait_until_settled(self) -> None:
        """An editor may save in several steps."""
        while (stamps := self._look(self._paths)) != self._stamps:
            self._stamps = stamps
            time.sleep(_POLL_SECONDS / 2)

    def _look(self, paths: Iterable[Path]) -> dict[Path, int]:
        stamps = {}
        for path in paths:
            for file in files_below(path, self._is_left_out) if os.path.isdir(path) else [path]:
                with contextlib.suppress(OSError):
                    stamps[file] = file.stat().st_ctime_ns
        return stamps

    def _is_left_out(self, name: str) -> bool:
        return name in self._ignored or bool(_BACKUP_OR_RUN_FOLDER.search(name))
