"""This adapter lets a Python program serve both Polygon and a judge of ICPC packages.

Polygon calls a checker with INPUT OUTPUT ANSWER, and an interactor with INPUT RESULT [ANSWER].
An ICPC judge calls both with INPUT ANSWER FEEDBACK_DIR. The program knows one of these ways.
"""

from __future__ import annotations

import contextlib
import gc
import io
import os
import runpy
import shutil
import sys
import tempfile
import threading
import traceback
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

ACCEPTED, REJECTED, FAILED, POINTS = 0, 1, 3, 7
ICPC_ACCEPTED, ICPC_REJECTED = 42, 43
FOR_ICPC = {ACCEPTED: ICPC_ACCEPTED, **dict.fromkeys([REJECTED, 2, 4, 8], ICPC_REJECTED)}


end_at_once = os._exit


class Adapter(NamedTuple):
    role: str
    """It is `checker`, `interactor` or `validator`."""
    is_icpc: bool
    """This is true if the program follows the ICPC convention, and false if testlib's."""
    gives_points: bool
    rejects_by_assertion: bool
    arguments: tuple[str, ...]
    sources: dict[str, str]
    """These are the program's files by name, starting with the one to run."""

    def serve(self) -> NoReturn:
        sys.excepthook = fail
        threading.excepthook = lambda died: fail(died.exc_type, died.exc_value, died.exc_traceback)
        given = sys.argv[1:]
        from_icpc = self.role != "validator" and len(given) > 2 and os.path.isdir(given[2])
        # Only the feedback folder is sure to be writable on an ICPC judge.
        home = Path(tempfile.mkdtemp(dir=given[2] if from_icpc else None))
        for name, source in self.sources.items():
            (home / name).write_bytes(source.encode("utf-8", "surrogateescape"))
        words = self.file_arguments(given, from_icpc, home)

        def end(status: int) -> NoReturn:
            if from_icpc and not self.is_icpc:
                status = FOR_ICPC.get(status, FAILED)
            elif self.is_icpc and not from_icpc:
                status = self.for_testlib(status, home)
            shutil.rmtree(home, ignore_errors=True)
            end_at_once(status)

        os._exit = end  # Some programs leave in this way.
        status = self.run(home / next(iter(self.sources)), [*words, *self.arguments])
        finish_writing()
        end(status)

    def file_arguments(self, given: list[str], from_icpc: bool, home: Path) -> list[str]:
        """Give the files as the program expects them, and set its streams up likewise."""
        if self.role == "validator":
            return []
        if from_icpc == self.is_icpc:
            return given[:3]
        if from_icpc:
            output = home / "output"
            output.write_bytes(sys.stdin.buffer.read() if self.role == "checker" else b"")
            with open(os.path.join(given[2], "judgemessage.txt"), "ab") as message:
                os.dup2(message.fileno(), 2)
            return [given[0], str(output), given[1]]
        with open(given[1], "rb" if self.role == "checker" else "wb") as file:
            if self.role == "checker":
                os.dup2(file.fileno(), 0)
        return [given[0], given[2] if len(given) > 2 else os.devnull, f"{home}{os.sep}"]

    def run(self, main: Path, words: list[str]) -> int:
        sys.argv, sys.path[0] = [str(main), *words], str(main.parent)
        try:
            runpy.run_path(str(main), run_name="__main__")
            status: object = 0
        except SystemExit as end:
            status = end.code or 0
        except AssertionError as error:
            if not self.rejects_by_assertion:
                raise
            print(f"the {self.role}'s assertion failed:", error, file=sys.stderr)
            status = ICPC_REJECTED if self.is_icpc else REJECTED
        if not isinstance(status, int):
            print(status, file=sys.stderr)
        return status if isinstance(status, int) else 1

    def for_testlib(self, status: int, feedback: Path) -> int:
        def said(name: str) -> str:
            file = feedback / name
            return file.read_text(errors="replace").strip() if file.exists() else ""

        message, points, share = map(
            said, ["judgemessage.txt", "score.txt", "score_multiplier.txt"]
        )
        points = str(100 * float(share)) if share and float(share) < 1 else points
        has_points = self.gives_points and status == ICPC_ACCEPTED and bool(points)
        print(f"points {points} {message}" if has_points else message, file=sys.stderr, flush=True)
        if status == ICPC_ACCEPTED:
            return POINTS if has_points else ACCEPTED
        return REJECTED if status == ICPC_REJECTED else FAILED


def fail(kind: type[BaseException], error: Any, trace: Any) -> None:
    """To Polygon, the status with which Python crashes would mean a wrong answer."""
    if kind is not SystemExit:  # That only ends the thread which raised it.
        traceback.print_exception(kind, error, trace)
        sys.stderr.flush()
        end_at_once(FAILED)


def finish_writing() -> None:
    """Do what Python would as it ends: wait for threads, and flush the files left open."""
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join()
    for value in gc.get_objects():
        if isinstance(value, (io.TextIOWrapper, io.BufferedWriter)):
            with contextlib.suppress(OSError, ValueError):
                value.flush()
