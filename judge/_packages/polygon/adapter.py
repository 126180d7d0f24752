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
import sys
import tempfile
import threading
import traceback
from pathlib import Path
from typing import NamedTuple, NoReturn

ACCEPTED, REJECTED, FAILED, POINTS = 0, 1, 3, 7
ICPC_ACCEPTED, ICPC_REJECTED = 42, 43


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
        given = sys.argv[1:]
        from_icpc = self.role != "validator" and len(given) > 2 and os.path.isdir(given[2])
        # Only the feedback folder is sure to be writable on an ICPC judge.
        with tempfile.TemporaryDirectory(dir=given[2] if from_icpc else None) as folder:
            home = Path(folder)
            for name, source in self.sources.items():
                (home / name).write_bytes(source.encode("utf-8", "surrogateescape"))
            words = self.file_arguments(given, from_icpc, home)
            status = self.run(home / next(iter(self.sources)), [*words, *self.arguments])
            if from_icpc and not self.is_icpc:
                status = {0: ICPC_ACCEPTED, **dict.fromkeys([1, 2, 4, 8], ICPC_REJECTED)}.get(
                    status, FAILED
                )
            elif self.is_icpc and not from_icpc:
                status = self.for_testlib(status, home)
        sys.exit(status)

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
        except Exception as error:
            if not (self.rejects_by_assertion and isinstance(error, AssertionError)):
                traceback.print_exc()
                return FAILED
            print("the checker's assertion failed:", error, file=sys.stderr)
            status = ICPC_REJECTED if self.is_icpc else REJECTED
        if not isinstance(status, int):
            print(status, file=sys.stderr)
        finish_writing()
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
        print(f"points {points} {message}" if has_points else message, file=sys.stderr)
        if status == ICPC_ACCEPTED:
            return POINTS if has_points else ACCEPTED
        return REJECTED if status == ICPC_REJECTED else FAILED


def finish_writing() -> None:
    """Do what Python would as it ends: wait for threads, and flush the files left open."""
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join()
    for value in gc.get_objects():
        if isinstance(value, (io.TextIOWrapper, io.BufferedWriter)):
            with contextlib.suppress(OSError, ValueError):
                value.flush()
