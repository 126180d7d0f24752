"""Results go to stdout; progress and complaints go to stderr."""

import contextlib
import errno
import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TextIO

from propjudge._cli.status import BAD_USAGE, JUDGE_ERROR
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.result import FORMAT, Result
from propjudge._session.events import Progress, Watch
from propjudge._storage import versioned
from propjudge._storage.files import write_atomically
from propjudge.reports.terminal import Paint, block, describe
from propjudge.reports.wording import on_one_line, visible

_CLEAR_LINE = "\r\x1b[K"


class _Outlet(io.FileIO):
    """A reader such as `head` may leave early. The files and the exit status must not suffer."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            return len(data)


def prepare_streams() -> None:
    sys.stdout, sys.stderr = _lasting(sys.stdout), _lasting(sys.stderr)


def _lasting(stream: TextIO) -> TextIO:
    if stream not in (sys.__stdout__, sys.__stderr__):
        return stream
    if stream is None:  # The caller closed it.
        return open(os.devnull, "w")
    outlet = io.BufferedWriter(_Outlet(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(outlet, stream.encoding, "backslashreplace", line_buffering=True)


def status_of(command: Callable[[], int], *, as_json: bool) -> int:
    """Run a command, and turn an error into a short message and its exit status."""
    try:
        status = command()
        sys.stdout.flush()
        return status
    except InputError as error:
        complain(str(error), as_json=as_json)
        return BAD_USAGE
    except JudgeError as error:
        complain(f"judge error: {error}", error.input, as_json=as_json)
        return JUDGE_ERROR
    except OSError as error:
        complain(str(error), as_json=as_json)
        is_users_file = error.filename and error.errno not in (errno.ENOSPC, errno.EDQUOT)
        return BAD_USAGE if is_users_file else JUDGE_ERROR


def paint() -> Paint:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return Paint(colour=sys.stdout.isatty() and not plain)


def print_json(value: object) -> None:
    """Print in UTF-8 whatever the locale, as JSON must be."""
    sys.stdout.flush()
    sys.stdout.buffer.write(versioned.to_json(value).encode())
    sys.stdout.flush()


def print_result(result: Result, *, as_json: bool) -> None:
    if as_json:
        print_json(result)
    else:
        print(describe(result, colour=paint().colour))


def write_sheets(result: Result, csv_file: str | None, junit_file: str | None) -> None:
    if csv_file or junit_file:
        from propjudge.reports.sheets import grade_sheet, junit

        for path, sheet in ((csv_file, grade_sheet), (junit_file, junit)):
            if path:
                write_atomically(Path(path), sheet(result))


def complain(message: str, input: str | None = None, *, as_json: bool = False) -> None:
    print(f"propjudge: {visible(message)}", file=sys.stderr)
    if input is not None:
        print("\n".join(block("Input", input, Paint(colour=False))), file=sys.stderr)
    if as_json:
        print_json({"format": FORMAT, "error": message, "input": input})


def open_in_browser(page: str) -> None:
    import webbrowser

    kept = os.dup(1)
    sys.stdout.flush()
    os.dup2(2, 1)  # A browser's chatter must not end up in `--json` output.
    try:
        if not webbrowser.open(Path(page).resolve().as_uri()):
            complain(f"no browser was found; open {page} yourself")
    finally:
        os.dup2(kept, 1)
        os.close(kept)


def print_over_progress(text: str, stdout: TextIO) -> None:
    """Print a result while the work goes on, in place of the line that `progress` shows."""
    if _shows_progress():
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)
    print(text, file=stdout, flush=True)


def _shows_progress() -> bool:
    return sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


@contextlib.contextmanager
def progress() -> Iterator[Watch]:
    """Show one line on a terminal, which is gone afterwards. Show nothing elsewhere."""
    if not _shows_progress():
        yield lambda _: None
        return
    started = time.monotonic()

    def show(event: Progress) -> None:
        count = f"[{event.done}/{event.total}] " if event.total > 1 else ""
        seconds = time.monotonic() - started
        line = f"{seconds:5.1f} s  {count}{on_one_line(event.subject)[-40:]}: {event.doing}"
        width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
        print(_CLEAR_LINE + line[: width - 1], end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)
